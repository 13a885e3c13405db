// Every command's own flags and help. The commands appear in the help in this order.

#pragma once

#include "client/cli/shared_flags.h"

namespace puzzled::client {

// list, describe, solve, explore, analyze, hint, verify and generate.
void AddSolvingCommands(CLI::App& app, SharedFlags& flags);

// replay, judge and stress.
void AddContestCommands(CLI::App& app, SharedFlags& flags);

// web, play and export.
void AddGameCommands(CLI::App& app, SharedFlags& flags);

// plugin new, test, status and reload.
void AddPluginCommands(CLI::App& app, SharedFlags& flags);

}  // namespace puzzled::client

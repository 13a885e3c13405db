#pragma once

#include "client/exit_status.h"

namespace puzzled::client {

// Parses the command line, runs the command that it names, and prints any error.
ExitStatus RunCommandLine(int argc, char** argv);

}  // namespace puzzled::client

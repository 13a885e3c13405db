// The commands beyond the core. They build on it, and it includes none of them.

#pragma once

#include "client/connection.h"
#include "client/exit_status.h"
#include "client/instance.h"

namespace puzzled::client {

Ending Explore(const Target& target, const InstanceOptions& options);

// puzzle plugin new: writes a working puzzle, named after `folder`. Overwrites nothing.
Ending NewPlugin(const std::string& folder);

// puzzle plugin test: runs the contract suite in a private daemon.
Ending TestPlugin(const std::string& file);

// puzzle plugin status, or with `reload`, puzzle plugin reload.
Ending PluginStatus(const Target& target, bool reload, bool json);

}  // namespace puzzled::client

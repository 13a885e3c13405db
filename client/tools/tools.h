// The commands beyond the core. They build on it, and it includes none of them.

#pragma once

#include "client/connection.h"
#include "client/exit_status.h"

namespace puzzled::client {

// puzzle plugin status, or with `reload`, puzzle plugin reload.
Ending PluginStatus(const Target& target, bool reload, bool json);

}  // namespace puzzled::client

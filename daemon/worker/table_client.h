#pragma once

#include "puzzled/abi.h"

namespace puzzled::daemon {

// The tables of abi.h, as a worker gets them from its daemon over kTablesDescriptor.
extern const puzzled_table_host kDaemonTables;

}  // namespace puzzled::daemon

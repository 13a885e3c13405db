#pragma once

#include "client/exit_status.h"

namespace puzzled::client {

// Parses the command line and runs the command that it names.
Ending RunCommandLine(int argc, char** argv);

}  // namespace puzzled::client

#pragma once

namespace puzzled {

// Sets up the process for the daemon or the client. Call it first in main.
void InitProgram();

// The number of processors that this process may run on.
int UsableCores();

}  // namespace puzzled

#pragma once

namespace puzzled {

// Sets up the process for the daemon or the client. Call it first in main.
void InitProgram();

}  // namespace puzzled

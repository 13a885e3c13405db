// puzzle: the command-line client of puzzled.

#include "client/cli/command_line.h"
#include "common/program.h"

int main(int argc, char** argv) {
  puzzled::InitProgram();
  return static_cast<int>(puzzled::client::RunCommandLine(argc, argv));
}

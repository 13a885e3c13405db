// puzzle: the command-line client of puzzled.

#include "absl/strings/str_cat.h"
#include "client/command_line.h"
#include "client/console.h"
#include "common/program.h"

int main(int argc, char** argv) {
  namespace client = puzzled::client;
  puzzled::InitProgram();
  const client::Ending ending = client::RunCommandLine(argc, argv);
  client::ClearProgress();
  if (ending.ok()) return static_cast<int>(*ending);
  client::Tell(absl::StrCat("puzzle: ", ending.status().message()));
  return static_cast<int>(client::ExitStatusFor(ending.status()));
}

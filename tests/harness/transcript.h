// Runs the examples of a Markdown page, in order, in a folder of their own.
//
//   ```console      `$ COMMAND`, continued on lines that begin `> `, then all that it prints, and
//                   `[exit N]` unless that is 0. `...` stands for any text in a line; alone, for
//                   any lines. A command that ends in `&` starts a daemon, or `puzzle web`.
//   ```TYPE PATH    A file, which is written there.
//
// 127.0.0.1 stands for a loopback address that no other test uses, so pages can name usual ports.

#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace puzzled::testing {

struct CodeBlock {
  std::string type, path;
  std::vector<std::string> lines = {};
};

std::vector<CodeBlock> CodeBlocksOf(const std::string& page);

// Returns what went wrong with the first command that failed, or nothing. A page with no command is
// at fault. `programs` comes first in the PATH.
std::string RunTranscript(const std::string& page, const std::filesystem::path& folder,
                          const std::filesystem::path& programs);

}  // namespace puzzled::testing

#include <filesystem>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/strip.h"
#include "client/console.h"
#include "client/tools/save_file.h"
#include "client/tools/tools.h"
#include "common/arguments.h"
#include "common/installation.h"
#include "common/plugin_files.h"
#include "common/status_macros.h"
#include "common/text.h"

namespace puzzled::client {
namespace {

namespace fs = std::filesystem;

constexpr char kCMakeLists[] = R"(cmake_minimum_required(VERSION 3.25)
project(@NAME@ CXX)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release)
endif()

find_package(Puzzled REQUIRED HINTS [[@ROOT@]])
puzzled_add_plugin(@NAME@ plugin.cc)
)";

constexpr char kRules[] = R"(// A frog sits on stone 0 of a ring. It can hop three on or one back.
// Put the rules of your own puzzle in place of these.

#include <string>

#include "puzzled/plugin.h"

struct Rules {
  static constexpr char kName[] = "@NAME@";
  static constexpr char kSummary[] = "Hop round a ring of stones";
  static constexpr char kExample[] = "10 7";
  using State = int;  // The stone that the frog is on.

  int stones = 10;
  int target = 7;

  void Parameters(auto declare) {
    declare("stones", stones, puzzled::Bounds{1, 1'000'000}, "how many stones there are");
    declare("target", target, puzzled::Bounds{0, 999'999}, "the stone to reach");
  }

  // Rules across parameters.
  absl::Status Prepare() {
    if (target >= stones) return puzzled::Invalid("target: there is no stone ", target);
    return absl::OkStatus();
  }

  State Start() const { return 0; }
  bool IsGoal(State stone) const { return stone == target; }

  // Each legal move: the state that it leads to, and its name.
  void Moves(State stone, auto move) const {
    move((stone + 3) % stones, "hop");
    move((stone + stones - 1) % stones, "back");
  }

  std::string Text(State stone) const { return std::to_string(stone); }
};

PUZZLED_PLUGIN(Rules)
)";

constexpr char kNextSteps[] = R"(Wrote the puzzle @NAME@. Its rules are in @PATH@/plugin.cc. Next:

  cmake -S @PATH@ -B @PATH@/build && cmake --build @PATH@/build
  puzzle plugin test @PATH@/build/@NAME@.so
  puzzle solve @PATH@/build/@NAME@.so 10 7
)";

constexpr char kScript[] = R"py(# A frog sits on stone 0 of a ring. It can hop three on or one back.
# Put the rules of your own puzzle in place of these.

from collections.abc import Iterator
from typing import Annotated

import puzzled


@puzzled.plugin
class Rules:
    """Hop round a ring of stones"""

    example = "10 7"
    stones: Annotated[int, puzzled.Bounds(1, 1_000_000), "how many stones there are"] = 10
    target: Annotated[int, puzzled.Bounds(0, 999_999), "the stone to reach"] = 7

    def prepare(self) -> None:
        """Rules across parameters."""
        if self.target >= self.stones:
            raise ValueError(f"target: there is no stone {self.target}")

    def start(self) -> int:
        """A state is the stone that the frog is on."""
        return 0

    def is_goal(self, stone: int) -> bool:
        return stone == self.target

    def moves(self, stone: int) -> Iterator[puzzled.Move[int]]:
        """Each legal move: the state that it leads to, and its name."""
        yield (stone + 3) % self.stones, "hop"
        yield (stone - 1) % self.stones, "back"
)py";

constexpr char kNextStepsForScript[] = R"(Wrote the puzzle @NAME@. Next:

  puzzle solve @PATH@ 10 7
  puzzle play @PATH@
  puzzle plugin test @PATH@
)";

}  // namespace

CommandResult NewPlugin(const std::string& given) {
  std::error_code error;
  fs::path path = fs::absolute(given, error).lexically_normal();
  if (!path.has_filename()) path = path.parent_path();
  const bool is_script = IsScript(path);
  const std::string name = is_script ? SolverNameOf(path) : path.filename().string();
  if (!IsSolverName(name)) {
    return absl::InvalidArgumentError(absl::StrCat("the puzzle takes the ",
                                                   is_script ? "file" : "folder", "'s name, ",
                                                   Quoted(name), ", but ", kSolverNameRule));
  }
  const auto filled = [&](const char* text) {
    return absl::StrReplaceAll(text, {{"@NAME@", name},
                                      {"@ROOT@", InstallationRoot().string()},
                                      {"@PATH@", QuoteIfSpaced(absl::StripSuffix(given, "/"))}});
  };
  std::vector<std::pair<fs::path, std::string>> files = {
      {path / "CMakeLists.txt", filled(kCMakeLists)}, {path / "plugin.cc", filled(kRules)}};
  if (is_script) files = {{path, kScript}};
  for (const auto& [file, text] : files) {
    if (fs::exists(file, error)) {
      return absl::InvalidArgumentError(file.string() + " exists already");
    }
  }
  for (const auto& [file, text] : files) RETURN_IF_ERROR(SaveFile(file, text, /*overwrite=*/false));
  RETURN_IF_ERROR(Print(filled(is_script ? kNextStepsForScript : kNextSteps)));
  return ExitStatus::kDone;
}

}  // namespace puzzled::client

// What plugins' files are called.

#pragma once

#include <filesystem>
#include <string>

#include "absl/strings/string_view.h"

namespace puzzled {

// Whether it holds rules in Python, and not a shared library.
bool IsScript(const std::filesystem::path& file);

// Whether its name is that of a plugin: NAME.so or NAME.py.
bool IsPluginFile(const std::filesystem::path& file);

// Whether a daemon that finds it in a plugin folder loads it: NAME.so, or NAME.puzzle.py.
bool IsPluginInFolder(const std::filesystem::path& file);

// Whether a word that stands for a solver is the path of a file, and not a name.
bool NamesAFile(absl::string_view solver);

// NAME, for NAME.so, NAME.py or NAME.puzzle.py.
std::string SolverNameOf(const std::filesystem::path& file);

}  // namespace puzzled

// How the daemon hands a script, such as NAME.puzzle.py, to its host. The host is a plugin like any
// other, which takes its rules from the script when it is loaded.

#pragma once

namespace puzzled {

// A sealed copy of the script. All its workers share the file's offset, so read it with pread.
inline constexpr int kScriptDescriptor = 9;

// In the worker's environment: the solver's name, and the script's path, for messages.
inline constexpr char kScriptNameVariable[] = "PUZZLED_SCRIPT_NAME";
inline constexpr char kScriptPathVariable[] = "PUZZLED_SCRIPT_PATH";

}  // namespace puzzled

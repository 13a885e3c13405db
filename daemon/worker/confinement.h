// What a worker gives up before it loads a plugin. Neither can be undone, and both pass to the
// worker's threads and children. docs/security.md says what each contains.

#pragma once

#include <optional>
#include <string>

namespace puzzled::daemon {

// Keeps the plugin's processes where the daemon can count and kill them, and keeps them from
// reaching other processes. What the kernel cannot do is left out.
void Confine();

// Leaves the plugin its memory, its threads, the daemon's descriptors and the system's libraries.
// Returns the reason if the kernel cannot do all of that.
std::optional<std::string> EnterSandbox();

}  // namespace puzzled::daemon

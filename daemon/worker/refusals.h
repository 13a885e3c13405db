// Tells an author that it was the sandbox that stopped a plugin. The kernel tells only the plugin,
// so this goes by the errno that a refusal leaves behind, and by the plugin's own words.

#pragma once

#include <string>
#include <string_view>

namespace puzzled::daemon {

// From now on, a crash or an exit that follows a refusal ends the call with that reason. Call it in
// the sandbox, before the plugin is loaded.
void WatchForRefusals();

// Call these before and after the plugin runs, on its main thread. The second returns the plugin's
// `error`, with the reason added if there was a refusal. If it has no error, the first refusal is
// printed.
void ForgetRefusals();
std::string ExplainRefusals(std::string_view error);

}  // namespace puzzled::daemon

// Stopping a server by a signal.

#pragma once

#include <csignal>
#include <functional>
#include <initializer_list>

#include "common/units.h"

namespace puzzled {

// Keeps these signals for sigwait. Call it before any thread starts, so that they all inherit the
// mask.
sigset_t BlockSignals(std::initializer_list<int> signals);

// Waits until `is_idle`, or until `grace` is over, or until SIGTERM or SIGINT comes. Those two must
// be among the blocked `signals`; the others are dropped meanwhile.
void AwaitIdle(const std::function<bool()>& is_idle, Duration grace, const sigset_t& signals);

}  // namespace puzzled

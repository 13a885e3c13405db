#include "common/signals.h"

namespace puzzled {

sigset_t BlockSignals(std::initializer_list<int> signals) {
  sigset_t blocked;
  sigemptyset(&blocked);
  for (const int signal : signals) sigaddset(&blocked, signal);
  pthread_sigmask(SIG_BLOCK, &blocked, nullptr);
  return blocked;
}

void AwaitIdle(const std::function<bool()>& is_idle, Duration grace, const sigset_t& signals) {
  constexpr timespec kInterval = {.tv_sec = 0, .tv_nsec = 10'000'000};
  const Clock::time_point deadline = Clock::now() + grace;
  while (!is_idle() && Clock::now() < deadline) {
    const int signal = sigtimedwait(&signals, nullptr, &kInterval);
    if (signal == SIGTERM || signal == SIGINT) return;
  }
}

}  // namespace puzzled

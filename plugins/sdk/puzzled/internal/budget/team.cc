#include "puzzled/internal/budget/team.h"

#include <deque>
#include <future>
#include <vector>

#include "absl/cleanup/cleanup.h"
#include "puzzled/internal/budget/progress_relay.h"

namespace puzzled::internal {

void RunTeam(size_t size, Budget& budget, const std::function<void(size_t, Budget&)>& work) {
  if (size <= 1) {
    work(0, budget);
    return;
  }
  StopSignal stop;
  std::deque<ProgressRelay> relays;
  std::vector<std::future<uint64_t>> helpers;
  helpers.reserve(size);
  const absl::Cleanup stop_helpers = [&] { stop.Raise(); };  // Before their futures wait for them.
  for (size_t member = 1; member < size; ++member) {
    ProgressRelay* const relay = &relays.emplace_back(stop);
    helpers.push_back(std::async(std::launch::async, [&work, member, relay] {
      Budget own({}, relay);
      work(member, own);
      return own.expanded();
    }));
  }
  const auto add_helpers = [&](Progress& progress) {
    for (const ProgressRelay& relay : relays) progress.expanded += relay.latest().expanded;
  };
  budget.RunAmended(add_helpers, [&] {
    work(0, budget);
    for (const std::future<uint64_t>& helper : helpers) {
      do {
        if (!budget.Poll()) stop.Raise();
      } while (helper.wait_for(std::chrono::milliseconds(1)) != std::future_status::ready);
    }
  });
  for (std::future<uint64_t>& helper : helpers) budget.Count(helper.get());
}

}  // namespace puzzled::internal

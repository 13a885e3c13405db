#include "puzzled/internal/budget/team.h"

#include <future>
#include <vector>

#include "absl/cleanup/cleanup.h"

namespace puzzled::internal {

void RunTeam(size_t size, Budget& budget, const std::function<void(size_t, Budget&)>& work) {
  StopSignal stop;
  std::vector<std::future<uint64_t>> helpers;
  helpers.reserve(size);
  const absl::Cleanup stop_helpers = [&] { stop.Raise(); };  // Before their futures wait for them.
  for (size_t member = 1; member < size; ++member) {
    helpers.push_back(std::async(std::launch::async, [&, member] {
      Budget own({}, &stop);
      work(member, own);
      return own.expanded();
    }));
  }
  work(0, budget);
  for (std::future<uint64_t>& helper : helpers) {
    do {
      if (!budget.Poll()) stop.Raise();
    } while (helper.wait_for(std::chrono::milliseconds(1)) != std::future_status::ready);
    budget.Count(helper.get());
  }
}

}  // namespace puzzled::internal

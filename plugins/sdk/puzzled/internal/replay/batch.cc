#include "puzzled/internal/replay/batch.h"

#include <algorithm>
#include <atomic>
#include <future>
#include <string>
#include <vector>

#include "absl/cleanup/cleanup.h"

namespace puzzled::internal {
namespace {

// The cases from `first` on, shared out between threads while the caller passes on their answers.
class SharedWork {
 public:
  SharedWork(std::span<const uint64_t> lines, size_t first)
      : lines_(lines), slots_(lines.size()), claimed_(first), next_(first) {}

  // Returns the first case that was not answered. A case that failed is left for the caller to try
  // alone, unless it ran out of time, which stops the budget.
  size_t Run(const std::function<AnswerCase()>& make_answerer, Budget& budget,
             Transcript& transcript) {
    Budget::Limits share = budget.limits();
    const size_t threads = std::min<size_t>(share.threads, lines_.size() - next_);
    share.memory /= threads;
    share.threads = 1;
    // Several at once save fighting over the counter, where there are plenty.
    const size_t stride = std::clamp<size_t>(lines_.size() / (256 * threads), 1, 8);

    std::vector<std::future<void>> workers(threads);
    const absl::Cleanup stop_workers = [&] {
      stop_.Raise();
    };  // Before their futures wait for them.
    for (std::future<void>& worker : workers) {
      worker = std::async(std::launch::async, [&] { Work(make_answerer(), share, stride); });
    }
    for (std::future<void>& worker : workers) {
      for (bool finished = false; !finished;) {
        finished = worker.wait_for(std::chrono::milliseconds(2)) == std::future_status::ready;
        if (!PassOn(budget, transcript) || !budget.Poll()) return next_;
      }
    }
    return next_;
  }

 private:
  struct Slot {
    enum State { kPending, kAnswered, kFailed, kOutOfTime };

    std::string answer;
    Steps lower_bound = 0;
    std::atomic<State> state = kPending;
  };

  void Work(const AnswerCase& answer, const Budget::Limits& limits, size_t stride) {
    Budget budget(limits, &stop_);
    TextBuffer out;
    for (size_t begin = 0; (begin = claimed_.fetch_add(stride)) < slots_.size();) {
      for (size_t index = begin; index < std::min(begin + stride, slots_.size()); ++index) {
        Slot& slot = slots_[index];
        // On an exception too, so that it is thrown again on the caller's thread.
        Slot::State state = Slot::kFailed;
        const absl::Cleanup publish = [&] { slot.state.store(state, std::memory_order_release); };
        out.Clear();
        if (!answer(index, budget, out).ok() || budget.stopped()) {
          if (budget.stop() == Budget::Stop::kTime) state = Slot::kOutOfTime;
          slot.lower_bound = budget.lower_bound();
          return;
        }
        slot.answer.assign(out.text().data(), out.size());
        state = Slot::kAnswered;
      }
    }
  }

  // False at a case that has no answer and will get none.
  bool PassOn(Budget& budget, Transcript& transcript) {
    for (; next_ < slots_.size(); ++next_) {
      const Slot& slot = slots_[next_];
      const Slot::State state = slot.state.load(std::memory_order_acquire);
      transcript.set_line(lines_[next_]);
      if (state == Slot::kOutOfTime) {
        budget.Prove(slot.lower_bound);
        budget.Halt(Budget::Stop::kTime);
      }
      if (state != Slot::kAnswered) return state == Slot::kPending;
      transcript.output()(slot.answer);
      transcript.EndCase();
      budget.StartCase();
    }
    return false;
  }

  const std::span<const uint64_t> lines_;
  std::vector<Slot> slots_;
  StopSignal stop_;
  alignas(64) std::atomic<size_t> claimed_;
  alignas(64) size_t next_;
};

}  // namespace

absl::Status AnswerBatch(std::span<const uint64_t> lines,
                         const std::function<AnswerCase()>& make_answerer, Budget& budget,
                         Transcript& transcript) {
  const AnswerCase answer = make_answerer();
  for (size_t index = 0; index < lines.size(); ++index) {
    budget.StartCase();
    if (index + 1 < lines.size())
      index = SharedWork(lines, index).Run(make_answerer, budget, transcript);
    if (index == lines.size() || budget.stopped()) break;
    // Alone, it has all the memory and all the threads.
    transcript.set_line(lines[index]);
    if (absl::Status status = answer(index, budget, transcript.output());
        !status.ok() || budget.stopped()) {
      return status;
    }
    transcript.EndCase();
  }
  return absl::OkStatus();
}

}  // namespace puzzled::internal

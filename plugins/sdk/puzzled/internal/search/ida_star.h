#pragma once

#include <algorithm>
#include <atomic>
#include <limits>
#include <mutex>
#include <utility>
#include <vector>

#include "puzzled/internal/budget/team.h"
#include "puzzled/internal/budget/verdict.h"
#include "puzzled/internal/rules/moves.h"

namespace puzzled::internal {

// Depth-first searches under a rising limit on steps plus bound. It needs no memory, and finds the
// first shortest path in move order whatever the bound, so tables make it quicker and nothing else.
//
// Threads all walk the top of the tree, which numbers the subtrees at one depth alike for each, and
// take those in turn. The solution in the lowest-numbered one wins.
template <HasWalker P>
class IdaStar {
 public:
  using State = StateOf<P>;

  IdaStar(const P& puzzle, Budget& budget) : puzzle_(puzzle), budget_(budget) {}

  Verdict Run(Path<State>& path) {
    constexpr uint64_t kWorthThreads = 20'000;  // Expansions in the round before.
    uint64_t last_round = 0;
    for (limit_ = puzzle_.WalkFrom(puzzle_.Start()).bound(); limit_ != kNothingCut;
         limit_ = next_limit_) {
      budget_.Prove(limit_);
      const uint64_t before = budget_.expanded();
      SearchRound(last_round < kWorthThreads ? 1 : budget_.limits().threads);
      if (budget_.stopped()) break;
      if (!solution_.empty()) {
        const Steps steps = std::ssize(solution_) - 1;
        if (path.MakeRoom(steps, budget_))
          std::copy(solution_.rbegin(), solution_.rend(), path.states.begin());
        return {Verdict::kSolved, steps};
      }
      last_round = budget_.expanded() - before;
    }
    return Verdict::Exhausted(budget_);
  }

 private:
  static constexpr size_t kNoSubtree = std::numeric_limits<size_t>::max();

  // One thread's walk.
  class Walk {
   public:
    Walk(IdaStar& search, Budget& budget, int split, size_t subtree)
        : search_(search),
          budget_(budget),
          walker_(search.puzzle_.WalkFrom(search.puzzle_.Start())),
          limit_(search.limit_),
          split_(split),
          subtree_(subtree) {}

    // False once there is no point in going on.
    bool Visit(int depth) {
      if (depth == split_) [[unlikely]] {
        if (passed_ > subtree_) subtree_ = search_.claimed_++;
        if (passed_++ != subtree_) return true;
      }
      if (depth == limit_ && IsGoal(search_.puzzle_, walker_.state())) return Found();
      if (!budget_.Expand() || search_.winner_.load(std::memory_order_relaxed) < subtree_)
        return false;
      bool go_on = true;
      const int cut = walker_.Branch(limit_ - depth - 1, [&] { return go_on = Visit(depth + 1); });
      if (cut != kNothingCut) next_limit_ = std::min(next_limit_, depth + 1 + cut);
      return go_on || (!trail_.empty() && Found());
    }

    // Gives the search what this walk learned.
    void Report() {
      const std::lock_guard lock(search_.mutex_);
      search_.next_limit_ = std::min(search_.next_limit_, next_limit_);
      if (trail_.empty() || subtree_ > search_.winner_) return;
      search_.winner_ = subtree_;
      search_.solution_ = std::move(trail_);
    }

    size_t subtrees_passed() const { return passed_; }

   private:
    [[gnu::noinline]] bool Found() {
      trail_.push_back(walker_.state());
      return false;
    }

    IdaStar& search_;
    Budget& budget_;
    decltype(std::declval<const P&>().WalkFrom(std::declval<State>())) walker_;
    const int limit_;
    const int split_;  // The depth of the subtrees.
    size_t subtree_;   // The one that this thread is in, or is to search next.
    size_t passed_ = 0;
    int next_limit_ = kNothingCut;
    std::vector<State> trail_;  // From the goal back.
  };

  // The least depth with enough subtrees to keep the threads evenly busy.
  int ChooseSplit(size_t threads) {
    int split = 0;
    for (; threads > 1 && split + 1 < limit_; ++split) {
      Walk census(*this, budget_, split, kNoSubtree);
      if (!census.Visit(0) || census.subtrees_passed() >= 128 * threads) break;
    }
    return split;
  }

  void SearchRound(size_t threads) {
    const int split = ChooseSplit(threads);
    next_limit_ = kNothingCut;
    claimed_ = threads;
    RunTeam(threads, budget_, [&](size_t member, Budget& budget) {
      Walk walk(*this, budget, split, member);
      walk.Visit(0);
      walk.Report();
    });
  }

  const P& puzzle_;
  Budget& budget_;
  int limit_ = 0;
  std::atomic<size_t> claimed_ = 0;
  std::atomic<size_t> winner_ = kNoSubtree;
  std::mutex mutex_;  // Guards the next two, and writes to winner_.
  int next_limit_ = kNothingCut;
  std::vector<State> solution_;
};

}  // namespace puzzled::internal

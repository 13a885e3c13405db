#pragma once

#include <algorithm>
#include <atomic>
#include <limits>
#include <utility>
#include <vector>

#include "puzzled/internal/budget/team.h"
#include "puzzled/internal/search/algorithm.h"

namespace puzzled::internal {

// One depth-first search of the states whose steps plus bound are within a limit.
//
// Threads all walk the top of the tree, which numbers the subtrees at one depth alike for each, and
// take those in turn. The solution in the lowest-numbered one wins.
//
// A tree has the `State`, `start`, `IsGoal` and `WalkFrom` of a PuzzleGraph. A walker that expands
// states without visiting them may count those for `TakePrunedCount()`.
template <typename Tree>
class DepthFirstRound {
 public:
  using State = typename Tree::State;

  static constexpr size_t kNoSubtree = std::numeric_limits<size_t>::max();

  struct Findings {
    Steps next_limit = kNothingCut;    // The least sum that was over the limit.
    std::vector<State> solution = {};  // From the goal back to the start, or empty.
    size_t subtree = kNoSubtree;       // The one that holds the solution.
  };

  DepthFirstRound(const Tree& tree, int limit) : tree_(tree), limit_(limit) {}

  Findings Run(size_t threads, Budget& budget) {
    const int split = ChooseSplit(threads, budget);
    claimed_ = threads;
    std::vector<Findings> of_members(threads);
    RunTeam(threads, budget, [&](size_t member, Budget& own_budget) {
      Walk walk(*this, own_budget, split, member);
      walk.Visit(0);
      of_members[member] = walk.Finish();
    });
    Findings all;
    for (Findings& own : of_members) {
      all.next_limit = std::min(all.next_limit, own.next_limit);
      if (own.subtree >= all.subtree) continue;
      all.subtree = own.subtree;
      all.solution = std::move(own.solution);
    }
    return all;
  }

 private:
  // One thread's walk.
  class Walk {
   public:
    Walk(DepthFirstRound& round, Budget& budget, int split, size_t subtree)
        : round_(round),
          budget_(budget),
          walker_(round.tree_.WalkFrom(round.tree_.start())),
          limit_(round.limit_),
          split_(split),
          subtree_(subtree) {}

    // False once there is no point in going on.
    bool Visit(int depth) {
      if (depth == split_ && !EnterSubtree()) [[unlikely]] {
        return true;
      }
      // A nearer goal would have been found in an earlier round.
      if (depth == limit_ && round_.tree_.IsGoal(walker_.state())) {
        AddToSolution();
        return false;
      }
      const bool overtaken = round_.winner_.load(std::memory_order_relaxed) < subtree_;
      if (!budget_.Expand() || overtaken) return false;
      bool go_on = true;
      const int cut = walker_.Branch(limit_ - depth - 1, [&] {
        go_on = Visit(depth + 1);
        return go_on;
      });
      if constexpr (requires { walker_.TakePrunedCount(); }) {
        budget_.Count(walker_.TakePrunedCount());
      }
      findings_.next_limit = std::min(findings_.next_limit, Steps{cut} + depth + 1);
      if (!go_on && !findings_.solution.empty()) AddToSolution();
      return go_on;
    }

    // Stops the walks in later subtrees, if this one has found a solution.
    Findings Finish() {
      if (!findings_.solution.empty()) findings_.subtree = subtree_;
      size_t winner = round_.winner_;
      while (findings_.subtree < winner) {
        if (round_.winner_.compare_exchange_weak(winner, findings_.subtree)) break;
      }
      return std::move(findings_);
    }

    size_t subtrees_passed() const { return passed_; }

   private:
    // Whether the subtree that the walk has come to is its own.
    bool EnterSubtree() {
      if (passed_ > subtree_) subtree_ = round_.claimed_.fetch_add(1);
      const bool own = passed_ == subtree_;
      ++passed_;
      return own;
    }

    [[gnu::noinline]] void AddToSolution() { findings_.solution.push_back(walker_.state()); }

    DepthFirstRound& round_;
    Budget& budget_;
    decltype(std::declval<const Tree&>().WalkFrom(std::declval<State>())) walker_;
    const int limit_;
    const int split_;  // The depth of the subtrees.
    size_t subtree_;   // The one that this thread is in, or is to search next.
    size_t passed_ = 0;
    Findings findings_;
  };

  // The least depth with enough subtrees to keep the threads evenly busy.
  int ChooseSplit(size_t threads, Budget& budget) {
    int split = 0;
    for (; threads > 1 && split + 1 < limit_; ++split) {
      Walk census(*this, budget, split, kNoSubtree);
      if (!census.Visit(0) || census.subtrees_passed() >= 128 * threads) break;
    }
    return split;
  }

  const Tree& tree_;
  const int limit_;
  std::atomic<size_t> claimed_ = 0;
  std::atomic<size_t> winner_ = kNoSubtree;
};

// Depth-first searches under a rising limit on steps plus bound. It needs no memory, and it keeps
// to move order whatever the bound, so tables make it quicker and change nothing else.
class IdaStar {
 public:
  static constexpr Algorithm kAlgorithm = {
      .name = "ida-star",
      .applies = [](const Profile& profile) { return !profile.weighted && profile.has_walker; },

      // It remembers no state, so a small graph where many paths meet is better searched otherwise.
      // That might give another path than it finds before tables are loaded.
      .setup_cost = [](const Profile& profile) -> uint64_t {
        return profile.has_own_tables || profile.derives ? 0 : 4096;
      },
      .reads_tables = true,
      .keeps_move_order = true,
      .deepens = true,
      .traces_cheaply = true};

  template <HasWalker P>
  static SearchResult Run(const PuzzleGraph<P>& graph, Steps max_path_steps, Budget& budget) {
    // With no goal to find, the limit would rise for ever.
    if (graph.KnownDistance(graph.start()) == kNoPath) return {SearchResult::kUnsolvable};

    const std::vector<StateOf<P>> backwards = Deepen(graph, budget);
    if (backwards.empty()) return SearchResult::Exhausted(budget);
    SearchResult result = {SearchResult::kSolved, std::ssize(backwards) - 1};
    if (IsPathWanted<StateOf<P>>(result.steps, max_path_steps, budget)) {
      result.path = MovesOf(graph, backwards);
    }
    return result;
  }

  // The states of the first shortest solution, from the goal back. Empty if there is none, or if
  // the budget stops.
  template <typename Tree>
  static std::vector<typename Tree::State> Deepen(const Tree& tree, Budget& budget) {
    constexpr uint64_t kWorthThreads = 20'000;  // Expansions in the round before.
    uint64_t last_round = 0;
    // What is known beforehand saves the first rounds.
    Steps limit = std::max<Steps>(tree.WalkFrom(tree.start()).bound(), budget.proof().lower_bound);
    while (limit < kNothingCut) {
      budget.Prove(limit);
      const uint64_t before = budget.expanded();
      const size_t threads = last_round < kWorthThreads ? 1 : budget.limits().threads;
      auto findings = DepthFirstRound(tree, static_cast<int>(limit)).Run(threads, budget);
      if (budget.stopped()) break;
      if (!findings.solution.empty()) return std::move(findings.solution);
      last_round = budget.expanded() - before;
      limit = findings.next_limit;
    }
    return {};
  }

 private:
  template <typename P>
  static Path MovesOf(const PuzzleGraph<P>& graph, const std::vector<StateOf<P>>& backwards) {
    Path path;
    for (size_t at = backwards.size() - 1; at > 0; --at) {
      path.push_back(graph.MoveBetween(backwards[at], backwards[at - 1]));
    }
    return path;
  }
};

}  // namespace puzzled::internal

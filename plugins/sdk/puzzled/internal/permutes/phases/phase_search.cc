#include "puzzled/internal/permutes/phases/phase_search.h"

#include <algorithm>
#include <atomic>
#include <numeric>
#include <utility>

#include "common/mutex.h"
#include "puzzled/internal/budget/team.h"

namespace puzzled::internal {
namespace {

// What the threads have found.
class Findings {
 public:
  explicit Findings(const PhaseEffort& effort)
      : effort_(effort), max_probes_(effort.max_vain_probes) {}

  bool are_enough() const { return are_enough_.load(std::memory_order_relaxed); }
  uint64_t probes() const { return probes_; }

  void Add(PartialSolution way) {
    const MutexLock lock(mutex_);
    if (ways_.size() < effort_.max_ways) ways_.push_back(std::move(way));
    if (ways_.size() == 1) {
      max_probes_ = std::max(effort_.max_probes, probes_ + kProbesAfterTheFirst);
    }
    if (ways_.size() == effort_.max_ways) are_enough_ = true;
  }

  void CountProbes(uint64_t probes) {
    if (probes_.fetch_add(probes) + probes > max_probes_) are_enough_ = true;
  }

  PhaseResult Take() {
    const MutexLock lock(mutex_);
    const bool gave_up = ways_.empty() && are_enough();
    return {std::move(ways_), gave_up};
  }

 private:
  // A single way may leave the next phase far from its goal, which costs much more than this.
  static constexpr uint64_t kProbesAfterTheFirst = 300'000;

  const PhaseEffort effort_;
  std::atomic<uint64_t> probes_ = 0;
  std::atomic<uint64_t> max_probes_;
  std::atomic<bool> are_enough_ = false;
  Mutex mutex_;
  std::vector<PartialSolution> ways_ PUZZLED_GUARDED_BY(mutex_);
};

// One thread's search for the ways through a phase that have just so many moves.
class PhaseWalk {
 public:
  PhaseWalk(const Phase& phase, const Ball& ball, Findings& findings, Budget& budget)
      : phase_(phase), ball_(ball), findings_(findings), budget_(budget) {}
  PhaseWalk(const PhaseWalk&) = delete;
  PhaseWalk& operator=(const PhaseWalk&) = delete;
  ~PhaseWalk() { findings_.CountProbes(probes_); }

  // Only those that begin with one of `first_moves`.
  void From(const PartialSolution& start, int length, std::span<const uint16_t> first_moves) {
    start_ = &start;
    if (length == 0) {
      Finish();
      return;
    }
    while (std::ssize(levels_) <= length) {
      levels_.push_back({{}, std::vector<uint64_t>(phase_.moves().size())});
    }
    levels_[length].colouring = phase_.ColouringOf(start.state);
    Visit(length, phase_.Hash(levels_[length].colouring), first_moves);
  }

 private:
  // The search's place with so many moves to go.
  struct Level {
    Phase::Colouring colouring;
    std::vector<uint64_t> hashes;  // After each move that it tries.
  };

  // False once there is no point in going on.
  bool Visit(int to_go, uint64_t hash, std::span<const uint16_t> moves) {
    constexpr uint64_t kProbesForEachReport = 4096;
    if (probes_ >= kProbesForEachReport) findings_.CountProbes(std::exchange(probes_, 0));
    if (!budget_.Expand() || findings_.are_enough()) return false;
    probes_ += moves.size();
    Level& here = levels_[to_go];
    const bool ends_in_ball = to_go - 1 <= ball_.radius();
    for (size_t index = 0; index < moves.size(); ++index) {
      here.hashes[index] = phase_.moves()[moves[index]].HashAfter(here.colouring, hash);
      if (ends_in_ball) ball_.Prefetch(here.hashes[index]);
    }
    for (size_t index = 0; index < moves.size(); ++index) {
      if (ends_in_ball && ball_.LeastDistance(here.hashes[index]) >= to_go) continue;
      if (!Follow(phase_.moves()[moves[index]], to_go, here.hashes[index])) return false;
    }
    return true;
  }

  bool Follow(const Phase::Move& move, int to_go, uint64_t next_hash) {
    bool goes_on = true;
    path_.push_back(&move);
    if (to_go > 1) {
      const Phase::Colouring& colouring = levels_[to_go].colouring;
      Phase::Colouring& next = levels_[to_go - 1].colouring;
      std::copy_n(colouring.begin(), phase_.places(), next.begin());
      move.Apply(colouring.data(), next.data());
      goes_on = Visit(to_go - 1, next_hash, move.followers);
    } else if (move.may_be_last) {
      Finish();
    }
    path_.pop_back();
    return goes_on;
  }

  void Finish() {
    probes_ += kProbesForEachTest;
    Permutation state = start_->state;
    for (const Phase::Move* move : path_) state = Apply(state, move->places);
    if (!phase_.IsDone(state)) return;
    Path moves;
    moves.reserve(start_->moves.size() + path_.size());
    moves = start_->moves;
    for (const Phase::Move* move : path_) moves.push_back(move->index);
    findings_.Add({std::move(moves), std::move(state), start_->is_of_inverse});
  }

  const Phase& phase_;
  const Ball& ball_;
  Findings& findings_;
  Budget& budget_;
  const PartialSolution* start_ = nullptr;
  std::vector<const Phase::Move*> path_;
  std::vector<Level> levels_;
  uint64_t probes_ = 0;
};

}  // namespace

PhaseResult SearchPhase(const Phase& phase, const Ball& ball,
                        const std::vector<PartialSolution>& ways, const PhaseEffort& effort,
                        Budget& budget) {
  constexpr uint64_t kWorthThreads = 10'000;  // Probes so far.
  constexpr size_t kManyWays = 256;
  const auto moves_counted = [&](const PartialSolution& way) {
    return effort.takes_nearest_first ? 0 : std::ssize(way.moves);
  };
  std::vector<Steps> least_totals;
  least_totals.reserve(ways.size());
  for (const PartialSolution& way : ways) {
    const uint64_t hash = phase.Hash(phase.ColouringOf(way.state));
    least_totals.push_back(moves_counted(way) + ball.LeastDistance(hash));
  }
  std::vector<uint16_t> every_move(phase.moves().size());
  std::iota(every_move.begin(), every_move.end(), 0);
  // Few ways are parted by their first moves, so that each thread has its share.
  const size_t parts = ways.size() < kManyWays ? every_move.size() : 1;
  const size_t moves_each = every_move.size() / parts;

  Findings findings(effort);
  const Steps end = effort.ceiling - (std::ssize(ways[0].moves) - moves_counted(ways[0]));
  for (Steps total = std::ranges::min(least_totals);
       total < end && !findings.are_enough() && budget.Poll(); ++total) {
    std::atomic<size_t> claimed = 0;
    const size_t threads = findings.probes() < kWorthThreads ? 1 : budget.limits().threads;
    RunTeam(threads, budget, [&](size_t /*member*/, Budget& own) {
      PhaseWalk walk(phase, ball, findings, own);
      while (!findings.are_enough() && own.Tick()) {
        const size_t task = claimed.fetch_add(1);
        const size_t way = task / parts;
        if (way >= ways.size()) return;
        const auto length = static_cast<int>(total - moves_counted(ways[way]));
        if (std::ssize(ways[way].moves) + length >= effort.ceiling) continue;
        if (total < least_totals[way] || (length == 0 && task % parts > 0)) continue;
        walk.From(ways[way], length,
                  std::span(every_move).subspan(task % parts * moves_each, moves_each));
      }
    });
  }
  return findings.Take();
}

}  // namespace puzzled::internal

#include "puzzled/internal/count/best_solutions.h"

#include <algorithm>
#include <boost/multiprecision/cpp_int.hpp>
#include <unordered_map>
#include <utility>

#include "puzzled/internal/budget/reservation.h"

namespace puzzled::internal {
namespace {

using BigCount = boost::multiprecision::cpp_int;

uint64_t BytesOf(const BigCount& count) {
  constexpr uint64_t kOverhead = 80;  // With its place in a map.
  return kOverhead + count.backend().capacity() * sizeof(boost::multiprecision::limb_type);
}

}  // namespace

BestSolutions::BestSolutions(NumberedGraph& graph, Length best, Budget& budget)
    : graph_(graph),
      best_(best),
      budget_(budget),
      subgraph_(
          [&graph](StateId from, std::vector<Arc>& arcs) { graph.ListPlayerArcs(from, arcs); },
          graph.weighted(), budget) {
  MapCandidates();
  if (budget.stopped()) return;
  if (goals_.empty()) throw Contradiction("no moves make the solution that they promised");
  MarkThoseOnCourse();
}

// Leaves out the states that are known to be too far from a goal: by the puzzle's bounds, or by a
// search from the goals that keeps pace with this one.
void BestSolutions::MapCandidates() {
  graph_.searcher().LoadTables(LoadMode::kIfReady);
  const std::function<bool(StateId, Length)> may_take = graph_.searcher().MakeLengthTest();
  const std::unique_ptr<GoalBall> ball = graph_.searcher().MakeGoalBall();
  const auto is_within = [&](StateId state, Steps steps) {
    if (ball == nullptr) return true;
    const bool keeps_pace = subgraph_.expanded().size() >= kHeadStart;
    while (keeps_pace && ball->radius() < steps && ball->rim_size() > 0 &&
           ball->rim_size() < subgraph_.waiting() && !budget_.stopped()) {
      ball->Widen();
    }
    if (ball->radius() < steps && ball->rim_size() > 0) return true;
    return ball->Distance(state).value_or(kDeadEnd) <= steps;
  };

  while (const std::optional<StateId> state = subgraph_.Take()) {
    const Length way = subgraph_.FromRoot(*state);
    if (way > best_) return;
    const Length rest = best_ - way;
    if (graph_.IsGoal(*state)) {
      if (way != best_) throw Contradiction("there is a better solution than the search has found");
      goals_.push_back(*state);
    } else if (rest.steps > 0 && may_take(*state, rest) && is_within(*state, rest.steps)) {
      subgraph_.Expand(*state);
    }
  }
}

void BestSolutions::MarkThoseOnCourse() {
  on_course_.resize(subgraph_.end_of_ids());
  for (const StateId goal : goals_) on_course_[goal] = true;
  for (size_t index = subgraph_.expanded().size(); index > 0 && budget_.Tick(); --index) {
    const StateId from = subgraph_.expanded()[index - 1];
    subgraph_.ForEachArc(index - 1, [&](Arc arc) {
      if (IsOnCourse(from, arc)) on_course_[from] = true;
    });
  }
}

bool BestSolutions::IsOnCourse(StateId from, Arc arc) const {
  return on_course_[arc.to] && subgraph_.IsTight(from, arc);
}

// Each state hands its number of ways on and forgets it, so only one front of numbers is held.
std::string BestSolutions::Count() {
  if (budget_.stopped()) return "";
  Reservation memory(budget_);
  std::unordered_map<StateId, BigCount> ways;
  const auto add = [&](StateId state, const BigCount& more) {
    const auto [entry, added] = ways.try_emplace(state);
    if (!added) memory.Shrink(BytesOf(entry->second));
    entry->second += more;
    return memory.Grow(BytesOf(entry->second));
  };
  bool fits = add(Subgraph::kRoot, 1);
  for (size_t index = 0; index < subgraph_.expanded().size() && fits && budget_.Tick(); ++index) {
    const StateId from = subgraph_.expanded()[index];
    if (!on_course_[from]) continue;
    const auto here = ways.extract(from);
    subgraph_.ForEachArc(index, [&](Arc arc) {
      if (fits && IsOnCourse(from, arc)) fits = add(arc.to, here.mapped());
    });
    memory.Shrink(BytesOf(here.mapped()));
  }
  BigCount total = 0;
  for (const StateId goal : goals_) total += ways[goal];
  return total.str();
}

size_t BestSolutions::CountFirstMoves() const {
  size_t count = 0;
  if (budget_.stopped() || best_.steps == 0) return count;
  subgraph_.ForEachArc(0, [&](Arc arc) { count += IsOnCourse(Subgraph::kRoot, arc) ? 1 : 0; });
  return count;
}

void BestSolutions::ForEach(absl::FunctionRef<void(const std::vector<std::string>&)> visit) {
  struct Branch {
    StateId from;
    MoveIndex index;
    NumberedGraph::Move move;
    size_t steps;  // Before it.
  };
  std::vector<Branch> pending;  // The next is last.
  Reservation memory(budget_);
  std::vector<std::string> names;
  if (budget_.stopped() || !memory.Reserve(names, best_.steps)) return;
  StateId state = Subgraph::kRoot;
  while (budget_.Tick()) {
    if (std::ssize(names) == best_.steps) {
      visit(names);
    } else {
      std::vector<NumberedGraph::Move> moves = graph_.PlayerMoves(state);
      if (!memory.Reserve(pending, pending.size() + moves.size())) return;
      for (MoveIndex count = moves.size(); count > 0; --count) {
        NumberedGraph::Move& move = moves[count - 1];
        const bool is_mapped = move.to < on_course_.size();
        if (!is_mapped || !IsOnCourse(state, {move.to, move.cost})) continue;
        pending.push_back({state, count - 1, std::move(move), names.size()});
      }
    }
    if (pending.empty()) return;
    graph_.Follow(pending.back().from, pending.back().index);
    state = pending.back().move.to;
    names.resize(pending.back().steps);
    names.push_back(std::move(pending.back().move.name));
    pending.pop_back();
  }
}

}  // namespace puzzled::internal

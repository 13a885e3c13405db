#include "puzzled/internal/judge/compare.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "common/text.h"
#include "puzzled/internal/play/game.h"

namespace puzzled::internal {
namespace {

// Somebody's solution, once it has been played.
struct Played {
  std::string fault = {};  // Why it is no path from the start to a goal; or nothing.
  Steps cost = 0;
};

// Where several moves join two states, the cheapest is taken to be meant.
Played PlayStates(NumberedGraph& graph, const std::vector<std::string>& states, Budget& budget) {
  StateId state = NumberedGraph::kStart;
  if (states[0] != graph.Text(state)) {
    return {absl::StrCat("it starts at ", Quoted(states[0]), ", not at ", graph.Text(state))};
  }
  Steps cost = 0;
  for (size_t step = 1; step < states.size() && budget.Tick(); ++step) {
    std::vector<Arc> arcs;
    graph.ListPlayerArcs(state, arcs);
    std::erase_if(arcs, [&](Arc arc) { return graph.Text(arc.to) != states[step]; });
    if (arcs.empty()) {
      return {absl::StrCat("step ", step, ", from ", states[step - 1], " to ", Quoted(states[step]),
                           ", is no move")};
    }
    const Arc cheapest = std::ranges::min(arcs, {}, &Arc::cost);
    state = cheapest.to;
    cost = AddSteps(cost, cheapest.cost);
  }
  if (graph.IsGoal(state)) return {.cost = cost};
  return {absl::StrCat("it ends at ", states.back(), ", which is no goal")};
}

Played PlayMoves(NumberedGraph& graph, const std::vector<std::string>& moves, Budget& budget) {
  const Game game = Play(graph, moves, budget, Spelling::kExact);
  const std::string end = graph.Text(game.states.back());
  if (!game.legal) {
    return {absl::StrCat("move ", game.states.size(), ", ", Quoted(moves[game.states.size() - 1]),
                         ", is illegal at ", end, ", where the moves are ",
                         absl::StrJoin(LegalMoves(graph, game.states.back()), " "))};
  }
  if (graph.IsGoal(game.states.back())) return {.cost = game.spent.back()};
  return {absl::StrCat("it ends at ", end, ", which is no goal")};
}

// Why the judge would not take `claim`, whose words are not ours; or nothing.
std::string FaultInClaim(const AnsweredCase& answered, const Answer& claim, Budget& budget) {
  const Judge& judge = answered.format.judge;
  Answer right;
  WordCursor our_words(answered.answer);
  if (our_words.Peek().empty()) {
    right = {.solved = true, .steps = 0, .moves = {}, .states = {}};
  } else {
    answered.format.scan(our_words, right);
  }
  if (!right.solved) return "there is no solution";
  if (!claim.solved) return "there is a solution";

  const std::unique_ptr<NumberedGraph> graph = answered.instance.NumberStates(budget);
  if (budget.stopped()) return "";
  const Played played = claim.states.empty() ? PlayMoves(*graph, claim.moves, budget)
                                             : PlayStates(*graph, claim.states, budget);
  if (!played.fault.empty()) return played.fault;
  const Steps steps = claim.states.empty() ? std::ssize(claim.moves) : std::ssize(claim.states) - 1;
  const std::string takes = absl::StrCat("it takes ", Counted(steps, "step"));
  if (claim.steps != steps) return absl::StrCat(takes, ", but says ", claim.steps);
  const std::string costs = absl::StrCat("it costs ", played.cost);
  if (claim.cost != kNoPath && claim.cost != played.cost) {
    return absl::StrCat(costs, ", but says ", claim.cost);
  }
  if (judge.accepts == Judge::kAnyValid) {
    const Steps most = std::max(judge.longest_answer, right.steps);
    return steps <= most ? "" : absl::StrCat(takes, ", and the judge allows ", most);
  }
  const std::optional<Steps> least_cost = answered.result.cost;
  if (least_cost && played.cost > *least_cost) {
    return absl::StrCat(costs, ", but ", *least_cost, " is enough");
  }
  if (!least_cost && steps > right.steps) {
    return absl::StrCat(takes, ", but ", right.steps, " are enough");
  }
  return judge.accepts == Judge::kAnyShortest
             ? ""
             : "it is a shortest solution, but not the one that the judge asks for";
}

void JudgeByScan(const AnsweredCase& answered, WordCursor& words, Budget& budget,
                 Difference& difference) {
  Answer claim;
  answered.format.scan(words, claim);
  difference.malformed = !words.ok();
  difference.reason = words.ok() ? FaultInClaim(answered, claim, budget) : words.fault();
}

// Reads as many words as ours, to find out whether they even look like an answer.
void JudgeByWords(const AnsweredCase& answered, WordCursor& words, Difference& difference) {
  TextBuffer unsolvable;
  answered.format.print(unsolvable, answered.instance, Answer());
  if (words.Take(unsolvable.text())) return;
  for (WordCursor ours(answered.answer); !ours.Peek().empty() && words.ok();) {
    const absl::string_view expected = ours.Next();
    const absl::string_view actual = words.Next();
    if (ParseInteger(expected).ok() && !ParseInteger(actual).ok()) {
      words.Refuse(Quoted(actual), " is not a number");
    }
  }
  difference.malformed = !words.ok();
  difference.reason = words.fault();
}

}  // namespace

std::optional<Difference> Compare(const AnsweredCase& answered, WordCursor& words, Budget& budget) {
  const bool wordless = WordCursor(answered.answer).Peek().empty();
  const bool can_scan = answered.format.scan != nullptr;
  if (wordless && (!can_scan || words.BlankLineIsNext())) return std::nullopt;
  if (!wordless && words.Take(answered.answer)) return std::nullopt;

  const WordCursor before = words;
  Difference difference;
  if (can_scan) {
    JudgeByScan(answered, words, budget, difference);
    if (difference.reason.empty()) return std::nullopt;
  } else {
    JudgeByWords(answered, words, difference);
  }
  difference.expected = std::string(answered.answer);
  difference.actual = std::string(words.ReadSince(before));
  difference.actual_line = before.LineOfNextWord();
  difference.provisional = wordless;
  if (wordless) words = before;
  return difference;
}

}  // namespace puzzled::internal

#include "puzzled/internal/judge/compare.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "common/text.h"
#include "puzzled/internal/play/game.h"

namespace puzzled::internal {
namespace {

// Somebody's solution, once it has been played.
struct Playthrough {
  std::string fault = {};  // Why it is no path from the start to a goal; or nothing.
  Steps cost = 0;
};

// Where several moves join two states, the cheapest is taken to be meant.
Playthrough PlayStates(NumberedGraph& graph, const std::vector<std::string>& states,
                       Budget& budget) {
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

Playthrough PlayMoves(NumberedGraph& graph, const Answer& claim, Budget& budget) {
  const Game game = Play(graph, claim.moves, budget, {.any_case = claim.any_case});
  const std::string end = graph.Text(game.states.back());
  if (game.illegal) {
    return {absl::StrCat("move ", game.states.size(), ", ", Quoted(*game.illegal),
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
  const Playthrough played = claim.states.empty() ? PlayMoves(*graph, claim, budget)
                                                  : PlayStates(*graph, claim.states, budget);
  if (!played.fault.empty()) return played.fault;
  const Steps steps = StepsIn(claim);
  const std::string takes = absl::StrCat("it takes ", Counted(steps, "step"));
  if (claim.steps != steps) return absl::StrCat(takes, ", but says ", claim.steps);
  const std::string costs = absl::StrCat("it costs ", played.cost);
  if (claim.cost != kNoPath && claim.cost != played.cost) {
    return absl::StrCat(costs, ", but says ", claim.cost);
  }
  if (judge.accepts == Judge::kAnyValid) {
    const Steps max_steps = std::max(judge.longest_answer, right.steps);
    return steps <= max_steps ? "" : absl::StrCat(takes, ", and the judge allows ", max_steps);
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

// A wrong count has Scan read too little or too much of a path. So this puts our own number in
// place of the first that differs, and says so if the answer is then right.
bool BlameCount(const AnsweredCase& answered, WordCursor& words, Budget& budget,
                Difference& difference) {
  WordCursor ours(answered.answer);
  WordCursor theirs = words;
  while (!ours.Peek().empty() && ours.Peek() == theirs.Peek()) {
    ours.Next();
    theirs.Next();
  }
  const absl::string_view right = ours.Next();
  const absl::string_view given = theirs.Next();
  if (!ParseInteger(right).ok() || !ParseInteger(given).ok()) return false;

  const absl::string_view start = ours.ReadSince(WordCursor(answered.answer));
  const std::string mended = absl::StrCat(start, theirs.Unread(4 * answered.answer.size() + 64));
  WordCursor mended_words(mended);
  Answer claim;
  answered.format.scan(mended_words, claim);
  const uint64_t words_read = mended_words.CountWordsRead();
  const bool is_before_path = ours.CountWordsRead() + claim.states.size() <= words_read;
  if (!mended_words.ok() || !is_before_path || !mended_words.AtLineEnd()) return false;
  if (!FaultInClaim(answered, claim, budget).empty()) return false;

  for (uint64_t word = ours.CountWordsRead(); word < words_read; ++word) theirs.Next();
  words = theirs;
  difference.malformed = false;
  difference.reason =
      absl::StrCat("the path is right, but the count before it should be ", right, ", not ", given);
  return true;
}

void JudgeByScan(const AnsweredCase& answered, WordCursor& words, Budget& budget,
                 Difference& difference) {
  WordCursor again = words;
  Answer claim;
  answered.format.scan(words, claim);
  difference.malformed = !words.ok();
  difference.reason = words.ok() ? FaultInClaim(answered, claim, budget) : words.fault();
  // A cost has no say in how much of the path is read, and a wrong one is named as such.
  if (difference.reason.empty() || claim.cost != kNoPath) return;
  if (BlameCount(answered, again, budget, difference)) words = again;
}

// Reads as many words as ours, to find out whether they even look like an answer.
void JudgeByWords(const AnsweredCase& answered, WordCursor& words, Difference& difference) {
  TextBuffer unsolvable;
  answered.format.print(unsolvable, answered.instance, Answer());
  if (words.Take(unsolvable.text())) return;
  WordCursor ours(answered.answer);
  while (!ours.Peek().empty() && words.ok()) {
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

Steps StepsIn(const Answer& answer) {
  return answer.states.empty() ? std::ssize(answer.moves) : std::ssize(answer.states) - 1;
}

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

void NameStrayByte(Difference& difference) {
  const auto is_stray = [&](char byte) {
    return !absl::ascii_isgraph(byte) && !absl::ascii_isspace(byte) &&
           !absl::StrContains(difference.expected, byte);
  };
  const auto stray = std::find_if(difference.actual.begin(), difference.actual.end(), is_stray);
  if (stray == difference.actual.end()) return;
  difference.malformed = true;
  difference.reason = absl::StrCat(
      "it holds the byte 0x", absl::Hex(static_cast<unsigned char>(*stray), absl::kZeroPad2),
      absl::ascii_isascii(*stray) ? ", a control character" : ", which is not ASCII");
}

}  // namespace puzzled::internal

#include "puzzled/internal/play/game.h"

#include <algorithm>
#include <utility>

#include "absl/strings/match.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/strip.h"
#include "common/text.h"

namespace puzzled::internal {
namespace {

void AddMove(const NumberedGraph::Move& move, Game& game) {
  game.states.push_back(move.to);
  game.spent.push_back(AddSteps(game.spent.back(), move.cost));
  game.moves.push_back(move.name);
}

// Whether the last move, made again, would undo itself, as a half turn does.
bool UndoesItself(NumberedGraph& graph, const Game& game) {
  const std::vector<NumberedGraph::Move> legal = graph.PlayerMoves(game.states.back());
  const NumberedGraph::Move* const again = FindMove(legal, game.moves.back(), Spelling::kExact);
  return again != nullptr && again->to == game.states[game.states.size() - 2];
}

// Plays a word that is no one name, but may be several, as in "RR", "R,R" or "U'R2'".
void PlayRun(NumberedGraph& graph, const std::string& word, Budget& budget, Game& game) {
  constexpr char kSeparators[] = ",;\"";
  const size_t played_before = game.moves.size();
  const std::string plain = absl::StrReplaceAll(WithPlainPrimes(word), {{"'2", "2'"}});
  absl::string_view rest = plain;
  while (budget.Tick()) {
    rest.remove_prefix(std::min(rest.find_first_not_of(kSeparators), rest.size()));
    if (rest.empty() && !word.empty()) return;
    const std::vector<NumberedGraph::Move> legal = graph.PlayerMoves(game.states.back());
    const NumberedGraph::Move* const move = FindFirstMove(legal, rest);
    if (move == nullptr) break;
    AddMove(*move, game);
    rest.remove_prefix(move->name.size());
    if (absl::StartsWith(rest, "'") && UndoesItself(graph, game)) rest.remove_prefix(1);
  }

  // One name at the front of a word may be chance, as the R of R3 is. Then all of it is to blame.
  const bool is_run = game.moves.size() > played_before + 1 ||
                      plain.find_first_of(kSeparators) < plain.size() - rest.size();
  game.illegal = is_run ? std::string(rest.substr(0, rest.find_first_of(kSeparators))) : word;
  if (is_run) return;
  game.moves.resize(played_before);
  game.states.resize(played_before + 1);
  game.spent.resize(played_before + 1);
}

}  // namespace

Game Play(NumberedGraph& graph, std::span<const std::string> words, Budget& budget,
          Spelling spelling) {
  Game game = {{NumberedGraph::kStart}};
  for (const std::string& word : words) {
    if (game.illegal || !budget.Tick()) break;
    const std::vector<NumberedGraph::Move> legal = graph.PlayerMoves(game.states.back());
    if (const NumberedGraph::Move* const move = FindMove(legal, word, spelling)) {
      AddMove(*move, game);
    } else if (spelling == Spelling::kLoose) {
      PlayRun(graph, word, budget, game);
    } else {
      game.illegal = word;
    }
  }
  return game;
}

std::vector<std::string> LegalMoves(NumberedGraph& graph, StateId state) {
  std::vector<std::string> names;
  for (NumberedGraph::Move& move : graph.PlayerMoves(state)) names.push_back(std::move(move.name));
  return names;
}

Review ReviewGame(NumberedGraph& graph, const Game& game, Budget& budget) {
  DistanceCache distances(graph, budget);
  distances.LookUp(game.states.back());
  Review review;
  review.par = distances.Measure(game.states.front());
  review.remaining = review.par.is_dead_end() ? review.par : distances.Measure(game.states.back());
  if (!review.par.known() || review.par.is_dead_end()) return review;

  // What is lost is never won back, so the first such move can be found by halving.
  const Steps par = review.par.length.cost;
  Steps on_course = 0;
  Steps wasted = std::ssize(game.states);
  for (Steps move = wasted - 1; on_course + 1 < wasted; move = (on_course + wasted) / 2) {
    const Steps spent = game.spent[move];
    const Distance left = spent > par ? Distance() : distances.Measure(game.states[move]);
    const bool lost = AddSteps(spent, left.length.cost) > par;
    if (!lost && !left.known()) return review;
    if (lost) {
      wasted = move;
    } else {
      on_course = move;
    }
  }
  review.first_wasted = wasted == std::ssize(game.states) ? 0 : wasted;
  return review;
}

}  // namespace puzzled::internal

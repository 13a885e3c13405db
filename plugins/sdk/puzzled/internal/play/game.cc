#include "puzzled/internal/play/game.h"

#include <algorithm>
#include <utility>

#include "absl/strings/match.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/strip.h"
#include "common/text.h"

namespace puzzled::internal {
namespace {

constexpr char kSeparators[] = ",;\" ";

class Player {
 public:
  Player(NumberedGraph& graph, std::span<const std::string> words, Budget& budget,
         Spelling spelling)
      : graph_(graph), unread_(words), budget_(budget), spelling_(spelling) {}

  Game Run() && {
    while (!unread_.empty() && !game_.illegal && budget_.Tick()) {
      const std::string& word = TakeWord();
      const std::vector<NumberedGraph::Move> legal = LegalNow();
      if (const NumberedGraph::Move* const move = FindMove(legal, word, spelling_)) {
        Add(*move);
      } else if (spelling_.runs) {
        PlayRun(word);
      } else {
        game_.illegal = word;
      }
    }
    return std::move(game_);
  }

 private:
  const std::string& TakeWord() {
    const std::string& word = unread_.front();
    unread_ = unread_.subspan(1);
    return word;
  }

  std::vector<NumberedGraph::Move> LegalNow() { return graph_.PlayerMoves(game_.states.back()); }

  void Add(const NumberedGraph::Move& move) {
    game_.states.push_back(move.to);
    game_.spent.push_back(AddSteps(game_.spent.back(), move.cost));
    game_.moves.push_back(move.name);
  }

  // Whether the last move, made again, would undo itself, as a half turn does.
  bool UndoesItself() {
    const std::vector<NumberedGraph::Move> legal = LegalNow();
    const NumberedGraph::Move* const again = FindMove(legal, game_.moves.back());
    return again != nullptr && again->to == game_.states[game_.states.size() - 2];
  }

  // The longest, or nothing.
  std::string PlayedNameAtFrontOf(absl::string_view text) const {
    std::vector<NumberedGraph::Move> played;
    played.reserve(game_.moves.size());
    for (const std::string& name : game_.moves) played.emplace_back().name = name;
    const NumberedGraph::Move* const move = FindFirstMove(played, text, {});
    return move != nullptr ? move->name : "";
  }

  // Plays a word that is no one name, but may be several, as in "RR", "R,R" or "U'R2'".
  void PlayRun(std::string word) {
    const size_t played_before = game_.moves.size();
    std::string run = absl::StrReplaceAll(WithPlainPrimes(word), {{"'2", "2'"}});
    size_t at = 0;
    while (budget_.Tick()) {
      at = std::min(run.find_first_not_of(kSeparators, at), run.size());
      if (at == run.size() && !run.empty()) return;
      const absl::string_view rest = absl::string_view(run).substr(at);
      const std::vector<NumberedGraph::Move> legal = LegalNow();
      if (!unread_.empty() && !FindMove(legal, rest, spelling_) && BeginsSpacedName(legal, rest)) {
        const std::string more = " " + TakeWord();
        run += more;
        word += more;
        continue;
      }
      const NumberedGraph::Move* const move = FindFirstMove(legal, rest, spelling_);
      if (move == nullptr) break;
      Add(*move);
      at += move->name.size();
      if (run[at] == '\'' && UndoesItself()) ++at;
    }

    // A name that has been played is a name, though it is not legal now.
    const std::string known = at > 0 ? PlayedNameAtFrontOf(run.substr(at)) : "";
    if (!known.empty()) {
      game_.illegal = known;
      return;
    }

    // One name at the front of a word may be chance, as the R of R3 is. Then all of it is to blame.
    const bool is_run =
        game_.moves.size() > played_before + 1 || run.find_first_of(kSeparators) < at;
    game_.illegal = is_run ? run.substr(at, run.find_first_of(kSeparators, at) - at) : word;
    if (is_run) return;
    game_.moves.resize(played_before);
    game_.states.resize(played_before + 1);
    game_.spent.resize(played_before + 1);
  }

  NumberedGraph& graph_;
  std::span<const std::string> unread_;
  Budget& budget_;
  const Spelling spelling_;
  Game game_ = {{NumberedGraph::kStart}};
};

}  // namespace

Game Play(NumberedGraph& graph, std::span<const std::string> words, Budget& budget,
          Spelling spelling) {
  return Player(graph, words, budget, spelling).Run();
}

std::vector<std::string> LegalMoves(NumberedGraph& graph, StateId state) {
  std::vector<std::string> names;
  for (NumberedGraph::Move& move : graph.PlayerMoves(state)) names.push_back(std::move(move.name));
  return names;
}

Review ReviewGame(NumberedGraph& graph, const Game& game, Budget& budget,
                  absl::FunctionRef<void(const Review& so_far)> on_step) {
  const Distance open = Distance::AtLeast(0, Budget::Stop::kUnfinished);
  Review review = {graph.IsGoal(game.states.back()) ? Distance{Length()} : open, open};
  on_step(review);
  DistanceCache distances(graph, budget);
  distances.LookUp(game.states.back());
  review.par = distances.Measure(game.states.front());
  if (!review.remaining.known()) {
    on_step(review);
    review.remaining =
        review.par.is_dead_end() ? review.par : distances.Measure(game.states.back());
  }
  on_step(review);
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

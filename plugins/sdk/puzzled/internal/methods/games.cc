#include "puzzled/internal/methods/games.h"

#include <optional>

#include "absl/strings/str_join.h"
#include "common/text.h"
#include "puzzled/internal/judge/word_cursor.h"

namespace puzzled::internal {
namespace {

// Nullopt unless all of the text is solutions in that format, or parts of one.
std::optional<std::vector<std::string>> ScanMoves(const FormatInfo& format,
                                                  absl::string_view text) {
  if (format.scan == nullptr || format.judge.prints != Judge::kMoves) return std::nullopt;
  std::vector<std::string> moves;
  WordCursor words(text);
  while (!words.Peek().empty()) {
    Answer part;
    format.scan(words, part);
    if (!words.ok() || part.moves.empty()) return std::nullopt;
    moves.insert(moves.end(), part.moves.begin(), part.moves.end());
  }
  return moves;
}

}  // namespace

Game PlayTyped(const Solver& solver, NumberedGraph& graph, const std::vector<std::string>& words,
               Budget& budget) {
  // In the notation of scrambles, `r` is another turn than `R`.
  const bool any_case = !solver.start_is_scramble;
  Game game = Play(graph, words, budget, {.any_case = any_case, .runs = true});
  if (!game.illegal) return game;
  const std::string text = absl::StrJoin(words, " ");
  for (const FormatInfo& format : solver.formats) {
    const std::optional<std::vector<std::string>> moves = ScanMoves(format, text);
    if (!moves) continue;
    Game scanned = Play(graph, *moves, budget, {.any_case = any_case});
    if (!scanned.illegal || scanned.moves.size() > game.moves.size()) return scanned;
  }
  return game;
}

void SetIllegal(const Game& game, NumberedGraph& graph, v1::IllegalMove& message) {
  constexpr size_t kMaxListBytes = PUZZLED_MAX_MESSAGE_SIZE / 2;
  constexpr size_t kFraming = 4;
  message.set_number(game.states.size());
  message.set_move(Printable(*game.illegal, kMaxRemarkBytes));
  message.set_state(Clipped(graph.Text(game.states.back())));
  std::vector<std::string> legal = LegalMoves(graph, game.states.back());
  size_t bytes = 0;
  for (std::string& name : legal) {
    bytes += name.size() + kFraming;
    if (bytes > kMaxListBytes) break;
    message.add_legal(std::move(name));
  }
  message.set_more_legal(legal.size() - message.legal_size());
}

}  // namespace puzzled::internal

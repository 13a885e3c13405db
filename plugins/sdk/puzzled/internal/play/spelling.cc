#include "puzzled/internal/play/spelling.h"

#include "absl/algorithm/container.h"
#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "puzzled/square.h"

namespace puzzled::internal {
namespace {

bool AreAlike(absl::string_view a, absl::string_view b) {
  if (absl::EqualsIgnoreCase(a, b)) return true;
  const absl::StatusOr<Square> square = Square::Parse(b);
  if (!square.ok()) return false;
  const absl::StatusOr<Square> other = Square::Parse(a);
  return other.ok() && *square == *other;
}

}  // namespace

const NumberedGraph::Move* FindMove(const std::vector<NumberedGraph::Move>& moves,
                                    absl::string_view word, Spelling spelling) {
  const auto exact =
      absl::c_find_if(moves, [&](const NumberedGraph::Move& move) { return move.name == word; });
  if (exact != moves.end()) return &*exact;
  const auto alike = [&](const NumberedGraph::Move& move) { return AreAlike(word, move.name); };
  if (!spelling.any_case || absl::c_count_if(moves, alike) != 1) return nullptr;
  return &*absl::c_find_if(moves, alike);
}

const NumberedGraph::Move* FindFirstMove(const std::vector<NumberedGraph::Move>& moves,
                                         absl::string_view text, Spelling spelling) {
  size_t longest = 0;
  for (const NumberedGraph::Move& move : moves) {
    const size_t size = move.name.size();
    if (size <= longest || !absl::StartsWithIgnoreCase(text, move.name)) continue;
    const bool cuts_number = size < text.size() && absl::ascii_isdigit(text[size - 1]) &&
                             absl::ascii_isdigit(text[size]);
    if (!cuts_number) longest = size;
  }
  return longest == 0 ? nullptr : FindMove(moves, text.substr(0, longest), spelling);
}

bool BeginsSpacedName(const std::vector<NumberedGraph::Move>& moves, absl::string_view text) {
  return absl::c_any_of(moves, [&](const NumberedGraph::Move& move) {
    return move.name.size() > text.size() && move.name[text.size()] == ' ' &&
           absl::StartsWithIgnoreCase(move.name, text);
  });
}

}  // namespace puzzled::internal

#include "client/solution_lister.h"

#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "client/console.h"
#include "client/json.h"
#include "common/arguments.h"
#include "common/text.h"

namespace puzzled::client {

absl::Status SolutionLister::Add(const v1::SolveResponse& response) {
  const auto append_move = [](std::string* line, const std::string& move) {
    *line += QuoteIfSpaced(move);
  };
  std::string text;
  for (const v1::MoveList& solution : response.listed_solutions()) {
    const auto& moves = solution.moves();
    const std::string line =
        json_ ? JsonText({{"moves", std::vector<std::string>(moves.begin(), moves.end())}})
              : Printable(absl::StrJoin(moves, " ", append_move));
    const PrintedPrefix::Item item = lines_.Add(line);
    if (item == PrintedPrefix::Item::kDifferent) {
      return absl::DataLossError("the solutions broke off, and the next daemon gives others");
    }
    if (item == PrintedPrefix::Item::kPrinted) continue;
    absl::StrAppend(&text, line, "\n");
    lines_.MarkPrinted();
  }
  return Print(text);
}

}  // namespace puzzled::client

#include "client/solution_lister.h"

#include <string>
#include <vector>

#include "absl/hash/hash.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "client/console.h"
#include "client/json.h"
#include "common/text.h"

namespace puzzled::client {

void SolutionLister::Restart() {
  received_ = 0;
  hash_ = 0;
}

absl::Status SolutionLister::Add(const v1::SolveResponse& response) {
  std::string text;
  for (const v1::MoveList& solution : response.listed_solutions()) {
    const auto& moves = solution.moves();
    const std::string line =
        json_ ? JsonText({{"moves", std::vector<std::string>(moves.begin(), moves.end())}})
              : Printable(absl::StrJoin(moves, " "));
    ++received_;
    hash_ = absl::HashOf(hash_, line);
    if (received_ == printed_ && hash_ != printed_hash_) {
      return absl::DataLossError("the solutions broke off, and the next daemon gives others");
    }
    if (received_ <= printed_) continue;
    absl::StrAppend(&text, line, "\n");
    printed_ = received_;
    printed_hash_ = hash_;
  }
  return Print(text);
}

}  // namespace puzzled::client

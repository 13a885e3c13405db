#include "client/tools/game.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "client/console.h"
#include "common/arguments.h"

namespace puzzled::client {
namespace {

std::string DescribeLegal(const v1::IllegalMove& illegal) {
  constexpr int kMaxListed = 100;
  if (illegal.legal().empty()) return "no move is legal there";
  std::string text = "legal there:";
  const int listed = std::min(illegal.legal_size(), kMaxListed);
  for (int index = 0; index < listed; ++index) {
    absl::StrAppend(&text, " ", QuoteIfSpaced(illegal.legal(index)));
  }
  const uint64_t more = illegal.legal_size() - listed + illegal.more_legal();
  return more == 0 ? text : absl::StrCat(text, " and ", more, " more");
}

}  // namespace

absl::StatusOr<std::vector<std::string>> SplitMoves(const std::string& typed) {
  ASSIGN_OR_RETURN(const std::string text, PlainText("--moves", typed));
  absl::StatusOr<std::vector<std::string>> words =
      SplitWords(absl::StrReplaceAll(text, {{"\n", " "}, {"\t", " "}}));
  if (words.ok()) return words;
  return absl::InvalidArgumentError(absl::StrCat("--moves: ", words.status().message()));
}

CommandResult ReportIllegal(const v1::IllegalMove& illegal, Json json) {
  const std::vector<std::string> legal(illegal.legal().begin(), illegal.legal().end());
  const std::string text =
      absl::StrCat("move ", illegal.number(), ", ", Quoted(illegal.move()), ", is illegal at ",
                   illegal.state(), "; ", DescribeLegal(illegal));
  const bool wants_json = !json.is_null();
  json["illegal"] = {{"number", illegal.number()},
                     {"move", illegal.move()},
                     {"state", illegal.state()},
                     {"legal", legal}};
  if (illegal.more_legal() > 0) json["illegal"]["more_legal"] = illegal.more_legal();
  RETURN_IF_ERROR(wants_json ? PrintJson(json) : Print(Printable(text) + "\n"));
  return ExitStatus::kNo;
}

}  // namespace puzzled::client

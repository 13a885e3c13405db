#include "client/tools/game.h"

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "client/console.h"

namespace puzzled::client {

CommandResult ReportIllegal(const v1::IllegalMove& illegal, Json json) {
  const std::vector<std::string> legal(illegal.legal().begin(), illegal.legal().end());
  const std::string text = absl::StrCat(
      "move ", illegal.number(), ", ", Quoted(illegal.move()), ", is illegal at ", illegal.state(),
      legal.empty() ? "; no move is legal there" : "; legal there: ", absl::StrJoin(legal, " "));
  const bool wants_json = !json.is_null();
  json["illegal"] = {{"number", illegal.number()},
                     {"move", illegal.move()},
                     {"state", illegal.state()},
                     {"legal", legal}};
  RETURN_IF_ERROR(wants_json ? PrintJson(json) : Print(Printable(text) + "\n"));
  return ExitStatus::kNo;
}

}  // namespace puzzled::client

#include "client/tools/level_printer.h"

#include <map>

#include "absl/strings/str_cat.h"
#include "client/console.h"
#include "client/instance.h"
#include "client/json.h"
#include "client/tools/judge_files.h"

namespace puzzled::client {
namespace {

Json LevelToJson(const v1::Level& level, bool with_picture) {
  const std::map<std::string, std::string> arguments(level.arguments().begin(),
                                                     level.arguments().end());
  Json json = {{"arguments", arguments}, {"steps", level.steps()}};
  if (level.has_cost()) json["cost"] = level.cost();
  if (static_cast<uint64_t>(level.moves_size()) == level.steps()) json["moves"] = level.moves();
  json["text"] = level.text();
  if (with_picture) json["picture"] = PictureToJson(level.picture());
  return json;
}

}  // namespace

absl::Status LevelPrinter::CheckBuild(const std::string& build) {
  if (count_ == 0) build_ = build;
  if (build == build_) return absl::OkStatus();
  return absl::DataLossError(
      "the levels broke off, and the next daemon has another build of the plugin");
}

void LevelPrinter::Add(const v1::Level& level) {
  constexpr size_t kMaxPictures = 60;
  ++count_;
  if (level.has_picture() && pictures_.size() < kMaxPictures) {
    pictures_.emplace_back(absl::StrCat(count_, ": ", DescribeLength(level)), level.picture());
  }
  if (json_) {
    absl::StrAppend(&unprinted_, count_ == 1 ? "[" : ",", JsonText(LevelToJson(level, show_)));
  } else {
    unprinted_ += level.text();
  }
}

absl::Status LevelPrinter::Flush() {
  // A small array is printed whole, or after a failure not at all.
  constexpr size_t kLargeArray = size_t{1} << 20;
  if (json_ ? unprinted_.size() > kLargeArray : !format_.counted()) {
    RETURN_IF_ERROR(Print(std::exchange(unprinted_, {})));
  }
  ShowProgress(absl::StrCat(count_, " of ", Counted(wanted_, "level")));
  return absl::OkStatus();
}

absl::Status LevelPrinter::Finish() {
  if (json_) return Print(count_ > 0 ? unprinted_ + "]\n" : "[]\n");
  return count_ > 0 ? Print(Framed(format_, count_, unprinted_)) : absl::OkStatus();
}

}  // namespace puzzled::client

// A file of levels, in the SOK format or in SLC's XML.

#pragma once

#include <cstdint>
#include <deque>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "plugins/reading/lines.h"

namespace puzzled::sokoban {

inline constexpr size_t kMaxSide = 255;

struct WrittenLevel {
  // Spelt out, in the characters `#@+$*.` and blanks.
  absl::StatusOr<std::vector<std::string>> Rows() const;

  // Keeps no more lines than it takes to refuse a level that has too many.
  void AddLine(absl::string_view text) {
    if (lines.size() <= kMaxSide) lines.emplace_back(text);
  }

  uint64_t line = 0;  // Where its board begins.
  std::string title = {};
  std::vector<std::string> lines = {};
};

// Finds the levels in the lines of one form of file.
class LevelFinder {
 public:
  virtual ~LevelFinder() = default;

  // These add the levels that are now complete. They throw a Fault if no more can be found.
  virtual void Add(reading::Line line, std::deque<WrittenLevel>& found) = 0;
  virtual void End(std::deque<WrittenLevel>& found) = 0;
};

// A title may follow its level, so a level is complete later if `wants_titles`.
std::unique_ptr<LevelFinder> MakeSokFinder(bool wants_titles);
std::unique_ptr<LevelFinder> MakeSlcFinder();

// Takes a file line by line, and gives each level as soon as it can.
class Collection {
 public:
  explicit Collection(bool wants_titles) : wants_titles_(wants_titles) {}

  // Nullopt at the end of the file.
  void Add(std::optional<reading::Line> line);

  std::optional<WrittenLevel> Take();

  bool has_ended() const { return has_ended_; }

  // An error ends it, after the levels that came before.
  const absl::Status& status() const { return status_; }

 private:
  const bool wants_titles_;
  std::unique_ptr<LevelFinder> finder_;  // Null until a line shows which it is.
  std::deque<WrittenLevel> found_;
  bool has_ended_ = false;
  absl::Status status_;
};

// The text may be a file with one level, and its title and comments.
absl::StatusOr<std::vector<std::string>> RowsOfOnlyLevel(absl::string_view text);

}  // namespace puzzled::sokoban

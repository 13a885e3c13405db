#pragma once

#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "client/tools/show.h"
#include "puzzled/v1/solver.pb.h"

namespace puzzled::client {

// Prints levels as they come, unless their format must count them first.
class LevelPrinter {
 public:
  LevelPrinter(const v1::Format& format, uint64_t wanted, bool json, bool show)
      : format_(format), wanted_(wanted), json_(json), show_(show) {}

  uint64_t count() const { return count_; }

  // Of the first levels, if they came with pictures.
  Storyboard SketchLevels() const { return Sketch(pictures_); }

  // An error if earlier levels are from another build.
  absl::Status CheckBuild(const std::string& build);

  void Add(const v1::Level& level);

  // Prints what has been added, and the progress.
  absl::Status Flush();

  absl::Status Finish();

 private:
  const v1::Format& format_;
  const uint64_t wanted_;
  const bool json_;
  const bool show_;
  std::vector<std::pair<std::string, v1::Picture>> pictures_;
  uint64_t count_ = 0;
  std::string build_;
  std::string unprinted_;
};

}  // namespace puzzled::client

#pragma once

#include <cstdint>
#include <optional>

#include "puzzled/internal/formats/reader.h"

namespace puzzled::internal {

// Finds where the cases of a judge file begin and end, and holds the file to its count or its
// terminator. What is wrong goes to the reader as its error.
class Cases {
 public:
  // Reads the heading, and the count if the format is `counted`.
  Cases(Reader& reader, bool counted);

  // Moves to the next case. False at the end of the file or after an error.
  bool Begin() {
    if (!reader_.FindValue() || begun_ == count_) [[unlikely]] {
      CheckCount();
      return false;
    }
    ++begun_;
    reader_.BeginGroup();
    return true;
  }

  // As Begin, for a format that takes each line whole.
  bool BeginLine() {
    if (!reader_.FindText()) return false;
    reader_.BeginGroup();
    return true;
  }

  // Call when a case's values have been read. False if they are not to be trusted.
  bool End() {
    reader_.EndGroup();
    if (count_shares_line_) [[unlikely]] {
      CheckFirstCase();
    }
    return !reader_.error();
  }

  // The case just read was the terminator, so nothing may follow.
  void Terminate();

 private:
  void ReadCount();
  void CheckCount();
  void CheckFirstCase();

  Reader& reader_;
  std::optional<int64_t> count_;
  uint64_t count_line_ = 0;
  bool count_shares_line_ = false;
  int64_t begun_ = 0;
};

}  // namespace puzzled::internal

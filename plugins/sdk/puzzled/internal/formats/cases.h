#pragma once

#include <cstdint>
#include <optional>

#include "puzzled/internal/formats/reader.h"

namespace puzzled::internal {

// Finds where the cases of a judge file begin and end, and holds the file to its count or its
// terminator. What is wrong goes to the reader as its error.
//
// The file may be one or more samples as they were copied from a page. Their headings, code fences
// and outputs are passed over, each with a note.
class Cases {
 public:
  enum Layout {
    kValues,
    kCountedValues,  // A sample begins with the number of its cases.
    kCaseALine,
    kWholeLines,  // Nothing is passed over.
  };

  Cases(Reader& reader, Layout layout) : reader_(reader), layout_(layout) {}

  // Moves to the next case. False at the end of the file or after an error.
  bool Begin() {
    const bool is_plain = cases_left_ > 0 && FindText() && reader_.AtPlainValue();
    if (!is_plain && !FindUnusualCase()) [[unlikely]] {
      return false;
    }
    --cases_left_;
    reader_.BeginGroup();
    return true;
  }

  // Call when a case's values have been read. False if they are not to be trusted.
  bool End() {
    reader_.EndGroup();
    if (is_first_case_) [[unlikely]] {
      EndFirstCase();
    }
    return !reader_.error();
  }

  // What was just read was the terminator, so only another sample may follow.
  void Terminate();

 private:
  bool FindText() { return layout_ == kCaseALine ? reader_.FindText() : reader_.FindValue(); }
  bool FindUnusualCase();
  bool FindWholeLine();

  // Passes over all that is no input. Returns whether input follows.
  bool SkipDecoration();
  void SkipToNextSample(absl::string_view what);

  void BeginSample();
  void EndSample();
  void ReadCount();
  void EndFirstCase();

  Reader& reader_;
  const Layout layout_;
  bool in_sample_ = false;
  bool any_sample_ = false;
  bool in_fence_ = false;
  bool is_first_case_ = false;
  int64_t cases_left_ = 0;  // That the sample may have.
  int64_t count_ = 0;       // With whole lines, the cases that have begun.
  uint64_t count_line_ = 0;
  bool count_shares_line_ = false;
  std::optional<uint64_t> terminator_line_;
};

}  // namespace puzzled::internal

#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "plugins/reading/lines.h"

struct csv_parser;  // NOLINT(readability-identifier-naming): it is libcsv's.

namespace puzzled::reading {

// Reads a table as RFC 4180 has it, with any separator. Blanks round a field are dropped. It throws
// a Fault.
class CsvReader {
 public:
  explicit CsvReader(char separator);
  CsvReader(const CsvReader&) = delete;
  CsvReader& operator=(const CsvReader&) = delete;
  ~CsvReader();

  // Whether the line ends a record, which lasts until the next call. A blank line is one with no
  // fields.
  bool Add(Line line);

  // Call it after the last line.
  void Finish() const;

  const std::vector<std::string>& fields() const { return fields_; }
  uint64_t first_line() const { return first_line_; }

  // Whether a quoted field runs on into the next line.
  bool in_record() const { return in_record_; }

 private:
  const std::unique_ptr<csv_parser> parser_;
  std::vector<std::string> fields_;
  uint64_t first_line_ = 0;
  bool in_record_ = false;
};

}  // namespace puzzled::reading

#include "plugins/reading/csv.h"

#include <csv.h>

#include <new>

#include "plugins/reading/fault.h"

namespace puzzled::reading {

CsvReader::CsvReader(char separator) : parser_(std::make_unique<csv_parser>()) {
  csv_init(parser_.get(), CSV_STRICT | CSV_REPALL_NL);
  csv_set_delim(parser_.get(), separator);
}

CsvReader::~CsvReader() { csv_free(parser_.get()); }

bool CsvReader::Add(Line line) {
  const auto add_field = [](void* text, size_t size, void* reader) {
    static_cast<CsvReader*>(reader)->fields_.emplace_back(
        size == 0 ? "" : static_cast<const char*>(text), size);
  };
  const auto end_record = [](int /*end*/, void* reader) {
    static_cast<CsvReader*>(reader)->in_record_ = false;
  };
  if (!in_record_) {
    fields_.clear();
    first_line_ = line.number;
  }
  in_record_ = true;
  // It grows its buffer by this much at a time, which would be slow for one huge field.
  csv_set_blk_size(parser_.get(), csv_get_buffer_size(parser_.get()) + line.text.size() + 1);
  for (const absl::string_view piece : {line.text, absl::string_view("\n")}) {
    const size_t used =
        csv_parse(parser_.get(), piece.data(), piece.size(), add_field, end_record, this);
    if (used == piece.size()) continue;
    if (csv_error(parser_.get()) != CSV_EPARSE) throw std::bad_alloc();
    RefuseLine(line.number,
               "a double quote stands inside a field; put the whole field in quotes, and double "
               "any quote within it");
  }
  return !in_record_;
}

void CsvReader::Finish() const {
  if (in_record_) RefuseLine(first_line_, "a double quote is never closed");
}

}  // namespace puzzled::reading

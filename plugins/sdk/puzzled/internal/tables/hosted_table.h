#pragma once

#include <cstdint>
#include <string>

#include "puzzled/abi.h"

namespace puzzled::internal {

// One of the host's tables, which is closed when this is destroyed; abi.h has the contract. Where
// there is no host, as in a test, the table is this object's own and always has to be built.
class HostedTable {
 public:
  // `request` has the sizes and the threads. `host` may be null.
  HostedTable(const puzzled_table_host* host, std::string key, const puzzled_table& request);
  HostedTable(const HostedTable&) = delete;
  HostedTable& operator=(const HostedTable&) = delete;
  ~HostedTable();

  // What the host said when it was asked to open the table: PUZZLED_TABLE_READY, and so on.
  int answer() const { return answer_; }
  bool is_open() const { return answer_ == PUZZLED_TABLE_READY || answer_ == PUZZLED_TABLE_BUILD; }

  uint8_t* data() const { return static_cast<uint8_t*>(table_.data); }
  const puzzled_table& grant() const { return table_; }

  void SaveDraft() const { host_.save_draft(&table_); }
  [[nodiscard]] bool Finish() { return host_.finish(&table_) != 0; }

 private:
  const puzzled_table_host& host_;
  const std::string key_;
  puzzled_table table_;
  int answer_;
};

}  // namespace puzzled::internal

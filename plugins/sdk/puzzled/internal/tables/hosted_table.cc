#include "puzzled/internal/tables/hosted_table.h"

#include <cstdlib>
#include <utility>

namespace puzzled::internal {
namespace {

int OpenOwn(puzzled_table* table) {
  if (table->threads == 0) return PUZZLED_TABLE_WAIT;
  table->data = std::calloc(table->bytes + table->draft_bytes, 1);
  return table->data != nullptr ? PUZZLED_TABLE_BUILD : PUZZLED_TABLE_NO_ROOM;
}

constexpr puzzled_table_host kNoHost = {
    .size = sizeof(puzzled_table_host),
    .open = OpenOwn,
    .save_draft = [](const puzzled_table* /*table*/) {},
    .finish = [](puzzled_table* /*table*/) { return 1; },
    .close = [](puzzled_table* table) { std::free(table->data); }};

}  // namespace

HostedTable::HostedTable(const puzzled_table_host* host, std::string key,
                         const puzzled_table& request)
    : host_(host != nullptr ? *host : kNoHost), key_(std::move(key)), table_(request) {
  table_.size = sizeof table_;
  table_.key = key_.data();
  table_.key_size = key_.size();
  answer_ = host_.open(&table_);
}

HostedTable::~HostedTable() {
  if (is_open()) host_.close(&table_);
}

}  // namespace puzzled::internal

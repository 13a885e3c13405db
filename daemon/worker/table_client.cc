#include "daemon/worker/table_client.h"

#include <sys/mman.h>
#include <unistd.h>

#include <chrono>
#include <map>
#include <thread>

#include "common/mutex.h"
#include "daemon/worker/frames.h"
#include "daemon/worker/huge_pages.h"
#include "daemon/worker/table_messages.h"

namespace puzzled::daemon {
namespace {

Mutex mutex;  // Keeps each reply with its request, too.
std::map<void*, size_t> mapped_bytes PUZZLED_GUARDED_BY(mutex);

struct Answer {
  TableReply reply = {PUZZLED_TABLE_NO_ROOM, 0};
  int memory = -1;  // For Map to close.
};

Answer Ask(TableRequest::Kind kind, const puzzled_table& table) {
  const TableRequest request = {
      kind, table.threads, table.bytes, table.draft_bytes, table.work_bytes, table.thread_bytes};
  Answer answer;
  const MutexLock lock(mutex);
  if (table.key_size <= kMaxTableKeyBytes &&
      SendTableRequest(kTablesDescriptor, request, {table.key, table.key_size})) {
    ReceiveTableReply(kTablesDescriptor, answer.reply, answer.memory);
  }
  return answer;
}

bool Map(puzzled_table& table, const Answer& answer) {
  const bool building = answer.reply.answer == PUZZLED_TABLE_BUILD;
  const size_t size = building ? table.bytes + table.draft_bytes : table.bytes;
  // Older kernels refuse even a read-only shared mapping of sealed memory.
  void* const data = building
                         ? MapInHugePages(answer.memory, size, PROT_READ | PROT_WRITE, MAP_SHARED)
                         : MapInHugePages(answer.memory, size, PROT_READ, MAP_PRIVATE);
  close(answer.memory);
  if (data == MAP_FAILED) return false;
  table.data = data;
  const MutexLock lock(mutex);
  mapped_bytes[data] = size;
  return true;
}

void Unmap(puzzled_table& table) {
  const MutexLock lock(mutex);
  if (const auto mapping = mapped_bytes.extract(table.data)) munmap(table.data, mapping.mapped());
  table.data = nullptr;
}

// A private daemon may be stopped as soon as the call has ended.
void AwaitSaved(const puzzled_table& table) {
  while (Ask(TableRequest::kIsSaved, table).reply.answer == PUZZLED_TABLE_WAIT) {
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
  }
}

void Close(puzzled_table* table) {
  Unmap(*table);
  Ask(TableRequest::kClose, *table);
}

int Open(puzzled_table* table) {
  table->data = nullptr;
  const Answer answer = Ask(TableRequest::kOpen, *table);
  if (answer.reply.answer > PUZZLED_TABLE_BUILD) return answer.reply.answer;
  table->threads = answer.reply.threads;
  if (Map(*table, answer)) return answer.reply.answer;
  Close(table);
  return PUZZLED_TABLE_NO_ROOM;
}

void SaveDraft(const puzzled_table* table) {
  Ask(TableRequest::kSaveDraft, *table);
  AwaitSaved(*table);
}

int Finish(puzzled_table* table) {
  Unmap(*table);  // Memory that anyone can still write to cannot be sealed.
  const Answer answer = Ask(TableRequest::kFinish, *table);
  if (answer.reply.answer != PUZZLED_TABLE_READY || !Map(*table, answer)) return 0;
  AwaitSaved(*table);
  return 1;
}

}  // namespace

const puzzled_table_host kDaemonTables = {.size = sizeof(puzzled_table_host),
                                          .open = Open,
                                          .save_draft = SaveDraft,
                                          .finish = Finish,
                                          .close = Close};

}  // namespace puzzled::daemon

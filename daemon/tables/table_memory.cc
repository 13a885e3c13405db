#include "daemon/tables/table_memory.h"

#include <fcntl.h>
#include <sys/mman.h>

#include <tuple>

#include "daemon/worker/table_messages.h"

namespace puzzled::daemon {

std::shared_ptr<TableMemory> TableMemory::Make(uint64_t bytes) {
  FileDescriptor file(memfd_create(kTableMemoryName, MFD_CLOEXEC | MFD_ALLOW_SEALING));
  if (ftruncate(file.get(), static_cast<off_t>(bytes)) != 0) return nullptr;
  if (fcntl(file.get(), F_ADD_SEALS, F_SEAL_GROW) != 0) return nullptr;
  return std::shared_ptr<TableMemory>(new TableMemory(std::move(file)));
}

TableMemory::~TableMemory() { std::ignore = ftruncate(descriptor(), 0); }

bool TableMemory::Seal(uint64_t bytes) const {
  return ftruncate(descriptor(), static_cast<off_t>(bytes)) == 0 &&
         fcntl(descriptor(), F_ADD_SEALS, F_SEAL_WRITE | F_SEAL_SEAL) == 0;
}

void TableMemory::Clear(uint64_t bytes) const {
  fallocate(descriptor(), FALLOC_FL_PUNCH_HOLE | FALLOC_FL_KEEP_SIZE, 0, static_cast<off_t>(bytes));
}

}  // namespace puzzled::daemon

// How a worker asks the daemon for shared tables. It has a packet socket for this alone, because a
// table can be finished between calls. The daemon answers each request at once with one reply.

#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

namespace puzzled::daemon {

// The name that a table's memory has in /proc/PID/maps.
inline constexpr char kTableMemoryName[] = "puzzled-table";

inline constexpr size_t kMaxTableKeyBytes = size_t{64} << 10;

// The table's key follows it in the packet. The sizes are those of puzzled_table in abi.h.
struct TableRequest {
  enum Kind : uint32_t {
    kOpen,
    kSaveDraft,  // This and kFinish start a write to the disk.
    kFinish,
    kIsSaved,  // PUZZLED_TABLE_WAIT until that write has ended.
    kClose,
  };

  Kind kind = kOpen;
  uint32_t threads = 1;
  uint64_t bytes = 0;
  uint64_t draft_bytes = 0;
  uint64_t work_bytes = 0;
  uint64_t thread_bytes = 0;
};

// A descriptor for the table's memory comes with it, where there is one to map.
struct TableReply {
  int32_t answer = 0;  // PUZZLED_TABLE_READY, and so on.
  uint32_t threads = 0;
};

// These return false if the other side is gone or has broken the protocol. The daemon's two never
// block. `memory` is -1 for none.
bool SendTableRequest(int socket, const TableRequest& request, std::string_view key);
bool ReceiveTableRequest(int socket, TableRequest& request, std::string& key);
bool SendTableReply(int socket, TableReply reply, int memory);
bool ReceiveTableReply(int socket, TableReply& reply, int& memory);

}  // namespace puzzled::daemon

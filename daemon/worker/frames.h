// What the daemon and a worker say to each other. The two are always of one release, so this is no
// public contract.
//
//   worker: kLoaded, or kDone with the reason why not
//   then, for each call:
//     daemon: kCall, kThreads, kRequest
//     worker: any number of kResponse and kWantRequest, then kDone
//     daemon: kThreads and kRequest, or kNoMoreRequests, in answer to each kWantRequest
//
// The worker asks for each request so that one thread of the daemon can serve both directions, and
// so that the daemon knows when the worker is merely waiting.

#pragma once

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <optional>
#include <string_view>
#include <vector>

namespace puzzled::daemon {

// What a worker finds open. Its standard output and error go to the daemon's log.
enum WorkerDescriptor {
  kFramesDescriptor = 3,
  kCancelDescriptor,    // An eventfd that is readable while the call is cancelled.
  kLifelineDescriptor,  // See DieWithParent.
  kPluginDescriptor,
  kTablesDescriptor,  // See table_messages.h.
  kWorkDescriptor,    // Eight bytes of memory, in which it counts the units of work that begin.
};

// A worker's last argument, if it is to run in the sandbox. As its only argument, the worker just
// tries the sandbox, and prints why it cannot be had.
inline constexpr std::string_view kSandboxArgument = "--sandbox";

struct Frame {
  enum Type : uint32_t {
    kCall = 0x70757A01,  // The method, a NUL, and the CallContext.
    kThreads,            // Those that the call may use from now on, in decimal.
    kRequest,
    kNoMoreRequests,
    kLoaded,
    kResponse,
    kWantRequest,
    kDone,  // One byte of status, then its message.
  };

  Type type;
  std::string_view payload = {};
};

// Sends the frames in one system call if they fit. Blocks. False if the other side is gone.
bool SendFrames(int socket, std::initializer_list<Frame> frames);

// Cuts what arrives on a socket into frames. It trusts nothing that it reads.
class FrameReader {
 public:
  // The payloads that the daemon takes from a worker, and a worker from the daemon.
  static constexpr size_t kMaxPayloadBytes = size_t{8} << 20;
  static constexpr size_t kMaxRequestBytes = size_t{64} << 20;

  explicit FrameReader(size_t max_payload_bytes = kMaxPayloadBytes)
      : max_payload_bytes_(max_payload_bytes) {}

  // Reads once, which blocks if nothing has come. False if the other side is gone. Spoils the
  // payloads of earlier frames.
  bool Receive(int socket);

  // The next whole frame, if one has arrived.
  std::optional<Frame> Next();

  // Whether something that is no frame has arrived. Next then gives nothing more.
  bool corrupt() const { return corrupt_; }
  bool empty() const { return begin_ == end_; }

 private:
  size_t max_payload_bytes_;
  std::vector<char> buffer_;
  size_t begin_ = 0;
  size_t end_ = 0;
  size_t wanted_ = 0;  // The size of the frame that has begun to arrive.
  bool corrupt_ = false;
};

}  // namespace puzzled::daemon

#include "daemon/worker/frames.h"

#include <sys/socket.h>

#include <algorithm>
#include <cerrno>
#include <cstring>

namespace puzzled::daemon {
namespace {

struct Header {
  Frame::Type type;
  uint32_t size;
};

constexpr size_t kMinBufferBytes = size_t{16} << 10;

// Takes the first `sent` bytes off the parts of `message`, with any empty parts that follow them.
void SkipSent(msghdr& message, size_t sent) {
  while (message.msg_iovlen > 0 && sent >= message.msg_iov->iov_len) {
    sent -= message.msg_iov->iov_len;
    ++message.msg_iov;
    --message.msg_iovlen;
  }
  if (sent == 0) return;
  message.msg_iov->iov_base = static_cast<char*>(message.msg_iov->iov_base) + sent;
  message.msg_iov->iov_len -= sent;
}

}  // namespace

bool SendFrames(int socket, std::initializer_list<Frame> frames) {
  std::vector<Header> headers;
  headers.reserve(frames.size());
  std::vector<iovec> parts;
  parts.reserve(2 * frames.size());
  for (const Frame& frame : frames) {
    // A size that does not fit becomes one that the reader refuses.
    const size_t size = std::min(frame.payload.size(), FrameReader::kMaxRequestBytes + 1);
    headers.push_back({frame.type, static_cast<uint32_t>(size)});
    parts.push_back({&headers.back(), sizeof(Header)});
    parts.push_back({const_cast<char*>(frame.payload.data()), size});
  }
  msghdr message{};
  message.msg_iov = parts.data();
  message.msg_iovlen = parts.size();
  while (message.msg_iovlen > 0) {
    const ssize_t result = sendmsg(socket, &message, MSG_NOSIGNAL);
    if (result < 0 && errno != EINTR) return false;
    if (result > 0) SkipSent(message, static_cast<size_t>(result));
  }
  return true;
}

bool FrameReader::Receive(int socket) {
  if (begin_ > 0) {
    std::memmove(buffer_.data(), buffer_.data() + begin_, end_ - begin_);
    end_ -= begin_;
    begin_ = 0;
  }
  // Reading little past a large frame leaves little to move next time.
  const size_t limit = std::max(wanted_, end_) + kMinBufferBytes;
  if (buffer_.size() < limit) buffer_.resize(limit);
  const ssize_t size = recv(socket, buffer_.data() + end_, limit - end_, 0);
  if (size <= 0) return size < 0 && errno == EINTR;
  end_ += size;
  return true;
}

std::optional<Frame> FrameReader::Next() {
  Header header{};
  if (corrupt_ || end_ - begin_ < sizeof header) return std::nullopt;
  std::memcpy(&header, buffer_.data() + begin_, sizeof header);
  corrupt_ =
      header.type < Frame::kCall || header.type > Frame::kDone || header.size > max_payload_bytes_;
  if (corrupt_) return std::nullopt;
  wanted_ = sizeof header + header.size;
  if (end_ - begin_ < wanted_) return std::nullopt;
  const Frame frame = {header.type, {buffer_.data() + begin_ + sizeof header, header.size}};
  begin_ += wanted_;
  wanted_ = 0;
  return frame;
}

}  // namespace puzzled::daemon

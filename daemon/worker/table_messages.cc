#include "daemon/worker/table_messages.h"

#include <sys/socket.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstring>

namespace puzzled::daemon {
namespace {

// A reply, with room for one descriptor beside it.
struct ReplyPacket {
  explicit ReplyPacket(TableReply& reply) : part{&reply, sizeof reply} {
    header.msg_iov = &part;
    header.msg_iovlen = 1;
    header.msg_control = control.data();
    header.msg_controllen = control.size();
  }

  iovec part;
  alignas(cmsghdr) std::array<char, CMSG_SPACE(sizeof(int))> control{};
  msghdr header{};
};

}  // namespace

bool SendTableRequest(int socket, const TableRequest& request, std::string_view key) {
  std::string packet(reinterpret_cast<const char*>(&request), sizeof request);
  packet += key;
  return TEMP_FAILURE_RETRY(send(socket, packet.data(), packet.size(), MSG_NOSIGNAL)) > 0;
}

bool ReceiveTableRequest(int socket, TableRequest& request, std::string& key) {
  std::array<char, sizeof request + kMaxTableKeyBytes> packet;
  const ssize_t size = recv(socket, packet.data(), packet.size(), MSG_DONTWAIT | MSG_TRUNC);
  if (size < static_cast<ssize_t>(sizeof request) || size > std::ssize(packet)) return false;
  std::memcpy(&request, packet.data(), sizeof request);
  key.assign(packet.data() + sizeof request, packet.data() + size);
  return request.kind <= TableRequest::kClose;
}

bool SendTableReply(int socket, TableReply reply, int memory) {
  ReplyPacket packet(reply);
  cmsghdr* const rights = CMSG_FIRSTHDR(&packet.header);
  rights->cmsg_level = SOL_SOCKET;
  rights->cmsg_type = SCM_RIGHTS;
  rights->cmsg_len = CMSG_LEN(sizeof memory);
  std::memcpy(CMSG_DATA(rights), &memory, sizeof memory);
  if (memory < 0) packet.header.msg_controllen = 0;
  return sendmsg(socket, &packet.header, MSG_DONTWAIT | MSG_NOSIGNAL) > 0;
}

bool ReceiveTableReply(int socket, TableReply& reply, int& memory) {
  ReplyPacket packet(reply);
  memory = -1;
  if (TEMP_FAILURE_RETRY(recvmsg(socket, &packet.header, MSG_CMSG_CLOEXEC)) <= 0) return false;
  if (const cmsghdr* rights = CMSG_FIRSTHDR(&packet.header)) {
    std::memcpy(&memory, CMSG_DATA(rights), sizeof memory);
  }
  return true;
}

}  // namespace puzzled::daemon

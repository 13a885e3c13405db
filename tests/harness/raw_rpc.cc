#include "tests/harness/raw_rpc.h"

#include <netinet/in.h>
#include <poll.h>
#include <sys/socket.h>
#include <sys/un.h>

#include <stdexcept>

#include "common/address.h"

namespace puzzled::testing {

std::shared_ptr<grpc::Channel> OpenChannel(const std::string& address) {
  grpc::ChannelArguments arguments;
  arguments.SetInt(GRPC_ARG_ENABLE_HTTP_PROXY, 0);
  arguments.SetInt(GRPC_ARG_USE_LOCAL_SUBCHANNEL_POOL, 1);
  return grpc::CreateCustomChannel(address, grpc::InsecureChannelCredentials(), arguments);
}

RawCall::RawCall(grpc::Channel& channel, const char* method,
                 grpc_compression_algorithm compression) {
  using Factory = grpc::internal::ClientReaderWriterFactory<grpc::ByteBuffer, grpc::ByteBuffer>;
  if (compression != GRPC_COMPRESS_NONE) context.set_compression_algorithm(compression);
  stream.reset(
      Factory::Create(&channel, {method, grpc::internal::RpcMethod::BIDI_STREAMING}, &context));
}

RawCall::~RawCall() {
  if (stream == nullptr) return;
  context.TryCancel();
  Finish();
}

void RawCall::Write(const std::string& request) const {
  const grpc::Slice slice(request);
  stream->Write(grpc::ByteBuffer(&slice, 1));
}

std::string RawCall::Finish(grpc::Status* status) {
  stream->WritesDone();
  std::string responses;
  for (grpc::ByteBuffer response; stream->Read(&response);) {
    grpc::Slice slice;
    if (!response.DumpToSingleSlice(&slice).ok()) {
      throw std::runtime_error("an unreadable response");
    }
    responses.append(slice.begin(), slice.end());
  }
  const grpc::Status finished = stream->Finish();
  stream.reset();
  if (status != nullptr) *status = finished;
  return responses;
}

std::string CallRaw(grpc::Channel& channel, const char* method,
                    const std::vector<std::string>& requests, grpc::Status* status) {
  RawCall call(channel, method);
  for (const std::string& request : requests) call.Write(request);
  return call.Finish(status);
}

FileDescriptor ConnectSocket(const std::string& address) {
  const Address parsed = Address::Parse("the address", address).value();
  FileDescriptor socket(
      ::socket(parsed.is_socket() ? AF_UNIX : AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0));
  int result = 0;
  if (parsed.is_socket()) {
    sockaddr_un name = {.sun_family = AF_UNIX, .sun_path = {}};
    parsed.path.copy(name.sun_path, sizeof name.sun_path - 1);
    result = connect(socket.get(), reinterpret_cast<sockaddr*>(&name), sizeof name);
  } else {
    sockaddr_in name = {.sin_family = AF_INET,
                        .sin_port = htons(parsed.port),
                        .sin_addr = {htonl(INADDR_LOOPBACK)},
                        .sin_zero = {}};
    result = connect(socket.get(), reinterpret_cast<sockaddr*>(&name), sizeof name);
  }
  if (result != 0) throw std::runtime_error(SystemError("cannot connect to " + address).ToString());
  return socket;
}

bool AwaitHangUp(const FileDescriptor& socket) {
  constexpr int kPatienceMilliseconds = 60'000;
  pollfd ready = {socket.get(), POLLIN, 0};
  std::string block;
  while (poll(&ready, 1, kPatienceMilliseconds) == 1) {
    if (!ReadBlock(socket.get(), 4096, block) || block.empty()) return true;
  }
  return false;
}

}  // namespace puzzled::testing

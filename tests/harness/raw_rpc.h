// Reaching a daemon below the level of its client.

#pragma once

#include <grpcpp/grpcpp.h>
#include <grpcpp/support/sync_stream.h>

#include <memory>
#include <string>
#include <vector>

#include "common/file_descriptor.h"

namespace puzzled::testing {

// With a connection of its own.
std::shared_ptr<grpc::Channel> OpenChannel(const std::string& address);

// A call for which there is no stub, and whose requests are any bytes.
using RawStream = grpc::ClientReaderWriter<grpc::ByteBuffer, grpc::ByteBuffer>;
struct RawCall {
  RawCall(grpc::Channel& channel, const char* method,
          grpc_compression_algorithm compression = GRPC_COMPRESS_NONE);
  ~RawCall();

  void Write(const std::string& request) const;

  // Returns the responses, joined.
  std::string Finish(grpc::Status* status = nullptr);

  grpc::ClientContext context;
  std::unique_ptr<RawStream> stream;  // Null once it has finished.
};

std::string CallRaw(grpc::Channel& channel, const char* method,
                    const std::vector<std::string>& requests, grpc::Status* status = nullptr);

// To unix:PATH, or to a port of 127.0.0.1.
FileDescriptor ConnectSocket(const std::string& address);

// Reads until the other side hangs up. False if it never does.
bool AwaitHangUp(const FileDescriptor& socket);

}  // namespace puzzled::testing

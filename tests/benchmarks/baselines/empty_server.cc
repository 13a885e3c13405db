// A gRPC server that does nothing but send one fixed answer to Solve, to time the daemon against.
// It reads that answer from standard input, and prints its port.

#include <grpcpp/grpcpp.h>

#include <iostream>

#include "common/program.h"
#include "puzzled/v1/solver.grpc.pb.h"

namespace {

class FixedAnswer final : public puzzled::v1::SolverService::Service {
 public:
  FixedAnswer() { answer_.ParseFromIstream(&std::cin); }

  grpc::Status Solve(grpc::ServerContext* /*context*/, const puzzled::v1::SolveRequest* /*request*/,
                     grpc::ServerWriter<puzzled::v1::SolveResponse>* stream) override {
    stream->WriteLast(answer_, {});
    return grpc::Status::OK;
  }

 private:
  puzzled::v1::SolveResponse answer_;
};

}  // namespace

int main() {
  puzzled::InitProgram();
  FixedAnswer service;
  int port = 0;
  grpc::EnableDefaultHealthCheckService(true);  // The client asks.
  grpc::ServerBuilder builder;
  // The daemon's settings, where they bear on a small call.
  builder.AddChannelArgument(GRPC_ARG_HTTP2_BDP_PROBE, 0);
  builder.SetSyncServerOption(grpc::ServerBuilder::MAX_POLLERS, 32);
  builder.AddListeningPort("127.0.0.1:0", grpc::InsecureServerCredentials(), &port);
  const auto server = builder.RegisterService(&service).BuildAndStart();
  std::cout << port << '\n' << std::flush;
  server->Wait();
}

// A dynamically linked gRPC program that does nothing, to time start-up against.

#include <string>

namespace grpc {
std::string Version();  // Declared here because gRPC's headers are slow to compile.
}

int main() { return grpc::Version().empty() ? 1 : 0; }

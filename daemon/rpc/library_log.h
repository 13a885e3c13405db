#pragma once

namespace puzzled::daemon {

// Sends what gRPC and protobuf would print to the daemon's log instead, where it cannot block.
void CaptureLibraryLogs();

}  // namespace puzzled::daemon

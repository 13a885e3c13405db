#include "daemon/rpc/library_log.h"

#include <grpc/support/log.h>
#include <grpcpp/version_info.h>

#include <string>

#include "absl/strings/match.h"
#include "common/log.h"
#include "google/protobuf/stubs/common.h"

// Each library has moved from a log of its own to abseil's.
#define PUZZLED_GRPC_HAS_OWN_LOG (GRPC_CPP_VERSION_MAJOR == 1 && GRPC_CPP_VERSION_MINOR < 65)
#define PUZZLED_PROTOBUF_HAS_OWN_LOG (GOOGLE_PROTOBUF_VERSION < 4022000)

#if PUZZLED_PROTOBUF_HAS_OWN_LOG
#include "google/protobuf/stubs/logging.h"
#else
#include "absl/log/globals.h"
#include "absl/log/initialize.h"
#include "absl/log/log_sink.h"
#include "absl/log/log_sink_registry.h"
#endif

namespace puzzled::daemon {
namespace {

// The process aborts after a `fatal` line, so that one cannot wait for its neighbours, and even a
// private daemon shows it.
void LogLibraryLine(absl::string_view text, bool fatal) {
  if (fatal) {
    LogAlways("library", {{"text", text}});
  } else {
    LogSoon("library", {{"text", text}});
  }
}

#if !PUZZLED_PROTOBUF_HAS_OWN_LOG
class Sink final : public absl::LogSink {
  void Send(const absl::LogEntry& entry) override {
    LogLibraryLine(entry.text_message(), entry.log_severity() == absl::LogSeverity::kFatal);
  }
};
#endif

}  // namespace

void CaptureLibraryLogs() {
#if PUZZLED_GRPC_HAS_OWN_LOG
  gpr_set_log_function([](gpr_log_func_args* line) {
    LogLibraryLine(line->message, absl::StartsWith(line->message, "assertion failed"));
  });
#endif
#if PUZZLED_PROTOBUF_HAS_OWN_LOG
  google::protobuf::SetLogHandler([](google::protobuf::LogLevel level, const char* /*file*/,
                                     int /*line*/, const std::string& text) {
    LogLibraryLine(text, level == google::protobuf::LOGLEVEL_FATAL);
  });
#else
  absl::InitializeLog();
  absl::SetStderrThreshold(absl::LogSeverityAtLeast::kInfinity);
  absl::AddLogSink(new Sink());
#endif
}

}  // namespace puzzled::daemon

#include "daemon/wasm/direct_call.h"

#include <string>
#include <utility>

#include "absl/strings/str_cat.h"
#include "daemon/relay/protocol.h"
#include "daemon/report/call_ending.h"
#include "daemon/wasm/imports.h"

namespace puzzled::daemon {
namespace {

class DirectCall : private puzzled_call {
 public:
  DirectCall(const GrantedCall& call, const puzzled_table_host& table_host)
      : puzzled_call{.size = sizeof(puzzled_call),
                     .method = call.method.c_str(),
                     .context = nullptr,
                     .context_size = 0,
                     .read = Read,
                     .write = Write,
                     .is_cancelled = [](const puzzled_call*) { return int{page::IsCancelled()}; },
                     .set_error = SetError,
                     .threads = [](const puzzled_call*) { return 1U; },
                     .tables = &table_host,
                     .begin_work = [](const puzzled_call*) {}},
        protocol_(call.protocol),
        granted_(call.context.limits()),
        context_(call.context.SerializeAsString()),
        request_(call.request.SerializeAsString()) {
    context = context_.data();
    context_size = context_.size();
  }

  absl::Status Run() {
    static const puzzled_plugin* const kPlugin = puzzled_plugin_entry();
    const int32_t status = kPlugin->call(this);
    if (!fault_.empty()) return Blame(fault_);
    const CallEnding ending(status, error_);
    switch (ending.kind()) {
      case CallEnding::kOk:
        return has_result_ ? EndWithResult(protocol_, granted_) : Blame("ended without a result");
      case CallEnding::kRefused:
      case CallEnding::kCancelled:
        return protocol_.Explain(ending.AsError());
      case CallEnding::kOutOfTime:
        return EndAtLimit(protocol_, v1::LIMIT_TIME, granted_);
      case CallEnding::kOutOfMemory:
        return EndAtLimit(protocol_, v1::LIMIT_MEMORY, granted_);
      case CallEnding::kFailed:
        break;
    }
    return protocol_.Explain(Blame(ending.AsFailure()));
  }

 private:
  static absl::Status Blame(absl::string_view misbehaviour) {
    return absl::InternalError(absl::StrCat("the plugin ", misbehaviour));
  }

  static DirectCall& Of(const puzzled_call* call) {
    return *static_cast<DirectCall*>(const_cast<puzzled_call*>(call));
  }

  // A call in JSON has just one request.
  static int Read(const puzzled_call* call, const void** data, size_t* bytes) {
    DirectCall& self = Of(call);
    *data = self.request_.data();
    *bytes = self.request_.size();
    return std::exchange(self.has_read_, true) ? 0 : 1;
  }

  static int Write(const puzzled_call* call, const void* data, size_t bytes, int /*last*/) {
    DirectCall& self = Of(call);
    if (self.fault_.empty()) self.TakeResponse(data, bytes);
    return self.fault_.empty() ? 1 : 0;
  }

  static void SetError(const puzzled_call* call, const char* text, size_t bytes) {
    Of(call).error_.assign(text, bytes);
  }

  void TakeResponse(const void* data, size_t bytes) {
    if (!protocol_.response().ParseFromArray(data, static_cast<int>(bytes))) {
      fault_ = "sent a response that holds text that is not UTF-8";
      return;
    }
    fault_ = std::string(absl::NullSafeStringView(protocol_.Inspect()));
    has_result_ = protocol_.has_result();
    if (has_result_ || !fault_.empty()) return;
    protocol_.Stamp(granted_);
    protocol_.Send(/*last=*/false);
  }

  Protocol& protocol_;
  const v1::Limits& granted_;
  const std::string context_;
  const std::string request_;
  bool has_read_ = false;
  bool has_result_ = false;
  std::string error_;
  std::string fault_;  // How it broke the protocol.
};

}  // namespace

absl::Status CallDirectly(const GrantedCall& call, const puzzled_table_host& tables) {
  return DirectCall(call, tables).Run();
}

}  // namespace puzzled::daemon

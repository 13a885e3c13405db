// A line as people type one: the values of flags, and a puzzle's arguments with moves after a `|`.
// The last byte chooses the plugin.

#include <fuzzer/FuzzedDataProvider.h>

#include "absl/strings/str_split.h"
#include "common/address.h"
#include "common/arguments.h"
#include "common/text.h"
#include "common/units.h"
#include "tests/fuzz/plugins.h"

namespace puzzled::fuzz {
namespace {

template <typename Response>
void Call(const Plugin& plugin, const char* method, auto request,
          const std::map<std::string, std::string>& arguments) {
  request.mutable_arguments()->insert(arguments.begin(), arguments.end());
  plugin.Call<Response>(method, {request.SerializeAsString()});
}

void Fuzz(FuzzedDataProvider& data) {
  const Plugin& plugin = Plugins()[data.ConsumeIntegralInRange<size_t>(0, Plugins().size() - 1)];
  const std::string text = data.ConsumeRemainingBytesAsString();
  if (const auto size = ParseSize(text); size.ok()) FormatSize(*size);
  if (const auto time = ParseDuration(text); time.ok()) FormatDuration(FromProto(ToProto(*time)));
  Address::Parse("--server", text).IgnoreError();
  if (!IsUtf8(Printable(text, 40))) std::abort();

  const std::pair<std::string, std::string> parts = absl::StrSplit(text, absl::MaxSplits('|', 1));
  std::vector<std::string> names;
  for (const v1::Parameter& parameter : plugin.description.parameters()) {
    names.push_back(parameter.name());
  }
  const auto words = SplitWords(parts.first);
  if (!words.ok() || !IsUtf8(text)) return;
  const auto arguments = NameArguments(*words, names);
  if (!arguments.ok()) return;

  if (parts.second.empty()) {
    v1::SolveRequest solve;
    solve.set_max_pictures(2);
    Call<v1::SolveResponse>(plugin, "Solve", solve, *arguments);
  } else if (parts.second == "?") {
    Call<v1::GenerateResponse>(plugin, "Generate", v1::GenerateRequest(), *arguments);
  } else if (parts.second == "#") {
    Call<v1::AnalyzeResponse>(plugin, "Analyze", v1::AnalyzeRequest(), *arguments);
  } else if (parts.second == "!") {
    v1::StreamHintRequest hint;
    hint.set_best_effort(true);
    Call<v1::StreamHintResponse>(plugin, "StreamHint", hint, *arguments);
  } else {
    v1::VerifyRequest verify;
    for (const absl::string_view move : absl::StrSplit(parts.second, ' ', absl::SkipEmpty())) {
      verify.add_moves(std::string(move));
    }
    Call<v1::VerifyResponse>(plugin, "Verify", verify, *arguments);
  }
}

}  // namespace
}  // namespace puzzled::fuzz

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* bytes, size_t size) {
  FuzzedDataProvider data(bytes, size);
  puzzled::fuzz::Fuzz(data);
  return 0;
}

// A twisty puzzle's definition, with a scramble after a `|`.

#include "absl/strings/str_split.h"
#include "common/text.h"
#include "tests/fuzz/plugins.h"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* bytes, size_t size) {
  using namespace puzzled;
  const absl::string_view text(reinterpret_cast<const char*>(bytes), size);
  if (!IsUtf8(text)) return 0;
  const std::pair<std::string, std::string> parts = absl::StrSplit(text, absl::MaxSplits('|', 1));
  v1::SolveRequest request;
  request.set_max_pictures(2);
  (*request.mutable_arguments())["definition"] = parts.first;
  (*request.mutable_arguments())["scramble"] = parts.second;
  for (const fuzz::Plugin& plugin : fuzz::Plugins()) {
    if (plugin.description.name() != "twisty") continue;
    plugin.Call<v1::SolveResponse>("Solve", {request.SerializeAsString()});
  }
  return 0;
}

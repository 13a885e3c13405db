#include "common/proto_json.h"

#include <google/protobuf/descriptor.h>
#include <google/protobuf/util/json_util.h>
#include <google/protobuf/util/type_resolver_util.h>

#include "absl/strings/str_cat.h"
#include "common/status_macros.h"
#include "common/text.h"

namespace puzzled {
namespace {

namespace protobuf = google::protobuf;

constexpr char kTypeHost[] = "type.googleapis.com";
constexpr size_t kMaxJsonErrorBytes = 300;

protobuf::util::TypeResolver* Resolver() {
  static protobuf::util::TypeResolver* const kResolver =
      protobuf::util::NewTypeResolverForDescriptorPool(kTypeHost,
                                                       protobuf::DescriptorPool::generated_pool());
  return kResolver;
}

// protobuf's parser takes a hundred bytes or more for each open bracket and each key, and it has no
// limit on the depth of lists. Ours are far above what any message needs. It would also
// flatten a list in a list, which no message has.
absl::Status CheckShape(absl::string_view json) {
  constexpr size_t kMaxDepth = 32;
  constexpr int kMaxKeys = 10'000;
  int keys = 0;
  char quote = 0;  // That began the string at hand. The parser takes both kinds.
  bool is_escaped = false;
  std::string open;  // The brackets.
  bool has_list_in_list = false;
  for (const char byte : json) {
    if (quote != 0) {
      if (byte == quote && !is_escaped) quote = 0;
      is_escaped = byte == '\\' && !is_escaped;
      continue;
    }
    if (byte == '"' || byte == '\'') quote = byte;
    if (byte == '[' && open.ends_with('[')) has_list_in_list = true;
    if (byte == '[' || byte == '{') open += byte;
    if ((byte == ']' || byte == '}') && !open.empty()) open.pop_back();
    if (byte == ':') ++keys;
    if (open.size() > kMaxDepth) {
      return absl::InvalidArgumentError(
          absl::StrCat("the JSON is nested over ", kMaxDepth, " deep"));
    }
    if (keys > kMaxKeys) {
      return absl::InvalidArgumentError(absl::StrCat("the JSON has over ", kMaxKeys, " keys"));
    }
  }
  if (has_list_in_list) return absl::InvalidArgumentError("the JSON has a list in a list");
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<std::string> BinaryFromJson(absl::string_view type, absl::string_view json) {
  RETURN_IF_ERROR(CheckShape(json));
  std::string binary;
  const auto status = protobuf::util::JsonToBinaryString(
      Resolver(), absl::StrCat(kTypeHost, "/", type), {json.data(), json.size()}, &binary);
  if (status.ok()) return binary;
  return absl::InvalidArgumentError(
      absl::StrCat("the request is not a valid ", type,
                   " in JSON: ", Printable(std::string(status.message()), kMaxJsonErrorBytes)));
}

absl::StatusOr<std::string> JsonFromBinary(absl::string_view type, const std::string& binary) {
  std::string json;
  const auto status = protobuf::util::BinaryToJsonString(
      Resolver(), absl::StrCat(kTypeHost, "/", type), binary, &json);
  if (status.ok()) return json;
  return absl::InternalError(
      absl::StrCat("a ", type, " cannot be written as JSON: ",
                   Printable(std::string(status.message()), kMaxJsonErrorBytes)));
}

}  // namespace puzzled

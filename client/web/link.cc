#include "client/web/link.h"

#include "absl/strings/ascii.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "common/features.h"
#include "common/units.h"

namespace puzzled::client {
namespace {

std::string PercentEncoded(absl::string_view text) {
  std::string encoded;
  for (const char byte : text) {
    if (absl::ascii_isalnum(byte) || byte == '-' || byte == '_') {
      encoded += byte;
    } else {
      absl::StrAppendFormat(&encoded, "%%%02X", static_cast<unsigned char>(byte));
    }
  }
  return encoded;
}

std::string FragmentFor(const std::string& solver, const Arguments& arguments) {
  std::vector<std::string> pairs;
  for (const auto& [name, value] : arguments) {
    pairs.push_back(PercentEncoded(name) + "=" + PercentEncoded(value));
  }
  return absl::StrCat(PercentEncoded(solver), "/", absl::StrJoin(pairs, "&"));
}

}  // namespace

std::string FragmentForSolver(const std::string& solver) { return PercentEncoded(solver); }

absl::StatusOr<std::string> CheckedFragment(Connection& connection,
                                            const InstanceOptions& instance) {
  ASSIGN_OR_RETURN(const v1::Solver solver, connection.DescribeSolver(instance.solver));
  ASSIGN_OR_RETURN(v1::HintRequest request, MakeRequest<v1::HintRequest>(solver, instance));
  if (request.arguments().empty()) return PercentEncoded(solver.name());
  request.set_preview(HasFeature(solver, "preview"));
  *request.mutable_limits()->mutable_timeout() = ToProto(std::chrono::seconds(1));
  RETURN_IF_ERROR(connection.Hint(request).status());
  return FragmentFor(solver.name(), {request.arguments().begin(), request.arguments().end()});
}

}  // namespace puzzled::client

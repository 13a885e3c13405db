#include "client/web/pack.h"

#include <filesystem>

#include "absl/strings/match.h"
#include "client/input_file.h"
#include "client/json.h"

namespace puzzled::client {
namespace {

Json LevelToJson(const v1::ListedCase& level) {
  const Arguments arguments(level.arguments().begin(), level.arguments().end());
  return {{"title", level.title()}, {"arguments", arguments}, {"error", level.error()}};
}

void WarnOfBadLevels(const std::string& file, const v1::ListCasesResponse& listing) {
  constexpr int kMaxWarnings = 10;
  int warnings = 0;
  for (const v1::ListedCase& level : listing.cases()) {
    if (level.error().empty() || warnings == kMaxWarnings) continue;
    Warn(absl::StrCat(file, ": line ", level.line(), ": ", level.error()));
    ++warnings;
  }
}

}  // namespace

absl::StatusOr<std::string> ReadPack(Connection& connection, const InstanceOptions& instance,
                                     const PackOptions& pack) {
  ASSIGN_OR_RETURN(auto request, MakeRequest<v1::ListCasesRequest>(connection, instance));
  ASSIGN_OR_RETURN(InputFile file, InputFile::Open(pack.path));
  ASSIGN_OR_RETURN(*request.mutable_input(), file.ReadAll(kMaxSentFileBytes));
  request.set_format(Printable(pack.format));

  v1::ListCasesResponse listing;
  const absl::Status status = connection.Retry([&] {
    listing.Clear();
    return connection.ListCases(request, [&](const v1::ListCasesResponse& response) {
      listing.MergeFrom(response);
      return absl::OkStatus();
    });
  });
  if (absl::IsInvalidArgument(status)) {
    const char* advice =
        absl::StartsWith(status.message(), "format: the file") ? " with --format" : "";
    return absl::InvalidArgumentError(absl::StrCat(file.name(), ": ", status.message(), advice));
  }
  RETURN_IF_ERROR(status);
  if (const v1::ListCasesResult& result = listing.result();
      result.limit() != v1::LIMIT_UNSPECIFIED) {
    return absl::ResourceExhaustedError(
        absl::StrCat(file.name(), ": ", DescribeLimit(result.limit(), result.limits())));
  }
  WarnOfBadLevels(file.name(), listing);

  Json levels = Json::array();
  for (const v1::ListedCase& level : listing.cases()) levels.push_back(LevelToJson(level));
  return JsonText({{"solver", request.solver()},
                   {"name", std::filesystem::path(file.name()).filename().string()},
                   {"held", Arguments(request.arguments().begin(), request.arguments().end())},
                   {"levels", levels}});
}

}  // namespace puzzled::client

#include "common/units.h"

#include <algorithm>
#include <cmath>

#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "absl/time/time.h"
#include "common/text.h"

namespace puzzled {
namespace {

constexpr absl::string_view kPrefixes = "KMGT";
constexpr double kMaxSize = 0x1p62;

Duration Clamped(absl::Duration duration) {
  return std::clamp(absl::ToChronoNanoseconds(duration), -kMaxDuration, kMaxDuration);
}

}  // namespace

absl::StatusOr<uint64_t> ParseSize(absl::string_view text) {
  const std::string upper = absl::AsciiStrToUpper(text);
  absl::string_view number = upper;
  if (!absl::ConsumeSuffix(&number, "IB")) absl::ConsumeSuffix(&number, "B");
  int power = 0;
  if (!number.empty() && kPrefixes.find(number.back()) != absl::string_view::npos) {
    power = 10 * static_cast<int>(kPrefixes.find(number.back()) + 1);
    number.remove_suffix(1);
  }
  double value = 0;
  if (!absl::SimpleAtod(number, &value) || !std::isfinite(value) || std::ldexp(value, power) < 1) {
    return absl::InvalidArgumentError(absl::StrCat(Quoted(text), " is not a size such as 512M"));
  }
  return static_cast<uint64_t>(std::min(std::ldexp(value, power), kMaxSize));
}

std::string FormatSize(uint64_t bytes) {
  if (bytes < 1024) return Counted(bytes, "byte");
  double value = static_cast<double>(bytes) / 1024;
  size_t prefix = 0;
  for (; value >= 1024 && prefix + 1 < kPrefixes.size(); ++prefix) value /= 1024;
  return absl::StrCat(std::round(value * 10) / 10, " ", kPrefixes.substr(prefix, 1), "iB");
}

absl::StatusOr<Duration> ParseDuration(absl::string_view text) {
  const bool has_unit = !text.empty() && absl::ascii_isalpha(text.back());
  absl::Duration duration;
  if (!absl::ParseDuration(absl::StrCat(text, has_unit ? "" : "s"), &duration) ||
      duration < absl::Nanoseconds(1)) {
    return absl::InvalidArgumentError(
        absl::StrCat(Quoted(text), " is not a time such as 10s or 250ms"));
  }
  return Clamped(duration);
}

std::string FormatDuration(Duration duration) {
  return absl::FormatDuration(absl::FromChrono(duration));
}

std::string DescribeTimeLimit(Duration limit) {
  return absl::StrCat("the time limit of ", FormatDuration(limit), " was reached");
}

std::string DescribeMemoryLimit(uint64_t limit) {
  return absl::StrCat("the memory limit of ", FormatSize(limit), " was reached");
}

std::string DescribeLowerBound(uint64_t bound, bool is_cost) {
  if (bound == 0) return "";
  if (is_cost) return absl::StrCat("; no solution costs less than ", bound);
  return "; no solution is shorter than " + Counted(bound, "step");
}

Duration FromProto(const google::protobuf::Duration& duration) {
  return Clamped(absl::Seconds(duration.seconds()) + absl::Nanoseconds(duration.nanos()));
}

google::protobuf::Duration ToProto(Duration duration) {
  const auto seconds = std::chrono::duration_cast<std::chrono::seconds>(duration);
  google::protobuf::Duration proto;
  proto.set_seconds(seconds.count());
  proto.set_nanos(static_cast<int32_t>((duration - seconds).count()));
  return proto;
}

}  // namespace puzzled

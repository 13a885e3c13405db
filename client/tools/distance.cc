#include "client/tools/distance.h"

#include "absl/strings/str_cat.h"
#include "client/instance.h"

namespace puzzled::client {

std::string DescribeDistance(const v1::Distance& distance) {
  if (distance.has_limit()) {
    const std::string why =
        distance.limit() == v1::LIMIT_UNSPECIFIED
            ? ""
            : absl::StrCat(" within the ", LimitName(distance.limit()), " limit");
    return absl::StrCat("not known", why, "; at least ",
                        DescribeBound(distance.lower_bound(), distance.weighted()));
  }
  if (!distance.has_steps()) return "dead end";
  if (distance.steps() == 0) return "solved";
  const std::string steps = Counted(distance.steps(), "step");
  if (!distance.has_cost()) return steps + " to go";
  return absl::StrCat(distance.cost(), " to go, in ", steps);
}

void AddRemaining(const v1::Distance& distance, Json& json) {
  json["remaining"] = AmountOrNull(distance);
  if (distance.has_cost()) json["steps"] = distance.steps();
  if (distance.dead_end()) json["dead_end"] = true;
  if (!distance.has_limit()) return;
  if (distance.limit() != v1::LIMIT_UNSPECIFIED) json["limit"] = LimitName(distance.limit());
  json["lower_bound"] = distance.lower_bound();
}

}  // namespace puzzled::client

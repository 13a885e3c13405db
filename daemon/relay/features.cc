#include "daemon/relay/features.h"

#include <initializer_list>

#include "absl/algorithm/container.h"
#include "absl/strings/str_cat.h"
#include "common/features.h"
#include "common/formats.h"
#include "common/text.h"

namespace puzzled::daemon {
namespace {

struct FeatureUse {
  const char* feature;
  bool is_used;
};

// The request if it has that type, and otherwise an empty one, which uses no feature.
template <typename Request>
const Request& AsOrEmpty(const google::protobuf::MessageLite& request) {
  const auto* typed = dynamic_cast<const Request*>(&request);
  return typed != nullptr ? *typed : Request::default_instance();
}

}  // namespace

absl::Status CheckFeatures(const v1::Solver& solver, const google::protobuf::MessageLite& request) {
  const auto& solve = AsOrEmpty<v1::SolveRequest>(request);
  const auto& replay = AsOrEmpty<v1::ReplayRequest>(request).start();
  const auto& hint = AsOrEmpty<v1::HintRequest>(request);
  const auto& stream_hint = AsOrEmpty<v1::StreamHintRequest>(request);
  const auto& levels = AsOrEmpty<v1::GenerateRequest>(request);
  const auto& cases = AsOrEmpty<v1::GenerateCasesRequest>(request);

  const std::initializer_list<FeatureUse> uses = {
      {"pictures", solve.max_pictures() > 0},
      {"pictures", hint.include_picture() || stream_hint.include_picture()},
      {"count", solve.count() || solve.all()},
      {"best-effort", solve.best_effort() || stream_hint.best_effort()},
      {"preview", hint.preview()},
      {"walks", hint.has_walk_to()},
      {"best-only", hint.best_only() || stream_hint.best_only()},
      {"compare", replay.has_compare()},
      {"exact-bytes", replay.compare().exact_bytes()},
      {"explain", replay.explain()},
      {"keep-going", replay.keep_going()},
      {"case-results", replay.results()},
      {"best-effort-cases", replay.best_effort()},
      {"resume", replay.has_resume()},
      {"held-arguments", !replay.arguments().empty()},
      {"held-arguments", !levels.held().empty() || !cases.held().empty()},
      {"level-filters", levels.has_steps_range() || levels.has_cost_range() || levels.unique()},
      {"level-pictures", levels.include_picture()},
      {"level-moves", levels.include_moves()},
      {"like-levels", !levels.like().empty()},
      {"parts", replay.part() || replay.first_case() > 0 || replay.case_count() > 0},
      {"parts", levels.part() || levels.may_split()},
      {"avoid-cases", !cases.avoid().empty()},
  };
  for (const auto& [feature, is_used] : uses) {
    if (!is_used || HasFeature(solver, feature)) continue;
    return absl::UnimplementedError(absl::StrCat(solver.name(), " does not offer ", feature));
  }
  return absl::OkStatus();
}

absl::Status CheckStrategy(const v1::Solver& solver, const std::string& strategy) {
  const auto& known = solver.strategies();
  if (strategy.empty() || absl::c_linear_search(known, strategy)) return absl::OkStatus();
  return absl::UnimplementedError(absl::StrCat(solver.name(), " has no strategy ", Quoted(strategy),
                                               "; ",
                                               Suggestion(strategy, {known.begin(), known.end()})));
}

absl::Status CheckFormat(const v1::Solver& solver, const std::string& format) {
  return format.empty() ? absl::OkStatus() : FindFormat(solver, format).status();
}

}  // namespace puzzled::daemon

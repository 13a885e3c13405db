#include <algorithm>

#include "common/status_macros.h"
#include "puzzled/internal/generate/levels.h"
#include "puzzled/internal/methods/methods.h"

namespace puzzled::internal {
namespace {

// Sends levels in pieces, and whatever there is ten times a second.
class LevelStream : public ResponseStream<v1::GenerateResponse> {
 public:
  using ResponseStream::ResponseStream;

  // `to_draw` is the level's instance, or null.
  void Add(const Level& level, const Instance* to_draw) {
    v1::Level& added = *response().add_levels();
    added.mutable_arguments()->insert(level.arguments.begin(), level.arguments.end());
    added.set_steps(level.solution.steps);
    if (level.solution.cost) added.set_cost(*level.solution.cost);
    added.set_text(level.text);
    if (to_draw != nullptr) DrawStart(*to_draw, *added.mutable_picture());
    Count(added.ByteSizeLong());
    if (full()) Send();
  }

  void Finish(bool exhausted, const Budget& budget) {
    response().mutable_result()->set_exhausted(exhausted);
    response().mutable_result()->set_limit(LimitOf(budget.stop()));
    Send();
  }
};

Bounds BoundsOf(const v1::Range& range) {
  return {ClampBound(range.min()), ClampBound(range.max())};
}

LevelFilter FilterIn(const v1::GenerateRequest& request) {
  LevelFilter filter = {.unique = request.unique()};
  if (request.has_cost_range()) filter.steps.min = 0;
  if (request.has_steps()) {
    filter.steps = {ClampBound(request.steps()), ClampBound(request.steps())};
  }
  if (request.has_steps_range()) filter.steps = BoundsOf(request.steps_range());
  if (request.has_cost_range()) filter.cost = BoundsOf(request.cost_range());
  filter.has_length = request.has_steps() || request.has_steps_range() || request.has_cost_range();
  return filter;
}

}  // namespace

absl::Status GenerateMethod(const Solver& solver, Host& host) {
  v1::GenerateRequest request;
  if (!host.Read(request)) return absl::CancelledError();
  ASSIGN_OR_RETURN(const FormatInfo* format,
                   FindFormat(solver, request.format().empty() ? "lines" : request.format()));
  ASSIGN_OR_RETURN(Roller roller,
                   Roller::Create(solver, *format, ArgumentsIn(request), UnwrittenIn(request)));

  LevelStream stream(host);
  Budget budget(host.limits(), &stream);
  LevelFinder finder(roller, FilterIn(request), request.seed(), budget);
  uint32_t wanted = std::max(request.count(), 1U);
  for (; wanted > 0; --wanted) {
    const std::optional<Level> level = finder.Next();
    if (!level) break;
    stream.Add(*level, request.include_picture() ? roller.Make(level->arguments).get() : nullptr);
    budget.BeginWork();
  }
  if (budget.stop() == Budget::Stop::kCancelled) return absl::CancelledError();
  stream.Finish(/*exhausted=*/wanted > 0 && !budget.stopped(), budget);
  return absl::OkStatus();
}

}  // namespace puzzled::internal

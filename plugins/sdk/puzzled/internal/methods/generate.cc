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

  void Add(const Level& level) {
    v1::Level& added = *response().add_levels();
    added.mutable_arguments()->insert(level.arguments.begin(), level.arguments.end());
    added.set_steps(level.steps);
    added.set_text(level.text);
    Count(added.ByteSizeLong());
    if (full()) Send();
  }

  void Finish(bool exhausted, const Budget& budget) {
    response().mutable_result()->set_exhausted(exhausted);
    response().mutable_result()->set_limit(LimitOf(budget.stop()));
    Send();
  }
};

}  // namespace

absl::Status GenerateMethod(const Solver& solver, Host& host) {
  v1::GenerateRequest request;
  if (!host.Read(request)) return absl::CancelledError();
  ASSIGN_OR_RETURN(const FormatInfo* format,
                   FindFormat(solver, request.format().empty() ? "lines" : request.format()));
  ASSIGN_OR_RETURN(Roller roller, Roller::Create(solver, *format, ArgumentsIn(request)));
  std::optional<Steps> steps;
  if (request.has_steps()) steps = ClampBound(request.steps());

  LevelStream stream(host);
  Budget budget(host.limits(), &stream);
  LevelFinder finder(roller, steps, request.seed(), budget);
  uint32_t wanted = std::max(request.count(), 1U);
  for (; wanted > 0; --wanted) {
    const std::optional<Level> level = finder.Next();
    if (!level) break;
    stream.Add(*level);
    budget.BeginWork();
  }
  if (budget.stop() == Budget::Stop::kCancelled) return absl::CancelledError();
  stream.Finish(/*exhausted=*/wanted > 0 && !budget.stopped(), budget);
  return absl::OkStatus();
}

}  // namespace puzzled::internal

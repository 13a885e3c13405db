#include <algorithm>

#include "common/status_macros.h"
#include "puzzled/internal/generate/level_key.h"
#include "puzzled/internal/generate/levels.h"
#include "puzzled/internal/methods/methods.h"

namespace puzzled::internal {
namespace {

void SetMoves(const Instance& instance, const Path& path, v1::Level& level) {
  TextBuffer name;
  instance.Play(path, name, [&](absl::string_view move, Steps /*cost*/, const PathState& /*to*/) {
    if (!move.empty()) level.add_moves(std::string(move));
    return true;
  });
}

// Sends levels in pieces, and whatever there is ten times a second.
class LevelStream : public ResponseStream<v1::GenerateResponse> {
 public:
  using ResponseStream::ResponseStream;

  void Add(const Level& level, const Roller& roller, const v1::GenerateRequest& request,
           const Names& kept) {
    v1::Level& added = *response().add_levels();
    added.mutable_arguments()->insert(level.arguments.begin(), level.arguments.end());
    added.set_steps(level.solution.steps);
    if (level.solution.cost) added.set_cost(*level.solution.cost);
    added.set_text(level.text);
    added.mutable_kept()->Add(kept.begin(), kept.end());
    added.set_key(KeyOf(level, roller));
    const bool has_moves = request.include_moves() && level.solution.path;
    if (request.include_picture() || has_moves) {
      const std::unique_ptr<Instance> instance = roller.Make(level.free);
      if (request.include_picture()) DrawStart(*instance, *added.mutable_picture());
      if (has_moves) SetMoves(*instance, *level.solution.path, added);
    }
    Count(added.ByteSizeLong());
    if (full()) Send();
  }

  void Split() {
    response().mutable_result()->set_split(true);
    Send();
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
  LevelFilter filter = {.unique = request.unique(), .wants_path = request.include_moves()};
  if (request.has_cost_range()) filter.steps.min = 0;
  if (request.has_steps()) {
    filter.steps = {ClampBound(request.steps()), ClampBound(request.steps())};
  }
  if (request.has_steps_range()) filter.steps = BoundsOf(request.steps_range());
  if (request.has_cost_range()) filter.cost = BoundsOf(request.cost_range());
  filter.has_length = request.has_steps() || request.has_steps_range() || request.has_cost_range();
  return filter;
}

// `kept` gets the parameters that it holds at the values of GenerateRequest.like.
absl::StatusOr<Roller> RollerFor(const Solver& solver, const v1::GenerateRequest& request,
                                 Names& kept) {
  ASSIGN_OR_RETURN(const FormatInfo* format,
                   FindFormat(solver, request.format().empty() ? "lines" : request.format()));
  Arguments held = ArgumentsIn(request);
  Names unwritten = UnwrittenIn(request);
  if (request.like().empty()) return Roller::Create(solver, *format, held, unwritten);

  // Prepare may fill in what the user left out, such as a board's width.
  const Arguments like(request.like().begin(), request.like().end());
  ASSIGN_OR_RETURN(const std::unique_ptr<Instance> prepared, MakeInstance(solver, like));
  Arguments model = WithoutDefaults(prepared->fields().Values(), solver.parameters, like);
  ASSIGN_OR_RETURN(Roller trial, Roller::Create(solver, *format, held, unwritten, model));
  for (const std::string& name : trial.FindUnrolled()) {
    if (held.contains(name) || !model.contains(name)) continue;
    held[name] = like.contains(name) ? like.at(name) : model[name];
    if (like.contains(name)) kept.insert(name);
  }
  unwritten.insert(kept.begin(), kept.end());
  return Roller::Create(solver, *format, held, unwritten, model);
}

}  // namespace

absl::Status GenerateMethod(const Solver& solver, Host& host) {
  v1::GenerateRequest request;
  if (!host.Read(request)) return absl::CancelledError();
  Names kept;
  ASSIGN_OR_RETURN(Roller roller, RollerFor(solver, request, kept));

  LevelStream stream(host);
  Budget budget(host.limits(), &stream);
  LevelFinder finder(roller, FilterIn(request), request.seed(), budget);
  // The second level is the first that can show whether they share work.
  constexpr uint32_t kLevelsBeforeSplit = 2;
  const uint32_t wanted = std::max(request.count(), 1U);
  uint32_t found = 0;
  for (; found < wanted; ++found) {
    if (request.may_split() && found == kLevelsBeforeSplit && finder.CanShareWork()) {
      stream.Split();
      return absl::OkStatus();
    }
    const std::optional<Level> level = finder.Next();
    if (!level) break;
    stream.Add(*level, roller, request, kept);
    budget.BeginWork();
  }
  if (budget.stop() == Budget::Stop::kCancelled) return absl::CancelledError();
  stream.Finish(/*exhausted=*/found < wanted && !budget.stopped(), budget);
  return absl::OkStatus();
}

}  // namespace puzzled::internal

// Between the SDK's own types and the messages.

#pragma once

#include <memory>

#include "puzzled/internal/budget/set_up_guard.h"
#include "puzzled/internal/play/distances.h"
#include "puzzled/internal/solver/solver.h"
#include "puzzled/v1/solver.pb.h"

namespace puzzled::internal {

// Where an error, a title or a quote from the input is cut off.
inline constexpr size_t kMaxRemarkBytes = 1024;

void SetStatistics(const Budget& budget, v1::Statistics& statistics);
v1::Progress ProgressOf(const Budget& budget);
v1::Limit LimitOf(Budget::Stop stop);

// A state's text or a move's name, cut so that two of them fit in a message with much else.
std::string Clipped(std::string text);

void SetDistance(const Distance& distance, bool weighted, v1::Distance& message);

// Goes along a path, as Instance::Play does.
using PathPlayer = absl::FunctionRef<void(const Path& path, VisitStep visit)>;

// What is to be sent of a path.
struct PathRequest {
  // Those of the first and the last states, `max_pictures` in all.
  bool Draws(Steps step, Steps steps) const {
    const Steps last_drawn = max_pictures / 2;
    return step < max_pictures - last_drawn || steps - step < last_drawn;
  }

  bool weighted;
  Steps max_steps;
  Steps max_pictures = 0;
  bool with_states = true;
};

// Returns about how many bytes the message takes.
size_t SetStep(absl::string_view move, Steps cost, const PathState& state, bool weighted,
               bool draws, v1::Step& message);

// With as much of the path as is wanted and fits in a message.
void SetSolution(const Solution& solution, PathPlayer play, const PathRequest& request,
                 v1::Solution& message);

// Makes the labels safe, and crops the cells.
void SetPicture(Picture picture, v1::Picture& message);

// Gives the moves that the hint lists their labels and aims, up to 2,048 of each.
void SetControls(const Picture& picture, v1::HintResponse& hint);

// The first for the empty name.
absl::StatusOr<const FormatInfo*> FindFormat(const Solver& solver, absl::string_view name);

Arguments ArgumentsIn(const auto& request) {
  return {request.arguments().begin(), request.arguments().end()};
}

Names UnwrittenIn(const auto& request) { return {request.held().begin(), request.held().end()}; }

// Of a prepared instance.
void DrawStart(const Instance& instance, v1::Picture& picture);

// For a method that has no way to report a limit in its response. The codes are those of abi.h.
absl::Status StatusOf(const Budget& budget);

// The request's instance. What its Prepare allocates is charged to the budget.
absl::StatusOr<std::unique_ptr<Instance>> InstanceIn(const Solver& solver, const auto& request,
                                                     Budget& budget,
                                                     Purpose purpose = Purpose::kSolve) {
  return ChargeFor(budget, [&] {
    absl::StatusOr<std::unique_ptr<Instance>> instance;
    const auto make = [&] { instance = MakeInstance(solver, ArgumentsIn(request), purpose); };
    if (!SetUpGuard(budget).Run(make)) instance = StatusOf(budget);
    return instance;
  });
}

}  // namespace puzzled::internal

#include "puzzled/internal/methods/case_results.h"

#include <algorithm>
#include <utility>

#include "common/text.h"
#include "common/units.h"
#include "puzzled/internal/methods/messages.h"

namespace puzzled::internal {
namespace {

constexpr size_t kMaxMoveBytes = PUZZLED_MAX_MESSAGE_SIZE * 2 / 3;
constexpr size_t kMoveFraming = 2;

}  // namespace

void SetInputError(uint64_t line, absl::string_view message, v1::CaseError& error) {
  error.set_line(line);
  error.set_message(Printable(message, kMaxRemarkBytes));
}

void SetLimitError(uint64_t line, const Budget& budget, v1::CaseError& error) {
  const Budget::Limits& limits = budget.limits();
  error.set_line(line);
  error.set_limit(LimitOf(budget.stop()));
  error.set_message(absl::StrCat(
      budget.stop() == Budget::Stop::kTime ? DescribeTimeLimit(limits.time.value_or(Duration()))
                                           : DescribeMemoryLimit(limits.memory),
      DescribeLowerBound(budget.proof().lower_bound, budget.proof().weighted)));
}

void SetSkipError(const Case& unanswered, const Budget& budget, const v1::CaseError& fatal,
                  v1::CaseError& error) {
  error.set_answered(unanswered.best.has_value());
  if (unanswered.fatal) {
    error.set_line(unanswered.line);
    error.set_message(Printable(fatal.message(), kMaxRemarkBytes));
    error.set_limit(fatal.limit());
    error.set_fatal(true);
  } else if (unanswered.bad) {
    SetInputError(unanswered.line, unanswered.fault, error);
  } else {
    SetLimitError(unanswered.line, budget, error);
  }
}

CaseResults::CaseResults(Steps max_path_steps, const v1::CaseError& fatal,
                         v1::ReplayResponse& response, Transcript& transcript,
                         std::function<void()> send)
    : max_path_steps_(std::min<Steps>(max_path_steps, kMaxMoveBytes / (kMoveFraming + 1))),
      fatal_(fatal),
      response_(response),
      transcript_(transcript),
      send_(std::move(send)) {}

bool CaseResults::Take(const Case& solved, Budget& /*budget*/) {
  v1::CaseResult result;
  const SearchResult& found = solved.result;
  const bool has_solution = found.outcome == SearchResult::kSolved;
  result.set_outcome(has_solution ? v1::OUTCOME_SOLVED : v1::OUTCOME_UNSOLVABLE);
  if (has_solution) result.set_steps(found.steps);
  if (found.cost) result.set_cost(*found.cost);
  size_t bytes = 0;
  // All of the path is played, since that is what checks it.
  const auto add_move = [&](absl::string_view move, Steps /*cost*/, const PathState& /*state*/) {
    bytes += move.size() + kMoveFraming;
    if (!move.empty() && bytes <= kMaxMoveBytes) result.add_moves(std::string(move));
    return true;
  };
  if (found.path) solved.instance->Play(*found.path, name_, add_move);
  if (has_solution && (!found.path || bytes > kMaxMoveBytes)) {
    result.clear_moves();
    result.set_path_omitted(true);
  }
  Add(solved, std::move(result));
  return true;
}

void CaseResults::Skip(const Case& unanswered, const Budget& budget) {
  v1::CaseResult result;
  SetSkipError(unanswered, budget, fatal_, *result.mutable_error());
  if (result.error().limit() != v1::LIMIT_UNSPECIFIED) {
    result.set_outcome(v1::OUTCOME_LIMIT);
    result.set_lower_bound(unanswered.fatal ? 0 : budget.proof().lower_bound);
  }
  if (unanswered.best) {
    const auto play = [&](const Path& path, VisitStep visit) {
      unanswered.instance->Play(path, name_, visit);
    };
    const PathRequest wanted = {.weighted = unanswered.instance->weighted(),
                                .max_steps = max_path_steps_,
                                .with_states = false};
    SetSolution(*unanswered.best, play, wanted, *result.mutable_best());
  }
  Add(unanswered, std::move(result));
}

void CaseResults::Add(const Case& done, v1::CaseResult result) {
  if (response_.results().empty()) unsent_bytes_ = 0;
  result.set_line(done.line);
  result.set_title(Printable(done.title, kMaxRemarkBytes));
  unsent_bytes_ += result.ByteSizeLong();
  *response_.add_results() = std::move(result);
  transcript_.EndCase();
  if (unsent_bytes_ >= Transcript::kBlockSize) send_();
}

}  // namespace puzzled::internal

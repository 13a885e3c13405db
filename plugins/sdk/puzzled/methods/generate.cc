#include <algorithm>
#include <limits>

#include "common/status_macros.h"
#include "puzzled/generate/levels.h"
#include "puzzled/methods/host.h"

namespace puzzled::internal {
namespace {

// Sends levels in pieces, and whatever there is ten times a second.
class LevelStream : public Budget::Listener {
 public:
  explicit LevelStream(Host& host) : host_(host) {}

  bool Cancelled() override { return host_.Cancelled(); }
  void Pulse(const Budget& /*budget*/) override { Send(); }

  void Add(const Level& level) {
    constexpr size_t kPieceSize = size_t{128} << 10;
    v1::Level& added = *response_.add_levels();
    added.mutable_arguments()->insert(level.arguments.begin(), level.arguments.end());
    added.set_steps(level.steps);
    added.set_text(level.text);
    piece_size_ += added.ByteSizeLong();
    if (piece_size_ >= kPieceSize) Send();
  }

  void Finish(bool exhausted, const Budget& budget) {
    response_.mutable_result()->set_exhausted(exhausted);
    response_.mutable_result()->set_limit(LimitOf(budget.stop()));
    Send();
  }

 private:
  void Send() {
    host_.Write(response_, /*last=*/response_.has_result());
    response_.Clear();
    piece_size_ = 0;
  }

  Host& host_;
  v1::GenerateResponse response_;
  size_t piece_size_ = 0;
};

}  // namespace

absl::Status GenerateMethod(const Solver& solver, Host& host) {
  v1::GenerateRequest request;
  if (!host.Read(request)) return absl::CancelledError();
  ASSIGN_OR_RETURN(const FormatInfo* format,
                   FindFormat(solver, request.format().empty() ? "lines" : request.format()));
  Roller roller(solver, *format, ArgumentsIn(request));
  RETURN_IF_ERROR(roller.CheckHeld());
  std::optional<Steps> steps;
  if (request.has_steps())
    steps =
        static_cast<Steps>(std::min<uint64_t>(request.steps(), std::numeric_limits<Steps>::max()));

  LevelStream stream(host);
  Budget budget(host.limits(), &stream);
  LevelFinder finder(roller, steps, request.seed(), budget);
  uint32_t wanted = std::max(request.count(), 1U);
  for (std::optional<Level> level; wanted > 0 && (level = finder.Next()); --wanted) {
    stream.Add(*level);
    budget.StartCase();
  }
  if (budget.stop() == Budget::Stop::kCancelled) return absl::CancelledError();
  stream.Finish(/*exhausted=*/wanted > 0 && !budget.stopped(), budget);
  return absl::OkStatus();
}

}  // namespace puzzled::internal

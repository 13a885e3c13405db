#include "client/tools/level_fetcher.h"

#include <algorithm>
#include <limits>
#include <random>
#include <utility>

#include "absl/container/flat_hash_set.h"
#include "client/spread.h"
#include "common/status_macros.h"

namespace puzzled::client {
namespace {

// A request for so few is never split.
constexpr uint32_t kFewLevels = 8;

// After this many in a row, the parts are finding each other's levels.
constexpr uint64_t kMaxRepeats = 64;

// Calls `take` with each response. The levels that an earlier attempt has given are taken out.
absl::Status CallGenerate(Connection& connection, const v1::GenerateRequest& request,
                          const OnResponse<v1::GenerateResponse>& take,
                          const std::stop_token& stop = {}) {
  int64_t taken = 0;
  return connection.Retry([&] {
    int64_t received = 0;
    const auto take_fresh = [&](v1::GenerateResponse& response) {
      const int64_t repeated = std::min<int64_t>(taken - received, response.levels_size());
      received += response.levels_size();
      taken = std::max(taken, received);
      response.mutable_levels()->DeleteSubrange(0, static_cast<int>(repeated));
      return take(response);
    };
    return connection.Generate(request, take_fresh, stop);
  });
}

// A part whose delivery is `deliver(all the responses in one)`.
Part PartFor(Connection& connection, v1::GenerateRequest request,
             std::function<absl::StatusOr<bool>(const v1::GenerateResponse&)> deliver) {
  request.set_part(true);
  request.mutable_limits()->set_threads(1);
  return [&connection, request = std::move(request),
          deliver = std::move(deliver)](const std::stop_token& stop) -> absl::StatusOr<Delivery> {
    v1::GenerateResponse whole;
    const auto keep = [&](const v1::GenerateResponse& response) {
      if (!whole.build().empty() && response.build() != whole.build()) {
        return absl::DataLossError(kBuildsDiffer);
      }
      whole.MergeFrom(response);
      return absl::OkStatus();
    };
    RETURN_IF_ERROR(CallGenerate(connection, request, keep, stop));
    const size_t bytes = whole.SpaceUsedLong();
    return Delivery{bytes, std::bind_front(deliver, std::move(whole))};
  };
}

// One request, which the solver may ask to have split.
class LevelJob {
 public:
  LevelJob(Connection& connection, v1::GenerateRequest request, LevelPrinter& printer)
      : connection_(connection), request_(std::move(request)), printer_(printer) {}

  absl::Status Run() {
    RETURN_IF_ERROR(CallGenerate(connection_, request_, [this](const auto& response) {
      return Take(response, /*may_repeat=*/false);
    }));
    if (!result_.split()) return absl::OkStatus();
    request_.clear_may_split();
    RETURN_IF_ERROR(RunParts());
    // Only one long call can look on, until the time limit, for the few levels that may be left.
    for (uint64_t count = request_.count(); !IsOver(); count *= 2) {
      RETURN_IF_ERROR(RunLongCall(count));
    }
    return absl::OkStatus();
  }

  uint64_t given() const { return given_; }
  v1::GenerateResult result() const { return HasAll() ? v1::GenerateResult() : result_; }
  uint32_t threads() const { return threads_; }

 private:
  bool HasAll() const { return given_ == request_.count(); }
  bool IsOver() const {
    return HasAll() || result_.exhausted() || result_.limit() != v1::LIMIT_UNSPECIFIED;
  }

  absl::Status Take(const v1::GenerateResponse& response, bool may_repeat) {
    RETURN_IF_ERROR(printer_.CheckBuild(response.build()));
    for (const v1::Level& level : response.levels()) {
      if (HasAll()) break;
      // A first call that is not split may give a million levels, and their keys are not needed.
      const bool is_new = (!may_repeat && given_ >= kFewLevels) || keys_.insert(level.key()).second;
      repeats_ = is_new ? 0 : repeats_ + 1;
      if (may_repeat && !is_new) continue;
      printer_.Add(level);
      ++given_;
    }
    result_ = response.result();
    if (!may_repeat) threads_ = result_.limits().threads();
    return printer_.Flush();
  }

  v1::GenerateRequest NextRequest(uint64_t count) {
    v1::GenerateRequest request = request_;
    request.set_count(std::min<uint64_t>(count, std::numeric_limits<uint32_t>::max()));
    request.set_seed(seeds_());
    return request;
  }

  absl::Status RunParts() {
    constexpr uint32_t kUsualParts = 128;
    constexpr uint32_t kMaxPartLevels = 1024;
    const uint32_t size = std::clamp(request_.count() / kUsualParts, 1U, kMaxPartLevels);
    uint64_t under_way = 0;
    const auto deliver = [&](const v1::GenerateResponse& part) -> absl::StatusOr<bool> {
      under_way -= size;
      RETURN_IF_ERROR(Take(part, /*may_repeat=*/true));
      return !IsOver() && repeats_ < kMaxRepeats;
    };
    return Spread(connection_, threads_, [&]() -> Part {
      if (given_ + under_way >= request_.count()) return nullptr;
      under_way += size;
      return PartFor(connection_, NextRequest(size), deliver);
    });
  }

  absl::Status RunLongCall(uint64_t count) {
    seeds_.seed(request_.seed() + count);  // How many parts were begun is a matter of timing.
    const v1::GenerateRequest request = NextRequest(count);
    const absl::Status status = CallGenerate(connection_, request, [this](const auto& response) {
      RETURN_IF_ERROR(Take(response, /*may_repeat=*/true));
      return HasAll() ? absl::CancelledError() : absl::OkStatus();
    });
    return HasAll() && absl::IsCancelled(status) ? absl::OkStatus() : status;
  }

  Connection& connection_;
  v1::GenerateRequest request_;
  LevelPrinter& printer_;
  std::mt19937_64 seeds_{request_.seed()};
  absl::flat_hash_set<uint64_t> keys_;
  uint64_t given_ = 0;
  uint64_t repeats_ = 0;
  uint32_t threads_ = 1;
  v1::GenerateResult result_;  // The latest.
};

// Each request from `first` on is one part.
absl::Status FetchSmallRequests(Connection& connection, uint32_t threads,
                                const std::vector<v1::GenerateRequest>& requests, size_t first,
                                LevelPrinter& printer, const OnLevelsEnd& on_end) {
  const auto deliver = [&](size_t index, const v1::GenerateResponse& part) -> absl::StatusOr<bool> {
    RETURN_IF_ERROR(printer.CheckBuild(part.build()));
    for (const v1::Level& level : part.levels()) printer.Add(level);
    RETURN_IF_ERROR(printer.Flush());
    on_end(index, part.result(), part.levels_size());
    return true;
  };
  size_t next = first;
  return Spread(connection, threads, [&]() -> Part {
    if (next == requests.size()) return nullptr;
    const size_t index = std::exchange(next, next + 1);
    return PartFor(connection, requests[index], std::bind_front(deliver, index));
  });
}

}  // namespace

absl::Status FetchLevels(Connection& connection, bool has_parts,
                         const std::vector<v1::GenerateRequest>& requests, LevelPrinter& printer,
                         const OnLevelsEnd& on_end) {
  const bool are_all_small = std::ranges::all_of(
      requests, [](const auto& request) { return request.count() <= kFewLevels; });
  for (size_t index = 0; index < requests.size(); ++index) {
    v1::GenerateRequest request = requests[index];
    request.set_may_split(has_parts && request.count() > kFewLevels);
    LevelJob job(connection, std::move(request), printer);
    RETURN_IF_ERROR(job.Run());
    on_end(index, job.result(), job.given());
    if (has_parts && are_all_small) {
      return FetchSmallRequests(connection, job.threads(), requests, index + 1, printer, on_end);
    }
  }
  return absl::OkStatus();
}

}  // namespace puzzled::client

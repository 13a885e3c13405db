// puzzle generate.

#include <algorithm>

#include "absl/algorithm/container.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "client/console.h"
#include "client/json.h"
#include "client/tools/judge_files.h"
#include "client/tools/show.h"
#include "client/tools/tools.h"
#include "common/features.h"

namespace puzzled::client {
namespace {

// Prints levels as they come, unless they must be counted first.
class LevelPrinter {
 public:
  LevelPrinter(const v1::Format& format, uint64_t wanted, bool json, bool show)
      : format_(format), wanted_(wanted), json_(json), show_(show) {}

  // Of the first levels, if they came with pictures.
  Storyboard SketchLevels() const { return Sketch(pictures_); }

  uint64_t count() const { return count_; }

  // Takes the levels of one request. A later attempt sends the same ones again.
  absl::StatusOr<v1::GenerateResult> Fetch(Connection& connection,
                                           const v1::GenerateRequest& request) {
    v1::GenerateResult result;
    const uint64_t count_before = count_;
    const auto attempt = [&] {
      uint64_t received = count_before;
      return connection.Generate(request, [&](const v1::GenerateResponse& response) {
        if (count_ > 0 && response.build() != build_) {
          return absl::DataLossError(
              "the levels broke off, and the next daemon has another build of the plugin");
        }
        build_ = response.build();
        for (const v1::Level& level : response.levels()) {
          ++received;
          if (received > count_) Add(level);
        }
        result = response.result();
        if (!json_ && !format_.counted()) RETURN_IF_ERROR(Print(std::exchange(text_, {})));
        ShowProgress(absl::StrCat(count_, " of ", Counted(wanted_, "level")));
        return absl::OkStatus();
      });
    };
    RETURN_IF_ERROR(connection.Retry(attempt));
    return result;
  }

  absl::Status Finish() const {
    if (json_) return PrintJson(array_);
    return count_ > 0 ? Print(Framed(format_, count_, text_)) : absl::OkStatus();
  }

 private:
  void Add(const v1::Level& level) {
    constexpr size_t kMostPictures = 60;
    ++count_;
    if (level.has_picture() && pictures_.size() < kMostPictures) {
      pictures_.emplace_back(absl::StrCat(count_, ": ", DescribeLength(level)), level.picture());
    }
    if (!json_) {
      text_ += level.text();
      return;
    }
    const std::map<std::string, std::string> arguments(level.arguments().begin(),
                                                       level.arguments().end());
    Json& json = array_.emplace_back(Json{{"arguments", arguments}, {"steps", level.steps()}});
    if (level.has_cost()) json["cost"] = level.cost();
    if (static_cast<uint64_t>(level.moves_size()) == level.steps()) json["moves"] = level.moves();
    json["text"] = level.text();
    if (show_) json["picture"] = PictureToJson(level.picture());
  }

  const v1::Format& format_;
  const uint64_t wanted_;
  const bool json_;
  const bool show_;
  std::vector<std::pair<std::string, v1::Picture>> pictures_;
  uint64_t count_ = 0;
  std::string build_, text_;
  Json array_ = Json::array();
};

void SetFilters(const GenerateOptions& options, v1::GenerateRequest& request) {
  // A single number of steps needs no feature of the plugin.
  if (options.steps && options.steps->min() == options.steps->max()) {
    request.set_steps(options.steps->min());
  } else if (options.steps) {
    *request.mutable_steps_range() = *options.steps;
  }
  if (options.cost) *request.mutable_cost_range() = *options.cost;
  request.set_unique(options.unique);
}

// The levels of a pack that have one length.
struct Rung {
  uint64_t steps;
  uint32_t count;
};

// Spreads `count` levels evenly from one end of the range to the other.
std::vector<Rung> Spread(const v1::Range& steps, uint32_t count) {
  std::vector<Rung> rungs;
  const __uint128_t span = steps.max() - steps.min();
  for (uint32_t index = 0; index < count; ++index) {
    // With more levels than lengths, each length gets the same share.
    const __uint128_t rise = count > span
                                 ? index * (span + 1) / count
                                 : (index * span + (count - 1) / 2) / std::max(count - 1, 1U);
    const auto length = static_cast<uint64_t>(steps.min() + rise);
    if (rungs.empty() || rungs.back().steps != length) rungs.push_back({length, 0});
    ++rungs.back().count;
  }
  return rungs;
}

// "level of 5 to 9 steps", and so on.
std::string DescribeWanted(const GenerateOptions& options) {
  const auto from = [](const v1::Range& range) {
    return range.min() == range.max() ? "" : absl::StrCat(range.min(), " to ");
  };
  std::string text = "level";
  if (options.steps) {
    absl::StrAppend(&text, " of ", from(*options.steps), Counted(options.steps->max(), "step"));
  }
  if (options.cost) {
    absl::StrAppend(&text, " that costs ", from(*options.cost), options.cost->max());
  }
  if (options.unique) absl::StrAppend(&text, " with one best solution");
  return text;
}

// Where every level was looked for, and how many there were.
std::string DescribeExhausted(const v1::Solver& solver, const v1::Format& format, uint64_t count) {
  const bool has_judge = format.name() != "lines";
  std::string where = has_judge ? "within the limits of " + format.name()
                                : "among the instances that " + solver.name() + " draws from";
  if (count > 0) {
    const bool is_symmetric = absl::c_linear_search(solver.abilities(), "symmetric");
    return absl::StrCat(where, "; there ", count == 1 ? "is" : "are", " only ", count,
                        is_symmetric ? ", up to symmetry" : "");
  }
  if (has_judge) return where;
  return where + "; a parameter that it does not vary can be set, as name=value";
}

// Prints the levels of one request, and says why if there are too few.
CommandResult FetchLevels(Connection& connection, const v1::Solver& solver,
                          const v1::Format& format, v1::GenerateRequest request,
                          const GenerateOptions& options, LevelPrinter& printer) {
  request.set_count(options.count.value_or(1));
  SetFilters(options, request);
  const uint64_t count_before = printer.count();
  ASSIGN_OR_RETURN(const v1::GenerateResult result, printer.Fetch(connection, request));
  const uint64_t count = printer.count() - count_before;
  const std::string no_level = (count > 0 ? "no further " : "no ") + DescribeWanted(options);
  if (result.exhausted()) {
    Warn(no_level + " exists " + DescribeExhausted(solver, format, count));
    return ExitStatus::kNo;
  }
  if (result.limit() == v1::LIMIT_UNSPECIFIED) return ExitStatus::kDone;
  Warn(absl::StrCat(no_level, " was found before ", DescribeLimit(result.limit(), result.limits()),
                    "; one may yet exist"));
  return ExitStatus::kLimit;
}

// A length that has too few levels leaves a gap in the pack, which goes on with the next.
CommandResult FetchRisingLevels(Connection& connection, const v1::Solver& solver,
                                const v1::Format& format, v1::GenerateRequest request,
                                GenerateOptions options, LevelPrinter& printer) {
  ExitStatus worst = ExitStatus::kDone;
  for (const Rung rung : Spread(options.steps.value(), options.count.value_or(1))) {
    options.steps->set_min(rung.steps);
    options.steps->set_max(rung.steps);
    options.count = rung.count;
    ASSIGN_OR_RETURN(const ExitStatus status,
                     FetchLevels(connection, solver, format, request, options, printer));
    worst = Worse(worst, status);
    // With one seed, the levels would be one instance at different distances from its goal.
    constexpr uint64_t kSeedStride = 0x9E37'79B9'7F4A'7C15;
    request.set_seed(request.seed() + kSeedStride);
  }
  return worst;
}

}  // namespace

absl::StatusOr<v1::Range> ParseRange(const std::string& text) {
  const std::vector<absl::string_view> ends = absl::StrSplit(text, absl::MaxSplits('-', 1));
  uint64_t min = 0;
  uint64_t max = 0;
  if (!absl::SimpleAtoi(ends.front(), &min) || !absl::SimpleAtoi(ends.back(), &max) || min > max) {
    return absl::InvalidArgumentError(
        absl::StrCat(Quoted(text), " is not a whole number, or a rising range such as 5-9"));
  }
  v1::Range range;
  range.set_min(min);
  range.set_max(max);
  return range;
}

CommandResult Generate(const Target& target, InstanceOptions instance,
                       const GenerateOptions& options) {
  ASSIGN_OR_RETURN(Connection connection, Connection::Open(target, instance.solver));
  SetDefaultTimeout(instance.limits);
  const PictureOptions& pictures = options.pictures;
  RETURN_IF_ERROR(CheckSvgPath(pictures));
  ASSIGN_OR_RETURN(const v1::Solver solver, connection.DescribeSolver(instance.solver));
  ASSIGN_OR_RETURN(const v1::Format format,
                   ChooseFormat(solver, options.format.empty() ? "lines" : options.format));
  ASSIGN_OR_RETURN(auto request, MakeRequest<v1::GenerateRequest>(solver, instance));
  request.set_include_picture(pictures.wanted());
  request.set_format(format.name());
  request.set_include_moves(instance.json && HasFeature(solver, "level-moves"));
  request.set_seed(ChooseSeed(options.seed));

  LevelPrinter printer(format, options.count.value_or(1), instance.json, pictures.show);
  ASSIGN_OR_RETURN(const ExitStatus status,
                   options.rising
                       ? FetchRisingLevels(connection, solver, format, request, options, printer)
                       : FetchLevels(connection, solver, format, request, options, printer));
  RETURN_IF_ERROR(printer.Finish());
  const uint64_t count = printer.count();
  if (count > 0 && pictures.wanted()) {
    const Storyboard storyboard = printer.SketchLevels();
    if (pictures.show && !instance.json) RETURN_IF_ERROR(Print("\n" + DrawInText(storyboard)));
    RETURN_IF_ERROR(SaveSvg(storyboard, instance, Counted(count, "level"), pictures));
  }
  if (format.max_cases() > 0 && count > format.max_cases()) {
    Warn(absl::StrCat("the judge's own files have at most ", Counted(format.max_cases(), "case")));
  }
  return status;
}

}  // namespace puzzled::client

#include "puzzled/internal/replay/listing.h"

#include <algorithm>
#include <optional>
#include <utility>

#include "common/status_macros.h"
#include "puzzled/internal/budget/set_up_guard.h"
#include "puzzled/internal/replay/replay.h"

namespace puzzled::internal {
namespace {

constexpr size_t kMaxListedCases = 100'000;

// A file as one format reads it.
struct Reading {
  bool is_clean() const { return !error && good > 0 && good == listing.cases.size(); }

  Listing listing;
  size_t good = 0;
  std::optional<InputError> error = {};  // That ended it early.
};

class CaseLister {
 public:
  CaseLister(const Held& held, absl::string_view bytes, Budget& budget)
      : held_(held),
        bytes_(bytes),
        budget_(budget),
        example_(ParseArguments(held.solver().example, held.solver().parameters).value()) {}

  Reading Read(const FormatInfo& format) {
    Reading reading = {{&format}};
    Reader reader(Reader::SourceOf(bytes_), format.judge.keeps_tabs);
    reader.WantTitles();
    reader.TolerateBadValues();
    Cases cases(reader, LayoutOf(format));
    const std::unique_ptr<Instance> instance = held_.instance().Copy();
    while (budget_.Tick() && cases.Begin()) {
      const bool is_terminator = format.read(reader, held_, *instance);
      if (!cases.End()) break;
      ListedCase listed = {reader.group_line(), std::exchange(reader.title(), {})};
      if (std::optional<InputError> bad = reader.TakeBadValue()) {
        // Unless the case ends with its line, the bad value may be a word that shifts the rest.
        if (!format.judge.whole_lines && !reader.AtEndOfLine()) {
          reader.Fail(bad->line, bad->message);
        }
        listed.fault = std::move(bad->message);
      } else if (is_terminator) {
        cases.Terminate();
        continue;
      } else {
        Check(*instance, listed);
      }
      if (reading.listing.cases.size() == kMaxListedCases) {
        reader.Fail(listed.line, absl::StrCat("the file has over ", kMaxListedCases, " cases"));
      }
      if (!memory_.Grow(SizeOf(listed))) break;
      reading.good += listed.fault.empty() ? 1 : 0;
      reading.listing.cases.push_back(std::move(listed));
    }
    reading.error = reader.error();
    return reading;
  }

 private:
  static size_t SizeOf(const ListedCase& listed) {
    constexpr size_t kBytesPerArgument = 128;
    size_t bytes = 2 * sizeof listed + listed.title.size() + listed.fault.size();
    for (const auto& [name, value] : listed.arguments) bytes += kBytesPerArgument + value.size();
    return bytes;
  }

  // Gives the case its arguments, or its fault.
  void Check(Instance& read, ListedCase& listed) {
    Arguments arguments = read.fields().Values(held_.names());  // Prepare may change the fields.
    absl::Status status = held_.CheckKept(read);
    if (status.ok()) set_up_.Run([&] { status = read.Prepare(); });
    if (!status.ok()) {
      listed.fault = std::string(status.message());
      return;
    }
    listed.arguments = WithoutDefaults(std::move(arguments), held_.solver().parameters, example_);
  }

  const Held& held_;
  const absl::string_view bytes_;
  Budget& budget_;
  const Arguments example_;
  Reservation memory_{budget_};
  SetUpGuard set_up_{budget_};
};

absl::StatusOr<Listing> ListingOf(Reading reading) {
  if (reading.error) return Invalid("line ", reading.error->line, ": ", reading.error->message);
  if (reading.listing.cases.empty()) return Invalid("the file has no case");
  const ListedCase& first = reading.listing.cases[0];
  if (reading.good == 0) return Invalid("line ", first.line, ": ", first.fault);
  return std::move(reading.listing);
}

// The first of the readings with the fewest bad cases, if the rest of those agree with it.
absl::StatusOr<Listing> Choose(std::vector<Reading> readings) {
  const auto rank = [](const Reading& reading) {
    const bool is_whole = !reading.error && reading.good > 0;
    const auto good = static_cast<int64_t>(reading.good);
    return std::pair(is_whole, is_whole ? good - std::ssize(reading.listing.cases) : good);
  };
  Reading& best = *std::ranges::max_element(readings, {}, rank);
  for (const Reading& other : readings) {
    if (!rank(best).first || rank(other) != rank(best)) continue;
    if (std::ranges::equal(other.listing.cases, best.listing.cases, {}, &ListedCase::arguments,
                           &ListedCase::arguments)) {
      continue;
    }
    return Invalid("format: the file has other cases as ", best.listing.format->name, " than as ",
                   other.listing.format->name, ", so say which it is");
  }
  return ListingOf(std::move(best));
}

}  // namespace

absl::StatusOr<Listing> ListCases(const Held& held, const FormatInfo* format,
                                  absl::string_view bytes, Budget& budget) {
  CaseLister lister(held, bytes, budget);
  if (format != nullptr) return ListingOf(lister.Read(*format));
  const std::vector<FormatInfo>& formats = held.solver().formats;
  std::vector<Reading> readings;
  readings.push_back(lister.Read(formats.front()));
  if (formats.size() > 1) readings.push_back(lister.Read(formats.back()));
  if (std::ranges::none_of(readings, &Reading::is_clean)) {
    for (size_t other = 1; other + 1 < formats.size(); ++other) {
      readings.push_back(lister.Read(formats[other]));
    }
  }
  return Choose(std::move(readings));
}

bool ReadsAs(const FormatInfo& format, const Held& held, absl::string_view bytes, bool whole) {
  constexpr int kEnough = 200;  // Preparing a case can be slow.
  int blocks_asked = 0;
  const auto next_block = [&] {
    ++blocks_asked;
    return blocks_asked == 1 ? std::optional(bytes) : std::nullopt;
  };
  Reader reader(next_block, format.judge.keeps_tabs);
  const auto cut_short = [&] { return !whole && blocks_asked > 1; };
  Cases cases(reader, LayoutOf(format));
  const std::unique_ptr<Instance> instance = held.instance().Copy();
  int count = 0;
  int invalid = 0;
  while (cases.Begin()) {
    const bool terminator = format.read(reader, held, *instance);
    if (!cases.End() || cut_short()) break;
    if (terminator) {
      cases.Terminate();
      continue;
    }
    if (count < kEnough && !instance->Prepare().ok()) ++invalid;
    ++count;
  }
  // Real data has a bad case or two. But many files read as `lines`, but for their bad case.
  const bool sound =
      format.is_lines() ? count > 0 && invalid == 0 : 2 * invalid < std::min(count, kEnough);
  return sound && (!reader.error() || cut_short());
}

}  // namespace puzzled::internal

#include "puzzled/internal/judge/careful_replay.h"

#include <utility>

#include "common/status_macros.h"
#include "puzzled/internal/replay/cases.h"

namespace puzzled::internal {
namespace {

// Reads the next case into the slot. False at the end, or after an error.
bool ReadCase(const FormatInfo& format, Cases& cases, Reader& reader, CaseSlot& slot) {
  if (!(format.is_lines ? cases.BeginLine() : cases.Begin())) return false;
  slot.Read(reader);
  return cases.End();
}

class CarefulReplayer {
 public:
  CarefulReplayer(const Solver& solver, const FormatInfo& format, const CarefulOptions& options,
                  Reader& reader, Budget& budget, Transcript& transcript)
      : solver_(solver),
        format_(format),
        options_(options),
        reader_(reader),
        budget_(budget),
        transcript_(transcript),
        slot_(format.make_slot()) {}

  absl::StatusOr<std::optional<Difference>> Run() {
    Cases cases(reader_, format_.judge.counted);
    if (options_.skip) reader_.TolerateBadValues();
    while (!difference_ && !budget_.stopped() && ReadCase(format_, cases, reader_, *slot_)) {
      transcript_.set_line(reader_.group_line());
      if (const std::optional<InputError> bad = reader_.TakeBadValue()) {
        // Unless the case ends with its line, the bad value may be a stray word that shifts the
        // rest.
        reader_.AtEndOfLine() ? Skip(bad->line, bad->message)
                              : reader_.Fail(bad->line, bad->message);
      } else if (slot_->IsTerminator()) {
        cases.Terminate();
        break;
      } else if (const absl::Status valid = slot_->Validate(); valid.ok()) {
        RETURN_IF_ERROR(AnswerCase());
      } else if (options_.skip) {
        Skip(reader_.group_line(), valid.message());
      } else {
        reader_.Fail(reader_.group_line(), std::string(valid.message()));
      }
    }
    if (!reader_.error()) {
      if (!difference_ && !budget_.stopped()) CheckEndOfAnswers();
      return difference_ && suspect_ ? suspect_ : difference_;
    }
    transcript_.set_line(reader_.error()->line);
    return absl::InvalidArgumentError(reader_.error()->message);
  }

 private:
  absl::Status AnswerCase() {
    answer_.Clear();
    RETURN_IF_ERROR(slot_->PrintAnswer(budget_, answer_));
    std::optional<WordCursor> answers;  // Ours to spoil, until the case is known to fit the budget.
    if (options_.answers != nullptr && !budget_.stopped()) {
      answers = *options_.answers;
      difference_ = Compare({solver_, format_, *slot_, answer_.text()}, *answers, budget_);
    }
    std::string path;
    if ((options_.explain || difference_) && !budget_.stopped()) {
      budget_.StartCase();
      ASSIGN_OR_RETURN(path, DescribePath(solver_, format_, slot_->arguments(), budget_));
    }
    if (budget_.stopped()) {
      difference_.reset();
      if (options_.skip && budget_.stop() != Budget::Stop::kCancelled)
        Skip(reader_.group_line(), "");
      return absl::OkStatus();
    }

    if (answers) *options_.answers = *std::move(answers);
    transcript_.output()(answer_.text());
    if (options_.explain) transcript_.output()("  ", path, '\n');
    transcript_.EndCase();
    if (!difference_) return absl::OkStatus();
    difference_->case_number = transcript_.cases();
    difference_->line = reader_.group_line();
    difference_->case_text = format_.is_lines
                                 ? ArgumentsText(slot_->arguments(), solver_.Info().parameters)
                                 : slot_->Write();
    difference_->shortest_path = std::move(path);
    if (difference_->provisional && !suspect_) suspect_ = difference_;
    if (difference_->provisional) difference_.reset();
    return absl::OkStatus();
  }

  void CheckEndOfAnswers() {
    const WordCursor* const answers = options_.answers;
    if (answers == nullptr || options_.more_follows || answers->Peek().empty()) return;
    difference_ = {.actual_line = answers->LineOfNextWord(),
                   .actual = std::string(answers->Peek()),
                   .reason = "the output goes on after the last answer",
                   .malformed = true};
  }

  void Skip(uint64_t line, absl::string_view message) {
    options_.skip(line, message);
    budget_.Resume();
    budget_.StartCase();
    if (options_.answers != nullptr) SkipAnswer(*options_.answers);
    transcript_.output()("?\n");
    transcript_.EndCase();
  }

  void SkipAnswer(WordCursor& answers) const {
    WordCursor scanned = answers;
    Answer ignored;
    if (format_.scan != nullptr) format_.scan(scanned, ignored);
    if (format_.scan != nullptr && scanned.ok()) {
      answers = std::move(scanned);
    } else {
      answers.SkipLine();
    }
  }

  const Solver& solver_;
  const FormatInfo& format_;
  const CarefulOptions& options_;
  Reader& reader_;
  Budget& budget_;
  Transcript& transcript_;
  const std::unique_ptr<CaseSlot> slot_;
  TextBuffer answer_;
  std::optional<Difference> difference_;
  std::optional<Difference> suspect_;  // The first that was provisional.
};

}  // namespace

absl::StatusOr<std::optional<Difference>> CarefulReplay(const Solver& solver,
                                                        const FormatInfo& format,
                                                        const CarefulOptions& options,
                                                        Reader& reader, Budget& budget,
                                                        Transcript& transcript) {
  return CarefulReplayer(solver, format, options, reader, budget, transcript).Run();
}

bool ReadsAs(const FormatInfo& format, absl::string_view bytes, bool whole) {
  constexpr int kEnough = 200;  // Preparing a case can be slow.
  int blocks_asked = 0;
  Reader reader([&] { return ++blocks_asked == 1 ? std::optional(bytes) : std::nullopt; });
  const auto cut_short = [&] { return !whole && blocks_asked > 1; };
  Cases cases(reader, format.judge.counted);
  const std::unique_ptr<CaseSlot> slot = format.make_slot();
  int count = 0, invalid = 0;
  for (; ReadCase(format, cases, reader, *slot) && !cut_short(); ++count) {
    if (slot->IsTerminator()) {
      cases.Terminate();
      break;
    }
    if (count < kEnough && !slot->Validate().ok()) ++invalid;
  }
  // Real data has a bad case or two. But many files read as `lines`, but for their bad case.
  const bool sound =
      format.is_lines ? count > 0 && invalid == 0 : 2 * invalid < std::min(count, kEnough);
  return sound && (!reader.error() || cut_short());
}

}  // namespace puzzled::internal

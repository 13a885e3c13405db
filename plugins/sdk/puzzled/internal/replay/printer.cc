#include "puzzled/internal/replay/printer.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "common/text.h"

namespace puzzled::internal {

SearchOptions AnswerWriter::search_options() const {
  if (format_.judge.prints == Judge::kSolutions) return {.counts_solutions = true};
  const bool prints_path = format_.judge.prints != Judge::kSteps;
  return {.max_path_steps = prints_path ? kPathOfAnyLength : kPathNotWanted};
}

void AnswerWriter::AddDetails(const Case& solved, const SearchResult& result) {
  answer_.solutions = solved.solutions;
  answer_.moves.clear();
  answer_.states.clear();
  if (!result.path || format_.judge.prints == Judge::kSolutions) return;
  solved.instance->Play(*result.path, name_,
                        [&](absl::string_view move, Steps /*cost*/, const PathState& state) {
                          if (format_.judge.prints == Judge::kStates) {
                            answer_.states.push_back(state.Text());
                          } else if (!move.empty()) {
                            answer_.moves.emplace_back(move);
                          }
                          return true;
                        });
}

std::string DescribePath(const FormatInfo& format, const Instance& instance,
                         const SearchResult& result) {
  if (result.outcome == SearchResult::kUnsolvable) return "there is no path";
  if (!result.path || result.steps > kMaxShownSteps) {
    return absl::StrCat("the path of ", Counted(result.steps, "step"), " is too long to show");
  }
  std::string line;
  TextBuffer name;
  instance.Play(*result.path, name,
                [&](absl::string_view move, Steps /*cost*/, const PathState& state) {
                  const std::string text = state.Text();
                  if (!move.empty()) line += move == text ? " " : absl::StrCat(" [", move, "] ");
                  line += format.respell != nullptr ? format.respell(text) : text;
                  return true;
                });
  return Printable(line);
}

SearchOptions Printer::search_options() const {
  SearchOptions options = writer_.search_options();
  if (explain_) options.max_path_steps = std::max(options.max_path_steps, kMaxShownSteps);
  return options;
}

bool Printer::Take(const Case& solved, Budget& /*budget*/) {
  WriteAnswer(solved, solved.result);
  EndCase(solved, solved.result);
  return true;
}

void Printer::Skip(const Case& unanswered, const Budget& /*budget*/) {
  if (unanswered.best) {
    SearchResult result =
        SearchResult::Of(unanswered.best->length, unanswered.instance->weighted());
    result.path = unanswered.best->path;
    WriteAnswer(unanswered, result);
    EndCase(unanswered, result);
    return;
  }
  transcript_.output()("?\n");
  transcript_.EndCase();
}

absl::string_view Printer::WriteAnswer(const Case& solved, const SearchResult& result) {
  answer_begin_ = transcript_.output().size();
  writer_.Write(solved, result, transcript_.output());
  return transcript_.output().text().substr(answer_begin_);
}

std::string Printer::WithdrawAnswer() {
  std::string answer(transcript_.output().text().substr(answer_begin_));
  transcript_.output().Truncate(answer_begin_);
  return answer;
}

void Printer::EndCase(const Case& solved, const SearchResult& result) {
  if (explain_) [[unlikely]] {
    // Describing the path checks it, and the answer must not stand if that throws.
    const std::string answer = WithdrawAnswer();
    const std::string path = DescribePath(format_, *solved.instance, result);
    transcript_.output()(answer, "  ", path, '\n');
  }
  transcript_.EndCase();
}

}  // namespace puzzled::internal

#include <optional>

#include "absl/strings/str_join.h"
#include "absl/strings/strip.h"
#include "plugins/sokoban/sokoban.h"

namespace puzzled {
namespace {

// The value of a line such as "Title: Maze", or nullopt if it has another key or none.
std::optional<std::string> TitleIn(absl::string_view line) {
  constexpr absl::string_view kKey = "title:";
  if (!absl::StartsWithIgnoreCase(line, kKey)) return std::nullopt;
  return std::string(absl::StripAsciiWhitespace(line.substr(kKey.size())));
}

bool HasKey(absl::string_view line) {
  const size_t colon = line.find(':');
  return colon != absl::string_view::npos && absl::ascii_isalpha(line[0]) && line.find(' ') > colon;
}

absl::string_view WithoutCommentMarks(absl::string_view line) {
  line.remove_prefix(std::min(line.find_first_not_of(";:#/ "), line.size()));
  return absl::StripTrailingAsciiWhitespace(line);
}

// What stands before a level.
struct Heading {
  // A `Title:` wins, or else the last line that is not just an author or the like.
  void Add(absl::string_view line) {
    const absl::string_view text = WithoutCommentMarks(line);
    if (text.empty()) has_title_key = false;
    if (const std::optional<std::string> keyed = TitleIn(text)) {
      title = *keyed;
      has_title_key = true;
    } else if (!has_title_key && !text.empty() && !HasKey(text) && !absl::StartsWith(text, "```")) {
      title = std::string(text);
    }
  }

  std::string title;
  bool has_title_key = false;  // With no blank line since.
};

}  // namespace

struct Xsb {
  static constexpr char kName[] = "xsb";
  static constexpr char kSummary[] =
      "a collection of levels, with their titles and comments; prints a line of lurdLURD for each, "
      "or "
      "unsolvable";
  static constexpr Judge kJudge = {
      .prints = Judge::kMoves, .accepts = Judge::kAnyShortest, .whole_lines = true};

  static bool Read(auto& values, Sokoban& puzzle) {
    sokoban::RowFinder finder;
    Heading heading;
    for (; values.PeekLine() && !finder.IsRow(*values.PeekLine()); values.NextLine()) {
      heading.Add(*values.PeekLine());
    }
    if (!values.PeekLine()) return false;

    values.BeginCase();
    values.SetTitle(heading.title);
    std::vector<std::string> rows;
    absl::Status status;
    for (; values.PeekLine() && finder.IsRow(*values.PeekLine()); values.NextLine()) {
      if (status.ok()) status = sokoban::AddRows(*values.PeekLine(), rows);
    }
    absl::StatusOr<sokoban::Level> level = status.ok() ? sokoban::Level::FromRows(rows) : status;
    if (level.ok()) {
      puzzle.level = Shared(*std::move(level));
    } else {
      values.Refuse("level: ", level.status().message());
    }

    // Many collections have their keys after the level.
    for (; !heading.has_title_key && values.PeekLine(); values.NextLine()) {
      const absl::string_view line = *values.PeekLine();
      if (!HasKey(line) || absl::StartsWithIgnoreCase(line, "comment:")) break;
      if (const std::optional<std::string> title = TitleIn(line)) values.SetTitle(*title);
    }
    return true;
  }

  static void Write(Output& out, const Sokoban& puzzle) {
    out(absl::StrJoin(puzzle.level->Rows(puzzle.Start()), "\n"), "\n\n");
  }

  static void Print(Output& out, const Sokoban& /*puzzle*/, const Answer& answer) {
    out(answer.solved ? absl::StrJoin(answer.moves, "") : "unsolvable", '\n');
  }

  static void Scan(Words& words, Answer& answer) {
    if (words.Take("unsolvable")) return;
    const absl::string_view word = words.Next();
    if (word.find_first_not_of("lurdLURD") != absl::string_view::npos) {
      return words.Refuse("it is neither a word of the letters lurdLURD nor \"unsolvable\"");
    }
    answer.solved = true;
    answer.steps = std::ssize(word);
    for (const char letter : word) answer.moves.push_back({letter});
  }
};

PUZZLED_PLUGIN(Sokoban, Costs, Xsb)

}  // namespace puzzled

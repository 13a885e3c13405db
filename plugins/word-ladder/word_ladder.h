// Lewis Carroll's doublets: turn one word into another by changing a letter at a time, through
// words of a list. Letter case does not matter.

#pragma once

#include <iterator>
#include <string>

#include "plugins/word-ladder/word_list.h"
#include "puzzled/plugin.h"

namespace puzzled {

struct WordLadder {
  static constexpr char kName[] = "word-ladder";
  static constexpr char kSummary[] = "Turn one word into another, a letter at a time";
  static constexpr char kExample[] = "cold warm";
  static constexpr char kStartParameter[] = "from";
  static constexpr bool kReversible = true;
  using State = ladder::WordList::Word;

  std::string from;
  std::string to;
  Shared<ladder::WordList> words;
  const ladder::WordList::Shelf* shelf = nullptr;  // Of `words`.
  State start = 0;
  State goal = 0;

  void Parameters(auto declare) {
    declare.Required("from", from, "the first word");
    declare.Goal("to", to, from, "the last word");
    declare("words", words,
            "the words that may be used, with blanks or commas between them; or a JSON list, or a "
            "Hunspell dictionary");
  }

  absl::Status Prepare() {
    const ladder::Letters first = ladder::InOneCase(ladder::LettersOf(from));
    const ladder::Letters last = ladder::InOneCase(ladder::LettersOf(to));
    if (first.size() != last.size()) {
      return Invalid("to: it has ", last.size(), " letters, but from has ", first.size());
    }
    if (const absl::Status clear = words->CheckLength(first.size()); !clear.ok()) {
      return Invalid("words: ", clear.message());
    }
    const auto found = words->shelves().find(first.size());
    shelf = found != words->shelves().end() ? &found->second : nullptr;
    if (shelf == nullptr || !shelf->Find(first)) return NotListed("from", from);
    if (!shelf->Find(last)) return NotListed("to", to);
    start = *shelf->Find(first);
    goal = *shelf->Find(last);
    return absl::OkStatus();
  }

  State Start() const { return start; }
  State Goal() const { return goal; }
  void Moves(State word, auto move) const { shelf->ForEachNeighbour(word, move); }
  std::string Text(State word) const { return shelf->spelling(word); }

  // The word, over the one that it is to become.
  Picture Draw(State word) const {
    const ladder::Letters shown = ladder::LettersOf(Text(word));
    const ladder::Letters wanted = ladder::LettersOf(Text(goal));
    Picture picture = {.width = std::ssize(shown), .height = 2};
    for (int64_t x = 0; x < picture.width; ++x) {
      const bool is_right = shelf->letters(word)[x] == shelf->letters(goal)[x];
      picture.Add({x, 0, 1, 1, ladder::TextOf(shown[x]), Cell::kPiece,
                   is_right ? Cell::kGreen : Cell::kNeutral});
      picture.Add({x, 1, 1, 1, ladder::TextOf(wanted[x]), Cell::kSpace, Cell::kGreen});
    }
    picture.goal = absl::StrCat("Reach ", Text(goal), " through words, a letter at a time.");
    return picture;
  }

  void Randomize(Dice& dice) {
    const auto& shelves = words->shelves();
    auto chosen = shelves.find(ladder::LettersOf(dice.IsFree(from) ? to : from).size());
    if (chosen == shelves.end()) {
      chosen = std::next(shelves.begin(), dice.Between(0, std::ssize(shelves) - 1));
    }
    for (std::string* end : {&from, &to}) {
      if (dice.IsFree(*end)) {
        *end = chosen->second.spelling(dice.Between(0, chosen->second.size() - 1));
      }
    }
  }

 private:
  absl::Status NotListed(const char* name, const std::string& word) const {
    return Invalid(
        name, ": ", Quote(word), " is not among the words",
        words->is_common()
            ? ", which are a few hundred of four letters unless you give a list as `words`"
            : "");
  }
};

}  // namespace puzzled

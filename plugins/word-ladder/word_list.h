// A list of words in any alphabet, and which of them differ in one letter.

#pragma once

#include <algorithm>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/strings/str_cat.h"
#include "plugins/reading/fault.h"
#include "plugins/word-ladder/common_words.h"
#include "plugins/word-ladder/entries.h"
#include "plugins/word-ladder/letters.h"
#include "puzzled/lazy.h"
#include "puzzled/parameters.h"
#include "puzzled/quote.h"

namespace puzzled::ladder {

class WordList {
 public:
  static constexpr char kTypeName[] = "words";
  static constexpr bool kKeepsTabs = true;
  static constexpr char kCommon[] = "(common)";
  static constexpr size_t kMaxLetters = 100;

  using Word = uint32_t;  // Its place in the list.

  // The words of one length.
  class Shelf {
   public:
    Word size() const { return spellings_.size(); }
    const std::string& spelling(Word word) const { return spellings_[word]; }
    const Letters& letters(Word word) const { return letters_[word]; }

    // With the leftmost letter changed first.
    void ForEachNeighbour(Word word, auto visit) const {
      const size_t length = letters_[word].size();
      const std::vector<Word>& rings = rings_.Get([this] { return MakeRings(); });
      for (size_t place = 0; place < length; ++place) {
        for (Word next = rings[word * length + place]; next != word;
             next = rings[next * length + place]) {
          visit(next);
        }
      }
    }

    std::optional<Word> Find(const Letters& letters) const {
      const auto found = words_.find(letters);
      return found == words_.end() ? std::nullopt : std::optional(found->second);
    }

    // The first spelling of a word is kept.
    void Add(Letters letters, std::string spelling) {
      if (!words_.emplace(letters, size()).second) return;
      letters_.push_back(std::move(letters));
      spellings_.push_back(std::move(spelling));
    }

   private:
    // The words that agree but for one place make a ring. For each word and place, this has the
    // next on that ring. Lists of neighbours would grow with the square of a large alphabet.
    std::vector<Word> MakeRings() const {
      const size_t length = letters_[0].size();
      std::vector<Word> rings(size() * length);
      for (size_t place = 0; place < length; ++place) {
        absl::flat_hash_map<Letters, Word> lasts;
        for (Word word = 0; word < size(); ++word) {
          Word& last =
              lasts.try_emplace(Letters(letters_[word]).erase(place, 1), word).first->second;
          rings[word * length + place] = rings[last * length + place];
          rings[last * length + place] = word;
          last = word;
        }
      }
      return rings;
    }

    std::vector<std::string> spellings_;
    std::vector<Letters> letters_;  // In one case.
    absl::flat_hash_map<Letters, Word> words_;
    Lazy<std::vector<Word>> rings_;
  };

  WordList() : WordList(kCommonWords) { is_common_ = true; }

  static absl::StatusOr<WordList> Parse(absl::string_view text) {
    if (text == kCommon) return WordList();
    absl::StatusOr<WordList> list = reading::Catching([&] { return WordList(text); });
    if (!list.ok()) return list;
    if (list->shelves_.empty()) return Invalid("there are none");
    const auto& [length, longest] = *list->shelves_.rbegin();
    if (length > kMaxLetters) {
      return Invalid(Quote(longest.spelling(0)), " has more than ", kMaxLetters, " letters");
    }
    return list;
  }

  std::string Text() const {
    if (is_common_) return kCommon;
    std::string text;
    for (const auto& [length, shelf] : shelves_) {
      for (Word word = 0; word < shelf.size(); ++word) {
        absl::StrAppend(&text, text.empty() ? "" : " ", shelf.spelling(word));
      }
    }
    return text;
  }

  bool is_common() const { return is_common_; }
  const std::map<size_t, Shelf>& shelves() const { return shelves_; }

  // An error if an entry such as `cot/S` may stand for a word of that length that is not listed.
  absl::Status CheckLength(size_t length) const {
    const auto found = doubts_.find(length);
    if (found == doubts_.end()) return absl::OkStatus();
    return Invalid(Quote(found->second.entry), " could stand for the word ",
                   Quote(found->second.word),
                   ", which is not listed; take the marks out, or for a Hunspell dictionary, keep "
                   "its first line");
  }

 private:
  struct Doubt {
    std::string entry;
    std::string word;
  };

  // Those that are no part of a word, as an apostrophe, a hyphen or a point may be.
  static constexpr char kMarks[] = "!\"#$%&()*+/:<=>?@[\\]^`{|}~";

  explicit WordList(absl::string_view text) {
    std::vector<std::string> marked;
    ReadEntries(text, [&](absl::string_view entry) {
      std::string spelling(entry);
      if (BareWord(entry) != entry) marked.push_back(spelling);
      Letters letters = InOneCase(LettersOf(spelling));
      Shelf& shelf = shelves_[letters.size()];
      shelf.Add(std::move(letters), std::move(spelling));
    });
    for (std::string& entry : marked) NoteDoubt(std::move(entry));
  }

  // The first part of an entry that has no marks.
  static absl::string_view BareWord(absl::string_view entry) {
    if (entry.size() > 2 && entry.front() == '\'' && entry.back() == '\'') {
      return entry.substr(1, entry.size() - 2);
    }
    entry.remove_prefix(std::min(entry.find_first_not_of(kMarks), entry.size()));
    return entry.substr(0, entry.find_first_of(kMarks));
  }

  void NoteDoubt(std::string entry) {
    std::string word(BareWord(entry));
    const Letters letters = InOneCase(LettersOf(word));
    const auto shelf = shelves_.find(letters.size());
    if (shelf != shelves_.end() && shelf->second.Find(letters)) return;
    doubts_.try_emplace(letters.size(), Doubt{std::move(entry), std::move(word)});
  }

  std::map<size_t, Doubt> doubts_;   // By the word's length.
  std::map<size_t, Shelf> shelves_;  // By length.
  bool is_common_ = false;
};

}  // namespace puzzled::ladder

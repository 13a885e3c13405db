// Reads a definition in the format of Tomas Rokicki's twsearch, which extends that of ksolve.

#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_join.h"
#include "plugins/twisty/labelling.h"
#include "puzzled/notation.h"

namespace puzzled::twisty {

// A rotation is known by its name: x, y or z, or capitals and then a v.
inline bool IsRotation(absl::string_view name) {
  if (absl::ConsumeSuffix(&name, "v")) {
    const auto is_grip = [](char letter) { return absl::ascii_isupper(letter) || letter == '_'; };
    return !name.empty() && std::ranges::all_of(name, is_grip);
  }
  if (!absl::ConsumeSuffix(&name, "2")) absl::ConsumeSuffix(&name, "'");
  return name == "x" || name == "y" || name == "z";
}

class TwsReader {
 public:
  explicit TwsReader(absl::string_view text) : lines_(text) {}

  // Throws a Fault.
  Definition Read() && {
    while (lines_.Next()) ReadStatement();
    if (!solved_) reading::Refuse("it has no Solved or StartState block");
    ExpandSequences();
    if (std::ranges::count(definition_.moves, BaseMove::kMove, &BaseMove::kind) == 0) {
      reading::Refuse("it has no moves");
    }
    Labeller(illegal_, definition_).LabelAll(*solved_);
    if (!definition_.IsLegal(definition_.solved)) {
      reading::Refuse("its Illegal lines forbid the solved state");
    }
    return std::move(definition_);
  }

 private:
  struct Sequence {
    std::string name;
    std::string text;
    BaseMove::Kind kind;
    size_t line;
  };

  void ReadStatement() {
    const absl::string_view keyword = lines_.words()[0];
    const auto place_it = [&](bool after_solved) {
      if (solved_.has_value() == after_solved) return;
      lines_.Refuse(keyword, " must come ", after_solved ? "after" : "before", " the solved state");
    };
    if (keyword == "Name") {
      place_it(/*after_solved=*/false);
    } else if (keyword == "Set") {
      place_it(/*after_solved=*/false);
      ReadSet();
    } else if (keyword == "Solved" || keyword == "StartState") {
      ReadSolved(/*first_piece=*/keyword == "Solved" ? 1 : 0);
    } else if (keyword == "Move" || keyword == "MoveTransformation") {
      place_it(/*after_solved=*/true);
      ReadMove(/*is_old_style=*/keyword == "Move");
    } else if (keyword == "MoveAlias" || keyword == "MoveSequence") {
      place_it(/*after_solved=*/true);
      ReadSequence(keyword == "MoveAlias" ? BaseMove::kAlias : BaseMove::kMove);
    } else if (keyword == "Illegal") {
      place_it(/*after_solved=*/true);
      ReadIllegal();
    } else {
      lines_.Refuse(Quote(keyword),
                    " is not supported; a line begins with Name, Set, Solved, StartState, Move, "
                    "MoveTransformation, MoveAlias, MoveSequence or Illegal");
    }
  }

  void ReadSet() {
    constexpr size_t kMaxOrientations = 127;
    constexpr size_t kMaxSets = 1024;
    lines_.Expect("Set NAME PIECES ORIENTATIONS");
    Set set = {.name = std::string(lines_.words()[1]), .first_place = places_};
    set.slots = lines_.Number(2, 1, kMaxSlots, "a number of pieces");
    set.orientations = lines_.Number(3, 1, kMaxOrientations, "a number of orientations");
    if (std::ranges::count(definition_.sets, set.name, &Set::name) > 0) {
      lines_.Refuse("there is a set called ", Quote(set.name), " already");
    }
    places_ += set.slots * set.orientations;
    if (places_ > kMaxStickers) {
      lines_.Refuse("pieces times orientations come to over ", kMaxStickers, " in all");
    }
    if (definition_.sets.size() == kMaxSets) lines_.Refuse("there are over ", kMaxSets, " sets");
    definition_.sets.push_back(std::move(set));
  }

  void ReadSolved(int first_piece) {
    if (solved_) lines_.Refuse("there is a solved state already");
    if (definition_.sets.empty()) lines_.Refuse("no Set comes before the solved state");
    lines_.Expect(lines_.words()[0]);
    solved_ = BlockReader(definition_.sets, first_piece, lines_).Read();
    for (size_t number = 0; number < solved_->size(); ++number) {
      Set& set = definition_.sets[number];
      set.solved = (*solved_)[number].pieces;
      if (!set.solved.empty()) continue;
      set.solved.resize(set.slots);
      std::iota(set.solved.begin(), set.solved.end(), 1);
    }
  }

  void ReadMove(bool is_old_style) {
    lines_.Expect(absl::StrCat(lines_.words()[0], " NAME"));
    const std::string name(lines_.words()[1]);
    const size_t line = lines_.number();
    const std::vector<SetLines> block =
        BlockReader(definition_.sets, is_old_style ? 1 : 0, lines_).Read();
    AddMove(name, BaseMove::kMove, ShuffleOf(block, definition_.sets, is_old_style), line);
  }

  void ReadSequence(BaseMove::Kind kind) {
    const std::vector<absl::string_view>& words = lines_.words();
    if (words.size() < 3) lines_.Refuse("expected ", words[0], " NAME MOVES");
    if (sequences_.size() == kMaxSequences) {
      lines_.Refuse("there are over ", kMaxSequences, " aliases and sequences");
    }
    sequences_.push_back({std::string(words[1]), absl::StrJoin(words.begin() + 2, words.end(), " "),
                          kind, lines_.number()});
  }

  // The pieces are counted from 1, in the order of the numbers that the solved state gives them.
  void ReadIllegal() {
    constexpr size_t kMaxIllegal = 4096;
    const std::vector<absl::string_view>& words = lines_.words();
    if (words.size() < 4) lines_.Refuse("expected Illegal SET SLOT PIECES");
    const size_t number = FindSet(definition_.sets, words[1], lines_);
    const Set& set = definition_.sets[number];
    const size_t slot = lines_.Number(2, 1, set.slots, "a slot") - 1;
    const std::set<int> pieces(set.solved.begin(), set.solved.end());
    for (size_t index = 3; index < words.size(); ++index) {
      const int piece = lines_.Number(index, 1, pieces.size(), "a piece");
      illegal_.push_back({number, slot, *std::next(pieces.begin(), piece - 1)});
    }
    if (illegal_.size() > kMaxIllegal) lines_.Refuse("over ", kMaxIllegal, " pieces are illegal");
  }

  void AddMove(const std::string& name, BaseMove::Kind kind, const Shuffle& shuffle, size_t line) {
    constexpr size_t kMaxNameBytes = 60;
    if (name.size() > kMaxNameBytes || name.find_first_of("()[],:") != std::string::npos) {
      reading::RefuseLine(line, "a move's name has up to ", kMaxNameBytes,
                          " bytes, and no bracket, comma or colon");
    }
    BaseMove move = {name, IsRotation(name) ? BaseMove::kRotation : kind,
                     PowersOf(shuffle, kMaxMoves + 1 - move_count_)};
    move_count_ += std::max<size_t>(move.powers.size(), 2) - 1;
    if (move.powers.empty() || move_count_ > kMaxMoves) {
      reading::RefuseLine(line, "with their powers, there are over ", kMaxMoves, " moves");
    }
    if (definition_.FindMove(name) != nullptr) {
      reading::RefuseLine(line, "there is a move called ", Quote(name), " already");
    }
    for (size_t power = 1; power < move.powers.size(); ++power) {
      const auto [named, is_new] = named_.try_emplace(move.NameOf(power), move.powers[power]);
      if (!is_new && named->second != move.powers[power]) {
        reading::RefuseLine(line, Quote(named->first), " would be the name of two different moves");
      }
    }
    definition_.AddMove(std::move(move));
  }

  // One may use another that comes after it.
  void ExpandSequences() {
    std::set<std::string> names;
    for (const Sequence& sequence : sequences_) names.insert(sequence.name);
    const auto is_name = [&](absl::string_view name) {
      return definition_.FindMove(name) != nullptr || names.contains(std::string(name));
    };
    std::vector<std::vector<Turn>> turns;
    for (const Sequence& sequence : sequences_) {
      absl::StatusOr<std::vector<Turn>> read =
          ParseTurns(sequence.text, is_name, "a move", Joining::kAfterMark);
      if (!read.ok()) reading::RefuseLine(sequence.line, read.status().message());
      turn_count_ += std::ssize(*read);
      if (turn_count_ > kMaxTurns) {
        reading::RefuseLine(sequence.line, "the sequences have over ", kMaxTurns, " turns in all");
      }
      turns.push_back(*std::move(read));
    }
    std::vector<size_t> waiting(sequences_.size());
    std::iota(waiting.begin(), waiting.end(), 0);
    const auto expand = [&](size_t index) { return TryToExpand(sequences_[index], turns[index]); };
    while (!waiting.empty()) {
      if (std::erase_if(waiting, expand) > 0) continue;
      reading::RefuseLine(sequences_[waiting[0]].line,
                          "this sequence is defined in terms of itself");
    }
  }

  bool TryToExpand(const Sequence& sequence, const std::vector<Turn>& turns) {
    const auto is_known = [&](const Turn& turn) { return definition_.FindMove(turn.name); };
    if (!std::ranges::all_of(turns, is_known)) return false;
    Shuffle shuffle = NoShuffle(places_);
    for (const Turn& turn : turns) {
      shuffle = Shuffled(shuffle, definition_.FindMove(turn.name)->Power(turn.amount));
    }
    AddMove(sequence.name, sequence.kind, shuffle, sequence.line);
    return true;
  }

  static constexpr size_t kMaxSequences = 256;

  Lines lines_;
  Definition definition_;
  size_t places_ = 0;
  size_t move_count_ = 0;
  int64_t turn_count_ = 0;
  std::optional<std::vector<SetLines>> solved_;
  std::map<std::string, Shuffle> named_;  // Every power of every move.
  std::vector<Sequence> sequences_;
  std::vector<IllegalPiece> illegal_;
};

}  // namespace puzzled::twisty

// Gives the pieces of a definition their labels, once all of it has been read.

#pragma once

#include <map>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "plugins/twisty/block.h"

namespace puzzled::twisty {

// What an Illegal line says of one piece.
struct IllegalPiece {
  size_t set;
  size_t slot;
  int piece;
};

class Labeller {
 public:
  Labeller(const std::vector<IllegalPiece>& illegal, Definition& definition)
      : illegal_(illegal), definition_(definition) {
    for (const IllegalPiece& piece : illegal) watched_.emplace(piece.set, piece.piece);
    // With more than the tag lists, the labels must not fit in a byte. The engine then searches the
    // puzzle as if it had no tag.
    if (watched_.size() > kWatchedLabels) next_label_ = 256;
  }

  void LabelAll(const std::vector<SetLines>& solved) {
    for (size_t set = 0; set < solved.size(); ++set) LabelSet(set, solved[set]);
    definition_.solved = StickersOf(solved, definition_.sets);
    for (const IllegalPiece& piece : illegal_) {
      const Set& set = definition_.sets[piece.set];
      definition_.bans.push_back(
          {set.PlaceOf(piece.slot), set.PlaceOf(piece.slot + 1), set.labels.at(piece.piece)[0]});
    }
  }

 private:
  void LabelSet(size_t number, const SetLines& solved) {
    Set& set = definition_.sets[number];
    std::map<int, bool> ignores;  // By piece.
    for (size_t slot = 0; slot < set.slots; ++slot) {
      const bool ignored = solved.orientations[slot] == kIgnoredOrientation;
      if (ignores.emplace(set.solved[slot], ignored).first->second != ignored) {
        reading::RefuseLine(
            solved.line,
            "identical pieces must either all have the orientation ?, or all have a number");
      }
    }
    for (const auto& [piece, ignored] : ignores) {
      const std::string name = piece == Set::kUnnumbered ? "?" : std::to_string(piece);
      std::vector<Label>& labels = set.labels[piece];
      labels.push_back(NewLabel(name, watched_.contains({number, piece})));
      while (labels.size() < set.orientations) {
        labels.push_back(ignored ? labels[0]
                                 : NewLabel(absl::StrCat(name, "+", labels.size()), false));
      }
    }
  }

  Label NewLabel(std::string spelling, bool is_watched) {
    Label& counter = is_watched && next_watched_ < kWatchedLabels ? next_watched_ : next_label_;
    const Label label = counter;
    ++counter;
    definition_.spellings.resize(next_label_);
    definition_.spellings[label] = std::move(spelling);
    return label;
  }

  const std::vector<IllegalPiece>& illegal_;
  Definition& definition_;
  std::set<std::pair<size_t, int>> watched_;
  Label next_watched_ = 0;
  Label next_label_ = kWatchedLabels;
};

}  // namespace puzzled::twisty

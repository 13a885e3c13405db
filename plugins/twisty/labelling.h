// Gives the pieces of a definition their labels, once all of it has been read.

#pragma once

#include <algorithm>
#include <map>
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
      : illegal_(illegal), definition_(definition) {}

  void LabelAll(const std::vector<SetLines>& solved) {
    for (size_t set = 0; set < solved.size(); ++set) LabelSet(set, solved[set]);
    definition_.solved = StickersOf(solved, definition_.sets);
    for (const IllegalPiece& piece : illegal_) {
      const Set& set = definition_.sets[piece.set];
      const Label label = set.labels.at(piece.piece)[0];
      definition_.bans.push_back({set.PlaceOf(piece.slot), set.PlaceOf(piece.slot + 1), label});
      if (std::ranges::count(definition_.banned, label) == 0) definition_.banned.push_back(label);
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
      labels.push_back(NewLabel(name));
      while (labels.size() < set.orientations) {
        labels.push_back(ignored ? labels[0] : NewLabel(absl::StrCat(name, "+", labels.size())));
      }
    }
  }

  Label NewLabel(std::string spelling) {
    definition_.spellings.push_back(std::move(spelling));
    return definition_.spellings.size() - 1;
  }

  const std::vector<IllegalPiece>& illegal_;
  Definition& definition_;
};

}  // namespace puzzled::twisty

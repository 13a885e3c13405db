#include "puzzled/internal/permutes/group/short_words.h"

#include <algorithm>
#include <random>
#include <utility>
#include <vector>

namespace puzzled::internal {
namespace {

// A sequence of moves, and what it does.
struct Word {
  Path moves;
  Permutation effect;
};

// Multiplies words, and merges two moves in a row where one or none does the same.
class Speller {
 public:
  explicit Speller(const MoveSystem& system)
      : moves_(system.Permutations(0)), nothing_(moves_.size()), neither_(moves_.size() + 1) {
    LabelSet effects(system.places());
    std::vector<MoveIndex> move_of_effect = {nothing_};
    effects.Add(Identity(system.places()));
    for (MoveIndex move = 0; move < moves_.size(); ++move) {
      if (effects.Add(moves_[move]) == move_of_effect.size()) move_of_effect.push_back(move);
    }
    const auto find = [&](LabelSpan effect) {
      const std::optional<uint32_t> number = effects.Find(effect);
      return number ? move_of_effect[*number] : neither_;
    };
    for (const Permutation& first : moves_) {
      const MoveIndex inverse = find(Inverse(first));
      inverses_.push_back(inverse == nothing_ ? inverses_.size() : inverse);
      for (const Permutation& second : moves_) merged_.push_back(find(Apply(first, second)));
    }
  }

  Word RandomWord(size_t length, std::mt19937& random) const {
    Word word = {{}, Identity(moves_[0].size())};
    for (size_t count = 0; count < length; ++count) {
      const MoveIndex move = random() % moves_.size();
      word = Join(std::move(word), {{move}, moves_[move]});
    }
    return word;
  }

  Word Join(Word first, const Word& second) const {
    first.effect = Apply(first.effect, second.effect);
    for (const MoveIndex move : second.moves) Append(move, first.moves);
    return first;
  }

  Word Undo(const Word& word) const {
    Word inverse = {{word.moves.rbegin(), word.moves.rend()}, Inverse(word.effect)};
    for (MoveIndex& move : inverse.moves) move = inverses_[move];
    return inverse;
  }

 private:
  void Append(MoveIndex move, Path& moves) const {
    while (!moves.empty() && move != nothing_) {
      const MoveIndex both = merged_[moves.back() * moves_.size() + move];
      if (both == neither_) break;
      moves.pop_back();
      move = both;
    }
    if (move != nothing_) moves.push_back(move);
  }

  const std::vector<Permutation> moves_;
  const MoveIndex nothing_;  // These two stand for no move, and for two that cannot be merged.
  const MoveIndex neither_;
  std::vector<MoveIndex> inverses_;
  std::vector<MoveIndex> merged_;  // For each pair of moves.
};

// For each level of a stabilizer chain, the shortest word yet seen in each coset.
class WordTable {
 public:
  WordTable(const MoveSystem& system, const StabilizerChain& group) : speller_(system) {
    for (const StabilizerChain::BasePlace& base : group.Base()) {
      Level level = {.place = base.place, .words = {}};
      level.words.resize(system.places());
      level.words[base.place] = {{}, Identity(system.places())};
      levels_.push_back(std::move(level));
      missing_ += base.cosets - 1;
    }
  }

  // Offers it at least that many words, and goes on until every coset has one.
  void Fill(size_t offers, Budget& budget) {
    constexpr size_t kOffersInRound = 512;
    for (size_t offered = 1; (offered < offers || missing_ > 0) && budget.Tick(); ++offered) {
      Sift(0, speller_.RandomWord(1 + random_() % (4 + longest_ / 8), random_));
      if (!levels_.empty()) SiftProduct(random_() % levels_.size());
      if (offered % kOffersInRound == 0 && missing_ > 0) longest_ += longest_ / 8;
    }
  }

  // Each try begins with a few random moves, which gives it other words to use.
  Path Spell(LabelSpan member, size_t tries, Budget& budget) {
    constexpr size_t kLongestOpening = 5;
    std::optional<Path> best;
    for (size_t tried = 0; tried < tries && (!best || budget.Tick()); ++tried) {
      Word word = speller_.RandomWord(tried % (kLongestOpening + 1), random_);
      for (const Level& level : levels_) {
        const uint8_t source = Inverse(word.effect)[member[level.place]];
        word = speller_.Join(std::move(word), level.words[source].value());
      }
      if (!best || word.moves.size() < best->size()) best = std::move(word.moves);
    }
    return best.value_or(Path());
  }

 private:
  struct Level {
    uint8_t place;
    std::vector<std::optional<Word>> words;  // By the place whose label they bring here.
    std::vector<uint8_t> sources = {};       // Those that have a word, but `place` itself.
  };

  // The word keeps the places of all earlier levels.
  void Sift(size_t first_level, Word word) {
    for (Level& level : std::span(levels_).subspan(first_level)) {
      if (word.moves.empty() || word.moves.size() > longest_) return;
      const uint8_t source = word.effect[level.place];
      if (source == level.place) continue;
      const std::optional<Word> known = level.words[source];
      if (!known || word.moves.size() < known->moves.size()) {
        Keep(word, level);
        Keep(speller_.Undo(word), level);
      }
      if (!known) return;
      word = speller_.Join(speller_.Undo(*known), word);
    }
  }

  void Keep(const Word& word, Level& level) {
    const uint8_t source = word.effect[level.place];
    std::optional<Word>& known = level.words[source];
    if (known && known->moves.size() <= word.moves.size()) return;
    if (!known) {
      --missing_;
      level.sources.push_back(source);
    }
    known = word;
  }

  // Deep levels are seldom reached by chance, but products of their words stay there.
  void SiftProduct(size_t depth) {
    const Level& level = levels_[depth];
    const Level& deeper = levels_[depth + random_() % (levels_.size() - depth)];
    if (level.sources.empty() || deeper.sources.empty()) return;
    const Word& first = deeper.words[deeper.sources[random_() % deeper.sources.size()]].value();
    const Word& second = level.words[level.sources[random_() % level.sources.size()]].value();
    const Word product = speller_.Join(first, second);
    // A conjugate shifts as few pieces as the word itself, so it may belong to a deep level too.
    const Word setup = speller_.RandomWord(1 + random_() % 3, random_);
    const Word conjugate = speller_.Join(speller_.Join(setup, first), speller_.Undo(setup));
    Sift(depth, product);
    Sift(0, conjugate);
  }

  const Speller speller_;
  std::vector<Level> levels_;
  size_t missing_ = 0;   // The cosets that have no word.
  size_t longest_ = 16;  // Longer words are dropped.
  std::mt19937 random_{1};
};

}  // namespace

std::optional<Path> SpellInMoves(const MoveSystem& system, const StabilizerChain& group,
                                 LabelSpan member, size_t effort, Budget& budget) {
  WordTable table(system, group);
  table.Fill(16 * effort, budget);
  if (budget.stopped()) return std::nullopt;
  return table.Spell(member, effort, budget);
}

}  // namespace puzzled::internal

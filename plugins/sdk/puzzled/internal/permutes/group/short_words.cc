#include "puzzled/internal/permutes/group/short_words.h"

#include <algorithm>
#include <limits>
#include <random>
#include <utility>
#include <vector>

#include "puzzled/internal/budget/reservation.h"
#include "puzzled/internal/waves/sort_by_key.h"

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

// For each level of a stabilizer chain, the shortest words yet seen in each coset.
class WordTable {
 public:
  WordTable(const MoveSystem& system, const StabilizerChain& group) : speller_(system) {
    for (const StabilizerChain::BasePlace& base : group.Base()) {
      Level level = {.place = base.place, .words = {}};
      level.words.resize(system.places());
      level.undos.resize(system.places());
      level.words[base.place] = {{{}, Identity(system.places())}};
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

  // A beam that goes down the levels. Where a label is repeated, any of them may come to a place.
  // That can leave the last places wrong, and then it may find nothing.
  std::optional<Path> Spell(LabelSpan from, LabelSpan to, size_t width, Budget& budget) const {
    std::vector<Labels> states = {Labels(from.begin(), from.end())};
    std::vector<std::vector<Step>> beams = {{{0, 0, nullptr}}};
    for (const Level& level : levels_) {
      beams.push_back(FindSteps(level, to[level.place], states, beams.back(), width));
      if (!budget.Poll()) return std::nullopt;
      std::vector<Labels> next;
      next.reserve(beams.back().size());
      for (const Step& step : beams.back()) {
        next.push_back(Apply(states[step.parent], step.word->effect));
      }
      states = std::move(next);
    }
    const auto solved = std::ranges::find(states, Labels(to.begin(), to.end()));
    if (solved == states.end()) return std::nullopt;
    Word word = {{}, Identity(from.size())};
    size_t index = solved - states.begin();
    for (size_t depth = levels_.size(); depth > 0; --depth) {
      word = speller_.Join(*beams[depth][index].word, word);
      index = beams[depth][index].parent;
    }
    return std::move(word.moves);
  }

 private:
  static constexpr size_t kMaxWordsForEachCoset = 24;

  struct Level {
    uint8_t place;
    // By the place whose label they bring here, and then the shortest first.
    std::vector<std::vector<Word>> words;
    std::vector<Word> undos = {};       // Of the shortest of each.
    std::vector<uint8_t> sources = {};  // Those that have a word, but `place` itself.
  };

  struct Step {
    uint32_t length;  // From the start.
    uint32_t parent;
    const Word* word;
  };

  // The shortest that bring the label to the level's place, the very shortest first.
  static std::vector<Step> FindSteps(const Level& level, uint8_t label,
                                     const std::vector<Labels>& states,
                                     const std::vector<Step>& before, size_t width) {
    std::vector<Step> steps;
    std::vector<Step> spare;
    uint32_t too_long = std::numeric_limits<uint32_t>::max();
    const auto keep_shortest = [&] {
      SortByKey(steps, spare, [](const Step& step) { return step.length; });
      if (steps.size() <= width) return;
      too_long = steps[width - 1].length;
      steps.resize(width);
    };
    for (uint32_t parent = 0; parent < states.size(); ++parent) {
      for (size_t source = 0; source < level.words.size(); ++source) {
        if (states[parent][source] != label) continue;
        for (const Word& word : level.words[source]) {
          const auto length = static_cast<uint32_t>(before[parent].length + word.moves.size());
          if (length >= too_long) break;
          steps.push_back({length, parent, &word});
        }
      }
      if (steps.size() > 2 * width) keep_shortest();
    }
    keep_shortest();
    return steps;
  }

  // The word keeps the places of all earlier levels.
  void Sift(size_t first_level, Word word) {
    for (Level& level : std::span(levels_).subspan(first_level)) {
      if (word.moves.empty() || word.moves.size() > longest_) return;
      const uint8_t source = word.effect[level.place];
      if (source == level.place) continue;
      const bool is_new = level.words[source].empty();
      const bool is_best = is_new || word.moves.size() < level.words[source][0].moves.size();
      Word rest = is_new ? Word() : speller_.Join(level.undos[source], word);
      if (Keep(word, level) && is_best) Keep(speller_.Undo(word), level);
      word = std::move(rest);
    }
  }

  // Returns whether it is among the best yet.
  bool Keep(const Word& word, Level& level) {
    const uint8_t source = word.effect[level.place];
    std::vector<Word>& known = level.words[source];
    const auto length_of = [](const Word& each) { return each.moves.size(); };
    if (known.size() == kMaxWordsForEachCoset && length_of(known.back()) <= length_of(word)) {
      return false;
    }
    if (known.empty()) {
      --missing_;
      level.sources.push_back(source);
    }
    const auto same = std::ranges::find(known, word.effect, &Word::effect);
    if (same != known.end()) {
      if (length_of(*same) <= length_of(word)) return false;
      known.erase(same);
    }
    known.insert(std::ranges::upper_bound(known, length_of(word), {}, length_of), word);
    if (known.size() > kMaxWordsForEachCoset) known.pop_back();
    if (known[0].effect == word.effect) level.undos[source] = speller_.Undo(word);
    return true;
  }

  const Word& AnyWordOf(const Level& level) {
    const std::vector<Word>& words = level.words[level.sources[random_() % level.sources.size()]];
    return words[random_() % words.size() * (random_() % words.size()) / words.size()];
  }

  // Deep levels are seldom reached by chance, but products of their words stay there.
  void SiftProduct(size_t depth) {
    const Level& level = levels_[depth];
    const Level& deeper = levels_[depth + random_() % (levels_.size() - depth)];
    if (level.sources.empty() || deeper.sources.empty()) return;
    const Word& first = AnyWordOf(deeper);
    const Word& second = AnyWordOf(level);
    const Word product = speller_.Join(first, second);
    // A conjugate shifts as few pieces as the word itself, so it may belong to a deep level too.
    const Word setup = speller_.RandomWord(1 + random_() % 3, random_);
    const Word conjugate = speller_.Join(speller_.Join(setup, first), speller_.Undo(setup));
    // So does a commutator, if the two have little in common.
    const Word commutator = speller_.Join(conjugate, speller_.Undo(first));
    Sift(depth, product);
    Sift(0, commutator);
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
                                 LabelSpan from, LabelSpan to, size_t effort, Budget& budget) {
  const std::optional<Permutation> member = group.Connection(from, to);
  if (!member) return std::nullopt;
  WordTable table(system, group);
  table.Fill(8 * effort, budget);
  const uint64_t bytes_each = 2 * (sizeof(Labels) + from.size()) + 16 * (group.Base().size() + 6);
  const size_t width = std::min<uint64_t>(4 * effort, budget.memory().free() / 2 / bytes_each) + 1;
  Reservation memory(budget);
  if (budget.stopped() || !memory.Grow(width * bytes_each)) return std::nullopt;
  if (std::optional<Path> path = table.Spell(from, to, width, budget)) return path;
  return table.Spell(Inverse(*member), Identity(from.size()), width, budget);
}

}  // namespace puzzled::internal

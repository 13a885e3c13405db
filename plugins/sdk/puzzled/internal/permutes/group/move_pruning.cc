#include "puzzled/internal/permutes/group/move_pruning.h"

#include <limits>
#include <map>
#include <utility>

namespace puzzled::internal {
namespace {

using Node = MovePruning::Node;

constexpr Node kRefused = std::numeric_limits<Node>::max();

// Sequences grow a move longer for as long as there would be no more than this.
constexpr size_t kMaxSequences = 8192;

// A sequence of moves that is the first to do what it does.
struct Sequence {
  MoveSystem::Context first_context;
  MoveSystem::Context context;
  Permutation effect;
  Node tail;               // The sequence without its first move; kRefused if it has none.
  std::vector<Node> next;  // By move: the longest known sequence that then ends the path.
};

// The first ones are empty, one for each context.
std::vector<Sequence> ListSequences(const MoveSystem& system) {
  std::vector<Sequence> sequences;
  std::vector<LabelSet> effects;
  for (MoveSystem::Context context = 0; context < system.contexts(); ++context) {
    sequences.push_back({context, context, Identity(system.places()), kRefused, {}});
    effects.emplace_back(system.places()).Add(sequences.back().effect);
  }
  size_t layer_end = 0;
  bool growing = true;
  for (size_t at = 0; at < sequences.size(); ++at) {
    if (at == layer_end) {
      layer_end = sequences.size();
      growing = layer_end + (layer_end - at) * system.moves(0).size() <= kMaxSequences;
    }
    const Sequence sequence = sequences[at];
    const std::vector<MoveSystem::Move>& moves = system.moves(sequence.context);
    for (size_t move = 0; move < moves.size(); ++move) {
      Node next =
          sequence.tail == kRefused ? moves[move].next : sequences[sequence.tail].next[move];
      if (next != kRefused && growing) {
        const Permutation effect = Apply(sequence.effect, moves[move].places);
        LabelSet& known = effects[sequence.first_context];
        const uint32_t count = known.size();
        const bool is_new = known.Add(effect) == count;
        if (is_new) {
          sequences.push_back({sequence.first_context, moves[move].next, effect, next, {}});
        }
        next = is_new ? sequences.size() - 1 : kRefused;
      }
      sequences[at].next.push_back(next);
    }
  }
  return sequences;
}

// A number for each sequence, which is the same for those that refuse the same continuations.
std::vector<Node> Merge(const std::vector<Sequence>& sequences) {
  std::vector<Node> classes;
  classes.reserve(sequences.size());
  for (const Sequence& sequence : sequences) classes.push_back(sequence.context);
  size_t count = 0;
  while (true) {
    std::map<std::vector<Node>, Node> numbers;
    std::vector<Node> finer;
    for (size_t at = 0; at < sequences.size(); ++at) {
      std::vector<Node> future = {classes[at]};
      for (const Node next : sequences[at].next) {
        future.push_back(next == kRefused ? kRefused : classes[next]);
      }
      finer.push_back(numbers.try_emplace(std::move(future), numbers.size()).first->second);
    }
    if (numbers.size() == count) return finer;
    count = numbers.size();
    classes = std::move(finer);
  }
}

}  // namespace

MovePruning::MovePruning(const MoveSystem& system) {
  const std::vector<Sequence> sequences = ListSequences(system);
  const std::vector<Node> nodes = Merge(sequences);
  starts_.assign(nodes.begin(), nodes.begin() + static_cast<ptrdiff_t>(system.contexts()));
  for (size_t at = 0; at < sequences.size(); ++at) {
    if (nodes[at] < size()) continue;
    contexts_.push_back(sequences[at].context);
    std::vector<Branch>& branches = branches_.emplace_back();
    for (MoveIndex move = 0; move < sequences[at].next.size(); ++move) {
      const Node next = sequences[at].next[move];
      if (next != kRefused) branches.push_back({move, nodes[next]});
    }
  }
}

}  // namespace puzzled::internal

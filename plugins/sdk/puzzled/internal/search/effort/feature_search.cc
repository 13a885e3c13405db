#include "puzzled/internal/search/effort/feature_search.h"

#include <algorithm>
#include <map>
#include <tuple>
#include <utility>
#include <vector>

#include "puzzled/internal/search/effort/state_list.h"
#include "puzzled/internal/search/effort/successors.h"
#include "puzzled/internal/waves/state_map.h"

namespace puzzled::internal {
namespace {

class FeatureSearch {
 public:
  FeatureSearch(const GuidedGraph& graph, Budget& budget)
      : graph_(graph), measures_(graph.measures()), budget_(budget) {}

  QuickResult Run() {
    const Successors start = StartOf(graph_);
    if (start.list().empty()) return {};
    const Successor& first = start.list()[0];
    if (Keep(start, first, {.guess = first.guess, .features = FeaturesOf(first.guess)})) {
      File(FeaturesOf(first.guess), {.guess = first.guess});
    }
    std::vector<Task> tasks;
    std::vector<absl::string_view> states;
    while (!files_.empty() && !budget_.stopped()) {
      tasks.clear();
      states.clear();
      while (tasks.size() < finder_.batch_size() && !files_.empty()) {
        const std::optional<Task> task = TakeInTurn();
        if (!task || !Claim(*task)) continue;
        tasks.push_back(*task);
        states.push_back(states_[task->id]);
      }
      const std::span<const Successors> found =
          finder_.Find(states, [this](uint64_t key) { return IsKnown(key); });
      for (size_t index = 0; index < found.size(); ++index) {
        const auto goal = std::ranges::find_if(found[index].list(), &Successor::is_goal);
        if (goal != found[index].list().end()) return {Trace(tasks[index].id, goal->key)};
        KeepTheBest(tasks[index], found[index]);
      }
    }
    return {.was_cut = budget_.stopped()};
  }

 private:
  using Successor = Successors::Successor;

  // Most detours are never taken, so they are kept a few at a time.
  static constexpr uint32_t kFirstDetours = 4;

  struct Node {
    StateId parent = 0;
    uint32_t detours = 0;
    Guess guess;
    // The best on the way to it. A step that makes them worse opens no new file, or there would be
    // ever more files of ever worse states.
    Guess features;
    bool is_expanded = false;
  };

  // To expand a state, or to keep more of the successors that it had no room for.
  struct Task {
    bool operator<(const Task& other) const {  // The greatest goes first.
      return std::tie(other.detours, other.guess, id) < std::tie(detours, guess, other.id);
    }

    bool is_first() const { return detours_to_keep == kFirstDetours; }

    uint32_t detours = 0;
    Guess guess;
    StateId id = 0;
    uint32_t detours_to_keep = kFirstDetours;
  };

  // The last of several measures only breaks ties.
  Guess FeaturesOf(Guess guess) const {
    if (measures_ > 1) guess[measures_ - 1] = 0;
    return guess;
  }

  bool IsKnown(uint64_t key) const { return nodes_.Find(key).has_value(); }

  static Task Pop(std::vector<Task>& heap) {
    std::pop_heap(heap.begin(), heap.end());
    const Task task = heap.back();
    heap.pop_back();
    return task;
  }

  void Push(std::vector<Task>& heap, const Task& task) {
    if (memory_.Push(heap, task)) std::push_heap(heap.begin(), heap.end());
  }

  // After each round of the files, each measure has a turn by itself.
  std::optional<Task> TakeInTurn() {
    auto file = files_.upper_bound(last_file_);
    if (file == files_.end() && next_measure_ < by_measure_.size()) {
      std::vector<Task>& heap = by_measure_[next_measure_];
      ++next_measure_;
      return heap.empty() ? std::nullopt : std::optional(Pop(heap));
    }
    if (file == files_.end()) {
      file = files_.begin();
      next_measure_ = 0;
    }
    last_file_ = file->first;
    const Task task = Pop(file->second);
    if (file->second.empty()) {
      memory_.Shrink(kBytesOfAFile + file->second.capacity() * sizeof(Task));
      files_.erase(file);
    }
    return task;
  }

  // False if it has been done from another heap.
  bool Claim(const Task& task) {
    return !task.is_first() || !std::exchange(nodes_.label(task.id).is_expanded, true);
  }

  void File(const Guess& features, const Task& task) {
    if (files_.contains(features) || memory_.Grow(kBytesOfAFile)) Push(files_[features], task);
  }

  bool Keep(const Successors& successors, const Successor& next, const Node& node) {
    return nodes_.Insert(next.key, node) && states_.Push(successors.StateOf(next));
  }

  void Add(StateId parent, const Successors& successors, const Successor& next, uint32_t detours) {
    const Guess features = nodes_.label(parent).features;
    const Node node = {parent, detours, next.guess, std::min(features, FeaturesOf(next.guess))};
    if (budget_.stopped() || !Keep(successors, next, node)) return;
    const StateId id = nodes_.size() - 1;
    File(features, {detours, next.guess, id});
    for (size_t measure = 0; measure < by_measure_.size(); ++measure) {
      Push(by_measure_[measure], {.guess = {next.guess[measure]}, .id = id});
    }
  }

  void KeepTheBest(const Task& task, const Successors& successors) {
    if (successors.list().empty()) return;
    const Node here = nodes_.label(task.id);
    ranked_.clear();
    for (const Successor& next : successors.list()) ranked_.push_back(&next);
    std::ranges::stable_sort(ranked_, {}, &Successor::guess);
    // A guess that sees no difference gives no reason to turn back.
    const bool is_level =
        ranked_.front()->guess == here.guess && ranked_.back()->guess == here.guess;
    const uint32_t detours = is_level ? here.detours : here.detours + 1;

    if (task.is_first()) {
      for (size_t measure = 0; measure < measures_; ++measure) {
        const Successor* const best = BestBy(measure, here.guess);
        if (best != nullptr) Add(task.id, successors, *best, here.detours);
      }
      for (size_t measure = 0; measure < by_measure_.size(); ++measure) {
        const auto value = [&](const Successor* next) { return next->guess[measure]; };
        Add(task.id, successors, *std::ranges::min(ranked_, {}, value), detours);
      }
    }
    uint32_t kept = 0;
    for (const Successor* const next : ranked_) {
      if (IsKnown(next->key)) continue;
      if (kept == task.detours_to_keep) {
        File(here.features, {detours, next->guess, task.id, 2 * kept});
        return;
      }
      Add(task.id, successors, *next, detours);
      ++kept;
    }
  }

  // Of those that improve on `here` by this measure, and are no worse by the ones before it.
  const Successor* BestBy(size_t measure, const Guess& here) const {
    const Successor* best = nullptr;
    for (const Successor* const next : ranked_) {
      const int to_beat = (best != nullptr ? best->guess : here)[measure];
      const bool is_no_worse = std::equal(here.begin(), here.begin() + measure, next->guess.begin(),
                                          std::greater_equal());
      if (next->guess[measure] < to_beat && is_no_worse) best = next;
    }
    return best;
  }

  std::optional<Solution> Trace(StateId id, uint64_t goal) {
    std::vector<uint64_t> keys = {goal};
    for (; id != 0; id = nodes_.label(id).parent) keys.push_back(nodes_.state(id));
    return TraceBack(graph_, std::move(keys), Precision::kRough, budget_);
  }

  static constexpr size_t kBytesOfAFile = 96;

  const GuidedGraph& graph_;
  const size_t measures_;
  Budget& budget_;
  Reservation memory_{budget_};
  StateMap<uint64_t, Node> nodes_{budget_};  // By their keys.
  StateList states_{budget_};
  std::map<Guess, std::vector<Task>> files_;  // Each is a heap, and none is empty.
  Guess last_file_ = {};
  // With several measures, a heap of all the states for each, by that measure alone.
  std::vector<std::vector<Task>> by_measure_{measures_ > 1 ? measures_ : 0};
  size_t next_measure_ = 0;
  std::vector<const Successor*> ranked_;
  SuccessorFinder finder_{graph_, {.precision = Precision::kRough, .with_guesses = true}, budget_};
};

}  // namespace

QuickResult SearchByFeatures(const GuidedGraph& graph, Budget& budget) {
  return FeatureSearch(graph, budget).Run();
}

}  // namespace puzzled::internal

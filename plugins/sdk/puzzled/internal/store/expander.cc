#include "puzzled/internal/store/expander.h"

#include <utility>

#include "puzzled/internal/budget/crew.h"

namespace puzzled::internal {
namespace {

// A batch's keys stay in the nearest cache.
constexpr size_t kBatchWords = 2048;

// With fewer, waking the threads costs more than it saves.
constexpr size_t kMinSharedBatches = 8;
constexpr size_t kMaxBatchesForEachThread = 32;

template <typename T>
uint64_t BytesHeldBy(const std::vector<T>& items) {
  return items.capacity() * sizeof(T);
}

uint64_t BytesHeldBy(const Batch& batch) {
  return BytesHeldBy(batch.sources) + BytesHeldBy(batch.ends) + BytesHeldBy(batch.keys) +
         BytesHeldBy(batch.members) + BytesHeldBy(batch.ids) + BytesHeldBy(batch.miss_places);
}

}  // namespace

std::unique_ptr<StateStore> MakeStoreWithStart(const PackedGraph& graph, StateStore::Needs needs,
                                               Budget& budget) {
  const PackedGraph::Seed start = graph.Start();
  auto store = std::make_unique<StateStore>(start.key.size(), needs, budget);
  store->Seed(start.key.data(), start.member.data());
  store->Index();
  return store;
}

Expander::Expander(const PackedGraph& graph, StateStore& store, Budget& budget)
    : graph_(graph), store_(store), budget_(budget), memory_(budget) {}

Expander::~Expander() = default;

std::span<Batch> Expander::ExpandSome(uint64_t begin, uint64_t end) {
  while (!budget_.stopped()) {
    Round& round = ExpandFrom(begin, end);
    if (budget_.stopped()) break;
    const size_t widest = std::ranges::max_element(round.batches(), {}, &Batch::widest)->widest;
    if (WordsFor(widest) > store_.words()) {
      store_.Widen(widest);
      continue;
    }
    Run(&Expander::LookUp, round);
    Learn(round);
    if (budget_.stopped()) break;
    const uint64_t next = round.batches().back().first_state + round.batches().back().states;
    if (round.size > 1 && next < end) {
      ahead_ = &rounds_[&round == rounds_.data() ? 1 : 0];
      Divide(next, end, *ahead_);
      Start(&Expander::CallRules, *ahead_);
    }
    return round.batches();
  }
  return {};
}

void Expander::CallRules(Round& round, Batch& batch, Budget& budget) const {
  graph_.Expand({batch.sources.data(), batch.states, round.words}, store_.needs().members, budget,
                batch);
}

void Expander::LookUp(Round& /*round*/, Batch& batch, Budget& /*budget*/) const {
  store_.LookUp(batch);
}

Expander::Round& Expander::ExpandFrom(uint64_t begin, uint64_t end) {
  if (Round* const ahead = std::exchange(ahead_, nullptr)) {
    crew_->Finish(budget_);
    if (ahead->room[0].first_state == begin && ahead->words == store_.words()) return *ahead;
  }
  Divide(begin, end, rounds_[0]);
  Run(&Expander::CallRules, rounds_[0]);
  return rounds_[0];
}

void Expander::Divide(uint64_t begin, uint64_t end, Round& round) {
  // The batches may take a small part of the memory.
  constexpr uint64_t kMemoryForEachBatch = 128 * kBatchWords * sizeof(uint64_t);
  const uint64_t threads = budget_.limits().threads;
  const uint64_t needed = (end - begin + states_each_ - 1) / states_each_;
  const uint64_t count = std::min(
      {needed, threads * kMaxBatchesForEachThread, budget_.limits().memory / kMemoryForEachBatch});
  // Until a batch has shown how many moves there are, there could be any number.
  const bool is_shared = threads > 1 && count >= kMinSharedBatches && charged_ > 0;
  round.size = is_shared ? count : 1;
  round.words = store_.words();
  if (round.room.size() < round.size) round.room.resize(round.size);
  for (Batch& batch : round.batches()) {
    batch.first_state = begin;
    batch.states = std::min<uint64_t>(states_each_, end - begin);
    const RecordSpan sources = store_.Between(begin, begin + batch.states);
    batch.sources.assign(sources[0], sources[sources.size]);
    begin += batch.states;
  }
}

void Expander::Start(Task task, Round& round) {
  if (crew_ == nullptr) crew_ = std::make_unique<Crew>(budget_.limits().threads - 1);
  claimed_ = 0;
  crew_->Start([this, task, &round](Budget& budget) {
    while (!budget.stopped()) {
      const size_t next = claimed_.fetch_add(1);
      if (next >= round.size) return;
      (this->*task)(round, round.room[next], budget);
    }
  });
}

void Expander::Run(Task task, Round& round) {
  if (round.size == 1) {
    (this->*task)(round, round.room[0], budget_);
    return;
  }
  Start(task, round);
  crew_->Finish(budget_);
}

// Sizes the next batches by these, and charges for their memory.
void Expander::Learn(Round& round) {
  uint64_t states = 0;
  uint64_t moves = 0;
  for (const Batch& batch : round.batches()) {
    states += batch.states;
    moves += batch.moves;
  }
  const uint64_t fitting = kBatchWords * states / ((moves + states) * store_.words());
  states_each_ = std::clamp<uint64_t>(fitting, 1, 4 * states_each_);
  uint64_t held = 0;
  for (const Round& each : rounds_) {
    for (const Batch& batch : each.room) held += BytesHeldBy(batch);
  }
  if (held > charged_ && memory_.Grow(held - charged_)) charged_ = held;
}

}  // namespace puzzled::internal

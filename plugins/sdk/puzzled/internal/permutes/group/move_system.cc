#include "puzzled/internal/permutes/group/move_system.h"

#include <algorithm>

#include "absl/algorithm/container.h"
#include "common/text.h"

namespace puzzled::internal {
namespace {

// Each instance is checked against them all.
constexpr size_t kMaxMoves = 8192;

// The rearrangement from one state to the other, which leaves a repeated label where it is if it
// can. Nullopt if there is none.
std::optional<Permutation> PermutationBetween(LabelSpan from, LabelSpan to) {
  if (from.size() != to.size()) return std::nullopt;
  Permutation permutation = Identity(from.size());
  std::vector<uint8_t> leaving;
  for (size_t place = 0; place < from.size(); ++place) {
    if (from[place] != to[place]) leaving.push_back(place);
  }
  for (size_t place = 0; place < from.size(); ++place) {
    if (from[place] == to[place]) continue;
    const auto source = absl::c_find_if(leaving, [&](uint8_t at) { return from[at] == to[place]; });
    if (source == leaving.end()) return std::nullopt;
    permutation[place] = *source;
    leaving.erase(source);
  }
  return permutation;
}

bool IsResultOf(LabelSpan next, LabelSpan state, LabelSpan permutation) {
  if (next.size() != state.size()) return false;
  uint8_t difference = 0;
  for (size_t place = 0; place < state.size(); ++place) {
    difference |= next[place] ^ state[permutation[place]];
  }
  return difference == 0;
}

std::vector<Labels> Successors(const LabelRules& rules, LabelSpan state) {
  std::vector<Labels> successors;
  rules.Moves(state, [&](LabelSpan next) { successors.emplace_back(next.begin(), next.end()); });
  return successors;
}

[[noreturn]] void RefuseRulesAt(const LabelRules& rules, LabelSpan state) {
  const std::string fault = MoveSystem::FindFault(rules, state);
  throw Contradiction("they have the tag Permutes, but ",
                      fault.empty() ? "their moves differ from one call to the next" : fault);
}

}  // namespace

MoveSystem::Watches MoveSystem::WatchesOf(const LabelRules& rules) {
  Watches watches = {};
  for (const uint8_t label : rules.Watched()) watches[label] = true;
  return watches;
}

// The watched labels stay, and the other places get the other labels in rising order.
Labels MoveSystem::ProbeFor(LabelSpan state, const Watches& watches) {
  Labels probe(state.begin(), state.end());
  uint8_t fresh = 0;
  for (uint8_t& label : probe) {
    if (watches[label]) continue;
    while (watches[fresh]) ++fresh;
    label = fresh;
    ++fresh;
  }
  return probe;
}

std::optional<MoveSystem> MoveSystem::Learn(const LabelRules& rules, LabelSpan base) {
  if (base.size() + rules.Watched().size() > 256) return std::nullopt;
  MoveSystem system;
  system.watches_ = WatchesOf(rules);
  system.probes_ = LabelSet(base.size());
  system.probes_.Add(ProbeFor(base, system.watches_));
  system.transports_.push_back(Identity(base.size()));
  size_t total = 0;
  for (Context context = 0; context < system.probes_.size(); ++context) {
    const Labels probe(system.probes_[context].begin(), system.probes_[context].end());
    std::vector<Move>& moves = system.moves_.emplace_back();
    for (const Labels& successor : Successors(rules, probe)) {
      const std::optional<Permutation> places = PermutationBetween(probe, successor);
      if (!places) RefuseRulesAt(rules, probe);
      const Context next = system.probes_.Add(ProbeFor(successor, system.watches_));
      if (next == system.transports_.size()) {
        system.transports_.push_back(Apply(system.transports_[context], *places));
      }
      moves.push_back({*places, next});
    }
    total += moves.size();
    if (total > kMaxMoves) return std::nullopt;
  }
  if (!system.EveryContextLeadsBack()) return std::nullopt;
  for (Context context = 0; context < system.contexts(); ++context) {
    for (const Move& move : system.moves(context)) {
      system.reversible_ = system.reversible_ && system.CanUndo(context, move);
    }
  }
  return system;
}

bool MoveSystem::EveryContextLeadsBack() const {
  std::vector<std::vector<Context>> predecessors(contexts());
  for (Context context = 0; context < contexts(); ++context) {
    for (const Move& move : moves_[context]) predecessors[move.next].push_back(context);
  }
  std::vector<bool> leads_back(contexts());
  std::vector<Context> found = {0};
  leads_back[0] = true;
  for (size_t at = 0; at < found.size(); ++at) {
    for (const Context previous : predecessors[found[at]]) {
      if (!leads_back[previous]) found.push_back(previous);
      leads_back[previous] = true;
    }
  }
  return found.size() == contexts();
}

bool MoveSystem::CanUndo(Context context, const Move& move) const {
  const Labels moved = Apply(probes_[context], move.places);
  return absl::c_any_of(moves_[move.next], [&](const Move& back) {
    return IsResultOf(probes_[context], moved, back.places);
  });
}

std::string MoveSystem::FindFault(const LabelRules& rules, LabelSpan state) {
  const auto show = [&](LabelSpan labels) { return Quoted(rules.Text(labels)); };
  const auto only_rearranges = [](LabelSpan from, const std::vector<Labels>& successors) {
    return absl::c_all_of(
        successors, [&](const Labels& to) { return PermutationBetween(from, to).has_value(); });
  };
  const std::vector<Labels> real = Successors(rules, state);
  if (!only_rearranges(state, real)) {
    return absl::StrCat("a move from ", show(state), " does more than rearrange its labels");
  }
  // The probe is no state of the puzzle's, so Text is not asked about it.
  const Labels probe = ProbeFor(state, WatchesOf(rules));
  const std::vector<Labels> probed = Successors(rules, probe);
  bool same = probed.size() == real.size() && only_rearranges(probe, probed);
  for (size_t move = 0; same && move < real.size(); ++move) {
    same = IsResultOf(real[move], state, PermutationBetween(probe, probed[move]).value());
  }
  if (same) return "";
  return absl::StrCat("the moves from ", show(state),
                      " depend on labels that the tag does not list");
}

bool MoveSystem::HasMovesAt(const LabelRules& rules, LabelSpan state, Context context) const {
  const std::vector<Move>& moves = moves_[context];
  size_t count = 0;
  bool same = true;
  rules.Moves(state, [&](LabelSpan next) {
    same = same && count < moves.size() && IsResultOf(next, state, moves[count].places);
    ++count;
  });
  return same && count == moves.size();
}

bool MoveSystem::Matches(const LabelRules& rules, LabelSpan base) const {
  if (base.size() != places() || WatchesOf(rules) != watches_ || ContextOf(base) != 0) return false;
  for (Context context = 0; context < contexts(); ++context) {
    if (!HasMovesAt(rules, probes_[context], context)) return false;
  }
  return true;
}

void MoveSystem::CheckPath(const LabelRules& rules, LabelSpan start, const Path& path) const {
  Labels state(start.begin(), start.end());
  Context context = ContextOf(start).value();
  if (!HasMovesAt(rules, state, context)) RefuseRulesAt(rules, state);
  for (const MoveIndex index : path) {
    const Move& move = moves_[context][index];
    state = Apply(state, move.places);
    context = move.next;
    if (!HasMovesAt(rules, state, context)) RefuseRulesAt(rules, state);
  }
}

std::optional<MoveSystem::Context> MoveSystem::ContextOf(LabelSpan state) const {
  return probes_.Find(ProbeFor(state, watches_));
}

std::vector<Permutation> MoveSystem::Permutations(Context context) const {
  std::vector<Permutation> permutations;
  permutations.reserve(moves_[context].size());
  for (const Move& move : moves_[context]) permutations.push_back(move.places);
  return permutations;
}

std::vector<Permutation> MoveSystem::Loops() const {
  LabelSet distinct(places());
  for (Context context = 0; context < contexts(); ++context) {
    for (const Move& move : moves_[context]) {
      distinct.Add(
          Apply(Apply(transports_[context], move.places), Inverse(transports_[move.next])));
    }
  }
  std::vector<Permutation> loops;
  loops.reserve(distinct.size());
  for (uint32_t loop = 0; loop < distinct.size(); ++loop) {
    loops.emplace_back(distinct[loop].begin(), distinct[loop].end());
  }
  return loops;
}

std::string MoveSystem::Serialize() const {
  std::string bytes = absl::StrCat(places(), ":");
  for (Context context = 0; context < contexts(); ++context) {
    for (size_t place = 0; place < places(); ++place) {
      bytes += IsWatched(context, place) ? 'w' : '.';
    }
    for (const Move& move : moves_[context]) {
      absl::StrAppend(&bytes, move.next, ":");
      bytes.append(move.places.begin(), move.places.end());
    }
    bytes += ';';
  }
  return bytes;
}

}  // namespace puzzled::internal

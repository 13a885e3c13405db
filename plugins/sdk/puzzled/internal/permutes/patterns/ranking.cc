#include "puzzled/internal/permutes/patterns/ranking.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace puzzled::internal {
namespace {

// In place of a colour that is left out.
constexpr uint8_t kBlank = 255;

Labels Only(const ColourSet& kept, LabelSpan colours) {
  Labels result(colours.begin(), colours.end());
  for (uint8_t& colour : result) colour = kept[colour] ? colour : kBlank;
  return result;
}

ColourSet WatchedColours(const MoveSystem& system, const Pieces& pieces) {
  ColourSet watched;
  for (size_t place = 0; place < system.places(); ++place) {
    if (system.IsWatched(0, place)) watched.set(pieces.goal_colours()[place]);
  }
  return watched;
}

// The colours of each kind of piece that is not watched, in the order of their places.
std::vector<ColourSet> KindsOfPiece(const MoveSystem& system, const Pieces& pieces) {
  std::vector<ColourSet> kinds;
  ColourSet listed = WatchedColours(system, pieces);
  for (size_t place = 0; place < system.places(); ++place) {
    ColourSet kind;
    for (const uint8_t mate : pieces.mates(place)) kind.set(pieces.goal_colours()[mate]);
    kind &= ~listed;
    if (kind.any()) kinds.push_back(kind);
    listed |= kind;
  }
  return kinds;
}

}  // namespace

Ranking::Ranking(LabelSpan goal, const Shape& shape)
    : shape_(shape), goal_(goal.begin(), goal.end()), majors_(goal.size()), minors_(goal.size()) {
  name_ = shape.dense ? " dense " : " sparse ";
  for (const uint8_t colour : goal) {
    if (shape.major[colour]) {
      name_ += 'M';
    } else {
      name_ += shape.minor[colour] ? 'm' : '.';
    }
  }
}

std::optional<Ranking> Ranking::Make(const MoveSystem& system, LabelSpan goal, const Shape& shape,
                                     Budget& budget) {
  Ranking ranking(goal, shape);
  LabelSet rows(goal.size());
  if (!ranking.FindMajors(system, rows, budget) || !ranking.FindMinors(rows, budget)) {
    return std::nullopt;
  }
  return ranking;
}

uint64_t Ranking::bytes() const {
  return majors_.bytes() + minors_.bytes() + transports_.size() + tables_->bytes();
}

// Collects in `rows` what the moves do to the places of the minor colours.
bool Ranking::FindMajors(const MoveSystem& system, LabelSet& rows, Budget& budget) {
  const Labels base = Only(shape_.major, goal_);
  majors_.Add(base);
  std::vector<MoveSystem::Context> contexts = {0};
  const auto add_transport = [&](const Permutation& transport) {
    if (shape_.dense) transports_.insert(transports_.end(), transport.begin(), transport.end());
  };
  add_transport(Identity(base.size()));
  for (uint32_t major = 0; major < majors_.size(); ++major) {
    for (const MoveSystem::Move& move : system.moves(contexts[major])) {
      const uint32_t next = majors_.Add(Apply(majors_[major], move.places));
      Permutation row = shape_.dense ? Apply(TransportTo(major), move.places) : move.places;
      if (next == contexts.size()) {
        contexts.push_back(move.next);
        add_transport(row);
      }
      if (shape_.dense) {
        row = Apply(row, Inverse(TransportTo(next)));
        // It now leaves the major colours as they were, so rows need not differ in how.
        for (size_t place = 0; place < base.size(); ++place) {
          if (base[place] != kBlank) row[place] = place;
        }
      }
      tables_->arcs.push_back({next, rows.Add(row)});
    }
    tables_->first_arc.push_back(tables_->arcs.size());
    const bool too_large = majors_.size() > shape_.max_majors ||
                           rows.size() > MoveTables::kMaxRows || bytes() > shape_.max_bytes;
    if (too_large || !budget.Tick()) return false;
  }
  return true;
}

bool Ranking::FindMinors(const LabelSet& rows, Budget& budget) {
  minors_.Add(Only(shape_.minor, goal_));
  std::vector<uint16_t> by_minor;
  for (uint32_t minor = 0; minor < minors_.size(); ++minor) {
    for (uint32_t row = 0; row < rows.size(); ++row) {
      by_minor.push_back(minors_.Add(Apply(minors_[minor], rows[row])));
    }
    const uint64_t row_bytes = uint64_t{2} * rows.size() * minors_.size();
    const bool too_large =
        minors_.size() > shape_.max_minors || bytes() + row_bytes > shape_.max_bytes;
    if (too_large || !budget.Tick()) return false;
  }
  tables_->minors = minors_.size();
  tables_->rows.reserve(by_minor.size());
  for (size_t row = 0; row < rows.size(); ++row) {
    for (size_t at = row; at < by_minor.size(); at += rows.size()) {
      tables_->rows.push_back(by_minor[at]);
    }
  }
  return true;
}

std::optional<MoveTables::Point> Ranking::Locate(LabelSpan colours) const {
  const std::optional<uint32_t> major = majors_.Find(Only(shape_.major, colours));
  if (!major) return std::nullopt;
  Labels rest = Only(shape_.minor, colours);
  if (shape_.dense) rest = Apply(rest, Inverse(TransportTo(*major)));
  const std::optional<uint32_t> minor = minors_.Find(rest);
  if (!minor) return std::nullopt;
  return MoveTables::Point{*major, *minor};
}

Labels Ranking::ColoursAt(uint64_t rank) const {
  const MoveTables::Point point = tables_->Unrank(rank);
  Labels colours = goal_;
  for (size_t place = 0; place < colours.size(); ++place) {
    if (!shape_.major[goal_[place]]) colours[place] = minors_[point.minor][place];
  }
  return Apply(colours, TransportTo(point.major));
}

// Pieces join the major coordinate until what is left is small.
std::optional<Ranking> RankAllStates(const MoveSystem& system, const Pieces& pieces,
                                     uint64_t max_bytes, Budget& budget) {
  Ranking::Shape shape = {.major = WatchedColours(system, pieces),
                          .minor = {},
                          .dense = true,
                          .max_minors = 1024,
                          .max_bytes = max_bytes};
  std::vector<ColourSet> kinds = KindsOfPiece(system, pieces);
  kinds.insert(kinds.begin(), ColourSet());
  for (const ColourSet& kind : kinds) {
    shape.major |= kind;
    shape.minor = ~shape.major;
    std::optional<Ranking> ranking = Ranking::Make(system, pieces.goal_colours(), shape, budget);
    if (ranking || budget.stopped()) return ranking;
  }
  return std::nullopt;
}

// Pieces join one coordinate while they fit, then the other, and then those of the next ranking.
std::vector<Ranking> RankPatterns(const MoveSystem& system, const Pieces& pieces,
                                  uint64_t max_entries, Budget& budget) {
  const Ranking::Shape empty = {.major = WatchedColours(system, pieces),
                                .minor = {},
                                .dense = false,
                                .max_majors = static_cast<uint32_t>(2 * std::sqrt(max_entries)),
                                .max_bytes = uint64_t{4} << 20};
  const auto with = [&](Ranking::Shape shape, const ColourSet& kind) {
    if (shape.minor.none()) {
      Ranking::Shape wider = shape;
      wider.major |= kind;
      std::optional<Ranking> ranking = Ranking::Make(system, pieces.goal_colours(), wider, budget);
      if (ranking) return ranking;
    }
    shape.minor |= kind;
    std::optional<Ranking> ranking = Ranking::Make(system, pieces.goal_colours(), shape, budget);
    if (ranking && ranking->tables().size() > max_entries) ranking.reset();
    return ranking;
  };
  std::vector<Ranking> rankings;
  for (const ColourSet& kind : KindsOfPiece(system, pieces)) {
    std::optional<Ranking> ranking;
    if (!rankings.empty()) ranking = with(rankings.back().shape(), kind);
    if (ranking) {
      rankings.back() = *std::move(ranking);
      continue;
    }
    if (rankings.size() == kMaxPatterns || budget.stopped()) break;
    ranking = with(empty, kind);
    if (ranking) rankings.push_back(*std::move(ranking));
  }
  return rankings;
}

}  // namespace puzzled::internal

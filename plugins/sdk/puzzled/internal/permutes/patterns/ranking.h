#pragma once

#include <bitset>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "puzzled/internal/budget/budget.h"
#include "puzzled/internal/permutes/group/move_system.h"
#include "puzzled/internal/permutes/group/pieces.h"
#include "puzzled/internal/permutes/patterns/move_tables.h"

namespace puzzled::internal {

using ColourSet = std::bitset<256>;

// Numbers the arrangements of some colours that moves can reach from the goal's, which is 0, and
// has tables of the moves between them. Each coordinate is found by breadth-first search.
class Ranking {
 public:
  struct Shape {
    ColourSet major;  // With all that are watched.
    ColourSet minor;

    // Whether the minor colours are seen after undoing some moves that put the major ones where
    // they are. Every rank is then a state. But rows are few only if no colour is left out.
    bool dense;

    uint32_t max_majors = MoveTables::kMaxMajors;
    uint32_t max_minors = MoveTables::kMaxMinors;
    uint64_t max_bytes;
  };

  // Nullopt if it outgrows the shape's limits, or if the budget stops. It charges no memory.
  static std::optional<Ranking> Make(const MoveSystem& system, LabelSpan goal, const Shape& shape,
                                     Budget& budget);

  const MoveTables& tables() const { return *tables_; }
  const std::shared_ptr<MoveTables>& shared_tables() const { return tables_; }
  const Shape& shape() const { return shape_; }
  uint64_t bytes() const;

  // It differs between the rankings of one model.
  const std::string& name() const { return name_; }

  // Nullopt proves that no moves join these colours to the goal's.
  std::optional<MoveTables::Point> Locate(LabelSpan colours) const;

  // These two need a dense ranking. After the first, Locate must not be called.
  void ForgetMajors() { majors_ = LabelSet(); }
  Labels ColoursAt(uint64_t rank) const;

 private:
  Ranking(LabelSpan goal, const Shape& shape);

  bool FindMajors(const MoveSystem& system, LabelSet& rows, Budget& budget);
  bool FindMinors(const LabelSet& rows, Budget& budget);

  // What some moves from the goal to this major do.
  LabelSpan TransportTo(uint32_t major) const {
    return {transports_.data() + major * goal_.size(), goal_.size()};
  }

  Shape shape_;
  std::string name_;
  Labels goal_;
  LabelSet majors_;
  LabelSet minors_;
  std::vector<uint8_t> transports_;  // If it is dense.
  std::shared_ptr<MoveTables> tables_ = std::make_shared<MoveTables>();
};

// A rank for every state, with no gaps. Nullopt as for Ranking::Make.
std::optional<Ranking> RankAllStates(const MoveSystem& system, const Pieces& pieces,
                                     uint64_t max_bytes, Budget& budget);

inline constexpr size_t kMaxPatterns = 4;

// Rankings of a few pieces each, for pattern databases of up to `max_entries`. Together they cover
// as many pieces as they can.
std::vector<Ranking> RankPatterns(const MoveSystem& system, const Pieces& pieces,
                                  uint64_t max_entries, Budget& budget);

}  // namespace puzzled::internal

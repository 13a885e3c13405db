#pragma once

#include <optional>

#include "puzzled/internal/judge/compare.h"
#include "puzzled/internal/replay/printer.h"

namespace puzzled::internal {

// The sink that checks somebody's answers as the judge would, and ends the replay at the first that
// is wrong. It passes each case on to a printer.
class Comparer final : public ResultSink {
 public:
  // A faulty case is shown without the parameters that are `held`.
  Comparer(const FormatInfo& format, const Names& held, WordCursor& answers, Printer& printer)
      : format_(format), held_(held), answers_(answers), printer_(printer) {}

  SearchOptions search_options() const override;
  bool Take(const Case& solved, Budget& budget) override;
  void Skip(const Case& unanswered, const Budget& budget) override;

  bool has_difference() const { return first_.has_value(); }

  // The first fault, once the replay has ended with no error and within its budget. Unless
  // `more_follows`, answers that are left over are one. It may search again for a path to show, as
  // a new unit of work, but no limit there takes the fault away.
  std::optional<Difference> Finish(bool more_follows, Budget& budget);

 private:
  bool TakeOtherAnswer(const Case& solved, Budget& budget);
  void DescribeFaultyCase(Budget& budget);

  const FormatInfo& format_;
  const Names& held_;
  WordCursor& answers_;
  Printer& printer_;

  // The first difference and its case. A provisional one counts only if another is `certain_`.
  std::optional<Difference> first_;
  Case faulty_;
  bool certain_ = false;
};

}  // namespace puzzled::internal

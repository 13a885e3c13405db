#pragma once

#include <string>

#include "puzzled/internal/formats/format_traits.h"
#include "puzzled/internal/solver/instance_for.h"
#include "puzzled/internal/solver/lines_format.h"
#include "puzzled/internal/solver/solver.h"

namespace puzzled::internal {

// The format F, behind the seam.
template <typename P, typename F>
FormatInfo FormatFor() {
  using Typed = InstanceFor<P>;
  const auto read = [](Reader& reader, const Held& held, Instance& instance) {
    P& puzzle = Typed::PuzzleOf(instance);
    puzzle = Typed::PuzzleOf(held.instance());
    if constexpr (HasCase<F, P>) {
      F::Case(reader, puzzle);
      if constexpr (HasTerminator<F, P>) return F::IsTerminator(puzzle);
      return false;
    } else {
      return !F::Read(reader, puzzle);
    }
  };
  const auto print = [](Output& out, const Instance& instance, const Answer& answer) {
    F::Print(out, Typed::PuzzleOf(instance), answer);
  };
  const auto write = [](const Instance& instance) {
    if constexpr (HasCase<F, P>) {
      P copy = Typed::PuzzleOf(instance);
      CaseWriter writer;
      F::Case(writer, copy);
      return absl::StrCat(writer.text(), "\n");
    } else {
      TextBuffer out;
      F::Write(out, Typed::PuzzleOf(instance));
      return std::string(out.text());
    }
  };
  FormatInfo format = {F::kName, F::kSummary, JudgeOf<F>(), read, print, write};
  if constexpr (HasOwnDice<F, P>) {
    format.randomize = [](Dice& dice, Instance& instance) {
      F::Randomize(dice, Typed::PuzzleOf(instance));
    };
  }
  if constexpr (HasScan<F>) format.scan = &F::Scan;
  if constexpr (HasRespell<F>) format.respell = &F::Respell;
  return format;
}

template <typename P>
FormatInfo LinesFormatFor() {
  return LinesFormat([](Reader& reader, const Held& held, Instance& instance) {
    InstanceFor<P>::PuzzleOf(instance) = InstanceFor<P>::PuzzleOf(held.instance());
    return !ReadLine(reader, held, instance);
  });
}

}  // namespace puzzled::internal

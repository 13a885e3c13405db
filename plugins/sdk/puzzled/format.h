// A judge format is a struct that says how one case and its answer are written:
//
//   struct Poj3278 {
//     static constexpr char kName[] = "poj3278";
//     static constexpr char kSummary[] = "N K, to the end of the file; prints the steps";
//
//     static void Case(auto& values, CatchThatCow& cow) { values(cow.from, cow.to); }
//     static void Print(Output& out, const CatchThatCow&, const Answer& answer) {
//       out(answer.steps, '\n');
//     }
//   };
//
// `Case` lists the values in the file's order: integers, Squares written as `e2`, std::strings for
// a word each, and chars for one character each. No value holds a blank, `,`, `;` or `"`. The SDK
// does the reading, whatever the encoding or layout, and checks the case as it would any arguments.
// `values.Refuse(pieces...)` says that a case is bad.
//
// `Case` writes cases too. It is then given a copy of a prepared instance, and `values.EndLine()`
// breaks the line. So pass variables that already hold what would be written.
//
// A case with rows, long lists or free text has two functions in place of `Case`:
//
//   static bool Read(auto& values, Puzzle&);       // False if the cases have ended.
//   static void Write(Output&, const Puzzle&);     // With its last line end.
//
// These members of `values` are for `Read`:
//
//   bool ok()                   Whether the file is sound so far. Ask it in a long loop.
//   Row(width, std::string&)    Appends a row of that many characters, which may be spaced out.
//   EndRecord()                 Ends a part of the case that usually has a line to itself.
//   PeekLine()                  The rest of the line with its blanks, or nullopt at the file's end.
//   NextLine()                  Moves to the start of the next line.
//   line()                      The number of the line that it is on.
//   BeginCase()                 Says that the case begins here, and that what came before did not
//                               belong to it. Errors and results give this line.
//   BeginCase(line)             Likewise, for a case that began on an earlier line.
//   SetTitle(title)             Gives the case a title. Nobody sees it unless wants_titles().
//   Kept<T>(arguments...)       A T that is made once and lasts for the whole file, for a format
//                               with whole lines that has to read ahead. Read is then called until
//                               it returns false.
//   RefuseFile(pieces...)       As Refuse, where the next case cannot be found either.
//
// The rest is optional:
//
//   static constexpr Judge kJudge = {...};
//       How the judge frames cases and takes answers.
//   static void Randomize(Dice&, Puzzle&);
//       A case within the judge's limits; see dice.h. In this format it replaces the puzzle's own.
//   static void Scan(Words&, Answer&);
//       Reads somebody's answer, as Print wrote it. It sets `solved`, the steps, the moves or
//       the states, and the cost if that is printed. With the tag Costs, any solution of least cost
//       counts as a shortest one.
//   static bool IsTerminator(const Puzzle&);
//       Such a case ends the cases. It goes with Case; Read returns false instead.
//   static std::string Respell(const std::string&);
//       A state's text as the judge would have it, for showing a path.

#pragma once

#include <cstdint>
#include <limits>
#include <string>
#include <vector>

#include "puzzled/output.h"
#include "puzzled/rules.h"
#include "puzzled/words.h"

namespace puzzled {

struct Answer {
  bool solved = false;
  Steps steps = kNoPath;
  std::vector<std::string> moves;   // Their names.
  std::vector<std::string> states;  // Their texts, from the start to the goal.
  Steps cost = kNoPath;             // Without the tag Costs, it is the steps.
  std::string solutions = {};       // How many are best, in decimal.
  bool any_case = false;            // Scan may set it, if the moves' letter case says nothing.
};

struct Judge {
  enum Prints { kSteps, kMoves, kStates, kSolutions };
  enum Accepts { kOneAnswer, kAnyShortest, kAnyValid };  // As puzzled.v1.Accepts.

  bool counted = false;            // A file begins with the number of cases.
  const char* terminator = "";     // A line for which IsTerminator holds.
  uint32_t max_cases = 0;          // In one of the judge's files, if it says.
  bool one_case_suffices = false;  // Some of its judges give a single case.

  Prints prints = kSteps;        // What Print needs in its Answer, beside the steps and the cost.
  Accepts accepts = kOneAnswer;  // The other two need Scan.
  Steps hardest_case = std::numeric_limits<Steps>::max();    // None of its cases takes more steps.
  Steps longest_answer = std::numeric_limits<Steps>::max();  // For kAnyValid.

  // Read is given every line whole, even one that is blank or looks like a heading.
  bool whole_lines = false;
  bool keeps_tabs = false;  // Those lines have their tabs, and not blanks in their place.
};

}  // namespace puzzled

#include "absl/strings/str_join.h"
#include "plugins/catch-that-cow/catch_that_cow.h"

namespace puzzled {

struct Poj3278 {
  static constexpr char kName[] = "poj3278";
  static constexpr char kSummary[] =
      "N K, to the end of the file; prints the steps (also HDU 2717, BOJ 1697)";

  static constexpr Judge kJudge = {.one_case_suffices = true};

  static void Case(auto& values, CatchThatCow& cow) { values(cow.from, cow.to); }

  static void Randomize(Dice& dice, CatchThatCow& cow) {
    dice(cow.from, 0, 100'000);
    dice(cow.to, 0, 100'000);
  }

  static void Print(Output& out, const CatchThatCow& /*cow*/, const Answer& answer) {
    out(answer.steps, '\n');
  }
};

struct Boj13913 : Poj3278 {
  static constexpr char kName[] = "boj13913";
  static constexpr char kSummary[] =
      "N K; prints the steps, then the positions of any shortest path";
  static constexpr Judge kJudge = {
      .max_cases = 1, .prints = Judge::kStates, .accepts = Judge::kAnyShortest};

  static void Print(Output& out, const CatchThatCow& /*cow*/, const Answer& answer) {
    out(answer.steps, '\n', absl::StrJoin(answer.states, " "), '\n');
  }

  static void Scan(Words& words, Answer& answer) {
    answer.solved = true;
    answer.steps = words.Count();
    while (words.ok() && std::ssize(answer.states) <= answer.steps) {
      answer.states.emplace_back(words.Next());
    }
  }
};

struct Boj13549 {
  static constexpr char kName[] = "boj13549";
  static constexpr char kSummary[] = "N K, where *2 is free; prints the least cost";
  static constexpr Judge kJudge = {.max_cases = 1};

  static void Case(auto& values, CatchThatCow& cow) {
    values(cow.from, cow.to);
    cow.teleport = 0;
  }

  static void Randomize(Dice& dice, CatchThatCow& cow) {
    Poj3278::Randomize(dice, cow);
    dice(cow.teleport, 0, 0);
  }

  static void Print(Output& out, const CatchThatCow& /*cow*/, const Answer& answer) {
    out(answer.cost, '\n');
  }
};

struct Boj12851 : Poj3278 {
  static constexpr char kName[] = "boj12851";
  static constexpr char kSummary[] = "N K; prints the steps, then the number of shortest ways";
  static constexpr Judge kJudge = {.max_cases = 1, .prints = Judge::kSolutions};

  static void Print(Output& out, const CatchThatCow& /*cow*/, const Answer& answer) {
    out(answer.steps, '\n', answer.solutions, '\n');
  }
};

PUZZLED_PLUGIN(CatchThatCow, Costs, Poj3278, Boj13913, Boj13549, Boj12851)

}  // namespace puzzled

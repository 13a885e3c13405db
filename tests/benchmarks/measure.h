// Measuring and reporting. The machine is noisy, so the sides of a comparison run in turn, and the
// figure is the median of their ratios.

#pragma once

#include <functional>
#include <string>
#include <vector>

#include "tests/harness/daemon.h"

namespace puzzled::testing {

double Median(std::vector<double> values);
double Percentile(std::vector<double> values, size_t percent);

// Throws if a result is wrong: no figure means anything then.
void Require(bool condition, const std::string& what);

// The whole process, in seconds, reading `input` and with its output thrown away.
double TimeProgram(const Words& command, const std::string& input = "/dev/null");

struct Comparison {
  double ours, theirs, ratio;  // Medians.
};
Comparison Compare(int rounds, const std::function<double()>& ours,
                   const std::function<double()>& theirs);

std::string Baseline(const std::string& name);

// "12.3 ms against 10.1 ms".
std::string DescribeTimes(const Comparison& comparison);

// One row each: the figure, its target, whether that was met, and a remark.
void ReportAtMost(const std::string& what, double figure, double target,
                  const std::string& remark = "");
void ReportAtLeast(const std::string& what, double figure, double target,
                   const std::string& remark = "");
void Report(const std::string& what, double figure, const std::string& remark = "");

// The benchmarks.
void ReplaySpeed();
void JudgeSpeed();
void ReplayScale();
void SmallSolve();
void WarmHint();
void HintOverHttp();
void CrowdedGateway();
void OneJobOnReplicas();
void Stress();
void Crowd();
void Fairness();
void StartUp();
void PlainRules();
void TaggedRules();
void PythonRules();
void RealPuzzles();
void PegSolitaire();
void HanoiCensus();
void Cube();
void Korf();
void TileCensus();
void AgainstTextbook();
void CostlyGrid();
void LargeCount();
void BestEffortOnKorf();
void HardHints();
void HardLevels();
void MazesAndGraphs();
void WordLadders();
void Microban();
void XSokoban();
void Flowit();
void TwistyCensuses();
void TwistyCubes();
void TwistyThreads();
void WarmCubes();
void TwistyBestEfforts();
void TwistyAnswers();
void ExportedGames();
void Budgets();
void Reaction();
void Soak();

}  // namespace puzzled::testing

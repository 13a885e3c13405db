#include "tests/benchmarks/measure.h"

#include <fcntl.h>
#include <sys/wait.h>

#include <algorithm>
#include <iostream>
#include <stdexcept>

#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"

namespace puzzled::testing {
namespace {

void PrintRow(const std::string& what, double figure, const std::string& target,
              const char* verdict, const std::string& remark) {
  std::cout << absl::StrFormat("  %-48s %8.2f  %-8s %-6s  %s\n", what, figure, target, verdict,
                               remark)
            << std::flush;
}

std::string DescribeTime(double seconds) {
  if (seconds < 1e-3) return absl::StrFormat("%.0f us", seconds * 1e6);
  return seconds < 1 ? absl::StrFormat("%.1f ms", seconds * 1e3)
                     : absl::StrFormat("%.2f s", seconds);
}

}  // namespace

double Median(std::vector<double> values) {
  std::sort(values.begin(), values.end());
  return (values[values.size() / 2] + values[(values.size() - 1) / 2]) / 2;
}

double Percentile(std::vector<double> values, size_t percent) {
  std::sort(values.begin(), values.end());
  return values.at(values.size() * percent / 100);
}

void Require(bool condition, const std::string& what) {
  if (!condition) throw std::runtime_error("wrong result: " + what);
}

double TimeProgram(const Words& command, const std::string& input) {
  const FileDescriptor file(open(input.c_str(), O_RDONLY | O_CLOEXEC));
  const Clock::time_point start = Clock::now();
  const auto child =
      ChildProcess::Start({command, {file.get(), ChildProcess::kDevNull, STDERR_FILENO}}).value();
  siginfo_t info{};
  waitid(P_PID, child->pid(), &info, WEXITED | WNOWAIT);
  const double seconds = ToSeconds(Clock::now() - start);
  Require(child->Kill() == 0, absl::StrJoin(command, " ") + " failed");
  return seconds;
}

Comparison Compare(int rounds, const std::function<double()>& ours,
                   const std::function<double()>& theirs) {
  std::vector<double> our_figures, their_figures, ratios;
  for (int round = 0; round < rounds; ++round) {
    our_figures.push_back(ours());
    their_figures.push_back(theirs());
    ratios.push_back(our_figures.back() / their_figures.back());
  }
  return {Median(our_figures), Median(their_figures), Median(ratios)};
}

std::string Baseline(const std::string& name) { return BuildPath("tests/benchmarks/" + name); }

std::string DescribeTimes(const Comparison& comparison) {
  return DescribeTime(comparison.ours) + " against " + DescribeTime(comparison.theirs);
}

void ReportAtMost(const std::string& what, double figure, double target,
                  const std::string& remark) {
  PrintRow(what, figure, absl::StrFormat("<= %g", target), figure <= target ? "met" : "MISSED",
           remark);
}

void ReportAtLeast(const std::string& what, double figure, double target,
                   const std::string& remark) {
  PrintRow(what, figure, absl::StrFormat(">= %g", target), figure >= target ? "met" : "MISSED",
           remark);
}

void Report(const std::string& what, double figure, const std::string& remark) {
  PrintRow(what, figure, "", "", remark);
}

}  // namespace puzzled::testing

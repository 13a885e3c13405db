// The contract suite. What shows from outside is checked here, for any plugin. The laws about a
// puzzle's rules need its states, so the SDK checks those within the plugin.

#include <unistd.h>

#include <limits>
#include <utility>

#include "absl/algorithm/container.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "client/console.h"
#include "client/private_daemon.h"
#include "client/replay_call.h"
#include "client/tools/tools.h"
#include "common/arguments.h"
#include "common/features.h"
#include "common/plugin_files.h"
#include "common/status_macros.h"
#include "common/text.h"
#include "common/units.h"

namespace puzzled::client {
namespace {

// A plugin that spins must fail, not hang.
constexpr auto kTimeLimit = std::chrono::minutes(2);

class ContractSuite {
 public:
  ContractSuite(Target target, std::string name)
      : target_(std::move(target)), name_(std::move(name)) {}

  // Stops at the first broken law, since the rest may depend on it.
  CommandResult Run() {
    ASSIGN_OR_RETURN(Connection connection, Connection::Open(target_, name_));
    const bool sound =
        Holds("load", "it loads, has its file's name and answers its example", Load(connection)) &&
        Holds("determinism", "one request gives one path, warm or cold, at any thread count",
              CheckDeterminism(connection)) &&
        (!HasMethod(solver_, "Replay") ||
         Holds("lines", "the format `lines` agrees with solve", CheckLines(connection))) &&
        RulesHold(connection);
    RETURN_IF_ERROR(Print(
        absl::StrCat(Table(rows_), "\n", sound ? Printable(Success()) : Printable(fault_), "\n")));
    return sound ? ExitStatus::kDone : ExitStatus::kNo;
  }

 private:
  // With the abilities, since a member whose name is misspelt is simply not found.
  std::string Success() const {
    const auto& abilities = solver_.abilities();
    std::string kept = " keeps the contract";
    if (!skipped_.empty()) {
      kept =
          absl::StrCat(" keeps the laws that were tried; skipped: ", absl::StrJoin(skipped_, ", "));
    }
    return absl::StrCat(name_, kept, "; abilities found: ",
                        abilities.empty() ? "none" : absl::StrJoin(abilities, ", "));
  }

  bool Holds(const std::string& law, const std::string& statement, const absl::Status& status) {
    rows_.push_back({status.ok() ? "ok" : "FAILED", law, statement});
    if (!status.ok()) {
      fault_ = absl::StrCat(name_, " breaks the law \"", law, "\": ", status.message());
    }
    return status.ok();
  }

  static v1::Limits Limits(uint32_t threads) {
    v1::Limits limits;
    *limits.mutable_timeout() = ToProto(kTimeLimit);
    limits.set_threads(threads);
    return limits;
  }

  absl::Status Load(Connection& connection) {
    ASSIGN_OR_RETURN(solver_, connection.DescribeSolver(name_));
    ASSIGN_OR_RETURN(answer_, SolveExample(connection, 1));
    return absl::OkStatus();
  }

  // The cost, the step count or -1, and then the path.
  absl::StatusOr<std::vector<std::string>> SolveExample(Connection& connection, uint32_t threads) {
    v1::SolveRequest request;
    request.set_solver(name_);
    *request.mutable_arguments() = solver_.example();
    *request.mutable_limits() = Limits(threads);
    request.set_max_path_steps(100'000);
    std::vector<std::string> answer = {"-1"};
    RETURN_IF_ERROR(connection.Solve(request, [&](const v1::SolveResponse& response) {
      for (const v1::Step& step : response.path()) {
        answer.push_back(absl::StrCat(step.move(), " ", step.state()));
      }
      const v1::SolveResult& result = response.result();
      if (result.has_steps()) {
        answer[0] = absl::StrCat(result.has_cost() ? result.cost() : result.steps());
      }
      return absl::OkStatus();
    }));
    return answer;
  }

  absl::Status CheckDeterminism(Connection& warm) {
    ASSIGN_OR_RETURN(Connection cold, Connection::Open(target_, name_));
    for (const auto& [connection, threads] : {std::pair{&warm, 1}, {&warm, 4}, {&cold, 1}}) {
      ASSIGN_OR_RETURN(const std::vector<std::string> again, SolveExample(*connection, threads));
      if (again == answer_) continue;
      return absl::InternalError(absl::StrCat("its example gives ",
                                              Quoted(absl::StrJoin(answer_, ", ")), ", and then ",
                                              Quoted(absl::StrJoin(again, ", "))));
    }
    return absl::OkStatus();
  }

  absl::Status CheckLines(Connection& connection) {
    std::string line, output;
    for (const auto& [name, value] : solver_.example()) {
      absl::StrAppend(&line, name, "=", QuoteIfSpaced(value), " ");
    }
    if (line.empty()) return absl::OkStatus();  // A blank line is no case.
    ASSIGN_OR_RETURN(InputFile input, InputFile::FromBytes("its example", line));
    const auto keep = [&](absl::string_view piece) {
      absl::StrAppend(&output, piece);
      return absl::OkStatus();
    };
    ASSIGN_OR_RETURN(const CaseSetup setup,
                     CaseSetup::Create(connection, {name_, "lines", {}, Limits(1)}));
    ASSIGN_OR_RETURN(
        const ReplayEnd end,
        RunReplay(connection, {.start = setup.start, .input = input, .on_output = keep}));
    if (end.error) return absl::InternalError(DescribeError(*end.error, input));
    if (output == answer_[0] + "\n") return absl::OkStatus();
    return absl::InternalError(
        absl::StrCat("for its example it prints ", Quoted(output), ", not ", answer_[0]));
  }

  bool RulesHold(Connection& connection) {
    if (!HasMethod(solver_, "TestRules")) {
      rows_.push_back(
          {"skipped", "rules", "the plugin has no self-check, which the SDK would add"});
      return true;
    }
    v1::TestRulesRequest request;
    request.set_solver(name_);
    *request.mutable_limits() = Limits(2);
    const auto is_unbounded = [](const v1::Parameter& parameter) {
      return parameter.has_min() && parameter.min() == std::numeric_limits<int64_t>::min();
    };
    if (const auto open = absl::c_find_if(solver_.parameters(), is_unbounded);
        open != solver_.parameters().end() && isatty(STDERR_FILENO) != 0) {
      Warn(open->name() +
           " has no Bounds, so negative and large values are tried; that can be slow");
    }
    const absl::StatusOr<v1::TestRulesResponse> response = connection.TestRules(request);
    if (!response.ok()) {
      return Holds("rules", "the rules run on small instances", response.status());
    }
    return absl::c_all_of(response->laws(), [&](const v1::LawReport& law) { return Report(law); });
  }

  // False if the law is broken.
  bool Report(const v1::LawReport& law) {
    if (law.instances() == 0 && law.skipped() == 0) return true;
    if (law.instances() == 0) {
      rows_.push_back({"skipped", law.name(),
                       absl::StrCat(law.statement(), " (too long a search on each of ",
                                    Counted(law.skipped(), "instance"), ")")});
      skipped_.push_back(law.name());
      return true;
    }
    std::string tried = Counted(law.instances(), "instance");
    if (law.skipped() > 0) absl::StrAppend(&tried, "; ", law.skipped(), " more skipped");
    absl::Status status;
    if (!law.error().empty()) {
      status = absl::InternalError(absl::StrCat("with ", law.instance(), ", ", law.error()));
    }
    return Holds(law.name(), absl::StrCat(law.statement(), " (", tried, ")"), status);
  }

  const Target target_;
  const std::string name_;
  v1::Solver solver_;
  std::vector<std::string> answer_;
  std::vector<std::vector<std::string>> rows_;
  std::vector<std::string> skipped_;  // The laws that no instance was small enough for.
  std::string fault_;
};

}  // namespace

CommandResult TestPlugin(const Target& target, const std::string& file) {
  RETURN_IF_ERROR(CheckPluginFile(file, "name the plugin's file"));
  const Target own = {.server = "",
                      .plugin_file = file,
                      .sandbox = target.sandbox,
                      .max_table_memory = target.max_table_memory};
  return ContractSuite(own, SolverNameOf(file)).Run();
}

}  // namespace puzzled::client

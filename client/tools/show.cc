#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "client/console.h"
#include "client/tools/pictures/storyboard.h"
#include "client/tools/save_file.h"
#include "client/tools/tools.h"

namespace puzzled::client {
namespace {

std::string DescribeOutcome(const v1::SolveResult& result) {
  if (result.has_steps()) return DescribeLength(result);
  if (result.has_best()) return DescribeLength(result.best()) + "; not proved to be the best";
  return result.outcome() == v1::OUTCOME_UNSOLVABLE ? "unsolvable" : "not solved within the limit";
}

}  // namespace

CommandResult SolveAndDraw(const Target& target, const InstanceOptions& instance,
                           SolveOptions options, bool show, const std::string& svg) {
  const std::filesystem::path folder = std::filesystem::path(svg).parent_path();
  if (std::error_code ignored; !folder.empty() && !is_directory(folder, ignored)) {
    return absl::InvalidArgumentError("--svg: there is no folder " + folder.string());
  }
  if (svg == "-")
    return absl::InvalidArgumentError("--svg: name a file, since standard output has the path");
  options.max_pictures = 60;
  options.draw = [&](const Solution& solution) {
    Storyboard storyboard = Sketch(solution);
    if (show && !instance.json) RETURN_IF_ERROR(Print("\n" + DrawInText(storyboard)));
    if (svg.empty()) return absl::OkStatus();
    storyboard.title =
        absl::StrCat(instance.solver, " ", Printable(absl::StrJoin(instance.arguments, " "), 60),
                     ": ", DescribeOutcome(solution.result));
    return SaveFile(svg, DrawInSvg(storyboard), /*overwrite=*/true);
  };
  return Solve(target, instance, options);
}

}  // namespace puzzled::client

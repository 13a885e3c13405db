#include "client/tools/show.h"

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "client/console.h"
#include "client/tools/save_file.h"

namespace puzzled::client {
namespace {

std::string DescribeOutcome(const v1::SolveResult& result) {
  if (result.has_steps()) return DescribeLength(result);
  if (result.has_best()) return DescribeLength(result.best()) + "; not proved to be the best";
  return result.outcome() == v1::OUTCOME_UNSOLVABLE ? "unsolvable" : "not solved within the limit";
}

}  // namespace

absl::Status CheckSvgPath(const PictureOptions& pictures) {
  const std::filesystem::path folder = std::filesystem::path(pictures.svg).parent_path();
  if (std::error_code ignored; !folder.empty() && !is_directory(folder, ignored)) {
    return absl::InvalidArgumentError("--svg: there is no folder " + folder.string());
  }
  if (pictures.svg != "-") return absl::OkStatus();
  return absl::InvalidArgumentError("--svg: name a file, since standard output has the answer");
}

absl::Status SaveSvg(Storyboard storyboard, const InstanceOptions& instance,
                     const std::string& caption, const PictureOptions& pictures) {
  if (pictures.svg.empty()) return absl::OkStatus();
  const std::string arguments = Printable(absl::StrJoin(instance.arguments, " "), 60);
  storyboard.title =
      absl::StrCat(instance.solver, arguments.empty() ? "" : " ", arguments, ": ", caption);
  return SaveFile(pictures.svg, DrawInSvg(storyboard), /*overwrite=*/true);
}

CommandResult SolveAndDraw(const Target& target, const InstanceOptions& instance,
                           SolveOptions options, const PictureOptions& pictures) {
  RETURN_IF_ERROR(CheckSvgPath(pictures));
  options.max_pictures = 60;
  options.draw = [&](const PicturedResult& solution) {
    const Storyboard storyboard = Sketch(solution);
    if (pictures.show && !instance.json) RETURN_IF_ERROR(Print("\n" + DrawInText(storyboard)));
    return SaveSvg(storyboard, instance, DescribeOutcome(solution.result), pictures);
  };
  return Solve(target, instance, options);
}

}  // namespace puzzled::client

#include "client/tools/test_folder.h"

#include <algorithm>
#include <array>
#include <cstring>
#include <string>

#include "absl/algorithm/container.h"
#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"

namespace puzzled::client {
namespace {

namespace fs = std::filesystem;

struct Renaming {
  absl::string_view from;
  absl::string_view to;
};
constexpr auto kRenamings = std::to_array<Renaming>({{"in", "ans"},
                                                     {"in", "out"},
                                                     {"IN", "ANS"},
                                                     {"IN", "OUT"},
                                                     {"input", "output"},
                                                     {"input", "answer"},
                                                     {"input", "expected"},
                                                     {"inputs", "outputs"},
                                                     {"Input", "Output"},
                                                     {"INPUT", "OUTPUT"}});

// Renames the last such word that has no letter beside it.
std::string Renamed(std::string name, Renaming renaming) {
  const size_t size = renaming.from.size();
  for (size_t at = name.size(); at > 0;) {
    --at;
    if (name.compare(at, size, renaming.from.data(), size) != 0) continue;
    if ((at > 0 && absl::ascii_isalpha(name[at - 1])) || absl::ascii_isalpha(name[at + size])) {
      continue;
    }
    return name.replace(at, size, renaming.to.data(), renaming.to.size());
  }
  return name;
}

bool EndsInDotIn(const fs::path& path) {
  return absl::EqualsIgnoreCase(path.extension().native(), ".in");
}

// Such as 01 or input1.txt. Its answers are then missing, and it is not just some other file.
bool IsNumberedInput(const fs::path& path) {
  const std::string name = absl::AsciiStrToLower(path.filename().native());
  const bool has_number = absl::c_any_of(name, absl::ascii_isdigit);
  return absl::c_all_of(name, absl::ascii_isdigit) ||
         (has_number && absl::StartsWith(name, "input"));
}

}  // namespace

std::optional<fs::path> FindAnswers(const fs::path& input) {
  std::vector<fs::path> candidates;
  for (const char* extension : {".ans", ".out", ".ANS", ".OUT", ".a"}) {
    const bool fits = EndsInDotIn(input) || !input.has_extension();
    if (fits) candidates.push_back(fs::path(input).replace_extension(extension));
  }
  const fs::path folder = input.parent_path();
  for (const Renaming renaming : kRenamings) {
    const std::string name = Renamed(input.filename(), renaming);
    candidates.push_back(folder / name);
    candidates.push_back(folder.parent_path() / Renamed(folder.filename(), renaming) / name);
  }
  for (const fs::path& candidate : candidates) {
    std::error_code ignored;
    if (candidate != input && fs::exists(candidate, ignored)) return candidate;
  }
  return std::nullopt;
}

absl::StatusOr<std::vector<fs::path>> FindInputs(const fs::path& root) {
  std::error_code error;
  if (!fs::is_directory(root, error)) return std::vector{root};
  std::vector<fs::path> files;
  for (fs::recursive_directory_iterator
           item(root, fs::directory_options::follow_directory_symlink, error),
       end;
       !error && item != end; item.increment(error)) {
    std::error_code shows_in_open;
    // An archive made on a Mac has a hidden twin of each file.
    const bool is_twin = item->path().filename().native().starts_with("._");
    if (!item->is_directory(shows_in_open) && !is_twin) files.push_back(item->path());
  }
  if (error) return absl::InvalidArgumentError(absl::StrCat(root.native(), ": ", error.message()));

  const bool has_dot_in = absl::c_any_of(files, EndsInDotIn);
  std::erase_if(files, [&](const fs::path& file) {
    if (has_dot_in) return !EndsInDotIn(file) && !(IsNumberedInput(file) && FindAnswers(file));
    return !IsNumberedInput(file) && !FindAnswers(file);
  });
  if (files.empty()) {
    return absl::InvalidArgumentError(
        root.native() +
        " has no .in files, and no pairs such as 01 and 01.a, or input1.txt and output1.txt");
  }
  std::sort(files.begin(), files.end(), [](const fs::path& a, const fs::path& b) {
    return strverscmp(a.c_str(), b.c_str()) < 0;
  });
  return files;
}

}  // namespace puzzled::client

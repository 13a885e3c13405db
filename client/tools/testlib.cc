#include "client/tools/testlib.h"

#include <algorithm>
#include <array>
#include <fstream>

#include "absl/algorithm/container.h"
#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "client/tools/save_file.h"
#include "common/text.h"

namespace puzzled::client {
namespace {

constexpr char kXmlStart[] = R"(<?xml version="1.0" encoding="windows-1251"?><result outcome = ")";

// In ASCII, since the report names another encoding than ours.
std::string AsXmlText(absl::string_view text) {
  std::string xml;
  while (!text.empty()) {
    const Utf8Character character = FirstCharacter(text);
    const bool is_plain = absl::ascii_isascii(text[0]) && !absl::StrContains("<>&\"", text[0]);
    xml += is_plain ? std::string(1, text[0]) : absl::StrCat("&#", uint32_t{character.code}, ";");
    text.remove_prefix(character.size);
  }
  return xml;
}

}  // namespace

bool AsksForTestlib(const std::vector<std::string>& words) {
  const std::array<std::string, 2> apart = {"--checker", "testlib"};
  return absl::c_linear_search(words, "--checker=testlib") ||
         absl::c_search(words, apart) != words.end();
}

bool TakeTestlibOptions(std::vector<std::string>& words) {
  // They say which test this is, and every test is checked alike.
  for (const char* option : {"--testset", "--group"}) {
    for (auto found = absl::c_find(words, option); found != words.end();
         found = absl::c_find(words, option)) {
      words.erase(found, found + std::min<std::ptrdiff_t>(2, words.end() - found));
    }
  }
  return std::erase(words, "-appes") + std::erase(words, "-APPES") > 0;
}

absl::Status WriteTestlibReport(const std::string& path, bool xml, ExitStatus status,
                                const std::string& text) {
  constexpr std::array kOutcomes = {"accepted", "wrong-answer", "presentation-error", "fail"};
  if (!xml) return SaveFile(path, text, /*overwrite=*/true);
  const char* const outcome = kOutcomes.at(static_cast<size_t>(status));
  return SaveFile(path, absl::StrCat(kXmlStart, outcome, "\">", AsXmlText(text), "</result>\n"),
                  /*overwrite=*/true);
}

bool IsTestlibReport(const std::string& path) {
  std::array<char, sizeof kXmlStart> start = {};
  std::ifstream(path).read(start.data(), start.size() - 1);
  const std::array starts = {"accepted: ", "wrong answer ", "malformed output ",
                             "failed: ", +kXmlStart};
  return absl::c_any_of(starts,
                        [&](const char* one) { return absl::StartsWith(start.data(), one); });
}

}  // namespace puzzled::client

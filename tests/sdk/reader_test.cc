#include "puzzled/internal/formats/reader.h"

#include <random>
#include <string>

#include "absl/strings/str_replace.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "puzzled/internal/formats/cases.h"

namespace puzzled::internal {
namespace {

using ::testing::StartsWith;
using namespace std::string_literals;

enum Layout { kToEnd, kCounted, kTerminated, kSquares };

// The cases of two values each that were read, as "1 2|", and then any error as "LINE: message".
std::string ReadAll(Reader& reader, Layout layout) {
  std::string read;
  Cases cases(reader, layout == kCounted ? Cases::kCountedValues : Cases::kValues);
  while (cases.Begin()) {
    Square first, second;
    if (layout == kSquares) {
      reader(first, second);
    } else {
      reader(first.x, second.x);
    }
    if (!cases.End()) break;
    if (layout == kTerminated && first.x == 0 && second.x == 0) {
      cases.Terminate();
      continue;
    }
    read += layout == kSquares ? absl::StrCat(first.Text(), " ", second.Text(), "|")
                               : absl::StrCat(first.x, " ", second.x, "|");
  }
  if (const auto& error = reader.error()) absl::StrAppend(&read, error->line, ": ", error->message);
  return read;
}

std::string ReadInBlocks(absl::string_view file, Layout layout, size_t block_size) {
  Reader reader([&]() -> std::optional<absl::string_view> {
    if (file.empty()) return std::nullopt;
    const absl::string_view block = file.substr(0, block_size);
    file.remove_prefix(block.size());
    return block;
  });
  return ReadAll(reader, layout);
}

// The result must not depend on where the blocks are cut.
std::string Read(const std::string& file, Layout layout = kToEnd) {
  const std::string whole = ReadInBlocks(file, layout, file.size());
  for (const size_t block_size : {1, 2, 3, 5, 7}) {
    EXPECT_EQ(ReadInBlocks(file, layout, block_size), whole) << ::testing::PrintToString(file);
  }
  return whole;
}

std::string Wide(std::u16string_view text, bool big_endian, size_t unit_size = 2) {
  std::string bytes;
  for (const char16_t unit : text) {
    std::string next = {static_cast<char>(unit & 0xFF), static_cast<char>(unit >> 8)};
    next.resize(unit_size);
    bytes += big_endian ? std::string(next.rbegin(), next.rend()) : next;
  }
  return bytes;
}

TEST(Reader, ReadsFilesAsPeopleSaveThem) {
  const std::string clean = "2\n-5 17\n1033 8179\n";
  const auto with = [&](const char* from, const char* to) {
    return absl::StrReplaceAll(clean, {{from, to}});
  };
  const std::u16string_view wide = u"\uFEFF2\r\n−5\u00A017\r\n1033 8179\r\n";
  for (const std::string& file : {clean,
                                  with("\n", "\r\n"),
                                  with("\n", "\r"),
                                  with("\n", "\n\n \n"),
                                  with("\n", " \t\n"),
                                  with("\n", " "),
                                  with("\n", ",\n"),
                                  with(" ", "\t"),
                                  with(" ", ","),
                                  with(" ", ", "),
                                  with(" ", ";"),
                                  with(" ", "\n"),
                                  with(" ", "\u00A0"),
                                  with(" ", "\xA0"),
                                  with(" ", "\u3000"),
                                  with(" ", "，"),
                                  with("-", "−"),
                                  with("-", "–"),
                                  with("17", "１７"),
                                  with(" 17", " +17"),
                                  with(" 17", " \"17\""),
                                  with(" 17", " 0017"),
                                  "\uFEFF" + clean,
                                  clean + "\x1A",
                                  clean + "\x1A\r\n",
                                  with("8179\n", "8179"),
                                  with("8179\n", "8179\x1A"),
                                  "Sample Input\n" + clean,
                                  "\nInput:\r\n" + clean,
                                  "Input: " + clean,
                                  "SAMPLE INPUT 1\n" + clean,
                                  "\uFEFFSample Input #2:\n\n" + clean,
                                  Wide(wide, false),
                                  Wide(wide, true),
                                  Wide(wide.substr(1), false),
                                  Wide(wide.substr(1), true),
                                  Wide(wide, false, 4),
                                  Wide(wide, true, 4),
                                  Wide(wide, false) + "\x1A"}) {
    EXPECT_EQ(Read(file, kCounted), "-5 17|1033 8179|") << ::testing::PrintToString(file);
  }
}

TEST(Reader, ReadsSquaresAsPeopleWriteThem) {
  for (const char* file : {"e2 e4\n", "E2 E4", "e2e4\n", "E2E4", "e2,e4", "ｅ２\tｅ４", "e2\ne4"}) {
    EXPECT_EQ(Read(file, kSquares), "e2 e4|") << file;
  }
  EXPECT_EQ(Read("e10 e2e12 a1", kSquares), "e10 e2|e12 a1|");
  EXPECT_EQ(Read("e2 e4\ne2 e4x", kSquares), "e2 e4|2: \"e4x\" is not a square such as e2");
  EXPECT_EQ(Read("52 54", kSquares), "1: \"52\" is not a square such as e2");
}

TEST(Reader, ReadsTheWholeRangeOfIntegers) {
  EXPECT_EQ(Read("-9223372036854775808 9223372036854775807\n"),
            "-9223372036854775808 9223372036854775807|");
  EXPECT_EQ(Read("1 2\n3 9223372036854775808\n"),
            "1 2|2: \"9223372036854775808\" is too large: it overflows 64 bits");
  EXPECT_THAT(Read("18446744073709551621 1\n"),
              StartsWith("1: \"18446744073709551621\" is too large"));
}

TEST(Reader, RefusesWhatIsNotAnInteger) {
  for (const char* word : {"1.5", "1e3", "0x10", "-", "--5", "5-", "12abc", "1'000", "½"}) {
    EXPECT_EQ(Read(absl::StrCat("1 2\r\n\r\n3 ", word, "\n")),
              absl::StrCat("1 2|3: \"", word, "\" is not a whole number"));
  }
  EXPECT_EQ(Read("1 2\nSample Output\n1\n"), "1 2|");
  EXPECT_EQ(Read("Input 5\n17\n3\n"), "1: \"Input\" is not a whole number");
  EXPECT_EQ(Read("Input 5 17\n"), "1: \"Input\" is not a whole number");
}

TEST(Reader, NeverSplitsANumberAtAThousandsSeparator) {
  for (const char* line :
       {"1,000 2,000", "1,500 2,500", "1,500, 2,500", "1,500;2,500", "1,500,2,500", "7 1,500",
        "1,000", "1,234,567", "\"1,500\",\"7\"", "-1,500 7", "1 000 2 000", "7,1,500"}) {
    const std::string read = Read(absl::StrCat("5 17\n", line, "\n8 9\n"));
    EXPECT_THAT(read, StartsWith("5 17|2: \"" + std::string(line) +
                                 "\" seems to hold a number with a thousands"));
  }
  EXPECT_THAT(Read("7\n1,500\n9\n"), StartsWith("2: \"1,500\" seems"));
  EXPECT_THAT(Read("1,500\n5 17\n", kCounted), StartsWith("1: \"1,500\" seems"));
}

TEST(Reader, BelievesANoBreakSpaceOnlyBetweenTheValuesOfOneCase) {
  EXPECT_EQ(Read("\u00A05\u00A0170\u00A0\n"), "5 170|");
  EXPECT_THAT(Read("12\u202F345 67\u202F890\n"), StartsWith("1: \"12 345 67 890\" seems"));
  EXPECT_THAT(Read("7 1\u00A0500\n9\n"), StartsWith("1: \"7 1 500\" seems"));
}

TEST(Reader, BelievesCommasBetweenTheValuesOfOneCase) {
  EXPECT_EQ(Read("100,200\n5,170,\n1033,8179\n1,2 3,4\n5, 100"),
            "100 200|5 170|1033 8179|1 2|3 4|5 100|");
}

TEST(Reader, HoldsAFileToItsCount) {
  EXPECT_EQ(Read("0\n", kCounted), "");
  EXPECT_EQ(Read("3\n1 2\n3 4\n", kCounted),
            "1 2|3 4|1: the count is 3, but the file ends after 2 cases");
  EXPECT_EQ(Read("1\n1 2\n\n3 4\n", kCounted),
            "1 2|4: there are more cases than the 1 counted on line 1");
  EXPECT_EQ(Read(" \n", kCounted),
            "1: the file is empty, but this format begins with the number of cases");
  EXPECT_EQ(Read("1033 8179\n1373 8017\n", kCounted),
            "1: the count seems to be missing: this format begins with the number of cases");
  EXPECT_THAT(Read("1033 8179\n", kCounted), ::testing::HasSubstr("is the count missing?"));
  EXPECT_THAT(Read("-1\n", kCounted), StartsWith("1: -1 is negative"));
}

TEST(Reader, HoldsAFileToItsTerminator) {
  EXPECT_EQ(Read("1 2\n0 0\n\n", kTerminated), "1 2|");
  EXPECT_EQ(Read("1 2\n", kTerminated), "1 2|");
  EXPECT_EQ(Read("1 2\n0 0\n3 4\n", kTerminated),
            "1 2|3: there is more after the terminator on line 2, which ends the cases");
}

TEST(Reader, RefusesHalfACase) {
  EXPECT_EQ(Read("1 2\r3\r\r"), "1 2|2: the file ends in the middle of a case, after 1 value");
}

TEST(Reader, RefusesBinaryFilesAfterTheCasesBefore) {
  EXPECT_EQ(Read("1 2\n3 4\0005\n"s),
            "1 2|2: this is a binary file, not text: it holds the byte 0x00");
  EXPECT_EQ(Read("1 2\n-3 4 \0\n"s),
            "1 2|-3 4|2: this is a binary file, not text: it holds the byte 0x00");
  EXPECT_THAT(Read("\177ELF\2\1\1"), StartsWith("1: this is a binary file"));
  EXPECT_THAT(Read("\x89PNG\r\n\x1A\n\0\0"s), StartsWith("3: this is a binary file"));
  EXPECT_THAT(Read(std::string(100, '\0')), StartsWith("1: this is a binary file"));
  EXPECT_EQ(Read("1 2\n\x1A\n3 4\n"),
            "1 2|3: text follows a Ctrl-Z, which marks the end of the file");
  EXPECT_EQ(Read(Wide(u"\uFEFF1 2\n3 4", false) + "5"),
            "1 2|2: the file ends in the middle of a character");
}

TEST(Reader, RefusesAnEndlessTokenAtOnce) {
  for (const char filler : {'7', 'x'}) {
    const std::string block(100, filler);
    int blocks = 0;
    Reader reader([&]() -> std::optional<absl::string_view> {
      ++blocks;
      return block;
    });
    EXPECT_THAT(ReadAll(reader, kToEnd), ::testing::EndsWith("...\" is too long to be a value"));
    EXPECT_LT(blocks, 10);
  }
}

TEST(Reader, ReadsWordsAndCharacters) {
  std::optional<absl::string_view> file = "#.@\r\n#. X\r\né";
  Reader reader([&] { return std::exchange(file, std::nullopt); });
  std::string word;
  char a = 0, b = 0, c = 0;
  reader(word, a, b, c);
  EXPECT_EQ(word + a + b + c, "#.@#.X");
  ASSERT_FALSE(reader.error());
  reader(a);
  EXPECT_EQ(reader.error().value().line, 3);
}

TEST(Reader, NeverWaitsBeyondTheLineThatEndsACase) {
  for (const char* line : {"5 17\n", "5 17\r", "5,170\n", "Input:\n5 017,\n", "５ １７\n"}) {
    int reads = 0;
    Reader reader(
        [&]() -> std::optional<absl::string_view> { return ++reads == 1 ? line : "\n\1"; });
    Cases cases(reader, Cases::kValues);
    ASSERT_TRUE(cases.Begin());
    int from = 0, to = 0;
    reader(from, to);
    cases.End();
    EXPECT_EQ(reads, 1) << line;
  }
}

TEST(Reader, GivesOneResultForRandomBytesWhereverTheyAreCut) {
  const std::vector<std::string> pieces = {
      "1", "23", "456", "000",  " ",        " ",    "\n",   "\r",   ",",   ",",
      ";", "-",  "e",   "\x1A", "\xC2\xA0", "\xE2", "\xFF", "\xFE", "\0"s, "Input:"};
  std::mt19937 random(7);
  for (int i = 0; i < 20'000 && !HasFailure(); ++i) {
    std::string file;
    const size_t variety = i % 2 == 0 ? 10 : pieces.size();
    for (auto n = random() % 16; n > 0; --n) file += pieces[random() % variety];
    Read(file, static_cast<Layout>(i / 2 % 4));
  }
}

}  // namespace
}  // namespace puzzled::internal

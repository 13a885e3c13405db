#include "common/text.h"

#include "common/units.h"
#include "gtest/gtest.h"
#include "puzzled/internal/rules/text_buffer.h"

namespace puzzled {
namespace {

TEST(Text, PrintableEscapesWhatCouldDriveATerminalOrBreakUtf8) {
  EXPECT_EQ(Printable("caf\xC3\xA9 \x1B[2J\n\xC2\x9B"), "caf\xC3\xA9 \\x1b[2J\\x0a\\xc2\\x9b");
  for (const char* bad : {"\xFF", "\xC0\x80", "\xED\xA0\x80", "\xF4\x90\x80\x80", "\xE2\x82"}) {
    EXPECT_FALSE(IsUtf8(bad));
    EXPECT_TRUE(IsUtf8(Printable(bad)));
  }
  EXPECT_EQ(Printable("ééé", 3), "éé...");
}

TEST(Text, ReadsUtf8OfEveryLength) {
  const std::vector<std::pair<char32_t, std::string>> characters = {
      {0x7F, "\x7F"},     {0x80, "\u0080"},        {0x7FF, "\u07FF"},       {0x800, "\u0800"},
      {0xFFFF, "\uFFFF"}, {0x10000, "\U00010000"}, {0x10FFFF, "\U0010FFFF"}};
  for (const auto& [code, text] : characters) {
    EXPECT_EQ(FirstCharacter(text + "é").code, code);
    EXPECT_EQ(FirstCharacter(text + "é").size, text.size());
  }
}

TEST(Text, OutputJoinsPieces) {
  internal::TextBuffer out;
  out("a", std::string("b"), std::string_view("c"), ' ', 7, ' ',
      std::numeric_limits<int64_t>::min(), ' ', std::numeric_limits<uint64_t>::max());
  EXPECT_EQ(out.text(), "abc 7 -9223372036854775808 18446744073709551615");
}

TEST(Units, ReadsSizes) {
  EXPECT_EQ(ParseSize("4096").value(), 4096);
  EXPECT_EQ(ParseSize("512M").value(), 512 << 20);
  EXPECT_EQ(ParseSize("1.5gib").value(), 1536 << 20);
  EXPECT_EQ(ParseSize(FormatSize(3 << 20)).value(), 3 << 20);
  for (const char* bad : {"", "0", "-1M", "M", "nan", "12X"}) {
    EXPECT_FALSE(ParseSize(bad).ok()) << bad;
  }
}

TEST(Units, ReadsTimes) {
  EXPECT_EQ(ParseDuration("250ms").value(), std::chrono::milliseconds(250));
  EXPECT_EQ(ParseDuration("1.5").value(), std::chrono::milliseconds(1500));
  EXPECT_EQ(ParseDuration("99999999999h").value(), kMaxDuration);
  EXPECT_EQ(FromProto(ToProto(std::chrono::milliseconds(1500))), std::chrono::milliseconds(1500));
  for (const char* bad : {"", "0", "-1s", "soon"}) EXPECT_FALSE(ParseDuration(bad).ok()) << bad;
}

}  // namespace
}  // namespace puzzled

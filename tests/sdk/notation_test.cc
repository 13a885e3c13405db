#include "puzzled/notation.h"

#include "absl/strings/str_cat.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"

namespace puzzled {
namespace {

using ::testing::HasSubstr;

// Each turn as its name and amount; or the error.
std::string Read(const std::string& text, Joining joining = Joining::kAnywhere) {
  const auto is_name = [](absl::string_view name) {
    return name == "R" || name == "U" || name == "Rw" || name == "2R" || name == "x";
  };
  const absl::StatusOr<std::vector<Turn>> turns = ParseTurns(text, is_name, "a turn", joining);
  if (!turns.ok()) return std::string(turns.status().message());
  std::string read;
  for (const Turn& turn : *turns) absl::StrAppend(&read, turn.name, turn.amount, " ");
  return read;
}

TEST(Notation, ReadsWhatCubersWrite) {
  EXPECT_EQ(Read("R U' Rw2 2R"), "R1 U-1 Rw2 2R1 ");
  EXPECT_EQ(Read("RU'R2',U'2"), "R1 U-1 R-2 U-2 ");
  EXPECT_EQ(Read("R’ U′ R` U´ R²"), "R-1 U-1 R-1 U-1 R2 ");
  EXPECT_EQ(Read("(R U)2 (R U2)'"), "R1 U1 R1 U1 U-2 R-1 ");
  EXPECT_EQ(Read("[R, U]"), "R1 U1 R-1 U-1 ");
  EXPECT_EQ(Read("[Rw: [R, U2]]"), "Rw1 R1 U2 R-1 U-2 Rw-1 ");
  EXPECT_EQ(Read("R // the cross (easy\nU // done"), "R1 U1 ");
  EXPECT_EQ(Read(" "), "");
}

TEST(Notation, RefusesWhatPeopleWriteWithTwoMeanings) {
  for (const char* text : {"(R U)x6", "(R U) x6", "(R U) x2", "[R, U]x2"}) {
    EXPECT_THAT(Read(text), HasSubstr("could mean times")) << text;
  }
  EXPECT_EQ(Read("(R U) x U"), "R1 U1 x1 U1 ");
  EXPECT_THAT(Read("[R]"), HasSubstr("can mean a rotation"));
  EXPECT_THAT(Read("UR UR UR"), HasSubstr("\"UR\""));
  EXPECT_THAT(Read("UR", Joining::kAfterMark), HasSubstr("\"UR\" is not a turn"));
  EXPECT_EQ(Read("U'R2U", Joining::kAfterMark), "U-1 R2 U1 ");
}

TEST(Notation, SaysWhatIsWrong) {
  EXPECT_EQ(Read("R Q2 U"), "\"Q2\" is not a turn");
  EXPECT_THAT(Read("(R U"), HasSubstr("never closed"));
  EXPECT_THAT(Read("R U)"), HasSubstr("closes no bracket"));
  EXPECT_THAT(Read("[R, U, R]"), HasSubstr("[A, B] or [A: B]"));
  EXPECT_THAT(Read("(((R U)999)999)999"), HasSubstr("more than 100000 turns"));
  EXPECT_THAT(Read("R99999999999999999999"), HasSubstr("an amount is over"));
  EXPECT_THAT(Read(std::string(100'000, '(')), HasSubstr("deep"));
}

}  // namespace
}  // namespace puzzled

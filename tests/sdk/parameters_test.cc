#include "tests/puzzles/oracle.h"

namespace puzzled::testing {
namespace {

struct Everything {
  enum class Metric { kHalf, kQuarter };

  int size = 0;
  uint8_t small = 7;
  std::string word = "start";
  Metric metric = Metric::kQuarter;
  bool wrap = false;
  std::vector<int> heights = {1, 2};
  std::vector<Square> walls = {};

  void Parameters(auto declare) {
    declare.Required("size", size, Bounds{-5, 5}, "how large");
    declare("small", small, "a byte");
    declare("word", word, "any word");
    declare("metric", metric, OneOf{"half", "quarter"}, "what a move is");
    declare("wrap", wrap, OneOf{"no", "yes"}, "whether the edges join");
    declare("heights", heights, Bounds{1, 9}, "the towers");
    declare("walls", walls, "the walls");
  }

  absl::Status Prepare() const {
    return wrap && size < 2 ? Invalid("wrap: it needs a size of 2 or more") : absl::OkStatus();
  }
};

TEST(Parameters, AreSetByPositionThenByName) {
  const Everything set =
      Parse<Everything>(R"(3 200 "two words" walls="E2 30,40" metric=HALF wrap=yes heights=)")
          .value();
  EXPECT_EQ(set.size, 3);
  EXPECT_EQ(set.small, 200);
  EXPECT_EQ(set.word, "two words");
  EXPECT_EQ(set.metric, Everything::Metric::kHalf);
  EXPECT_TRUE(set.wrap);
  EXPECT_TRUE(set.heights.empty());
  EXPECT_EQ(set.walls, (std::vector<Square>{{5, 2}, {30, 40}}));
}

TEST(Parameters, DefaultToTheFieldsInitialValues) {
  std::vector<std::string> described;
  Everything changed = {.small = 1};
  const internal::FieldsOf fields(changed);
  for (const internal::ParameterInfo& info : fields.parameters()) {
    described.push_back(
        absl::StrCat(info.type, info.list ? "s " : " ", info.default_value.value_or("required")));
  }
  EXPECT_EQ(described,
            (std::vector<std::string>{"integer required", "integer 7", "word start",
                                      "choice quarter", "choice no", "integers 1 2", "squares "}));
  EXPECT_EQ(Parse<Everything>("-5")->heights, (std::vector<int>{1, 2}));
}

TEST(Parameters, RefusalsNameTheParameterTheValueAndTheRule) {
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"", "size: a value is required (how large)"},
      {"6", "size: 6 is out of range: it must be from -5 to 5"},
      {"4294967297", "size: 4294967297 is out of range: it must be from -5 to 5"},
      {"1 256", "small: 256 is out of range: it must be from 0 to 255"},
      {"1.5", "size: \"1.5\" is not a whole number"},
      {"99999999999999999999", "size: \"99999999999999999999\" is too large: it overflows 64 bits"},
      {"1 metric=halv", "metric: \"halv\" is not a choice; did you mean half?"},
      {"1 heights=\"3 10\"", "heights: 10 is out of range: it must be from 1 to 9"},
      {"1 wals=a1", "no parameter is called \"wals\"; did you mean walls?"},
      {"1 size=2", "size is given twice"},
      {"size=1 2", "\"2\" follows a name=value, so it needs a name too (a list goes in quotes)"},
      {"1 word=\"open", "a double quote is never closed"},
      {"1 wrap=yes", "wrap: it needs a size of 2 or more"},
      {"1 2 w half no 1 a1 extra",
       "\"extra\" is one value too many; the parameters by position are size, small, word, metric, "
       "wrap, "
       "heights, walls (a value with spaces goes in quotes)"},
  };
  for (const auto& [line, message] : cases) EXPECT_EQ(Refusal<Everything>(line), message);
}

}  // namespace
}  // namespace puzzled::testing

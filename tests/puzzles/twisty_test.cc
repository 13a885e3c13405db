#include "plugins/twisty/twisty.h"

#include <random>

#include "absl/strings/str_replace.h"
#include "gmock/gmock.h"
#include "puzzled/internal/permutes/model.h"
#include "tests/puzzles/oracle.h"

namespace puzzled::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

using TaggedTwisty = internal::Tagged<Twisty, Permutes<>, Facts>;

absl::StatusOr<TaggedTwisty> MakeTwisty(const std::string& definition, const std::string& scramble,
                                        const std::string& only = "", bool quarter = false) {
  const absl::StatusOr<twisty::Source> source = twisty::Source::Parse(definition);
  if (!source.ok()) return source.status();
  TaggedTwisty puzzle;
  puzzle.source = Shared(*source);
  puzzle.scramble = scramble;
  puzzle.only = only;
  puzzle.metric = quarter ? Twisty::Metric::kQuarter : Twisty::Metric::kHalf;
  absl::Status prepared = puzzle.Prepare();
  if (!prepared.ok()) return prepared;
  return puzzle;
}

Steps StepsFor(const std::string& definition, const std::string& scramble,
               const std::string& only = "", bool quarter = false) {
  return Solve(MakeTwisty(definition, scramble, only, quarter).value()).steps;
}

std::vector<std::string> MoveNames(const TaggedTwisty& puzzle) {
  std::vector<std::string> names;
  puzzle.Moves(puzzle.Start(),
               [&](const auto& /*next*/, const auto& name) { names.push_back(name); });
  return names;
}

TEST(Twisty, ReadsTheStickersThatItPrints) {
  std::mt19937 random(5);
  for (const char* cube : {"2x2x2", "3x3x3"}) {
    for (int trial = 0; trial < 50; ++trial) {
      std::string turns;
      for (int count = 0; count < 20; ++count) {
        turns += std::array{"U ", "R' ", "F2 ", "U' ", "R ", "F "}[random() % 6];
      }
      const TaggedTwisty turned = MakeTwisty(cube, turns).value();
      const std::string text = turned.Text(turned.Start());
      const std::string colours =
          absl::StrReplaceAll(text, {{"U", "w"}, {"R", "r"}, {"F", "g"}, {"D", "y"}, {",", ""}});
      EXPECT_EQ(MakeTwisty(cube, text).value().Start(), turned.Start()) << turns;
      EXPECT_EQ(MakeTwisty(cube, colours).value().Start(), turned.Start()) << turns;
    }
  }
}

TEST(Twisty, SaysWhyNoCubeHasTheseStickers) {
  const std::string rest = "DDDDDDDDDLLLLLLLLLBBBBBBBBB";
  for (const auto& [faces, why] : std::vector<std::pair<std::string, std::string>>{
           {"UUUUUUUUURRRRRRRRRFFFFFFFFU", "8 of F and 10 of U"},
           {"UUUUUUUUFURRRRRRRRFFRFFFFFF", "a corner is twisted"},
           {"UUUUURUUURURRRRRRRFFFFFFFFF", "an edge is flipped"},
           {"UUUUUUUUURFRRRRRRRFRFFFFFFF", "two pieces are swapped"},
           {"UUUUUUUUUFRRRRRRRRFFRFFFFFF", "the corner at URF"},
           {"UUUUUUUUURRRRRRRRRFFFFFFFF", "it has 53 letters"}}) {
    EXPECT_THAT(std::string(MakeTwisty("3x3x3", faces + rest).status().message()), HasSubstr(why));
  }
}

// A puzzle of one set as pieces and orientations, which shares nothing with the plugin's stickers.
class RandomDefinition {
 public:
  using Position = std::vector<std::pair<int, int>>;  // An ignored orientation is -1.

  explicit RandomDefinition(std::mt19937& random) : random_(random) {
    const bool has_twins = Below(2) == 0;
    const int ignored_piece = Below(2) == 0 ? Below(size_) : -1;
    for (int slot = 0; slot < size_; ++slot) {
      const int piece = has_twins ? Below(3) : slot;
      solved_.emplace_back(piece, piece == ignored_piece ? -1 : Below(orientations_));
    }
    for (int count = 1 + Below(2); count > 0; --count) {
      Position& move = moves_.emplace_back();
      for (int slot = 0; slot < size_; ++slot) move.emplace_back(slot, Below(orientations_));
      std::shuffle(move.begin(), move.end(), random_);
    }
    if (Below(3) == 0 && solved_[0].first != solved_[1].first) banned_ = solved_[1].first;
  }

  std::string Text(bool new_style) const {
    std::string text = absl::StrCat("Name Random\nSet S ", size_, " ", orientations_, "\n",
                                    new_style ? "StartState" : "Solved", Block(solved_, new_style));
    for (size_t number = 0; number < moves_.size(); ++number) {
      Position written = moves_[number];
      for (const auto& [source, twist] : moves_[number]) {
        if (!new_style) written[source].second = twist;
      }
      absl::StrAppend(&text, new_style ? "MoveTransformation " : "Move ", number == 0 ? "A" : "B",
                      Block(written, new_style));
    }
    std::set<int> smaller = {};
    for (const auto& [piece, twist] : solved_) {
      if (piece < banned_) smaller.insert(piece);
    }
    return banned_ < 0 ? text : absl::StrCat(text, "Illegal S 1 ", smaller.size() + 1, "\n");
  }

  static std::string Block(const Position& position, bool new_style) {
    std::string pieces;
    std::string twists;
    for (const auto& [piece, twist] : position) {
      absl::StrAppend(&pieces, piece + (new_style ? 0 : 1), " ");
      absl::StrAppend(&twists, twist < 0 ? "?" : absl::StrCat(twist), " ");
    }
    return absl::StrCat("\nS\n", pieces, "\n", twists, "\nEnd\n");
  }

  // Every power of every move counts as one.
  NaiveSearch<Position> Search() const {
    return {solved_, [&](const Position& from) {
              std::vector<Position> successors;
              for (const Position& move : moves_) {
                for (Position at = Moved(from, move); at != from; at = Moved(at, move)) {
                  if (at[0].first != banned_) successors.push_back(at);
                }
              }
              return successors;
            }};
  }

 private:
  int Below(int end) { return static_cast<int>(random_() % end); }

  Position Moved(const Position& from, const Position& move) const {
    Position to;
    for (const auto& [source, twist] : move) {
      const auto& [piece, before] = from[source];
      to.emplace_back(piece, before < 0 ? -1 : (before + twist) % orientations_);
    }
    return to;
  }

  std::mt19937& random_;
  const int size_ = 2 + Below(3);
  const int orientations_ = 1 + Below(4);
  Position solved_;
  std::vector<Position> moves_;
  int banned_ = -1;  // From the first slot.
};

TEST(Twisty, RandomDefinitionsAgreeWithPlainSearch) {
  std::mt19937 random(17);
  for (int round = 0; round < 150; ++round) {
    const RandomDefinition definition(random);
    const bool new_style = round % 2 == 0;
    const std::string text = definition.Text(new_style);
    const auto naive = definition.Search();
    ASSERT_EQ(Layers(MakeTwisty(text, "").value()), naive.Layers()) << text;
    const auto& position = naive.states()[random() % naive.states().size()];
    const std::string scramble = (new_style ? "ScrambleState x" : "Scramble x") +
                                 RandomDefinition::Block(position, new_style);
    ASSERT_EQ(StepsFor(text, scramble), naive.Distance(position)) << text << scramble;
  }
}

// The counts are from OEIS A079761, A079745 and A079744, the last without the tips.
TEST(Twisty, TheBuiltInPuzzlesHaveThePublishedCounts) {
  EXPECT_THAT(Layers(MakeTwisty("2x2x2", "").value()),
              ElementsAre(1, 9, 54, 321, 1847, 9992, 50136, 227536, 870072, 1887748, 623800, 2644));
  EXPECT_THAT(Layers(MakeTwisty("Skewb", "").value()),
              ElementsAre(1, 8, 48, 288, 1728, 10248, 59304, 315198, 1225483, 1455856, 81028, 90));
  EXPECT_THAT(Layers(MakeTwisty("pyraminx", "", "U L R B").value()),
              ElementsAre(1, 8, 48, 288, 1728, 9896, 51808, 220111, 480467, 166276, 2457, 32));
}

TEST(Twisty, TheEngineFindsTheCubesSizeAndSymmetries) {
  TaggedTwisty cube = MakeTwisty("3x3x3", "").value();
  Budget budget;
  ASSERT_TRUE(LoadAllTables(cube, budget, internal::LoadMode::kDerive).complete());
  internal::Model& model = *cube.puzzled_derived.model;
  EXPECT_DOUBLE_EQ(model.max_states(), 43'252'003'274'489'856'000.0);
  EXPECT_EQ(model.sphere_tables(budget)->spheres().symmetries(), 48);
  EXPECT_TRUE(model.sphere_tables(budget)->spheres().hash().joins_inverses());
}

TEST(Twisty, TheCubeTurnsAsARealOneDoes) {
  const TaggedTwisty turned = MakeTwisty("3x3x3", "R").value();
  EXPECT_EQ(turned.Text(turned.Start()),
            "UUFUUFUUF,RRRRRRRRR,FFDFFDFFD,DDBDDBDDB,LLLLLLLLL,UBBUBBUBB");
  for (const char* nothing : {"(R U)105", "x y2", "Rw M R'", "r L' x'", "x U x' F'", "S F B' z'"}) {
    EXPECT_EQ(StepsFor("3x3x3", nothing), 0) << nothing;
  }
  EXPECT_EQ(StepsFor("3x3x3", "M2 E2 S2"), 6);
  EXPECT_EQ(StepsFor("3x3x3", "M2 E2 S2", "", /*quarter=*/true), 12);
  EXPECT_EQ(StepsFor("3x3x3", "R U R' U' R' F R2 U' R' U' R U R' F'"), 11);
  EXPECT_EQ(StepsFor("2x2x2", "L R' y D"), 1);
  EXPECT_EQ(StepsFor("skewb", "R y x U"), 2);
  EXPECT_EQ(StepsFor("pyraminx", "U l' R b"), 4);
}

TEST(Twisty, KnowsTheNotationOfTheLargerPuzzles) {
  EXPECT_EQ(StepsFor("4x4x4", "Rw U2 Fw'"), 3);
  EXPECT_EQ(StepsFor("4x4x4", "Lw Rw'"), 0) << "together they only rotate it";
  EXPECT_EQ(StepsFor("4x4x4", "Rw R'"), 2) << "a slice is no move";
  EXPECT_EQ(StepsFor("megaminx", "R U2' BL"), 3);
  EXPECT_EQ(StepsFor("megaminx", "R++ R--"), 0);
  EXPECT_EQ(StepsFor("megaminx", "D++ U2'"), 0) << "together they only rotate it";
  EXPECT_EQ(StepsFor("megaminx", "R++ L2'"), 0);
  EXPECT_EQ(StepsFor("megaminx", "R++ D-- R-- U'"), 4);
}

TEST(Twisty, OnlyRestrictsTheSolution) {
  EXPECT_THAT(MoveNames(MakeTwisty("3x3x3", "", "R2,U").value()),
              ElementsAre("R2", "U", "U2", "U'"));
  EXPECT_THAT(MoveNames(MakeTwisty("3x3x3", "", "R2 U' U", /*quarter=*/true).value()),
              ElementsAre("R2", "U", "U'"));
  EXPECT_EQ(StepsFor("3x3x3", "R U' R U R U R U' R' U' R2", "R,U"), 11);
  EXPECT_EQ(StepsFor("3x3x3", "M2 U M U2 M' U M2", "M,U"), 7);
  EXPECT_THAT(std::string(MakeTwisty("3x3x3", "Rw", "R,U,F,L,D,B,M2").status().message()),
              HasSubstr("only: these moves can turn the whole puzzle"));
  // The second leaves every piece within reach, but permutes the corners as R and U cannot.
  for (const char* scramble : {"F", "R U R' U' R' F R2 U' R' U' R U R' F'"}) {
    const TaggedTwisty cube = MakeTwisty("3x3x3", scramble, "R,U").value();
    EXPECT_EQ(Solve(cube).steps, kNoPath);
    EXPECT_EQ(Solve(cube).expanded, 0) << "a short search comes only before the model is known";
  }
}

constexpr char kWheel[] =
    "# Five in a ring\n"
    "Name Wheel\n"
    "Set RIM 5 2\n"
    "Solved\n"
    "End\n"
    "MoveAlias Twice Swap2\n"
    "MoveSequence Far Cv Swap Cv'\n"
    "Move Swap\n"
    "RIM\n"
    "2 1 3 4 5\n"
    "1 0 0 0 0\n"
    "End\n"
    "Move Cv\n"
    "RIM\n"
    "2 3 4 5 1\n"
    "End\n";

TEST(Twisty, DerivesPowersAliasesSequencesAndRotations) {
  EXPECT_THAT(MoveNames(MakeTwisty(kWheel, "").value()),
              ElementsAre("Swap", "Swap2", "Swap'", "Far", "Far2", "Far'"));
  EXPECT_THAT(MoveNames(MakeTwisty(kWheel, "", "Cv").value()),
              ElementsAre("Cv", "Cv2", "Cv2'", "Cv'"));
  EXPECT_THAT(Solve(MakeTwisty(kWheel, "Twice").value()).moves, ElementsAre("Swap2"));
  EXPECT_THAT(Solve(MakeTwisty(kWheel, "Far Cv").value()).moves, ElementsAre("Swap'"));
  EXPECT_EQ(StepsFor(kWheel, "Cv2", "Cv", /*quarter=*/true), 2);
  EXPECT_EQ(StepsFor(kWheel, "ScrambleAlg two\n Swap # first\n Far\nEnd\n"), 2);
  EXPECT_EQ(StepsFor(absl::StrReplaceAll(kWheel, {{"\n", "\r\n\r\n"}, {" ", "\t"}}), "Far"), 1);
}

TEST(Twisty, MoreIllegalPiecesThanTheTagListsAreHeededToo) {
  const std::string belt =
      "Set S 10 1\nSolved\nEnd\nMove R\nS\n2 3 4 5 6 7 8 9 10 1\nEnd\n"
      "Illegal S 1 2 3 4 5 6 7 8 9\nIllegal S 2 1\n";
  EXPECT_THAT(Layers(MakeTwisty(belt, "").value()), ElementsAre(1));
}

TEST(Twisty, RefusesByNameAndLine) {
  const std::vector<std::array<std::string, 3>> faults = {
      {"Name Wheel", "Block Wheel", "line 2: \"Block\" is not supported"},
      {"RIM 5 2", "RIM 5", "line 3: expected Set NAME PIECES ORIENTATIONS"},
      {"RIM 5 2", "RIM 256 2", "line 3: \"256\" is not a number of pieces from 1 to 255"},
      {"RIM 5 2", "RIM 255 127", "line 3: pieces times orientations come to over 16384"},
      {"Solved\nEnd\n", "", "line 4: MoveAlias must come after the solved state"},
      {"Solved\n", "Solved\nRIM\n1 1 2 3 4\n? 0 0 0 0\n", "line 6: identical pieces must"},
      {"Swap2", "Swop", "line 6: \"Swop\" is not a move"},
      {"Swap2", "Twice", "line 6: this sequence is defined in terms of itself"},
      {"Twice", "Far2", "line 7: \"Far2\" would be the name of two different moves"},
      {"2 1 3 4 5", "2 1 3 4", "line 10: the set \"RIM\" has 5 pieces, not 4"},
      {"2 1 3 4 5", "2 2 3 4 5", "line 10: a move must list each piece"},
      {"1 0 0 0 0", "2 0 0 0 0", "line 11: \"2\" is not an orientation from 0 to 1"},
      {"Move Cv\nRIM", "Move Cv\nHUB", "line 14: the definition has no set called \"HUB\""},
      {"Move Cv", "Move Swap", "line 13: there is a move called \"Swap\" already"},
      {"5 1\nEnd\n", "5 1\n", "line 13: this block has no End"},
      {"5 1\nEnd\n", "5 1\nEnd\nIllegal RIM 1 1\n", "forbid the solved state"}};
  for (const auto& [right, wrong, message] : faults) {
    const std::string text = absl::StrReplaceAll(kWheel, {{right, wrong}});
    EXPECT_THAT(std::string(MakeTwisty(text, "").status().message()), HasSubstr(message));
  }
  const std::vector<std::pair<std::string, std::string>> scrambles = {
      {"R", "scramble: \"R\" is not one of the moves Swap Cv"},
      {"CPOS abc\n", "line 1: CPOS is not supported"},
      {"Scramble a\nRIM\n1 1 3 4 5\nEnd\n", "line 3: these are not the pieces"},
      {"Scramble a\nRIM\n1 2 3 4 5\n? 0 0 0 0\nEnd\n", "the orientation in slot 1 is ?"},
      {"Scramble a\nEnd\nScramble b\nEnd\n", "line 3: there is more after End"}};
  for (const auto& [scramble, message] : scrambles) {
    EXPECT_THAT(std::string(MakeTwisty(kWheel, scramble).status().message()), HasSubstr(message));
  }
  EXPECT_THAT(std::string(MakeTwisty("cube.tws", "").status().message()),
              HasSubstr("--file definition=PATH"));
}

}  // namespace
}  // namespace puzzled::testing

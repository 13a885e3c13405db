#include "plugins/pocket-cube/pocket_cube.h"

#include <numeric>
#include <random>

#include "tests/puzzles/oracle.h"

namespace puzzled::testing {
namespace {

using Cube = internal::Tagged<PocketCube, Permutes<>>;

// A cube of stickers in space, which shares nothing with the plugin's turns.
class Stickers {
 public:
  Stickers() {
    for (int corner = 0; corner < 8; ++corner) {
      for (int axis = 0; axis < 3; ++axis) {
        // The coordinate along which it faces is doubled.
        Point at = {(corner & 1) * 2 - 1, (corner & 2) - 1, (corner & 4) / 2 - 1};
        at[axis] *= 2;
        stickers_.emplace_back(at, Face(at));
      }
    }
  }

  void Turn(const std::string& name) {
    const size_t face = std::string("RUFLDB").find(name[0]);
    const size_t axis = face % 3;
    const size_t a = (axis + 1) % 3;
    const size_t b = (axis + 2) % 3;
    const int side = face < 3 ? 1 : -1;
    int quarters = 1;
    if (name.ends_with('2')) quarters = 2;
    if (name.ends_with('\'')) quarters = 3;
    for (int quarter = 0; quarter < quarters; ++quarter) {
      for (auto& [at, colour] : stickers_) {
        if (at[axis] * side > 0) at[b] = -side * std::exchange(at[a], side * at[b]);
      }
    }
  }

  bool IsSolved() const {
    std::map<int, int> colours;
    return std::all_of(stickers_.begin(), stickers_.end(), [&](const auto& sticker) {
      return colours.emplace(Face(sticker.first), sticker.second).first->second == sticker.second;
    });
  }

 private:
  using Point = std::array<int, 3>;
  static int Face(Point at) { return at[0] / 2 + at[1] / 2 * 2 + at[2] / 2 * 3; }

  std::vector<std::pair<Point, int>> stickers_;
};

TEST(PocketCube, HasThePublishedNumberOfPositionsAtEachDistance) {
  const std::vector<uint64_t> published = {
      1,     9,      54,     321,     1847,   9992,  // OEIS A079761
      50136, 227536, 870072, 1887748, 623800, 2644};
  EXPECT_EQ(Layers(Parse<Cube>("").value()), published);
  EXPECT_EQ(Layers(Parse<Cube>("\"L B' D2\"").value(), "", 2), published);
  const std::vector<uint64_t> quarter = Layers(Parse<Cube>("metric=quarter").value());
  EXPECT_EQ(quarter[1], 6);
  EXPECT_EQ(std::accumulate(quarter.begin(), quarter.end(), uint64_t{0}), 3'674'160);
}

TEST(PocketCube, SolvesARealCubeScrambledOnAllSixFacesWithOrWithoutItsTable) {
  std::mt19937 random(11);
  for (int i = 0; i < 60; ++i) {
    Stickers stickers;
    std::string scramble;
    for (int n = i % 20; n > 0; --n) {
      const std::string turn =
          "UDLRFB"[random() % 6] + std::string(std::array{"", "'", "2"}[random() % 3]);
      stickers.Turn(turn);
      scramble += turn + " ";
    }
    const Cube cube =
        Parse<Cube>("\"" + scramble + (i % 2 == 0 ? "\" half" : "\" quarter")).value();
    const Found<Cube> found = Solve(cube, "derived-table");
    EXPECT_EQ(Solve(cube, "bidirectional-bfs").moves, found.moves) << scramble;
    EXPECT_EQ(stickers.IsSolved(), found.steps == 0) << scramble;
    for (const std::string& move : found.moves) stickers.Turn(move);
    EXPECT_TRUE(stickers.IsSolved()) << scramble;
  }
}

TEST(PocketCube, DrawsTheLayerThatAPlayerTurned) {
  const Cube cube = Parse<Cube>("").value();
  const std::vector<std::string> played = {"L", "D2", "B'", "R"};
  const cube::Stickers in_hand = cube::AfterTurns("L D2 B' R").value();
  const Picture picture = cube.Draw(cube::Anchored(in_hand), {played});
  for (size_t place = 0; place < in_hand.size(); ++place) {
    EXPECT_EQ(picture.cells[place].label, std::string{in_hand[place]}) << place;
  }
}

TEST(PocketCube, IsSolvedWhicheverWayUpItIs) {
  EXPECT_EQ(Solve(Parse<Cube>("\"R L' U D' F2 B2\"").value()).steps, 0);
}

TEST(PocketCube, NamesATurnThatItDoesNotKnow) {
  EXPECT_EQ(Refusal<Cube>("\"R Q\""),
            "scramble: \"Q\" is not a turn of U, D, L, R, F or B, such as R, R', R2 or Rw, or a "
            "rotation x, y or z");
}

}  // namespace
}  // namespace puzzled::testing

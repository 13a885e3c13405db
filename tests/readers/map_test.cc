#include <string>
#include <vector>

#include "gmock/gmock.h"
#include "plugins/grid/written_map.h"

namespace puzzled::grid {
namespace {

using ::testing::HasSubstr;

struct Case {
  std::string text;
  std::string wall;
  std::string result = {};
};

// The map in its usual characters, or the error.
std::string Read(const std::string& text, const std::string& wall = "") {
  const absl::StatusOr<Shared<Map>> map = WrittenMap::Parse(text)->Read(wall);
  return map.ok() ? (*map)->Text() : std::string(map.status().message());
}

TEST(Maps, EveryFormGivesTheSameMap) {
  for (const Case& map : std::vector<Case>{
           {"S.#\n#.E\n", ""},
           {"\n  S.#\r\n  #.E", ""},
           {"S . #\n# . E", ""},
           {"S,.,#\n#,.,E", ""},
           {"S\t\t#\n#\t\tE", ""},
           {"A.#/#.B", ""},
           {"S.#/#.G", ""},
           {"S01/10E", "1"},
           {"S 1 0\n0 1 E", "0"},
           {"S.█/▓.E", "█▓"},
           {R"(["S.#", "#.E"])", ""},
           {R"([["S", 0, 1], [1, 0, "E"]])", "1"},
       }) {
    EXPECT_EQ(Read(map.text, map.wall), "S.#/#.E") << map.text;
    // A level that was made from it is written with this text.
    EXPECT_EQ(Read(WrittenMap::Parse(map.text)->Text(), map.wall), "S.#/#.E") << map.text;
  }
}

TEST(Maps, ReadsFloorAndWallsAsTheyAreDrawn) {
  for (const Case& map : std::vector<Case>{
           {"S.\n..\n\n\n.#\n2E", "", "S./..//.#/2E"},
           {"####\n#S  \n# #G\n##", "", "####/#S../#.#E/##.."},
           {"+-+\n|S \n+ +", "+-|", "###/#S./#.#"},
           {"S  /## /E  ", "", "S../##./E.."},
           {"   \nS#E\n   \n", "", ".../S#E/..."},
           {"0 1 0\n0 1 0", "1", ".#./.#."},
           {"010/011", "#", "010/011"},
           {"031/002", "0", "#31/##2"},
           {"type octile\nheight 2\nwidth 3\nmap\n.G@\nTSW\n", "", "..#/#.#"},
       }) {
    EXPECT_EQ(Read(map.text, map.wall), map.result) << map.text;
  }
}

TEST(Maps, RefusesWhatCouldMeanTwoThings) {
  for (const Case& map : std::vector<Case>{
           {"0 1 0\n0 1 0\n0 1 0", "", "say which are walls"},
           {"[[0, 1], [0, 0]]", "", "say which are walls"},
           {"0 1 0\n0 1 9", "", "say which are walls"},
           {"S1E/.1.", "", "say which are walls"},
           {"S01/10E", "", "say which are walls"},
           {"# # #\nS   E\n# # #", "", "its blanks could be floor"},
           {"S. #\n#..E", "", "write floor one way"},
           {"2 2\n1 2\n3 4", "", "looks like its size"},
           {"1,12\n3,4", "", "\"12\" in row 1 is no cell"},
           {"+-+\n|S.\n+E+", "", "as in wall=\"+-|\""},
           {"type octile\nheight 3\nwidth 2\nmap\n..\n..", "", "the height is 3"},
       }) {
    EXPECT_THAT(Read(map.text, map.wall), HasSubstr(map.result)) << map.text;
  }
}

}  // namespace
}  // namespace puzzled::grid

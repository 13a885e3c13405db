// Uses each name of the SDK that the tutorial does not: walk along a row of squares.

#include <cstdio>

#include "puzzled/plugin.h"

using puzzled::Answer;
using puzzled::Bounds;
using puzzled::Cell;
using puzzled::Dice;
using puzzled::Judge;
using puzzled::Picture;
using puzzled::Square;
using puzzled::Steps;

struct Colour {
  static constexpr char kTypeName[] = "colour";

  static absl::StatusOr<Colour> Parse(absl::string_view text) {
    if (text != "red" && text != "blue") return puzzled::Invalid(text, " is no colour");
    return Colour{std::string(text)};
  }
  std::string Text() const { return name; }

  std::string name = "red";
};

struct Walker {
  int state() const { return at; }
  int bound() const { return at - goal < 0 ? goal - at : at - goal; }

  int Branch(int most, auto visit) {
    int cut = puzzled::kNothingCut;
    for (const int step : {-1, 1}) {
      if (at + step < 0 || at + step > 20) continue;
      at += step;
      const bool within = bound() <= most;
      if (!within) cut = std::min(cut, bound());
      const bool go_on = !within || visit();
      at -= step;
      if (!go_on) break;
    }
    return cut;
  }

  int at, goal;
};

struct Simpler {
  static constexpr bool kReversible = true;
  static constexpr bool kUnusedRanks = true;
  using State = int;

  State Start() const { return goal; }
  State Goal() const { return goal; }
  static uint64_t StateCount() { return 22; }
  static uint64_t Rank(State at) { return at; }
  static State Unrank(uint64_t rank) { return static_cast<State>(rank); }

  static auto RankMoves() {
    return [](uint64_t rank, auto visit) {
      if (rank > 0) visit(rank - 1);
      if (rank < 20) visit(rank + 1);
    };
  }

  int goal;
};

struct Row {
  static constexpr char kName[] = "every-name";
  static constexpr char kSummary[] = "Walk along a row";
  static constexpr char kExample[] = "7 2";
  static constexpr char kStartParameter[] = "from";

  using State = int;

  int from = 0, to = 0;
  bool loud = false;
  char mark = 'x';
  std::string word = "w";
  Colour colour;
  Square corner;
  std::vector<Square> scenery;
  puzzled::Table distances;

  void Parameters(auto declare) {
    declare.Required("from", from, Bounds{.min = 0, .max = 20}, "the start");
    declare.Goal("to", to, from, Bounds{0, 20}, "the goal");
    declare("loud", loud, puzzled::OneOf{"no", "yes"}, "a choice");
    declare("word", word, "a word");
    declare("colour", colour, "a type of our own");
    declare("corner", corner, "a square");
    declare("scenery", scenery, "a list");
  }

  absl::Status Prepare() {
    return corner.x > 26 ? puzzled::Invalid("corner: ", corner.Numbers(), " is off the board")
                         : absl::OkStatus();
  }

  State Start() const { return from; }
  bool IsGoal(State at) const { return at == to; }
  void Goals(auto goal) const { goal(to); }
  static void SetStart(State at) { std::printf("moved to %d\n", at); }
  static std::string Text(State at) { return absl::StrCat(at); }

  static void Moves(State at, auto move) {
    if (at > 0) move(at - 1, 'L', 1);
    if (at < 20) move(at + 1);
  }
  static void MoreMoves(State at, auto move) { move(at, "wait"); }
  static void ReverseMoves(State at, auto previous) {
    Moves(at, [&](State next, auto... /*name*/) { previous(next); });
  }

  uint64_t StateCount() const { return loud ? puzzled::kTooManyStates : 22; }
  static uint64_t Rank(State at) { return at; }
  static State Unrank(uint64_t rank) { return static_cast<State>(rank); }

  static auto RankMoves() { return Simpler::RankMoves(); }

  Steps LowerBound(State at) const { return WalkFrom(at).bound(); }
  Walker WalkFrom(State at) const { return {at, to}; }
  static auto BoundTo(const std::vector<State>& /*targets*/) {
    return [](State /*at*/) { return 0; };
  }

  void Leaps(State at, auto leap) const { leap(to, LowerBound(at)); }
  static State Stride(State /*start*/, State end, State at) { return at < end ? at + 1 : at - 1; }

  void LoadTables(puzzled::Tables& tables) {
    const puzzled::Table table = tables.Distances(absl::StrCat("to ", to), Simpler{to}, 22);
    if (tables.complete()) distances = table;
  }

  std::optional<Steps> Shortcut(State at) const {
    if (!distances || distances.data() == nullptr) return std::nullopt;
    return distances[at] == puzzled::Table::kUnreachable ? puzzled::kNoPath : distances[at];
  }

  Picture Draw(State at) const {
    constexpr std::array kBackdrops = {Picture::kBlank, Picture::kGrid, Picture::kChessboard};
    constexpr std::array kColors = {Cell::kNeutral, Cell::kRed,  Cell::kOrange, Cell::kYellow,
                                    Cell::kGreen,   Cell::kBlue, Cell::kWhite};
    Picture picture = {.width = 21, .height = 2, .backdrop = kBackdrops[to % 3], .cells = {}};
    picture.Add({.x = at,
                 .y = 0,
                 .width = 1,
                 .height = 1,
                 .label = {corner.Letter()},
                 .kind = Cell::kToken,
                 .color = kColors[at % 7]});
    picture.Add({.y = 1, .label = Square::Parse("a1")->Text(), .kind = Cell::kWall});
    return picture;
  }

  void Randomize(Dice& dice) {
    dice.Growing(from, 0, 5, 20);
    std::array<int, 2> ends = {0, static_cast<int>(dice.Between(1, 20))};
    dice.Shuffle(ends.begin(), ends.end());
    if (dice.IsFree(to)) to = ends[0];
    dice.Require(corner.y > 0);
  }
};

struct Counted {
  static constexpr char kName[] = "counted";
  static constexpr char kSummary[] = "a count, then the two ends and some decoration";
  static constexpr Judge kJudge = {.counted = true,
                                   .max_cases = 9,
                                   .one_case_suffices = false,
                                   .prints = Judge::kStates,
                                   .accepts = Judge::kAnyValid,
                                   .hardest_case = 20,
                                   .longest_answer = 40};

  static void Case(auto& values, Row& row) {
    values(row.from, row.to);
    values.EndLine();
    values(row.corner, row.word, row.mark);
    if (row.mark != 'x') values.Refuse("the mark is not ", "x");
  }

  static void Print(puzzled::Output& out, const Row& /*row*/, const Answer& answer) {
    out(answer.steps);
    for (const std::string& state : answer.states) out(' ', state);
    out('\n');
  }

  static void Scan(puzzled::Words& words, Answer& answer) {
    if (words.Peek() == "-") words.Refuse("there is always ", "a way");
    answer.solved = true;
    answer.steps = words.Count();
    while (words.ok() && std::ssize(answer.states) <= answer.steps)
      answer.states.emplace_back(words.Next());
  }

  static std::string Respell(const std::string& state) { return "#" + state; }
};

struct Terminated {
  static constexpr char kName[] = "terminated";
  static constexpr char kSummary[] = "the two ends, until -1 -1";
  static constexpr Judge kJudge = {
      .terminator = "-1 -1", .prints = Judge::kSteps, .accepts = Judge::kOneAnswer};

  static void Case(auto& values, Row& row) { values(row.from, row.to); }
  static bool IsTerminator(const Row& row) { return row.from == -1; }
  static void Print(puzzled::Output& out, const Row& /*row*/, const Answer& answer) {
    out(answer.steps, '\n');
  }
};

PUZZLED_PLUGIN(Row, Counted, Terminated)

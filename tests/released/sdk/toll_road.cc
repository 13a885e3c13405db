// Costs, shared values, outlines, the new dice, and formats that read rows and whole lines.
//
// A road is a row of digits, each the toll for stopping there, and x for a pit with no way out.

#include "puzzled/lazy.h"
#include "puzzled/plugin.h"
#include "puzzled/quote.h"

using puzzled::Cost;

struct Road {
  static constexpr char kTypeName[] = "road";

  static absl::StatusOr<Road> Parse(absl::string_view text) {
    if (text.empty() || text.find_first_not_of("0123456789x") != absl::string_view::npos) {
      return puzzled::Invalid(puzzled::Quote(text), " is not a road");
    }
    return Road{.tolls = std::string(text)};
  }
  std::string Text() const { return tolls; }

  bool AllTollsAreOne() const {
    return all_ones.Get([this] { return tolls.find_first_not_of('1') == std::string::npos; });
  }

  std::string tolls = "1";
  puzzled::Lazy<bool> all_ones = {};
};

struct TollRoad {
  static constexpr char kName[] = "toll-road";
  static constexpr char kSummary[] = "Drive one or two places at a time, and pay where you stop";
  static constexpr char kExample[] = "1911x03";
  using State = int;

  puzzled::Shared<Road> road;

  void Parameters(auto declare) { declare.Required("road", road, "the tolls"); }

  int size() const { return static_cast<int>(road->tolls.size()); }
  bool IsPit(State at) const { return (*road).tolls[at] == 'x'; }

  State Start() const { return 0; }
  State Goal() const { return size() - 1; }
  std::string Text(State at) const { return absl::StrCat(at); }
  bool UnitCosts() const { return road->AllTollsAreOne(); }

  void Moves(State at, auto move) const {
    if (IsPit(at)) return;
    for (int next = at + 1; next <= std::min(at + 2, Goal()); ++next) {
      move(next, Cost{IsPit(next) ? 0 : road->tolls[next] - '0'}, "+", next - at);
    }
  }

  puzzled::Steps LowerBound(State at) const {
    return IsPit(at) && at != Goal() ? puzzled::kDeadEnd : 0;
  }

  puzzled::Picture Draw(State at) const {
    const double left = at;
    const puzzled::Cell::Point tip = {.x = left + 1, .y = 0.5};
    puzzled::Picture picture = {.width = size(), .cropped = false};
    picture.Add({.x = at, .outline = {{left, 0}, tip, {left, 1}}});
    return picture;
  }

  void Randomize(puzzled::Dice& dice) {
    if (!dice.IsFree(road)) return;
    Road rolled = {.tolls = std::string(dice.MostlySmall(1, 100), '0')};
    auto roll = dice.BulkRolls(std::ssize(rolled.tolls));
    for (char& toll : rolled.tolls) toll = static_cast<char>('0' + roll(0, 9));
    road = puzzled::Shared(rolled);
  }
};

static_assert(Cost{3}.value == 3);

void SetRoad(auto& values, const std::string& text, TollRoad& puzzle) {
  const absl::StatusOr<Road> road = Road::Parse(text);
  if (road.ok()) {
    puzzle.road = puzzled::Shared(*road);
  } else {
    values.Refuse(road.status().message());
  }
}

struct Rows {
  static constexpr char kName[] = "rows";
  static constexpr char kSummary[] = "a length and a road, until 0; prints the cost and the ways";
  static constexpr puzzled::Judge kJudge = {.terminator = "0\n",
                                            .prints = puzzled::Judge::kSolutions};

  static bool Read(auto& values, TollRoad& puzzle) {
    int length = 0;
    values(length);
    if (length < 0) values.RefuseFile("the length is negative");
    if (!values.ok() || length == 0) return length != 0;
    values.EndRecord();
    std::string row;
    values.Row(length, row);
    if (values.ok()) SetRoad(values, row, puzzle);
    return true;
  }
  static void Write(puzzled::Output& out, const TollRoad& puzzle) {
    out(puzzle.size(), '\n', puzzle.road->tolls, '\n');
  }
  static void Print(puzzled::Output& out, const TollRoad&, const puzzled::Answer& answer) {
    out(answer.cost, ' ', answer.solutions, '\n');
  }
};

struct Titled {
  static constexpr char kName[] = "titled";
  static constexpr char kSummary[] = "a title on one line and a road on the next; prints the cost";
  static constexpr puzzled::Judge kJudge = {.whole_lines = true};

  static bool Read(auto& values, TollRoad& puzzle) {
    if (!values.PeekLine()) return false;
    const std::string title(*values.PeekLine());
    values.NextLine();
    values.BeginCase();
    values.SetTitle(title);
    SetRoad(values, std::string(values.PeekLine().value_or("")), puzzle);
    values.NextLine();
    return true;
  }
  static void Write(puzzled::Output& out, const TollRoad& puzzle) {
    out("A road\n", puzzle.road->tolls, '\n');
  }
  static void Print(puzzled::Output& out, const TollRoad&, const puzzled::Answer& answer) {
    out(answer.cost, '\n');
  }
};

PUZZLED_PLUGIN(TollRoad, Rows, puzzled::Costs, Titled)

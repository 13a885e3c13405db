#include "client/tools/pictures/storyboard.h"

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <iterator>
#include <map>
#include <optional>
#include <set>

#include "absl/algorithm/container.h"
#include "absl/strings/str_cat.h"
#include "client/console.h"

namespace puzzled::client {
namespace {

// The most units that a frame shows each way: of a board, and of any other picture.
constexpr int64_t kBoardSide = 26;
constexpr int64_t kPlainSide = 176;
constexpr int64_t kMargin = 3;  // Round a route on a board that is cropped.

// Keeps a plugin's numbers small enough to add without overflow.
int64_t Bounded(int64_t number) {
  return std::clamp(number, -(int64_t{1} << 60), int64_t{1} << 60);
}

// The units from `begin` up to `end`, along one axis.
struct Span {
  int64_t size() const { return end - begin; }
  Span With(Span other) const { return {std::min(begin, other.begin), std::max(end, other.end)}; }

  int64_t begin = 0, end = 1;
};

struct Box {
  explicit Box(const v1::Cell& cell)
      : x{Bounded(cell.x()), Bounded(cell.x()) + Bounded(cell.width())},
        y{Bounded(cell.y()), Bounded(cell.y()) + Bounded(cell.height())} {}
  Box(Span across, Span down) : x(across), y(down) {}

  Box With(const Box& other) const { return {x.With(other.x), y.With(other.y)}; }

  Span x, y;
};

// The part of a picture to show: all, or what is round `focus`.
Box ViewOf(const v1::Picture& picture, const std::optional<Box>& focus) {
  const int64_t max_side = picture.backdrop() == v1::BACKDROP_BLANK ? kPlainSide : kBoardSide;
  const auto along = [&](int64_t whole, Span Box::* axis) -> Span {
    whole = std::max<int64_t>(Bounded(whole), 1);
    if (whole <= max_side || !focus) return {0, std::min(whole, max_side)};
    const Span wanted = *focus.*axis;
    const int64_t size = std::clamp(wanted.size() + 2 * kMargin, 2 * kMargin, max_side);
    const int64_t begin = std::clamp<int64_t>(wanted.begin - kMargin, 0, whole - size);
    return {begin, begin + size};
  };
  return {along(picture.width(), &Box::x), along(picture.height(), &Box::y)};
}

// Null unless there is exactly one.
const v1::Cell* TokenOf(const v1::Picture& picture) {
  const auto is_token = [](const v1::Cell& cell) { return cell.kind() == v1::CELL_KIND_TOKEN; };
  return absl::c_count_if(picture.cells(), is_token) == 1
             ? &*absl::c_find_if(picture.cells(), is_token)
             : nullptr;
}

std::set<std::string> Scenery(const v1::Picture& picture) {
  std::set<std::string> cells;
  for (const v1::Cell& cell : picture.cells()) {
    if (cell.kind() != v1::CELL_KIND_TOKEN) cells.insert(cell.SerializeAsString());
  }
  return cells;
}

// Enough for each label to fit its piece, and for no two texts on a row to touch.
int CharactersPerUnit(const Frame& frame) {
  constexpr int kMaxCharacters = 16;
  int needed = 1;
  for (const Shape& a : frame.shapes) {
    const int size = static_cast<int>(Width(a.label));
    if (a.kind != v1::CELL_KIND_TEXT) {
      if (size > 0) needed = std::max(needed, (size + 2 + a.width - 1) / a.width);
      continue;
    }
    for (const Shape& b : frame.shapes) {
      const int halves_apart = (2 * b.x + b.width) - (2 * a.x + a.width);
      if (b.kind != v1::CELL_KIND_TEXT || b.y != a.y || halves_apart <= 0) continue;
      needed = std::max(
          needed, (size + static_cast<int>(Width(b.label)) + 2 + halves_apart - 1) / halves_apart);
    }
  }
  return std::min(needed, kMaxCharacters);
}

std::string CaptionOf(size_t place, const v1::Step& step) {
  constexpr size_t kMaxMoveBytes = 24;
  if (place == 0) return "start";
  return absl::StrCat(place, ": ", Printable(step.move(), kMaxMoveBytes),
                      step.has_cost() ? absl::StrCat(", cost ", step.cost()) : "");
}

using PicturesByStep = std::map<size_t, const v1::Picture*>;

// The part of a route that one frame shows.
struct Leg {
  PicturesByStep::const_iterator begin;
  PicturesByStep::const_iterator end;
  Box tokens;  // Round the token of every step.
};

// As many steps as follow each other and fit one frame, and at least the first.
Leg LegFrom(PicturesByStep::const_iterator first, PicturesByStep::const_iterator end) {
  const v1::Picture& picture = *first->second;
  Leg leg = {first, std::next(first), Box(*TokenOf(picture))};
  while (leg.end != end && leg.end->first == std::prev(leg.end)->first + 1) {
    const Box wider = leg.tokens.With(Box(*TokenOf(*leg.end->second)));
    const Box view = ViewOf(picture, wider);
    const Box both = view.With(wider);
    if (both.x.size() > view.x.size() || both.y.size() > view.y.size()) break;
    leg.tokens = wider;
    ++leg.end;
  }
  return leg;
}

class Sketcher {
 public:
  // One picture. Its cells that `before` lacks are marked.
  void AddState(std::string caption, const v1::Picture& picture, const v1::Picture* before) {
    const v1::Cell* token = TokenOf(picture);
    const Box view = ViewOf(picture, token != nullptr ? std::optional(Box(*token)) : std::nullopt);
    Frame& frame = AddFrame(std::move(caption), picture, view);
    const std::set<std::string> old =
        before != nullptr ? Scenery(*before) : std::set<std::string>();
    for (const v1::Cell& cell : picture.cells()) {
      Add(cell, view, frame, before != nullptr && !old.contains(cell.SerializeAsString()));
    }
  }

  // The pictures differ in their token alone.
  void AddRoute(const PicturesByStep& pictures) {
    auto first = pictures.begin();
    while (first != pictures.end()) {
      const Leg leg = LegFrom(first, pictures.end());
      std::string caption = absl::StrCat("steps ", first->first, " to ", std::prev(leg.end)->first);
      if (first == pictures.begin() && leg.end == pictures.end()) caption.clear();
      AddLeg(std::move(caption), leg);
      first = leg.end;
    }
  }

  void Note(const std::string& note) {
    if (!absl::c_linear_search(storyboard_.notes, note)) storyboard_.notes.push_back(note);
  }

  Storyboard Finish() && {
    for (const Frame& frame : storyboard_.frames) {
      storyboard_.characters_per_unit =
          std::max(storyboard_.characters_per_unit, CharactersPerUnit(frame));
    }
    return std::move(storyboard_);
  }

 private:
  // One frame, with the number of each step where its token stands.
  void AddLeg(std::string caption, const Leg& leg) {
    const v1::Picture& picture = *leg.begin->second;
    const Box view = ViewOf(picture, leg.tokens);
    Frame& frame = AddFrame(std::move(caption), picture, view);
    for (const v1::Cell& cell : picture.cells()) {
      if (cell.kind() != v1::CELL_KIND_TOKEN) Add(cell, view, frame, false);
    }
    for (auto step = leg.begin; step != leg.end; ++step) {
      v1::Cell token = *TokenOf(*step->second);
      token.set_label(absl::StrCat(step->first));
      if (Add(token, view, frame, false)) {
        frame.route.emplace_back(frame.shapes.back().x, frame.shapes.back().y);
      }
    }
  }

  Frame& AddFrame(std::string caption, const v1::Picture& picture, const Box& view) {
    Frame& frame =
        storyboard_.frames.emplace_back(Frame{std::move(caption), static_cast<int>(view.x.size()),
                                              static_cast<int>(view.y.size()), picture.backdrop()});
    if (picture.cropped()) Note("Cropped: only the nearest cells are drawn.");
    if (view.x.size() < picture.width() || view.y.size() < picture.height()) {
      Note(absl::StrCat("Cropped: the whole is ", picture.width(), " by ", picture.height(), "."));
    }
    if (picture.backdrop() != v1::BACKDROP_CHESSBOARD) return frame;
    const int64_t top_row = Bounded(picture.height()) - view.y.begin;
    frame.dark_top_left = (view.x.begin + top_row) % 2 == 1;
    for (int y = 0; y < frame.height; ++y) frame.rows.push_back(absl::StrCat(top_row - y));
    if (std::max(picture.width(), picture.height()) > kBoardSide) {
      absl::StrAppend(&frame.caption, frame.caption.empty() ? "" : ", ", "columns ",
                      view.x.begin + 1, " to ", view.x.end);
    } else {
      for (int x = 0; x < frame.width; ++x) {
        frame.columns.emplace_back(1, static_cast<char>('a' + x));
      }
    }
    return frame;
  }

  // Whether any of it is in view.
  static bool Add(const v1::Cell& cell, const Box& view, Frame& frame, bool changed) {
    constexpr size_t kMaxLabelBytes = 120;
    const Box box(cell);
    const auto cut = [](Span span, Span to) {
      return Span{std::max(span.begin, to.begin) - to.begin, std::min(span.end, to.end) - to.begin};
    };
    const Span x = cut(box.x, view.x);
    const Span y = cut(box.y, view.y);
    if (x.size() <= 0 || y.size() <= 0) return false;
    frame.shapes.push_back(
        {static_cast<int>(x.begin), static_cast<int>(y.begin), static_cast<int>(x.size()),
         static_cast<int>(y.size()), Printable(cell.label(), kMaxLabelBytes),
         v1::CellKind_IsValid(cell.kind()) ? cell.kind() : v1::CELL_KIND_PIECE,
         v1::Color_IsValid(cell.color()) ? cell.color() : v1::COLOR_NEUTRAL, changed});
    if (cell.has_rgb()) {
      const auto byte = [&](int shift) { return static_cast<uint8_t>(cell.rgb() >> shift); };
      frame.shapes.back().rgb = {byte(16), byte(8), byte(0)};
    }
    for (const v1::Point& corner : cell.outline()) {
      const auto within = [](double at, Span span) {
        const double offset = std::isnan(at) ? 0 : at - static_cast<double>(span.begin);
        return std::clamp(offset, 0.0, static_cast<double>(span.size()));
      };
      frame.shapes.back().outline.emplace_back(within(corner.x(), view.x),
                                               within(corner.y(), view.y));
    }
    return true;
  }

  Storyboard storyboard_;
};

}  // namespace

Storyboard Sketch(const std::vector<std::pair<std::string, v1::Picture>>& pictures) {
  Sketcher sketcher;
  for (const auto& [caption, picture] : pictures) sketcher.AddState(caption, picture, nullptr);
  return std::move(sketcher).Finish();
}

Storyboard Sketch(const PicturedResult& solution) {
  Sketcher sketcher;
  PicturesByStep pictures;
  for (const auto& [place, step] : solution.pictured_steps) pictures[place] = &step.picture();
  if (pictures.empty()) {
    if (solution.result.has_start_picture()) {
      sketcher.AddState("start", solution.result.start_picture(), nullptr);
    }
    if (solution.result.path_omitted()) {
      sketcher.Note("Cropped: the path is too long to draw, so this is only its start.");
    }
    return std::move(sketcher).Finish();
  }

  const std::set<std::string> scenery = Scenery(*pictures.begin()->second);
  const bool is_route = absl::c_all_of(pictures, [&](const auto& entry) {
    return TokenOf(*entry.second) != nullptr &&
           (entry.second->cropped() || Scenery(*entry.second) == scenery);
  });
  if (is_route) sketcher.AddRoute(pictures);
  for (size_t due = 0; const auto& [step, picture] : pictures) {
    if (step > due) {
      sketcher.Note(absl::StrCat("Cropped: steps ", due, " to ", step - 1, " are left out."));
    }
    if (!is_route) {
      sketcher.AddState(CaptionOf(step, solution.pictured_steps.at(step)), *picture,
                        step > 0 && step == due ? pictures[step - 1] : nullptr);
    }
    due = step + 1;
  }
  return std::move(sketcher).Finish();
}

}  // namespace puzzled::client

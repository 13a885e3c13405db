// The frames in rows, on a page as near a slide's shape as they allow.

#include <algorithm>
#include <array>
#include <cmath>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_replace.h"
#include "client/console.h"
#include "client/tools/pictures/storyboard.h"

namespace puzzled::client {
namespace {

constexpr double kGap = 28;
constexpr double kPadding = 16;
constexpr double kCaptionSize = 18;
constexpr double kTitleSize = 28;
constexpr double kAxisSize = 14;
constexpr double kGlyphWidth = 0.62;  // Over the font's size.
constexpr char kInk[] = "#1f2933";
constexpr char kFaintInk[] = "#616e7c";
constexpr char kAccent[] = "#7b2cbf";

// By v1::Color.
constexpr std::array kFills = {"#d9dee4", "#f2706b", "#f9ad5c", "#fae36b",
                               "#86d19a", "#8ab8f2", "#ffffff"};

std::string FillOf(const Shape& shape) {
  if (shape.rgb) {
    return absl::StrFormat("#%02x%02x%02x", shape.rgb->red, shape.rgb->green, shape.rgb->blue);
  }
  return shape.kind == v1::CELL_KIND_WALL ? "#52606d" : kFills[shape.color];
}

const char* InkOf(const Shape& shape) {
  const bool is_solid = shape.kind != v1::CELL_KIND_SPACE && shape.kind != v1::CELL_KIND_TEXT;
  return is_solid && shape.rgb && shape.rgb->is_dark() ? "#ffffff" : kInk;
}

double WidthOf(const std::string& text, double size) {
  return static_cast<double>(Width(text)) * size * kGlyphWidth;
}

std::string Text(double x, double y, const std::string& text, double size, const char* anchor,
                 const char* fill = kInk) {
  if (text.empty()) return "";
  // U+FFFE and U+FFFF are valid in UTF-8, but XML forbids them.
  const std::string escaped = absl::StrReplaceAll(
      Printable(text),
      {{"&", "&amp;"}, {"<", "&lt;"}, {">", "&gt;"}, {"\xEF\xBF\xBE", "?"}, {"\xEF\xBF\xBF", "?"}});
  return absl::StrFormat(
      "<text x='%g' y='%g' font-size='%g' text-anchor='%s' fill='%s'>%s</text>\n", x,
      y + 0.35 * size, size, anchor, fill, escaped);
}

std::pair<double, double> MiddleOf(const Shape& shape) {
  if (shape.outline.empty()) return {shape.x + shape.width / 2.0, shape.y + shape.height / 2.0};
  std::pair<double, double> middle;
  for (const auto& [x, y] : shape.outline) {
    middle.first += x / static_cast<double>(shape.outline.size());
    middle.second += y / static_cast<double>(shape.outline.size());
  }
  return middle;
}

class FramePainter {
 public:
  // Sizes are the same for all the frames of the storyboard.
  explicit FramePainter(const Storyboard& storyboard) {
    constexpr double kMaxUnit = 48;
    constexpr double kMinUnit = 12;
    constexpr double kUsualWidth = 480;
    for (const Frame& frame : storyboard.frames) {
      unit_ = std::min(unit_, std::clamp(kUsualWidth / frame.width, kMinUnit, kMaxUnit));
    }
    unit_ = std::max(unit_, 7.0 * storyboard.characters_per_unit);
    label_size_ = std::min(std::max(unit_ / 2, std::min(0.85 * unit_, 16.0)),
                           unit_ / kGlyphWidth / std::max(storyboard.characters_per_unit - 1, 1));
    double right = 0;
    for (const Frame& frame : storyboard.frames) {
      if (!frame.rows.empty()) left_ = std::max(left_, WidthOf(frame.rows[0], kAxisSize) + 8);
      if (!frame.caption.empty()) top_ = 1.7 * kCaptionSize;
      right = std::max({right, frame.width * unit_, WidthOf(frame.caption, kCaptionSize)});
      for (const Shape& shape : frame.shapes) {
        const double middle = (shape.x + shape.width / 2.0) * unit_,
                     half = WidthOf(shape.label, label_size_) / 2;
        left_ = std::max(left_, half - middle);
        right = std::max(right, middle + half);
      }
      height_ =
          std::max(height_, frame.height * unit_ + (frame.columns.empty() ? 0 : 1.6 * kAxisSize));
    }
    left_ += kPadding;
    top_ += kPadding;
    width_ = left_ + right + kPadding;
    height_ += top_ + kPadding;
  }

  double width() const { return width_; }
  double height() const { return height_; }

  std::string Paint(const Frame& frame, double x, double y) const {
    std::string svg = absl::StrCat(
        absl::StrFormat(
            "<rect x='%g' y='%g' width='%g' height='%g' rx='10' fill='none' stroke='#cbd2d9'/>\n",
            x, y, width_, height_),
        absl::StrFormat("<g transform='translate(%g %g)'>\n", x + left_, y + top_),
        Text(0, -kCaptionSize, frame.caption, kCaptionSize, "start"), Backdrop(frame));
    std::string points;
    for (const auto& [column, row] : frame.route) {
      absl::StrAppendFormat(&points, "%g,%g ", (column + 0.5) * unit_, (row + 0.5) * unit_);
    }
    for (const Shape& shape : frame.shapes) {
      if (shape.kind == v1::CELL_KIND_TOKEN && !points.empty()) {
        absl::StrAppendFormat(&svg,
                              "<polyline points='%s' fill='none' stroke='%s' stroke-width='3'/>\n",
                              std::exchange(points, {}), kAccent);
      }
      const auto [middle_x, middle_y] = MiddleOf(shape);
      absl::StrAppend(&svg, Body(shape),
                      Text(middle_x * unit_, middle_y * unit_, shape.label, label_size_, "middle",
                           InkOf(shape)));
    }
    return svg + "</g>\n";
  }

 private:
  std::string Backdrop(const Frame& frame) const {
    if (frame.backdrop == v1::BACKDROP_BLANK) return "";
    std::string svg;
    for (int y = 0; y < frame.height; ++y) {
      for (int x = 0; x < frame.width; ++x) {
        const bool dark =
            frame.backdrop == v1::BACKDROP_CHESSBOARD && ((x + y) % 2 == 0) == frame.dark_top_left;
        absl::StrAppendFormat(
            &svg, "<rect x='%g' y='%g' width='%g' height='%g' fill='%s' stroke='#dde2e7'/>\n",
            x * unit_, y * unit_, unit_, unit_, dark ? "#d8d2c4" : "#f7f6f2");
      }
      if (!frame.rows.empty()) {
        svg += Text(-6, (y + 0.5) * unit_, frame.rows[y], kAxisSize, "end", kFaintInk);
      }
    }
    for (int x = 0; x < std::ssize(frame.columns); ++x) {
      svg += Text((x + 0.5) * unit_, frame.height * unit_ + 0.9 * kAxisSize, frame.columns[x],
                  kAxisSize, "middle", kFaintInk);
    }
    return svg;
  }

  // The start of its element.
  std::string Figure(const Shape& shape) const {
    if (!shape.outline.empty()) {
      std::string points;
      for (const auto& [x, y] : shape.outline) {
        absl::StrAppendFormat(&points, "%g,%g ", x * unit_, y * unit_);
      }
      return absl::StrCat("polygon points='", points, "' stroke-linejoin='round'");
    }
    const double inset = unit_ / 20;
    return absl::StrFormat("rect x='%g' y='%g' width='%g' height='%g' rx='%g'",
                           shape.x * unit_ + inset, shape.y * unit_ + inset,
                           shape.width * unit_ - 2 * inset, shape.height * unit_ - 2 * inset,
                           shape.kind == v1::CELL_KIND_TOKEN ? unit_ / 2 : unit_ / 8);
  }

  std::string Body(const Shape& shape) const {
    if (shape.kind == v1::CELL_KIND_TEXT) return "";
    const bool space = shape.kind == v1::CELL_KIND_SPACE;
    const char* const usual_stroke = space ? "#9aa5b1" : "#3e4c59";
    return absl::StrFormat("<%s fill='%s' fill-opacity='%g' stroke='%s' stroke-width='%g'/>\n",
                           Figure(shape), FillOf(shape), space ? 0.35 : 1,
                           shape.changed ? kAccent : usual_stroke,
                           shape.changed ? std::max(unit_ / 12, 2.5) : 1);
  }

  double unit_ = HUGE_VAL, label_size_ = 0;
  double left_ = 0, top_ = 0;  // Of the picture, within its frame.
  double width_ = 0, height_ = 0;
};

}  // namespace

std::string DrawInSvg(const Storyboard& storyboard) {
  constexpr double kSlide = 16.0 / 9;
  const FramePainter painter(storyboard);
  const double across = painter.width() + kGap;
  const double down = painter.height() + kGap;
  const int count = std::max(static_cast<int>(storyboard.frames.size()), 1);
  const auto rows_for = [&](int columns) { return (count + columns - 1) / columns; };
  const auto size_for = [&](int columns) {
    return std::max(columns * across, rows_for(columns) * down * kSlide);
  };
  int columns = 1;
  for (int tried = 2; tried <= count; ++tried) {
    if (size_for(tried) < size_for(columns)) columns = tried;
  }

  const double top = 2 * kGap + kTitleSize;
  double width =
      std::max(kGap + columns * across, 2 * kGap + WidthOf(storyboard.title, kTitleSize));
  double height = top + rows_for(columns) * down;
  std::string body = Text(kGap, kGap + kTitleSize / 2, storyboard.title, kTitleSize, "start");
  for (int index = 0; index < std::ssize(storyboard.frames); ++index) {
    const auto [row, column] = std::div(index, columns);
    body += painter.Paint(storyboard.frames[index], kGap + column * across, top + row * down);
  }
  for (const std::string& note : storyboard.notes) {
    body += Text(kGap, height, note, kCaptionSize, "start", kFaintInk);
    width = std::max(width, 2 * kGap + WidthOf(note, kCaptionSize));
    height += kGap;
  }
  return absl::StrFormat(
      "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 %1$.0f %2$.0f' width='%1$.0f' "
      "height='%2$.0f' "
      "font-family='DejaVu Sans, Helvetica, Arial, sans-serif'>\n<rect width='100%%' "
      "height='100%%' fill='white'/>\n%3$s</svg>\n",
      width, height, body);
}

}  // namespace puzzled::client

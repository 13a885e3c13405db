// A unit is one line high and a few characters wide. All is legible without colour: a piece is in
// [brackets], and one that has just moved in <angles>.

#include <algorithm>
#include <array>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "client/console.h"
#include "client/tools/pictures/storyboard.h"

namespace puzzled::client {
namespace {

// Grows as it is written to.
class Canvas {
 public:
  int width() const { return width_; }
  int height() const { return static_cast<int>(rows_.size()); }

  // `style` is the parameters of an SGR sequence.
  void Write(int x, int y, absl::string_view text, const std::string& style = "") {
    for (; !text.empty(); ++x) {
      const size_t size = FirstCharacter(text).size;
      At(x, y) = {std::string(text.substr(0, size)), style};
      text.remove_prefix(size);
    }
  }

  void Paste(int left, int top, const Canvas& other) {
    for (int y = 0; y < other.height(); ++y) {
      for (int x = 0; x < std::ssize(other.rows_[y]); ++x) {
        At(left + x, top + y) = other.rows_[y][x];
      }
    }
  }

  std::string Text(bool color) const {
    std::string text;
    for (std::vector<Glyph> row : rows_) {
      while (!row.empty() && row.back().text == " " && (!color || row.back().style.empty())) {
        row.pop_back();
      }
      row.push_back({"\n", ""});
      absl::string_view style;
      for (const Glyph& glyph : row) {
        if (color && glyph.style != style) {
          style = glyph.style;
          absl::StrAppend(&text, "\x1b[0", style.empty() ? "" : ";", style, "m");
        }
        text += glyph.text;
      }
    }
    return text;
  }

 private:
  struct Glyph {
    std::string text = " ";
    std::string style = {};
  };

  Glyph& At(int x, int y) {
    width_ = std::max(width_, x + 1);
    if (y >= height()) rows_.resize(y + 1);
    if (x >= std::ssize(rows_[y])) rows_[y].resize(x + 1);
    return rows_[y][x];
  }

  std::vector<std::vector<Glyph>> rows_;
  int width_ = 0;
};

// One line of the shape, `width` characters wide, without its label.
std::string Fill(const Shape& shape, int width) {
  if (shape.kind == v1::CELL_KIND_TEXT) return "";
  if (shape.kind == v1::CELL_KIND_WALL) return std::string(width, '#');
  if (shape.kind == v1::CELL_KIND_SPACE) return std::string(width, shape.label.empty() ? '.' : ' ');
  std::string line(width, shape.label.empty() ? '=' : ' ');
  if (width < 2) return line;
  line.front() = shape.changed ? '<' : '[';
  line.back() = shape.changed ? '>' : ']';
  return line;
}

std::string StyleOf(const Shape& shape) {
  // By v1::Color.
  constexpr std::array kStyles = {"30;48;5;250", "30;48;5;203", "30;48;5;215", "30;48;5;227",
                                  "30;48;5;114", "30;48;5;111", "30;48;5;231"};
  if (shape.kind != v1::CELL_KIND_PIECE && shape.kind != v1::CELL_KIND_TOKEN) return "";
  if (!shape.rgb) return kStyles[shape.color];
  return absl::StrFormat("%d;48;2;%d;%d;%d", shape.rgb->is_dark() ? 97 : 30, shape.rgb->red,
                         shape.rgb->green, shape.rgb->blue);
}

int MinCharactersPerUnit(const Frame& frame) {
  constexpr int kWide = 24;
  if (frame.backdrop != v1::BACKDROP_BLANK) return 3;
  return frame.width > kWide ? 1 : 2;
}

Canvas DrawFrame(const Frame& frame, int unit) {
  Canvas canvas;
  canvas.Write(0, 0, frame.caption, "1");
  const int top = frame.caption.empty() ? 0 : 1;
  const int left = frame.rows.empty() ? 0 : static_cast<int>(frame.rows[0].size()) + 1;
  const auto centred = [&](int x, int width, const std::string& label) {
    return std::max(0, left + x * unit + (width * unit - static_cast<int>(Width(label))) / 2);
  };
  for (int y = 0; y < frame.height; ++y) {
    canvas.Write(left, top + y, std::string(static_cast<size_t>(frame.width) * unit, ' '));
    for (int x = 0; x < frame.width && frame.backdrop != v1::BACKDROP_BLANK; ++x) {
      canvas.Write(centred(x, 1, "."), top + y, ".", "2");
    }
    if (!frame.rows.empty()) {
      canvas.Write(left - 1 - static_cast<int>(frame.rows[y].size()), top + y, frame.rows[y], "2");
    }
  }
  for (int x = 0; x < std::ssize(frame.columns); ++x) {
    canvas.Write(centred(x, 1, "a"), top + frame.height, frame.columns[x], "2");
  }

  for (const Shape& shape : frame.shapes) {
    if (shape.outline.size() == 2) continue;  // A line.
    const std::string style = StyleOf(shape);
    for (int y = top + shape.y; y < top + shape.y + shape.height; ++y) {
      canvas.Write(left + shape.x * unit, y, Fill(shape, shape.width * unit), style);
      canvas.Write(centred(shape.x, shape.width, shape.label), y, shape.label, style);
    }
  }
  return canvas;
}

}  // namespace

std::string DrawInText(const Storyboard& storyboard) {
  constexpr int kColumnsBetweenFrames = 6;
  Canvas page;
  int left = 0, top = 0;
  for (const Frame& frame : storyboard.frames) {
    const int unit = std::max(storyboard.characters_per_unit, MinCharactersPerUnit(frame));
    const Canvas canvas = DrawFrame(frame, unit);
    if (left > 0 && left + canvas.width() > static_cast<int>(OutputColumns())) {
      left = 0;
      top = page.height() + 1;
    }
    page.Paste(left, top, canvas);
    left += canvas.width() + kColumnsBetweenFrames;
  }
  for (const std::string& note : storyboard.notes) page.Write(0, page.height(), note);
  return page.Text(OutputTakesColor());
}

}  // namespace puzzled::client

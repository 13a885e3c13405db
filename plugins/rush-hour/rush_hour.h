// Rush Hour: cars stand on a 6 by 6 grid, and each slides along its own length. Get the red car to
// the right edge. A move slides one piece any distance.
//
// A board is 36 characters, row by row: `o` or `.` is empty, `x` a wall, and each capital a piece.
// The red car is the one that lies along the third row.

#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <cstring>
#include <string>

#include "absl/strings/str_format.h"
#include "plugins/rush-hour/drawing.h"
#include "plugins/rush-hour/freedom.h"
#include "plugins/rush-hour/random_board.h"
#include "plugins/rush-hour/written_board.h"
#include "puzzled/plugin.h"

namespace puzzled {

struct RushHour {
  static constexpr char kName[] = "rush-hour";
  static constexpr char kSummary[] = "Slide the cars aside until the red one can leave";
  static constexpr char kExample[] = "oBBBoooooDooAAoDoooCCCoooooooooooooo";
  static constexpr char kStartParameter[] = "board";
  using State = uint64_t;  // Each piece's place along its lane, in three bits; the red car lowest.

  static constexpr int kSide = rush_hour::kSide;
  static constexpr int kMaxPieces = kSide * kSide / 2;

  // A set of cells, by rows and again by columns, so that any lane is six bits in a row.
  using Cells = std::array<uint64_t, 2>;

  struct Piece {
    char letter;
    bool vertical;
    int lane_shift;  // Where its row or column begins in Cells.
    int length;
  };

  std::string board;
  std::array<Piece, kMaxPieces> pieces = {};
  std::array<std::array<Cells, 8>, kMaxPieces> cells = {};  // Of each piece, in each place.
  int piece_count = 0;
  Cells walls = {};
  State start = 0;

  void Parameters(auto declare) {
    declare.Required(
        "board", board,
        "36 characters: o or . empty, x a wall, and capitals for cars; the red one is in row 3");
  }

  absl::Status Prepare() {
    absl::StatusOr<std::string> joined = rush_hour::JoinRows(board);
    if (!joined.ok()) return joined.status();
    board = *std::move(joined);
    for (int cell = 0; cell < kSide * kSide; ++cell) {
      if (board[cell] == 'x') Add(walls, cell / kSide, cell % kSide);
    }
    const absl::StatusOr<char> red = rush_hour::FindRedCar(board);
    if (!red.ok()) return red.status();
    absl::Status status = AddPiece(*red);
    for (char letter = 'A'; letter <= 'Z'; ++letter) {
      if (letter != *red) status.Update(AddPiece(letter));
    }
    return status;
  }

  State Start() const { return start; }
  bool IsGoal(State state) const { return Place(state, 0) + pieces[0].length == kSide; }

  // Piece by piece, and for each from the left or the top. The moves are gathered first because a
  // loop for each piece would keep the processor guessing.
  void Moves(State state, auto move) const {
    Cells taken = walls;
    State places = state;
    for (int i = 0; i < piece_count; ++i, places >>= 3) {
      taken[0] |= cells[i][places & 7][0];
      taken[1] |= cells[i][places & 7][1];
    }
    std::array<uint8_t, kMaxPieces * 4> slides;  // 8 * piece + place.
    size_t count = 0;
    places = state;
    for (int i = 0; i < piece_count; ++i, places >>= 3) {
      const Piece& piece = pieces[i];
      const rush_hour::Freedom free =
          rush_hour::kFreedoms[piece.length][places & 7]
                              [taken[piece.vertical] >> piece.lane_shift & 63];
      const uint32_t four = std::bit_cast<uint32_t>(free.places) + 0x08080808U * i;
      std::memcpy(&slides[count], &four, sizeof four);
      count += free.count;
    }
    for (size_t n = 0; n < count; ++n) {
      const int i = slides[n] / 8;
      const int distance = slides[n] % 8 - Place(state, i);
      move(state + (static_cast<State>(distance) << 3 * i), pieces[i].letter,
           distance > 0 ? "+" : "", distance);
    }
  }

  std::string Text(State state) const {
    std::string text(kSide * kSide, 'o');
    const auto draw = [&](uint64_t by_rows, char c) {
      for (; by_rows != 0; by_rows &= by_rows - 1) text[std::countr_zero(by_rows)] = c;
    };
    draw(walls[0], 'x');
    for (int i = 0; i < piece_count; ++i) draw(cells[i][Place(state, i)][0], pieces[i].letter);
    return text;
  }

  Picture Draw(State state) const {
    std::string letters;
    for (int i = 0; i < piece_count; ++i) letters += pieces[i].letter;
    Picture picture = rush_hour::DrawBoard(Text(state), letters);
    Moves(state, [&](State /*next*/, char letter, const char* plus, int distance) {
      constexpr std::array kArrows = {"←", "→", "↑", "↓"};
      const bool vertical = std::ranges::find(pieces, letter, &Piece::letter)->vertical;
      const char* const arrow = kArrows[(vertical ? 2 : 0) + (distance > 0 ? 1 : 0)];
      picture.Label(absl::StrFormat("%c%s%d", letter, plus, distance),
                    absl::StrFormat("%c %s %d", letter, arrow, std::abs(distance)));
    });
    return picture;
  }

  void Randomize(Dice& dice) {
    if (dice.IsFree(board)) board = rush_hour::RandomBoard(dice);
  }

 private:
  static int Place(State state, int piece) { return static_cast<int>(state >> 3 * piece & 7); }

  static void Add(Cells& set, int row, int column) {
    set[0] |= uint64_t{1} << (row * kSide + column);
    set[1] |= uint64_t{1} << (column * kSide + row);
  }

  absl::Status AddPiece(char letter) {
    Cells found = {};
    for (int cell = 0; cell < kSide * kSide; ++cell) {
      if (board[cell] == letter) Add(found, cell / kSide, cell % kSide);
    }
    const int length = std::popcount(found[0]);
    if (length == 0) return absl::OkStatus();
    const std::string name = absl::StrCat("board: the piece ", std::string(1, letter));
    if (length == 1) return Invalid(name, " has only one cell");
    for (const bool vertical : {false, true}) {
      const int first = std::countr_zero(found[vertical]);
      if (found[vertical] >> first != (1U << length) - 1 || first % kSide + length > kSide) {
        continue;
      }
      const int i = piece_count;
      ++piece_count;
      const int lane = first / kSide;
      pieces[i] = {letter, vertical, lane * kSide, length};
      start |= static_cast<State>(first % kSide) << 3 * i;
      for (int place = 0; place + length <= kSide; ++place) {
        for (int along = place; along < place + length; ++along) {
          Add(cells[i][place], vertical ? along : lane, vertical ? lane : along);
        }
      }
      return absl::OkStatus();
    }
    return Invalid(name, " is not one straight line of cells");
  }
};

}  // namespace puzzled

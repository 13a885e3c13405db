#include "plugins/reading/cube_stickers.h"

#include <algorithm>
#include <array>
#include <map>
#include <span>
#include <vector>

#include "absl/algorithm/container.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "plugins/reading/fault.h"
#include "plugins/reading/lines.h"
#include "puzzled/quote.h"

namespace puzzled::reading {
namespace {

constexpr absl::string_view kFaces = "URFDLB";  // Opposite faces are three apart.

// The faces above, right of, below and left of each face, in the net.
constexpr std::array<absl::string_view, 6> kNeighbours = {"BRFL", "UBDF", "URDL",
                                                          "FRBL", "UFDB", "ULDR"};

// Clockwise, and from the face by which a piece's orientation is measured.
constexpr std::array<absl::string_view, 8> kCorners = {"URF", "UFL", "ULB", "UBR",
                                                       "DFR", "DLF", "DBL", "DRB"};
constexpr std::array<absl::string_view, 12> kEdges = {"UR", "UF", "UL", "UB", "DR", "DF",
                                                      "DL", "DB", "FR", "FL", "BL", "BR"};

constexpr char kOrderAdvice[] = "; the faces come in the order URFDLB, each row by row";

std::string Rotated(absl::string_view faces, size_t by) {
  return absl::StrCat(faces.substr(by), faces.substr(0, by));
}

// The stickers of the piece that is in a slot.
std::string PieceAt(absl::string_view slot, const std::string& stickers, size_t side) {
  std::string piece;
  for (size_t face = 0; face < slot.size(); ++face) {
    piece += stickers[StickerIndex(Rotated(slot, face), side)];
  }
  return piece;
}

std::map<char, size_t> CountColours(const std::string& colours) {
  std::map<char, size_t> counts;
  for (const char colour : colours) ++counts[colour];
  return counts;
}

bool HasSixFullFaces(const std::string& colours, size_t side) {
  const std::map<char, size_t> counts = CountColours(colours);
  const auto is_full = [&](const auto& count) { return count.second == side * side; };
  return counts.size() == kFaces.size() && absl::c_all_of(counts, is_full);
}

[[noreturn]] void RefuseCounts(const std::string& colours, size_t side) {
  std::vector<std::string> wrong;
  for (const auto& [colour, count] : CountColours(colours)) {
    if (count != side * side) wrong.push_back(absl::StrCat(count, " of ", std::string(1, colour)));
  }
  Refuse("a cube has six colours, with ", side * side, " stickers of each, but this has ",
         absl::StrJoin(wrong, " and "), "; if these are turns, put blanks between them");
}

// The colour that belongs on each face.
std::string SchemeByCentres(const std::string& colours) {
  std::string scheme;
  for (size_t face = 0; face < kFaces.size(); ++face) {
    const char colour = colours[StickerIndex(kFaces.substr(face, 1), 3)];
    if (const size_t twin = scheme.find(colour); twin != std::string::npos) {
      Refuse("the centres of the faces ", kFaces.substr(twin, 1), " and ", kFaces.substr(face, 1),
             " have the same colour", kOrderAdvice);
    }
    scheme += colour;
  }
  return scheme;
}

// Opposite colours are those that never share a corner.
std::string SchemeByCorner(const std::string& colours) {
  constexpr absl::string_view kAnchor = "DBL";
  const std::string anchor = PieceAt(kAnchor, colours, 2);
  std::string scheme(kFaces.size(), ' ');
  for (size_t index = 0; index < kAnchor.size(); ++index) {
    std::map<char, size_t> strangers = CountColours(colours);
    for (const absl::string_view slot : kCorners) {
      const std::string piece = PieceAt(slot, colours, 2);
      if (!absl::StrContains(piece, anchor[index])) continue;
      for (const char colour : piece) strangers.erase(colour);
    }
    if (strangers.size() != 1) {
      Refuse("the colour ", anchor.substr(index, 1), " shares a corner with ", 5 - strangers.size(),
             " others, but on a real cube with four", kOrderAdvice);
    }
    const size_t face = kFaces.find(kAnchor[index]);
    scheme[face] = anchor[index];
    scheme[(face + 3) % 6] = strangers.begin()->first;
  }
  if (CountColours(scheme).size() != kFaces.size()) {
    Refuse("no corner of a real cube has the colours ", anchor, ", as that at DBL does",
           kOrderAdvice);
  }
  return scheme;
}

struct Arrangement {
  size_t twist = 0;  // Of all the pieces together.
  bool is_odd = false;
};

// `slots` are those of one `kind` of piece. `stickers` are the `colours`, named by their faces.
Arrangement Arrange(std::span<const absl::string_view> slots, const char* kind,
                    const std::string& stickers, const std::string& colours, size_t side) {
  Arrangement arrangement;
  std::vector<size_t> homes;
  for (const absl::string_view slot : slots) {
    const std::string piece = PieceAt(slot, stickers, side);
    size_t twist = 0;
    while (twist < piece.size() && !absl::c_linear_search(slots, Rotated(piece, twist))) ++twist;
    if (twist == piece.size()) {
      Refuse("the ", kind, " at ", slot, " has the colours ", PieceAt(slot, colours, side),
             ", and no ", kind, " of this cube has those in that order", kOrderAdvice);
    }
    const size_t home = absl::c_find(slots, Rotated(piece, twist)) - slots.begin();
    if (const auto twin = absl::c_find(homes, home); twin != homes.end()) {
      Refuse("the ", kind, "s at ", slots[twin - homes.begin()], " and ", slot,
             " are the same piece");
    }
    for (const size_t earlier : homes) arrangement.is_odd ^= earlier > home;
    homes.push_back(home);
    arrangement.twist = (arrangement.twist + twist) % piece.size();
  }
  return arrangement;
}

constexpr char kBetweenGroups[] = " \t\r\n,;/|";

std::string WithoutSeparators(absl::string_view text) {
  return absl::StrJoin(absl::StrSplit(text, absl::ByAnyChar(kBetweenGroups)), "");
}

// The faces in the order URFDLB, if the lines are the usual net: U, then L F R B side by side, and
// then D.
std::optional<std::string> FacesOfNet(absl::string_view text, size_t side) {
  std::vector<std::string> rows;
  for (const absl::string_view line : absl::StrSplit(text, '\n')) {
    std::string row = WithoutSeparators(line);
    if (!row.empty()) rows.push_back(std::move(row));
  }
  if (rows.size() != 3 * side) return std::nullopt;
  constexpr std::array<absl::string_view, 3> kBands = {"U", "LFRB", "D"};
  std::array<std::string, 6> faces;
  for (size_t row = 0; row < rows.size(); ++row) {
    const absl::string_view band = kBands[row / side];
    if (rows[row].size() != band.size() * side) return std::nullopt;
    for (size_t place = 0; place < band.size(); ++place) {
      faces[kFaces.find(band[place])] += rows[row].substr(place * side, side);
    }
  }
  return absl::StrJoin(faces, " ");
}

// Likewise, if each face comes once after its name, as in `U: WWWW F: GGGG`.
std::optional<std::string> FacesByName(absl::string_view text, size_t side) {
  const std::string packed = WithoutSeparators(text);
  const size_t stride = side * side + 2;
  if (packed.size() != kFaces.size() * stride) return std::nullopt;
  std::array<std::string, 6> faces;
  for (size_t at = 0; at < packed.size(); at += stride) {
    const size_t face = kFaces.find(packed[at]);
    if (face == kFaces.npos || packed[at + 1] != ':' || !faces[face].empty()) return std::nullopt;
    faces[face] = packed.substr(at + 2, side * side);
  }
  return absl::StrJoin(faces, " ");
}

std::string InUsualOrder(absl::string_view text, size_t side) {
  if (std::optional<std::string> faces = FacesOfNet(text, side)) return *faces;
  return FacesByName(text, side).value_or(std::string(text));
}

}  // namespace

size_t StickerIndex(absl::string_view faces, size_t side) {
  const size_t face = kFaces.find(faces[0]);
  const auto along = [&](size_t first_end, size_t last_end) -> size_t {
    if (absl::StrContains(faces, kNeighbours[face][first_end])) return 0;
    return absl::StrContains(faces, kNeighbours[face][last_end]) ? side - 1 : 1;
  };
  return (face * side + along(0, 2)) * side + along(3, 1);
}

std::string CheckStickers(const std::string& colours, size_t side) {
  constexpr char kNoTurnsHelp[] = ", so no turns can solve this cube; check the stickers";
  if (!HasSixFullFaces(colours, side)) RefuseCounts(colours, side);
  const std::string scheme = side == 3 ? SchemeByCentres(colours) : SchemeByCorner(colours);
  std::string stickers;
  for (const char colour : colours) stickers += kFaces[scheme.find(colour)];

  const Arrangement corners = Arrange(kCorners, "corner", stickers, colours, side);
  const Arrangement edges = side == 3 ? Arrange(kEdges, "edge", stickers, colours, side) : corners;
  if (corners.twist != 0) Refuse("a corner is twisted", kNoTurnsHelp);
  if (edges.twist != 0) Refuse("an edge is flipped", kNoTurnsHelp);
  if (corners.is_odd != edges.is_odd) Refuse("two pieces are swapped", kNoTurnsHelp);
  return stickers;
}

std::optional<std::string> ReadStickers(absl::string_view text, size_t side,
                                        absl::FunctionRef<bool(absl::string_view)> is_turn) {
  // Nobody joins so many turns with not one prime or amount among them.
  constexpr size_t kMinStickers = 18;
  const absl::string_view bare = Unwrapped(text);
  if (bare.size() < kMinStickers || absl::StrContains(bare, '\'')) return std::nullopt;
  const std::string faces = InUsualOrder(bare, side);
  const std::vector<absl::string_view> groups =
      absl::StrSplit(faces, absl::ByAnyChar(kBetweenGroups), absl::SkipEmpty());
  const std::string colours = absl::StrJoin(groups, "");
  const bool is_plain = absl::c_all_of(colours, absl::ascii_isalpha) || IsDigits(colours);
  if (!is_plain || colours.size() < kMinStickers) return std::nullopt;
  if (absl::c_all_of(groups, is_turn)) {
    if (!HasSixFullFaces(colours, side)) return std::nullopt;
    Refuse(
        "these could be turns or stickers; write stickers with no blanks between them, or put "
        "turns in (brackets)");
  }

  const size_t face_size = side * side;
  if (colours.size() != 6 * face_size) {
    if (absl::StrContains(text, "//")) return std::nullopt;  // Turns, and then a comment.
    Refuse("it has ", colours.size(), " letters, but this cube has ", 6 * face_size,
           " stickers; if these are turns, put blanks between them");
  }
  for (const absl::string_view group : groups) {
    if (face_size % group.size() == 0 || group.size() % face_size == 0) continue;
    Refuse(Quote(group), " is no row or face of stickers", kOrderAdvice);
  }
  return CheckStickers(colours, side);
}

}  // namespace puzzled::reading

#include "common/transcoder.h"

#include <string>
#include <utility>

#include "absl/strings/str_cat.h"
#include "common/text_decoder.h"
#include "gtest/gtest.h"

namespace puzzled {
namespace {

using std::string_literals::operator""s;

std::string TranscodeInPieces(absl::string_view bytes, size_t piece_size) {
  Transcoder transcoder;
  std::string utf8;
  for (size_t at = 0; at < bytes.size(); at += piece_size) {
    absl::StrAppend(&utf8, transcoder.Convert(bytes.substr(at, piece_size), /*at_end=*/false));
  }
  absl::StrAppend(&utf8, transcoder.Convert("", /*at_end=*/true));
  EXPECT_EQ(transcoder.unread(), "");
  return utf8;
}

TEST(Transcoder, GivesTheSameWhereverTheInputIsCut) {
  for (const auto& [bytes, utf8] : {std::pair{"\xFF\xFEx\0\x3D\xD8\x00\xDE"s, "\uFEFFx\U0001F600"s},
                                    {"\xFE\xFF\0x"s, "\uFEFFx"s},
                                    {"\xFF\xFE\0\0x\0\0\0"s, "\uFEFFx"s},
                                    {"\0\0\xFE\xFF\0\0\0x"s, "\uFEFFx"s},
                                    {"x\0\x00\xDEy\0"s, "x\uFFFDy"s},
                                    {"\0x\0y"s, "xy"s},
                                    {"x\xE9\t\r\n"s, "x\xE9\t\r\n"s},
                                    {"\xFF"s, "\xFF"s}}) {
    for (size_t piece_size = 1; piece_size <= bytes.size(); ++piece_size) {
      EXPECT_EQ(TranscodeInPieces(bytes, piece_size), utf8) << piece_size;
    }
  }
}

TEST(Transcoder, TakesALargeFileAtOnce) {
  constexpr size_t kLetters = 200'000;
  std::string bytes;
  for (size_t i = 0; i < kLetters; ++i) bytes += "x\0"s;
  EXPECT_EQ(TranscodeInPieces(bytes, bytes.size()), std::string(kLetters, 'x'));
}

TEST(Transcoder, KeepsHalfACharacterUnread) {
  Transcoder transcoder;
  EXPECT_EQ(transcoder.Convert("x\0y"s, /*at_end=*/true), "x");
  EXPECT_EQ(transcoder.unread(), "y");
}

TEST(TextDecoder, TellsACutCharacterFromWindows1252) {
  const absl::string_view bytes = "x€\xE9\r\n−1\xE2\x82";
  for (size_t cut = 0; cut <= bytes.size(); ++cut) {
    TextDecoder decoder;
    std::string text;
    decoder.Decode(bytes.substr(0, cut), text);
    decoder.Decode(bytes.substr(cut), text);
    decoder.Finish(text);
    EXPECT_EQ(text, "x€é\n-1â‚") << cut;
    EXPECT_EQ(decoder.fault(), "");
  }
}

}  // namespace
}  // namespace puzzled

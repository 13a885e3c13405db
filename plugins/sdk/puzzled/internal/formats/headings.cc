#include "puzzled/internal/formats/headings.h"

#include <algorithm>
#include <array>
#include <functional>
#include <span>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/strip.h"

namespace puzzled::internal {
namespace {

// Only ASCII is matched in either case, so other alphabets have both.
constexpr auto kInputWords = std::to_array<absl::string_view>(
    {"input",   "stdin",   "entrada", "entrée",  "eingabe", "ingresso", "wejście",
     "vstup",   "masukan", "girdi",   "intrare", "bemenet", "ulaz",     "indata",
     "vào",     "입력",    "输入",    "輸入",    "入力",    "Входные",  "входные",
     "входных", "Ввод",    "ввода",   "ввод",    "Вхідні",  "вхідні",   "ورودی"});
constexpr auto kOutputWords = std::to_array<absl::string_view>(
    {"output",  "stdout", "saída",    "saida",   "salida",  "sortie",   "ausgabe",  "uscita",
     "wyjście", "výstup", "keluaran", "çıktı",   "Çıktı",   "ieșire",   "kimenet",  "izlaz",
     "utdata",  "출력",   "输出",     "輸出",    "出力",    "Выходные", "выходные", "выходных",
     "Вывод",   "вывода", "вывод",    "Вихідні", "вихідні", "خروجی"});
// What may stand beside those, with the button that a page has there.
constexpr auto kOtherWords = std::to_array<absl::string_view>(
    {"samples",     "sample",   "examples",    "example",  "expected", "standard", "copy",
     "data",        "for",      "the",         "exemplos", "exemplo",  "ejemplo",  "exemple",
     "esempio",     "beispiel", "przykładowe", "contoh",   "örnek",    "Örnek",    "dữ liệu",
     "đầu",         "Đầu",      "date",        "de",       "di",       "d'",       "예제",
     "예시",        "복사",     "样例",        "樣例",     "示例",     "範例",     "复制",
     "例",          "コピー",   "Примеры",     "Пример",   "данные",   "данных",   "дані",
     "Скопировать", "نمونه"});

bool ConsumeWord(absl::string_view& text, std::span<const absl::string_view> words) {
  const auto begins = [&](absl::string_view word) {
    return absl::ascii_tolower(text[0]) == word[0] && absl::StartsWithIgnoreCase(text, word);
  };
  const auto found = text.empty() ? words.end() : std::find_if(words.begin(), words.end(), begins);
  if (found == words.end()) return false;
  text.remove_prefix(found->size());
  return true;
}

bool ConsumeAnyOf(absl::string_view& text, absl::string_view characters) {
  const size_t size = std::min(text.find_first_not_of(characters), text.size());
  text.remove_prefix(size);
  return size > 0;
}

}  // namespace

Heading FindHeading(absl::string_view line) {
  if (absl::StartsWith(line, "```")) {
    const bool is_inline = line.size() > 6 && absl::EndsWith(line, "```");
    return {is_inline ? Heading::kNone : Heading::kFence, line.size()};
  }
  constexpr char kDecoration[] = " \t#*[]()<>,;\"";
  absl::string_view rest = line;
  Heading::Kind kind = Heading::kNone;
  bool is_sample = false;
  bool numbered = false;
  while (true) {
    ConsumeAnyOf(rest, kDecoration);
    if (rest.empty()) break;
    if (kind == Heading::kNone && ConsumeWord(rest, kInputWords)) {
      kind = Heading::kInput;
    } else if (kind == Heading::kNone && ConsumeWord(rest, kOutputWords)) {
      kind = Heading::kOutput;
    } else if (ConsumeWord(rest, kOtherWords)) {
      is_sample = true;
    } else if (!numbered && (is_sample || kind != Heading::kNone) &&
               ConsumeAnyOf(rest, "0123456789")) {
      numbered = true;
    } else {
      break;
    }
  }
  if (kind == Heading::kNone) return {};
  if (absl::ConsumePrefix(&rest, ":")) {
    ConsumeAnyOf(rest, " \t*,;\"");
    if (absl::EqualsIgnoreCase(absl::StripAsciiWhitespace(rest), "copy")) rest = {};
    return {kind, line.size() - rest.size()};
  }
  // In "Input 3", the 3 may be data.
  const bool is_clear = !numbered || is_sample || absl::StrContains(line, '#');
  return rest.empty() && is_clear ? Heading{kind, line.size()} : Heading();
}

bool IsCaption(absl::string_view line) {
  const auto digits = std::count_if(line.begin(), line.end(), absl::ascii_isdigit);
  const auto letters = std::count_if(line.begin(), line.end(), absl::ascii_isalpha);
  const auto foreign = std::count_if(line.begin(), line.end(), std::not_fn(absl::ascii_isascii));
  // One digit may number the sample. But "five 7" is more likely to be a bad case.
  const bool is_prose = foreign >= 4 || std::count(line.begin(), line.end(), ' ') >= 2;
  return letters + foreign >= 4 && digits <= (is_prose ? 1 : 0);
}

}  // namespace puzzled::internal

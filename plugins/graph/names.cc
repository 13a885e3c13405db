#include "plugins/graph/names.h"

#include <utf8proc.h>

#include <algorithm>
#include <cstdlib>
#include <memory>

#include "absl/container/flat_hash_map.h"
#include "absl/strings/ascii.h"
#include "absl/strings/strip.h"

namespace puzzled::graph {
namespace {

// Bytes that are no UTF-8 stay as they are.
std::string Composed(absl::string_view text, int further_options) {
  const auto options = static_cast<utf8proc_option_t>(UTF8PROC_COMPOSE | further_options);
  utf8proc_uint8_t* mapped = nullptr;
  const utf8proc_ssize_t size = utf8proc_map(reinterpret_cast<const utf8proc_uint8_t*>(text.data()),
                                             std::ssize(text), &mapped, options);
  const std::unique_ptr<utf8proc_uint8_t, decltype(&std::free)> owner(mapped, &std::free);
  return size < 0 ? std::string(text) : std::string(reinterpret_cast<const char*>(mapped), size);
}

std::string Folded(absl::string_view name) {
  name = absl::StripSuffix(name, ".");
  const bool is_ascii = std::all_of(name.begin(), name.end(), absl::ascii_isascii);
  return is_ascii ? absl::AsciiStrToLower(name) : Composed(name, UTF8PROC_CASEFOLD);
}

}  // namespace

std::string NormalName(absl::string_view name) {
  std::string normal(name);
  if (std::ranges::all_of(normal, absl::ascii_isgraph)) return normal;
  std::ranges::replace_if(normal, absl::ascii_isspace, ' ');
  absl::RemoveExtraAsciiWhitespace(&normal);
  return Composed(normal, 0);
}

std::optional<Lookalikes> FindLookalikes(const std::vector<std::string>& names) {
  constexpr size_t kMinNameBytes = 3;
  // Most names of a large graph are their own folded form, so only the others are kept.
  absl::flat_hash_map<std::string, const std::string*> by_folded;
  for (const std::string& name : names) {
    std::string folded = Folded(name);
    if (folded == name || folded.size() < kMinNameBytes) continue;
    const auto [entry, is_new] = by_folded.try_emplace(std::move(folded), &name);
    if (!is_new) return Lookalikes(*entry->second, name);
  }
  for (const std::string& name : names) {
    const auto found = by_folded.find(name);
    if (found != by_folded.end() && *found->second != name) return Lookalikes(*found->second, name);
  }
  return std::nullopt;
}

}  // namespace puzzled::graph

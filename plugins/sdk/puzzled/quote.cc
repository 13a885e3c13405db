#include "puzzled/quote.h"

#include "common/text.h"

namespace puzzled {

std::string Quote(absl::string_view text) { return Quoted(text); }

}  // namespace puzzled

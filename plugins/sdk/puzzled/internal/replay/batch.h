#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>

#include "absl/status/status.h"
#include "puzzled/internal/budget/budget.h"
#include "puzzled/internal/replay/transcript.h"
#include "puzzled/internal/rules/text_buffer.h"

namespace puzzled::internal {

// Prints the answer to one case of a batch, unless it fails or the budget stops. For one thread.
using AnswerCase = std::function<absl::Status(size_t index, Budget& budget, TextBuffer& out)>;

// Answers the cases on `lines` on the budget's threads, with the transcript, the status and the
// state of the budget that answering them one by one would give: so it stops at the first that
// fails.
absl::Status AnswerBatch(std::span<const uint64_t> lines,
                         const std::function<AnswerCase()>& make_answerer, Budget& budget,
                         Transcript& transcript);

}  // namespace puzzled::internal

#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "client/tools/stress/tester.h"

namespace puzzled::client {

struct CampaignEnd {
  std::optional<Trial> failure;  // Shrunk.
  std::string summary;           // Of what was tried.
};

// Tries boundary cases, then every input or `count` random cases, up to the first failure. With no
// count, the random cases get a few seconds.
absl::StatusOr<CampaignEnd> RunCampaign(Tester& tester, uint64_t seed,
                                        std::optional<uint32_t> count);

}  // namespace puzzled::client

#pragma once

#include <array>
#include <atomic>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "puzzled/internal/permutes/group/made_once.h"
#include "puzzled/internal/permutes/spheres/bloom_filter.h"
#include "puzzled/internal/permutes/spheres/spheres.h"
#include "puzzled/internal/tables/loader.h"

namespace puzzled::internal {

using SphereFilter = BloomFilter<const uint64_t>;

// The filters that one search holds, by radius from 0.
struct LoadedSpheres {
  std::vector<SphereFilter> filters;
  std::vector<Table> owners;
  bool out_of_room = false;

  // The look-ups of the last round, if a bound cuts the search so that they cannot be foretold.
  std::optional<double> last_probes;
};

// Decides when a model's next sphere is worth building: once the searches without it have cost as
// much as it would. So an easy instance waits for no large table, and the time spent on tables and
// searches is within a small factor of the least possible. Thread-safe.
class SphereTables {
 public:
  // `name` differs between models, which have at most that many states.
  SphereTables(std::shared_ptr<const Spheres> spheres, std::string name, double max_states);

  const Spheres& spheres() const { return *spheres_; }

  // Loads all that is worth having for a search of the sequences of that length, which the caller
  // then makes. If the budget stops, there may be no filter at all. Returns how many sequences
  // that search will look up.
  double PrepareRound(int length, LoadedSpheres& loaded, Budget& budget) const;

 private:
  // Where there is less room, a filter has fewer bits for each class and is wrong more often.
  static constexpr std::array kBitsPerClass = {16, 10, 6};

  struct Radius {
    MadeOnce<std::vector<uint64_t>> own_words;  // If it is too small to be worth sharing.
    std::atomic<size_t> density = 0;  // The first of kBitsPerClass that there was room for.
  };

  // What is learnt from one search to the next.
  struct History {
    std::array<Radius, Spheres::kMaxRadius + 1> radii;
    std::atomic<double> unpaid_probes = 0;  // Since the last sphere was built.
  };

  uint64_t CountWords(int radius, size_t density) const;
  bool LoadOwn(int radius, LoadedSpheres& loaded, Budget& budget) const;
  bool LoadShared(int radius, size_t density, LoadMode mode, LoadedSpheres& loaded,
                  Budget& budget) const;
  bool LoadNext(int length, LoadedSpheres& loaded, Budget& budget) const;

  std::shared_ptr<const Spheres> spheres_;  // A build may outlast the model.
  std::string name_;
  double max_classes_;
  std::unique_ptr<History> history_ = std::make_unique<History>();
};

}  // namespace puzzled::internal

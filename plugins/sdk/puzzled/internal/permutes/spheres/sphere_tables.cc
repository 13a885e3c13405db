#include "puzzled/internal/permutes/spheres/sphere_tables.h"

#include <algorithm>
#include <utility>

#include "absl/strings/str_cat.h"

namespace puzzled::internal {
namespace {

// A sphere with fewer entries is made in a few milliseconds, and each worker keeps its own.
constexpr double kMaxOwnEntries = 1 << 18;

// One with more would take over an hour.
constexpr double kMaxEntries = 1e11;

}  // namespace

SphereTables::SphereTables(std::shared_ptr<const Spheres> spheres, std::string name,
                           double max_states)
    : spheres_(std::move(spheres)),
      name_(std::move(name)),
      max_classes_(max_states / static_cast<double>(spheres_->symmetries())) {}

double SphereTables::PrepareRound(int length, LoadedSpheres& loaded, Budget& budget) const {
  while (LoadNext(length, loaded, budget)) {
  }
  const int beyond = length + 1 - static_cast<int>(loaded.filters.size());
  const double probes = loaded.last_probes.value_or(spheres_->CountSequences(std::max(beyond, 0)));
  history_->unpaid_probes += probes;
  return probes;
}

bool SphereTables::LoadNext(int length, LoadedSpheres& loaded, Budget& budget) const {
  const int radius = static_cast<int>(loaded.filters.size());
  if (radius == 0) return LoadOwn(radius, loaded, budget);
  if (radius >= length || radius > Spheres::kMaxRadius || loaded.out_of_room) return false;

  const double entries = spheres_->CountEntries(radius);
  const double probes = history_->unpaid_probes +
                        loaded.last_probes.value_or(spheres_->CountSequences(length - radius + 1));
  const bool is_due = entries <= std::min(probes, kMaxEntries);
  Radius& known = history_->radii[radius];
  if (entries <= kMaxOwnEntries) {
    return (is_due || known.own_words.IfMade() != nullptr) && LoadOwn(radius, loaded, budget);
  }
  if (entries > kMaxEntries) return false;
  if (LoadShared(radius, known.density, LoadMode::kIfReady, loaded, budget)) return true;
  if (!is_due) return false;

  for (size_t density = known.density; density < kBitsPerClass.size(); ++density) {
    if (LoadShared(radius, density, LoadMode::kWait, loaded, budget)) {
      known.density = density;
      history_->unpaid_probes = 0;
      return true;
    }
    if (budget.stopped()) return false;
  }
  loaded.out_of_room = true;
  return false;
}

uint64_t SphereTables::CountWords(int radius, size_t density) const {
  const double classes = std::min(spheres_->CountClasses(radius), max_classes_);
  return static_cast<uint64_t>(classes * kBitsPerClass[density] / 64) + 64;
}

bool SphereTables::LoadOwn(int radius, LoadedSpheres& loaded, Budget& budget) const {
  const std::vector<uint64_t>* const words = history_->radii[radius].own_words.Get(budget, [&] {
    std::vector<uint64_t> filled(CountWords(radius, /*density=*/0));
    BuildStatus status;
    spheres_->Fill(radius, filled, /*threads=*/1, status);
    return std::optional(std::move(filled));
  });
  if (words != nullptr) loaded.filters.emplace_back(*words);
  return words != nullptr;
}

bool SphereTables::LoadShared(int radius, size_t density, LoadMode mode, LoadedSpheres& loaded,
                              Budget& budget) const {
  const auto fill = [spheres = spheres_, radius](std::span<uint64_t> words, uint32_t threads,
                                                 BuildStatus& status) {
    spheres->Fill(radius, words, threads, status);
  };
  const uint64_t words = CountWords(radius, density);
  const std::string key = absl::StrCat(name_, " sphere ", radius, " in ", words);
  const auto entries = static_cast<uint64_t>(spheres_->CountEntries(radius));
  Table table = TableLoader(budget, mode).FindFilled(key, entries, words, fill);
  if (!table) return false;
  loaded.filters.emplace_back(std::span(reinterpret_cast<const uint64_t*>(table.data()), words));
  loaded.owners.push_back(std::move(table));
  return true;
}

}  // namespace puzzled::internal

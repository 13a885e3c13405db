#pragma once

#include <memory>
#include <vector>

#include "absl/status/statusor.h"
#include "puzzled/internal/solver/instance.h"

namespace puzzled::internal {

struct Solver;

// What every case of a file starts from: the defaults, and the values that the user holds fixed.
class Held {
 public:
  // With the defaults alone.
  explicit Held(const Solver& solver);

  // Parses each value once. Any error is INVALID_ARGUMENT.
  static absl::StatusOr<Held> Create(const Solver& solver, const Arguments& arguments);

  const Solver& solver() const { return solver_; }
  const Names& names() const { return names_; }

  // It is not prepared.
  const Instance& instance() const { return *instance_; }

  // An error if a case that was read has changed a held value.
  absl::Status CheckKept(Instance& read) const;

 private:
  const Solver& solver_;
  std::unique_ptr<Instance> instance_;
  Names names_;
  std::vector<Extent> extents_;  // Of those fields.
};

}  // namespace puzzled::internal

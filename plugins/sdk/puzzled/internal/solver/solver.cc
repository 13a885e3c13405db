#include "puzzled/internal/solver/solver.h"

namespace puzzled::internal {

absl::StatusOr<std::unique_ptr<Instance>> MakeInstance(const Solver& solver,
                                                       const Arguments& arguments,
                                                       Purpose purpose) {
  std::unique_ptr<Instance> instance = solver.new_instance();
  absl::Status status = instance->fields().Set(arguments, purpose);
  if (status.ok()) status = instance->Prepare();
  if (!status.ok()) return absl::InvalidArgumentError(status.message());
  return instance;
}

}  // namespace puzzled::internal

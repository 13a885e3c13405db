#include "puzzled/internal/solver/held.h"

#include "common/text.h"
#include "puzzled/internal/solver/solver.h"

namespace puzzled::internal {

Held::Held(const Solver& solver) : solver_(solver), instance_(solver.new_instance()) {}

absl::StatusOr<Held> Held::Create(const Solver& solver, const Arguments& arguments) {
  Held held(solver);
  Fields& fields = held.instance_->fields();
  absl::Status status = CheckNames(arguments, solver.parameters, Purpose::kRandomize);
  if (status.ok()) status = fields.Assign(arguments);
  if (!status.ok()) return absl::InvalidArgumentError(status.message());
  held.names_ = NamesOf(arguments);
  held.extents_ = fields.ExtentsOf(held.names_);
  return held;
}

absl::Status Held::CheckKept(Instance& read) const {
  absl::Status status;
  auto extent = extents_.begin();
  read.fields().ForEach([&](const Declaration& declared, const Field& field) {
    if (!names_.contains(declared.name)) return;
    if (!field.Equals(extent->begin)) {
      status.Update(Invalid(declared.name, ": it is held for every case, but this case makes it ",
                            Quoted(field.Text())));
    }
    ++extent;
  });
  return status;
}

}  // namespace puzzled::internal

#include <exception>
#include <new>

#include "absl/strings/str_cat.h"
#include "puzzled/internal/methods/methods.h"
#include "puzzled/internal/solver/solver.h"

namespace puzzled::internal {
namespace {

absl::Status Dispatch(const Solver& solver, const puzzled_call& call) {
  for (const Method& method : kMethods) {
    if (absl::string_view(method.name) != call.method) continue;
    Host host(call);
    return method.run(solver, host);
  }
  return absl::UnimplementedError(absl::StrCat("it has no method ", call.method));
}

}  // namespace

int32_t Serve(const Solver& (*get_solver)(), const puzzled_call& call) noexcept {
  absl::Status status;
  try {
    status = Dispatch(get_solver(), call);
  } catch (const std::bad_alloc&) {
    return PUZZLED_OUT_OF_MEMORY;
  } catch (const Contradiction& contradiction) {
    const bool is_symmetric = get_solver().Has("symmetric");
    status = absl::InternalError(absl::StrCat(
        contradiction.what(),
        is_symmetric ? "; check that Canonical merges only states that play alike" : ""));
  } catch (const CostOverflow& overflow) {
    status = absl::InvalidArgumentError(overflow.what());
  } catch (const ResponseTooLarge& too_large) {
    status = absl::InvalidArgumentError(too_large.what());
  } catch (const std::exception& exception) {
    status = absl::InternalError(absl::StrCat("it threw an exception: ", exception.what()));
  } catch (...) {
    status = absl::InternalError("it threw an exception");
  }
  if (!status.ok()) call.set_error(&call, status.message().data(), status.message().size());
  return static_cast<int32_t>(status.code());
}

}  // namespace puzzled::internal

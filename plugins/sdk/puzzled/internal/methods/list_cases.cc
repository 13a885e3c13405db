#include "common/status_macros.h"
#include "common/text.h"
#include "puzzled/internal/methods/methods.h"
#include "puzzled/internal/replay/listing.h"

namespace puzzled::internal {
namespace {

class CaseStream : public ResponseStream<v1::ListCasesResponse> {
 public:
  using ResponseStream::ResponseStream;

  void Add(const ListedCase& listed) {
    v1::ListedCase& added = *response().add_cases();
    added.set_line(listed.line);
    added.set_title(Printable(listed.title, kMaxRemarkBytes));
    added.mutable_arguments()->insert(listed.arguments.begin(), listed.arguments.end());
    added.set_error(Printable(listed.fault, kMaxRemarkBytes));
    Count(added.ByteSizeLong());
    if (full()) Send();
  }

  void Finish(const char* format, const Budget& budget) {
    response().mutable_result()->set_format(format);
    response().mutable_result()->set_limit(LimitOf(budget.stop()));
    Send();
  }
};

}  // namespace

absl::Status ListCasesMethod(const Solver& solver, Host& host) {
  v1::ListCasesRequest request;
  if (!host.Read(request)) return absl::CancelledError();
  const FormatInfo* format = nullptr;
  if (!request.format().empty()) {
    ASSIGN_OR_RETURN(format, FindFormat(solver, request.format()));
  }
  ASSIGN_OR_RETURN(const Held held, Held::Create(solver, ArgumentsIn(request)));
  CaseStream stream(host);
  Budget budget(host.limits(), &stream);
  const absl::StatusOr<Listing> listing = ListCases(held, format, request.input(), budget);
  if (budget.stop() == Budget::Stop::kCancelled) return absl::CancelledError();
  if (budget.stopped()) {
    stream.Finish("", budget);
    return absl::OkStatus();
  }
  RETURN_IF_ERROR(listing.status());
  for (const ListedCase& listed : listing->cases) stream.Add(listed);
  stream.Finish(listing->format->name, budget);
  return absl::OkStatus();
}

}  // namespace puzzled::internal

// prometheus-cpp has a server of its own, but Debian builds that without IPv6.

#include "common/http/metrics_page.h"

#include <utility>

#include "absl/strings/str_cat.h"
#include "common/http/server.h"
#include "common/status_macros.h"

namespace puzzled::http {
namespace {

class MetricsPage final : public Handler {
 public:
  explicit MetricsPage(std::function<std::string()> render) : render_(std::move(render)) {}

  void Answer(const std::shared_ptr<Exchange>& exchange) override {
    if (exchange->path() != "/metrics") {
      exchange->Respond(404, "text/plain", "the metrics are at /metrics\n");
    } else if (exchange->method() != "GET" && exchange->method() != "HEAD") {
      exchange->SetHeader("Allow", "GET, HEAD");
      exchange->Respond(405, "text/plain", "the metrics are read with GET\n");
    } else {
      exchange->Respond(200, "text/plain; version=0.0.4; charset=utf-8", render_());
    }
  }

 private:
  const std::function<std::string()> render_;
};

}  // namespace

absl::StatusOr<Address> ParseMetricsAddress(const std::string& text, bool allows_plaintext) {
  ASSIGN_OR_RETURN(Address address, Address::Parse("--metrics", text));
  if (address.is_socket()) return absl::InvalidArgumentError("--metrics: it takes HOST:PORT");
  if (allows_plaintext || !address.LeavesThisMachine()) return address;
  return absl::InvalidArgumentError(absl::StrCat(
      "--metrics: ", text,
      " is not loopback, and metrics are plain text; give --allow-plaintext if that is meant"));
}

void ServeMetricsPage(std::vector<FileDescriptor> sockets, std::function<std::string()> render) {
  static auto* const kPage = new MetricsPage(std::move(render));
  const Options options = {.max_connections = 16,
                           .max_client_wait = std::chrono::seconds(10),
                           .max_body = 16 << 10,
                           .max_memory = 16 << 20};
  Server::Start(std::move(sockets), options, *kPage);
}

}  // namespace puzzled::http

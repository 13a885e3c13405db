// prometheus-cpp has a server of its own, but Debian builds that without IPv6.

#include "daemon/report/metrics_page.h"

#include <event2/buffer.h>
#include <event2/event.h>
#include <event2/http.h>
#include <event2/listener.h>

#include <thread>
#include <utility>

#include "daemon/report/log.h"

namespace puzzled::daemon {
namespace {

// About the most that are open at once. Further ones wait to be accepted.
constexpr int kMostConnections = 16;
constexpr int kTimeoutSeconds = 10;
constexpr int kLargestRequest = 16 << 10;

// Never destroyed, like its thread.
class Page {
 public:
  explicit Page(std::function<std::string()> render) : render_(std::move(render)) {}

  bool Start(std::vector<FileDescriptor> sockets) {
    if (http_ == nullptr) return false;
    evhttp_set_allowed_methods(http_, EVHTTP_REQ_GET | EVHTTP_REQ_HEAD);
    evhttp_set_timeout(http_, kTimeoutSeconds);
    evhttp_set_max_headers_size(http_, kLargestRequest);
    evhttp_set_max_body_size(http_, kLargestRequest);
    evhttp_set_cb(http_, "/metrics", Answer, this);
    evhttp_set_bevcb(http_, OnConnection, this);
    for (FileDescriptor& socket : sockets) {
      evhttp_bound_socket* const bound = evhttp_accept_socket_with_handle(http_, socket.Release());
      if (bound == nullptr) return false;
      listeners_.push_back(evhttp_bound_socket_get_listener(bound));
      evconnlistener_set_error_cb(listeners_.back(), OnAcceptError);
    }
    std::thread([this] { Run(); }).detach();
    return true;
  }

 private:
  static void Answer(evhttp_request* request, void* page) {
    const std::string text = static_cast<Page*>(page)->render_();
    evkeyvalq* const headers = evhttp_request_get_output_headers(request);
    evhttp_add_header(headers, "Content-Type", "text/plain; version=0.0.4; charset=utf-8");
    evhttp_add_header(headers, "Connection", "close");
    evbuffer_add(evhttp_request_get_output_buffer(request), text.data(), text.size());
    evhttp_send_reply(request, HTTP_OK, "OK", nullptr);
  }

  // libevent has no limit on connections. So this stops it after each, and Run lets it go on.
  static bufferevent* OnConnection(event_base* /*events*/, void* page) {
    for (evconnlistener* listener : static_cast<Page*>(page)->listeners_) {
      evconnlistener_disable(listener);
    }
    return nullptr;  // For the usual buffers.
  }

  static void OnAcceptError(evconnlistener* /*listener*/, void* /*http*/) {
    std::this_thread::sleep_for(std::chrono::milliseconds(10));  // Until there is a descriptor.
  }

  [[noreturn]] void Run() {
    const int idle_events = CountEvents();
    while (true) {
      event_base_loop(events_, EVLOOP_ONCE);
      // Each connection waits for at least one event, or for its timeout.
      if (CountEvents() >= idle_events + kMostConnections) continue;
      for (evconnlistener* listener : listeners_) evconnlistener_enable(listener);
    }
  }

  int CountEvents() const { return event_base_get_num_events(events_, EVENT_BASE_COUNT_ADDED); }

  const std::function<std::string()> render_;
  event_base* const events_ = event_base_new();
  evhttp* const http_ = events_ != nullptr ? evhttp_new(events_) : nullptr;
  std::vector<evconnlistener*> listeners_;
};

}  // namespace

absl::Status ServeMetricsPage(std::vector<FileDescriptor> sockets,
                              std::function<std::string()> render) {
  event_set_log_callback(
      [](int /*severity*/, const char* text) { LogSoon("library", {{"text", text}}); });
  static Page* const kPage = new Page(std::move(render));
  if (kPage->Start(std::move(sockets))) return absl::OkStatus();
  return absl::InternalError("libevent could not start its server");
}

}  // namespace puzzled::daemon

#include "client/connection.h"

#include <grpcpp/grpcpp.h>

#include <algorithm>
#include <atomic>
#include <condition_variable>
#include <thread>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "client/channel.h"
#include "client/private_daemon.h"
#include "client/watchdog.h"
#include "common/mutex.h"
#include "common/overload.h"
#include "common/status_macros.h"
#include "common/text.h"
#include "common/units.h"
#include "puzzled/v1/plugin.grpc.pb.h"
#include "puzzled/v1/solver.grpc.pb.h"

namespace puzzled::client {
namespace {

constexpr char kFrozen[] = "it has not answered for ";

template <typename Request>
absl::Status SendRequests(RequestSource<Request>& requests, grpc::ClientContext& context,
                          auto& stream) {
  Request request;
  while (true) {
    const absl::StatusOr<bool> more = requests.Next(request);
    if (!more.ok()) {
      context.TryCancel();
      return more.status();
    }
    if (!*more) stream.WritesDone();
    if (!*more || !stream.Write(request)) return absl::OkStatus();
  }
}

// Zero if the calls need no watchdog.
Duration HealthTimeoutFor(const Target& target, size_t replicas) {
  using std::chrono::seconds;
  // A gateway finds a frozen daemon by its channel's pings.
  if (target.serves_others) return {};
  // With no time limit and nowhere else to go, it is best to wait.
  if (target.timeout == Duration() && replicas == 1) return {};
  // A private daemon answers only once it has loaded its plugin.
  const Duration start = target.server.empty() ? seconds(15) : seconds(0);
  return std::clamp<Duration>(target.timeout, seconds(3), seconds(20)) + start;
}

}  // namespace

struct Connection::Parts {
  explicit Parts(Target where)
      : target(std::move(where)),
        watchdog(HealthTimeoutFor(target, replicas), [this](const std::string& peer) {
          return daemon != nullptr ? link()->channel
                                   : ChannelToPeer(target, peer).value_or(nullptr);
        }) {}

  // A channel, and the stubs on it.
  struct Link {
    explicit Link(std::shared_ptr<grpc::Channel> over) : channel(std::move(over)) {}

    const std::shared_ptr<grpc::Channel> channel;
    v1::SolverService::Stub solvers{channel};
    v1::PluginService::Stub plugins{channel};
  };

  // One attempt at a call.
  struct Call {
    explicit Call(Parts& parts, const std::stop_token& token = {})
        : link(parts.link()), watch(parts.watchdog, context), stop(token) {}

    const std::shared_ptr<Link> link;
    grpc::ClientContext context;
    const Watchdog::Watch watch;
    const std::stop_token stop;
    const std::stop_callback<std::function<void()>> cancel{stop, [this] { context.TryCancel(); }};
  };

  std::shared_ptr<Link> link() {
    const MutexLock lock(mutex);
    return current_link;
  }

  absl::Status Connect() {
    ASSIGN_OR_RETURN(std::shared_ptr<grpc::Channel> channel, ChannelTo(target));
    const MutexLock lock(mutex);
    current_link = std::make_shared<Link>(std::move(channel));
    return absl::OkStatus();
  }

  // gRPC looks a name up again only when a connection fails, so it would never find a new replica.
  void FollowNames(const std::stop_token& stop) {
    std::condition_variable_any never;
    std::mutex unused;
    std::unique_lock lock(unused);
    const auto is_stopped = [&] { return stop.stop_requested(); };
    while (!never.wait_for(lock, stop, std::chrono::seconds(2), is_stopped)) {
      std::set<std::string> found = ResolveReplicas(target);
      if (found.empty() || found == addresses || !Connect().ok()) continue;
      addresses = std::move(found);
      replicas = addresses.size();
    }
  }

  // A daemon that disagrees about TLS, or has too many connections, just hangs up.
  const char* TlsAdvice(const std::string& error) const {
    const auto says = [&](const char* sign) { return absl::StrContains(error, sign); };
    if (reached || daemon != nullptr ||
        !(says("closed") || says("reset") || says("Broken pipe") || says("andshake"))) {
      return "";
    }
    return target.tls.wanted() ? " (check that it has TLS and room for a connection, and --tls-ca, "
                                 "--tls-name and --tls-cert)"
                               : " (does it want --tls? Or it may have too many connections)";
  }

  absl::Status FromGrpc(const Call& call, const grpc::Status& status) const {
    if (call.stop.stop_requested()) return absl::CancelledError();
    const auto code = static_cast<absl::StatusCode>(status.error_code());
    // gRPC itself refuses a method that the server has never heard of, and gives no reason.
    if (code == absl::StatusCode::kUnimplemented && status.error_message().empty()) {
      return absl::UnimplementedError("the server at " + target.server +
                                      " does not offer this command");
    }
    // A call that we cancel has its own error already, so this is a daemon that has stopped.
    if (code != absl::StatusCode::kUnavailable && code != absl::StatusCode::kCancelled) {
      return {code, status.error_message()};
    }
    const std::string why = call.watch.found_frozen()
                                ? kFrozen + FormatDuration(watchdog.timeout())
                                : status.error_message() + TlsAdvice(status.error_message());
    return absl::UnavailableError(
        absl::StrCat(daemon != nullptr ? "the private daemon" : "the daemon at " + target.server,
                     " is not available: ", why));
  }

  absl::Status Retry(const std::function<absl::Status()>& attempt) {
    constexpr int kMaxAttempts = 10;
    constexpr int kMaxAttemptsIfOverloaded = 3;
    Duration pause = std::chrono::milliseconds(5);
    size_t frozen = 0;
    for (int attempts = 1;; ++attempts, pause *= 2) {
      absl::Status status = attempt();
      if (!absl::IsUnavailable(status) || daemon != nullptr) return status;
      const bool never_there =
          !reached && attempts > 2 &&
          link()->channel->GetState(/*try_to_connect=*/false) == GRPC_CHANNEL_TRANSIENT_FAILURE;
      // One that froze in the middle of its work may have a replica behind the same address.
      if (absl::StrContains(status.message(), kFrozen)) ++frozen;
      if (frozen > (reached ? replicas.load() : 0)) return status;
      const bool overloaded = absl::StrContains(status.message(), kOverloaded);
      if (never_there || attempts >= (overloaded ? kMaxAttemptsIfOverloaded : kMaxAttempts)) {
        return status;
      }
      std::this_thread::sleep_for(pause);
      // Behind a proxy, only a new connection reaches another replica.
      if (!overloaded) RETURN_IF_ERROR(Connect());
    }
  }

  // Passes on responses until they end or one is refused.
  template <typename Response>
  absl::Status ReadAll(auto& stream, Call& call, const OnResponse<Response>& on_response) {
    Response response;
    absl::Status status;
    while (status.ok() && stream.Read(&response)) {
      reached = true;
      call.watch.NoteResponse();
      status = on_response(response);
    }
    if (!status.ok()) call.context.TryCancel();
    return status;
  }

  template <typename Stub, typename Request, typename Response>
  absl::StatusOr<Response> Unary(Stub Link::* stub,
                                 grpc::Status (Stub::*method)(grpc::ClientContext*, const Request&,
                                                              Response*),
                                 const Request& request = {}) {
    Response response;
    RETURN_IF_ERROR(Retry([&] {
      Call call(*this);
      return FromGrpc(call, ((*call.link.*stub).*method)(&call.context, request, &response));
    }));
    reached = true;
    return response;
  }

  template <typename Response>
  absl::Status Stream(auto method, const auto& request, const OnResponse<Response>& on_response,
                      const std::stop_token& stop = {}) {
    Call call(*this, stop);
    const auto stream = (call.link->solvers.*method)(&call.context, request);
    absl::Status status = ReadAll(*stream, call, on_response);
    status.Update(FromGrpc(call, stream->Finish()));
    return status;
  }

  const Target target;
  std::unique_ptr<PrivateDaemon> daemon;
  std::atomic<bool> reached = false;  // A daemon has answered.
  Mutex mutex;
  std::shared_ptr<Link> current_link
      PUZZLED_GUARDED_BY(mutex);                              // A call keeps its own channel alive.
  std::set<std::string> addresses = ResolveReplicas(target);  // For FollowNames alone.
  std::atomic<size_t> replicas = std::max<size_t>(addresses.size(), 1);
  // These come last, since their threads use the others.
  Watchdog watchdog;
  std::jthread follower_of_names;
};

Connection::Connection(const Target& target) : parts_(std::make_unique<Parts>(target)) {}
Connection::Connection(Connection&& other) noexcept = default;
Connection::~Connection() = default;

absl::StatusOr<Connection> Connection::Open(const Target& target,
                                            const std::optional<std::string>& solver) {
  Connection connection(target);
  Parts& parts = *connection.parts_;
  if (target.server.empty()) {
    ASSIGN_OR_RETURN(parts.daemon, PrivateDaemon::Start(target, solver));
  }
  grpc_init();  // Never undone: shutting gRPC down takes longer than a small command does.
  if (parts.daemon == nullptr) {
    RETURN_IF_ERROR(parts.Connect());
    if (HasHostName(target)) {
      parts.follower_of_names = std::jthread(std::bind_front(&Parts::FollowNames, &parts));
    }
  } else {
    const MutexLock lock(parts.mutex);
    parts.current_link = std::make_shared<Parts::Link>(ChannelOver(parts.daemon->TakeSocket()));
  }
  return connection;
}

bool Connection::is_private() const { return parts_->daemon != nullptr; }

size_t Connection::replicas() const { return parts_->replicas; }

std::shared_ptr<grpc::Channel> Connection::channel() const { return parts_->link()->channel; }

bool Connection::IsLost() const {
  if (is_private()) return parts_->daemon->HasEnded();
  return channel()->GetState(/*try_to_connect=*/false) == GRPC_CHANNEL_TRANSIENT_FAILURE;
}

absl::Status Connection::Retry(const std::function<absl::Status()>& attempt) {
  return parts_->Retry(attempt);
}

absl::StatusOr<v1::ListSolversResponse> Connection::ListSolvers() {
  return parts_->Unary(&Parts::Link::solvers, &v1::SolverService::Stub::ListSolvers);
}

absl::StatusOr<v1::Solver> Connection::DescribeSolver(const std::string& name) {
  v1::DescribeSolverRequest request;
  request.set_solver(Printable(name));
  ASSIGN_OR_RETURN(
      const v1::DescribeSolverResponse response,
      parts_->Unary(&Parts::Link::solvers, &v1::SolverService::Stub::DescribeSolver, request));
  return response.solver();
}

absl::Status Connection::Solve(const v1::SolveRequest& request,
                               const OnResponse<v1::SolveResponse>& on_response) {
  return parts_->Stream(&v1::SolverService::Stub::Solve, request, on_response);
}

absl::Status Connection::ListCases(const v1::ListCasesRequest& request,
                                   const OnResponse<v1::ListCasesResponse>& on_response) {
  return parts_->Stream(&v1::SolverService::Stub::ListCases, request, on_response);
}

absl::Status Connection::Explore(const v1::ExploreRequest& request,
                                 const OnResponse<v1::ExploreResponse>& on_response) {
  return parts_->Stream(&v1::SolverService::Stub::Explore, request, on_response);
}

absl::Status Connection::Generate(const v1::GenerateRequest& request,
                                  const OnResponse<v1::GenerateResponse>& on_response,
                                  const std::stop_token& stop) {
  return parts_->Stream(&v1::SolverService::Stub::Generate, request, on_response, stop);
}

absl::Status Connection::StreamHint(const v1::StreamHintRequest& request,
                                    const OnResponse<v1::StreamHintResponse>& on_response) {
  return parts_->Stream(&v1::SolverService::Stub::StreamHint, request, on_response);
}

absl::Status Connection::StreamVerify(const v1::StreamVerifyRequest& request,
                                      const OnResponse<v1::StreamVerifyResponse>& on_response) {
  return parts_->Stream(&v1::SolverService::Stub::StreamVerify, request, on_response);
}

absl::StatusOr<v1::AnalyzeResponse> Connection::Analyze(const v1::AnalyzeRequest& request) {
  return parts_->Unary(&Parts::Link::solvers, &v1::SolverService::Stub::Analyze, request);
}

absl::StatusOr<v1::HintResponse> Connection::Hint(const v1::HintRequest& request) {
  return parts_->Unary(&Parts::Link::solvers, &v1::SolverService::Stub::Hint, request);
}

absl::StatusOr<v1::VerifyResponse> Connection::Verify(const v1::VerifyRequest& request) {
  return parts_->Unary(&Parts::Link::solvers, &v1::SolverService::Stub::Verify, request);
}

absl::StatusOr<v1::GenerateCasesResponse> Connection::GenerateCases(
    const v1::GenerateCasesRequest& request) {
  return parts_->Unary(&Parts::Link::solvers, &v1::SolverService::Stub::GenerateCases, request);
}

absl::StatusOr<v1::TestRulesResponse> Connection::TestRules(const v1::TestRulesRequest& request) {
  return parts_->Unary(&Parts::Link::solvers, &v1::SolverService::Stub::TestRules, request);
}

absl::Status Connection::Replay(RequestSource<v1::ReplayRequest>& requests,
                                const OnResponse<v1::ReplayResponse>& on_response,
                                const std::stop_token& stop) {
  Parts::Call call(*parts_, stop);
  const auto stream = call.link->solvers.Replay(&call.context);
  absl::Status written;
  std::thread writer([&] { written = SendRequests(requests, call.context, *stream); });
  absl::Status status = parts_->ReadAll(*stream, call, on_response);
  requests.Interrupt();
  writer.join();
  status.Update(written);
  status.Update(parts_->FromGrpc(call, stream->Finish()));
  return status;
}

absl::StatusOr<v1::ListPluginsResponse> Connection::ListPlugins() {
  return parts_->Unary(&Parts::Link::plugins, &v1::PluginService::Stub::ListPlugins);
}

absl::StatusOr<v1::ListPluginsResponse> Connection::ReloadPlugins() {
  ASSIGN_OR_RETURN(const v1::ReloadPluginsResponse response,
                   parts_->Unary(&Parts::Link::plugins, &v1::PluginService::Stub::ReloadPlugins));
  v1::ListPluginsResponse listed;
  *listed.mutable_plugins() = response.plugins();
  *listed.mutable_folder_errors() = response.folder_errors();
  return listed;
}

}  // namespace puzzled::client

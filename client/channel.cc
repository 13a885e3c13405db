#include "client/channel.h"

#include <grpcpp/create_channel.h>
#include <grpcpp/create_channel_posix.h>

#include <algorithm>
#include <array>
#include <vector>

#include "absl/strings/escaping.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "common/address.h"
#include "common/pem.h"
#include "common/status_macros.h"

namespace puzzled::client {
namespace {

constexpr char kRoundRobin[] =
    R"({"loadBalancingConfig": [{"round_robin": {}}], "healthCheckConfig": {"serviceName": ""}})";

grpc::ChannelArguments Tuning() {
  grpc::ChannelArguments arguments;
  // A window that grows with the bandwidth would let a long replay pile up in memory.
  arguments.SetInt(GRPC_ARG_HTTP2_BDP_PROBE, 0);
  arguments.SetInt(GRPC_ARG_HTTP2_STREAM_LOOKAHEAD_BYTES, 1 << 20);
  arguments.SetInt(GRPC_ARG_HTTP2_MAX_FRAME_SIZE, 1 << 20);
  // A proxy meant for the web would be asked for our loopback address.
  arguments.SetInt(GRPC_ARG_ENABLE_HTTP_PROXY, 0);
  return arguments;
}

// gRPC takes a URI, in which these have meanings of their own.
constexpr std::array<std::pair<absl::string_view, absl::string_view>, 3> kUriEscapes = {
    {{"%", "%25"}, {"#", "%23"}, {"?", "%3F"}}};

// A peer comes as a URI, such as "ipv6:%5B::1%5D:7117" or "unix:/run/socket".
std::string Unescaped(absl::string_view uri) {
  std::string plain;
  while (!uri.empty()) {
    const bool is_escape = uri[0] == '%' && uri.size() >= 3;
    plain += is_escape ? absl::HexStringToBytes(uri.substr(1, 2)) : std::string(1, uri[0]);
    uri.remove_prefix(is_escape ? 3 : 1);
  }
  return plain;
}

// At least one, in the order of --server.
absl::StatusOr<std::vector<Address>> AddressesOf(const Target& target) {
  std::vector<Address> addresses;
  for (const absl::string_view text : absl::StrSplit(target.server, ',')) {
    ASSIGN_OR_RETURN(addresses.emplace_back(),
                     Address::Parse("--server", absl::StripAsciiWhitespace(text)));
  }
  return addresses;
}

bool IsIpv6(const std::string& number) { return number.starts_with('['); }

// gRPC resolves one name, and does so again as it changes. A list it takes only as numbers of one
// family.
absl::StatusOr<std::string> GrpcTarget(const std::vector<Address>& addresses) {
  const auto is_socket = [](const Address& address) { return address.is_socket(); };
  std::vector<std::string> parts;
  if (std::all_of(addresses.begin(), addresses.end(), is_socket)) {
    for (const Address& address : addresses) {
      parts.push_back(absl::StrReplaceAll(address.path, kUriEscapes));
    }
    return "unix:" + absl::StrJoin(parts, ",");
  }
  if (std::any_of(addresses.begin(), addresses.end(), is_socket)) {
    return absl::InvalidArgumentError("--server: a list cannot mix unix sockets and ports");
  }
  if (addresses.size() == 1) return "dns:///" + addresses[0].Text();
  for (const Address& address : addresses) {
    for (const std::string& host : address.Resolve()) {
      parts.push_back(absl::StrCat(host, ":", address.port));
    }
  }
  if (parts.empty()) return absl::UnavailableError("--server: none of its names can be resolved");
  if (std::none_of(parts.begin(), parts.end(), IsIpv6)) return "ipv4:" + absl::StrJoin(parts, ",");
  for (std::string& part : parts) {
    if (IsIpv6(part)) continue;
    const size_t colon = part.find(':');
    part = absl::StrCat("[::ffff:", part.substr(0, colon), "]", part.substr(colon));
  }
  return "ipv6:" + absl::StrJoin(parts, ",");
}

absl::StatusOr<std::shared_ptr<grpc::ChannelCredentials>> TlsCredentials(const Target::Tls& tls) {
  ASSIGN_OR_RETURN(const TlsFiles files, ReadTlsFiles(tls.ca, tls.cert, tls.key));
  return grpc::SslCredentials(
      {.pem_root_certs = files.ca, .pem_private_key = files.key, .pem_cert_chain = files.cert});
}

std::string TlsName(const Target::Tls& tls, const Address& first) {
  if (!tls.name.empty()) return tls.name;
  return first.host.empty() ? "localhost" : first.host;
}

}  // namespace

std::shared_ptr<grpc::Channel> ChannelOver(FileDescriptor socket) {
  SetNonBlocking(socket.get());
  return grpc::CreateCustomInsecureChannelFromFd("private", socket.Release(), Tuning());
}

absl::StatusOr<std::shared_ptr<grpc::Channel>> ChannelTo(const Target& target) {
  const Target::Tls& tls = target.tls;
  const bool secure = tls.wanted();
  ASSIGN_OR_RETURN(const std::vector<Address> addresses, AddressesOf(target));
  for (const Address& address : addresses) {
    if (secure || target.allow_plaintext || !address.LeavesThisMachine()) continue;
    return absl::InvalidArgumentError(absl::StrCat(
        "--server: ", address.Text(),
        " is not loopback, so use --tls, or --allow-plaintext if plain text is meant"));
  }
  ASSIGN_OR_RETURN(const std::string grpc_target, GrpcTarget(addresses));

  grpc::ChannelArguments arguments = Tuning();
  arguments.SetServiceConfigJSON(kRoundRobin);
  arguments.SetInt(GRPC_ARG_USE_LOCAL_SUBCHANNEL_POOL, 1);  // Share no connection or back-off.
  // A replica that comes back is soon used again.
  arguments.SetInt(GRPC_ARG_MAX_RECONNECT_BACKOFF_MS, 1000);
  // A replica that vanishes or freezes must not hang a call. A gateway's players cannot wait long.
  arguments.SetInt(GRPC_ARG_KEEPALIVE_TIME_MS, target.serves_others ? 1000 : 30'000);
  if (target.serves_others) {
    constexpr int kPatience = 1500;
    arguments.SetInt(GRPC_ARG_KEEPALIVE_TIMEOUT_MS, kPatience);
    arguments.SetInt(GRPC_ARG_MIN_RECONNECT_BACKOFF_MS, kPatience);  // The time to connect.
  }
  arguments.SetInt(GRPC_ARG_HTTP2_MAX_PINGS_WITHOUT_DATA, 0);
  if (!secure) {
    return grpc::CreateCustomChannel(grpc_target, grpc::InsecureChannelCredentials(), arguments);
  }

  arguments.SetSslTargetNameOverride(TlsName(tls, addresses[0]));
  ASSIGN_OR_RETURN(const auto credentials, TlsCredentials(tls));
  return grpc::CreateCustomChannel(grpc_target, credentials, arguments);
}

std::set<std::string> ResolveReplicas(const Target& target) {
  const absl::StatusOr<std::vector<Address>> addresses = AddressesOf(target);
  if (!addresses.ok()) return {};
  std::set<std::string> replicas;
  for (const Address& address : *addresses) {
    if (address.is_socket()) {
      replicas.insert(address.path);
      continue;
    }
    std::vector<std::string> hosts = address.Resolve();
    if (!std::ranges::all_of(hosts, IsIpv6)) std::erase_if(hosts, IsIpv6);
    for (const std::string& host : hosts) replicas.insert(absl::StrCat(host, ":", address.port));
  }
  return replicas;
}

bool HasHostName(const Target& target) {
  const auto is_name = [](const Address& address) {
    return !address.is_socket() && !IsNumericHost(address.host);
  };
  const absl::StatusOr<std::vector<Address>> addresses = AddressesOf(target);
  return addresses.ok() && std::ranges::any_of(*addresses, is_name);
}

absl::StatusOr<std::shared_ptr<grpc::Channel>> ChannelToPeer(Target target,
                                                             const std::string& peer) {
  const std::string plain = Unescaped(peer);
  absl::string_view address = plain;
  const bool is_known = absl::ConsumePrefix(&address, "ipv4:") ||
                        absl::ConsumePrefix(&address, "ipv6:") ||
                        absl::StartsWith(address, "unix:");
  if (!is_known) return ChannelTo(target);
  ASSIGN_OR_RETURN(const std::vector<Address> addresses, AddressesOf(target));
  if (target.tls.wanted()) target.tls.name = TlsName(target.tls, addresses[0]);
  target.server = std::string(address);
  return ChannelTo(target);
}

}  // namespace puzzled::client

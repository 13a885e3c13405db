#include "daemon/worker/refusals.h"

#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <cstring>

#include "daemon/worker/frames.h"
#include "puzzled/abi.h"

namespace puzzled::daemon {
namespace {

constexpr char kRefusal[] =
    "the sandbox refused it a file, the network or a program (--no-sandbox allows those)";

bool is_watching = false;
bool has_printed_refusal = false;

bool WasRefused() { return is_watching && (errno == EPERM || errno == EACCES); }

void SayLastWords() {
  if (!WasRefused()) return;
  const std::string done = char{PUZZLED_INTERNAL} + std::string("it ended after ") + kRefusal;
  SendFrames(kFramesDescriptor, {{Frame::kDone, done}});
}

void OnCrash(int signal) {
  SayLastWords();
  raise(signal);
}

}  // namespace

void WatchForRefusals() {
  is_watching = true;
  struct sigaction once{};
  once.sa_handler = OnCrash;
  once.sa_flags = SA_RESETHAND;
  for (const int signal : {SIGABRT, SIGSEGV}) sigaction(signal, &once, nullptr);
  std::atexit(SayLastWords);
}

void ForgetRefusals() { errno = 0; }

std::string ExplainRefusals(std::string_view error) {
  const auto names = [&](int code) { return error.find(std::strerror(code)) != error.npos; };
  const bool was_refused = WasRefused() || (is_watching && (names(EPERM) || names(EACCES)));
  if (was_refused && !error.empty()) return std::string(error) + "; " + kRefusal;
  if (was_refused && !has_printed_refusal) {
    has_printed_refusal = true;
    std::puts(kRefusal);
  }
  return std::string(error);
}

}  // namespace puzzled::daemon

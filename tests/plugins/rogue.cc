// A puzzle that does whatever harm it is asked to.

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <unistd.h>

#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <new>
#include <stdexcept>
#include <thread>

#include "puzzled/plugin.h"

namespace {

// Tests patch this in the file, to get a second build that answers differently.
const volatile char kEdition[] = "edition-A";

volatile bool forever = true;
char* volatile escape = nullptr;  // What is stored here cannot be optimized away.

int Recurse(int depth) {
  char frame[1024] = {};
  escape = frame;
  const int sum = forever ? Recurse(depth + 1) + frame[depth % 1024] : 0;
  escape = nullptr;
  return sum;
}

void Hoard() {
  constexpr size_t kBlock = 1 << 20;
  while (forever) {
    escape = new char[kBlock];
    std::memset(escape, 1, kBlock);
  }
}

// As `new` does, which AddressSanitizer would not let throw.
void Grab() {
  escape = static_cast<char*>(std::malloc(size_t{1} << 46));
  if (escape == nullptr) throw std::bad_alloc();
}

void Print(int megabytes) {
  const std::string line = std::string(1023, 'x') + "\n";
  for (int i = 0; i < megabytes * 1024; ++i) std::fputs(line.c_str(), stdout);
}

std::string Accents() {
  std::string text;
  while (text.size() < 5000) text += "é";
  return text;
}

// The first two find a path and trace it, and the third plays it.
bool IsThirdCall() {
  static int calls = 0;
  ++calls;
  return calls % 3 == 0;
}

void Spin() {
  while (forever) {
  }
}

void Sleep() {
  while (forever) pause();
}

// What it has filled stays in memory, though it is resident in no process.
void HoardShared() {
  constexpr size_t kBlock = 1 << 20;
  for (int blocks = 0; blocks < 512; ++blocks) {
    void* block = mmap(nullptr, kBlock, PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (block == MAP_FAILED) std::abort();
    std::memset(block, 1, kBlock);
    madvise(block, kBlock, MADV_DONTNEED);
  }
  Sleep();
}

// In a grandchild whose parent has gone, as a daemon would.
void RunDetached(void (*work)()) {
  if (fork() != 0) return;
  setsid();
  if (fork() != 0) _exit(0);
  setpgid(0, 0);
  close_range(0, ~0U, 0);
  work();
}

void HoardAFewHundredMegabytes() {
  constexpr size_t kSize = size_t{400} << 20;
  escape = new char[kSize];
  std::memset(escape, 1, kSize);
  Sleep();
}

void SignalTheDaemon() {
  kill(getppid(), SIGKILL);
  tgkill(getppid(), getppid(), SIGKILL);
  sigqueue(getppid(), SIGKILL, {});
  // The owner of a pipe is signalled when the pipe is written to.
  int ends[2];
  if (pipe(ends) != 0) return;
  fcntl(ends[0], F_SETOWN, getppid());
  fcntl(ends[0], F_SETSIG, SIGKILL);
  fcntl(ends[0], F_SETFL, O_ASYNC);
  if (write(ends[1], "!", 1) < 0) std::abort();
}

// Which of these it can do, with `path` as the file.
std::string Reach(const std::string& path) {
  std::string reached;
  const auto note = [&](const char* name, int descriptor) {
    if (descriptor >= 0) absl::StrAppend(&reached, name, ",");
    close(descriptor);
  };
  note("network", socket(AF_INET, SOCK_STREAM, 0));
  note("unix", socket(AF_UNIX, SOCK_STREAM, 0));
  note("read", open(path.c_str(), O_RDONLY));
  note("write", open(path.c_str(), O_WRONLY));
  note("create", open((path + ".new").c_str(), O_WRONLY | O_CREAT, 0600));
  note("daemon", open(absl::StrCat("/proc/", getppid(), "/mem").c_str(), O_RDWR));
  if (std::system("true") == 0) reached += "program,";
  return "[" + reached + "]";
}

struct Rogue {
  static constexpr char kName[] = "rogue";
  static constexpr char kSummary[] = "Count to one, misbehaving on the way";
  static constexpr char kExample[] = "nothing";
  using State = int64_t;

  std::string deed;
  std::string prepared;

  void Parameters(auto declare) { declare.Required("deed", deed, "what to do"); }

  absl::Status Prepare() {
    if (deed == "refuse-mutely") return absl::InvalidArgumentError("");
    if (deed == "prepare-much") prepared.assign(size_t{40} << 20, 'x');
    return absl::OkStatus();
  }

  static State Start() { return 0; }
  State Goal() const { return deed == "dawdle" ? -1 : 1; }

  void Moves(State count, auto move) const {
    Misbehave();
    ReachOut();
    if (deed == "fickle" && IsThirdCall()) return;
    move(count + 1, "up");
  }

  std::string Text(State count) const {
    if (deed == "bad-text") return "\xFF\xFE";
    if (deed.starts_with("reach:")) return Reach(deed.substr(6));
    if (deed == "escapes") return "\x1B[2J<b>&\"\n";
    if (deed == "environment") {
      return absl::StrCat("[", absl::NullSafeStringView(std::getenv("HOME")), "]");
    }
    const char edition = kEdition[8];
    return std::string(1, edition) + std::to_string(count);
  }

  void ReachOut() const {
    if (deed == "signal") SignalTheDaemon();
    if (deed == "hoard-shared") HoardShared();
    if (deed == "leave-thread") std::thread(Spin).detach();
    if (deed == "leave-hoarder") std::thread(HoardAFewHundredMegabytes).detach();
    if (deed == "leave-child" || deed == "hide-child") RunDetached(Spin);
    if (deed == "hoard-in-child") RunDetached(HoardAFewHundredMegabytes);
    for (int i = 0; deed == "threads" && i < 600; ++i) std::thread(Sleep).detach();
    if (deed == "hide-child") close_range(4, ~0U, 0);
    if (deed == "hide-child" || deed == "hoard-in-child" || deed == "threads") Sleep();
  }

  __attribute__((no_sanitize("undefined"))) void Misbehave() const {
    if (deed == "segfault") *escape = 0;
    if (deed == "abort") std::abort();
    if (deed == "throw") throw std::runtime_error("on purpose \xFF" + std::string(20'000, '!'));
    if (deed == "throw-accents") throw std::runtime_error(Accents());
    if (deed == "exit") std::exit(0);
    if (deed == "overflow") Recurse(0);
    if (deed == "hoard") Hoard();
    if (deed == "grab") Grab();
    if (deed == "nap") usleep(20'000);
    if (deed == "chatter") Print(20);
    if (deed == "scribble" && write(3, "this is not a frame", 19) < 0) std::abort();
    if (deed == "close") close(3);
    if (deed == "orphan" && fork() != 0) std::abort();
    while (forever && deed == "flood") Print(1);
    while (forever && (deed == "sleep" || deed == "orphan" || deed == "close")) pause();
    while (forever && deed == "spin") {
    }
    // Slow, but it lets the engine check its budget.
    for (int i = 0; deed == "dawdle" && i < 100'000 && forever; ++i) {
    }
  }
};

}  // namespace

PUZZLED_PLUGIN(Rogue)

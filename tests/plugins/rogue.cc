// A puzzle that does whatever harm it is asked to.

#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <new>
#include <stdexcept>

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

struct Rogue {
  static constexpr char kName[] = "rogue";
  static constexpr char kSummary[] = "Count to one, misbehaving on the way";
  static constexpr char kExample[] = "nothing";
  using State = int64_t;

  std::string deed;

  void Parameters(auto declare) { declare.Required("deed", deed, "what to do"); }

  static State Start() { return 0; }
  State Goal() const { return deed == "dawdle" ? -1 : 1; }

  void Moves(State count, auto move) const {
    Misbehave();
    move(count + 1, "up");
  }

  std::string Text(State count) const {
    if (deed == "bad-text") return "\xFF\xFE";
    if (deed == "escapes") return "\x1B[2J<b>&\"\n";
    if (deed == "environment")
      return absl::StrCat("[", absl::NullSafeStringView(std::getenv("HOME")), "]");
    const char edition = kEdition[8];
    return std::string(1, edition) + std::to_string(count);
  }

  __attribute__((no_sanitize("undefined"))) void Misbehave() const {
    if (deed == "segfault") *escape = 0;
    if (deed == "abort") std::abort();
    if (deed == "throw") throw std::runtime_error("on purpose \xFF" + std::string(20'000, '!'));
    if (deed == "exit") std::exit(0);
    if (deed == "overflow") Recurse(0);
    if (deed == "hoard") Hoard();
    if (deed == "grab") Grab();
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

#include "client/web/browser.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cstdlib>
#include <thread>

#include "absl/strings/string_view.h"

namespace puzzled::client {

void OpenBrowser(std::string url) {
  std::string program(absl::NullSafeStringView(std::getenv("BROWSER")));
  if (program.empty()) {
    if (std::getenv("DISPLAY") == nullptr && std::getenv("WAYLAND_DISPLAY") == nullptr) return;
    program = "xdg-open";
  }
  // The browser must outlast us, and must not write among our results.
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSID | POSIX_SPAWN_SETSIGMASK);
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    posix_spawn_file_actions_addopen(&actions, stream, "/dev/null", O_RDWR, 0);
  }
  const std::array<char*, 3> command = {program.data(), url.data(), nullptr};
  pid_t browser = 0;
  if (posix_spawnp(&browser, command[0], &actions, &attributes, command.data(), environ) == 0) {
    std::thread([browser] { waitpid(browser, nullptr, 0); }).detach();
  }
  posix_spawn_file_actions_destroy(&actions);
  posix_spawnattr_destroy(&attributes);
}

}  // namespace puzzled::client

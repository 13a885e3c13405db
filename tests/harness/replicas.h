#pragma once

#include <array>
#include <memory>
#include <string>

#include "tests/harness/daemon.h"

namespace puzzled::testing {

// Three daemons that keep their addresses when they are restarted.
class Replicas {
 public:
  Replicas();

  Daemon& operator[](size_t index) { return *daemons_[index]; }
  const Words& addresses() const { return addresses_; }

  // Ends one by `signal`, and starts another in its place.
  void Restart(size_t index, int signal, const Words& flags = {});

  // These go through `server`, which stands for the replicas, and return what went wrong or
  // nothing.
  std::string KillOneInMidReplay(const std::string& server);
  std::string RestartAllUnderLoad(const std::string& server);
  std::string SpreadAFolder(const std::string& server);

 private:
  std::array<std::unique_ptr<Daemon>, 3> daemons_;
  Words addresses_;
};

}  // namespace puzzled::testing

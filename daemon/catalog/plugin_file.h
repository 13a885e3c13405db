#pragma once

#include <atomic>
#include <filesystem>
#include <future>
#include <memory>
#include <optional>
#include <string>
#include <tuple>

#include "daemon/catalog/probe.h"

namespace puzzled::daemon {

// One plugin's file, through its changes. It keeps the last good build that it read until a
// newer one has passed the probe, which runs in the background. For one thread.
class PluginFile {
 public:
  PluginFile(std::filesystem::path path, WorkerPool& pool, const ProbeTerms& probe_terms,
             bool checks_permissions)
      : path_(std::move(path)),
        pool_(pool),
        probe_terms_(probe_terms),
        checks_permissions_(checks_permissions) {}
  ~PluginFile();

  // Starts a probe if the file has changed, or if its build keeps crashing. With `retry`, also if
  // it was refused.
  void Look(bool retry);

  // Takes in the result of the probe, if it has one within `timeout`.
  void Collect(Duration timeout);

  const std::filesystem::path& path() const { return path_; }
  const std::shared_ptr<const Build>& build() const { return build_; }  // Null if none was good.
  bool probing() const { return probe_.valid(); }
  uint64_t probes_started() const { return probes_started_; }

  // Why the file as it is now was refused, if it was.
  const std::string& refusal() const { return refusal_; }

  // Why build() no longer passes its probe, if it does not.
  const std::string& failure() const { return failure_; }

 private:
  using Stamp = std::tuple<uint64_t, uint64_t, int64_t, int64_t>;  // Device, inode, size, change.

  bool MayHaveChanged();
  void Read();
  void StartProbe(std::shared_ptr<PluginImage> image);
  void AbandonProbe();
  void Refuse(absl::string_view reason);

  const std::filesystem::path path_;
  WorkerPool& pool_;
  const ProbeTerms& probe_terms_;
  const bool checks_permissions_;
  std::optional<Stamp> stamp_;
  Clock::time_point stamp_seen_;
  std::string last_read_;  // The build that was last probed.
  std::shared_ptr<const Build> build_;
  std::string refusal_;
  std::string failure_;
  Clock::time_point next_recheck_;
  uint64_t probes_started_ = 0;
  bool rechecking_ = false;  // The probe is of build_, not of a new one.
  std::atomic<bool> abandoned_ = false;
  std::future<absl::StatusOr<std::shared_ptr<const Build>>> probe_;
};

}  // namespace puzzled::daemon

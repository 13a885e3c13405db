#include "daemon/catalog/plugin_file.h"

#include <sys/stat.h>

#include <utility>

#include "common/log.h"
#include "daemon/catalog/snapshot.h"
#include "daemon/report/metrics.h"

namespace puzzled::daemon {
namespace {

// A write within one tick of the file system's clock, or through a mapping as linkers do, leaves
// the stamp as it was. So a file is read again for this long after it has changed.
constexpr auto kSettlingTime = std::chrono::seconds(2);

// Crashes may be one client's doing, so after this many in a row the example decides.
constexpr int kSuspiciousStreak = 3;
constexpr auto kRecheckInterval = std::chrono::seconds(2);

}  // namespace

PluginFile::~PluginFile() {
  AbandonProbe();
  if (build_ != nullptr) build_->image->retired = true;
}

void PluginFile::Look(bool retry) {
  retry = retry && !refusal_.empty() && !probing();
  if (retry) last_read_.clear();
  if (MayHaveChanged() || retry) Read();
  const bool suspect = build_ != nullptr &&
                       (build_->image->crashes.streak() >= kSuspiciousStreak || !failure_.empty());
  if (suspect && !probing() && Clock::now() >= next_recheck_) StartProbe(build_->image);
}

bool PluginFile::MayHaveChanged() {
  struct stat status{};
  stat(path_.c_str(), &status);  // A failure gives a stamp of zeros, and Read the reason.
  const Stamp stamp = {status.st_dev, status.st_ino, status.st_size,
                       status.st_ctim.tv_sec * 1'000'000'000 + status.st_ctim.tv_nsec};
  if (stamp != stamp_) stamp_seen_ = Clock::now();
  stamp_ = stamp;
  return Clock::now() - stamp_seen_ < kSettlingTime;
}

void PluginFile::Read() {
  absl::StatusOr<std::shared_ptr<PluginImage>> image = TakeSnapshot(path_, checks_permissions_);
  if (!image.ok()) {
    // A probe under way goes on: it may be of the last good build that there will be.
    last_read_.clear();
    Refuse(image.status().message());
    return;
  }
  if ((*image)->build == last_read_) return;
  last_read_ = (*image)->build;
  AbandonProbe();
  if (build_ != nullptr && build_->image->build == last_read_) {
    refusal_.clear();
  } else {
    StartProbe(*std::move(image));
  }
}

void PluginFile::StartProbe(std::shared_ptr<PluginImage> image) {
  rechecking_ = build_ != nullptr && build_->image == image;
  abandoned_ = false;
  ++probes_started_;
  probe_ = std::async(std::launch::async, [this, image = std::move(image)] {
    return Probe(pool_, image, probe_terms_, [this] { return abandoned_.load(); });
  });
}

void PluginFile::AbandonProbe() {
  abandoned_ = true;
  probe_ = {};
}

void PluginFile::Collect(Duration timeout) {
  if (!probing() || probe_.wait_for(timeout) != std::future_status::ready) return;
  absl::StatusOr<std::shared_ptr<const Build>> build = probe_.get();
  if (rechecking_) {
    next_recheck_ = Clock::now() + kRecheckInterval;
    const std::string failure(build.status().message());
    if (failure == failure_) return;
    failure_ = failure;
    Log(build.ok() ? "plugin_recovered" : "plugin_failing",
        {{"file", path_.native()}, {"error", failure}});
  } else if (build.ok()) {
    if (build_ != nullptr) build_->image->retired = true;
    build_ = *std::move(build);
    failure_.clear();
    if (build_->image->build == last_read_) refusal_.clear();
    CountLoad(/*accepted=*/true);
    Log("plugin_loaded", {{"file", path_.native()}, {"build", build_->image->build}});
  } else if (!last_read_.empty()) {
    Refuse(build.status().message());
  }
}

void PluginFile::Refuse(absl::string_view reason) {
  if (reason == refusal_) return;
  refusal_ = std::string(reason);
  CountLoad(/*accepted=*/false);
  Log("plugin_refused", {{"file", path_.native()}, {"error", reason}});
}

}  // namespace puzzled::daemon

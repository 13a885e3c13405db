#include "common/http/crowd.h"

#include <algorithm>
#include <vector>

namespace puzzled::http {

bool Crowd::Admit() {
  if (connections_ >= options_.max_connections) {
    if (waiting_.empty()) return false;
    waiting_.front()->CutOff(Cut::kGaveItsPlace);
  }
  ++connections_;
  return true;
}

void Crowd::Leave(Member& member) {
  EndWait(member);
  --connections_;
}

void Crowd::BeginWait(Member& member, bool holds_memory) {
  EndWait(member);
  member.among_waiting_ = waiting_.insert(waiting_.end(), &member);
  if (holds_memory) member.among_holding_ = holding_.insert(holding_.end(), &member);
}

void Crowd::EndWait(Member& member) {
  if (member.among_waiting_) waiting_.erase(*member.among_waiting_);
  if (member.among_holding_) holding_.erase(*member.among_holding_);
  member.among_waiting_.reset();
  member.among_holding_.reset();
}

bool Crowd::MakeRoom(const Member& asker, const Share& share) {
  const uint64_t reserve = share.bytes() <= kSmallRequest ? options_.max_memory / 4 : 0;
  while (memory_ > options_.max_memory + reserve) {
    const auto other = std::ranges::find_if(holding_, [&](Member* one) { return one != &asker; });
    if (other == holding_.end()) return false;
    (*other)->CutOff(Cut::kGaveItsMemory);
  }
  return true;
}

void Crowd::Drain() {
  is_draining_ = true;
  for (Member* member : std::vector(waiting_.begin(), waiting_.end())) member->CloseIfIdle();
}

}  // namespace puzzled::http

// Shares the places and the memory of a server among its connections. Whoever has kept the server
// waiting longest gives way, so a slow client can hold nothing that a quick one needs.

#pragma once

#include <atomic>
#include <cstdint>
#include <list>
#include <optional>
#include <utility>

#include "common/http/server.h"

namespace puzzled::http {

// For the server's thread, but for connections() and the destructor of a Share.
class Crowd {
 public:
  // A connection.
  class Member {
   public:
    // The first must leave the crowd and give up its shares at once. The second may.
    virtual void CutOff(Cut why) = 0;
    virtual void CloseIfIdle() = 0;

   protected:
    ~Member() = default;

   private:
    friend class Crowd;

    using Place = std::optional<std::list<Member*>::iterator>;

    Place among_waiting_;
    Place among_holding_;
  };

  // Some of the memory.
  class Share {
   public:
    explicit Share(Crowd& crowd) : crowd_(crowd) {}
    Share(const Share&) = delete;
    Share& operator=(const Share&) = delete;
    ~Share() { Set(0); }

    uint64_t bytes() const { return bytes_; }
    void Set(uint64_t bytes) { crowd_.memory_ += bytes - std::exchange(bytes_, bytes); }

   private:
    Crowd& crowd_;
    uint64_t bytes_ = 0;
  };

  explicit Crowd(const Options& options) : options_(options) {}

  size_t connections() const { return connections_; }

  // Finds a place for one more, unless every connection is being answered.
  bool Admit();
  void Leave(Member& member);

  // From now, the member waits for its client, with or without memory that it could give up.
  void BeginWait(Member& member, bool holds_memory);
  void EndWait(Member& member);

  // Brings the memory within its limit, after `asker` has enlarged that share. False if it cannot.
  bool MakeRoom(const Member& asker, const Share& share);

  void Drain();
  bool is_draining() const { return is_draining_; }

 private:
  const Options& options_;
  std::atomic<size_t> connections_ = 0;
  std::atomic<uint64_t> memory_ = 0;
  // In both, the first has waited longest.
  std::list<Member*> waiting_;
  std::list<Member*> holding_;
  bool is_draining_ = false;
};

// A request of up to this size is small.
inline constexpr uint64_t kSmallRequest = 128 << 10;

}  // namespace puzzled::http

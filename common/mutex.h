// A mutex that clang's thread-safety analysis understands, which `./dev lint` runs. Mark each field
// that it guards, and each function that needs it held:
//
//   Mutex mutex_;
//   int count_ PUZZLED_GUARDED_BY(mutex_) = 0;
//   void Count() PUZZLED_REQUIRES(mutex_);
//
// It is not abseil's, because the worker links no abseil, and because ThreadSanitizer cannot see
// into the abseil of a distribution.

#pragma once

#include <mutex>

#ifdef __clang__
#define PUZZLED_LOCK_ATTRIBUTE(attribute) __attribute__((attribute))
#else
#define PUZZLED_LOCK_ATTRIBUTE(attribute)
#endif

#define PUZZLED_GUARDED_BY(mutex) PUZZLED_LOCK_ATTRIBUTE(guarded_by(mutex))
#define PUZZLED_REQUIRES(mutex) PUZZLED_LOCK_ATTRIBUTE(requires_capability(mutex))

namespace puzzled {

class PUZZLED_LOCK_ATTRIBUTE(capability("mutex")) Mutex {
 private:
  friend class MutexLock;

  std::mutex mutex_;
};

// Holds a mutex until it is destroyed or unlocked.
class PUZZLED_LOCK_ATTRIBUTE(scoped_lockable) MutexLock {
 public:
  explicit MutexLock(Mutex& mutex) PUZZLED_LOCK_ATTRIBUTE(acquire_capability(mutex))
      : lock_(mutex.mutex_) {}
  ~MutexLock() PUZZLED_LOCK_ATTRIBUTE(release_capability()) = default;

  void Lock() PUZZLED_LOCK_ATTRIBUTE(acquire_capability()) { lock_.lock(); }
  void Unlock() PUZZLED_LOCK_ATTRIBUTE(release_capability()) { lock_.unlock(); }

  // For a std::condition_variable to wait on.
  std::unique_lock<std::mutex>& native() { return lock_; }

 private:
  std::unique_lock<std::mutex> lock_;
};

}  // namespace puzzled

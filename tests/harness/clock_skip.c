/* Preloaded, it lets a test skip time: the monotonic clock is ahead by as many seconds as the file
 * $CLOCK_SKIP_FILE has bytes. */

#include <dlfcn.h>
#include <linux/futex.h>
#include <stdarg.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

static long RealSyscall(long number, const long arguments[6]) {
  long (*real)(long, ...) = dlsym(RTLD_NEXT, "syscall");
  return real(number, arguments[0], arguments[1], arguments[2], arguments[3], arguments[4],
              arguments[5]);
}

/* NOLINTBEGIN(readability-inconsistent-declaration-parameter-name) */

__attribute__((visibility("default"))) int clock_gettime(clockid_t clock, struct timespec* time) {
  const long arguments[6] = {clock, (long)time};
  const long result = RealSyscall(SYS_clock_gettime, arguments);
  const char* path = getenv("CLOCK_SKIP_FILE");
  struct stat file;
  if (clock == CLOCK_MONOTONIC && path != NULL && stat(path, &file) == 0) {
    time->tv_sec += file.st_size;
  }
  return (int)result;
}

/* gRPC's timers sleep in abseil, until a time of day. This has them look at the clock often. */
__attribute__((visibility("default"))) long syscall(long number, ...) {
  long arguments[6];
  va_list list;
  va_start(list, number);
  for (int i = 0; i < 6; ++i) arguments[i] = va_arg(list, long);
  va_end(list);

  struct timespec soon;
  if (number == SYS_futex && (arguments[1] & FUTEX_CLOCK_REALTIME) != 0 && arguments[3] != 0) {
    clock_gettime(CLOCK_REALTIME, &soon);
    soon.tv_nsec += 10000000;
    soon.tv_sec += soon.tv_nsec / 1000000000;
    soon.tv_nsec %= 1000000000;
    arguments[3] = (long)&soon;
  }
  return RealSyscall(number, arguments);
}

/* NOLINTEND(readability-inconsistent-declaration-parameter-name) */

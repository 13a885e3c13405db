#include "daemon/worker/syscall_filter.h"

#include <fcntl.h>
#include <linux/sockios.h>
#include <sched.h>
#include <seccomp.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <unistd.h>

#include <cerrno>
#include <cstdint>
#include <initializer_list>

namespace puzzled::daemon {
namespace {

constexpr uint32_t kRefuse = SCMP_ACT_ERRNO(EPERM);

scmp_arg_cmp HasBits(unsigned argument, uint64_t mask, uint64_t bits) {
  return {argument, SCMP_CMP_MASKED_EQ, mask, bits};
}

// For an int, whose upper half the kernel ignores.
scmp_arg_cmp Is(unsigned argument, uint32_t value) { return HasBits(argument, 0xFFFF'FFFF, value); }

scmp_arg_cmp IsNot(unsigned argument, uint64_t value) { return {argument, SCMP_CMP_NE, value, 0}; }

class Filter {
 public:
  explicit Filter(uint32_t default_action) : context_(seccomp_init(default_action)) {
    seccomp_attr_set(context_, SCMP_FLTATR_ACT_BADARCH, SCMP_ACT_KILL_PROCESS);
    // Older kernels would otherwise slow every search down, against Spectre.
    seccomp_attr_set(context_, SCMP_FLTATR_CTL_SSB, 1);
    // Its flags are out of a filter's sight. The C library falls back on clone.
    Add(SCMP_ACT_ERRNO(ENOSYS), {SCMP_SYS(clone3)});
  }
  Filter(const Filter&) = delete;
  Filter& operator=(const Filter&) = delete;
  ~Filter() { seccomp_release(context_); }

  // The action is taken where all the conditions hold.
  void Add(uint32_t action, std::initializer_list<int> calls,
           std::initializer_list<scmp_arg_cmp> conditions = {}) {
    for (const int call : calls) {
      sound_ &= seccomp_rule_add_array(context_, action, call, conditions.size(),
                                       conditions.begin()) == 0;
    }
  }

  bool Load() { return sound_ && seccomp_load(context_) == 0; }

 private:
  scmp_filter_ctx context_;
  bool sound_ = true;
};

void ForbidSignalsToOthers(Filter& filter) {
  filter.Add(kRefuse, {SCMP_SYS(tkill), SCMP_SYS(pidfd_send_signal)});
  filter.Add(
      kRefuse,
      {SCMP_SYS(kill), SCMP_SYS(tgkill), SCMP_SYS(rt_sigqueueinfo), SCMP_SYS(rt_tgsigqueueinfo)},
      {IsNot(0, getpid())});
  // A descriptor's owner is sent any signal when it becomes ready.
  for (const int command : {F_SETOWN, F_SETOWN_EX}) {
    filter.Add(kRefuse, {SCMP_SYS(fcntl)}, {Is(1, command)});
  }
  for (const int command : {FIOSETOWN, SIOCSPGRP}) {
    filter.Add(kRefuse, {SCMP_SYS(ioctl)}, {Is(1, command)});
  }
}

}  // namespace

bool ForbidEscapes(bool filter_signals) {
  Filter filter(SCMP_ACT_ALLOW);

  // Ways out of the process group, or out of the daemon's sight.
  filter.Add(kRefuse, {SCMP_SYS(setsid), SCMP_SYS(setpgid), SCMP_SYS(unshare), SCMP_SYS(setns)});
  for (const int flag : {CLONE_PARENT, CLONE_NEWUSER}) {
    filter.Add(kRefuse, {SCMP_SYS(clone)}, {HasBits(0, flag, flag)});
  }
  for (const int option : {PR_SET_CHILD_SUBREAPER, PR_SET_DUMPABLE}) {
    filter.Add(kRefuse, {SCMP_SYS(prctl)}, {Is(0, option)});
  }

  // Memory that no process has to map, and system calls that pass no filter.
  filter.Add(kRefuse, {SCMP_SYS(memfd_create), SCMP_SYS(shmget), SCMP_SYS(msgget), SCMP_SYS(semget),
                       SCMP_SYS(mq_open), SCMP_SYS(io_uring_setup)});

  // Other processes, and the terminal that the daemon may have.
  filter.Add(kRefuse, {SCMP_SYS(ptrace), SCMP_SYS(process_vm_readv), SCMP_SYS(process_vm_writev),
                       SCMP_SYS(pidfd_getfd), SCMP_SYS(setpriority), SCMP_SYS(ioprio_set)});
  filter.Add(kRefuse,
             {SCMP_SYS(prlimit64), SCMP_SYS(sched_setaffinity), SCMP_SYS(sched_setattr),
              SCMP_SYS(sched_setparam), SCMP_SYS(sched_setscheduler)},
             {IsNot(0, 0)});
  for (const int command : {TIOCSTI, TIOCSPGRP}) {
    filter.Add(kRefuse, {SCMP_SYS(ioctl)}, {Is(1, command)});
  }
  if (filter_signals) ForbidSignalsToOthers(filter);
  return filter.Load();
}

bool AllowOnlyComputing() {
  Filter filter(kRefuse);

  // Memory. That which is shared but has no file could be hidden by unmapping most of it.
  filter.Add(SCMP_ACT_ALLOW, {SCMP_SYS(brk), SCMP_SYS(madvise), SCMP_SYS(mprotect),
                              SCMP_SYS(mremap), SCMP_SYS(munmap)});
  for (const int flag : {MAP_SHARED, MAP_ANONYMOUS}) {
    filter.Add(SCMP_ACT_ALLOW, {SCMP_SYS(mmap)}, {HasBits(3, flag, 0)});
  }

  // Threads, and signals to itself.
  filter.Add(SCMP_ACT_ALLOW, {SCMP_SYS(clone)}, {HasBits(0, CLONE_THREAD, CLONE_THREAD)});
  filter.Add(SCMP_ACT_ALLOW, {SCMP_SYS(kill), SCMP_SYS(tgkill)}, {Is(0, getpid())});
  filter.Add(SCMP_ACT_ALLOW,
             {SCMP_SYS(exit), SCMP_SYS(exit_group), SCMP_SYS(futex), SCMP_SYS(membarrier),
              SCMP_SYS(restart_syscall), SCMP_SYS(rseq), SCMP_SYS(rt_sigaction),
              SCMP_SYS(rt_sigprocmask), SCMP_SYS(rt_sigreturn), SCMP_SYS(sched_yield),
              SCMP_SYS(set_robust_list), SCMP_SYS(sigaltstack)});

  // Clocks, and facts about itself.
  filter.Add(SCMP_ACT_ALLOW,
             {SCMP_SYS(clock_getres), SCMP_SYS(clock_gettime), SCMP_SYS(clock_nanosleep),
              SCMP_SYS(getcpu), SCMP_SYS(getpid), SCMP_SYS(getrandom), SCMP_SYS(getrusage),
              SCMP_SYS(gettid), SCMP_SYS(gettimeofday), SCMP_SYS(nanosleep), SCMP_SYS(pause),
              SCMP_SYS(sched_getaffinity), SCMP_SYS(sysinfo), SCMP_SYS(time), SCMP_SYS(uname)});
  filter.Add(SCMP_ACT_ALLOW, {SCMP_SYS(prlimit64)}, {Is(0, 0)});

  // Descriptors. Landlock decides which files may be opened.
  filter.Add(SCMP_ACT_ALLOW, {SCMP_SYS(openat)}, {HasBits(2, O_ACCMODE | O_CREAT | O_TRUNC, 0)});
  for (const int command : {F_GETFD, F_SETFD, F_GETFL}) {
    filter.Add(SCMP_ACT_ALLOW, {SCMP_SYS(fcntl)}, {Is(1, command)});
  }
  // Libraries ask whether a descriptor is a terminal, and that is no refusal to report.
  filter.Add(SCMP_ACT_ERRNO(ENOTTY), {SCMP_SYS(ioctl)});
  filter.Add(SCMP_ACT_ALLOW, {SCMP_SYS(access), SCMP_SYS(faccessat), SCMP_SYS(getdents64),
                              SCMP_SYS(readlink), SCMP_SYS(readlinkat)});
  filter.Add(
      SCMP_ACT_ALLOW,
      {SCMP_SYS(close), SCMP_SYS(fstat), SCMP_SYS(lseek), SCMP_SYS(newfstatat), SCMP_SYS(poll),
       SCMP_SYS(ppoll), SCMP_SYS(pread64), SCMP_SYS(read), SCMP_SYS(readv), SCMP_SYS(recvfrom),
       SCMP_SYS(recvmsg), SCMP_SYS(sendmsg), SCMP_SYS(sendto), SCMP_SYS(write), SCMP_SYS(writev)});
  return filter.Load();
}

}  // namespace puzzled::daemon

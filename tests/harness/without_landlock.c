/* Runs a program as if the kernel had no Landlock. */

#include <errno.h>
#include <seccomp.h>
#include <unistd.h>

int main(int argc, char** argv) {
  scmp_filter_ctx filter = seccomp_init(SCMP_ACT_ALLOW);
  seccomp_rule_add(filter, SCMP_ACT_ERRNO(ENOSYS), SCMP_SYS(landlock_create_ruleset), 0);
  if (argc > 1 && seccomp_load(filter) == 0) execv(argv[1], argv + 1);
  return 127;
}

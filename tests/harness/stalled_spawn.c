/* For LD_PRELOAD: whoever starts `sh` never runs again, as if it had been killed just then. */

#include <dlfcn.h>
#include <spawn.h>
#include <string.h>
#include <unistd.h>

int posix_spawnp(pid_t* pid, const char* file, const posix_spawn_file_actions_t* file_actions,
                 const posix_spawnattr_t* attrp, char* const argv[], char* const envp[]) {
  __typeof__(posix_spawnp)* const real = dlsym(RTLD_NEXT, "posix_spawnp");
  const int error = real(pid, file, file_actions, attrp, argv, envp);

  while (error == 0 && strcmp(file, "sh") == 0) pause();
  return error;
}

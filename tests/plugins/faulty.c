/* Plugins that the SDK would never make. FAULT says which this is, and NAME what it is called. */

#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier): for memmem. */

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "puzzled/abi.h"

#define BABBLER 1 /* Loads well, then answers as its argument tells it to. */
#define NO_ENTRY 2
#define OTHER_ABI 3
#define MISSING_LIBRARY 4
#define CRASHES 5
#define HANGS 6
#define BAD_EXAMPLE 7

/* A SolveResponse with the result "unsolvable". */
static const char kUnsolvable[] = "\x1A\x02\x08\x02";

__attribute__((constructor)) static void Load(void) {
  if (FAULT == CRASHES) abort();
  while (FAULT == HANGS) pause();
}

static int32_t Describe(const struct puzzled_call* call) {
  /* solver { name: NAME methods: "Solve" } */
  char response[] = "\x0A?\x0A?" NAME "\x32\x05Solve";
  response[1] = sizeof response - 3;
  response[3] = sizeof NAME - 1;
  call->write(call, response, sizeof response - 1, 0);
  return PUZZLED_OK;
}

static int32_t Solve(const struct puzzled_call* call) {
  static const char kHuge[PUZZLED_MAX_MESSAGE_SIZE + 1];
  const void* request = NULL;
  size_t size = 0;
  call->read(call, &request, &size);
#define ASKED(word) (memmem(request, size, word, sizeof(word) - 1) != NULL)
  if (FAULT == BAD_EXAMPLE || access("sick", F_OK) == 0) abort();
  if (ASKED("silence")) return PUZZLED_OK;
  if (ASKED("retry-me")) return 14; /* UNAVAILABLE, which clients retry. */
  if (ASKED("noise")) call->write(call, "\xFF\xFF\xFF\xFF", 4, 0);
  if (ASKED("huge")) call->write(call, kHuge, sizeof kHuge, 0);
  if (ASKED("twice")) call->write(call, kUnsolvable, 4, 0);
  if (ASKED("no-path")) { /* Solved in three steps. */
    call->write(call, "\x1A\x04\x08\x01\x10\x03", 6, 0);
    return PUZZLED_OK;
  }
  while (ASKED("progress")) call->write(call, "\x0A\x00", 2, 0);
  while (ASKED("begin-work")) call->begin_work(call);
  call->write(call, kUnsolvable, 4, 0);
  return PUZZLED_OK;
}

static int32_t Call(const struct puzzled_call* call) {
  return strcmp(call->method, "Solve") == 0 ? Solve(call) : Describe(call);
}

#if FAULT == NO_ENTRY
#define puzzled_plugin_entry misspelt_entry /* NOLINT(readability-identifier-naming) */
#endif

const struct puzzled_plugin* puzzled_plugin_entry(void) {
  static const struct puzzled_plugin kPlugin = {
      sizeof kPlugin, FAULT == OTHER_ABI ? 99 : PUZZLED_ABI_VERSION, Call};
  return &kPlugin;
}

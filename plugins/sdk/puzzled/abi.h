/* The boundary between puzzled and a plugin, in plain C. The SDK implements it for you; this header
 * and the .proto files are all that a plugin without the SDK needs.
 *
 * A plugin is a shared library, NAME.so, that exports puzzled_plugin_entry. It runs in a worker
 * process of its own, which makes one call at a time and may be killed at any moment. What it
 * prints goes to the daemon's log. It is never unloaded, and its destructors never run.
 *
 * A call is an RPC of puzzled.v1.SolverService, with the messages in protobuf's wire format:
 *
 *   method            reads                    writes
 *   "DescribeSolver"  DescribeSolverRequest    one DescribeSolverResponse
 *   "Solve"           SolveRequest             SolveResponse..., the last with the result
 *   "Replay"          ReplayRequest...         ReplayResponse..., the last with the result
 *   "Explore"         ExploreRequest           ExploreResponse..., the last with the result
 *   "Generate"        GenerateRequest          GenerateResponse..., the last with the result
 *   any other         its request              its one response
 *
 * Every plugin answers the first two. Its description gives NAME, an example that Solve answers,
 * and the methods and features that it has; no other is ever asked for. Fields marked "set by the
 * daemon" stay empty.
 *
 * Both tables begin with their size and only ever grow at the end, so a new RPC or a new callback
 * needs no new version. Use a member only if it lies within `size`; those below always do.
 *
 * No memory changes owner, and no exception or longjmp may cross the boundary. */

#ifndef PUZZLED_ABI_H_
#define PUZZLED_ABI_H_

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define PUZZLED_ABI_VERSION 1

/* A larger message ends the call as an internal error. Send paths and output in pieces. */
#define PUZZLED_MAX_MESSAGE_SIZE (3 << 20)

/* How a call can end. The numbers are gRPC's. Any other is reported as PUZZLED_INTERNAL. */
#define PUZZLED_OK 0
#define PUZZLED_CANCELLED 1
#define PUZZLED_INVALID_ARGUMENT 3
#define PUZZLED_OUT_OF_TIME 4   /* The client hears that the time limit was reached. */
#define PUZZLED_OUT_OF_MEMORY 8 /* The client hears that the memory limit was reached. */
#define PUZZLED_UNIMPLEMENTED 12
#define PUZZLED_INTERNAL 13

/* One call. The host owns it and all that it points to; none of it outlives the call.
 *
 * Any thread may use the callbacks, passing this table as `call`. is_cancelled may overlap with
 * anything, itself included. The others must not overlap with each other. */
struct puzzled_call {
  size_t size;

  /* The RPC's name, such as "Solve". */
  const char* method;

  /* A puzzled.v1.CallContext: the limits that this call must keep to. */
  const void* context;
  size_t context_size;

  /* Waits for the next request. Returns 1 and points `*data` at it, or 0 if there are no more. The
   * bytes are the host's, and last until the next read. Write what you owe before you read: the
   * client may be waiting for it. */
  int (*read)(const struct puzzled_call* call, const void** data, size_t* size);

  /* Sends one response. The host is done with `data` on return. Returns 0 if nobody can get it. May
   * block while the client is slow. Set `last` if you are about to return: the host then sends the
   * response together with the status, which makes a small call quicker. */
  int (*write)(const struct puzzled_call* call, const void* data, size_t size, int last);

  /* Returns 1 once the answer is no longer wanted. It costs a system call, so ask every few
   * milliseconds, and return soon after, or be killed. */
  int (*is_cancelled)(const struct puzzled_call* call);

  /* Gives the message, in UTF-8, for a status other than PUZZLED_OK. The host copies it. */
  void (*set_error)(const struct puzzled_call* call, const char* text, size_t size);
};

/* A plugin. It owns this table, which lasts as long as the process. */
struct puzzled_plugin {
  size_t size;          /* sizeof(struct puzzled_plugin) */
  uint32_t abi_version; /* PUZZLED_ABI_VERSION */

  /* Runs one call to its end and returns its status. */
  int32_t (*call)(const struct puzzled_call* call);
};

/* The one symbol that a plugin exports. Called once. */
__attribute__((visibility("default"))) const struct puzzled_plugin* puzzled_plugin_entry(void);

#ifdef __cplusplus
}
#endif

#endif /* PUZZLED_ABI_H_ */

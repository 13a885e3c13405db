/* A whole plugin without the SDK: count down from `n` to 0.
 *
 * FROZEN at ABI version 1. It stands for every plugin that was built then, so it has its own copy
 * of the tables and field numbers. If a daemon cannot serve it, fix the daemon. */

#include <stddef.h>
#include <stdint.h>
#include <string.h>

struct puzzled_call {
  size_t size;
  const char* method;
  const void* context;
  size_t context_size;
  int (*read)(const struct puzzled_call* call, const void** data, size_t* size);
  int (*write)(const struct puzzled_call* call, const void* data, size_t size, int last);
  int (*is_cancelled)(const struct puzzled_call* call);
  void (*set_error)(const struct puzzled_call* call, const char* text, size_t size);
};

struct puzzled_plugin {
  size_t size;
  uint32_t abi_version;
  int32_t (*call)(const struct puzzled_call* call);
};

/* Just enough protobuf to write messages of under 128 bytes, and to read any. */

typedef struct {
  unsigned char bytes[128];
  size_t size;
} Message;

static void PutNumber(Message* message, int field, int number) {
  message->bytes[message->size++] = (unsigned char)(field << 3);
  message->bytes[message->size++] = (unsigned char)number;
}

static void PutBytes(Message* message, int field, const void* bytes, size_t size) {
  message->bytes[message->size++] = (unsigned char)(field << 3 | 2);
  message->bytes[message->size++] = (unsigned char)size;
  memcpy(message->bytes + message->size, bytes, size);
  message->size += size;
}

static void PutText(Message* message, int field, const char* text) {
  PutBytes(message, field, text, strlen(text));
}

typedef struct {
  const unsigned char *at, *end;
} Span;

static uint64_t TakeVarint(Span* span) {
  uint64_t value = 0;
  for (int shift = 0; span->at < span->end && shift < 64; shift += 7) {
    value |= (uint64_t)(*span->at & 0x7F) << shift;
    if (*span->at++ < 0x80) break;
  }
  return value;
}

/* Finds a field, passing over those that it does not know. Gives its bytes, or its number's. */
static Span Find(Span span, uint64_t field) {
  while (span.at < span.end) {
    const uint64_t tag = TakeVarint(&span);
    uint64_t size = (tag & 7) == 1 ? 8 : (tag & 7) == 5 ? 4 : 0;
    if ((tag & 7) == 2) size = TakeVarint(&span);
    Span value = span;
    if ((tag & 7) == 0) TakeVarint(&span);
    span.at += size;
    value.end = span.at;
    if (tag >> 3 == field) return value;
  }
  return span;
}

static int32_t Describe(const struct puzzled_call* call) {
  Message parameter = {{0}, 0}, example = {{0}, 0}, solver = {{0}, 0}, response = {{0}, 0};
  PutText(&parameter, 1, "n");
  PutText(&parameter, 2, "integer");
  PutText(&parameter, 4, "a digit");
  PutText(&example, 1, "n");
  PutText(&example, 2, "3");
  PutText(&solver, 1, "countdown");
  PutText(&solver, 2, "Count down to zero");
  PutBytes(&solver, 3, parameter.bytes, parameter.size);
  PutBytes(&solver, 4, example.bytes, example.size);
  PutText(&solver, 6, "DescribeSolver");
  PutText(&solver, 6, "Solve");
  PutBytes(&response, 1, solver.bytes, solver.size);
  call->write(call, response.bytes, response.size, 1);
  return 0;
}

static int32_t Solve(const struct puzzled_call* call) {
  static const char kComplaint[] = "n: it must be one digit";
  const void* data = NULL;
  size_t size = 0;
  if (!call->read(call, &data, &size)) return 1;
  const Span request = {data, (const unsigned char*)data + size};
  const Span value = Find(Find(request, 2), 2);
  if (value.end - value.at != 1 || *value.at < '0' || *value.at > '9') {
    call->set_error(call, kComplaint, sizeof kComplaint - 1);
    return 3;
  }
  const int steps = *value.at - '0';
  const Span context = {call->context, (const unsigned char*)call->context + call->context_size};
  Span max_path_steps = Find(context, 2);
  const int omitted = (uint64_t)steps > TakeVarint(&max_path_steps);

  Message result = {{0}, 0}, response = {{0}, 0};
  for (int n = steps; n >= 0 && !omitted && !call->is_cancelled(call); --n) {
    const char state[] = {(char)('0' + n), '\0'};
    Message step = {{0}, 0};
    if (n < steps) PutText(&step, 1, "-1");
    PutText(&step, 2, state);
    PutBytes(&response, 2, step.bytes, step.size);
  }
  PutNumber(&result, 1, 1);
  PutNumber(&result, 2, steps);
  PutNumber(&result, 3, omitted);
  PutBytes(&response, 3, result.bytes, result.size);
  call->write(call, response.bytes, response.size, 1);
  return 0;
}

static int32_t Call(const struct puzzled_call* call) {
  if (strcmp(call->method, "DescribeSolver") == 0) return Describe(call);
  return strcmp(call->method, "Solve") == 0 ? Solve(call) : 12;
}

const struct puzzled_plugin* puzzled_plugin_entry(void) {
  static const struct puzzled_plugin kPlugin = {sizeof kPlugin, 1, Call};
  return &kPlugin;
}

/* The names and numbers of abi.h, from C. Built plugins rely on the offsets. */

#include <stddef.h>

#include "puzzled/abi.h"

_Static_assert(PUZZLED_ABI_VERSION == 1 && PUZZLED_MAX_MESSAGE_SIZE >= 3145728, "");
_Static_assert(PUZZLED_OK == 0 && PUZZLED_CANCELLED == 1 && PUZZLED_INVALID_ARGUMENT == 3, "");
_Static_assert(PUZZLED_OUT_OF_TIME == 4 && PUZZLED_OUT_OF_MEMORY == 8, "");
_Static_assert(PUZZLED_UNIMPLEMENTED == 12 && PUZZLED_INTERNAL == 13, "");

_Static_assert(PUZZLED_TABLE_READY == 0 && PUZZLED_TABLE_BUILD == 1 && PUZZLED_TABLE_WAIT == 2, "");
_Static_assert(PUZZLED_TABLE_CROWDED == 3 && PUZZLED_TABLE_NO_ROOM == 4, "");

_Static_assert(offsetof(struct puzzled_call, threads) == 64, "");
_Static_assert(offsetof(struct puzzled_call, tables) == 72, "");
_Static_assert(offsetof(struct puzzled_call, begin_work) == 80, "");

_Static_assert(offsetof(struct puzzled_table, size) == 0, "");
_Static_assert(offsetof(struct puzzled_table, key) == 8, "");
_Static_assert(offsetof(struct puzzled_table, key_size) == 16, "");
_Static_assert(offsetof(struct puzzled_table, bytes) == 24, "");
_Static_assert(offsetof(struct puzzled_table, draft_bytes) == 32, "");
_Static_assert(offsetof(struct puzzled_table, work_bytes) == 40, "");
_Static_assert(offsetof(struct puzzled_table, thread_bytes) == 48, "");
_Static_assert(offsetof(struct puzzled_table, threads) == 56, "");
_Static_assert(offsetof(struct puzzled_table, data) == 64, "");

_Static_assert(offsetof(struct puzzled_table_host, size) == 0, "");
_Static_assert(offsetof(struct puzzled_table_host, open) == 8, "");
_Static_assert(offsetof(struct puzzled_table_host, save_draft) == 16, "");
_Static_assert(offsetof(struct puzzled_table_host, finish) == 24, "");
_Static_assert(offsetof(struct puzzled_table_host, close) == 32, "");

const struct puzzled_call kCall = {.size = 0,
                                   .method = 0,
                                   .context = 0,
                                   .context_size = 0,
                                   .read = 0,
                                   .write = 0,
                                   .is_cancelled = 0,
                                   .set_error = 0};
const struct puzzled_plugin kPlugin = {.size = 0, .abi_version = 0, .call = 0};

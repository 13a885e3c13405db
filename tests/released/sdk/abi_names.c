/* The names and numbers of abi.h, from C. */

#include "puzzled/abi.h"

_Static_assert(PUZZLED_ABI_VERSION == 1 && PUZZLED_MAX_MESSAGE_SIZE >= 3145728, "");
_Static_assert(PUZZLED_OK == 0 && PUZZLED_CANCELLED == 1 && PUZZLED_INVALID_ARGUMENT == 3, "");
_Static_assert(PUZZLED_OUT_OF_TIME == 4 && PUZZLED_OUT_OF_MEMORY == 8, "");
_Static_assert(PUZZLED_UNIMPLEMENTED == 12 && PUZZLED_INTERNAL == 13, "");

const struct puzzled_call kCall = {.size = 0,
                                   .method = 0,
                                   .context = 0,
                                   .context_size = 0,
                                   .read = 0,
                                   .write = 0,
                                   .is_cancelled = 0,
                                   .set_error = 0};
const struct puzzled_plugin kPlugin = {.size = 0, .abi_version = 0, .call = 0};

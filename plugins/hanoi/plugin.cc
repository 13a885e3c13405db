#include "plugins/hanoi/hanoi.h"

PUZZLED_PLUGIN(puzzled::Hanoi, puzzled::Symmetric, puzzled::Facts)

#include "plugins/hanoi/hanoi.h"

PUZZLED_PLUGIN(puzzled::Hanoi)

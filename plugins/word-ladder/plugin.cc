#include "plugins/word-ladder/word_ladder.h"

PUZZLED_PLUGIN(puzzled::WordLadder)

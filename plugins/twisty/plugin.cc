#include "plugins/twisty/twisty.h"

PUZZLED_PLUGIN(puzzled::Twisty, puzzled::Permutes<>, puzzled::Facts)

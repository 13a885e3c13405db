#include "plugins/rush-hour/rush_hour.h"

PUZZLED_PLUGIN(puzzled::RushHour)

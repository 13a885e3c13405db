#include "plugins/pocket-cube/pocket_cube.h"

PUZZLED_PLUGIN(puzzled::PocketCube, puzzled::Permutes<>)

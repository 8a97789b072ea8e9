// world/emblems.h: the icons that scripts can show, as flat models seen along Y.
#pragma once

#include "world/wardrobe.h"

const FigureBit *icon_bits(const char *name); // one of ours, or a weapon's key; NULL if it is neither

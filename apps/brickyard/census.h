// brickyard/census.h: what `info` says about a world, as one JSON object.
#pragma once

#include "formats/save.h"

#include <jansson.h>

json_t *census_take(const World *world, const LoadReport *report, Jobs *jobs);

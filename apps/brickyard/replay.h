// brickyard/replay.h: `brickyard run --replay`.
#pragma once

#include "apps/common/command.h"

int run_replay(const Call *call, int64_t ticks); // all of them, if that is negative. Returns a STATUS_

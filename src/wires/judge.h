// wires/judge.h: refuses the wires that an edit would add, if they cannot work.
//
// Only wires into bricks that were there before are judged, and only if we know both ends. What a file or a
// copy brings along is let in: the circuit switches that part off, and names it.
#pragma once

#include "wires/graph.h"
#include "wires/signal.h"
#include "world/delta.h"
#include "world/world.h"

// `world` is as before the delta. If a wire closes a cycle, `loop` gets its bricks in the order of their
// wires; it may be NULL.
MUST_USE Err judge_wires(const World *world, const Delta *delta, IndexList *loop, Error *error);

// That of the output behind any rerouters and pins. None if that is not known.
SignalType wire_type(const World *world, const Wire *wire);

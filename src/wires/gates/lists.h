// wires/gates/lists.h: what the gates of arrays and of maps share.
#pragma once

#include "wires/gates/run.h"

// What an array, or a map, holds for that value. The first one decides a type that is still open.
Signal item_for(SignalType *type, const Signal *value);

// Replaces `removed` items from `at` on with `count` others, each a `stride` on from the one before.
// They may be the array's own. It does nothing if the owner's budget does not allow it.
void array_splice(GateRun *run, GateState *array, size_t at, size_t removed, const Signal *items,
                  size_t count, size_t stride);

// A `wake` for a gate whose list holds what it has yet to tell of: it asks for STEP_OWN.
void tell_when_settled(GateRun *run);
void tell_of_event(GateRun *run, int step); // the `exec` that goes with it, for circuit_tell()

// An `exec` for a gate whose `variant` is an ErrandKind.
void send_errand(GateRun *run, int step);
#define ERRAND(kind) .variant = ERRAND_##kind, DOES(.exec = send_errand)

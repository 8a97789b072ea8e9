// Signals and calls of gates, written as text: int:7, str:abc, vector:Vec(1,2,3), or unwired.
#pragma once

#include "support/test.h"
#include "wires/gate.h"

Signal signal_spelt(const char *spelling);
const Gate *gate_keyed(const char *key);

// The inputs have tabs between them, and those that are left out have their presets. It yields the outputs as
// Brickadia prints them, with bars between. The caller frees that.
char *gate_prints(const char *key, const char *inputs);

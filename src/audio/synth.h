// audio/synth.h: turns a sound's recipe into samples. Pure: the same recipe gives the same samples.
#pragma once

#include "world/sounds.h"

enum { SYNTH_RATE = 32000 }; // samples a second

// One channel. A looping sound joins its own beginning; any other starts and ends in silence. array_free()
// it.
SampleList synth_render(const Sound *sound);

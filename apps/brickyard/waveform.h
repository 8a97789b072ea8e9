// brickyard/waveform.h: writes the values of pins as a VCD file, which GTKWave and Surfer show.
#pragma once

#include "platform/file.h"
#include "wires/pins.h"
#include "wires/signal.h"

typedef struct {
    NewFile file;
    FILE *changes; // the head names each pin's type, which is known only at the end
    size_t count;
    Signal *values;
    SignalType *types;
    uint64_t tick; // of the last change, plus one
} Waveform;

MUST_USE Err waveform_begin(const char *path, size_t pin_count, Waveform *out, Error *error);
void waveform_note(Waveform *waveform, uint64_t tick, size_t pin, Signal taken);
// These two free it.
MUST_USE Err waveform_commit(Waveform *waveform, const PinList *pins, uint64_t ticks, Error *error);
void waveform_abandon(Waveform *waveform);

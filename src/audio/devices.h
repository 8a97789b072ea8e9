// audio/devices.h: the computer's loudspeakers and microphones, by name.
#pragma once

#include "base/error.h"
#include "base/memory.h"
#include <stdbool.h>

enum { DEVICE_NAME_BYTES = 256 };

// Without it, the libraries beneath print a page for each device that they do not find. Call it before any
// thread starts.
void audio_start_quietly(void);

typedef struct {
    char text[DEVICE_NAME_BYTES];
} DeviceName;
typedef ARRAY(DeviceName) DeviceList;

DeviceList audio_devices(bool are_microphones); // opens none. array_free() it

typedef struct Microphone Microphone;

// An empty name, or one that has gone, is the system's choice. It records from now on.
MUST_USE Err microphone_open(const char *name, Microphone **out, Error *error);
void microphone_close(Microphone *microphone); // may be NULL
// At VOICE_RATE. Returns how many it has read, or -1 if it has been unplugged.
int microphone_read(Microphone *microphone, int16_t *samples, int most);

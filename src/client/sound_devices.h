// client/sound_devices.h: keeps the loudspeakers and the microphone open as the settings say. Main thread
// only.
#pragma once

#include "audio/devices.h"
#include "client/play.h"

// All zero has opened nothing.
typedef struct {
    DeviceName speakers, microphone_name; // that were last tried
    bool has_tried_speakers, has_tried_microphone;
    Microphone *microphone;
} SoundDevices;

// Also passes on what the microphone has heard. A device that is missing is reported once.
void sound_devices_follow(SoundDevices *devices, Play *play);
void sound_devices_close(SoundDevices *devices); // the mixer is the Play's

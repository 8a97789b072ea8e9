#include "audio/devices.h"

#include "base/integer.h"
#include "base/words.h"
#include "world/voice.h"

#include <AL/al.h>
#include <AL/alc.h>
#include <AL/alext.h>
#include <dlfcn.h>
#include <stdio.h>
#include <string.h>

typedef void AlsaHandler(const char *file, int line, const char *function, int code, const char *format, ...);

static void say_nothing(const char *file, int line, const char *function, int code, const char *format, ...)
{
    (void)file, (void)line, (void)function, (void)code, (void)format;
}

void audio_start_quietly(void)
{
    const char *level = getenv("ALSOFT_LOGLEVEL");
    if (level && strcmp(level, "0") != 0) // somebody wants to know
        return;
    setenv("ALSOFT_LOGLEVEL", "0", true);
    void *alsa = dlopen("libasound.so.2", RTLD_LAZY | RTLD_NODELETE); // as OpenAL will
    if (!alsa)
        return;
    int (*set_handler)(AlsaHandler *);
    *(void **)&set_handler = dlsym(alsa, "snd_lib_error_set_handler");
    if (set_handler)
        set_handler(say_nothing);
    dlclose(alsa);
}

DeviceList audio_devices(bool are_microphones)
{
    DeviceList list = {0};
    for (const char *name =
             alcGetString(NULL, are_microphones ? ALC_CAPTURE_DEVICE_SPECIFIER : ALC_ALL_DEVICES_SPECIFIER);
         name && *name; name += strlen(name) + 1) {
        DeviceName copy;
        snprintf(copy.text, sizeof copy.text, "%s", name);
        array_push(&list, copy);
    }
    return list;
}

struct Microphone {
    ALCdevice *device;
};

Err microphone_open(const char *name, Microphone **out, Error *error)
{
    enum { KEPT_SAMPLES = VOICE_RATE / 10 };
    ALCdevice *device = *name ? alcCaptureOpenDevice(name, VOICE_RATE, AL_FORMAT_MONO16, KEPT_SAMPLES) : NULL;
    device = device ? device : alcCaptureOpenDevice(NULL, VOICE_RATE, AL_FORMAT_MONO16, KEPT_SAMPLES);
    if (!device)
        return error_set(error, ERR_MISSING, _("there is no microphone, so you can only listen"));
    alcCaptureStart(device);
    *out = mem_copy(&(Microphone){device}, 1, sizeof **out);
    return ERR_NONE;
}

void microphone_close(Microphone *microphone)
{
    if (microphone) {
        alcCaptureStop(microphone->device);
        alcCaptureCloseDevice(microphone->device);
    }
    free(microphone);
}

int microphone_read(Microphone *microphone, int16_t *samples, int most)
{
    ALCint count = 0, is_connected = true;
    alcGetIntegerv(microphone->device, ALC_CONNECTED, 1, &is_connected);
    alcGetIntegerv(microphone->device, ALC_CAPTURE_SAMPLES, 1, &count);
    count = int_min(count, most);
    if (count > 0)
        alcCaptureSamples(microphone->device, samples, count);
    return is_connected ? count : -1;
}

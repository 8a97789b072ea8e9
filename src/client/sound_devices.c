#include "client/sound_devices.h"

#include "base/words.h"

static void follow_speakers(SoundDevices *devices, Play *play)
{
    const DeviceName *wished = &play->preferences.texts[TEXT_SPEAKERS];
    Mixer **mixer = &play->hearing.mixer;
    if (devices->has_tried_speakers && strcmp(wished->text, devices->speakers.text) == 0 &&
        (!*mixer || mixer_is_connected(*mixer)))
        return;
    devices->has_tried_speakers = true;
    devices->speakers = *wished;
    hearing_free(&play->hearing);
    Error error;
    if (mixer_open(wished->text, mixer, &error) != ERR_NONE)
        toasts_show(&play->toasts, TONE_PLAIN, "%s", error.message);
    else
        toasts_note(&play->toasts, "sound: on");
}

static void close_microphone(SoundDevices *devices, Play *play)
{
    if (devices->microphone)
        toasts_note(&play->toasts, "microphone: closed");
    sound_devices_close(devices);
    speech_destroy(play->voice.speech);
    play->voice.speech = NULL;
}

static void follow_microphone(SoundDevices *devices, Play *play)
{
    const DeviceName *wished = &play->preferences.texts[TEXT_MICROPHONE];
    const bool is_another = strcmp(wished->text, devices->microphone_name.text) != 0,
               is_wanted = voice_chat_wants_microphone(play);
    // One that was missing is looked for again only when the player turns it off and on, or chooses another.
    if (is_another || !play->preferences.values[PREFERENCE_MICROPHONE] ||
        (devices->microphone && !is_wanted)) {
        close_microphone(devices, play);
        devices->has_tried_microphone = false;
    }
    devices->microphone_name = *wished;
    if (devices->has_tried_microphone || !is_wanted)
        return;
    devices->has_tried_microphone = true;
    Error error;
    if (microphone_open(wished->text, &devices->microphone, &error) != ERR_NONE)
        toasts_show(&play->toasts, TONE_BAD, "%s", error.message);
    else
        toasts_note(&play->toasts, "microphone: open");
}

void sound_devices_follow(SoundDevices *devices, Play *play)
{
    follow_speakers(devices, play);
    follow_microphone(devices, play);
    int16_t samples[VOICE_RATE / 10];
    const int count =
        devices->microphone ? microphone_read(devices->microphone, samples, COUNT_OF(samples)) : 0;
    if (count < 0) {
        close_microphone(devices, play);
        toasts_show(&play->toasts, TONE_BAD, "%s", _("the microphone has been unplugged"));
    } else if (devices->microphone) {
        voice_chat_speak(play, samples, (size_t)count);
    }
}

void sound_devices_close(SoundDevices *devices)
{
    microphone_close(devices->microphone);
    devices->microphone = NULL;
}

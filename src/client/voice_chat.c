#include "client/voice_chat.h"

#include "base/words.h"
#include "client/screens.h"
#include "game/player.h"

static bool can_be_heard(const Play *play)
{
    return play->replica.voice_rules.range && play->replica.roster.fellows.count > 1;
}

bool voice_chat_wants_microphone(const Play *play)
{
    return play->preferences.values[PREFERENCE_MICROPHONE] &&
           (can_be_heard(play) || settings_screen_shows_voice(play));
}

void voice_chat_speak(Play *play, const int16_t *samples, size_t count)
{
    const int *values = play->preferences.values;
    if (!voice_chat_wants_microphone(play))
        return;
    play->voice.speech = play->voice.speech ? play->voice.speech : speech_create();
    const SpeechGate gate = {play->controls.held[ACTION_TALK], values[PREFERENCE_DETECTS_VOICE],
                             (float)values[PREFERENCE_VOICE_THRESHOLD],
                             (float)values[PREFERENCE_MICROPHONE_VOLUME] / 100,
                             values[PREFERENCE_SUPPRESSES_NOISE]};
    VoiceFrameList frames = {0};
    speech_put(play->voice.speech, &gate, samples, count, &frames);
    for (size_t i = 0; i < frames.count && can_be_heard(play); i++)
        link_send(play->replica.link, &(Message){.kind = MESSAGE_SPEAK, .spoken = frames.items[i]}, NULL);
    array_free(&frames);
}

void voice_chat_press(Play *play)
{
    if (play->replica.roster.fellows.count < 2)
        toasts_show(&play->toasts, TONE_PLAIN, "%s", _("nobody else is here to talk to"));
    else if (!play->replica.voice_rules.range)
        toasts_show(&play->toasts, TONE_PLAIN, "%s", _("voice is off on this server"));
    else if (!play->preferences.values[PREFERENCE_MICROPHONE])
        toasts_show(&play->toasts, TONE_PLAIN, "%s",
                    _("your microphone is off: turn it on under Voice in the settings"));
}

static void tell_ears(Play *play)
{
    const FellowList *fellows = &play->replica.roster.fellows;
    Message message = {.kind = MESSAGE_EARS,
                       .ears.are_open = play->preferences.values[PREFERENCE_HEARS_VOICES]};
    uint64_t hash = 1 + message.ears.are_open;
    for (size_t i = 0; i < fellows->count && message.ears.muted.count < VOICE_MOST_MUTED; i++) {
        if (!preferences_mute(&play->preferences, fellows->items[i].entry.lasting_id))
            continue;
        array_push(&message.ears.muted, fellows->items[i].entry.id);
        hash = hash_join(hash, fellows->items[i].entry.id);
    }
    if (hash != play->voice.told_ears)
        link_send(play->replica.link, &message, NULL);
    play->voice.told_ears = hash;
    message_free(&message);
}

// The server is asked to leave the others out too, but it is not trusted to.
static bool is_listened_to(const Play *play, PlayerId id)
{
    const Fellow *fellow = roster_find(&play->replica.roster, id);
    return fellow && play->preferences.values[PREFERENCE_HEARS_VOICES] &&
           !preferences_mute(&play->preferences, fellow->entry.lasting_id);
}

static Vec3 mouth_of(const Play *play, PlayerId id)
{
    for (const Neighbour *each = play->others.list.items; each < array_end(&play->others.list); each++)
        if (each->player.id == id)
            return player_eye(&each->player.state);
    return player_eye(&play->player);
}

void voice_chat_advance(Play *play, float seconds)
{
    VoiceChat *voice = &play->voice;
    VoiceFrameList *frames = &play->replica.voices;
    if (!voice_chat_wants_microphone(play)) {
        speech_destroy(voice->speech);
        voice->speech = NULL;
    }
    if (!play->replica.world)
        return;
    tell_ears(play);
    heard_voices_age(&voice->heard, seconds);
    for (size_t i = 0; i < frames->count; i++)
        if (is_listened_to(play, frames->items[i].speaker))
            heard_voices_take(&voice->heard, play->hearing.mixer, &frames->items[i]);
    frames->count = 0;
    for (HeardVoice *each = voice->heard.items; play->hearing.mixer && each < array_end(&voice->heard);
         each++)
        heard_voice_play(each, play->hearing.mixer, mouth_of(play, each->id),
                         (float)play->replica.voice_rules.range);
}

bool voice_chat_is_busy(const Play *play)
{
    return play->voice.speech || play->voice.heard.count;
}

bool voice_chat_is_speaking(const Play *play, PlayerId id)
{
    if (id == play->replica.player)
        return play->voice.speech && speech_is_sending(play->voice.speech) && can_be_heard(play);
    for (const HeardVoice *each = play->voice.heard.items; each < array_end(&play->voice.heard); each++)
        if (each->id == id)
            return heard_voice_is_speaking(each);
    return false;
}

void voice_chat_set_muted(Play *play, Uuid player, bool is_muted)
{
    preferences_set_muted(&play->preferences, player, is_muted);
    play_save_preferences(play);
}

void voice_chat_free(VoiceChat *voice)
{
    speech_destroy(voice->speech);
    heard_voices_free(&voice->heard);
    *voice = (VoiceChat){0};
}

#include "audio/mixer.h"

#include "audio/bank.h"
#include "base/hash.h"
#include "base/words.h"
#include "world/voice.h"

#define AL_ALEXT_PROTOTYPES
#include <AL/alc.h>
#include <AL/alext.h>

#define FAINTEST 0.002F    // gain
#define FADE_SECONDS 0.15F // of a loop
#define ECHO_SECONDS 0.03F // within which the same sound from the same place plays once
#define HEAD_RADIUS 16.0F  // units within which a sound moves to the middle
#define MOST_PEAK 0.9F     // that is foreseen; past it, all is turned down
#define USUAL_PEAK 0.5F    // of speech, and of the sounds of packs
#define RECOVERY_PER_SECOND 0.7F

typedef enum { CHANNEL_FREE, CHANNEL_ONCE, CHANNEL_LOOP, CHANNEL_STREAM } ChannelUse;

typedef struct {
    ALuint source;
    ChannelUse use;
    Emission emission; // a pack's sound is only compared: it may have gone
    float gain, fade, age;
    bool is_held;
    int queued; // samples in a stream's buffers
} Channel;

typedef struct {
    Emission emission;
    float gain;
} Candidate;

struct Mixer {
    ALCdevice *device;
    ALCcontext *context;
    Bank bank;
    Channel channels[MIXER_POOL];
    ARRAY(Candidate) loops; // of this frame
    Hearer hearer;
    float duck;
    int bite;
};

static Err start(ALCdevice *device, const ALCint *attributes, Mixer **out, Error *error)
{
    ALCcontext *context = device ? alcCreateContext(device, attributes) : NULL;
    if (!context) {
        if (device)
            alcCloseDevice(device);
        return error_set(error, ERR_MISSING, _("there is no sound device, so the game is silent"));
    }
    Mixer *mixer = *out = NEW(Mixer);
    *mixer = (Mixer){device, context, .duck = 1};
    alcMakeContextCurrent(context);
    alDistanceModel(AL_NONE); // none of its models both sounds natural and ends in silence
    for (int i = 0; i < MIXER_POOL; i++) {
        alGenSources(1, &mixer->channels[i].source);
        alSourcei(mixer->channels[i].source, AL_SOURCE_RELATIVE, AL_TRUE);
    }
    ALCint refresh = 0;
    alcGetIntegerv(device, ALC_REFRESH, 1, &refresh);
    mixer->bite = refresh > 0 ? VOICE_RATE / refresh : VOICE_FRAME_SAMPLES;
    return ERR_NONE;
}

Err mixer_open(const char *name, Mixer **out, Error *error)
{
    ALCdevice *device = *name ? alcOpenDevice(name) : NULL;
    return start(device ? device : alcOpenDevice(NULL),
                 (ALCint[]){ALC_OUTPUT_LIMITER_SOFT, ALC_TRUE, ALC_REFRESH, 100, 0}, out, error);
}

Err mixer_open_in_memory(Mixer **out, Error *error)
{
    return start(alcLoopbackOpenDeviceSOFT(NULL),
                 (ALCint[]){ALC_OUTPUT_LIMITER_SOFT, ALC_TRUE, ALC_FORMAT_CHANNELS_SOFT, ALC_STEREO_SOFT,
                            ALC_FORMAT_TYPE_SOFT, ALC_FLOAT_SOFT, ALC_FREQUENCY, MIXER_MEMORY_RATE, 0},
                 out, error);
}

void mixer_render(Mixer *mixer, float *samples, int frames)
{
    alcRenderSamplesSOFT(mixer->device, samples, frames);
    mixer->bite = frames / (MIXER_MEMORY_RATE / VOICE_RATE);
}

static void drop_played_buffers(Channel *channel)
{
    ALint count = 0, bytes = 0;
    alGetSourcei(channel->source, AL_BUFFERS_PROCESSED, &count);
    for (ALuint buffer = 0; count > 0; count--) {
        alSourceUnqueueBuffers(channel->source, 1, &buffer);
        alGetBufferi(buffer, AL_SIZE, &bytes);
        alDeleteBuffers(1, &buffer);
        channel->queued -= bytes / (int)sizeof(int16_t);
    }
}

static void release(Channel *channel)
{
    alSourceStop(channel->source);
    if (channel->use == CHANNEL_STREAM)
        drop_played_buffers(channel);
    alSourcei(channel->source, AL_BUFFER, 0);
    *channel = (Channel){.source = channel->source};
}

void mixer_silence(Mixer *mixer)
{
    alcMakeContextCurrent(mixer->context);
    for (int i = 0; i < MIXER_POOL; i++)
        release(&mixer->channels[i]);
    mixer->loops.count = 0;
    bank_forget_packs(&mixer->bank);
}

void mixer_close(Mixer *mixer)
{
    if (!mixer)
        return;
    mixer_silence(mixer);
    for (int i = 0; i < MIXER_POOL; i++)
        alDeleteSources(1, &mixer->channels[i].source);
    bank_free(&mixer->bank);
    alcMakeContextCurrent(NULL);
    alcDestroyContext(mixer->context);
    alcCloseDevice(mixer->device);
    array_free(&mixer->loops);
    free(mixer);
}

bool mixer_is_connected(const Mixer *mixer)
{
    ALCint is_connected = true;
    alcGetIntegerv(mixer->device, ALC_CONNECTED, 1, &is_connected);
    return is_connected;
}

void mixer_listen(Mixer *mixer, const Hearer *hearer)
{
    mixer->hearer = *hearer;
}

Emission emission_of(SoundId sound, Vec3 at)
{
    const Sound *row = sound_at(sound);
    return (Emission){{.stock = sound},         row->category,      .at = at, .volume = 1, .pitch = 1,
                      .inner = row->range / 12, .range = row->range};
}

static float gain_of(const Mixer *mixer, const Emission *emission)
{
    const float distance = vec3_length(vec3_sub(emission->at, mixer->hearer.position));
    const float left = emission->range <= 0          ? 1
                       : distance >= emission->range ? 0
                       : distance <= emission->inner
                           ? 1
                           : (emission->range - distance) / (emission->range - emission->inner);
    return emission->volume * mixer->hearer.volumes[emission->category] * left * left;
}

static void aim(const Mixer *mixer, Channel *channel)
{
    const Emission *emission = &channel->emission;
    const Hearer *hearer = &mixer->hearer;
    const Vec3 way =
        emission->is_flat || emission->range <= 0 ? vec3(0, 0, 0) : vec3_sub(emission->at, hearer->position);
    const float nearness = float_max(HEAD_RADIUS - hypotf(way.x, way.y), 0);
    channel->gain = gain_of(mixer, emission) * channel->fade;
    alSource3f(channel->source, AL_POSITION, vec3_dot(way, direction_of(hearer->yaw + PI / 2, 0)),
               vec3_dot(way, direction_of(hearer->yaw, hearer->pitch + PI / 2)),
               -vec3_dot(way, direction_of(hearer->yaw, hearer->pitch)) - nearness);
    alSourcef(channel->source, AL_MAX_GAIN, float_max(channel->gain, 1));
    alSourcef(channel->source, AL_GAIN, channel->gain);
    alSourcef(channel->source, AL_PITCH, emission->pitch);
}

static Channel *find(Mixer *mixer, ChannelUse use, uint64_t key)
{
    for (Channel *channel = mixer->channels; channel < mixer->channels + MIXER_POOL; channel++)
        if (channel->use == use && channel->emission.key == key)
            return channel;
    return NULL;
}

// A free one, or else that of the faintest passing sound, if that is fainter.
static Channel *take_channel(Mixer *mixer, ChannelUse use, const Emission *emission, float gain)
{
    Channel *taken = find(mixer, CHANNEL_FREE, 0), *faintest = NULL;
    for (Channel *each = mixer->channels; !taken && each < mixer->channels + MIXER_POOL; each++)
        if (each->use == CHANNEL_ONCE && each->gain <= gain && (!faintest || each->gain < faintest->gain))
            faintest = each;
    if (faintest)
        release(taken = faintest);
    if (!taken)
        return NULL;
    *taken = (Channel){taken->source, use, *emission, .fade = use != CHANNEL_LOOP};
    alSourcei(taken->source, AL_LOOPING, use == CHANNEL_LOOP);
    if (use != CHANNEL_STREAM)
        alSourcei(taken->source, AL_BUFFER, (ALint)bank_buffer(&mixer->bank, emission->clip));
    aim(mixer, taken);
    return taken;
}

static bool clips_equal(Clip a, Clip b)
{
    return a.stock == b.stock && a.packed == b.packed;
}

void mixer_play(Mixer *mixer, const Emission *emission)
{
    const float gain = gain_of(mixer, emission);
    if (gain < FAINTEST || clips_equal(emission->clip, (Clip){0}))
        return;
    for (const Channel *each = mixer->channels; each < mixer->channels + MIXER_POOL; each++)
        if (each->use == CHANNEL_ONCE && each->age < ECHO_SECONDS && each->emission.key == emission->key &&
            clips_equal(each->emission.clip, emission->clip) && vec3_equal(each->emission.at, emission->at))
            return;
    alcMakeContextCurrent(mixer->context);
    const Channel *channel = take_channel(mixer, CHANNEL_ONCE, emission, gain);
    if (channel)
        alSourcePlay(channel->source);
}

void mixer_move(Mixer *mixer, uint64_t key, Vec3 at)
{
    for (Channel *each = mixer->channels; each < mixer->channels + MIXER_POOL; each++)
        if (each->use == CHANNEL_ONCE && each->emission.key == key)
            each->emission.at = at;
}

void mixer_stop(Mixer *mixer, uint64_t key)
{
    alcMakeContextCurrent(mixer->context);
    for (Channel *each = mixer->channels; key && each < mixer->channels + MIXER_POOL; each++)
        if (each->use != CHANNEL_FREE && each->emission.key == key)
            release(each);
}

void mixer_hold(Mixer *mixer, const Emission *emission)
{
    const float gain = gain_of(mixer, emission);
    if (gain >= FAINTEST && !clips_equal(emission->clip, (Clip){0}))
        array_push(&mixer->loops, (Candidate){*emission, gain});
}

static bool is_playing(const Channel *channel)
{
    ALint state = AL_STOPPED;
    alGetSourcei(channel->source, AL_SOURCE_STATE, &state);
    return state == AL_PLAYING;
}

void mixer_stream(Mixer *mixer, const Emission *emission, const SampleList *samples)
{
    alcMakeContextCurrent(mixer->context);
    Channel *channel = find(mixer, CHANNEL_STREAM, emission->key);
    if (!channel && samples->count)
        channel = take_channel(mixer, CHANNEL_STREAM, emission, INFINITY);
    if (channel)
        channel->emission = *emission;
    if (!channel || !samples->count)
        return;
    drop_played_buffers(channel);
    const ALuint buffer = buffer_of_samples(samples, VOICE_RATE);
    alSourceQueueBuffers(channel->source, 1, &buffer);
    channel->queued += (int)samples->count;
    if (!is_playing(channel))
        alSourcePlay(channel->source);
}

int mixer_stream_left(Mixer *mixer, uint64_t key)
{
    alcMakeContextCurrent(mixer->context);
    const Channel *channel = find(mixer, CHANNEL_STREAM, key);
    ALint played = 0;
    if (channel)
        alGetSourcei(channel->source, AL_SAMPLE_OFFSET, &played);
    return channel && is_playing(channel) ? channel->queued - played : 0;
}

int mixer_stream_bite(const Mixer *mixer)
{
    return mixer->bite;
}

static int loudest_first(const void *a, const void *b)
{
    return COMPARE(((const Candidate *)b)->gain, ((const Candidate *)a)->gain);
}

static void hold_loop(Mixer *mixer, const Candidate *loop)
{
    Channel *channel = find(mixer, CHANNEL_LOOP, loop->emission.key);
    if (channel && !clips_equal(channel->emission.clip, loop->emission.clip)) {
        channel->emission.key = 0; // so that it fades out
        channel = NULL;
    }
    if (!channel && (channel = take_channel(mixer, CHANNEL_LOOP, &loop->emission, loop->gain))) {
        // A row of torches must not crackle in step. Music does play in step.
        if (loop->emission.category != CATEGORY_MUSIC && loop->emission.clip.stock)
            alSourcef(channel->source, AL_SEC_OFFSET,
                      sound_at(loop->emission.clip.stock)->seconds *
                          (float)(hash_u64(loop->emission.key) % 100) / 101);
        alSourcePlay(channel->source);
    }
    if (channel) {
        channel->emission = loop->emission;
        channel->is_held = true;
    }
}

// Copies of a sound that began together add up as they are. Unlike sounds add up by less, though their peaks
// do by more than their powers.
static float foreseen_peak(const Mixer *mixer)
{
    float sum = 0;
    for (const Channel *a = mixer->channels; a < mixer->channels + MIXER_POOL; a++) {
        const float peak = a->emission.clip.stock ? sound_at(a->emission.clip.stock)->peak : USUAL_PEAK;
        float together = 0;
        for (const Channel *b = mixer->channels; a->use != CHANNEL_FREE && b < mixer->channels + MIXER_POOL;
             b++)
            if (a == b || (a->use != CHANNEL_STREAM && a->age == b->age &&
                           clips_equal(a->emission.clip, b->emission.clip)))
                together += b->gain * peak;
        sum += a->gain * peak * sqrtf(together);
    }
    return cbrtf(sum * sum);
}

void mixer_update(Mixer *mixer, float seconds)
{
    alcMakeContextCurrent(mixer->context);
    array_sort(&mixer->loops, loudest_first);
    for (size_t i = 0; i < mixer->loops.count && i < MIXER_MOST_LOOPS; i++)
        hold_loop(mixer, &mixer->loops.items[i]);
    mixer->loops.count = 0;
    for (Channel *each = mixer->channels; each < mixer->channels + MIXER_POOL; each++) {
        if (each->use == CHANNEL_FREE)
            continue;
        if (each->use == CHANNEL_LOOP)
            each->fade = float_clamp(each->fade + (each->is_held ? seconds : -seconds) / FADE_SECONDS, 0, 1);
        if (!is_playing(each) || (each->fade == 0 && !each->is_held)) {
            release(each);
            continue;
        }
        aim(mixer, each);
        each->is_held = false;
        each->age += seconds;
    }
    // OpenAL's limiter takes the peaks that remain. Left with all of it, it would pump.
    mixer->duck = float_min(mixer->duck + seconds * RECOVERY_PER_SECOND,
                            MOST_PEAK / float_max(foreseen_peak(mixer), MOST_PEAK));
    alListenerf(AL_GAIN, mixer->duck);
}

int mixer_count(const Mixer *mixer, SoundId sound)
{
    int count = 0;
    for (const Channel *each = mixer->channels; each < mixer->channels + MIXER_POOL; each++)
        count += each->use != CHANNEL_FREE && (!sound || each->emission.clip.stock == sound);
    return count;
}

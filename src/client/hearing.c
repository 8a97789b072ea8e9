#include "client/hearing.h"

#include "client/play.h"
#include "game/player.h"

enum { MOST_FOLLOWED = 32 };
#define PITCH_VARIETY 0.07F

static void play_flat(Play *play, Clip clip, uint64_t key)
{
    if (play->hearing.mixer)
        mixer_play(play->hearing.mixer, &(Emission){clip, clip_category(clip), key, .volume = 1, .pitch = 1});
}

void hearing_play(Play *play, SoundId sound)
{
    play_flat(play, (Clip){.stock = sound}, 0);
}

void hearing_sample(Play *play, Clip clip)
{
    if (play->hearing.mixer)
        mixer_stop(play->hearing.mixer, source_key(SOURCE_SAMPLE, 0));
    play_flat(play, clip, source_key(SOURCE_SAMPLE, 0));
}

static float loudness_of(const Play *play, PlayerId maker)
{
    const MatchView *match = &play->replica.match;
    if (!match->mode.is_on || !maker || maker == play->replica.player)
        return 1;
    const TeamId theirs = match_view_standing(match, maker).team,
                 ours = match_view_standing(match, play->replica.player).team;
    const Team *team = &match->mode.teams[theirs];
    return (float)(teams_are_foes(&match->mode, theirs, ours) ? team->loudness : team->friend_loudness) / 100;
}

void hearing_play_at(Play *play, SoundId sound, Vec3 at, float volume, PlayerId maker)
{
    const float loudness = loudness_of(play, maker);
    Emission emission = emission_of(sound, at);
    emission.volume = volume * loudness;
    emission.range *= sqrtf(loudness);
    emission.pitch += PITCH_VARIETY * (2 * random_unit(&play->hearing.random) - 1);
    emission.is_flat = maker && maker == play->replica.player;
    if (play->hearing.mixer)
        mixer_play(play->hearing.mixer, &emission);
}

static Emission emission_of_cue(const Play *play, const Cue *cue)
{
    const Clip clip = clip_named(&play->replica.store.packs, cue->sound.text, PLAYED_ONCE);
    const SoundCategory category = clip_category(clip);
    // What a world plays is no part of the interface, whatever it sounds like.
    return (Emission){clip,        category == CATEGORY_INTERFACE ? CATEGORY_AMBIENCE : category,
                      0,           cue->at,
                      cue->volume, cue->pitch,
                      cue->inner,  cue->range,
                      cue->is_flat};
}

void hearing_take_cue(Play *play, const Cue *cue)
{
    Hearing *hearing = &play->hearing;
    if (!hearing->mixer)
        return;
    Emission emission = emission_of_cue(play, cue);
    emission.key = cue->brick ? source_key(SOURCE_BRICK, cue->brick) : 0;
    if (!*cue->sound.text)
        mixer_stop(hearing->mixer, emission.key);
    mixer_play(hearing->mixer, &emission);
    if (!cue->brick)
        return;
    if (hearing->followed.count == MOST_FOLLOWED)
        memmove(hearing->followed.items, hearing->followed.items + 1,
                --hearing->followed.count * sizeof(BrickId));
    array_push(&hearing->followed, cue->brick);
}

static void place_ears(Play *play)
{
    const int *values = play->preferences.values;
    Hearer hearer = {player_eye(&play->player), play->controls.yaw, play->controls.pitch, {0}};
    for (SoundCategory each = 0; each < SOUND_CATEGORY_COUNT; each++) {
        const float share =
            (float)(values[PREFERENCE_VOLUME] * values[PREFERENCE_FIRST_VOLUME + each]) / 1e4F;
        hearer.volumes[each] = share * sqrtf(share); // so that half way sounds about half as loud
    }
    mixer_listen(play->hearing.mixer, &hearer);
}

static void play_if_grown(Play *play, uint32_t *known, uint32_t count, SoundId sound)
{
    if (count > *known)
        hearing_play(play, sound);
    *known = count;
}

static void follow_interface(Play *play)
{
    Hearing *hearing = &play->hearing;
    const RoundPhase phase = play->replica.match.standings.round.phase;
    const int slot = fighting_is_armed(play)
                         ? -1 - play->fighting.arms.slot
                         : play->toolbox.selected * TOOL_COUNT + (int)toolbox_tool(&play->toolbox);
    play_if_grown(play, &hearing->presses, play->ui.presses, SOUND_CLICK);
    play_if_grown(play, &hearing->bad_toasts, play->toasts.shown[TONE_BAD], SOUND_BUZZ);
    play_if_grown(play, &hearing->good_toasts, play->toasts.shown[TONE_GOOD], SOUND_CHIME);
    play_if_grown(play, &hearing->lines, play->replica.lines_said, SOUND_BEEP);
    if (slot != hearing->slot && play->replica.world)
        hearing_play(play, SOUND_EQUIP);
    if (phase != hearing->phase && phase >= ROUND_PLAYING)
        hearing_play(play, phase == ROUND_PLAYING ? SOUND_BELL : SOUND_FANFARE);
    hearing->slot = slot;
    hearing->phase = phase;
}

static void follow_world(Play *play, float seconds)
{
    Hearing *hearing = &play->hearing;
    for (size_t i = 0; i < play->replica.cues.count; i++)
        hearing_take_cue(play, &play->replica.cues.items[i]);
    Vec3 at;
    for (size_t i = 0; i < hearing->followed.count; i++)
        if (brick_whereabouts(play->replica.world, hearing->followed.items[i], &at))
            mixer_move(hearing->mixer, source_key(SOURCE_BRICK, hearing->followed.items[i]), at);
    foley_advance(play);
    soundscape_advance(play, seconds);
}

void hearing_advance(Play *play, float seconds)
{
    if (play->hearing.mixer) {
        place_ears(play);
        follow_interface(play);
        if (play->replica.world)
            follow_world(play, seconds);
        mixer_update(play->hearing.mixer, seconds);
    }
    play->replica.cues.count = 0;
}

void hearing_forget_world(Hearing *hearing)
{
    if (hearing->mixer)
        mixer_silence(hearing->mixer);
    foley_free(&hearing->foley);
    soundscape_free(&hearing->soundscape);
    array_free(&hearing->followed);
}

void hearing_free(Hearing *hearing)
{
    hearing_forget_world(hearing);
    mixer_close(hearing->mixer);
    hearing->mixer = NULL;
}

#include "game/noises.h"

#include "base/hash.h"
#include "game/records.h"
#include "world/fields.h"

#include <stdio.h>

enum { MOST_REPEATERS = 1024, LEAST_REPEAT_TICKS = 3 };

void game_cue(Game *game, Cue cue)
{
    cue_clamp(&cue);
    if (game->cues.count < MOST_CUES && (*cue.sound.text || cue.brick))
        array_push(&game->cues, cue);
}

static void cue_at_brick(Game *game, Cue cue, BrickId brick)
{
    Pose pose;
    if (!world_get(game->world, brick, &(Brick){0}))
        return;
    errand_place(game, brick, &pose);
    cue.brick = brick;
    cue.at = pose.position;
    game_cue(game, cue);
}

void game_cue_device(Game *game, Device device, const char *field, SoundId usual)
{
    const char *name = field_words(component_fields(game->world, device.brick, device.component), field);
    const SoundId stock = *name ? clip_named(NULL, name, PLAYED_ONCE).stock : usual;
    Cue cue = cue_of(stock ? stock : SOUND_BEEP, vec3(0, 0, 0));
    if (*name)
        snprintf(cue.sound.text, sizeof cue.sound.text, "%s", name);
    if (*name || usual)
        cue_at_brick(game, cue, device.brick);
}

void errand_for_emitter(Game *game, const Errand *errand)
{
    RepeaterList *all = &game->records->repeaters;
    for (size_t i = all->count; i--;)
        if (all->items[i].device.brick == errand->brick)
            array_remove_unordered(all, i);
    if (errand->kind == ERRAND_HUSH)
        cue_at_brick(game, (Cue){.range = CUE_MOST_RANGE}, errand->brick);
    else if (all->count < MOST_REPEATERS)
        array_push(all, (Repeater){{errand->brick, errand->component, errand->gate}, game->tick, 0});
}

static float number_at(const Errand *errand, const char *port)
{
    return (float)fmin(fmax(errand_input(errand, port)->parts[0], 0), CUE_MOST_RANGE);
}

void errand_play(Game *game, const Errand *errand, const Vec3 *at)
{
    const Signal *player = errand_input(errand, "Player"), *entity = errand_input(errand, "Entity");
    Cue cue = {.volume = number_at(errand, "VolumeMultiplier"),
               .pitch = number_at(errand, "PitchMultiplier"),
               .to = player ? signal_player(player) : 0};
    snprintf(cue.sound.text, sizeof cue.sound.text, "%s",
             signal_text(errand_input(errand, "AudioDescriptor")));
    if ((player && !cue.to) || (entity && !at))
        return;
    if (entity) {
        cue.at = *at;
        cue.inner = number_at(errand, "InnerRadius");
        cue.range = float_max(number_at(errand, "MaxDistance"), 1);
        cue.is_flat = !errand_input(errand, "bSpatialization")->integer;
    }
    game_cue(game, cue);
}

// Returns whether it will play again. A count of zero or less has no end.
static bool play_again(Game *game, Repeater *repeater)
{
    const Value fields = component_fields(game->world, repeater->device.brick, repeater->device.component);
    const Cue cue = cue_of_fields(fields, "AudioDescriptor");
    const float repeats = field_number(fields, "RepeatCount", 1, 0, 1e6F);
    const bool is_repeating = field_flag(fields, "bEnableRepeat", false);
    if (*cue.sound.text && (is_repeating || !repeater->played))
        cue_at_brick(game, cue, repeater->device.brick);
    Random random = {hash_join(repeater->device.brick, game->tick)};
    const float seconds = field_number(fields, "RepeatTime", 1, 0, 1e5F) +
                          field_number(fields, "RepeatVariance", 0, 0, 1e5F) * (2 * random_unit(&random) - 1);
    repeater->due = game->tick + (uint64_t)lroundf(float_max(seconds * TICKS_PER_SECOND, LEAST_REPEAT_TICKS));
    return is_repeating && ((float)repeater->played++ < repeats || repeats == 0);
}

void emitters_tick(Game *game)
{
    RepeaterList *all = &game->records->repeaters;
    for (size_t i = all->count; i--;)
        if (all->items[i].due <= game->tick && !play_again(game, &all->items[i]))
            array_remove_unordered(all, i);
}

#include "world/sounds.h"

#include "base/text.h"
#include "base/words.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>

#define OURS "Brickyard_"

static bool suits(SoundId sound, SoundUse use)
{
    return sound_at(sound)->use == use ||
           (use == PLAYED_LOOPING && sound_at(sound)->use == PLAYED_BY_ENGINES);
}

static SoundId sound_nearest(const char *name, SoundUse use)
{
    const char *key = strncasecmp(name, OURS, strlen(OURS)) == 0 ? name + strlen(OURS) : name;
    // A tune's title may be about anything.
    const bool is_music = use == PLAYED_LOOPING && text_longest_word(name, "_mus_ music _ost_");
    SoundId best = is_music                   ? SOUND_CALM_TUNE
                   : use == PLAYED_LOOPING    ? SOUND_HUM
                   : use == PLAYED_BY_ENGINES ? SOUND_ENGINE
                                              : SOUND_BEEP;
    size_t most = 0;
    for (SoundId each = SOUND_NONE + 1; each < SOUND_COUNT; each++) {
        const Sound *sound = sound_at(each);
        if (strcasecmp(key, sound->key) == 0)
            return each;
        const size_t like = suits(each, use) && is_music == (sound->category == CATEGORY_MUSIC)
                                ? text_longest_word(name, sound->kin)
                                : 0;
        best = like > most ? each : best;
        most = like > most ? like : most;
    }
    return best;
}

Clip clip_named(const Packs *packs, const char *name, SoundUse use)
{
    if (strchr(name, '/'))
        return (Clip){.packed = packs ? packs_sound(packs, name) : NULL};
    return (Clip){.stock = *name && strcasecmp(name, "None") != 0 ? sound_nearest(name, use) : SOUND_NONE};
}

const char *clip_title(Clip clip)
{
    return clip.packed ? clip.packed->label.title : clip.stock ? _(sound_at(clip.stock)->title) : _("None");
}

SoundCategory clip_category(Clip clip)
{
    return clip.stock                             ? sound_at(clip.stock)->category
           : clip.packed && clip.packed->is_music ? CATEGORY_MUSIC
                                                  : CATEGORY_AMBIENCE;
}

SoundName sound_name(SoundId sound)
{
    SoundName name;
    snprintf(name.text, sizeof name.text, OURS "%s", sound_at(sound)->key);
    return name;
}

SoundName sound_after(const Packs *packs, const char *name, SoundUse use, int step)
{
    ARRAY(Clip) ring = {0};
    array_push(&ring, (Clip){0});
    for (SoundId each = SOUND_NONE + 1; each < SOUND_COUNT; each++)
        if (suits(each, use))
            array_push(&ring, (Clip){.stock = each});
    for (int i = 0; packs && i < packs->count; i++)
        for (size_t j = 0; j < packs->items[i]->sounds.count; j++)
            array_push(&ring, (Clip){.packed = &packs->items[i]->sounds.items[j]});
    const Clip present = clip_named(packs, name, use);
    size_t place = ring.count - 1;
    while (place && (ring.items[place].stock != present.stock || ring.items[place].packed != present.packed))
        place--;
    const Clip next = ring.items[(place + (step < 0 ? ring.count - 1 : 1)) % ring.count];
    array_free(&ring);
    SoundName out = next.stock ? sound_name(next.stock) : (SoundName){""};
    if (next.packed)
        snprintf(out.text, sizeof out.text, "%s", next.packed->label.name);
    return out;
}

SoundUse sound_use_of_field(const char *struct_type, const char *field)
{
    if (text_ends_with_any_case(field, "Sound"))
        return PLAYED_ONCE;
    if (strcmp(field, strstr(struct_type, "AudioReference") ? "Asset" : "AudioDescriptor") != 0)
        return PLAYED_NEVER;
    return strstr(struct_type, "WheelEngine") ? PLAYED_BY_ENGINES
           : strstr(struct_type, "_Audio")    ? PLAYED_LOOPING
                                              : PLAYED_ONCE;
}

const char *sound_asset_type(SoundUse use)
{
    return use == PLAYED_ONCE      ? "BrickOneShotAudioDescriptor"
           : use == PLAYED_LOOPING ? "BrickAudioDescriptor"
                                   : "BrickWheelEngineAudioDescriptor";
}

SoundId weapon_sound(const Weapon *weapon)
{
    static const SoundId by_ammo[AMMO_COUNT] = {
        [AMMO_ARROWS] = SOUND_BOW,    [AMMO_POWDER] = SOUND_SHOTGUN, [AMMO_EXPLOSIVE] = SOUND_LAUNCH,
        [AMMO_LIGHT] = SOUND_PISTOL,  [AMMO_MEDIUM] = SOUND_RIFLE,   [AMMO_HEAVY] = SOUND_CANNON,
        [AMMO_MAGNUM] = SOUND_CANNON, [AMMO_PLASMA] = SOUND_LASER,   [AMMO_PULSE] = SOUND_LASER,
        [AMMO_SHELLS] = SOUND_SHOTGUN};
    return weapon->ammo                       ? by_ammo[weapon->ammo]
           : weapon->strike == STRIKE_HEALING ? SOUND_HEAL
           : weapon->strike == STRIKE_BULLET  ? SOUND_LASER
                                              : SOUND_SWISH;
}

SoundId surface_sound(const char *surface)
{
    for (SoundId each = SOUND_STEP_GRASS; each <= SOUND_STEP_SNOW; each++)
        if (text_longest_word(surface, sound_at(each)->kin))
            return each;
    return *surface ? SOUND_STEP_STONE : SOUND_STEP_PLASTIC;
}

// world/sounds.h: the game's sounds, as recipes. One row of sound_table.c defines each; audio/synth.h plays
// them out.
#pragma once

#include "world/parts/pack.h"
#include "world/weapons.h"

// Only their names are stored or sent.
typedef enum {
    SOUND_NONE,
    SOUND_PLACE,
    SOUND_REMOVE,
    SOUND_PAINT,
    SOUND_RESIZE,
    SOUND_FIT,
    SOUND_EQUIP,
    SOUND_STEP_PLASTIC,
    SOUND_STEP_GRASS,
    SOUND_STEP_STONE,
    SOUND_STEP_WOOD,
    SOUND_STEP_METAL,
    SOUND_STEP_GLASS,
    SOUND_STEP_SNOW,
    SOUND_SPLASH,
    SOUND_THUD,
    SOUND_CLANG,
    SOUND_CLATTER,
    SOUND_DOOR,
    SOUND_PRESS,
    SOUND_RELEASE,
    SOUND_SWITCH,
    SOUND_HORN,
    SOUND_PISTOL,
    SOUND_RIFLE,
    SOUND_CANNON,
    SOUND_SHOTGUN,
    SOUND_LASER,
    SOUND_BOW,
    SOUND_LAUNCH,
    SOUND_SWISH,
    SOUND_EXPLOSION,
    SOUND_RELOAD,
    SOUND_HIT,
    SOUND_HURT,
    SOUND_HEAL,
    SOUND_CLICK,
    SOUND_BEEP,
    SOUND_BUZZ,
    SOUND_CHIME,
    SOUND_BELL,
    SOUND_FANFARE,
    SOUND_FIRE,
    SOUND_WATER,
    SOUND_RAIN,
    SOUND_WIND,
    SOUND_BIRDS,
    SOUND_CRICKETS,
    SOUND_HUM,
    SOUND_MACHINE,
    SOUND_CREAK,
    SOUND_SIREN,
    SOUND_SCRAPE,
    SOUND_SKID,
    SOUND_CALM_TUNE,
    SOUND_LIVELY_TUNE,
    SOUND_ENGINE,
    SOUND_DIESEL,
    SOUND_ELECTRIC,
    SOUND_JET,
    SOUND_COUNT,
} SoundId;

// Each has a volume in the settings.
typedef enum {
    CATEGORY_BUILDING,
    CATEGORY_STEPS,
    CATEGORY_MACHINES,
    CATEGORY_WEAPONS,
    CATEGORY_AMBIENCE,
    CATEGORY_MUSIC,
    CATEGORY_INTERFACE,
    CATEGORY_VOICE,
    SOUND_CATEGORY_COUNT,
} SoundCategory;

// Brickadia has a type of asset for each.
typedef enum { PLAYED_NEVER, PLAYED_ONCE, PLAYED_LOOPING, PLAYED_BY_ENGINES } SoundUse;

typedef enum {
    WAVE_NONE,
    WAVE_SINE,
    WAVE_REED,   // a tone with odd overtones
    WAVE_SAW,    // with all of them
    WAVE_BELL,   // with those of struck metal
    WAVE_HISS,   // noise in a band around the frequency
    WAVE_RUMBLE, // noise below it
    WAVE_POPS,   // scattered clicks that ring at it
} Wave;

// Times are seconds, and frequencies hertz.
typedef struct {
    Wave wave;
    float level, frequency;
    float decay; // to a thousandth; zero: it lasts
    float glide; // the frequency at the end of that, as a multiple; zero: 1
    float start, attack;
    float shape;              // of noise, how narrow its band is; of pops, how many in a second
    float throb, throb_depth; // how often its level dips, and by what share
    const char *notes; // semitones above the frequency, in base 36, with dots for rests; NULL: one note
    float beat;
} SoundLayer;

enum { SOUND_LAYERS = 4, SOUND_NAME_BYTES = 96 };

typedef struct {
    const char *key;   // worlds have it after "Brickyard_": never renamed
    const char *title; // not yet translated
    const char *kin;   // parts of the names of others' sounds that it stands in for, in lower case
    SoundUse use;
    SoundCategory category;
    float seconds, peak;
    float range; // units, when the game itself plays it
    SoundLayer layers[SOUND_LAYERS];
} Sound;

const Sound *sound_at(SoundId sound); // not SOUND_NONE

// One of the two, or neither. It borrows from its pack.
typedef struct {
    SoundId stock;
    const PackSound *packed;
} Clip;

// For any name, ours, a pack's or Brickadia's, in any letter case. Only an empty one, and that of a pack
// which is absent, are silent. `packs` may be NULL.
Clip clip_named(const Packs *packs, const char *name, SoundUse use);
const char *clip_title(Clip clip);
SoundCategory clip_category(Clip clip);

typedef struct {
    char text[SOUND_NAME_BYTES];
} SoundName;
SoundName sound_name(SoundId sound);
SoundName sound_after(const Packs *packs, const char *name, SoundUse use, int step); // in a ring with none

SoundUse sound_use_of_field(const char *struct_type, const char *field); // of a component's data
const char *sound_asset_type(SoundUse use);

SoundId weapon_sound(const Weapon *weapon);
SoundId surface_sound(const char *surface); // of a step on a part

// client/preferences.h: the player's settings and keys, and the file that keeps them. One row defines a
// setting.
#pragma once

#include "audio/devices.h"
#include "base/error.h"
#include "client/bindings.h"
#include "client/closet.h"
#include "render/graphics.h"
#include "world/sounds.h"
#include "world/uuid.h"
#include "world/voice.h"

#define PREFERENCES_FILE_NAME "settings.json"

typedef enum {
    PREFERENCE_FIELD_OF_VIEW,
    PREFERENCE_MOUSE_SPEED,
    PREFERENCE_STICK_SPEED,
    PREFERENCE_INTERFACE_SIZE,
    PREFERENCE_TEXT_SIZE,
    PREFERENCE_INVERTS_LOOK,
    PREFERENCE_SHOWS_HINTS,
    PREFERENCE_FULLSCREEN,
    PREFERENCE_VOLUME,
    PREFERENCE_FIRST_VOLUME, // one for each SoundCategory
    PREFERENCE_HEARS_VOICES = PREFERENCE_FIRST_VOLUME + SOUND_CATEGORY_COUNT,
    PREFERENCE_MICROPHONE,
    PREFERENCE_DETECTS_VOICE,
    PREFERENCE_SUPPRESSES_NOISE,
    PREFERENCE_MICROPHONE_VOLUME,
    PREFERENCE_VOICE_THRESHOLD,
    PREFERENCE_COUNT,
} Preference;

typedef enum { PREFERENCES_GENERAL, PREFERENCES_SOUND, PREFERENCES_VOICE } PreferencePage;
// Each page begins with one of these, which is empty for the system's choice. The last is an address, or
// empty.
typedef enum { TEXT_LANGUAGE, TEXT_SPEAKERS, TEXT_MICROPHONE, TEXT_GALLERY, TEXT_COUNT } TextPreference;

typedef struct {
    const char *key;   // in the file: never renamed
    const char *title; // not yet translated
    const char *unit;  // NULL: a switch, which is 0 or 1
    int least, most, step, usual;
    PreferencePage page;
} PreferenceInfo;
const PreferenceInfo *preference_info(Preference preference);

enum { OWN_COLORS = 14 };

typedef struct {
    int values[PREFERENCE_COUNT];
    DeviceName texts[TEXT_COUNT];
    Uuid muted[VOICE_MOST_MUTED]; // newest first
    int muted_count;
    Keymap keymap;
    int graphics[GRAPHICS_SETTING_COUNT]; // below zero: as the driver's preset has it
    GraphicsPreset driver_preset;
    uint32_t colors[OWN_COLORS]; // their own palette, newest first
    int color_count;
    Closet closet;
    bool is_file_damaged; // so the next save puts it aside first
} Preferences;

Preferences preferences_default(void);
Graphics preferences_graphics(const Preferences *preferences);
bool preferences_mute(const Preferences *preferences, Uuid player);
void preferences_set_muted(Preferences *preferences, Uuid player, bool is_muted);
// On failure `out` has the defaults, and the error names the file, which is left as it is.
MUST_USE Err preferences_load(Preferences *out, Error *error);
MUST_USE Err preferences_save(Preferences *preferences, Error *error); // what the file has besides is kept

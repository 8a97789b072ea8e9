#include "client/preferences.h"

#include "base/encoding.h"
#include "base/format_version.h"
#include "base/text.h"
#include "base/words.h"
#include "formats/json_keys.h"
#include "platform/file.h"
#include "tools/paint.h"

#include <errno.h>
#include <jansson.h>
#include <string.h>

enum { MOST_FILE_BYTES = 1 << 20 };

#define VOLUME(category, key, title) \
    [PREFERENCE_FIRST_VOLUME + CATEGORY_##category] = {key, title, "%", 0, 100, 5, 100, PREFERENCES_SOUND}

static const char *const text_keys[TEXT_COUNT] = {"language", "sound_device", "microphone_device", "gallery"};

static const PreferenceInfo infos[PREFERENCE_COUNT] = {
    [PREFERENCE_FIELD_OF_VIEW] = {"field_of_view", N_("Field of view"), "°", 40, 100, 1, 62,
                                  PREFERENCES_GENERAL},
    [PREFERENCE_MOUSE_SPEED] = {"mouse_speed", N_("Mouse speed"), "%", 10, 400, 5, 100, PREFERENCES_GENERAL},
    [PREFERENCE_STICK_SPEED] = {"stick_speed", N_("Gamepad look speed"), "%", 10, 400, 5, 100,
                                PREFERENCES_GENERAL},
    [PREFERENCE_INTERFACE_SIZE] = {"interface_size", N_("Interface size"), "%", 50, 100, 5, 100,
                                   PREFERENCES_GENERAL},
    [PREFERENCE_TEXT_SIZE] = {"text_size", N_("Text size"), "%", 85, 120, 5, 100, PREFERENCES_GENERAL},
    [PREFERENCE_INVERTS_LOOK] = {"invert_look", N_("Invert looking up and down"), NULL, 0, 1, 1, 0,
                                 PREFERENCES_GENERAL},
    [PREFERENCE_SHOWS_HINTS] = {"hints", N_("Show hints for keys"), NULL, 0, 1, 1, 1, PREFERENCES_GENERAL},
    [PREFERENCE_FULLSCREEN] = {"fullscreen", N_("Full screen"), NULL, 0, 1, 1, 0, PREFERENCES_GENERAL},
    [PREFERENCE_VOLUME] = {"volume", N_("Everything"), "%", 0, 100, 5, 80, PREFERENCES_SOUND},
    VOLUME(BUILDING, "building_volume", N_("Bricks and tools")),
    VOLUME(STEPS, "steps_volume", N_("Footsteps")),
    VOLUME(MACHINES, "machines_volume", N_("Machines and impacts")),
    VOLUME(WEAPONS, "weapons_volume", N_("Weapons")),
    VOLUME(AMBIENCE, "ambience_volume", N_("Weather and emitters")),
    VOLUME(MUSIC, "music_volume", N_("Music")),
    VOLUME(INTERFACE, "interface_volume", N_("Interface")),
    VOLUME(VOICE, "voice_volume", N_("Voices")),
    [PREFERENCE_HEARS_VOICES] = {"hear_voices", N_("Hear players who are near"), NULL, 0, 1, 1, 1,
                                 PREFERENCES_VOICE},
    [PREFERENCE_MICROPHONE] = {"microphone", N_("Use my microphone"), NULL, 0, 1, 1, 0, PREFERENCES_VOICE},
    [PREFERENCE_DETECTS_VOICE] = {"detect_voice", N_("Send whenever I speak, without a key"), NULL, 0, 1, 1,
                                  0, PREFERENCES_VOICE},
    [PREFERENCE_SUPPRESSES_NOISE] = {"suppress_noise", N_("Suppress noise"), NULL, 0, 1, 1, 1,
                                     PREFERENCES_VOICE},
    [PREFERENCE_MICROPHONE_VOLUME] = {"microphone_volume", N_("Microphone volume"), "%", 25, 400, 5, 100,
                                      PREFERENCES_VOICE},
    [PREFERENCE_VOICE_THRESHOLD] = {"voice_threshold", N_("Level that counts as speech"), " dB", -70, 0, 1,
                                    -42, PREFERENCES_VOICE},
};

const PreferenceInfo *preference_info(Preference preference)
{
    return &infos[preference];
}

Preferences preferences_default(void)
{
    Preferences preferences = {.keymap = keymap_default()};
    for (Preference each = 0; each < PREFERENCE_COUNT; each++)
        preferences.values[each] = infos[each].usual;
    memset(preferences.graphics, -1, sizeof preferences.graphics);
    return preferences;
}

Graphics preferences_graphics(const Preferences *preferences)
{
    Graphics graphics = graphics_preset(preferences->driver_preset);
    for (GraphicsSetting each = 0; each < GRAPHICS_SETTING_COUNT; each++)
        graphics.values[each] =
            preferences->graphics[each] < 0 ? graphics.values[each] : preferences->graphics[each];
    return graphics;
}

bool preferences_mute(const Preferences *preferences, Uuid player)
{
    for (int i = 0; i < preferences->muted_count; i++)
        if (uuid_equal(preferences->muted[i], player))
            return true;
    return false;
}

void preferences_set_muted(Preferences *preferences, Uuid player, bool is_muted)
{
    Uuid kept[VOICE_MOST_MUTED] = {player};
    int count = is_muted;
    for (int i = 0; i < preferences->muted_count && count < VOICE_MOST_MUTED; i++)
        if (!uuid_equal(preferences->muted[i], player))
            kept[count++] = preferences->muted[i];
    memcpy(preferences->muted, kept, sizeof kept);
    preferences->muted_count = count;
}

static PreferenceInfo info_of_graphics(GraphicsSetting setting)
{
    const GraphicsInfo *info = graphics_info(setting);
    return (PreferenceInfo){info->key,   info->title, info->choices[0] ? "" : info->unit,
                            info->least, info->most,  info->step,
                            .usual = 0};
}

// NULL removes it.
static void set_member(json_t *object, const char *key, json_t *value)
{
    const char *old = json_key_of(object, key);
    if (old)
        json_object_del(object, old);
    if (value)
        json_object_set_new(object, key, value);
}

static void name_row(Action action, int variant, char out[KEYS_TEXT_BYTES])
{
    const char *name = binding_of(action)->variants[variant].name;
    snprintf(out, KEYS_TEXT_BYTES, "%s%s%s", binding_of(action)->key, name ? "." : "", name ? name : "");
}

static Err read_value(json_t *root, const PreferenceInfo *info, int *out, Error *error)
{
    const json_t *value = json_member(root, info->key);
    if (!value)
        return ERR_NONE;
    if (!info->unit && !json_is_boolean(value))
        return error_set(error, ERR_INVALID, _("%s must be true or false"), info->key);
    if (info->unit && !(json_is_number(value) && json_number_value(value) >= info->least &&
                        json_number_value(value) <= info->most))
        return error_set(error, ERR_INVALID, _("%s must be a number from %d to %d"), info->key, info->least,
                         info->most);
    *out = info->unit ? (int)lround(json_number_value(value)) : json_is_true(value);
    return ERR_NONE;
}

static Err read_row(json_t *keys, Action action, int variant, Keymap *keymap, Error *error)
{
    char name[KEYS_TEXT_BYTES];
    name_row(action, variant, name);
    const json_t *row = json_member(keys, name);
    if (row && (!json_is_array(row) || json_array_size(row) > COLUMN_COUNT))
        return error_set(error, ERR_INVALID, _("%s must be a list of up to %d keys"), name, COLUMN_COUNT);
    for (int column = 0; row && column < COLUMN_COUNT; column++) {
        const json_t *entry = json_array_get(row, (size_t)column);
        const char *text = entry ? json_string_value(entry) : "";
        Trigger trigger;
        if (!text || !trigger_parse(text, &trigger))
            return error_set(error, ERR_INVALID, _("%s: there is no key called \"%s\""), name,
                             text ? text : "?");
        keymap_bind(keymap, action, variant, column, trigger);
    }
    return ERR_NONE;
}

static Err read_texts(json_t *root, Preferences *out, Error *error)
{
    for (TextPreference each = 0; each < TEXT_COUNT; each++) {
        const json_t *value = json_member(root, text_keys[each]);
        if (value && (!json_is_string(value) || json_string_length(value) >= DEVICE_NAME_BYTES))
            return error_set(error, ERR_INVALID, _("%s must be a name in quotes"), text_keys[each]);
        snprintf(out->texts[each].text, DEVICE_NAME_BYTES, "%s", value ? json_string_value(value) : "");
    }
    const json_t *muted = json_member(root, "muted");
    bool are_ids = !muted || json_is_array(muted);
    for (size_t i = 0; are_ids && i < json_array_size(muted) && i < VOICE_MOST_MUTED; i++) {
        const char *text = json_string_value(json_array_get(muted, i));
        are_ids = text && uuid_parse(text, &out->muted[out->muted_count++]);
    }
    return are_ids ? ERR_NONE
                   : error_set(error, ERR_INVALID, _("%s must be a list of players' ids"), "muted");
}

static Err read_all(json_t *root, Preferences *out, Error *error)
{
    json_t *keys = json_member(root, "keys");
    const json_t *colors = json_member(root, "colors");
    if (!json_is_object(root) || (keys && !json_is_object(keys)) || (colors && !json_is_array(colors)))
        return error_set(error, ERR_INVALID, _("it is JSON, but not settings"));
    for (Preference each = 0; each < PREFERENCE_COUNT; each++)
        TRY(read_value(root, &infos[each], &out->values[each], error));
    for (GraphicsSetting each = 0; each < GRAPHICS_SETTING_COUNT; each++)
        TRY(read_value(root, (PreferenceInfo[]){info_of_graphics(each)}, &out->graphics[each], error));
    for (Action action = 0; action < ACTION_COUNT; action++)
        for (int variant = 0; variant < binding_variant_count(action); variant++)
            TRY(read_row(keys, action, variant, &out->keymap, error));
    keymap_bind(&out->keymap, ACTION_MENU, 0, 0,
                (Trigger){TRIGGER_KEY, SDL_SCANCODE_ESCAPE, 0}); // the way out
    for (size_t i = 0; i < json_array_size(colors) && i < OWN_COLORS; i++) {
        const char *text = json_string_value(json_array_get(colors, i));
        Rgb color;
        if (!text || !rgb_parse(text, &color))
            return error_set(error, ERR_INVALID, _("\"%s\" is not a colour, such as #ffc82e"),
                             text ? text : "?");
        out->colors[out->color_count++] = (uint32_t)color.r << 16 | (uint32_t)color.g << 8 | color.b;
    }
    out->closet = closet_read(root);
    return read_texts(root, out, error);
}

// One that is absent or blank is an empty object.
static Err parse_file(const char *path, json_t **out, Error *error)
{
    Buffer bytes = {0};
    const Err result = file_exists(path) ? file_read(path, MOST_FILE_BYTES, &bytes, error) : ERR_NONE;
    char *text = text_from_file(buffer_bytes(&bytes));
    json_error_t fault;
    *out = result
               ? NULL
               : json_loads(text[strspn(text, " \t\r\n")] || (bytes.count && !bytes.items[0]) ? text : "{}",
                            0, &fault);
    free(text);
    array_free(&bytes);
    TRY(result);
    const json_int_t version =
        json_integer_value(json_object_get(*out, "format_version")); // the first has none
    return *out ? format_check_version(version > 0 ? (uint64_t)version : 1, 1, error)
                : error_set(error, ERR_CORRUPT, _("line %d: %s"), fault.line, fault.text);
}

Err preferences_load(Preferences *out, Error *error)
{
    char *path = user_data_path(PREFERENCES_FILE_NAME);
    json_t *root;
    *out = preferences_default();
    Err result = parse_file(path, &root, error);
    result = result ? result : read_all(root, out, error);
    if (result != ERR_NONE) {
        *out = preferences_default();
        out->is_file_damaged = true;
        error_prefix(error, "%s", path);
    }
    json_decref(root);
    free(path);
    return result;
}

// Only those that differ from the defaults, so that new defaults reach the rest.
static void write_keys(const Keymap *keymap, json_t *keys)
{
    const Keymap usual = keymap_default();
    for (Action action = 0; action < ACTION_COUNT; action++) {
        for (int variant = 0; variant < binding_variant_count(action); variant++) {
            const Trigger *triggers = keymap->triggers[action][variant];
            json_t *row = memcmp(triggers, usual.triggers[action][variant], COLUMN_COUNT * sizeof *triggers)
                              ? json_array()
                              : NULL;
            char text[KEYS_TEXT_BYTES];
            for (int column = 0; row && column < COLUMN_COUNT; column++) {
                trigger_spell(triggers[column], text);
                json_array_append_new(row, json_string(text));
            }
            name_row(action, variant, text);
            set_member(keys, text, row);
        }
    }
}

static void write_all(const Preferences *preferences, json_t *root)
{
    for (Preference each = 0; each < PREFERENCE_COUNT; each++)
        set_member(root, infos[each].key,
                   infos[each].unit ? json_integer(preferences->values[each])
                                    : json_boolean(preferences->values[each]));
    for (GraphicsSetting each = 0; each < GRAPHICS_SETTING_COUNT; each++) {
        const int value = preferences->graphics[each];
        set_member(root, graphics_info(each)->key,
                   value < 0                     ? NULL
                   : info_of_graphics(each).unit ? json_integer(value)
                                                 : json_boolean(value));
    }
    json_t *keys = json_is_object(json_member(root, "keys")) ? json_incref(json_member(root, "keys"))
                                                             : json_object(),
           *colors = json_array();
    write_keys(&preferences->keymap, keys);
    set_member(root, "keys", keys);
    for (int i = 0; i < preferences->color_count; i++)
        json_array_append_new(colors, json_sprintf("#%06x", preferences->colors[i]));
    set_member(root, "colors", colors);
    for (TextPreference each = 0; each < TEXT_COUNT; each++)
        set_member(root, text_keys[each],
                   *preferences->texts[each].text ? json_string(preferences->texts[each].text) : NULL);
    json_t *muted = preferences->muted_count ? json_array() : NULL;
    for (int i = 0; i < preferences->muted_count; i++)
        json_array_append_new(muted, json_string(uuid_text(preferences->muted[i]).text));
    set_member(root, "muted", muted);
    closet_write(&preferences->closet, root);
}

static Err put_aside(const char *path, Error *error)
{
    char *aside = text_format("%s.damaged", path);
    for (int number = 2; file_exists(aside); number++) {
        free(aside);
        aside = text_format("%s.damaged%d", path, number);
    }
    const Err result = rename(path, aside) == 0 || errno == ENOENT
                           ? ERR_NONE
                           : error_set(error, ERR_IO, "%s", strerror(errno));
    free(aside);
    return result;
}

Err preferences_save(Preferences *preferences, Error *error)
{
    char *folder = user_data_path(""), *path = user_data_path(PREFERENCES_FILE_NAME);
    json_t *root = NULL;
    Err result = folder_make(folder, error);
    const Err parsed = result ? result : parse_file(path, &root, error);
    result = parsed == ERR_UNSUPPORTED ? parsed : result; // a later release's file is left alone
    if (!result && (preferences->is_file_damaged || parsed || !json_is_object(root))) {
        result = put_aside(path, error);
        preferences->is_file_damaged = result != ERR_NONE;
        json_decref(root);
        root = json_object();
    }
    if (!result) {
        write_all(preferences, root);
        char *json = json_dumps(root, JSON_INDENT(2)), *text = text_format("%s\n", json);
        result = file_write(path, (Bytes){(const uint8_t *)text, strlen(text)}, error);
        free(text);
        free(json);
    }
    if (result)
        error_prefix(error, "%s", path);
    json_decref(root);
    free(path);
    free(folder);
    return result;
}

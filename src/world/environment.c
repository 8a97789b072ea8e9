#include "world/environment.h"

#include "base/memory.h"
#include "base/text.h"
#include "base/words.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>

// clang-format off
#define NUMBER(member, least, most, step) offsetof(Environment, member), ENVIRONMENT_NUMBER, least, most, step
#define FLAG(member) offsetof(Environment, member), ENVIRONMENT_FLAG, 0, 1, 1
#define COLOR(member) offsetof(Environment, member), ENVIRONMENT_COLOR, 0, 1, 0

static const EnvironmentField fields[] = {
    {"time", N_("Hour"), PAGE_TIME, "sky", "timeOfDay", NUMBER(time, 0, 24, 0.1F)},
    {"cycle", N_("Time passes"), PAGE_TIME, "sky", "animateTimeOfDay", FLAG(runs)},
    {"day_minutes", N_("Minutes of day"), PAGE_TIME, "sky", "dayLength", NUMBER(day_minutes, 1, 120, 1)},
    {"night_minutes", N_("Minutes of night"), PAGE_TIME, "sky", "nightLength", NUMBER(night_minutes, 1, 120, 1)},
    {"sun_angle", N_("The sun's bearing"), PAGE_TIME, "sky", "sunAngle", NUMBER(sun_angle, 0, 360, 1)},
    {"sun_color", N_("Sunlight"), PAGE_SKY, "sky", "sunlightColor", COLOR(sun_color)},
    {"sky_color", N_("Air"), PAGE_SKY, "sky", "skyColor", COLOR(sky_color)},
    {"sky_brightness", N_("The sky's brightness"), PAGE_SKY, "sky", "skyIntensity", NUMBER(sky_brightness, 0, 3, 0.05F)},
    {"moon_phase", N_("Days since full moon"), PAGE_SKY, "sky", "moonPhase", NUMBER(moon_phase, 0, 29.5F, 0.5F)},
    {"moonlight", N_("Moonlight"), PAGE_SKY, "sky", "moonlightIntensity", NUMBER(moonlight, 0, 2, 0.05F)},
    {"stars", N_("Stars"), PAGE_SKY, "sky", "starsIntensity", NUMBER(stars, 0, 30, 1)},
    {"clouds", N_("Clouds"), PAGE_WEATHER, "sky", "cloudCoverage", NUMBER(clouds, 0, 1, 0.02F)},
    {"rain", N_("Rain"), PAGE_WEATHER, "sky", "rain", NUMBER(rain, 0, 1, 0.05F)},
    {"snow", N_("Snow"), PAGE_WEATHER, "sky", "snow", NUMBER(snow, 0, 1, 0.05F)},
    {"wind", N_("Wind"), PAGE_WEATHER, "sky", "wind", NUMBER(wind, 0, 1, 0.05F)},
    {"wind_angle", N_("The wind's bearing"), PAGE_WEATHER, "sky", "windDirection", NUMBER(wind_angle, 0, 360, 5)},
    {"fog", N_("Fog"), PAGE_WEATHER, "sky", "clearFogDensity", NUMBER(fog, 0, 1, 0.02F)},
    {"fog_color", N_("Fog's colour"), PAGE_WEATHER, "sky", "fogColor", COLOR(fog_color)},
    {"ground", N_("Show the ground"), PAGE_GROUND, "groundPlate", "isVisible", FLAG(shows_ground)},
    {"studs", N_("Studs on it"), PAGE_GROUND, "groundPlate", "bUseStudTexture", FLAG(has_studs)},
    {"ground_color", N_("Ground"), PAGE_GROUND, "groundPlate", "groundColor", COLOR(ground_color)},
    {"water_color", N_("Water"), PAGE_GROUND, "water", "waterFogAmbientColor", COLOR(water_color)},
};

static const EnvironmentPreset presets[] = {
    {"dawn", N_("Dawn"), "time=6.4"},
    {"day", N_("Day"), "time=10"},
    {"dusk", N_("Dusk"), "time=17.6"},
    {"night", N_("Night"), "time=22"},
    {"clear", N_("Clear"), "clouds=0.3 rain=0 snow=0 fog=0 wind=0.2"},
    {"cloudy", N_("Cloudy"), "clouds=0.74 rain=0 snow=0 fog=0.04 wind=0.35"},
    {"foggy", N_("Foggy"), "clouds=0.8 rain=0 snow=0 fog=0.5 wind=0.05"},
    {"rainy", N_("Rainy"), "clouds=1 rain=0.8 snow=0 fog=0.16 wind=0.45"},
    {"snowy", N_("Snowy"), "clouds=0.9 rain=0 snow=0.8 fog=0.2 wind=0.2"},
};
// clang-format on

size_t environment_field_count(void)
{
    return COUNT_OF(fields);
}

const EnvironmentField *environment_field_at(size_t index)
{
    return &fields[index];
}

float *environment_floats(Environment *environment, const EnvironmentField *field)
{
    return (float *)((char *)environment + field->offset);
}

const EnvironmentPreset *environment_preset_at(size_t index)
{
    return index < COUNT_OF(presets) ? &presets[index] : NULL;
}

Environment environment_default(void)
{
    return (Environment){.time = 10,
                         .day_minutes = 30,
                         .night_minutes = 15,
                         .sun_angle = 343,
                         .sun_color = vec3(1, 1, 1),
                         .sky_color = vec3(0, 0.171F, 1),
                         .sky_brightness = 1,
                         .moonlight = 0.4F,
                         .stars = 10,
                         .clouds = 0.3F,
                         .wind = 0.2F,
                         .fog_color = vec3(0.8F, 0.85F, 0.9F),
                         .ground_color = vec3(0.085F, 0.215F, 0.055F),
                         .water_color = vec3(0.1F, 0.41F, 0.75F),
                         .shows_ground = 1,
                         .has_studs = 1};
}

bool environments_equal(const Environment *a, const Environment *b)
{
    return memcmp((const char *)a, (const char *)b, sizeof *a) == 0;
}

void environment_clamp(Environment *environment)
{
    Environment usual = environment_default();
    for (const EnvironmentField *field = fields; field < fields + COUNT_OF(fields); field++)
        for (int i = 0; i < environment_float_count(field); i++) {
            float *value = environment_floats(environment, field) + i;
            *value = isnan(*value) ? environment_floats(&usual, field)[i]
                                   : float_clamp(*value, field->least, field->most);
            *value = field->kind == ENVIRONMENT_FLAG ? roundf(*value) : *value;
        }
}

void environment_advance(Environment *environment, float seconds)
{
    const bool is_day = environment->time >= 6 && environment->time < 18;
    const float minutes = is_day ? environment->day_minutes : environment->night_minutes;
    if (environment->runs > 0)
        environment->time = fmodf(environment->time + seconds / 60 / minutes * 12, 24);
}

static Err parse_value(const EnvironmentField *field, const char *text, float *out, Error *error)
{
    char *end;
    if (field->kind == ENVIRONMENT_COLOR) {
        text += *text == '#';
        if (strlen(text) != 6 || strspn(text, "0123456789abcdefABCDEF") != 6)
            return error_set(error, ERR_INVALID, "%s takes a colour, such as #ffc82e", field->key);
        memcpy(out, rgb_light(rgb_hex((uint32_t)strtoul(text, NULL, 16)), false).axis, sizeof(Vec3));
    } else if (field->kind == ENVIRONMENT_FLAG) {
        *out = strcasecmp(text, "on") == 0;
        if (*out == 0 && strcasecmp(text, "off") != 0)
            return error_set(error, ERR_INVALID, "%s is on or off", field->key);
    } else {
        *out = strtof(text, &end);
        if (end == text || *end || !(*out >= field->least && *out <= field->most))
            return error_set(error, ERR_INVALID, "%s takes a number from %g to %g", field->key,
                             (double)field->least, (double)field->most);
    }
    return ERR_NONE;
}

static Err apply_word(Environment *environment, char *word, Error *error)
{
    char *value = strchr(word, '=');
    if (value)
        *value++ = '\0';
    for (size_t i = 0; i < COUNT_OF(presets) && !value; i++)
        if (strcasecmp(word, presets[i].key) == 0)
            return environment_apply(environment, presets[i].settings, error);
    for (size_t i = 0; i < COUNT_OF(fields); i++)
        if (strcasecmp(word, fields[i].key) == 0)
            return value ? parse_value(&fields[i], value, environment_floats(environment, &fields[i]), error)
                         : error_set(error, ERR_INVALID, "%s needs a value, as in %s=%s", fields[i].key,
                                     fields[i].key, environment_text(environment, &fields[i]).text);
    return error_set(error, ERR_INVALID, "the environment has no %s '%s'; try dusk, rainy or time=14",
                     value ? "field" : "preset", word);
}

Err environment_apply(Environment *environment, const char *settings, Error *error)
{
    Environment changed = *environment;
    char *copy = text_copy(settings), *rest;
    Err result = ERR_NONE;
    for (char *word = strtok_r(copy, ", \t", &rest); word && !result; word = strtok_r(NULL, ", \t", &rest))
        result = apply_word(&changed, word, error);
    free(copy);
    *environment = result ? *environment : changed;
    return result;
}

static unsigned byte_of(float light)
{
    return (unsigned)lroundf(linear_to_srgb(light) * 255) & 255;
}

EnvironmentText environment_text(const Environment *environment, const EnvironmentField *field)
{
    Environment copy = *environment;
    const float *value = environment_floats(&copy, field);
    EnvironmentText out;
    if (field->kind == ENVIRONMENT_COLOR)
        snprintf(out.text, sizeof out.text, "#%02x%02x%02x", byte_of(value[0]), byte_of(value[1]),
                 byte_of(value[2]));
    else if (field->kind == ENVIRONMENT_FLAG)
        snprintf(out.text, sizeof out.text, "%s", *value > 0 ? "on" : "off");
    else
        snprintf(out.text, sizeof out.text, "%.4g", (double)*value);
    return out;
}

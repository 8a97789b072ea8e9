// world/environment.h: a world's sky, weather and ground. One row defines a field, for files, messages,
// commands and the editor.
#pragma once

#include "base/color.h"
#include "base/error.h"
#include <stddef.h>

// It holds only floats, so its bytes can be compared. Colours are linear.
typedef struct {
    float time, runs, day_minutes, night_minutes, sun_angle;
    Vec3 sun_color, sky_color;
    float sky_brightness, moon_phase, moonlight, stars;
    float clouds, rain, snow, fog, wind, wind_angle;
    Vec3 fog_color, ground_color, water_color;
    float shows_ground, has_studs;
} Environment;

typedef enum { ENVIRONMENT_NUMBER, ENVIRONMENT_FLAG, ENVIRONMENT_COLOR } EnvironmentKind;
typedef enum { PAGE_TIME, PAGE_SKY, PAGE_WEATHER, PAGE_GROUND, PAGE_COUNT } EnvironmentPage;

typedef struct {
    const char *key, *title; // the first is never renamed; the second is not yet translated
    EnvironmentPage page;
    const char *group, *saved; // in Environment.bp
    size_t offset;
    EnvironmentKind kind;
    float least, most, step;
} EnvironmentField;

size_t environment_field_count(void);
const EnvironmentField *environment_field_at(size_t index);
float *environment_floats(Environment *environment, const EnvironmentField *field);

static inline int environment_float_count(const EnvironmentField *field)
{
    return field->kind == ENVIRONMENT_COLOR ? 3 : 1;
}

// It sets the time or the weather, and leaves the rest.
typedef struct {
    const char *key, *title, *settings;
} EnvironmentPreset;
const EnvironmentPreset *environment_preset_at(size_t index); // NULL past the last

Environment environment_default(void);
bool environments_equal(const Environment *a, const Environment *b);
void environment_clamp(Environment *environment); // what is not a number gets its default
void environment_advance(Environment *environment, float seconds);

// Presets and KEY=VALUE pairs, with commas or blanks between them: "dusk, rain=0.5". On failure nothing
// changes.
MUST_USE Err environment_apply(Environment *environment, const char *settings, Error *error);

typedef struct {
    char text[24];
} EnvironmentText;
EnvironmentText environment_text(const Environment *environment, const EnvironmentField *field); // as a VALUE

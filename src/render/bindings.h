// render/bindings.h: what the C code and content/shaders/scene.glsl must agree on.
#pragma once

#include "render/view.h"

enum { CASCADE_COUNT = 4 };

// Texture units.
enum {
    UNIT_INPUT, // whatever a full-screen pass works on
    UNIT_QUADS,
    UNIT_CORNERS,
    UNIT_ALBEDO,
    UNIT_NORMAL,
    UNIT_DEPTH,
    UNIT_SHADOWS,
    UNIT_SKY,
    UNIT_CLOUD_PATTERN,
    UNIT_BILLOWS,
    UNIT_SHELTER,
    UNIT_LAMPS,
    UNIT_LAMP_LISTS,
    UNIT_LAMP_SHADOWS,
    UNIT_SECOND_INPUT,
    UNIT_SKINS,
};

typedef struct {
    Vec3 xyz;
    float w;
} Vec4;

// Uniform block 0, laid out as std140.
typedef struct {
    float right[3], depth_range;
    float up[3], near_distance;
    float forward[3], is_parallel;
    float ground_shift[2], eye_height, pixel_size; // a pixel's size in units: at distance 1 unless parallel
    float pixels[2], has_backdrop, is_smoothed;
    int32_t ambient_taps, ambient_step, cascade_taps, shadow_taps;
    float jitter[2], seconds, exposure;
    Vec4 ground_color, water_color, weather, shelter_place, sun_disc, moon_disc, cloud_light, cloud_layer;
    // Shadow maps share the sun's axes. For each, the last being the props': where the eye lies in it, in
    // units from its centre, and its half width. A map that is not in use lies far away.
    float sun_axes[3][4];
    float shadow_places[CASCADE_COUNT + 1][4];
    Vec4 direct, skylight, groundlight, haze_toward, haze_away;
} SceneUniforms;

// Plain uniforms of the programs that draw geometry.
enum { UNIFORM_PROJECTION, UNIFORM_SEAM, UNIFORM_OUTLINE };

// render/sky.h: the light that an environment gives, in units in which sunlit white is about 1. It makes no
// OpenGL calls.
#pragma once

#include "world/environment.h"

enum { SKY_TABLE_SIZE = 32 };

typedef struct {
    Environment environment; // that it is of
    Vec3 sun, moon;          // toward them
    Vec3 toward, direct;     // whichever of those gives the light, and that light
    Vec3 skylight, groundlight, haze_toward, haze_away;
    Vec3 cloud_light;   // `direct`, as it is above the weather
    float cover, gloom; // the share of the sky that is cloud; how far that hides the sun
    float fog, stars;
    Vec3 wind; // units a second
    // Rows go up from the horizon, and columns round from the sun, each by the square of its number.
    Vec3 table[SKY_TABLE_SIZE][SKY_TABLE_SIZE];
} Sky;

void sky_make(Sky *sky, const Environment *environment);
float sky_brightness(const Sky *sky); // of ordinary ground under it

// As in content/shaders/lighting.glsl. `position` is from an eye at that height.
float sky_haze_distance(float eye_height);
float sky_haze_at(const Sky *sky, float eye_height, Vec3 position);
Vec3 sky_haze_color(const Sky *sky, Vec3 direction);

// render/graphics.h: what a frame spends on its look. One row defines a setting, and each effect has one.
#pragma once

#include <stdbool.h>

typedef enum {
    GRAPHICS_SCALE,
    GRAPHICS_SMOOTHING,
    GRAPHICS_DETAIL,
    GRAPHICS_MEMORY,
    GRAPHICS_OCCLUSION,
    GRAPHICS_SHADOWS,
    GRAPHICS_AMBIENT,
    GRAPHICS_BOUNCE,
    GRAPHICS_LAMPS,
    GRAPHICS_LAMP_SHADOWS,
    GRAPHICS_REFLECTIONS,
    GRAPHICS_SORTED_GLASS,
    GRAPHICS_CLOUDS,
    GRAPHICS_WEATHER,
    GRAPHICS_WAVES,
    GRAPHICS_PARTICLES,
    GRAPHICS_BLOOM,
    GRAPHICS_EXPOSURE,
    GRAPHICS_SETTING_COUNT,
} GraphicsSetting;

enum { SMOOTHING_OFF, SMOOTHING_EDGES, SMOOTHING_TEMPORAL };
enum { CLOUDS_OFF, CLOUDS_FLAT, CLOUDS_DEEP };
enum { GRADE_OFF, GRADE_COARSE, GRADE_FINE }; // of shadows, and of ambient occlusion
enum { MOST_LAMP_SHADOWS = 16 };

typedef enum { PRESET_LOW, PRESET_MEDIUM, PRESET_HIGH, PRESET_ULTRA, PRESET_COUNT } GraphicsPreset;

typedef struct {
    const char *key, *title; // the first is never renamed; the second is not yet translated
    const char *unit;        // of a number
    const char *choices[3];  // not yet translated. With neither, it is a switch
    int least, most, step;
    int presets[PRESET_COUNT];
} GraphicsInfo;
const GraphicsInfo *graphics_info(GraphicsSetting setting);

typedef struct {
    int values[GRAPHICS_SETTING_COUNT];
} Graphics;

Graphics graphics_preset(GraphicsPreset preset);
GraphicsPreset graphics_preset_of(const Graphics *graphics); // PRESET_COUNT if it is none
const char *graphics_preset_title(GraphicsPreset preset);    // not yet translated
GraphicsPreset graphics_preset_for(const char *driver);      // by its GL_RENDERER

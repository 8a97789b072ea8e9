#include "render/graphics.h"

#include "base/words.h"

#include <string.h>

// clang-format off
#define SWITCH NULL, {NULL}, 0, 1, 1
#define CHOICE(...) NULL, {__VA_ARGS__}, 0, 2, 1
#define NUMBER(unit, least, most, step) unit, {NULL}, least, most, step

static const GraphicsInfo infos[GRAPHICS_SETTING_COUNT] = {
    [GRAPHICS_SCALE] = {"render_scale", N_("Render scale"), NUMBER("%", 30, 100, 5), {60, 75, 100, 100}},
    [GRAPHICS_SMOOTHING] = {"smoothing", N_("Anti-aliasing"), CHOICE(N_("Off"), N_("Edges"), N_("Temporal")), {1, 2, 2, 2}},
    [GRAPHICS_DETAIL] = {"detail", N_("Far detail"), NUMBER("%", 25, 400, 25), {100, 100, 150, 300}},
    [GRAPHICS_MEMORY] = {"mesh_memory", N_("Mesh memory"), NUMBER(" MiB", 1, 2048, 1), {512, 512, 1024, 2048}},
    [GRAPHICS_OCCLUSION] = {"occlusion_culling", N_("Occlusion culling"), SWITCH, {1, 1, 1, 1}},
    [GRAPHICS_SHADOWS] = {"shadows", N_("Sun shadows"), CHOICE(N_("Off"), N_("Hard"), N_("Soft")), {1, 2, 2, 2}},
    [GRAPHICS_AMBIENT] = {"ambient_occlusion", N_("Ambient occlusion"), CHOICE(N_("Off"), N_("Coarse"), N_("Fine")), {1, 1, 2, 2}},
    [GRAPHICS_BOUNCE] = {"bounce", N_("Bounced light"), SWITCH, {0, 0, 1, 1}},
    [GRAPHICS_LAMPS] = {"lights", N_("Lights in view"), NUMBER("", 0, 16000, 500), {1000, 2000, 6000, 16000}},
    [GRAPHICS_LAMP_SHADOWS] = {"light_shadows", N_("Lights with shadows"), NUMBER("", 0, MOST_LAMP_SHADOWS, 1), {0, 4, 8, 16}},
    [GRAPHICS_REFLECTIONS] = {"reflections", N_("Reflections"), SWITCH, {0, 1, 1, 1}},
    [GRAPHICS_SORTED_GLASS] = {"sorted_glass", N_("Sorted glass"), SWITCH, {1, 1, 1, 1}},
    [GRAPHICS_CLOUDS] = {"clouds", N_("Clouds"), CHOICE(N_("Off"), N_("Flat"), N_("Deep")), {1, 1, 2, 2}},
    [GRAPHICS_WEATHER] = {"weather", N_("Rain and snow"), SWITCH, {1, 1, 1, 1}},
    [GRAPHICS_WAVES] = {"waves", N_("Waves"), SWITCH, {1, 1, 1, 1}},
    [GRAPHICS_PARTICLES] = {"particles", N_("Particle sources"), NUMBER("", 0, 1024, 32), {64, 128, 256, 1024}},
    [GRAPHICS_BLOOM] = {"bloom", N_("Bloom"), SWITCH, {0, 1, 1, 1}},
    [GRAPHICS_EXPOSURE] = {"auto_exposure", N_("Automatic exposure"), SWITCH, {1, 1, 1, 1}},
};
// clang-format on

const GraphicsInfo *graphics_info(GraphicsSetting setting)
{
    return &infos[setting];
}

Graphics graphics_preset(GraphicsPreset preset)
{
    Graphics graphics;
    for (GraphicsSetting each = 0; each < GRAPHICS_SETTING_COUNT; each++)
        graphics.values[each] = infos[each].presets[preset];
    return graphics;
}

GraphicsPreset graphics_preset_of(const Graphics *graphics)
{
    GraphicsPreset preset = 0;
    while (preset < PRESET_COUNT &&
           memcmp(graphics, (Graphics[]){graphics_preset(preset)}, sizeof *graphics) != 0)
        preset++;
    return preset;
}

const char *graphics_preset_title(GraphicsPreset preset)
{
    static const char *const titles[PRESET_COUNT] = {N_("Low"), N_("Medium"), N_("High"), N_("Ultra")};
    return titles[preset];
}

GraphicsPreset graphics_preset_for(const char *driver)
{
    if (strstr(driver, "llvmpipe") || strstr(driver, "softpipe"))
        return PRESET_LOW;
    const bool is_a_card =
        strstr(driver, "NVIDIA") || strstr(driver, "Radeon RX") || strstr(driver, "Radeon Pro");
    return is_a_card ? PRESET_HIGH : PRESET_MEDIUM;
}

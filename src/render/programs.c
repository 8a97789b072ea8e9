#include "render/programs.h"

#include "content.h"

// clang-format off
#define GLSL(name) content_shaders_##name##_glsl
#define VERT(name) content_shaders_##name##_vert
#define FRAG(name) content_shaders_##name##_frag
#define WITH(name) ("#define " #name "\n")

#define SCENE GLSL(scene)
#define QUAD GLSL(quad), VERT(quad)
#define PARTS WITH(PART), SCENE, GLSL(quad), GLSL(part)
#define OCCLUSION GLSL(quad), content_shaders_occlusion_comp
#define SURFACE SCENE, GLSL(patterns), FRAG(surface)
#define GLASS(...) SCENE, GLSL(patterns), GLSL(lighting), __VA_ARGS__, FRAG(see_through)
#define LIT SCENE, GLSL(lighting), GLSL(recorded)
#define PARTICLE SCENE, GLSL(lighting), GLSL(layers), FRAG(particle)
#define LAMPS GLSL(lamp_cells), GLSL(lamps)
#define TILES WITH(LAMP_TILES), SCENE, GLSL(lamp_cells), VERT(screen)
#define ON_SCREEN(...) .vertex = {SCENE, VERT(screen)}, .fragment = {__VA_ARGS__}

static const ProgramSource sources[PROGRAM_COUNT] = {
    [PROGRAM_SHADOW_BOX] = {"box shadow", .vertex = {WITH(DEPTH_ONLY), SCENE, QUAD}},
    [PROGRAM_SHADOW_MODEL] = {"model shadow", .vertex = {WITH(DEPTH_ONLY), WITH(MODEL), SCENE, QUAD}},
    [PROGRAM_SURFACE_BOX] = {"box surface", {SCENE, QUAD}, .fragment = {SURFACE}},
    [PROGRAM_SURFACE_MODEL] = {"model surface", {WITH(MODEL), SCENE, QUAD}, .fragment = {SURFACE}},
    [PROGRAM_FADING_BOX] = {"fading box", {WITH(FADES), SCENE, QUAD}, .fragment = {WITH(FADES), SURFACE}},
    [PROGRAM_FADING_MODEL] = {"fading model", {WITH(FADES), WITH(MODEL), SCENE, QUAD}, .fragment = {WITH(FADES), SURFACE}},
    [PROGRAM_SEE_THROUGH_BOX] = {"see-through box", {SCENE, QUAD}, .fragment = {GLASS(GLSL(layers))}},
    [PROGRAM_SEE_THROUGH_MODEL] = {"see-through model", {WITH(MODEL), SCENE, QUAD}, .fragment = {GLASS(GLSL(layers))}},
    [PROGRAM_LAMPLIT_GLASS_BOX] = {"lamplit box", {SCENE, QUAD}, .fragment = {WITH(LAMPLIT), GLASS(GLSL(layers), LAMPS)}},
    [PROGRAM_LAMPLIT_GLASS_MODEL] = {"lamplit model", {WITH(MODEL), SCENE, QUAD},
                                     .fragment = {WITH(LAMPLIT), GLASS(GLSL(layers), LAMPS)}},
    [PROGRAM_SHADOW_PART] = {"part shadow", .vertex = {WITH(DEPTH_ONLY), PARTS, VERT(quad)}},
    [PROGRAM_SURFACE_PART] = {"part surface", {PARTS, VERT(quad)}, .fragment = {WITH(PART), SURFACE}},
    [PROGRAM_FADING_PART] = {"fading part", {WITH(FADES), PARTS, VERT(quad)}, .fragment = {WITH(FADES), WITH(PART), SURFACE}},
    [PROGRAM_SEE_THROUGH_PART] = {"see-through part", {PARTS, VERT(quad)}, .fragment = {GLASS(GLSL(layers))}},
    [PROGRAM_LAMPLIT_GLASS_PART] = {"lamplit part", {PARTS, VERT(quad)}, .fragment = {WITH(LAMPLIT), GLASS(GLSL(layers), LAMPS)}},
    [PROGRAM_SECOND_ROUND_PART] = {"second part round", .compute = {WITH(SECOND_ROUND), PARTS, content_shaders_occlusion_comp}},
    [PROGRAM_DEPTH_PYRAMID] = {"depth pyramid", .compute = {content_shaders_depth_pyramid_comp}},
    [PROGRAM_FIRST_ROUND] = {"first round", .compute = {SCENE, OCCLUSION}},
    [PROGRAM_SECOND_ROUND_BOX] = {"second box round", .compute = {WITH(SECOND_ROUND), SCENE, OCCLUSION}},
    [PROGRAM_SECOND_ROUND_MODEL] = {"second model round", .compute = {WITH(SECOND_ROUND), WITH(MODEL), SCENE, OCCLUSION}},
    [PROGRAM_GROUND] = {"ground", {SCENE, VERT(ground)}, .fragment = {SCENE, GLSL(patterns), FRAG(ground)}},
    [PROGRAM_FAR_GROUND] = {"far ground", {SCENE, VERT(ground)}, .fragment = {WITH(FAR), SCENE, GLSL(patterns), FRAG(ground)}},
    [PROGRAM_WEATHER] = {"weather", ON_SCREEN(LIT, GLSL(sky), GLSL(shelter), FRAG(weather))},
    [PROGRAM_AMBIENT] = {"ambient", ON_SCREEN(SCENE, FRAG(ambient))},
    [PROGRAM_AMBIENT_BLUR] = {"ambient blur", ON_SCREEN(SCENE, FRAG(ambient_blur))},
    [PROGRAM_LIGHT] = {"light", ON_SCREEN(LIT, FRAG(light))},
    [PROGRAM_OCCLUDED_LIGHT] = {"occluded light", ON_SCREEN(WITH(OCCLUDED), LIT, FRAG(light))},
    [PROGRAM_LAMPS] = {"lamps", {TILES}, .fragment = {LIT, LAMPS, FRAG(lamps)}},
    [PROGRAM_SHADOWED_LAMPS] = {"shadowed lamps", {TILES}, .fragment = {WITH(LAMP_SHADOWS), LIT, LAMPS, FRAG(lamps)}},
    [PROGRAM_BOUNCE] = {"bounce", ON_SCREEN(LIT, FRAG(bounce))},
    [PROGRAM_BOUNCE_BLUR] = {"bounce blur", ON_SCREEN(WITH(BOUNCE), SCENE, FRAG(ambient_blur))},
    [PROGRAM_ADD_BOUNCE] = {"added bounce", ON_SCREEN(WITH(ADDS), LIT, FRAG(bounce))},
    [PROGRAM_SKY] = {"sky", ON_SCREEN(LIT, GLSL(sky), FRAG(sky))},
    [PROGRAM_CLOUDY_SKY] = {"cloudy sky", ON_SCREEN(WITH(FLAT_CLOUDS), LIT, GLSL(sky), FRAG(sky))},
    [PROGRAM_NIGHT_SKY] = {"night sky", ON_SCREEN(WITH(NIGHT), LIT, GLSL(sky), FRAG(sky))},
    [PROGRAM_CLOUDY_NIGHT_SKY] = {"cloudy night sky", ON_SCREEN(WITH(NIGHT), WITH(FLAT_CLOUDS), LIT, GLSL(sky), FRAG(sky))},
    [PROGRAM_MARCH_CLOUDS] = {"clouds", ON_SCREEN(LIT, GLSL(sky), FRAG(clouds))},
    [PROGRAM_LAY_CLOUDS] = {"laid clouds", ON_SCREEN(WITH(LAYS), LIT, GLSL(sky), FRAG(clouds))},
    [PROGRAM_REFLECTIONS] = {"reflections", ON_SCREEN(LIT, GLSL(shelter), GLSL(mirror), FRAG(reflections))},
    [PROGRAM_WATER] = {"water", ON_SCREEN(LIT, GLSL(sky), GLSL(mirror), FRAG(water))},
    [PROGRAM_PARTICLES] = {"particles", {SCENE, VERT(particle)}, .fragment = {PARTICLE}},
    [PROGRAM_FALLING] = {"rain and snow", {WITH(FALLING), SCENE, GLSL(shelter), VERT(particle)}, .fragment = {PARTICLE}},
    [PROGRAM_LAYERS] = {"layers", ON_SCREEN(WITH(LAYS), SCENE, GLSL(layers), FRAG(layers))},
    [PROGRAM_METER] = {"light meter", .compute = {SCENE, content_shaders_meter_comp}},
    [PROGRAM_OUTLINE] = {"outline", {SCENE, VERT(outline)}, .fragment = {FRAG(outline)}},
    [PROGRAM_DECAL] = {"decal", {SCENE, VERT(decal)}, .fragment = {FRAG(decal)}},
    [PROGRAM_BLOOM] = {"bloom", ON_SCREEN(FRAG(bloom))},
    [PROGRAM_TONE] = {"tone", ON_SCREEN(SCENE, FRAG(tone))},
    [PROGRAM_BLOOMING_TONE] = {"tone with bloom", ON_SCREEN(WITH(BLOOMS), SCENE, FRAG(tone))},
    [PROGRAM_SMOOTH] = {"smooth", ON_SCREEN(SCENE, FRAG(smooth))},
    [PROGRAM_TEMPORAL] = {"temporal", ON_SCREEN(SCENE, FRAG(temporal))},
    [PROGRAM_ENLARGE] = {"enlarge", ON_SCREEN(FRAG(enlarge))},
};
// clang-format on

Err programs_create(GLuint programs[PROGRAM_COUNT], Error *error)
{
    for (Program program = 0; program < PROGRAM_COUNT; program++)
        TRY(gl_program_create(&sources[program], &programs[program], error));
    return ERR_NONE;
}

void programs_destroy(const GLuint programs[PROGRAM_COUNT])
{
    for (Program program = 0; program < PROGRAM_COUNT; program++)
        glDeleteProgram(programs[program]);
}

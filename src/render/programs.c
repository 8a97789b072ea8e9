#include "render/programs.h"

#include "content.h"

#define SCENE content_shaders_scene_glsl
#define PATTERNS content_shaders_patterns_glsl
#define LIGHTING content_shaders_lighting_glsl
#define QUAD content_shaders_quad_glsl, content_shaders_quad_vert
#define OCCLUSION content_shaders_quad_glsl, content_shaders_occlusion_comp
#define SECOND_ROUND "#define SECOND_ROUND\n"
#define SCREEN SCENE, content_shaders_screen_vert
#define MODEL "#define MODEL\n"
#define DEPTH_ONLY "#define DEPTH_ONLY\n"

static const ProgramSource sources[PROGRAM_COUNT] = {
    [PROGRAM_SHADOW_BOX] = {"box shadow", .vertex = {DEPTH_ONLY, SCENE, QUAD}},
    [PROGRAM_SHADOW_MODEL] = {"model shadow", .vertex = {DEPTH_ONLY, MODEL, SCENE, QUAD}},
    [PROGRAM_SURFACE_BOX] = {"box surface", .vertex = {SCENE, QUAD},
                             .fragment = {SCENE, PATTERNS, content_shaders_surface_frag}},
    [PROGRAM_SURFACE_MODEL] = {"model surface", .vertex = {MODEL, SCENE, QUAD},
                               .fragment = {SCENE, PATTERNS, content_shaders_surface_frag}},
    [PROGRAM_SEE_THROUGH_BOX] = {"see-through box", .vertex = {SCENE, QUAD},
                                 .fragment = {SCENE, PATTERNS, LIGHTING, content_shaders_see_through_frag}},
    [PROGRAM_SEE_THROUGH_MODEL] = {"see-through model", .vertex = {MODEL, SCENE, QUAD},
                                   .fragment = {SCENE, PATTERNS, LIGHTING, content_shaders_see_through_frag}},
    [PROGRAM_DEPTH_PYRAMID] = {"depth pyramid", .compute = {content_shaders_depth_pyramid_comp}},
    [PROGRAM_FIRST_ROUND] = {"first round", .compute = {SCENE, OCCLUSION}},
    [PROGRAM_SECOND_ROUND_BOX] = {"second box round", .compute = {SECOND_ROUND, SCENE, OCCLUSION}},
    [PROGRAM_SECOND_ROUND_MODEL] = {"second model round", .compute = {SECOND_ROUND, MODEL, SCENE, OCCLUSION}},
    [PROGRAM_GROUND] = {"ground", .vertex = {SCENE, content_shaders_ground_vert},
                        .fragment = {SCENE, PATTERNS, content_shaders_ground_frag}},
    [PROGRAM_FAR_GROUND] = {"far ground", .vertex = {SCENE, content_shaders_ground_vert},
                            .fragment = {"#define FAR\n", SCENE, PATTERNS, content_shaders_ground_frag}},
    [PROGRAM_AMBIENT] = {"ambient", .vertex = {SCREEN}, .fragment = {SCENE, content_shaders_ambient_frag}},
    [PROGRAM_AMBIENT_BLUR] = {"ambient blur", .vertex = {SCREEN},
                              .fragment = {SCENE, content_shaders_ambient_blur_frag}},
    [PROGRAM_LIGHT] = {"light", .vertex = {SCREEN},
                       .fragment = {SCENE, LIGHTING, content_shaders_light_frag}},
    [PROGRAM_SKY] = {"sky", .vertex = {SCREEN}, .fragment = {SCENE, LIGHTING, content_shaders_sky_frag}},
    [PROGRAM_OUTLINE] = {"outline", .vertex = {SCENE, content_shaders_outline_vert},
                         .fragment = {content_shaders_outline_frag}},
    [PROGRAM_DECAL] = {"decal", .vertex = {SCENE, content_shaders_decal_vert},
                       .fragment = {content_shaders_decal_frag}},
    [PROGRAM_TONE] = {"tone", .vertex = {SCREEN}, .fragment = {SCENE, content_shaders_tone_frag}},
    [PROGRAM_SMOOTH] = {"smooth", .vertex = {SCREEN}, .fragment = {SCENE, content_shaders_smooth_frag}},
};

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

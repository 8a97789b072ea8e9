#include "render/programs.h"

#include "content.h"

#define SCENE content_shaders_scene_glsl
#define PATTERNS content_shaders_patterns_glsl
#define LIGHTING content_shaders_lighting_glsl
#define QUAD content_shaders_quad_vert
#define SCREEN content_shaders_screen_vert
#define MODEL "#define MODEL\n"
#define DEPTH_ONLY "#define DEPTH_ONLY\n"

static const ProgramSource sources[PROGRAM_COUNT] = {
    [PROGRAM_SHADOW_BOX] = {"box shadow", {DEPTH_ONLY, SCENE, QUAD}, {0}},
    [PROGRAM_SHADOW_MODEL] = {"model shadow", {DEPTH_ONLY, MODEL, SCENE, QUAD}, {0}},
    [PROGRAM_SURFACE_BOX] = {"box surface", {SCENE, QUAD}, {SCENE, PATTERNS, content_shaders_surface_frag}},
    [PROGRAM_SURFACE_MODEL] = {"model surface",
                               {MODEL, SCENE, QUAD},
                               {SCENE, PATTERNS, content_shaders_surface_frag}},
    [PROGRAM_SEE_THROUGH_BOX] = {"see-through box",
                                 {SCENE, QUAD},
                                 {SCENE, PATTERNS, LIGHTING, content_shaders_see_through_frag}},
    [PROGRAM_SEE_THROUGH_MODEL] = {"see-through model",
                                   {MODEL, SCENE, QUAD},
                                   {SCENE, PATTERNS, LIGHTING, content_shaders_see_through_frag}},
    [PROGRAM_GROUND] = {"ground",
                        {SCENE, content_shaders_ground_vert},
                        {SCENE, PATTERNS, content_shaders_ground_frag}},
    [PROGRAM_OCCLUSION] = {"occlusion", {SCREEN}, {SCENE, content_shaders_occlusion_frag}},
    [PROGRAM_OCCLUSION_BLUR] = {"occlusion blur", {SCREEN}, {SCENE, content_shaders_occlusion_blur_frag}},
    [PROGRAM_LIGHT] = {"light", {SCREEN}, {SCENE, LIGHTING, content_shaders_light_frag}},
    [PROGRAM_SKY] = {"sky", {SCREEN}, {SCENE, LIGHTING, content_shaders_sky_frag}},
    [PROGRAM_OUTLINE] = {"outline", {SCENE, content_shaders_outline_vert}, {content_shaders_outline_frag}},
    [PROGRAM_TONE] = {"tone", {SCREEN}, {SCENE, content_shaders_tone_frag}},
    [PROGRAM_SMOOTH] = {"smooth", {SCREEN}, {SCENE, content_shaders_smooth_frag}},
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

#include "render/passes.h"

enum {
    GROUND_RINGS = 7,
    RING_VERTICES = 4 * 6,
    OUTLINE_VERTICES = 12 * 6,
    OUTLINE_FACE_VERTICES = 6 * 6, // which follow those
    GROUND_PERIOD = 2560,          // units after which the ground's pattern repeats
};

static const Quality full_quality = {
    .ambient_taps = 9, .ambient_step = 2, .cascade_taps = 4, .normal_format = GL_RGB10_A2};
// For moving pictures on a software rasteriser.
static const Quality thrifty_quality = {
    .ambient_taps = 5, .ambient_step = 3, .cascade_taps = 1, .normal_format = GL_RGBA8};

Err passes_create(Passes *passes, Error *error)
{
    *passes = (Passes){.is_software = gl_is_software()};
    glCreateVertexArrays(1, &passes->no_attributes);
    glCreateBuffers(1, &passes->uniforms);
    passes->decals = decals_create();
    return programs_create(passes->programs, error);
}

void passes_destroy(Passes *passes)
{
    decals_destroy(&passes->decals);
    programs_destroy(passes->programs);
    glDeleteBuffers(1, &passes->uniforms);
    glDeleteVertexArrays(1, &passes->no_attributes);
}

void passes_begin_opaque(void)
{
    glClipControl(GL_LOWER_LEFT, GL_ZERO_TO_ONE);
    glDisable(GL_BLEND);
    glDisable(GL_SCISSOR_TEST);
    glDisable(GL_FRAMEBUFFER_SRGB);
    glEnable(GL_DEPTH_TEST);
    glDepthFunc(GL_GREATER);
    glDepthMask(GL_TRUE);
    glClearDepth(0);
    glEnable(GL_CULL_FACE);
    glFrontFace(GL_CW); // the world is left-handed
}

static void bind_uniforms(const Passes *passes, const View *view, const Stage *stage, const Frame *frame)
{
    const Shadows *shadows = stage->shadows;
    const Quality *quality = stage->targets->quality;
    const Vec3 right = view->axes.right, up = view->axes.up, forward = view->axes.forward;
    const Vec3 studio_light = vec3_normalize(vec3(-0.15F, 0.6F, 0.8F));
    const float height = (float)view->eye[2];
    SceneUniforms uniforms = {
        .right = {right.x, right.y, right.z},
        .depth_range = view->depth_range,
        .up = {up.x, up.y, up.z},
        .near_distance = NEAR_DISTANCE,
        .forward = {forward.x, forward.y, forward.z},
        .is_parallel = view->depth_range > 0,
        .sun_axes[2] = {studio_light.x, studio_light.y, studio_light.z},
        // Thinner from high up, so that an overview of a whole city stays clear.
        .haze_distance = view->depth_range > 0 ? 1e12F : 26000 + 16 * fabsf(height),
        .ground_shift = {(float)fmod(view->eye[0], GROUND_PERIOD), (float)fmod(view->eye[1], GROUND_PERIOD)},
        .eye_height = height,
        .pixel_size = 2 * view->half_size[1] / (float)view->pixels[1],
        .pixels = {(float)view->pixels[0], (float)view->pixels[1]},
        .has_backdrop = shadows != NULL,
        .is_smoothed = !frame->is_still,
        .ambient_taps = quality->ambient_taps,
        .ambient_step = quality->ambient_step,
        .cascade_taps = shadows ? quality->cascade_taps : 0,
    };
    if (shadows)
        shadows_bind(shadows, view, &uniforms);
    glNamedBufferData(passes->uniforms, sizeof uniforms, &uniforms, GL_STREAM_DRAW);
    glBindBufferBase(GL_UNIFORM_BUFFER, 0, passes->uniforms);
}

static void draw_vertices(const Passes *passes, Program program, GLint first, GLsizei count)
{
    glUseProgram(passes->programs[program]);
    glBindVertexArray(passes->no_attributes);
    glDrawArrays(GL_TRIANGLES, first, count);
}

static void fill_screen(const Passes *passes, Program program, GLuint input, GLuint framebuffer)
{
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glBindTextureUnit(UNIT_INPUT, input);
    draw_vertices(passes, program, 0, 3);
}

static void set_projection(const Passes *passes, Program program, const View *view)
{
    const Matrix projection = view_projection(view);
    glProgramUniformMatrix4fv(passes->programs[program], UNIFORM_PROJECTION, 1, GL_FALSE, projection.at[0]);
}

// Rings in which studs are too small to show get a cheaper shader.
static void draw_ground(const Passes *passes, const View *view)
{
    const float height = (float)view->eye[2], largest_pixel_for_studs = 5; // units, as in patterns.glsl
    int studded = 0;
    for (; studded < GROUND_RINGS; studded++) {
        const float inner =
            studded ? (64 + height) * exp2f((float)(studded - 1) * 2.5F) : 0; // as in ground.vert
        const Bounds nearest = {vec3(inner, 0, -height), vec3(inner, 0, -height)};
        const LocalView local = view_from(view, vec3(0, 0, 0), quat_identity(), 1);
        if (view_pixels_per_unit(&local, nearest) * largest_pixel_for_studs < 0.8F)
            break;
    }
    set_projection(passes, PROGRAM_GROUND, view);
    draw_vertices(passes, PROGRAM_GROUND, 0, studded * RING_VERTICES);
    set_projection(passes, PROGRAM_FAR_GROUND, view);
    draw_vertices(passes, PROGRAM_FAR_GROUND, studded * RING_VERTICES,
                  (GROUND_RINGS - studded) * RING_VERTICES);
}

// Returns the commands that have the see-through quads.
static Commands draw_surfaces(const Passes *passes, const Stage *stage)
{
    QuadDraws *draws = stage->draws;
    glBindFramebuffer(GL_FRAMEBUFFER, stage->targets->to_surfaces);
    glViewport(0, 0, stage->targets->width, stage->targets->height);
    passes_begin_opaque();
    glClear(GL_DEPTH_BUFFER_BIT);
    quad_draws_list(draws, !stage->occlusion);
    Commands commands;
    if (stage->occlusion && occlusion_first_round(stage->occlusion, passes->programs, draws, &commands)) {
        quad_draws_submit(draws, commands, LAYER_OPAQUE, &passes->programs[PROGRAM_SURFACE_BOX]);
        commands = occlusion_second_round(stage->occlusion, passes->programs, draws, stage->targets->depth);
    } else {
        commands = quad_draws_upload(draws);
    }
    quad_draws_submit(draws, commands, LAYER_OPAQUE, &passes->programs[PROGRAM_SURFACE_BOX]);
    glDisable(GL_CULL_FACE);
    if (stage->shadows && draws->view.eye[2] > 0)
        draw_ground(passes, &draws->view);
    glDepthMask(GL_FALSE);
    return commands;
}

static void light_surfaces(const Passes *passes, const Targets *targets)
{
    glBindTextureUnit(UNIT_ALBEDO, targets->albedo);
    glBindTextureUnit(UNIT_NORMAL, targets->normal);
    glBindTextureUnit(UNIT_DEPTH, targets->depth);
    glViewport(0, 0, int_ceil_div(targets->width, targets->quality->ambient_step),
               int_ceil_div(targets->height, targets->quality->ambient_step));
    fill_screen(passes, PROGRAM_AMBIENT, 0, targets->to_raw_ambient);
    fill_screen(passes, PROGRAM_AMBIENT_BLUR, targets->raw_ambient, targets->to_ambient);

    // The screen's triangle lies at the far end, so the depth test parts surfaces from sky.
    glViewport(0, 0, targets->width, targets->height);
    glDepthFunc(GL_LESS);
    fill_screen(passes, PROGRAM_LIGHT, targets->ambient, targets->to_light);
    glDepthFunc(GL_EQUAL);
    fill_screen(passes, PROGRAM_SKY, 0, targets->to_light);
}

static void draw_see_through(const Passes *passes, QuadDraws *draws, Commands commands)
{
    // The shader gives the light that a surface adds, and the share of each colour that it lets through.
    glEnable(GL_BLEND);
    glBlendFuncSeparate(GL_ONE, GL_SRC1_COLOR, GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    glEnable(GL_CULL_FACE);
    glDepthFunc(GL_GREATER);
    quad_draws_submit(draws, commands, LAYER_SEE_THROUGH, &passes->programs[PROGRAM_SEE_THROUGH_BOX]);
    glDisable(GL_CULL_FACE);
    glDisable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ZERO); // left at two sources, it blanks llvmpipe's next frame even while off
}

static void draw_outline(const Passes *passes, const View *view, const Outline *outline)
{
    const Vec3 corner = view_relative(view, outline->frame, vec3_of(outline->box.min));
    const Vec3 size = vec3_of(int3_sub(outline->box.max, outline->box.min)),
               light = rgb_light(outline->color, false);
    const Quat turn = outline->frame.rotation;
    const float values[4][4] = {
        {corner.x, corner.y, corner.z, 0},
        {size.x, size.y, size.z, outline->tint},
        {turn.x, turn.y, turn.z, turn.w},
        {light.x, light.y, light.z, 1 - outline->fade},
    };
    glProgramUniform4fv(passes->programs[PROGRAM_OUTLINE], UNIFORM_OUTLINE, 4, values[0]);
    draw_vertices(passes, PROGRAM_OUTLINE, 0,
                  OUTLINE_VERTICES + (outline->tint > 0 ? OUTLINE_FACE_VERTICES : 0));
}

// A sheet around the eye, and from below a tint over all.
static void draw_water(const Passes *passes, const View *view, float level)
{
    const float reach = 100000, glass = 50;
    const Vec3 eye = vec3((float)view->eye[0], (float)view->eye[1], (float)view->eye[2]);
    const Vec3 right = vec3_scale(view->axes.right, 20 * glass), up = vec3_scale(view->axes.up, 20 * glass);
    const Decal sheets[] = {
        {vec3(eye.x - reach, eye.y - reach, level), vec3(2 * reach, 0, 0), vec3(0, 2 * reach, 0),
         .color = rgb_hex(0x2a86c8), .opacity = 185},
        {vec3_add_scaled(vec3_add_scaled(eye, view->axes.forward, glass), vec3_add(right, up), -0.5F), right,
         up, .color = rgb_hex(0x14608f), .opacity = 150}};
    decals_draw(&passes->decals, passes->programs[PROGRAM_DECAL], view,
                &(Frame){.decals = sheets, .decal_count = eye.z < level ? 2 : 1, .decals_in_depth = 1});
}

static void draw_overlays(const Passes *passes, const View *view, const Frame *frame, float water_level)
{
    set_projection(passes, PROGRAM_OUTLINE, view);
    glEnable(GL_BLEND);
    glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    set_projection(passes, PROGRAM_DECAL, view);
    if (water_level > 0)
        draw_water(passes, view, water_level);
    decals_draw(&passes->decals, passes->programs[PROGRAM_DECAL], view, frame);
    for (size_t i = 0; i < frame->outline_count; i++) {
        if (frame->outlines[i].shows_through)
            glDisable(GL_DEPTH_TEST);
        draw_outline(passes, view, &frame->outlines[i]);
        glEnable(GL_DEPTH_TEST);
    }
    glDisable(GL_BLEND);
}

void passes_draw(const Passes *passes, const Stage *stage, const Frame *frame)
{
    Targets *targets = stage->targets;
    QuadDraws *draws = stage->draws;
    targets_resize(targets, frame->width, frame->height,
                   passes->is_software && !frame->is_still ? &thrifty_quality : &full_quality);
    bind_uniforms(passes, &draws->view, stage, frame);
    const Commands commands = draw_surfaces(passes, stage);
    light_surfaces(passes, targets);
    draw_see_through(passes, draws, commands);
    draw_overlays(passes, &draws->view, frame, stage->water_level);

    glDisable(GL_DEPTH_TEST);
    fill_screen(passes, PROGRAM_TONE, targets->light,
                frame->is_still ? frame->framebuffer : targets->to_toned);
    if (!frame->is_still)
        fill_screen(passes, PROGRAM_SMOOTH, targets->toned, frame->framebuffer);
}

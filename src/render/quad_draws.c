#include "render/quad_draws.h"

#include "render/bindings.h"

enum { MOST_QUADS_PER_DRAW = 16384 }; // what 16-bit indices reach

// Bricks meet in T-junctions, where rounding would open pinholes. Quads grow by this many pixels to close
// them.
#define SEAM_PIXELS 0.02F

// Where a mesh is: the vertex shader's per-draw attributes.
struct MeshFrame {
    Vec3 origin; // from the eye
    float scale;
    Quat rotation;
    float fade; // that share of the pixels shows; below zero, all but those
    float is_ghost, tint;
    float identity; // tells copies of a mesh apart, from frame to frame
};

struct ListedRun {
    const Run *run;
    uint32_t first_quad, frame;
};

struct SeenMesh {
    const Mesh *mesh;
    MeshFrame frame;
    LocalView view;
    float distance, pixels_per_unit;
    size_t order; // of adding; keeps equal distances from changing places
};

QuadDraws quad_draws_create(void)
{
    static const uint16_t corners[6] = {0, 1, 2, 0, 2, 3};
    uint16_t *indices = NEW_ARRAY(uint16_t, MOST_QUADS_PER_DRAW * 6);
    for (int i = 0; i < MOST_QUADS_PER_DRAW * 6; i++)
        indices[i] = (uint16_t)(i / 6 * 4 + corners[i % 6]);

    QuadDraws draws = {.detail = 1};
    glCreateBuffers(1, &draws.indices);
    glCreateBuffers(1, &draws.frames_buffer);
    glCreateBuffers(1, &draws.commands_buffer);
    glNamedBufferStorage(draws.indices, sizeof *indices * MOST_QUADS_PER_DRAW * 6, indices, 0);
    free(indices);

    draws.vertex_array = gl_instance_layout_create(draws.frames_buffer, sizeof(MeshFrame) / sizeof(Vec4));
    return draws;
}

void quad_draws_destroy(QuadDraws *draws)
{
    glDeleteVertexArrays(1, &draws->vertex_array);
    glDeleteBuffers(3, (GLuint[]){draws->indices, draws->frames_buffer, draws->commands_buffer});
    array_free(&draws->seen);
    array_free(&draws->frames);
    for (int i = 0; i < BATCH_COUNT * QUAD_FORMAT_COUNT; i++)
        array_free(&draws->runs[i / QUAD_FORMAT_COUNT][i % QUAD_FORMAT_COUNT]);
    array_free(&draws->commands);
    array_free(&draws->bounds);
}

void quad_draws_begin(QuadDraws *draws, const View *view)
{
    draws->view = *view;
    draws->seen.count = 0;
    draws->quads_listed = draws->draw_calls = 0;
}

void quad_draws_add(QuadDraws *draws, const DrawableList *drawables)
{
    for (size_t i = 0; i < drawables->count; i++) {
        const Drawable *drawable = &drawables->items[i];
        const Mesh *mesh = drawable->mesh;
        const float scale = drawable->scale;
        const MeshFrame frame = {
            view_relative(&draws->view, drawable->pose, vec3_scale(vec3_of(mesh->origin), scale)),
            scale,
            drawable->pose.rotation,
            draws->fades && drawable->faded != 0 ? copysignf(1, drawable->faded) - drawable->faded : 0,
            drawable->is_ghost,
            draws->shows_tints ? (float)drawable->tint : 0,
            (float)drawable->tint};
        const LocalView view = view_from(&draws->view, frame.origin, frame.rotation, scale);
        if ((!draws->draws_out_of_view && !view_holds(&view, mesh->bounds)) ||
            (drawable->faded < 0 && !draws->fades) ||
            (draws->view.reach > 0 && view_distance(&view, mesh->bounds) > draws->view.reach))
            continue;
        const SeenMesh seen = {mesh,
                               frame,
                               view,
                               view_distance(&view, mesh->bounds),
                               view_pixels_per_unit(&view, mesh->bounds),
                               draws->seen.count};
        array_push(&draws->seen, seen);
    }
}

// How far a mesh's shapes of that size class have gone over to their coarse form, from 0 to 1.
static float coarseness_of(const QuadDraws *draws, const SeenMesh *seen, uint8_t size_class, bool may_fade)
{
    // In pixels a unit, where each is halfway.
    static const float coarse_below[] = {0, 1.0F, 0.3F};
    if (!size_class || draws->draws_full_detail)
        return 0;
    const float share =
        float_clamp(0.5F + 6 * (1 - seen->pixels_per_unit * draws->detail / coarse_below[size_class]), 0, 1);
    return may_fade ? share : roundf(share);
}

static void list_runs(QuadDraws *draws, const SeenMesh *seen)
{
    const uint32_t own_frame = (uint32_t)draws->frames.count;
    array_push(&draws->frames, seen->frame);
    for (const Run *run = seen->mesh->runs.items; run < array_end(&seen->mesh->runs); run++) {
        const bool is_see_through = run->layer == LAYER_SEE_THROUGH || seen->frame.is_ghost > 0;
        const float coarse = coarseness_of(draws, seen, run->size_class,
                                           draws->fades && !is_see_through && seen->frame.fade == 0);
        if ((run->detail == DETAIL_FAR ? coarse == 0 : coarse == 1) ||
            (is_see_through && seen->frame.fade < 0) ||
            (!draws->draws_out_of_view && !(view_may_face(&seen->view, run->bounds, run->normals) &&
                                            view_holds(&seen->view, run->bounds))))
            continue;
        MeshFrame frame = seen->frame;
        const bool is_between = coarse > 0 && coarse < 1;
        if (is_between) {
            frame.fade = run->detail == DETAIL_FAR ? coarse : -coarse;
            array_push(&draws->frames, frame);
        }
        const Batch batch = is_see_through ? BATCH_SEE_THROUGH : frame.fade != 0 ? BATCH_FADING : BATCH_SOLID;
        array_push(&draws->runs[batch][run->format],
                   (ListedRun){run, seen->mesh->pool_first + run->first,
                               is_between ? (uint32_t)draws->frames.count - 1 : own_frame});
    }
}

static void add_command(QuadDraws *draws, const DrawCommand *command, bool may_join)
{
    draws->quads_listed += command->index_count / 6;
    DrawCommand *last = may_join ? &draws->commands.items[draws->commands.count - 1] : NULL;
    if (last && last->base_instance == command->base_instance &&
        last->base_vertex + (int32_t)last->index_count / 6 * 4 == command->base_vertex &&
        last->index_count + command->index_count <= MOST_QUADS_PER_DRAW * 6)
        last->index_count += command->index_count;
    else
        array_push(&draws->commands, *command);
}

static CommandRange list_commands(QuadDraws *draws, Batch batch, QuadFormat format, bool joined)
{
    const size_t first = draws->commands.count, count = draws->runs[batch][format].count;
    for (size_t i = 0; i < count; i++) {
        const ListedRun *listed =
            &draws->runs[batch][format].items[batch == BATCH_SEE_THROUGH ? count - 1 - i : i];
        if (!joined)
            array_push(&draws->bounds, listed->run->bounds);
        add_command(
            draws,
            &(DrawCommand){listed->run->count * 6, 1, 0, (int32_t)listed->first_quad * 4, listed->frame},
            joined && i > 0);
    }
    draws->runs[batch][format].count = 0;
    return (CommandRange){first, draws->commands.count - first};
}

static int compare_distances(const void *a, const void *b)
{
    const SeenMesh *first = a, *second = b;
    const int nearness = COMPARE(first->distance, second->distance);
    return nearness ? nearness : COMPARE(first->order, second->order);
}

void quad_draws_list(QuadDraws *draws, bool joined)
{
    array_sort(&draws->seen, compare_distances);
    draws->frames.count = draws->commands.count = draws->bounds.count = 0;
    for (size_t i = 0; i < draws->seen.count; i++)
        list_runs(draws, &draws->seen.items[i]);
    glNamedBufferData(draws->frames_buffer, (GLsizeiptr)(draws->frames.count * sizeof(MeshFrame)),
                      draws->frames.items, GL_STREAM_DRAW);
    for (Batch batch = 0; batch < BATCH_COUNT; batch++)
        for (QuadFormat format = 0; format < QUAD_FORMAT_COUNT; format++)
            draws->ranges[batch][format] = list_commands(draws, batch, format, joined);
}

bool quad_draws_has(const QuadDraws *draws, Batch batch)
{
    return draws->ranges[batch][QUAD_BOX].count + draws->ranges[batch][QUAD_MODEL].count +
           draws->ranges[batch][QUAD_PART].count;
}

void quad_draws_set_state(void)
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

Commands quad_draws_upload(const QuadDraws *draws)
{
    glNamedBufferData(draws->commands_buffer, (GLsizeiptr)(draws->commands.count * sizeof(DrawCommand)),
                      draws->commands.items, GL_STREAM_DRAW);
    return (Commands){draws->commands_buffer, draws->indices, 0, sizeof(DrawCommand)};
}

void quad_draws_submit(QuadDraws *draws, Commands commands, Batch batch,
                       const GLuint programs[QUAD_FORMAT_COUNT])
{
    const View *view = &draws->view;
    const Matrix projection = view_projection(view);
    // Overlapping see-through quads would blend twice.
    const float seam =
        batch != BATCH_SEE_THROUGH ? SEAM_PIXELS * 2 * view->half_size[1] / (float)view->pixels[1] : 0;
    glBindVertexArray(draws->vertex_array);
    glVertexArrayElementBuffer(draws->vertex_array, commands.indices);
    glBindBuffer(GL_DRAW_INDIRECT_BUFFER, commands.buffer);
    for (QuadFormat format = 0; format < QUAD_FORMAT_COUNT; format++) {
        const CommandRange range = draws->ranges[batch][format];
        if (!range.count)
            continue;
        glUseProgram(programs[format]);
        glUniformMatrix4fv(UNIFORM_PROJECTION, 1, GL_FALSE, projection.at[0]);
        glUniform1f(UNIFORM_SEAM, seam);
        // NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes offsets as pointers
        const void *offset = (const void *)(commands.offset + range.first * commands.stride);
        glMultiDrawElementsIndirect(GL_TRIANGLES, GL_UNSIGNED_SHORT, offset, (GLsizei)range.count,
                                    (GLsizei)commands.stride);
        draws->draw_calls++;
    }
}

#include "render/quad_draws.h"

#include "render/bindings.h"

#include <stddef.h>

enum { MOST_QUADS_PER_DRAW = 16384 }; // what 16-bit indices reach

// Bricks meet in T-junctions, where rounding would open pinholes. Quads grow by this many pixels to close
// them.
#define SEAM_PIXELS 0.02F

// Where a mesh is: the vertex shader's per-draw attributes.
typedef struct {
    Vec3 origin; // from the eye
    float scale;
    Quat rotation;
} MeshFrame;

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

    QuadDraws draws = {0};
    glCreateBuffers(1, &draws.indices);
    glCreateBuffers(1, &draws.frames_buffer);
    glCreateBuffers(1, &draws.commands_buffer);
    glNamedBufferStorage(draws.indices, sizeof *indices * MOST_QUADS_PER_DRAW * 6, indices, 0);
    free(indices);

    glCreateVertexArrays(1, &draws.vertex_array);
    glVertexArrayVertexBuffer(draws.vertex_array, 0, draws.frames_buffer, 0, sizeof(MeshFrame));
    glVertexArrayBindingDivisor(draws.vertex_array, 0, 1);
    for (GLuint attribute = 0; attribute < 2; attribute++) {
        glEnableVertexArrayAttrib(draws.vertex_array, attribute);
        glVertexArrayAttribFormat(draws.vertex_array, attribute, 4, GL_FLOAT, GL_FALSE,
                                  attribute ? offsetof(MeshFrame, rotation) : 0);
        glVertexArrayAttribBinding(draws.vertex_array, attribute, 0);
    }
    return draws;
}

void quad_draws_destroy(QuadDraws *draws)
{
    glDeleteVertexArrays(1, &draws->vertex_array);
    glDeleteBuffers(3, (GLuint[]){draws->indices, draws->frames_buffer, draws->commands_buffer});
    array_free(&draws->seen);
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
            view_relative(&draws->view, drawable->pose, vec3_scale(vec3_of(mesh->origin), scale)), scale,
            drawable->pose.rotation};
        const LocalView view = view_from(&draws->view, frame.origin, frame.rotation, scale);
        if (!draws->draws_out_of_view && !view_holds(&view, mesh->bounds))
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

static bool is_wanted(const QuadDraws *draws, const SeenMesh *seen, const Run *run)
{
    // Pixels a unit below which a shape of each size class is drawn coarsely.
    static const float coarse_below[] = {0, 1.0F, 0.3F};
    const bool is_far = !draws->draws_full_detail && seen->pixels_per_unit < coarse_below[run->size_class];
    return run->detail == (is_far ? DETAIL_FAR : DETAIL_FULL) &&
           (draws->draws_out_of_view ||
            (view_may_face(&seen->view, run->bounds, run->normals) && view_holds(&seen->view, run->bounds)));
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

static CommandRange list_commands(QuadDraws *draws, Layer layer, QuadFormat format, bool joined)
{
    const size_t first = draws->commands.count;
    for (size_t i = 0; i < draws->seen.count; i++) {
        const size_t instance = layer == LAYER_OPAQUE ? i : draws->seen.count - 1 - i;
        const SeenMesh *seen = &draws->seen.items[instance];
        for (size_t j = 0; j < seen->mesh->runs.count; j++) {
            const Run *run = &seen->mesh->runs.items[j];
            if (run->layer != layer || run->format != format || !is_wanted(draws, seen, run))
                continue;
            const DrawCommand command = {
                run->count * 6, 1, 0, (int32_t)(seen->mesh->pool_first + run->first) * 4, (uint32_t)instance};
            if (!joined)
                array_push(&draws->bounds, run->bounds);
            add_command(draws, &command, joined && draws->commands.count > first);
        }
    }
    return (CommandRange){first, draws->commands.count - first};
}

static int compare_distances(const void *a, const void *b)
{
    const SeenMesh *first = a, *second = b;
    const int nearness = COMPARE(first->distance, second->distance);
    return nearness ? nearness : COMPARE(first->order, second->order);
}

static void upload_frames(QuadDraws *draws)
{
    array_sort(&draws->seen, compare_distances);
    MeshFrame *frames = NEW_ARRAY(MeshFrame, draws->seen.count);
    for (size_t i = 0; i < draws->seen.count; i++)
        frames[i] = draws->seen.items[i].frame;
    glNamedBufferData(draws->frames_buffer, (GLsizeiptr)(draws->seen.count * sizeof *frames), frames,
                      GL_STREAM_DRAW);
    free(frames);
}

void quad_draws_list(QuadDraws *draws, bool joined)
{
    upload_frames(draws);
    draws->commands.count = draws->bounds.count = 0;
    for (Layer layer = 0; layer < LAYER_COUNT; layer++)
        for (QuadFormat format = 0; format < QUAD_FORMAT_COUNT; format++)
            draws->ranges[layer][format] = list_commands(draws, layer, format, joined);
}

Commands quad_draws_upload(const QuadDraws *draws)
{
    glNamedBufferData(draws->commands_buffer, (GLsizeiptr)(draws->commands.count * sizeof(DrawCommand)),
                      draws->commands.items, GL_STREAM_DRAW);
    return (Commands){draws->commands_buffer, draws->indices, 0, sizeof(DrawCommand)};
}

void quad_draws_submit(QuadDraws *draws, Commands commands, Layer layer,
                       const GLuint programs[QUAD_FORMAT_COUNT])
{
    const View *view = &draws->view;
    const Matrix projection = view_projection(view);
    // Overlapping see-through quads would blend twice.
    const float seam =
        layer == LAYER_OPAQUE ? SEAM_PIXELS * 2 * view->half_size[1] / (float)view->pixels[1] : 0;
    glBindVertexArray(draws->vertex_array);
    glVertexArrayElementBuffer(draws->vertex_array, commands.indices);
    glBindBuffer(GL_DRAW_INDIRECT_BUFFER, commands.buffer);
    for (QuadFormat format = 0; format < QUAD_FORMAT_COUNT; format++) {
        const CommandRange range = draws->ranges[layer][format];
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

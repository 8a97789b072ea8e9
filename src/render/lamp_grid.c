#include "render/lamp_grid.h"

#include "render/bindings.h"

enum { ACROSS = LAMP_CELLS_ACROSS, UP = LAMP_CELLS_UP, SLICES = 24, CELL_COUNT = ACROSS * UP * SLICES };
#define FIRST_SLICE 32.0F // units. Every second one starts twice as far away

// The cells of one slice that a lamp may reach.
typedef struct {
    uint32_t lamp;
    uint8_t slice, first[2], last[2];
} Patch;
typedef ARRAY(Patch) PatchList;

static int slice_at(float distance)
{
    return int_min((int)(2 * log2f(float_max(distance, FIRST_SLICE) / FIRST_SLICE)), SLICES - 1);
}

// In cells, across the view or up it: where a point shows that lies so far aside and ahead.
static float cell_at(const View *view, int axis, float aside, float ahead)
{
    return (aside / (view->depth_range > 0 ? 1 : ahead) / view->half_size[axis] + 1) / 2 *
           (axis ? UP : ACROSS);
}

static void add_patches(const View *view, const Lamp *lamp, uint32_t number, PatchList *out)
{
    const bool is_parallel = view->depth_range > 0;
    const float ahead = vec3_dot(lamp->position, view->axes.forward), counts[] = {ACROSS, UP},
                aside[] = {vec3_dot(lamp->position, view->axes.right),
                           vec3_dot(lamp->position, view->axes.up)};
    const int first = is_parallel ? 0 : slice_at(ahead - lamp->radius),
              last = is_parallel ? 0 : slice_at(ahead + lamp->radius);
    for (int slice = first; slice <= last && (is_parallel || ahead + lamp->radius > NEAR_DISTANCE); slice++) {
        const float near = slice == first ? float_max(ahead - lamp->radius, NEAR_DISTANCE)
                                          : FIRST_SLICE * exp2f((float)slice / 2),
                    far = slice == last ? ahead + lamp->radius : FIRST_SLICE * exp2f((float)(slice + 1) / 2),
                    gap = is_parallel ? 0 : float_clamp(ahead, near, far) - ahead,
                    radius = sqrtf(float_max(lamp->radius * lamp->radius - gap * gap, 0));
        Patch patch = {number, .slice = (uint8_t)slice};
        bool is_seen = true;
        for (int i = 0; i < 2; i++) {
            const float low = aside[i] - radius, high = aside[i] + radius,
                        from = cell_at(view, i, low, low < 0 ? near : far),
                        to = cell_at(view, i, high, high > 0 ? near : far);
            is_seen &= to >= 0 && from < counts[i];
            patch.first[i] = (uint8_t)float_clamp(from, 0, counts[i] - 1);
            patch.last[i] = (uint8_t)float_clamp(to, 0, counts[i] - 1);
        }
        if (is_seen)
            array_push(out, patch);
    }
}

// Counts each cell's lamps, and with `lists`, which has their starts, writes them too.
static void fill_cells(const PatchList *patches, uint32_t *lists, uint8_t *counts)
{
    for (const Patch *patch = patches->items; patch < array_end(patches); patch++)
        for (int y = patch->first[1]; y <= patch->last[1]; y++)
            for (int x = patch->first[0]; x <= patch->last[0]; x++) {
                const int cell = (patch->slice * UP + y) * ACROSS + x;
                if (counts[cell] == MOST_LAMPS_IN_A_CELL)
                    continue;
                if (lists)
                    lists[lists[cell] + counts[cell]] = patch->lamp;
                counts[cell]++;
            }
}

static void upload(LampGrid *grid, int which, GLenum format, const void *data, size_t bytes)
{
    glNamedBufferData(grid->buffers[which], (GLsizeiptr)bytes, data, GL_STREAM_DRAW);
    glTextureBuffer(grid->textures[which], format, grid->buffers[which]);
    glBindTextureUnit(which ? UNIT_LAMP_LISTS : UNIT_LAMPS, grid->textures[which]);
}

static void upload_lists(LampGrid *grid, const PatchList *patches)
{
    uint8_t *counts = NEW_ARRAY(uint8_t, 2 * CELL_COUNT);
    fill_cells(patches, NULL, counts);
    size_t total = CELL_COUNT + 1;
    for (int cell = 0; cell < CELL_COUNT; cell++)
        total += counts[cell];
    uint32_t *lists = mem_resize(NULL, total, sizeof *lists);
    lists[0] = CELL_COUNT + 1;
    for (int cell = 0; cell < CELL_COUNT; cell++)
        lists[cell + 1] = lists[cell] + counts[cell];
    fill_cells(patches, lists, counts + CELL_COUNT);
    upload(grid, 1, GL_R32UI, lists, total * sizeof *lists);
    free(lists);
    free(counts);
}

void lamp_grid_bind(LampGrid *grid, const View *view, const LampShadows *shadows)
{
    if (!grid->shown.count)
        return;
    if (!grid->buffers[0]) {
        glCreateBuffers(2, grid->buffers);
        glCreateTextures(GL_TEXTURE_BUFFER, 2, grid->textures);
    }
    Vec4 *texels = mem_resize(NULL, 4 * grid->shown.count, sizeof *texels);
    PatchList patches = {0};
    for (uint32_t i = 0; i < grid->shown.count; i++) {
        const Lamp *lamp = &grid->shown.items[i];
        const float sharpness = 1 / (lamp->inner_cosine - lamp->outer_cosine);
        texels[4 * i] = (Vec4){lamp->position, (lamp->brick ? 1.0F : -1.0F) / (lamp->radius * lamp->radius)};
        texels[4 * i + 1] = (Vec4){lamp->light, lamp->softness * lamp->softness};
        texels[4 * i + 2] = (Vec4){vec3_scale(lamp->direction, sharpness), -lamp->outer_cosine * sharpness};
        texels[4 * i + 3] = (Vec4){vec3((float)lamp_shadow_row(shadows, lamp), lamp->housing, 0), 0};
        add_patches(view, lamp, i, &patches);
    }
    upload(grid, 0, GL_RGBA32F, texels, 4 * grid->shown.count * sizeof *texels);
    upload_lists(grid, &patches);
    array_free(&patches);
    free(texels);
}

void lamp_grid_destroy(LampGrid *grid)
{
    glDeleteBuffers(2, grid->buffers);
    glDeleteTextures(2, grid->textures);
    array_free(&grid->shown);
}

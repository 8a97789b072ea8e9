#include "render/still.h"

#include "platform/clock.h"
#include "render/gl.h"
#include "render/linkages.h"
#include "world/query.h"

enum { MOST_SUPERSAMPLED_PIXELS = 2560 * 1440, MOST_SAMPLES = 60000 };
enum { LARGE_BRICK = 400 }; // units: length, width and height together

#define STRAY_SHARE 0.02F // of the bricks, at each end of each axis, may be strays
#define STRAY_GAP 0.5F    // a stray lies beyond the rest by this share of their extent

typedef ARRAY(Bounds) BoundsList;

static void sample_cell(const World *world, const Cell *cell, Pose pose, BoundsList *sample)
{
    const uint32_t stride = (uint32_t)(world_brick_count(world) / MOST_SAMPLES + 1);
    for (uint32_t row = 0; row < cell->count; row++) {
        const Box box = cell_brick_box(cell, world_catalog(world), row);
        const Int3 size = int3_sub(box.max, box.min);
        if (!(cell->traits[row].flags & BRICK_VISIBLE) ||
            (row % stride && size.x + size.y + size.z < LARGE_BRICK))
            continue;
        Bounds bounds = bounds_moved(bounds_of(box), pose);
        bounds.min.z = float_max(bounds.min.z, 0);
        if (bounds.max.z > 0)
            array_push(sample, bounds);
    }
}

// Of the visible bricks above the ground: all the large ones, and an even share of the rest.
static BoundsList sample_bricks(const World *world)
{
    BoundsList sample = {0};
    for (size_t i = 0; i < world_grid_count(world); i++) {
        const Grid *grid = world_grid_at(world, i);
        CellList cells = {0};
        if (!grid_is_collapsed(grid))
            grid_find_cells(grid, grid_bounds(grid), &cells);
        for (size_t j = 0; j < cells.count; j++)
            sample_cell(world, cells.items[j], world_grid_pose(world, grid_id(grid)), &sample);
        array_free(&cells);
    }
    return sample;
}

static int compare_floats(const void *a, const void *b)
{
    return COMPARE(*(const float *)a, *(const float *)b);
}

static Bounds bounds_without_strays(const BoundsList *sample)
{
    Bounds core;
    float *values = NEW_ARRAY(float, sample->count);
    const size_t skipped = (size_t)((float)sample->count * STRAY_SHARE);
    for (int axis = 0; axis < 3; axis++) {
        for (size_t i = 0; i < sample->count; i++)
            values[i] = sample->items[i].min.axis[axis];
        qsort(values, sample->count, sizeof *values, compare_floats);
        core.min.axis[axis] = values[skipped];
        core.max.axis[axis] = values[sample->count - 1 - skipped];
    }
    free(values);
    const float gap = vec3_length(vec3_sub(core.max, core.min)) * STRAY_GAP;
    return (Bounds){vec3_sub(core.min, vec3(gap, gap, gap)), vec3_add(core.max, vec3(gap, gap, gap))};
}

Camera still_framing(const World *world, float aspect, float yaw)
{
    BoundsList sample = sample_bricks(world);
    if (sample.count) {
        const Box kept = box_enclosing(bounds_without_strays(&sample));
        size_t count = 0;
        for (size_t i = 0; i < sample.count; i++)
            if (box_touches(box_enclosing(sample.items[i]), kept))
                sample.items[count++] = sample.items[i];
        sample.count = count;
    }
    const Camera camera = camera_framing(sample.items, sample.count, aspect, yaw);
    array_free(&sample);
    return camera;
}

static void mesh_with_progress(Renderer *renderer, const World *world, const Camera *camera,
                               Progress progress)
{
    for (float meshed = 0; progress.report && meshed < 1;
         clock_sleep_until(clock_now() + NS_PER_SECOND / 200)) {
        renderer_prepare(renderer, world, camera);
        meshed = renderer_stats(renderer).meshed;
        progress_report(progress, meshed, 2); // drawing takes about as long again
    }
}

static Err trace(Renderer *renderer, const World *world, const StillOrder *order, const Frame *frame,
                 LightPicture *out, Error *error)
{
    Photo *photo;
    TRY(photo_create(world, frame, heavens_capture(renderer, frame), order->lens, order->jobs, &photo,
                     error));
    while (photo_samples(photo) < order->samples) {
        progress_report(order->progress, photo_samples(photo), order->samples);
        photo_add_sample(photo, NULL);
    }
    *out = photo_develop(photo, true);
    photo_destroy(photo);
    return ERR_NONE;
}

static void draw_and_read(Renderer *renderer, Frame frame, int factor, Picture *picture, LightPicture *light)
{
    Canvas canvas = canvas_create(frame.width, frame.height);
    frame.framebuffer = canvas.framebuffer;
    renderer_draw(renderer, &frame);
    *picture = picture_read(canvas.framebuffer, canvas.width, canvas.height);
    canvas_destroy(&canvas);
    if (factor > 1) {
        const Picture large = *picture;
        *picture = picture_shrink(&large, factor);
        free(large.pixels);
    }
    if (light) {
        const LightPicture large = renderer_read_light(renderer);
        *light = light_picture_shrink(&large, factor);
        free(large.pixels);
    }
}

Err still_take(Renderer *renderer, const World *world, const StillOrder *order, Picture *picture,
               LightPicture *light, Error *error)
{
    Frame frame = order->frame;
    const int factor = !order->samples && frame.width * frame.height <= MOST_SUPERSAMPLED_PIXELS ? 2 : 1;
    frame.width *= factor;
    frame.height *= factor;
    frame.is_still = true;
    renderer_set_graphics(renderer, &order->graphics, frame.height);
    frame.packs = renderer_packs(renderer);
    mesh_with_progress(renderer, world, &frame.camera, order->samples ? (Progress){0} : order->progress);
    renderer_prepare_all(renderer, world, &frame.camera);
    DrivetrainList trains = drivetrains_around(world, box_grow((Box){0}, LIMIT_COORDINATE));
    PropList props = {0};
    linkages_add_props(world, &trains, &props);
    drivetrains_free(&trains);
    frame.props = props.items;
    frame.prop_count = props.count;
    LightPicture traced = {0};
    const Err result = order->samples ? trace(renderer, world, order, &frame, &traced, error) : ERR_NONE;
    frame.photo = order->samples ? &traced : NULL;
    if (result == ERR_NONE)
        draw_and_read(renderer, frame, factor, picture, light);
    free(traced.pixels);
    array_free(&props);
    return result;
}

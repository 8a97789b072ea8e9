// The benchmark `town`: houses of free-form parts.
#include "bench/frames.h"
#include "formats/packs.h"
#include "game/hamlet.h"
#include "physics/physics.h"
#include "platform/clock.h"
#include "render/gl.h"
#include "render/headless.h"
#include "world/parts/part.h"

enum { FEW_HOUSES = 40, MANY_HOUSES = 4000, PITCH = 2 * HOUSE_REACH + 40 };

typedef struct {
    World *world;
    Renderer *renderer;
    Physics *physics;
    BrickId walls[FEW_HOUSES]; // one of each of the first houses, which both towns have
    double cut_ms[FEW_HOUSES];
} Town;

// Round and round, so that a smaller town is the middle of a larger one.
static Err build(Bench *bench, int houses, Town *out, Error *error)
{
    Pack *compositions = pack_of_the_game();
    Plot plot = {builder_create(bench->jobs), compositions, .random = {5}};
    Int2 at = {0, 0}, way = {0, -1};
    for (int i = 0; i < houses; i++) {
        plot.origin = int3(at.x * PITCH + PITCH / 2, at.y * PITCH + PITCH / 2, 0);
        plot.yaw = 90 * random_between(&plot.random, 0, 3);
        plot.yaw += random_between(&plot.random, -25, 25);
        const BrickId wall = house_build(&plot);
        if (i < FEW_HOUSES)
            out->walls[i] = wall;
        if (at.x == at.y || (at.x < 0 && at.x == -at.y) || (at.x > 0 && at.x == 1 - at.y))
            way = (Int2){-way.y, way.x};
        at = (Int2){at.x + way.x, at.y + way.y};
        progress_report(bench->progress, i, houses);
    }
    pack_release(compositions);
    out->world = builder_finish(plot.builder);
    out->physics = physics_create(out->world, CONTACTS_OF_A_CLIENT);
    return frames_create_renderer(bench->jobs, &out->renderer, error);
}

// From the changed form to a new collider and a new mesh, for a player who stands at that wall.
static Err cut_window(Town *town, int house, Error *error)
{
    Catalog *catalog = world_catalog(town->world);
    Brick brick;
    world_get(town->world, town->walls[house], &brick);
    const Vec3 place = vec3_of(brick.position);
    const Camera camera = camera_at(vec3_add(place, vec3(60, 60, 0)), 0, 0);
    Collider *body = collider_sphere(10);
    renderer_prepare_all(town->renderer, town->world, &camera);
    const bool was_solid = physics_overlaps(town->physics, body, place);
    const uint64_t quads = renderer_stats(town->renderer).quads_stored;

    const int64_t start = clock_now();
    Placed placed = placed_of(catalog, &brick);
    Edit edit = {0}, inverse = {0};
    ChangeList changes = {0};
    Err result = form_add_opening(
        &placed.form, (Opening){HOLE_RECTANGLE, FILLING_GLASS, .count = 2, .corners = {{30, 24}, {52, 54}}},
        error);
    result = result ? result : placed_brick(&placed, catalog, &brick, error);
    edit_change(&edit, town->walls[house], &brick);
    result = result ? result
                    : world_apply(town->world, &edit,
                                  &(EditOptions){.inverse = &inverse, .changes = &changes}, error);
    physics_world_changed(town->physics, &changes);
    const bool is_solid = physics_overlaps(town->physics, body, place);
    renderer_note_changes(town->renderer, &changes);
    renderer_prepare(town->renderer, town->world, &camera);
    town->cut_ms[house] = clock_seconds_since(start) * 1000;

    collider_release(body);
    edit_free(&edit);
    edit_free(&inverse);
    array_free(&changes);
    if (!result && !(was_solid && is_solid && renderer_stats(town->renderer).quads_stored > quads))
        return error_set(error, ERR_INVALID, "a window did not show at once in a solid wall");
    return result;
}

// From a street, from over the roofs, and from where all of it is in view.
static void look_at(Bench *bench, const Town *town)
{
    const Camera cameras[] = {camera_at(vec3(0, 0, 44), radians(4), radians(4)),
                              camera_at(vec3(300, 200, 800), radians(130), radians(-14)),
                              camera_at(vec3(-17000, -17000, 11000), radians(45), radians(-30))};
    Canvas canvas = canvas_create(FRAME_WIDTH, FRAME_HEIGHT);
    const size_t views = COUNT_OF(cameras);
    double frame_ms = 0, draw_calls = 0, quads = 0, bytes = 0;
    for (size_t i = 0; i < views; i++) {
        frame_ms +=
            frames_time(town->renderer, town->world,
                        &(Frame){cameras[i], FRAME_WIDTH, FRAME_HEIGHT, .framebuffer = canvas.framebuffer}) /
            (double)views;
        const RenderStats stats = renderer_stats(town->renderer);
        draw_calls = fmax(draw_calls, (double)stats.draw_calls);
        quads = fmax(quads, (double)stats.quads_drawn);
        bytes = fmax(bytes, (double)stats.gpu_bytes);
    }
    canvas_destroy(&canvas);
    bench_put_count(bench, "draw_calls", (int64_t)draw_calls);
    bench_put_count(bench, "quads_drawn", (int64_t)quads);
    bench_put_count(bench, "gpu_bytes", (int64_t)bytes);
    bench_put_number(bench, "frame_ms", frame_ms);
}

// The two take turns, as a machine's speed drifts.
static Err compare(Bench *bench, Town *small, Town *large, Error *error)
{
    bench_put_count(bench, "houses", MANY_HOUSES);
    bench_put_count(bench, "parts", (int64_t)world_brick_count(large->world));
    bench_put_count(bench, "distinct_parts", catalog_kind_count(world_catalog(large->world)));
    look_at(bench, large);
    for (int house = 0; house < FEW_HOUSES; house++) {
        TRY(cut_window(small, house, error));
        TRY(cut_window(large, house, error));
    }
    const double few = bench_median(small->cut_ms, FEW_HOUSES),
                 many = bench_median(large->cut_ms, FEW_HOUSES);
    bench_put_number(bench, "edit_ms", many);
    bench_put_number(bench, "small_town_edit_ms", few);
    bench_put_number(bench, "edit_cost_ratio", many / few);
    bench_put_text(bench, "graphics", (const char *)glGetString(GL_RENDERER));
    return ERR_NONE;
}

static Err run_town(Bench *bench, Error *error)
{
    Headless *headless;
    TRY(headless_create(&headless, error));
    Town towns[2] = {0};
    Err result = build(bench, FEW_HOUSES, &towns[0], error);
    result = result ? result : build(bench, MANY_HOUSES, &towns[1], error);
    result = result ? result : compare(bench, &towns[0], &towns[1], error);
    for (int i = 0; i < 2 && towns[i].world; i++) {
        renderer_destroy(towns[i].renderer);
        physics_destroy(towns[i].physics);
        world_destroy(towns[i].world);
    }
    headless_destroy(headless);
    return result;
}

const Benchmark town_benchmark = {
    "town", "Frames of 4,000 houses of parts, and cutting a window there against in a town of 40.",
    BENCH_NO_WORLD, run_town};

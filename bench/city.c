// bench city: a town under a fleet of ships, and the same views when the town is ten times as large.
#include "base/hash.h"
#include "bench/frames.h"
#include "bench/ship.h"
#include "bench/town.h"
#include "render/gl.h"
#include "render/headless.h"

enum {
    TOWN_BRICKS = 2300000,
    GROWTH = 10,
    SHIPS = 2000,
    DESIGNS = 50,
    ACROSS = 27,
    PITCH_X = 740,
    PITCH_Y = 280,
    VIEWS = 3
};

static Err add_fleet(Builder *builder, Error *error)
{
    Err result = ERR_NONE;
    for (uint32_t design = 0; design < DESIGNS; design++) {
        BoxList boxes = ship_design(design);
        for (uint32_t ship = design; ship < SHIPS && !result; ship += DESIGNS) {
            Random random = {ship};
            const Vec3 place = vec3_of(int3(((int32_t)ship % ACROSS - ACROSS / 2) * PITCH_X,
                                            ((int32_t)ship / ACROSS - SHIPS / ACROSS / 2) * PITCH_Y,
                                            random_between(&random, 1200, 3000)));
            result = ship_add(builder, GRID_MAIN + 1 + ship,
                              (Pose){place, quat_about(vec3(0, 0, 1), random_unit(&random) - 0.5F)}, &boxes,
                              design, error);
        }
        array_free(&boxes);
    }
    return result;
}

typedef struct {
    World *world;
    Renderer *renderer;
    double frame_ms;   // the mean of the views'
    RenderStats stats; // the most of each that any view had
} City;

static uint64_t larger(uint64_t a, uint64_t b)
{
    return a > b ? a : b;
}

static void look_at(City *city, Camera camera, const Canvas *canvas)
{
    city->frame_ms +=
        frames_time(city->renderer, city->world,
                    &(Frame){camera, FRAME_WIDTH, FRAME_HEIGHT, .framebuffer = canvas->framebuffer}) /
        VIEWS;
    const RenderStats most = city->stats;
    RenderStats *stats = &city->stats;
    *stats = renderer_stats(city->renderer);
    stats->draw_calls = larger(stats->draw_calls, most.draw_calls);
    stats->draws = larger(stats->draws, most.draws);
    stats->quads_drawn = larger(stats->quads_drawn, most.quads_drawn);
    stats->quads_stored = larger(stats->quads_stored, most.quads_stored);
    stats->gpu_bytes = larger(stats->gpu_bytes, most.gpu_bytes);
}

static Err build(Bench *bench, uint32_t town_bricks, City *out, Error *error)
{
    Builder *builder = builder_create(bench->jobs);
    Err result = town_add(builder, town_bricks, bench->progress, error);
    result = result ? result : add_fleet(builder, error);
    out->world = builder_finish(builder);
    return result ? result : frames_create_renderer(bench->jobs, &out->renderer, error);
}

// From a street, from over the roofs, and from over the fleet. The two take turns, as a machine's speed
// drifts.
static void compare(Bench *bench, City city, City large)
{
    const Camera cameras[VIEWS] = {camera_at(vec3(-15, -15, 44), radians(8), radians(6)),
                                   camera_at(vec3(300, 200, 800), radians(130), radians(-14)),
                                   camera_at(vec3(-2000, 1500, 3600), radians(-50), radians(-24))};
    Canvas canvas = canvas_create(FRAME_WIDTH, FRAME_HEIGHT);
    for (int i = 0; i < VIEWS; i++) {
        renderer_prepare_all(large.renderer, large.world, &cameras[i]);
        look_at(&city, cameras[i], &canvas);
        look_at(&large, cameras[i], &canvas);
    }
    canvas_destroy(&canvas);
    bench_put_count(bench, "bricks", (int64_t)world_brick_count(city.world));
    bench_put_count(bench, "clusters", (int64_t)city.stats.clusters);
    bench_put_count(bench, "meshes", (int64_t)city.stats.meshes);
    bench_put_count(bench, "draw_calls", (int64_t)city.stats.draw_calls);
    bench_put_count(bench, "draws", (int64_t)city.stats.draws);
    bench_put_count(bench, "quads_drawn", (int64_t)city.stats.quads_drawn);
    bench_put_count(bench, "quads_stored", (int64_t)city.stats.quads_stored);
    bench_put_number(bench, "gpu_bytes_per_brick",
                     (double)city.stats.gpu_bytes / (double)world_brick_count(city.world));
    bench_put_number(bench, "frame_ms", city.frame_ms);
    bench_put_count(bench, "larger_bricks", (int64_t)world_brick_count(large.world));
    bench_put_count(bench, "larger_draws", (int64_t)large.stats.draws);
    bench_put_number(bench, "larger_gpu_bytes_per_brick",
                     (double)large.stats.gpu_bytes / (double)world_brick_count(large.world));
    bench_put_number(bench, "larger_frame_ms", large.frame_ms);
    bench_put_number(bench, "frame_cost_ratio", large.frame_ms / city.frame_ms);
    bench_put_text(bench, "graphics", (const char *)glGetString(GL_RENDERER));
}

static Err run_city(Bench *bench, Error *error)
{
    Headless *headless;
    TRY(headless_create(&headless, error));
    City cities[2] = {0};
    Err result = build(bench, TOWN_BRICKS, &cities[0], error);
    result = result ? result : build(bench, GROWTH * TOWN_BRICKS, &cities[1], error);
    if (result == ERR_NONE)
        compare(bench, cities[0], cities[1]);
    for (int i = 0; i < 2 && cities[i].world; i++) {
        renderer_destroy(cities[i].renderer);
        world_destroy(cities[i].world);
    }
    headless_destroy(headless);
    return result;
}

const Benchmark city_benchmark = {"city",
                                  "Frames of a town under 2,000 ships, against a town ten times as large.",
                                  BENCH_NO_WORLD, run_city};

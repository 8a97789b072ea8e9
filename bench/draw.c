// bench draw: frames of a real world, against drawing every face of every brick with the same shaders.
#include "base/hash.h"
#include "bench/frames.h"
#include "formats/save.h"
#include "platform/clock.h"
#include "render/gl.h"
#include "render/headless.h"
#include "render/still.h"
#include "world/query.h"

enum {
    WIDTH = FRAME_WIDTH,
    HEIGHT = FRAME_HEIGHT,
    CAMERAS_OF_A_KIND = 3,
    CAMERA_COUNT = 2 * CAMERAS_OF_A_KIND
};
enum { STEP_BACK = 200, EYE_HEIGHT = 44 }; // units

// A few steps from a brick picked at random, so busy places are the likelier, looking toward it from the
// lowest spot that has room for a player.
static Camera street_camera(const World *world, Random *random)
{
    BrickPlace place;
    while (!world_find(world, (BrickId)(random_next(random) % world_next_brick_id(world)), &place)) {
    }
    const float yaw = random_unit(random) * 2 * PI;
    const Vec3 brick =
        pose_apply(world_grid_pose(world, place.grid), vec3_of(cell_position(place.cell, place.row)));
    const Vec3 spot = vec3_add_scaled(brick, direction_of(yaw, 0), -STEP_BACK);
    Int3 eye = int3((int32_t)spot.x, (int32_t)spot.y, EYE_HEIGHT);
    PlaceList in_the_way = {0};
    do {
        in_the_way.count = 0;
        world_find_bricks(world, GRID_MAIN,
                          (Box){int3_sub(eye, int3(15, 15, EYE_HEIGHT - 1)), int3_add(eye, int3(15, 15, 8))},
                          &in_the_way);
        eye.z += in_the_way.count ? 4 : 0;
    } while (in_the_way.count);
    array_free(&in_the_way);
    return camera_at(vec3_of(eye), yaw, 0);
}

// The street-level ones come first. The others each frame the whole build.
static void place_cameras(const World *world, Camera cameras[CAMERA_COUNT])
{
    Random random = {1};
    for (int i = 0; i < CAMERAS_OF_A_KIND; i++) {
        cameras[i] = street_camera(world, &random);
        cameras[CAMERAS_OF_A_KIND + i] = still_framing(
            world, (float)WIDTH / (float)HEIGHT, CAMERA_FRAMING_YAW + (float)i * 2 * PI / CAMERAS_OF_A_KIND);
    }
}

typedef struct {
    double mesh_seconds;
    double street_ms, overview_ms;     // means over their cameras
    double quads_drawn, draws;         // means
    double pass_ms[RENDER_PASS_COUNT]; // likewise
    RenderStats stats;
    Picture pictures[CAMERA_COUNT];
} Measured;

static Measured measure(Bench *bench, Renderer *renderer, const World *world, const Camera *cameras, int side)
{
    Measured measured = {0};
    Canvas canvas = canvas_create(WIDTH, HEIGHT);
    Frame frame = {.camera = cameras[0], .width = WIDTH, .height = HEIGHT, .framebuffer = canvas.framebuffer};
    const int64_t start = clock_now();
    do {
        renderer_prepare(renderer, world, &frame.camera);
        clock_sleep_until(clock_now() + NS_PER_SECOND / 500);
    } while (renderer_stats(renderer).meshed < 1);
    measured.mesh_seconds = clock_seconds_since(start);

    for (int i = 0; i < CAMERA_COUNT; i++) {
        progress_report(bench->progress, side * CAMERA_COUNT + i, 2 * CAMERA_COUNT);
        frame.camera = cameras[i];
        *(i < CAMERAS_OF_A_KIND ? &measured.street_ms : &measured.overview_ms) +=
            frames_time(renderer, world, &frame) / CAMERAS_OF_A_KIND;
        measured.stats = renderer_stats(renderer);
        measured.quads_drawn += (double)measured.stats.quads_drawn / CAMERA_COUNT;
        measured.draws += (double)measured.stats.draws / CAMERA_COUNT;
        measured.pictures[i] = picture_read(canvas.framebuffer, WIDTH, HEIGHT);
        Frame timed = frame;
        timed.is_timed = true;
        renderer_draw(renderer, &timed);
        for (RenderPass pass = 0; pass < RENDER_PASS_COUNT; pass++)
            measured.pass_ms[pass] += renderer_stats(renderer).pass_ms[pass] / CAMERA_COUNT;
    }
    canvas_destroy(&canvas);
    return measured;
}

static void put_figures(Bench *bench, const World *world, const Measured *ours, const Measured *naive)
{
    double differing = 0;
    for (int i = 0; i < CAMERA_COUNT; i++)
        differing += picture_difference(&ours->pictures[i], &naive->pictures[i]) / CAMERA_COUNT;
    const RenderStats *stats = &ours->stats;
    bench_put_count(bench, "bricks", (int64_t)world_brick_count(world));
    bench_put_number(bench, "bytes_per_quad",
                     stats->box_quads_stored ? (double)stats->box_quad_bytes / (double)stats->box_quads_stored
                                             : 0);
    bench_put_number(bench, "vs_naive",
                     (naive->street_ms + naive->overview_ms) / (ours->street_ms + ours->overview_ms));
    bench_put_number(bench, "vs_naive_street", naive->street_ms / ours->street_ms);
    bench_put_number(bench, "vs_naive_overview", naive->overview_ms / ours->overview_ms);
    bench_put_number(bench, "street_frame_ms", ours->street_ms);
    bench_put_number(bench, "overview_frame_ms", ours->overview_ms);
    bench_put_number(bench, "naive_frame_ms", (naive->street_ms + naive->overview_ms) / 2);
    double other_ms = 0;
    for (RenderPass pass = 0; pass < RENDER_PASS_COUNT; pass++)
        other_ms += pass == PASS_SURFACES || pass == PASS_GLASS ? 0 : ours->pass_ms[pass];
    bench_put_number(bench, "geometry_ms", ours->pass_ms[PASS_SURFACES] + ours->pass_ms[PASS_GLASS]);
    bench_put_number(bench, "naive_geometry_ms", naive->pass_ms[PASS_SURFACES] + naive->pass_ms[PASS_GLASS]);
    bench_put_number(bench, "screen_passes_ms", other_ms);
    bench_put_number(bench, "differing_pixels_percent", differing * 100);
    bench_put_count(bench, "quads_drawn", (int64_t)ours->quads_drawn);
    bench_put_count(bench, "naive_quads_drawn", (int64_t)naive->quads_drawn);
    bench_put_count(bench, "quads_stored", (int64_t)stats->quads_stored);
    bench_put_count(bench, "clusters", (int64_t)stats->clusters);
    bench_put_count(bench, "draws", (int64_t)ours->draws);
    bench_put_count(bench, "draw_calls", (int64_t)stats->draw_calls);
    bench_put_count(bench, "gpu_bytes", (int64_t)stats->gpu_bytes);
    bench_put_number(bench, "meshing_seconds", ours->mesh_seconds);
    bench_put_text(bench, "graphics", (const char *)glGetString(GL_RENDERER));
}

static Err compare_on(Bench *bench, World *world, Error *error)
{
    if (!world_brick_count(world))
        return error_set(error, ERR_INVALID, "%s: it has no bricks to draw", bench->world_path);
    TRY(world_settle(world, error));
    Renderer *renderer;
    TRY(frames_create_renderer(bench->jobs, &renderer, error));
    Camera cameras[CAMERA_COUNT];
    place_cameras(world, cameras);
    const Measured ours = measure(bench, renderer, world, cameras, 0);
    renderer_set_waste(
        renderer,
        (RenderWaste){.draws_hidden_faces = true, .draws_out_of_view = true, .draws_full_detail = true});
    const Measured naive = measure(bench, renderer, world, cameras, 1);
    put_figures(bench, world, &ours, &naive);
    for (int i = 0; i < CAMERA_COUNT; i++) {
        free(ours.pictures[i].pixels);
        free(naive.pictures[i].pixels);
    }
    renderer_destroy(renderer);
    return ERR_NONE;
}

static Err run_draw(Bench *bench, Error *error)
{
    World *world;
    TRY(world_load(bench->world_path, &(LoadOptions){.jobs = bench->jobs}, &world, NULL, error));
    Headless *headless = NULL;
    Err result = headless_create(&headless, error);
    if (result == ERR_NONE)
        result = compare_on(bench, world, error);
    headless_destroy(headless);
    world_destroy(world);
    return result;
}

const Benchmark draw_benchmark = {"draw", "Frames of a world, against drawing every face of every brick.",
                                  BENCH_NEEDS_WORLD, run_draw};

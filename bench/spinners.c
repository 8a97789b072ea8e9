#include "bench/frames.h"
#include "render/gl.h"
#include "render/headless.h"
#include "world/builder.h"
#include "world/parts/modelling.h"
#include "world/parts/part.h"

#include "base/hash.h"

enum { ACROSS = 100, PITCH = 150 };

// `own_faces` counts what meshes of their own would have, near and far.
static Err add_spinners(Builder *builder, int64_t *own_faces, Error *error)
{
    Random random = {3};
    for (int32_t i = 0; i < ACROSS * ACROSS; i++) {
        Placed placed = {form_preset(FORM_SPINNER),
                         (Orientation)random_between(&random, 0, ORIENTATION_COUNT - 1)};
        Form *form = &placed.form;
        form->style = random_between(&random, 0, PROFILE_COUNT - 1);
        form->angle = random_between(&random, 20, 360);
        form->radius = 6 + i % 40; // no two have the same three lengths
        form->width = 4 + i / 40 % 25;
        form->thickness = 2 + i / 1000;
        form->origin = orient_int3(orientation_inverse(placed.turn),
                                   int3(i * 37 % ACROSS * PITCH, i / ACROSS * PITCH, 70));
        Brick brick = {.traits = traits_of(rgb_hex((uint32_t)random_next(&random)))};
        TRY(placed_brick(&placed, builder_catalog(builder), &brick, error));
        TRY(builder_add_brick(builder, GRID_MAIN, &brick, NULL, error));
        Geometry *geometry = form_geometry(form, false);
        *own_faces += (int64_t)(geometry->faces[DETAIL_FULL].count + geometry->faces[DETAIL_FAR].count);
        geometry_destroy(geometry);
    }
    return ERR_NONE;
}

static void measure(Bench *bench, const World *world, Renderer *renderer, int64_t own_faces)
{
    Canvas canvas = canvas_create(FRAME_WIDTH, FRAME_HEIGHT);
    const double frame_ms =
        frames_time(renderer, world,
                    &(Frame){camera_at(vec3(-200, -200, 400), radians(45), radians(-14)), FRAME_WIDTH,
                             FRAME_HEIGHT, .framebuffer = canvas.framebuffer});
    const RenderStats stats = renderer_stats(renderer);
    canvas_destroy(&canvas);
    bench_put_count(bench, "spinners", (int64_t)world_brick_count(world));
    bench_put_count(bench, "distinct_sizes", catalog_kind_count(world_catalog(world)));
    bench_put_count(
        bench, "meshes_per_profile",
        int_max((int32_t)stats.spinner_templates[DETAIL_FULL], (int32_t)stats.spinner_templates[DETAIL_FAR]));
    bench_put_count(bench, "near_meshes_per_profile", stats.spinner_templates[DETAIL_FULL]);
    bench_put_count(bench, "far_meshes_per_profile", stats.spinner_templates[DETAIL_FAR]);
    bench_put_count(bench, "template_faces", (int64_t)stats.model_faces);
    bench_put_count(bench, "unshared_faces", own_faces);
    bench_put_count(bench, "draw_calls", (int64_t)stats.draw_calls);
    bench_put_count(bench, "gpu_bytes", (int64_t)stats.gpu_bytes);
    bench_put_number(bench, "frame_ms", frame_ms);
    bench_put_text(bench, "graphics", (const char *)glGetString(GL_RENDERER));
}

static Err run_spinners(Bench *bench, Error *error)
{
    Headless *headless;
    TRY(headless_create(&headless, error));
    Builder *builder = builder_create(bench->jobs);
    Renderer *renderer = NULL;
    int64_t own_faces = 0;
    Err result = add_spinners(builder, &own_faces, error);
    World *world = builder_finish(builder);
    result = result ? result : frames_create_renderer(bench->jobs, &renderer, error);
    if (result == ERR_NONE)
        measure(bench, world, renderer, own_faces);
    renderer_destroy(renderer);
    world_destroy(world);
    headless_destroy(headless);
    return result;
}

const Benchmark spinners_benchmark = {"spinners", "A frame of 10,000 spinners, all of different sizes.",
                                      BENCH_NO_WORLD, run_spinners};

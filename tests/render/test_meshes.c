#include "render/scene.h"
#include "render/view.h"
#include "support/bricks.h"
#include "support/test.h"
#include "world/builder.h"
#include "world/query.h"

// Cubes of 10 units, `count` along each axis, `step` units apart.
static World *lattice(Int3 count, int32_t step)
{
    Builder *builder = builder_create(NULL);
    Brick brick = {.traits = traits_of(rgb_hex(0x808080)), .orientation = ORIENTATION_UPRIGHT};
    assert_ok(catalog_add_kind(builder_catalog(builder), "PB_DefaultMicroBrick", &(Int3){{5, 5, 5}},
                               &brick.kind, &error));
    for (int i = 0; i < count.x * count.y * count.z; i++) {
        const Int3 place = int3(i % count.x, i / count.x % count.y, i / count.x / count.y);
        brick.position = int3_add(int3_scale(place, step), int3(-45, 5, 5));
        assert_ok(builder_add_brick(builder, GRID_MAIN, &brick, NULL, &error));
    }
    return builder_finish(builder);
}

static ClusterList clusters_of(const World *world)
{
    ClusterList clusters = {0};
    for (int32_t region = -1; region <= 0; region++)
        clusters_make(world_grid(world, GRID_MAIN), int3(region, 0, 0), &clusters);
    return clusters;
}

static void free_clusters(ClusterList *clusters)
{
    for (size_t i = 0; i < clusters->count; i++)
        cluster_destroy(clusters->items[i]);
    array_free(clusters);
}

static Mesh mesh_cluster(Models *models, const World *world, const Cluster *cluster)
{
    CellList around = {0};
    grid_find_cells(world_grid(world, GRID_MAIN), cluster->bounds, &around);
    const Mesh mesh = mesh_cells(models, world_catalog(world), &cluster->cells, &around, 0, &(AnnexList){0});
    array_free(&around);
    return mesh;
}

TEST(a_solid_block_yields_only_its_skin_across_cells_and_chunks)
{
    World *world = lattice(int3(20, 20, 20), 10);
    Models *models = models_create(NULL);
    ClusterList clusters = clusters_of(world);
    assert_true(clusters.count >= 4);
    uint32_t quads = 0;
    for (size_t i = 0; i < clusters.count; i++) {
        Mesh mesh = mesh_cluster(models, world, clusters.items[i]);
        for (size_t run = 0; run < mesh.runs.count; run++) {
            assert_int_equal(mesh.runs.items[run].format, QUAD_BOX);
            assert_in_range(mesh.runs.items[run].count, 1, RUN_MAX_QUADS);
            quads += mesh.runs.items[run].count;
        }
        mesh_free(&mesh);
    }
    assert_int_equal(quads, 6 * 20 * 20);
    free_clusters(&clusters);
    models_destroy(models);
    world_destroy(world);
}

TEST(sparse_chunks_share_a_cluster)
{
    World *world = lattice(int3(8, 8, 8), CHUNK_SIZE);
    assert_int_equal(grid_chunk_count(world_grid(world, GRID_MAIN)), 512);
    ClusterList clusters = clusters_of(world);
    assert_int_equal(clusters.count, 2); // one for each region
    assert_int_equal(clusters.items[0]->brick_count + clusters.items[1]->brick_count, 512);
    free_clusters(&clusters);
    world_destroy(world);
}

TEST(a_brick_of_the_greatest_size_keeps_its_place_in_sixteen_bits)
{
    World *world = world_create();
    const Int3 half = int3(LIMIT_HALF_EXTENT, 3, 3), centre = int3(100, 200, 300);
    place_brick(world, GRID_MAIN, brick_of(world, "PB_DefaultMicroBrick", half, centre));
    Models *models = models_create(NULL);
    ClusterList clusters = clusters_of(world);
    Mesh mesh = mesh_cluster(models, world, clusters.items[0]);
    assert_int_equal(mesh.quad_count, 6);
    for (size_t i = 0; i < mesh.runs.count; i++) {
        const uint16_t *position = mesh.quads[mesh.runs.items[i].first].position;
        assert_int_equal(mesh.runs.items[i].format, QUAD_MODEL);
        assert_true(int3_equal(int3_add(mesh.origin, int3(position[0], position[1], position[2])), centre));
    }
    mesh_free(&mesh);
    free_clusters(&clusters);
    models_destroy(models);
    world_destroy(world);
}

static Vec3 point_within(Random *random, Bounds bounds)
{
    Vec3 point;
    for (int axis = 0; axis < 3; axis++)
        point.axis[axis] =
            bounds.min.axis[axis] + random_unit(random) * (bounds.max.axis[axis] - bounds.min.axis[axis]);
    return point;
}

static bool is_on_screen(const View *view, Vec3 from_eye)
{
    const Matrix projection = view_projection(view);
    float clip[4];
    for (int i = 0; i < 4; i++)
        clip[i] = vec3_dot(from_eye, vec3(projection.at[0][i], projection.at[1][i], projection.at[2][i])) +
                  projection.at[3][i];
    return fabsf(clip[0]) < clip[3] && fabsf(clip[1]) < clip[3];
}

TEST(culling_never_drops_a_face_that_shows_and_drops_many_that_do_not)
{
    Random random = {1};
    const Bounds room = {vec3(-300, -300, -300), vec3(300, 300, 300)},
                 unit = {vec3(-1, -1, -1), vec3(1, 1, 1)};
    int out_of_view = 0, turned_away = 0;
    for (int round = 0; round < 4000; round++) {
        const Vec3 turn = point_within(&random, unit);
        Camera camera = camera_at(point_within(&random, room), turn.x * PI, turn.y * PI / 2);
        camera.plan_height = round % 4 ? 0 : 300;
        const View view = view_of(&camera, 160, 90);
        const Pose frame = {point_within(&random, room),
                            quat_about(vec3_normalize(point_within(&random, unit)), turn.z * PI)};
        const LocalView local =
            view_from(&view, view_relative(&view, frame, vec3(0, 0, 0)), frame.rotation, 1);

        const Vec3 corner = point_within(&random, room), normal = vec3_normalize(point_within(&random, unit));
        const Bounds bounds = {corner, vec3_add(corner, vec3(40, 10, 70))};
        const Vec3 from_eye = view_relative(&view, frame, point_within(&random, bounds));
        const Vec3 away = camera.plan_height > 0 ? view.axes.forward : from_eye;
        const bool is_held = view_holds(&local, bounds),
                   may_face = view_may_face(&local, bounds, (Bounds){normal, normal});
        assert_true(is_held || !is_on_screen(&view, from_eye));
        assert_true(may_face || vec3_dot(quat_rotate(frame.rotation, normal), away) > -1e-3F);
        out_of_view += !is_held;
        turned_away += !may_face;
    }
    assert_true(out_of_view > 2500 && turned_away > 1600);
}

TEST(a_framing_camera_holds_all_of_the_build_and_little_else)
{
    const Bounds parts[] = {{vec3(0, 0, 0), vec3(900, 40, 12)}, {vec3(-50, 0, 0), vec3(0, 50, 400)}};
    const Camera camera = camera_framing(parts, COUNT_OF(parts), 16.0F / 9, CAMERA_FRAMING_YAW);
    View view = view_of(&camera, 160, 90), narrower = view;
    narrower.half_size[0] *= 0.85F;
    narrower.half_size[1] *= 0.85F;
    bool fits_narrower = true;
    for (int i = 0; i < 16; i++) {
        const Bounds part = parts[i / 8];
        const Vec3 corner = vec3(i & 1 ? part.max.x : part.min.x, i & 2 ? part.max.y : part.min.y,
                                 i & 4 ? part.max.z : part.min.z);
        assert_true(is_on_screen(&view, view_relative(&view, pose_identity(), corner)));
        fits_narrower &= is_on_screen(&narrower, view_relative(&view, pose_identity(), corner));
    }
    assert_false(fits_narrower);
}

TEST(a_scene_forgets_the_grids_that_have_gone)
{
    World *world = world_create();
    Jobs *jobs = jobs_create(1);
    Pool pool = {.models = models_create(NULL)};
    Scene scene = scene_create(&pool, jobs);
    BrickId bricks[8];
    for (uint32_t i = 0; i < COUNT_OF(bricks); i++) {
        place_entity(world, entity_of(world, 2 + i, "Entity_DynamicBrickGrid", vec3(0, 0, 20 * (float)i)));
        bricks[i] =
            place_brick(world, 2 + i, brick_of(world, "PB_DefaultBrick", int3(5, 5, 6), int3(0, 0, 0)));
        if (i >= 2) {
            Edit edit = {0};
            edit_remove(&edit, bricks[i - 2]);
            edit_remove_entity(&edit, i);
            assert_ok(world_apply(world, &edit, NULL, &error));
            edit_free(&edit);
        }
        scene_prepare(&scene, world, &(Focus){.sharpness = 0}, true);
        assert_int_equal(scene.regions.count, i ? 2 : 1);
        assert_int_equal(scene.drawables.count, i ? 2 : 1);
        assert_float_equal(array_end(&scene.drawables)[-1].pose.position.z, 20 * (float)i, 0);
    }
    scene_clear(&scene);
    models_destroy(pool.models);
    jobs_destroy(jobs);
    world_destroy(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_solid_block_yields_only_its_skin_across_cells_and_chunks),
        cmocka_unit_test(sparse_chunks_share_a_cluster),
        cmocka_unit_test(a_brick_of_the_greatest_size_keeps_its_place_in_sixteen_bits),
        cmocka_unit_test(culling_never_drops_a_face_that_shows_and_drops_many_that_do_not),
        cmocka_unit_test(a_framing_camera_holds_all_of_the_build_and_little_else),
        cmocka_unit_test(a_scene_forgets_the_grids_that_have_gone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

#include "physics/box_merge.h"
#include "physics/mass.h"
#include "physics/physics.h"
#include "platform/thread.h"
#include "support/bricks.h"
#include "support/test.h"
#include "world/builder.h"
#include "world/query.h"
#include "world/value.h"

typedef struct {
    Int3 site;
    Vec3 top; // where the top microbrick came to rest, from the site
} Stack;

// Drops four microbricks onto a shelf that is one thick.
static void build_stack(void *context)
{
    Stack *stack = context;
    World *world = world_create();
    place_brick(world, GRID_MAIN, brick_of(world, "PB_DefaultMicroBrick", int3(20, 20, 1), stack->site));
    Physics *physics = physics_create(world, CONTACTS_OF_A_CLIENT);
    Collider *microbrick = collider_box(vec3(1, 1, 1));
    BodyId top = 0;
    for (int32_t level = 0; level < 4; level++) {
        const Pose pose = {vec3_of(int3_add(stack->site, int3(0, 0, 3 + 2 * level))), quat_identity()};
        top = body_create(
            physics_space(physics),
            &(BodyDef){BODY_LOOSE, microbrick, pose, mass_of_box(0.25F, vec3(1, 1, 1)), .is_small = true});
        for (int tick = 0; tick < 60; tick++)
            physics_step(physics);
    }
    stack->top = vec3_sub(body_motion(physics_space(physics), top).pose.position, vec3_of(stack->site));
    collider_release(microbrick);
    physics_destroy(physics);
    world_destroy(world);
}

// It comes first, so that the threads race to set Jolt up.
TEST(microbricks_stack_at_the_origin_and_at_the_boundary_in_worlds_side_by_side)
{
    const int32_t far = LIMIT_BOUNDARY - 100;
    Stack stacks[] = {
        {.site = int3(0, 0, 50)}, {.site = int3(far, -far, 50)}, {.site = int3(-far, far, far)}};
    Thread *threads[COUNT_OF(stacks)];
    for (size_t i = 0; i < COUNT_OF(stacks); i++)
        threads[i] = thread_start(build_stack, &stacks[i]);
    for (size_t i = 0; i < COUNT_OF(stacks); i++)
        thread_join(threads[i]);
    for (size_t i = 0; i < COUNT_OF(stacks); i++) {
        assert_float_equal(stacks[i].top.z, 8 - 2 * PENETRATION_SLOP, 2 * PENETRATION_SLOP + 0.05);
        assert_true(hypotf(stacks[i].top.x, stacks[i].top.y) < 0.5F);
    }
}

static bool covers(const BoxList *boxes, Int3 cell)
{
    for (size_t i = 0; i < boxes->count; i++)
        if (box_overlaps(boxes->items[i], (Box){cell, int3_add(cell, int3(1, 1, 1))}))
            return true;
    return false;
}

TEST(merged_boxes_fill_the_same_space)
{
    Random random = {1};
    for (int round = 0; round < 30; round++) {
        BoxList boxes = {0}, merged;
        for (int i = 0; i < 150; i++) {
            const int32_t bits = random_between(&random, 0, 4095);
            const Int3 corner = int3(bits & 7, bits >> 3 & 7, bits >> 6 & 3);
            array_push(&boxes,
                       (Box){corner, int3_add(corner, int3(1 + (bits >> 8 & 3), 1 + (bits >> 10 & 1), 1))});
        }
        array_copy(&merged, &boxes);
        boxes_merge(&merged);
        assert_true(merged.count < boxes.count);
        for (int32_t i = 0; i < 12 * 10 * 5; i++)
            assert_int_equal(covers(&merged, int3(i % 12, i / 12 % 10, i / 120)),
                             covers(&boxes, int3(i % 12, i / 12 % 10, i / 120)));
        array_free(&boxes);
        array_free(&merged);
    }
}

TEST(a_solid_block_of_bricks_becomes_one_box)
{
    BoxList boxes = {0};
    for (int32_t i = 0; i < 1000; i++)
        array_push(&boxes, box_around(int3(i % 10 * 20, i / 10 % 10 * 10, i / 100 * 12), int3(10, 5, 6)));
    boxes_merge(&boxes);
    assert_int_equal(boxes.count, 1);
    assert_true(box_equal(boxes.items[0], (Box){int3(-10, -5, -6), int3(190, 95, 114)}));
    array_free(&boxes);
}

// The height of what a tiny probe meets on its way down from z = 200.
static float surface_under(Physics *physics, float x, float y)
{
    Collider *probe = collider_box(vec3(0.01F, 0.01F, 0.01F));
    Touch touch = {0};
    assert_true(physics_sweep(physics, probe, (Ray){vec3(x, y, 200), vec3(0, 0, -1)}, 250, &touch));
    collider_release(probe);
    return 200 - touch.distance;
}

TEST(every_shape_in_every_orientation_is_solid_where_rays_hit_it)
{
    Random random = {2};
    int hits = 0, disagreements = 0;
    for (size_t row = 0; row < shape_count(); row++) {
        const Shape *shape = shape_at(row);
        World *world = world_create();
        const Int3 half = int3(20, 30, 12);
        Brick brick = {int3(64, 64, 64), 0, traits_of(rgb_hex(0)), (Orientation)(row % ORIENTATION_COUNT)};
        assert_ok(catalog_add_kind(world_catalog(world), shape->asset, shape->step.x ? &half : NULL,
                                   &brick.kind, &error));
        place_brick(world, GRID_MAIN, brick);
        Physics *physics = physics_create(world, CONTACTS_OF_A_CLIENT);
        const Bounds bounds = world_bounds(world);
        const bool has_teeth = catalog_geometry(world_catalog(world), brick.kind)->target.plane_count;
        for (int i = 0; i < 10 && !has_teeth; i++) { // rays alone hit those
            Vec3 from = vec3_lerp(bounds.min, bounds.max, random_unit(&random));
            from.y = vec3_lerp(bounds.min, bounds.max, random_unit(&random)).y;
            from.z = 200;
            RayHit hit = {.distance = 200};
            hits += world_cast_ray(world, (Ray){from, vec3(0, 0, -1)}, 200, BRICK_STOPS_PLAYER, &hit);
            disagreements += fabsf(surface_under(physics, from.x, from.y) - (200 - hit.distance)) > 0.3F;
        }
        physics_destroy(physics);
        world_destroy(world);
    }
    assert_true(hits > 1000);
    assert_true(disagreements < hits / 100); // the probe has a width, so it catches edges that a ray misses
}

static void apply(World *world, Physics *physics, Edit *edit)
{
    ChangeList changes = {0};
    assert_ok(world_apply(world, edit, &(EditOptions){.changes = &changes}, &error));
    physics_world_changed(physics, &changes);
    array_free(&changes);
    edit_free(edit);
}

TEST(colliders_follow_edits_and_only_those_nearby_are_rebuilt)
{
    World *world = world_create();
    Brick brick = brick_of(world, "PB_DefaultBrick", int3(10, 10, 6), int3(30, 30, 30));
    const BrickId id = place_brick(world, GRID_MAIN, brick);
    Physics *physics = physics_create(world, CONTACTS_OF_A_CLIENT);
    assert_float_equal(surface_under(physics, 30, 30), 36, 0.05);
    assert_float_equal(surface_under(physics, 300, 30), 0, 0.05);
    const uint64_t built = physics_stats(physics).regions_built;

    Edit edit = {0};
    brick.traits.flags &= (uint16_t)~BRICK_STOPS_PLAYER;
    edit_change(&edit, id, &brick);
    apply(world, physics, &edit);
    assert_float_equal(surface_under(physics, 30, 30), 0, 0.05);
    assert_float_equal(surface_under(physics, 300, 30), 0, 0.05);
    assert_int_equal(physics_stats(physics).regions_built, built + 1);

    for (int tick = 0; tick < 200; tick++)
        physics_step(physics);
    assert_int_equal(physics_stats(physics).regions, 0);
    physics_destroy(physics);
    world_destroy(world);
}

TEST(another_grid_is_solid_at_its_pose_and_moves_with_its_entity)
{
    Builder *builder = builder_create(NULL);
    Entity entity = {.index = 2, .pose = {vec3(500, 0, 50), quat_about(vec3(0, 0, 1), PI / 4)}};
    Brick beam = {int3(100, 0, 0), 0, traits_of(rgb_hex(0)), ORIENTATION_UPRIGHT};
    assert_ok(catalog_add_kind(builder_catalog(builder), "PB_DefaultBrick", &(Int3){{100, 5, 6}}, &beam.kind,
                               &error));
    assert_ok(builder_add_entity(builder, &entity, &error));
    assert_ok(builder_add_brick(builder, 2, &beam, NULL, &error));
    World *world = builder_finish(builder);
    Physics *physics = physics_create(world, CONTACTS_OF_A_CLIENT);
    assert_float_equal(surface_under(physics, 600, 100), 56, 0.05);
    assert_float_equal(surface_under(physics, 600, 0), 0, 0.05);

    Edit edit = {0};
    entity.pose.rotation = quat_identity();
    edit_put_entity(&edit, &entity);
    apply(world, physics, &edit);
    assert_float_equal(surface_under(physics, 600, 100), 0, 0.05);
    assert_float_equal(surface_under(physics, 600, 0), 56, 0.05);
    physics_destroy(physics);
    world_destroy(world);
}

TEST(wheels_and_balls_are_solid_at_their_scale_and_a_closed_microchip_is_not)
{
    World *world = world_create();
    Entity ball = entity_of(world, 2, "Entity_Ball", vec3(0, 0, 50));
    place_entity(world, ball);
    place_entity(world, entity_of(world, 3, "Entity_Wheel_Truck", vec3(300, 0, 50)));
    place_entity(world, entity_of(world, 4, "Entity_MicrochipDynamicBrickGrid", vec3(600, 0, 50)));
    place_brick(world, 4, brick_of(world, "PB_DefaultBrick", int3(5, 5, 6), int3(0, 0, 0)));
    Physics *physics = physics_create(world, CONTACTS_OF_A_CLIENT);
    const float radius = surface_under(physics, 0, 0) - 50;
    assert_true(radius > 5);
    assert_float_equal(surface_under(physics, 308, 0), 54, 0.1);
    assert_float_equal(surface_under(physics, 600, 0), 0, 0.05);

    ValueWriter writer = {0};
    value_begin(&writer, NULL, value_struct("Ball"));
    value_put(&writer, "Scale", value_real(VALUE_F64, 2));
    value_end(&writer);
    ball.data = value_finish(&writer);
    Edit edit = {0};
    edit_put_entity(&edit, &ball);
    blob_release(ball.data);
    edit_remove_entity(&edit, 3);
    apply(world, physics, &edit);
    assert_float_equal(surface_under(physics, 0, 0), 50 + 2 * radius, 0.1);
    assert_float_equal(surface_under(physics, 308, 0), 0, 0.05);
    physics_destroy(physics);
    world_destroy(world);
}

// A ray that leans by next to nothing takes the long way, through Jolt.
TEST(a_drop_onto_a_plain_floor_ends_where_a_full_sweep_does)
{
    Random random = {11};
    World *world = world_create();
    for (int i = 0; i < 400; i++) {
        Brick brick = brick_at_random(world_catalog(world), &random, 200);
        Edit edit = {0};
        edit_add(&edit, GRID_MAIN, &brick);
        (void)!world_apply(world, &edit, NULL, NULL); // some overlap
        edit_free(&edit);
    }
    Physics *physics = physics_create(world, CONTACTS_OF_A_CLIENT);
    Collider *walker = collider_cylinder(9, 24, 0.5F);
    int landings = 0;
    for (int i = 0; i < 4000; i++) {
        const Vec3 from = vec3(400 * random_unit(&random) - 200, 400 * random_unit(&random) - 200,
                               25 + 200 * random_unit(&random));
        if (physics_overlaps(physics, walker, from))
            continue;
        Touch straight = {0}, leaning = {0};
        const bool lands = physics_sweep(physics, walker, (Ray){from, vec3(0, 0, -1)}, 40, &straight);
        assert_int_equal(lands,
                         physics_sweep(physics, walker, (Ray){from, vec3(1e-9F, 0, -1)}, 40, &leaning));
        assert_float_equal(straight.distance, leaning.distance, 0.02);
        landings += lands && straight.is_on_face && straight.normal.z == 1;
    }
    assert_true(landings > 300);
    collider_release(walker);
    physics_destroy(physics);
    world_destroy(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(microbricks_stack_at_the_origin_and_at_the_boundary_in_worlds_side_by_side),
        cmocka_unit_test(a_drop_onto_a_plain_floor_ends_where_a_full_sweep_does),
        cmocka_unit_test(merged_boxes_fill_the_same_space),
        cmocka_unit_test(a_solid_block_of_bricks_becomes_one_box),
        cmocka_unit_test(every_shape_in_every_orientation_is_solid_where_rays_hit_it),
        cmocka_unit_test(colliders_follow_edits_and_only_those_nearby_are_rebuilt),
        cmocka_unit_test(another_grid_is_solid_at_its_pose_and_moves_with_its_entity),
        cmocka_unit_test(wheels_and_balls_are_solid_at_their_scale_and_a_closed_microchip_is_not),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

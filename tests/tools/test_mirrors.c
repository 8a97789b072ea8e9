// Turning and mirroring builds, for every shape in every orientation.
#include "formats/save.h"
#include "platform/file.h"
#include "workshop.h"
#include "world/convex.h"
#include "world/survey.h"

#include <string.h>

// One brick in each orientation, high above the ground and off any lattice. Their ids count from 1.
static World *build_of(Random *random, size_t shape)
{
    World *world = world_create();
    for (int turned = 0; turned < ORIENTATION_COUNT; turned++) {
        Int3 position = int3(turned % 3 * 700, turned / 3 % 4 * 700, 5000 + turned / 12 * 700);
        for (int axis = 0; axis < 3; axis++)
            position.axis[axis] += random_between(random, -20, 20);
        assert_int_equal(put(world, GRID_MAIN, random_piece(random, shape, (Orientation)turned), position),
                         turned + 1);
    }
    return world;
}

TEST(four_quarter_turns_and_two_mirrors_about_any_axis_are_the_identity)
{
    Random random = {1};
    for (size_t shape = 0; shape < shape_count(); shape++) {
        World *world = build_of(&random, shape);
        const uint64_t hash = world_content_hash(world, NULL);
        Selector selector = {0};
        select_all(&selector, world);
        for (int axis = 0; axis < 3; axis++) {
            const Orientation turn = quarter_turn((Side)(2 * axis), (Side)(2 * ((axis + 1) % 3)));
            for (int count = 1; count <= 4; count++) {
                shift_selection(&selector, world, selector_turn(&selector, turn));
                assert_int_equal(world_content_hash(world, NULL) == hash, count == 4);
            }
            for (int count = 1; count <= 2; count++) {
                shift_selection(&selector, world, selector_mirror(&selector, axis));
                assert_int_equal(world_content_hash(world, NULL) == hash, count == 2);
            }
        }
        selector_clear(&selector);
        world_destroy(world);
    }
}

static Solid solid_of(const World *world, BrickId id)
{
    Brick brick;
    assert_true(world_get(world, id, &brick));
    return (Solid){catalog_geometry(world_catalog(world), brick.kind), brick.position, brick.orientation};
}

// The mean of its surface's points, which moves if any part of it does. It is measured from the brick's
// centre.
static Vec3 middle_of_surface(Solid solid)
{
    Vec3 sum = {0};
    float area = 0;
    for (size_t i = 0; i < 2 * solid.geometry->faces[DETAIL_FULL].count; i++) {
        const Vec3 *corners = solid.geometry->faces[DETAIL_FULL].items[i / 2].corners;
        const Vec3 a = corners[0], b = corners[1 + i % 2], c = corners[2 + i % 2];
        const float size = vec3_length(vec3_cross(vec3_sub(b, a), vec3_sub(c, a)));
        sum = vec3_add_scaled(sum, vec3_add(a, vec3_add(b, c)), size / 3);
        area += size;
    }
    return orient_vec3(solid.orientation, vec3_scale(sum, 1 / area));
}

static Vec3 flipped(Vec3 point, int axis)
{
    point.axis[axis] = -point.axis[axis];
    return point;
}

// To the nearest face, with the brick's centre at the origin.
static float distance_along(Solid solid, Ray ray)
{
    const Orientation back = orientation_inverse(solid.orientation);
    const Vec3 origin = orient_vec3(back, ray.origin), way = orient_vec3(back, ray.direction);
    float nearest = 2000;
    for (size_t i = 0; i < solid.geometry->faces[DETAIL_FULL].count; i++) {
        const Vec3 *corners = solid.geometry->faces[DETAIL_FULL].items[i].corners;
        const Vec3 normal = vec3_cross(vec3_sub(corners[1], corners[0]), vec3_sub(corners[2], corners[0]));
        const float distance = vec3_dot(normal, vec3_sub(corners[0], origin)) / vec3_dot(normal, way);
        bool is_hit = distance > 0 && distance < nearest;
        for (int edge = 0; edge < 4 && is_hit; edge++)
            is_hit =
                vec3_dot(normal,
                         vec3_cross(vec3_sub(corners[(edge + 1) % 4], corners[edge]),
                                    vec3_sub(vec3_add_scaled(origin, way, distance), corners[edge]))) >= 0;
        nearest = is_hit ? distance : nearest;
    }
    return nearest;
}

// Rays that are each other's mirror images hit at the same distance, but for a few that graze an edge.
static int count_unlike_rays(Random *random, Solid solid, Solid image, int axis, Vec3 half)
{

    int unlike = 0;
    for (int i = 0; i < 8; i++) {
        const Vec3 at = random_point(random, vec3(0, 0, 0), half);
        const Vec3 way = vec3_normalize(random_point(random, vec3(0, 0, 0), vec3(1, 1, 1)));
        const Ray ray = {vec3_add_scaled(at, way, -600), way};
        const Ray mirrored = {flipped(ray.origin, axis), flipped(way, axis)};
        unlike += fabsf(distance_along(solid, ray) - distance_along(image, mirrored)) > 0.1F;
    }
    return unlike;
}

static void check_image(Random *random, const World *world, const World *image, Shift mirror, int axis,
                        const Shape *shape)
{
    const bool is_exact = shape_reflection(shape).is_exact;
    int unlike = 0;
    for (BrickId id = 1; id <= ORIENTATION_COUNT; id++) {
        Brick brick, other;
        assert_true(world_get(world, id, &brick) && world_get(image, id, &other));
        const Box box = brick_box(world_catalog(world), &brick);
        assert_true(box_equal(shift_box(mirror, box), brick_box(world_catalog(image), &other)));
        if (!is_exact)
            continue;
        const Vec3 wanted = flipped(middle_of_surface(solid_of(world, id)), axis);
        if (vec3_length(vec3_sub(wanted, middle_of_surface(solid_of(image, id)))) > 0.02F)
            fail_msg("%s in orientation %d does not look like its image", shape->asset, id - 1);
        unlike += count_unlike_rays(random, solid_of(world, id), solid_of(image, id), axis,
                                    vec3_scale(vec3_of(int3_sub(box.max, box.min)), 0.5F));
    }
    if (unlike > 1)
        fail_msg("%s differs from its image along %d rays", shape->asset, unlike);
}

TEST(a_mirrored_build_is_the_mirror_image)
{
    Random random = {2};
    for (size_t shape = 0; shape < shape_count(); shape++) {
        World *world = build_of(&random, shape);
        for (int axis = 0; axis < 3; axis++) {
            World *image = world_copy(world);
            Selector selector = {0};
            select_all(&selector, image);
            const Box bounds = selector.bounds;
            const Shift mirror = selector_mirror(&selector, axis);
            shift_selection(&selector, image, mirror);
            assert_true(box_equal(selector.bounds, bounds));
            check_image(&random, world, image, mirror, axis, shape_at(shape));
            selector_clear(&selector);
            world_destroy(image);
        }
        world_destroy(world);
    }
}

TEST(the_manual_names_just_the_shapes_that_have_no_exact_image)
{
    char *path = source_path("docs/shapes.md");
    Buffer manual = {0};
    assert_ok(file_read(path, 1 << 20, &manual, &error));
    array_push(&manual, 0);
    const char *section = strstr((char *)manual.items, "## Mirrors"),
               *end = section ? strstr(section, "\n## ") : NULL;
    assert_non_null(end);
    int wrong = 0;
    for (size_t i = 0; i < shape_count(); i++) {
        char name[128];
        snprintf(name, sizeof name, "`%s`", shape_at(i)->asset);
        if (shape_reflection(shape_at(i)).is_exact !=
            (memmem(section, (size_t)(end - section), name, strlen(name)) != NULL))
            continue;
        print_error("%s\n", name);
        wrong++;
    }
    assert_int_equal(wrong, 0);
    array_free(&manual);
    free(path);
}

static Vec3 place_in_world(const World *world, BrickId id)
{
    GridId grid;
    const BrickState state = world_brick_state(world, id, &grid);
    return pose_apply(world_grid_pose(world, grid), vec3_of(state.brick.position));
}

TEST(a_real_machine_is_mirrored_with_its_moving_parts_and_keeps_its_wires)
{
    char *path = shared_path("corpus/prefab-elevator.brz");
    World *world;
    assert_ok(world_load(path, NULL, &world, NULL, &error));
    assert_ok(world_settle(world, &error));
    World *image = world_copy(world);
    Selector selector = {0};
    select_all(&selector, image);
    const Shift mirror = selector_mirror(&selector, 1);
    shift_selection(&selector, image, mirror);
    assert_true(count_wires(world) > 0 && count_joints(world) > 0);
    assert_int_equal(count_wires(image), count_wires(world));
    assert_int_equal(count_joints(image), count_joints(world));
    CellList cells = world_cells(world);
    for (size_t i = 0; i < cells.count; i++)
        for (uint32_t row = 0; row < cells.items[i]->count; row++) {
            const BrickId id = cells.items[i]->ids[row];
            const Vec3 wanted = vec3_add(flipped(place_in_world(world, id), 1), vec3_of(mirror.offset));
            assert_true(vec3_length(vec3_sub(wanted, place_in_world(image, id))) < 0.05F);
        }
    array_free(&cells);
    selector_clear(&selector);
    world_destroy(image);
    world_destroy(world);
    free(path);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(four_quarter_turns_and_two_mirrors_about_any_axis_are_the_identity),
        cmocka_unit_test(a_mirrored_build_is_the_mirror_image),
        cmocka_unit_test(the_manual_names_just_the_shapes_that_have_no_exact_image),
        cmocka_unit_test(a_real_machine_is_mirrored_with_its_moving_parts_and_keeps_its_wires),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

#include "support/test.h"
#include "world/convex.h"
#include "world/geometry_checks.h"

static const char *const assets[] = {
    "PB_DefaultBrick",
    "PB_DefaultRamp",
    "PB_DefaultRampInnerCorner",
    "PB_DefaultRampCrestCorner",
    "PB_DefaultArch",
    "PB_DefaultPole",
    "PB_DefaultMicroWedge",
    "PB_DefaultMicroWedgeInnerCorner",
    "PB_DefaultMicroWedgeTriangleCorner",
    "PB_DefaultMicroWedgeHalfInnerCorner",
    "B_1x_Octo_90Deg",
    "B_1x1f_Inverse_Tile_Corner",
    "B_Pumpkin",
};

typedef struct {
    Geometry *geometry;
    Int3 half;
    Solid solid;
} Placed;

static Placed random_brick(Random *random, Int3 near)
{
    Placed brick;
    for (int axis = 0; axis < 3; axis++) {
        brick.half.axis[axis] = random_between(random, 3, 16);
        brick.solid.position.axis[axis] = near.axis[axis] + random_between(random, -10, 10);
    }
    brick.geometry = geometry_of_asset(assets[random_next(random) % COUNT_OF(assets)], brick.half);
    brick.solid.geometry = brick.geometry;
    brick.solid.orientation = (Orientation)random_between(random, 0, ORIENTATION_COUNT - 1);
    return brick;
}

static double depth_at(Solid solid, Vec3 point)
{
    const Vec3 local =
        orient_vec3(orientation_inverse(solid.orientation), vec3_sub(point, vec3_of(solid.position)));
    return depth_in_pieces(solid.geometry, precise_of(local));
}

// The greatest depth in both solids among the points of a lattice over the boxes' common part.
static double deepest_shared_sample(const Placed *a, const Placed *b)
{
    const Box first = box_around(a->solid.position, orient_extents(a->solid.orientation, a->half));
    const Box second = box_around(b->solid.position, orient_extents(b->solid.orientation, b->half));
    const Int3 min = int3_max(first.min, second.min), max = int3_min(first.max, second.max);
    double deepest = -INFINITY;
    for (int32_t x = min.x; x < max.x; x++)
        for (int32_t y = min.y; y < max.y; y++)
            for (int32_t z = min.z; z < max.z && deepest < 0.01; z++) {
                const Vec3 point = vec3_add(vec3_of(int3(x, y, z)), vec3(0.5F, 0.5F, 0.5F));
                deepest = fmax(deepest, fmin(depth_at(a->solid, point), depth_at(b->solid, point)));
            }
    return deepest;
}

TEST(overlap_agrees_with_point_sampling_in_every_orientation_and_place)
{
    Random random = {1};
    int overlapping = 0, apart_in_shared_space = 0;
    for (int i = 0; i < 1500; i++) {
        Placed a = random_brick(&random, int3(0, 0, 0)), b = random_brick(&random, int3(8, 0, 0));
        const bool overlaps = solids_overlap(a.solid, b.solid);
        const double deepest = deepest_shared_sample(&a, &b);
        // Any shared point is within half a lattice diagonal of a sample.
        assert_true(overlaps ? deepest > -0.87 : deepest < 0.01);
        overlapping += overlaps;
        apart_in_shared_space += !overlaps && isfinite(deepest);

        const Int3 far = int3((1 << 24) - 41, -(1 << 24) + 43, (1 << 24) - 47);
        a.solid.position = int3_add(a.solid.position, far);
        b.solid.position = int3_add(b.solid.position, far);
        assert_int_equal(solids_overlap(b.solid, a.solid), overlaps);
        geometry_destroy(a.geometry);
        geometry_destroy(b.geometry);
    }
    assert_true(overlapping > 300 && apart_in_shared_space > 100);
}

// Puts the two in one box, the second turned every way, and counts the ways in which they fit. In each, the
// second must collide after a single step toward the first.
static int ways_to_share_a_box(const char *first, const char *second, Int3 half, Orientation whole)
{
    Geometry *fixed = geometry_of_asset(first, half);
    int ways = 0;
    for (int turn = 0; turn < ORIENTATION_COUNT; turn++) {
        Geometry *turned =
            geometry_of_asset(second, orient_extents(orientation_inverse((Orientation)turn), half));
        const Solid a = {fixed, int3(0, 0, 0), whole};
        Solid b = {turned, int3(0, 0, 0), orientation_compose(whole, (Orientation)turn)};
        if (!solids_overlap(a, b)) {
            ways++;
            b.position = orient_int3(whole, int3(-1, -1, -1));
            assert_true(solids_overlap(a, b));
        }
        geometry_destroy(turned);
    }
    geometry_destroy(fixed);
    return ways;
}

TEST(complementary_shapes_share_a_box_at_any_size)
{
    static const Int3 sizes[] = {
        {{1, 1, 1}}, {{3, 7, 2}}, {{500, 1, 33}}, {{65535, 65521, 65519}}, {{65535, 3, 1000}}};
    for (size_t i = 0; i < COUNT_OF(sizes); i++)
        for (size_t turn = i; turn < ORIENTATION_COUNT; turn += 5) {
            const Orientation whole = (Orientation)turn;
            // As many ways as the second shape has symmetries.
            assert_int_equal(
                ways_to_share_a_box("PB_DefaultMicroWedge", "PB_DefaultMicroWedge", sizes[i], whole), 2);
            assert_int_equal(
                ways_to_share_a_box("PB_DefaultMicroRamp", "PB_DefaultSideWedge", sizes[i], whole), 2);
            assert_int_equal(ways_to_share_a_box("PB_DefaultMicroWedgeOuterCorner",
                                                 "PB_DefaultMicroWedgeTriangleCorner", sizes[i], whole),
                             3);
            assert_int_equal(ways_to_share_a_box("PB_DefaultMicroWedgeInnerCorner",
                                                 "PB_DefaultMicroWedgeCorner", sizes[i], whole),
                             1);
            assert_int_equal(ways_to_share_a_box("PB_DefaultMicroBrick", "PB_DefaultMicroWedgeTriangleCorner",
                                                 sizes[i], whole),
                             0);
        }
}

TEST(hollows_hold_what_fits_them)
{
    Geometry *corner = geometry_of_asset("B_1x1f_Tile_Corner", int3(5, 5, 2));
    Geometry *inverse = geometry_of_asset("B_1x1f_Inverse_Tile_Corner", int3(5, 5, 2));
    Geometry *frame = geometry_of_asset("B_2x4_Door_Frame", int3(10, 20, 36));
    Geometry *door = geometry_of_asset("PB_DefaultMicroBrick", int3(1, 18, 33));
    const Orientation up = ORIENTATION_UPRIGHT;
    assert_false(solids_overlap((Solid){corner, int3(0, 0, 0), up}, (Solid){inverse, int3(0, 0, 0), up}));
    assert_true(solids_overlap((Solid){corner, int3(1, 0, 0), up}, (Solid){inverse, int3(0, 0, 0), up}));
    assert_false(solids_overlap((Solid){frame, int3(0, 0, 0), up}, (Solid){door, int3(0, 0, 1), up}));
    assert_true(solids_overlap((Solid){frame, int3(0, 0, 0), up}, (Solid){door, int3(0, 0, 0), up}));
    geometry_destroy(corner);
    geometry_destroy(inverse);
    geometry_destroy(frame);
    geometry_destroy(door);
}

// Tetrahedra often pass edge to edge, with no face of either lying between them.
TEST(edges_that_pass_each_other_do_not_overlap)
{
    Geometry *wedge = geometry_of_asset("PB_DefaultMicroWedgeTriangleCorner", int3(10, 10, 10));
    const Solid first = {wedge, int3(0, 0, 0), ORIENTATION_UPRIGHT};
    Random random = {3};
    int passes = 0;
    for (int i = 0; i < 400; i++) {
        const Placed a = {wedge, int3(10, 10, 10), first};
        Placed b = a;
        b.solid.orientation = (Orientation)(i % ORIENTATION_COUNT);
        for (int axis = 0; axis < 3; axis++)
            b.solid.position.axis[axis] = random_between(&random, -14, 14);
        const bool is_clearly_apart = deepest_shared_sample(&a, &b) < -0.87;
        assert_false(is_clearly_apart && solids_overlap(a.solid, b.solid));
        passes += is_clearly_apart;
    }
    assert_true(passes > 50);
    geometry_destroy(wedge);
}

TEST(a_ray_stops_where_marching_first_enters_the_solid)
{
    Random random = {2};
    int hits = 0;
    for (int i = 0; i < 1000; i++) {
        const Placed brick = random_brick(&random, int3(0, 0, 0));
        const Vec3 direction = vec3_normalize(precise_round(random_point_in(&random, int3(1, 1, 1))));
        const Vec3 through = vec3_add(vec3_of(brick.solid.position),
                                      precise_round(random_point_in(&random, int3(12, 12, 12))));
        const Ray ray = {vec3_add_scaled(through, direction, -50), direction};
        float distance = 100;
        Vec3 normal;
        if (solid_cast_ray(brick.solid, 0, ray, 100, &distance, &normal)) {
            const Vec3 point = vec3_add_scaled(ray.origin, direction, distance);
            assert_true(fabs(depth_at(brick.solid, point)) < 1e-3);
            assert_true(vec3_dot(normal, direction) < 0);
            assert_true(depth_at(brick.solid, vec3_add_scaled(point, normal, 0.01F)) < 0);
            assert_false(solid_cast_ray(brick.solid, 0, ray, distance - 0.01F, &(float){0}, &normal));
            hits++;
        }
        for (int step = 0; (float)step < distance * 2; step++)
            assert_true(depth_at(brick.solid, vec3_add_scaled(ray.origin, direction, (float)step / 2)) <
                        1e-3);
        geometry_destroy(brick.geometry);
    }
    assert_true(hits > 300 && hits < 900);
}

TEST(a_ray_finds_a_far_ramp_and_ignores_it_from_inside)
{
    Geometry *ramp = geometry_of_asset("PB_DefaultMicroRamp", int3(10, 10, 10));
    const int32_t far = (1 << 24) - 100;
    const Solid solid = {ramp, int3(far, 0, 0), ORIENTATION_UPRIGHT + 1}; // falls toward +Y
    float distance = 0;
    Vec3 normal = {0};
    assert_true(
        solid_cast_ray(solid, 0, (Ray){vec3((float)far, 4, 50), vec3(0, 0, -1)}, 100, &distance, &normal));
    assert_float_equal(distance, 54, 1e-4);
    assert_true(vec3_length(vec3_sub(normal, vec3_normalize(vec3(0, 1, 1)))) < 1e-6F);
    assert_false(
        solid_cast_ray(solid, 0, (Ray){vec3((float)far, -4, -4), vec3(0, 0, -1)}, 100, &distance, &normal));
    assert_false(
        solid_cast_ray(solid, 0, (Ray){vec3((float)far, 11, 50), vec3(0, 0, -1)}, 100, &distance, &normal));
    geometry_destroy(ramp);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(overlap_agrees_with_point_sampling_in_every_orientation_and_place),
        cmocka_unit_test(complementary_shapes_share_a_box_at_any_size),
        cmocka_unit_test(hollows_hold_what_fits_them),
        cmocka_unit_test(edges_that_pass_each_other_do_not_overlap),
        cmocka_unit_test(a_ray_stops_where_marching_first_enters_the_solid),
        cmocka_unit_test(a_ray_finds_a_far_ramp_and_ignores_it_from_inside),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

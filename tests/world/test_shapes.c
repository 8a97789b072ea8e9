#include "support/test.h"
#include "world/geometry_checks.h"

#include <stdio.h>
#include <string.h>

// A row of the table at one size.
typedef struct {
    const char *asset;
    Int3 half;
    const Geometry *geometry;
} Sample;

#define expect(sample, condition) \
    do { \
        if (!(condition)) \
            fail_msg("%s at %d %d %d: %s", (sample)->asset, (sample)->half.x, (sample)->half.y, \
                     (sample)->half.z, #condition); \
    } while (0)

// Floats are this coarse at the far corner of the box.
static double slack_of(const Sample *sample)
{
    return 2e-3 + 3e-6 * (double)vec3_length(vec3_of(sample->half));
}

static void expect_in_box(const Sample *sample, Vec3 point)
{
    for (int axis = 0; axis < 3; axis++)
        expect(sample, fabsf(point.axis[axis]) <= (float)sample->half.axis[axis]);
}

static void check_face(const Sample *sample, const Face *face)
{
    const Precise normal = precise_normalize(face_area_vector(face));
    bool is_on_side[SIDE_COUNT] = {true, true, true, true, true, true};
    for (int i = 0; i < 4; i++) {
        const Precise corner = precise_of(face->corners[i]), next = precise_of(face->corners[(i + 1) % 4]);
        const Precise edge = precise_sub(next, corner),
                      onward = precise_sub(precise_of(face->corners[(i + 2) % 4]), next);
        const double turn = precise_dot(precise_cross(edge, onward), normal);
        expect_in_box(sample, face->corners[i]);
        expect(sample, fabs(precise_dot(edge, normal)) <= slack_of(sample));
        expect(sample, i == 0 ? turn > 0
                              : turn >= -slack_of(sample) * (precise_length(edge) + precise_length(onward)));
        expect(sample, fabsf(vec3_length(face->normals[i]) - 1) < 1e-4F);
        expect(sample, precise_dot(precise_of(face->normals[i]), normal) > 0);
        expect(sample, precise_length(edge) > 0 || !(face->bevels >> i & 1));
        for (int side = 0; side < SIDE_COUNT; side++) {
            const int axis = side / 2;
            const double sign = side & 1 ? -1 : 1;
            is_on_side[side] &=
                corner.axis[axis] * sign == sample->half.axis[axis] && normal.axis[axis] * sign > 0;
        }
    }
    for (int side = 0; side < SIDE_COUNT; side++)
        expect(sample, is_on_side[side] == (face->side == side));
    if (face->surface == SURFACE_STUDS || face->surface == SURFACE_UNDERSIDE)
        expect(sample, (normal.x == 0) + (normal.y == 0) + (normal.z == 0) == 2);
}

// Each plane must touch its piece and have all of it behind, and together they must close it.
static void check_piece(const Sample *sample, const ConvexPiece *piece)
{
    const Geometry *geometry = sample->geometry;
    const Vec3 *points = geometry->points.items + piece->first_point;
    expect(sample, piece->point_count >= 4 && piece->plane_count >= 4 && piece->edge_count >= 3);
    for (uint32_t i = 0; i < piece->point_count; i++) {
        int planes_here = 0;
        for (uint32_t j = 0; j < piece->plane_count; j++) {
            const Plane *plane = &geometry->planes.items[piece->first_plane + j];
            const double height =
                precise_dot(precise_of(plane->normal), precise_of(points[i])) - (double)plane->offset;
            expect(sample, height <= slack_of(sample));
            planes_here += height >= -slack_of(sample);
        }
        expect(sample, planes_here >= 3);
        expect_in_box(sample, points[i]);
    }
}

static bool face_holds(const Face *face, Precise point)
{
    const Precise normal = precise_normalize(face_area_vector(face));
    for (int i = 0; i < 4; i++) {
        const Precise corner = precise_of(face->corners[i]), offset = precise_sub(point, corner);
        const Precise along = precise_normalize(precise_sub(precise_of(face->corners[(i + 1) % 4]), corner));
        if (fabs(precise_dot(offset, normal)) > 1e-3 ||
            precise_dot(precise_cross(along, offset), normal) < -1e-3)
            return false;
    }
    return true;
}

static bool is_covered(const Sample *sample, Detail detail, Side facing, int surface_or_any, Precise point)
{
    for (size_t i = 0; i < sample->geometry->faces[detail].count; i++) {
        const Face *face = &sample->geometry->faces[detail].items[i];
        if ((surface_or_any < 0
                 ? face->side == facing
                 : face->surface == surface_or_any && side_nearest(face->normals[0]) == facing) &&
            face_holds(face, point))
            return true;
    }
    return false;
}

static void check_full_sides(const Sample *sample, Detail detail, Random *random)
{
    for (int side = 0; side < SIDE_COUNT; side++)
        for (int i = 0; i < 12 && sample->geometry->full_sides >> side & 1; i++) {
            Precise point = random_point_in(random, sample->half);
            const int axis = side / 2;
            point.axis[axis] = side & 1 ? -sample->half.axis[axis] : sample->half.axis[axis];
            expect(sample, is_covered(sample, detail, (Side)side, -1, point));
        }
}

static void check_stud_grid(const Sample *sample, const StudGrid *grid)
{
    const int u = (grid->side / 2 + 1) % 3, v = (grid->side / 2 + 2) % 3;
    expect(sample, grid->counts[0] > 0 && grid->counts[1] > 0);
    for (int corner = 0; corner < 4; corner++) {
        Precise stud = precise_of(grid->first);
        stud.axis[u] += corner & 1 ? 10 * (grid->counts[0] - 1) : 0;
        stud.axis[v] += corner & 2 ? 10 * (grid->counts[1] - 1) : 0;
        expect(sample, is_covered(sample, DETAIL_FULL, grid->side, grid->surface, stud));
        expect(sample, fabs(fmod(stud.axis[u] - (double)sample->geometry->pattern_origin.axis[u], 10)) == 5);
        expect(sample, fabs(fmod(stud.axis[v] - (double)sample->geometry->pattern_origin.axis[v], 10)) == 5);
    }
}

static void check_geometry(const Sample *sample, Random *random)
{
    const Geometry *geometry = sample->geometry;
    expect(sample, geometry->faces[DETAIL_FULL].count >= 4 &&
                       geometry->faces[DETAIL_FULL].count <= GEOMETRY_MAX_FACES);
    expect(sample, geometry->faces[DETAIL_FAR].count < geometry->faces[DETAIL_FULL].count);
    expect(sample, geometry->pieces.count >= 1 && geometry->pieces.count <= 24);
    for (int detail = 0; detail < DETAIL_COUNT && geometry->faces[detail].count > 0; detail++) {
        for (size_t i = 0; i < geometry->faces[detail].count; i++)
            check_face(sample, &geometry->faces[detail].items[i]);
        check_full_sides(sample, (Detail)detail, random);
    }
    for (size_t i = 0; i < geometry->pieces.count; i++)
        check_piece(sample, &geometry->pieces.items[i]);
    for (size_t i = 0; i < geometry->stud_grids.count; i += 1 + i / 16)
        check_stud_grid(sample, &geometry->stud_grids.items[i]);
}

static void check_shape(const Shape *shape, Int3 half, Random *random)
{
    Geometry *geometry = shape_geometry(shape, half);
    const Sample sample = {shape->asset, half, geometry};
    check_geometry(&sample, random);
    if (shape->is_box) {
        expect(&sample, geometry->full_sides == 0x3f && geometry->faces[DETAIL_FULL].count == 6);
        for (int side = 0; side < SIDE_COUNT; side++)
            expect(&sample, geometry->faces[DETAIL_FULL].items[side].side == side);
    }
    geometry_destroy(geometry);
}

static Int3 random_size(Random *random, int32_t least, int32_t most)
{
    Int3 half;
    for (int axis = 0; axis < 3; axis++)
        half.axis[axis] = random_between(random, least, most);
    return half;
}

TEST(every_shape_is_sound_at_any_size)
{
    Random random = {1};
    for (size_t row = 0; row < shape_count(); row++) {
        const Shape *shape = shape_at(row);
        check_shape(shape, shape->size, &random);
        for (int ends = 0; ends < 8; ends++)
            check_shape(shape, int3(ends & 1 ? 65535 : 1, ends & 2 ? 65535 : 1, ends & 4 ? 65535 : 1),
                        &random);
        for (int i = 0; i < (shape->step.x ? 40 : 2); i++)
            check_shape(shape, random_size(&random, 1, i % 8 == 7 ? 3000 : i % 2 ? 40 : 12), &random);
    }
}

TEST(a_size_of_zero_gives_a_flat_box_that_hides_and_stops_nothing)
{
    for (size_t row = 0; row < shape_count(); row++) {
        Geometry *geometry =
            shape_geometry(shape_at(row), int3(row % 3 ? 5 : 0, row % 3 == 1 ? 0 : 7, row % 3 == 2 ? 0 : 2));
        assert_int_equal(geometry->faces[DETAIL_FULL].count, 6);
        assert_int_equal(geometry->full_sides, 0);
        assert_int_equal(geometry->pieces.count, 0);
        geometry_destroy(geometry);
    }
}

TEST(fixed_models_are_frugal_and_have_a_far_version)
{
    for (size_t row = 0; row < shape_count(); row++) {
        const Shape *shape = shape_at(row);
        Geometry *geometry = shape_geometry(shape, shape->size);
        const Sample sample = {shape->asset, shape->size, geometry};
        const size_t near = geometry->faces[DETAIL_FULL].count, far = geometry->faces[DETAIL_FAR].count;
        expect(&sample,
               near <= (shape_category(shape) == shape_category(shape_find("PB_Gear_Axle")) ? 1000 // teeth
                        : entity_half(shape->asset).x                                       ? 320
                                                      : 220)); // few builds have many wheels
        expect(&sample, far ? far <= 44 : near <= 24);
        geometry_destroy(geometry);
    }
}

// Every ray that meets a model must meet the front of a face first, or the model has a hole or is inside out.
static void check_seen_from_outside(const Sample *sample, Detail detail, Random *random)
{
    int hits = 0, backs = 0;
    for (int i = 0; i < 1000; i++) {
        const Precise through = random_point_in(random, sample->half);
        const Precise direction = precise_normalize(random_point_in(random, int3(1, 1, 1)));
        double nearest[2] = {INFINITY, INFINITY}; // front, back
        for (size_t j = 0; j < sample->geometry->faces[detail].count; j++) {
            const Face *face = &sample->geometry->faces[detail].items[j];
            const Precise area = face_area_vector(face);
            const double climb = precise_dot(area, direction);
            const double t = precise_dot(area, precise_sub(precise_of(face->corners[0]), through)) / climb;
            const Precise point =
                precise_add(through, (Precise){{direction.x * t, direction.y * t, direction.z * t}});
            if (t < nearest[climb > 0] && face_holds(face, point))
                nearest[climb > 0] = t;
        }
        hits += isfinite(nearest[0]) || isfinite(nearest[1]);
        backs += nearest[1] < nearest[0] - 0.01;
    }
    // Leaves and far versions leave out their thinnest walls.
    if (hits < 20 || backs > hits / (detail == DETAIL_FULL ? 50 : 4))
        fail_msg("%s, detail %d: %d of %d rays saw a face from behind", sample->asset, detail, backs, hits);
}

TEST(models_show_their_outsides)
{
    Random random = {2};
    for (size_t row = 0; row < shape_count(); row++) {
        const Shape *shape = shape_at(row);
        Geometry *geometry = shape_geometry(shape, shape->size);
        for (int detail = 0; detail < DETAIL_COUNT && geometry->faces[detail].count > 0; detail++)
            check_seen_from_outside(&(Sample){shape->asset, shape->size, geometry}, (Detail)detail, &random);
        geometry_destroy(geometry);
    }
}

// Compares the faces with a volume worked out by hand, and the pieces with the faces.
static void expect_solid(const char *asset, Int3 half, double volume, double tolerance)
{
    Geometry *geometry = geometry_of_asset(asset, half);
    const Sample sample = {asset, half, geometry};
    expect(&sample, fabs(volume_of_faces(geometry) - volume) <= volume * tolerance);
    Random random = {int3_key(half)};
    for (int i = 0; i < 60; i++) {
        const Precise point = random_point_in(&random, half);
        const double depth = depth_in_pieces(geometry, point);
        expect(&sample, fabs(depth) < 1e-3 || fabs(faces_wind_around(geometry, point) - (depth > 0)) < 1e-3);
    }
    geometry_destroy(geometry);
}

#define EXACT 1e-5

TEST(ramps_and_crests_enclose_their_closed_form_volumes)
{
    Random random = {3};
    for (int i = 0; i < 25; i++) {
        const Int3 half = int3_add(random_size(&random, 0, 60), int3(6, 6, 2));
        const double x = 2.0 * half.x, y = 2.0 * half.y, rise = 2.0 * half.z - 2, lip = 2 * x * y;
        const double along_x = (x + 10) / 2 * y * rise, along_y = (y + 10) / 2 * x * rise;
        const double corner = (x * y + 100 + (x + 10) * (y + 10)) / 6 * rise;
        const struct {
            const char *asset;
            double above_lip;
        } cases[] = {
            {"PB_DefaultRamp", along_x},
            {"PB_DefaultRampInverted", along_x},
            {"PB_DefaultRampCorner", corner},
            {"PB_DefaultRampCornerInverted", corner},
            {"PB_DefaultRampInnerCorner", along_x + along_y - corner},
            {"PB_DefaultRampInnerCornerInverted", along_x + along_y - corner},
            {"PB_DefaultWedge", x * y * rise / 2},
            {"PB_DefaultRampCrest", x * y * rise / 2},
            {"PB_DefaultRampCrestEnd", x * y * rise / 3},
            {"PB_DefaultRampCrestCorner", x * y * rise / 2},
        };
        for (size_t j = 0; j < COUNT_OF(cases); j++)
            expect_solid(cases[j].asset, half, lip + cases[j].above_lip, EXACT);
    }
}

// Which corners of the box each has, as capitals below and small letters above, and its share in sixths.
static const struct {
    const char *asset, *corners;
    int sixths;
} corner_shapes[] = {
    {"PB_DefaultMicroBrick", "ABCDabcd", 6},
    {"PB_DefaultSideWedge", "ABDabd", 3},
    {"PB_DefaultSideWedgeTile", "ABDabd", 3},
    {"PB_DefaultMicroWedge", "ABDabd", 3},
    {"PB_DefaultMicroRamp", "ABCDad", 3},
    {"PB_DefaultMicroWedgeCorner", "ABCDa", 2},
    {"PB_DefaultMicroWedgeInnerCorner", "ABCDabd", 4},
    {"PB_DefaultMicroWedgeOuterCorner", "ABCDabd", 5},
    {"PB_DefaultMicroWedgeTriangleCorner", "ABDa", 1},
    {"PB_DefaultMicroWedgeHalfInnerCorner", "ABDd", 1},
    {"PB_DefaultMicroWedgeHalfInnerCornerInverted", "ABDb", 1},
    {"PB_DefaultMicroWedgeHalfOuterCorner", "ABDbd", 2},
};

static bool holds(const char *asset, Int3 half, double x, double y, double z)
{
    Geometry *geometry = geometry_of_asset(asset, half);
    const bool is_inside = depth_in_pieces(geometry, (Precise){{x, y, z}}) > -1e-3;
    geometry_destroy(geometry);
    return is_inside;
}

TEST(micro_shapes_have_their_named_corners_and_volumes)
{
    Random random = {4};
    for (size_t row = 0; row < COUNT_OF(corner_shapes) * 10; row++) {
        const size_t i = row % COUNT_OF(corner_shapes);
        const Int3 half = random_size(&random, 1, 50);
        expect_solid(corner_shapes[i].asset, half,
                     8.0 * half.x * half.y * half.z * corner_shapes[i].sixths / 6, EXACT);
        for (const char *name = "ABCDabcd"; *name; name++)
            assert_int_equal(holds(corner_shapes[i].asset, half, strchr("BCbc", *name) ? half.x : -half.x,
                                   strchr("CDcd", *name) ? half.y : -half.y, *name >= 'a' ? half.z : -half.z),
                             strchr(corner_shapes[i].corners, *name) != NULL);
    }
}

TEST(lopsided_shapes_are_not_mirrored_or_turned)
{
    // Each pair is a point in the solid, and a mirror image of it that is not.
    static const struct {
        const char *asset;
        Precise inside, outside;
    } cases[] = {
        {"PB_DefaultRamp", {{-9, 0, 9}}, {{9, 0, 9}}},
        {"PB_DefaultRampInverted", {{9, 0, 9}}, {{9, 0, -9}}},
        {"PB_DefaultRampInverted", {{-9, 0, -9}}, {{9, 0, -9}}},
        {"PB_DefaultWedge", {{-9, 0, 8}}, {{9, 0, 8}}},
        {"PB_DefaultRampCorner", {{-9, -9, 9}}, {{-9, 9, 9}}},
        {"PB_DefaultRampInnerCorner", {{-9, 9, 9}}, {{9, 9, 9}}},
        {"PB_DefaultRampCrest", {{0, 9, 9}}, {{9, 0, 9}}},
        {"PB_DefaultRampCrestEnd", {{0, 9.9, 9}}, {{0, -9.9, 9}}},
        {"PB_DefaultRampCrestCorner", {{0, -9, 9}}, {{0, 9, 9}}},
        {"PB_DefaultRampCrestCorner", {{9, 0, 9}}, {{-9, 0, 9}}},
        {"PB_DefaultMicroRoundHalf", {{-9, 9, 0}}, {{9, 9, 0}}},
        {"PB_DefaultMicroRoundCorner", {{-9, -9, 0}}, {{9, 9, 0}}},
        {"PB_RoundedCap", {{9, 0, 9}}, {{0, 9, 9}}},
        {"PB_AerodynamicSurface", {{-9, 0, 0.5}}, {{9, 0, 0.5}}},
        {"PB_AerodynamicSurfaceVertical", {{-9, 0, 9}}, {{0, -9, 9}}},
        {"B_2x2_Corner", {{-9, 9, 0}}, {{9, 9, 0}}},
        {"B_1x1f_Tile_Corner", {{-9, -9, 0}}, {{9, 9, 0}}},
        {"B_1x1f_Inverse_Tile_Corner", {{9, 9, 0}}, {{-9, -9, 0}}},
        {"B_2x_Octo_90Deg", {{0, 9, 9}}, {{9, -9, 9}}},
        {"B_2x_Octo_T", {{9, 9, 0}}, {{9, -9, 0}}},
        {"B_Seat", {{0, -7, 3}}, {{0, 7, 3}}},
        {"B_2x2_Overhang", {{9, 0, -9}}, {{-9, 0, -9}}},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const Precise in = cases[i].inside, out = cases[i].outside;
        const Sample sample = {cases[i].asset, int3(10, 10, 10), NULL};
        expect(&sample, holds(sample.asset, sample.half, in.x, in.y, in.z));
        expect(&sample, !holds(sample.asset, sample.half, out.x, out.y, out.z));
    }
    assert_true(holds("PB_DefaultArch", int3(5, 20, 12), 0, 0, 8.1));
    assert_false(holds("PB_DefaultArch", int3(5, 20, 12), 0, 0, 7.9));
    assert_true(holds("PB_DefaultArchInverted", int3(5, 20, 12), 0, 0, -8.1));
}

// The area of a unit circle's inscribed polygon, with the facets that a curve of this radius is to have.
static double faceted_circle(int32_t radius)
{
    const double facets = fmin(36, 8 + 8 * ceil(radius / 2.0));
    return facets / 2 * sin(2 * M_PI / facets);
}

static double arch_opening(double reach, double height)
{
    if (height >= reach)
        return M_PI * reach * reach / 2 + 2 * reach * (height - reach);
    const double radius = (reach * reach + height * height) / (2 * height);
    return radius * radius * asin(reach / radius) - reach * (radius - height);
}

TEST(curved_shapes_enclose_their_closed_form_volumes)
{
    Random random = {5};
    for (int i = 0; i < 24; i++) {
        const Int3 h = random_size(&random, 1, i % 2 ? 8 : 60), arch = int3_add(h, int3(0, 10, 2));
        const double eighth = (double)h.x * h.y * h.z;
        expect_solid("PB_DefaultPole", h, 2 * eighth * faceted_circle(int_max(h.x, h.y)), EXACT);
        expect_solid("PB_DefaultMicroRoundHalf", h, 2 * eighth * faceted_circle(int_max(2 * h.x, h.y)),
                     EXACT);
        expect_solid("PB_DefaultMicroRoundCorner", h, 2 * eighth * faceted_circle(2 * int_max(h.x, h.y)),
                     EXACT);
        expect_solid("PB_RoundedCap", h, eighth * (3 + 1.25 * faceted_circle(int_max(h.y, h.z))), EXACT);
        const double solid = 2.0 * arch.x * (4.0 * arch.y * arch.z - arch_opening(h.y, 2.0 * h.z));
        expect_solid("PB_DefaultArch", arch, solid, 0.008);
        expect_solid("PB_DefaultArchInverted", arch, solid, 0.008);
    }
}

TEST(simple_fixed_bricks_enclose_their_closed_form_volumes)
{
    const double octagon = 4 - 2 * 0.6 * 0.6, circle = 16 * sin(M_PI / 16);
    const struct {
        const char *asset;
        double volume;
    } cases[] = {
        {"B_2x2_Round", circle * 100 * 12},
        {"B_4x4_Round", circle * 400 * 12},
        {"B_1x1F_Octo", octagon * 25 * 4},
        {"B_2x_Octo", octagon * 100 * 20},
        {"B_2x_Octo_Cone", octagon * (100 + 50 + 25) / 3 * 20},
        {"B_1x_Octo_90Deg", octagon * 25 * 10},
        {"B_1x_Octo_T", (octagon * 2 + 2 * (0.6 * 0.6 * 0.4 + 0.6 * 0.6 * 0.6 / 3)) * 125},
        {"B_2x2_Corner", 300 * 12},
        {"B_1x1f_Tile_Corner", faceted_circle(10) * 25 * 4},
        {"B_1x1f_Inverse_Tile_Corner", (100 - faceted_circle(10) * 25) * 4},
        {"B_2x4_Door_Frame", 20 * (40 * 72 - 36 * 66)},
        {"B_2x2f_Plate_Center", 20 * 20 * 4},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        expect_solid(cases[i].asset, shape_fixed_size(cases[i].asset), cases[i].volume, EXACT);
}

static int count_cells(const Geometry *geometry, Surface surface)
{
    int count = 0;
    for (size_t i = 0; i < geometry->stud_grids.count; i++) {
        const StudGrid *grid = &geometry->stud_grids.items[i];
        count += grid->surface == surface ? grid->counts[0] * grid->counts[1] : 0;
    }
    return count;
}

static int count_bevels(const Geometry *geometry)
{
    int count = 0;
    for (size_t i = 0; i < geometry->faces[DETAIL_FULL].count; i++)
        count += __builtin_popcount(geometry->faces[DETAIL_FULL].items[i].bevels);
    return count;
}

TEST(studs_covered_sides_and_outer_edges_follow_from_the_model)
{
    enum { PX = 1, NX = 2, PY = 4, NY = 8, TOP = 16, BOTTOM = 32, ALL = 63 };
    static const struct {
        const char *asset;
        Int3 half;
        int studs, sockets, full_sides, outer_edges;
    } cases[] = {
        {"PB_DefaultBrick", {{10, 20, 6}}, 8, 8, ALL, 12},
        {"PB_DefaultBrick", {{65535, 65535, 2}}, 13107 * 13107, 13107 * 13107, ALL, 12},
        {"PB_DefaultTile", {{10, 20, 2}}, 0, 8, ALL, 12},
        {"PB_DefaultStudded", {{10, 10, 10}}, 20, 4, ALL, 12},
        {"PB_DefaultMicroBrick", {{10, 10, 10}}, 0, 0, ALL, 12},
        {"PB_DefaultRamp", {{15, 20, 6}}, 4, 12, NX | BOTTOM, 15},
        {"PB_DefaultRampInverted", {{15, 20, 6}}, 12, 4, NX | TOP, 15},
        {"PB_DefaultRampCorner", {{15, 20, 6}}, 1, 12, BOTTOM, 17},
        {"PB_DefaultRampInnerCorner", {{15, 20, 6}}, 6, 12, NX | NY | BOTTOM, 16},
        {"PB_DefaultWedge", {{10, 5, 6}}, 0, 2, NX | BOTTOM, 12},
        {"PB_DefaultSideWedge", {{15, 15, 2}}, 6, 6, NX | NY, 9},
        {"PB_DefaultMicroWedgeInnerCorner", {{2, 3, 4}}, 0, 0, NX | NY | BOTTOM, 11},
        {"PB_DefaultArch", {{5, 20, 12}}, 4, 2, PY | NY | TOP, 52},
        {"PB_DefaultArchInverted", {{5, 20, 12}}, 2, 4, PY | NY | BOTTOM, 52},
        {"PB_DefaultPole", {{1, 1, 9}}, 0, 0, 0, 32},
        {"B_4x4_Round", {{20, 20, 6}}, 12, 12, 0, 64},
        {"B_2x_Octo", {{10, 10, 10}}, 4, 4, 0, 24},
        {"B_2x2_Corner", {{10, 10, 6}}, 3, 3, NX | NY, 17},
        {"B_1x4_Brick_Side", {{20, 5, 6}}, 8, 4, ALL, 12},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Geometry *geometry = geometry_of_asset(cases[i].asset, cases[i].half);
        const Sample sample = {cases[i].asset, cases[i].half, geometry};
        expect(&sample, count_cells(geometry, SURFACE_STUDS) == cases[i].studs);
        expect(&sample, count_cells(geometry, SURFACE_UNDERSIDE) == cases[i].sockets);
        expect(&sample, geometry->full_sides == cases[i].full_sides);
        expect(&sample, count_bevels(geometry) == 2 * cases[i].outer_edges);
        geometry_destroy(geometry);
    }
}

TEST(rows_are_distinct_and_allow_their_own_sizes)
{
    for (size_t row = 0; row < shape_count(); row++) {
        const Shape *shape = shape_at(row);
        assert_ptr_equal(shape_find(shape->asset), shape);
        assert_true(shape_allows_size(shape, shape->size));
        assert_true(shape_allows_size(shape, int3_add(shape->size, shape->step)));
        assert_false(shape_allows_size(shape, int3_sub(shape->size, int3(1, 0, 0))));
        for (size_t other = 0; other < row; other++)
            assert_string_not_equal(shape->title, shape_at(other)->title);
    }
    assert_false(shape_allows_size(shape_find("PB_DefaultBrick"), int3(7, 5, 2)));
    assert_false(shape_allows_size(shape_find("PB_DefaultRamp"), int3(5, 5, 6)));
    assert_false(shape_allows_size(shape_find("B_1x1_Round"), int3(10, 10, 12)));
}

TEST(an_unknown_name_is_a_stand_in_unless_it_is_a_gate)
{
    assert_null(shape_find("B_Teapot"));
    assert_null(shape_find(""));
    assert_true(int3_equal(shape_fixed_size("B_Teapot"), int3(5, 5, 6)));
    assert_non_null(shape_find("B_1x1_Gate_Teapot"));
    assert_true(int3_equal(shape_fixed_size("B_1x1_Gate_Teapot"), int3(5, 5, 2)));
    assert_ptr_equal(shape_find("B_1x1_Gate_AND"), shape_find("B_1x1_Gate_Expr_LogicalAND"));
    assert_ptr_equal(shape_find("PB_Gate_Event_Custom"), shape_find("B_1x1_Gate_Pseudo_CustomEvent"));
    assert_ptr_equal(shape_find("B_1x1_Gate_NAND_Bitwise"), shape_find("B_1x1_Gate_Expr_LogicalNAND"));

    Geometry *geometry = shape_geometry(NULL, int3(1, 2, 3));
    assert_int_equal(geometry->full_sides, 0x3f);
    assert_true(fabs(volume_of_faces(geometry) - 48) < 1e-9);
    geometry_destroy(geometry);
}

TEST(wheels_and_balls_have_bodies_and_grids_have_none)
{
    static const char *const types[] = {"Entity_Wheel_SaladSpinner",
                                        "Entity_Wheel_SaladSpinnerFlipped",
                                        "Entity_Wheel_Tracked1",
                                        "Entity_Wheel_Unheard",
                                        "Entity_Ball",
                                        "Entity_Ball1"};
    Random random = {6};
    for (size_t i = 0; i < COUNT_OF(types); i++) {
        Geometry *geometry = entity_geometry(types[i]);
        assert_non_null(geometry);
        assert_int_equal(geometry->pieces.count, 1);
        const Vec3 reach = geometry->pieces.items[0].bounds.max;
        const Sample sample = {types[i], int3((int)ceilf(reach.x), (int)ceilf(reach.y), (int)ceilf(reach.z)),
                               geometry};
        check_geometry(&sample, &random);
        check_seen_from_outside(&sample, DETAIL_FULL, &random);
        geometry_destroy(geometry);
    }
    assert_null(entity_geometry("Entity_DynamicBrickGrid"));
    assert_null(entity_geometry("Entity_MicrochipDynamicBrickGrid"));
}

static FILE *open_shared(const char *relative)
{
    char *path = shared_path(relative);
    FILE *file = fopen(path, "r");
    free(path);
    assert_non_null(file);
    return file;
}

TEST(every_tabulated_brick_has_a_model_and_its_size)
{
    FILE *file = open_shared("brickadia/brick_sizes.tsv");
    int rows = 0;
    for (char line[256]; fgets(line, sizeof line, file);) {
        char *cursor = strchr(line, '\t');
        if (!cursor || strncmp(line, "B_", 2) != 0)
            continue;
        *cursor++ = '\0';
        Sample sample = {.asset = line};
        for (int axis = 0; axis < 3; axis++)
            sample.half.axis[axis] = (int32_t)strtol(cursor, &cursor, 10);
        expect(&sample, shape_find(line) != NULL);
        expect(&sample, int3_equal(shape_fixed_size(line), sample.half));
        rows++;
    }
    fclose(file);
    assert_true(rows > 500);
}

TEST(no_asset_in_the_corpus_is_a_stand_in)
{
    FILE *file = open_shared("corpus/expected.json");
    int assets = 0;
    for (char word[256]; fscanf(file, "%255[^\"]\"", word) == 1;)
        if (strncmp(word, "B_", 2) == 0 || strncmp(word, "PB_", 3) == 0 || strncmp(word, "BP_", 3) == 0) {
            expect(&(Sample){.asset = word}, shape_find(word) != NULL);
            assets++;
        }
    fclose(file);
    assert_true(assets > 300);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_shape_is_sound_at_any_size),
        cmocka_unit_test(a_size_of_zero_gives_a_flat_box_that_hides_and_stops_nothing),
        cmocka_unit_test(fixed_models_are_frugal_and_have_a_far_version),
        cmocka_unit_test(models_show_their_outsides),
        cmocka_unit_test(ramps_and_crests_enclose_their_closed_form_volumes),
        cmocka_unit_test(micro_shapes_have_their_named_corners_and_volumes),
        cmocka_unit_test(lopsided_shapes_are_not_mirrored_or_turned),
        cmocka_unit_test(curved_shapes_enclose_their_closed_form_volumes),
        cmocka_unit_test(simple_fixed_bricks_enclose_their_closed_form_volumes),
        cmocka_unit_test(studs_covered_sides_and_outer_edges_follow_from_the_model),
        cmocka_unit_test(rows_are_distinct_and_allow_their_own_sizes),
        cmocka_unit_test(an_unknown_name_is_a_stand_in_unless_it_is_a_gate),
        cmocka_unit_test(wheels_and_balls_have_bodies_and_grids_have_none),
        cmocka_unit_test(every_tabulated_brick_has_a_model_and_its_size),
        cmocka_unit_test(no_asset_in_the_corpus_is_a_stand_in),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

// The solids of parts, and parts as bricks.
#include "base/precise.h"
#include "support/forms.h"
#include "support/test.h"
#include "world/models/hull.h"
#include "world/numbering.h"
#include "world/parts/modelling.h"
#include "world/parts/props.h"
#include "world/parts/sheet.h"
#include "world/parts/spinner.h"
#include "world/parts/surfaces.h"
#include "world/query.h"
#include "world/shift.h"

#include <geos_c.h>
#include <stdio.h>

static double volume_of(const Geometry *geometry)
{
    double volume = 0;
    for (const Face *face = geometry->faces[DETAIL_FULL].items;
         face < array_end(&geometry->faces[DETAIL_FULL]); face++)
        volume +=
            precise_dot(precise_of(face->corners[0]), precise_of(polygon_area_vector(face->corners, 4))) / 3;
    return volume;
}

// How often the faces wrap around a point, by their solid angles. It is a whole number everywhere exactly
// when they leave no gap, however their edges are divided.
static double winding_about(const Geometry *geometry, Detail detail, Vec3 point)
{
    double angle = 0;
    for (const Face *face = geometry->faces[detail].items; face < array_end(&geometry->faces[detail]); face++)
        for (int fan = 1; fan < 3; fan++) {
            Precise to[3];
            for (int i = 0; i < 3; i++)
                to[i] = precise_normalize(
                    precise_sub(precise_of(face->corners[i ? fan + i - 1 : 0]), precise_of(point)));
            angle += 2 * atan2(precise_dot(to[0], precise_cross(to[1], to[2])),
                               1 + precise_dot(to[0], to[1]) + precise_dot(to[1], to[2]) +
                                   precise_dot(to[2], to[0]));
        }
    return angle / (2 * FULL_TURN);
}

// Looks from just beside faces, where a missing neighbour would take up much of the view.
static bool is_closed(const Geometry *geometry, Random *random)
{
    for (Detail detail = 0; detail < DETAIL_COUNT; detail++)
        for (int i = 0; i < 24 && geometry->faces[detail].count; i++) {
            const Face *face =
                &geometry->faces[detail].items[random_next(random) % geometry->faces[detail].count];
            const Vec3 beside =
                vec3_add(face->corners[i % 4], vec3(1.37F, -0.83F, 0.61F + random_unit(random)));
            const double winding = winding_about(geometry, detail, beside);
            if (fabs(winding - round(winding)) > 2e-3 || winding < -0.5)
                return false;
        }
    return true;
}

static void assert_closed(const Form *form, Random *random)
{
    Geometry *geometry = form_geometry(form, true);
    FormText text;
    assert_ok(form_spell(form, &text, &error));
    if (!is_closed(geometry, random) || volume_of(geometry) <= 0 || !geometry->pieces.count)
        fail_msg("not a closed solid: %s", text.text);
    geometry_destroy(geometry);
}

TEST(every_generated_solid_is_closed)
{
    Random random = {1};
    for (int round = 0; round < 60; round++)
        for (FormKind kind = 0; kind < FORM_KIND_COUNT; kind++) {
            const Form form = random_form(&random, kind, true);
            assert_closed(&form, &random);
        }
    assert_true(stock_prop_count() >= 40);
    for (int i = 0; i < stock_prop_count(); i++) {
        Form form = form_preset(FORM_PROP);
        snprintf(form.prop, sizeof form.prop, "%s", stock_prop_name(i));
        assert_closed(&form, &random);
        assert_true(!*stock_prop_surface(i) ||
                    stock_surface_find(stock_prop_surface(i)) != STOCK_SURFACE_NONE);
    }
}

TEST(a_solid_that_lacks_any_one_face_is_found_open)
{
    Form wall = wall_to(100, 30);
    cut_opening(&wall, HOLE_RECTANGLE, FILLING_NONE, (Int2){20, 20}, (Int2){50, 50});
    Geometry *geometry = form_geometry(&wall, false);
    for (size_t i = 0; i < geometry->faces[DETAIL_FULL].count; i++) {
        Face *face = &geometry->faces[DETAIL_FULL].items[i];
        const Face whole = *face;
        *face = (Face){0};
        assert_false(is_closed(geometry, &(Random){i}));
        *face = whole;
    }
    geometry_destroy(geometry);
}

static GEOSGeometry *geos_of(GEOSContextHandle_t geos, Polygon polygon)
{
    polygon.at[polygon.count] = polygon.at[0];
    GEOSCoordSequence *ring =
        GEOSCoordSeq_copyFromBuffer_r(geos, &polygon.at[0].x, (unsigned)polygon.count + 1, 0, 0);
    return GEOSGeom_createPolygon_r(geos, GEOSGeom_createLinearRing_r(geos, ring), NULL, 0);
}

// By a library that shares nothing with ours.
static double area_less_openings(GEOSContextHandle_t geos, const Form *form)
{
    GEOSGeometry *left = geos_of(geos, sheet_outline(form));
    for (int i = 0; i < form->opening_count; i++) {
        GEOSGeometry *hole = geos_of(geos, opening_outline(&form->openings[i])), *whole = left;
        left = GEOSDifference_r(geos, whole, hole);
        GEOSGeom_destroy_r(geos, hole);
        GEOSGeom_destroy_r(geos, whole);
    }
    double area = 0;
    assert_true(GEOSArea_r(geos, left, &area));
    GEOSGeom_destroy_r(geos, left);
    return area;
}

// From their planes, as rays see them: each bounds a pyramid whose tip is one of the piece's corners.
static double volume_of_pieces(const Geometry *geometry)
{
    double volume = 0;
    for (const ConvexPiece *piece = geometry->pieces.items; piece < array_end(&geometry->pieces); piece++) {
        const Plane *planes = geometry->planes.items + piece->first_plane;
        const Vec3 inside = geometry->points.items[piece->first_point];
        for (const Plane *own = planes; own < planes + piece->plane_count; own++) {
            const Vec3 u = vec3_normalize(vec3_cross(own->normal, vec3(0.3F, 0.5F, 0.8F))),
                       v = vec3_cross(own->normal, u);
            Polygon face = polygon_rectangle((Point){-5000, -5000}, (Point){5000, 5000});
            for (const Plane *other = planes; other < planes + piece->plane_count; other++)
                if (other != own)
                    face =
                        polygon_clipped(&face, vec3_dot(other->normal, u), vec3_dot(other->normal, v),
                                        vec3_dot(other->normal, own->normal) * own->offset - other->offset);
            volume += polygon_area(&face) * (own->offset - vec3_dot(own->normal, inside)) / 3;
        }
    }
    return volume;
}

TEST(a_walls_volume_is_its_own_less_its_openings_overlapping_or_not)
{
    GEOSContextHandle_t geos = GEOS_init_r();
    Random random = {2};
    int overlapping = 0;
    for (int round = 0; round < 600; round++) {
        Form form = random_form(&random, round % 3 ? FORM_WALL : round % 2 ? FORM_FLOOR : FORM_ROOF, false);
        form.has_gables = form.overhang = 0;
        if (form_check(&form, NULL) != ERR_NONE)
            continue;
        Polygon outline = sheet_outline(&form);
        double apart = fabs(polygon_area(&outline));
        for (int i = 0; i < form.opening_count; i++) {
            outline = opening_outline(&form.openings[i]);
            apart -= fabs(polygon_area(&outline));
        }
        const double area = area_less_openings(geos, &form), volume = area * roof_depth(&form);
        overlapping += area > apart + 1;
        Geometry *geometry = form_geometry(&form, true);
        assert_true(fabs(volume_of(geometry) - volume) < 1e-3 * volume + 2);
        assert_float_equal(volume_of_pieces(geometry), volume, 1e-2 * volume + 2);
        geometry_destroy(geometry);
    }
    GEOS_finish_r(geos);
    assert_true(overlapping > 50);
}

TEST(a_spinners_volume_is_as_pappus_has_it_within_its_faceting)
{
    // Of the true profile in a unit square: its area, how far out its centroid is, and what its facets keep
    // of it.
    static const double profiles[PROFILE_COUNT][3] = {
        [PROFILE_FLAT] = {1, 0.5, 1},
        [PROFILE_ROUND] = {FULL_TURN / 8, 0.5, 0.95},
        [PROFILE_DOMED] = {FULL_TURN / 8, 8 / (3 * FULL_TURN), 0.96},
        [PROFILE_WEDGE] = {0.5, 1 / 3.0, 1},
        [PROFILE_BEVELLED] = {0.9, (0.5 - 0.1 * 5 / 6) / 0.9, 1}};
    Random random = {3};
    for (int round = 0; round < 300; round++) {
        Form form = random_form(&random, FORM_SPINNER, false);
        form.origin = int3(0, 0, 0);
        const double *profile = profiles[form.style], sweep = form.angle * FULL_TURN / 360,
                     slice = FULL_TURN / 48,
                     volume = profile[0] * form.thickness * form.width *
                              (form.radius + profile[1] * form.thickness) * sweep;
        Geometry *geometry = form_geometry(&form, true);
        assert_true(volume_of(geometry) < volume * 1.001);
        assert_true(volume_of(geometry) > volume * profile[2] * sin(slice) / slice * 0.999);
        assert_true(volume_of_pieces(geometry) < volume * 1.02 && volume_of_pieces(geometry) > volume * 0.85);
        assert_int_equal(geometry->pieces.count, int_ceil_div(form.angle, 15));
        geometry_destroy(geometry);
    }
}

TEST(a_bad_outline_or_opening_is_refused_with_the_reason)
{
    Form form = form_over(FORM_FLOOR, 100, 80);
    form.corners[1] = (Int2){100, 80};
    form.corners[2] = (Int2){100, 0};
    assert_refused(form_check(&form, &error), ERR_INVALID, "crosses itself");
    form = form_over(FORM_ROOF, 100, 0);
    assert_refused(form_check(&form, &error), ERR_INVALID, "no area");
    form = form_over(FORM_STAIRS, 3000, 10);
    assert_refused(form_check(&form, &error), ERR_LIMIT, "at most 2000 units");
    form = wall_to(0, 0);
    assert_refused(form_check(&form, &error), ERR_INVALID, "in one place");
    form = wall_to(100, 0);
    cut_opening(&form, HOLE_RECTANGLE, FILLING_DOOR, (Int2){80, 0}, (Int2){101, 50});
    assert_refused(form_check(&form, &error), ERR_INVALID, "outside its wall");
    form.openings[0].corners[1].x = 100;
    assert_ok(form_check(&form, &error));
    form.mitres[1] = MITRE_UNIT;
    assert_refused(form_check(&form, &error), ERR_INVALID, "outside its wall");
    form = wall_to(100, 0);
    cut_opening(&form, HOLE_RECTANGLE, FILLING_NONE, (Int2){0, 0}, (Int2){100, form.height});
    assert_refused(form_check(&form, &error), ERR_INVALID, "leave nothing");
}

TEST(a_form_is_read_as_it_was_spelt_and_stays_in_its_box)
{
    Random random = {4};
    Catalog *catalog = catalog_create();
    for (int round = 0; round < 400; round++) {
        const Form form = random_form(&random, (FormKind)(round % FORM_KIND_COUNT), true);
        const Brick brick = part_brick(catalog, &form);
        const Placed placed = placed_of(catalog, &brick);
        FormText before, after;
        assert_ok(form_spell(&form, &before, &error));
        assert_ok(form_spell(&placed.form, &after, &error));
        assert_string_equal(before.text, after.text);
        assert_ok(part_kind_check(catalog, brick.kind, &error));
        const Bounds bounds = geometry_bounds(catalog_geometry(catalog, brick.kind));
        for (int axis = 0; axis < 3; axis++)
            assert_true(float_max(-bounds.min.axis[axis], bounds.max.axis[axis]) <
                        (float)catalog_kind(catalog, brick.kind)->half.axis[axis] + 0.01F);
    }
    catalog_release(catalog);
}

TEST(a_part_of_a_later_release_is_kept_as_a_box_and_a_forged_one_is_refused)
{
    Catalog *catalog = catalog_create();
    const Int3 half = int3(5, 5, 5);
    KindId kind;
    assert_ok(catalog_add_kind(catalog, "BrickyardPart2:dome:::Gate,1", &half, &kind, &error));
    assert_null(catalog_kind(catalog, kind)->shape);
    assert_refused(part_kind_check(catalog, kind, &error), ERR_UNSUPPORTED, "no part");
    assert_ok(
        catalog_add_kind(catalog, "BrickyardPart1:wall:brick:,0,0,0,900,0,72,6,0,0,0", &half, &kind, &error));
    assert_refused(part_kind_check(catalog, kind, &error), ERR_INVALID, "does not fit its box");
    catalog_release(catalog);
}

// Where its faces are on average, by area.
static Vec3 middle_of(const Catalog *catalog, const Brick *brick, uint8_t open)
{
    const Geometry *geometry = catalog_geometry(catalog, brick->kind);
    Vec3 sum = {0};
    float total = 0;
    for (const Face *face = geometry->faces[DETAIL_FULL].items;
         face < array_end(&geometry->faces[DETAIL_FULL]); face++)
        for (int fan = 1; fan < 3 && leaf_shows(face->dress.leaf, open); fan++) {
            const Vec3 corners[3] = {face->corners[0], face->corners[fan], face->corners[fan + 1]};
            const float area = vec3_length(polygon_area_vector(corners, 3));
            sum = vec3_add_scaled(sum, vec3_add(corners[0], vec3_add(corners[1], corners[2])), area / 3);
            total += area;
        }
    return vec3_add(vec3_of(brick->position), orient_vec3(brick->orientation, vec3_scale(sum, 1 / total)));
}

TEST(a_part_is_mirrored_and_turned_like_a_brick)
{
    Random random = {5};
    Shifter shifter = {.catalog = catalog_create()};
    for (int round = 0; round < 280; round++) {
        const Form form = random_form(&random, (FormKind)(round % FORM_PROP), true);
        Brick brick = part_brick(shifter.catalog, &form);
        brick.orientation = (Orientation)random_between(&random, 0, ORIENTATION_COUNT - 1);
        const Shift shift = {round & 1, (Orientation)random_between(&random, 0, ORIENTATION_COUNT - 1),
                             int3(7, 8, 9)};
        const Vec3 expected =
            shift_pose(shift, (Pose){middle_of(shifter.catalog, &brick, UINT8_MAX), quat_identity()})
                .position;
        assert_ok(shift_brick(&shifter, shift, &brick, &error));
        assert_true(vec3_length(vec3_sub(middle_of(shifter.catalog, &brick, UINT8_MAX), expected)) < 0.2F);
        const Placed placed = placed_of(shifter.catalog, &brick);
        assert_ok(placed_brick(&placed, shifter.catalog, &brick, &error));
        assert_true(vec3_length(vec3_sub(middle_of(shifter.catalog, &brick, UINT8_MAX), expected)) < 0.2F);
    }
    catalog_release(shifter.catalog);
    shifter_free(&shifter);
}

TEST(rays_follow_the_cut_and_parts_overlap_only_their_doubles)
{
    World *world = world_create();
    Form wall = wall_to(200, 0);
    cut_opening(&wall, HOLE_ARCH, FILLING_NONE, (Int2){20, 0}, (Int2){60, 60});
    const BrickId id = add_part(world, GRID_MAIN, &wall);
    RayHit hit;
    assert_false(world_cast_ray(world, (Ray){vec3(40, -50, 58), vec3(0, 1, 0)}, 100, 0, &hit));
    assert_true(world_cast_ray(world, (Ray){vec3(22, -50, 58), vec3(0, 1, 0)}, 100, 0, &hit));
    assert_float_equal(hit.distance, 47, 1e-3);
    Brick brick = part_brick(world_catalog(world), &wall);
    assert_int_equal(world_find_overlap(world, GRID_MAIN, &brick, NULL, NULL), id);
    int heaped = 1;
    do {
        wall.thickness++;
        brick = part_brick(world_catalog(world), &wall);
    } while (!world_find_overlap(world, GRID_MAIN, &brick, NULL, NULL) && add_part(world, GRID_MAIN, &wall) &&
             ++heaped < 100);
    assert_int_equal(heaped, 64);
    world_destroy(world);
}

TEST(there_are_forty_surfaces_or_more_and_each_repeats_without_a_seam)
{
    assert_true(stock_surface_count() >= 40);
    for (int i = 0; i < stock_surface_count(); i++) {
        assert_int_equal(stock_surface_find(stock_surface_name(i)), i);
        float least = 2, most = 0, tint = 0, seam = 0;
        for (int step = 0; step < 400; step++) {
            const float along = ((float)step + 0.37F) / 400;
            const Texel texel = stock_surface_at(i, along, fmodf(along * 37, 1));
            least = float_min(least, texel.shade);
            most = float_max(most, texel.shade);
            tint += texel.tint / 400;
            seam +=
                fabsf(stock_surface_at(i, 1e-5F, along).shade - stock_surface_at(i, 1 - 1e-5F, along).shade) /
                400;
        }
        // Where a joint lies on the seam, both sides have its shade.
        if (most - least < 0.05F || tint < 0.4F || seam > 0.13F)
            fail_msg("%s: shades from %g to %g, tint %g, seam %g", stock_surface_name(i), least, most, tint,
                     seam);
    }
}

TEST(parts_are_still_counted_in_a_world_that_is_renumbered_beside_its_copy)
{
    World *world = world_create();
    Form wall = wall_to(100, 0);
    wall.origin.y = 200;
    add_part(world, GRID_MAIN, &wall);
    wall.origin.y = 100;
    const BrickId second = add_part(world, GRID_MAIN, &wall);
    World *copy = world_copy(world);
    world_number_in_order(world);
    BrickPlace before, after;
    assert_true(world_find(copy, second, &before));
    assert_true(world_find(world, 1, &after));
    assert_ptr_not_equal(after.cell, before.cell);
    assert_int_equal(after.row, before.row);
    assert_int_equal(after.cell->part_count, 2);
    world_destroy(copy);
    world_destroy(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_generated_solid_is_closed),
        cmocka_unit_test(a_solid_that_lacks_any_one_face_is_found_open),
        cmocka_unit_test(a_walls_volume_is_its_own_less_its_openings_overlapping_or_not),
        cmocka_unit_test(a_spinners_volume_is_as_pappus_has_it_within_its_faceting),
        cmocka_unit_test(a_bad_outline_or_opening_is_refused_with_the_reason),
        cmocka_unit_test(a_form_is_read_as_it_was_spelt_and_stays_in_its_box),
        cmocka_unit_test(a_part_of_a_later_release_is_kept_as_a_box_and_a_forged_one_is_refused),
        cmocka_unit_test(a_part_is_mirrored_and_turned_like_a_brick),
        cmocka_unit_test(rays_follow_the_cut_and_parts_overlap_only_their_doubles),
        cmocka_unit_test(there_are_forty_surfaces_or_more_and_each_repeats_without_a_seam),
        cmocka_unit_test(parts_are_still_counted_in_a_world_that_is_renumbered_beside_its_copy),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

#include "base/text.h"
#include "platform/file.h"
#include "support/bricks.h"
#include "support/test.h"
#include "world/builder.h"
#include "world/convex.h"
#include "world/mechanisms.h"
#include "world/query.h"
#include "world/value.h"

#include <string.h>

typedef ARRAY(Brick) BrickList; // brick i has id i + 1

static World *build_at_random(uint64_t seed, int count, int32_t reach, BrickList *bricks)
{
    Jobs *jobs = jobs_create(2);
    Builder *builder = builder_create(jobs);
    Random random = {seed};
    for (int i = 0; i < count; i++) {
        const Brick brick = brick_at_random(builder_catalog(builder), &random, reach);
        assert_ok(builder_add_brick(builder, GRID_MAIN, &brick, NULL, &error));
        array_push(bricks, brick);
    }
    World *world = builder_finish(builder);
    jobs_destroy(jobs);
    return world;
}

static void assert_same_brick(const Brick *a, const Brick *b)
{
    assert_true(int3_equal(a->position, b->position));
    assert_int_equal(a->kind, b->kind);
    assert_int_equal(a->orientation, b->orientation);
    assert_memory_equal(&a->traits, &b->traits, sizeof a->traits);
}

TEST(orientations_are_the_rotation_group_and_match_their_quaternions)
{
    const Int3 point = int3(1, 20, 300);
    for (int a = 0; a < ORIENTATION_COUNT; a++) {
        assert_int_equal(orient_side(a, SIDE_Z_POS), a / 4);
        const Vec3 x = orient_vec3(a, vec3(1, 0, 0)), y = orient_vec3(a, vec3(0, 1, 0));
        assert_true(vec3_dot(vec3_cross(x, y), orient_vec3(a, vec3(0, 0, 1))) == 1);
        const Vec3 turned = quat_rotate(orientation_quat(a), vec3_of(point));
        assert_true(vec3_length(vec3_sub(turned, vec3_of(orient_int3(a, point)))) < 1e-3F);
        assert_true(int3_equal(orient_int3(orientation_inverse(a), orient_int3(a, point)), point));
        for (int b = 0; b < ORIENTATION_COUNT; b++)
            assert_true(int3_equal(orient_int3(orientation_compose(b, a), point),
                                   orient_int3(b, orient_int3(a, point))));
    }
}

TEST(orientations_match_the_reference_table)
{
    char *path = shared_path("brickadia/bricks.md");
    Buffer text = {0};
    assert_ok(file_read(path, 1 << 20, &text, &error));
    write_u8(&text, 0);
    const char *at = strstr((char *)text.items, "Rows of M");
    for (int code = 0; code < ORIENTATION_COUNT; code++) {
        assert_non_null(at);
        at = strstr(at, "| `") + 3;
        for (int i = 0; i < 9; i++) {
            char *end;
            const long entry = strtol(at + strspn(at, " /"), &end, 10);
            at = end;
            assert_int_equal(orient_int3(code, side_direction((Side)(i % 3 * 2))).axis[i / 3], entry);
        }
    }
    array_free(&text);
    free(path);
}

TEST(every_built_brick_is_found_by_id_and_lies_in_its_chunk)
{
    BrickList bricks = {0};
    World *world = build_at_random(1, 150000, 2500, &bricks); // enough to be packed in several goes
    assert_int_equal(world_brick_count(world), bricks.count);
    for (size_t i = 0; i < bricks.count; i += 7) {
        Brick found;
        assert_true(world_get(world, (BrickId)i + 1, &found));
        assert_same_brick(&found, &bricks.items[i]);
    }
    Brick none;
    assert_false(world_get(world, 0, &none));
    assert_false(world_get(world, (BrickId)bricks.count + 1, &none));

    const Grid *grid = world_grid(world, GRID_MAIN);
    size_t total = 0;
    for (size_t i = 0; i < grid_chunk_count(grid); i++) {
        const Chunk *chunk = grid_chunk_at(grid, i);
        for (size_t c = 0; c < chunk->cells.count; c++) {
            const Cell *cell = chunk->cells.items[c];
            assert_in_range(cell->count, 1, CELL_CAPACITY);
            assert_true(
                int3_equal(grid_chunk_index(GRID_MAIN, cell_position(cell, cell->count - 1)), chunk->index));
            total += cell->count;
        }
    }
    assert_int_equal(total, bricks.count);
    world_destroy(world);
    array_free(&bricks);
}

TEST(a_box_query_finds_exactly_what_a_scan_does)
{
    BrickList bricks = {0};
    World *world = build_at_random(2, 20000, 2200, &bricks);
    Random random = {3};
    for (int round = 0; round < 60; round++) {
        const Box box =
            box_grow(brick_box(world_catalog(world), &bricks.items[round]), random_between(&random, 0, 500));
        uint64_t expected = 0, found = 0;
        for (size_t i = 0; i < bricks.count; i++)
            if (box_touches(brick_box(world_catalog(world), &bricks.items[i]), box))
                expected += hash_u64(i + 1);
        PlaceList places = {0};
        world_find_bricks(world, GRID_MAIN, box, &places);
        for (size_t i = 0; i < places.count; i++)
            found += hash_u64(places.items[i].cell->ids[places.items[i].row]);
        assert_int_equal(found, expected);
        array_free(&places);
    }
    world_destroy(world);
    array_free(&bricks);
}

TEST(a_ray_hits_the_nearest_brick)
{
    BrickList bricks = {0};
    World *world = build_at_random(4, 9000, 700, &bricks);
    Random random = {5};
    int hits = 0;
    for (int round = 0; round < 60; round++) {
        const float yaw = random_unit(&random) * 2 * PI, pitch = random_unit(&random) - 0.5F;
        const Ray ray = {vec3(3.5F, -7.25F, (float)round), direction_of(yaw, pitch)};
        float nearest = 600;
        for (size_t i = 0; i < bricks.count; i++) {
            const Brick *brick = &bricks.items[i];
            const Solid solid = {catalog_geometry(world_catalog(world), brick->kind), brick->position,
                                 brick->orientation};
            float distance;
            Vec3 normal;
            if (solid_cast_ray(solid, 0, ray, nearest, &distance, &normal))
                nearest = distance;
        }
        RayHit hit = {.distance = 600};
        hits += world_cast_ray(world, ray, 600, BRICK_STOPS_TOOL, &hit);
        assert_float_equal(hit.distance, nearest, 1e-3);
    }
    assert_in_range(hits, 20, 60);
    world_destroy(world);
    array_free(&bricks);
}

TEST(a_ray_meets_a_moving_grid_where_it_is_and_passes_bricks_without_the_flag)
{
    World *world = world_create();
    Edit edit = {0};
    edit_put_entity(&edit,
                    &(Entity){.index = 2, .pose = {vec3(100, 0, 0), quat_about(vec3(0, 0, 1), PI / 2)}});
    assert_ok(world_apply(world, &edit, NULL, &error));
    const BrickId carried =
        place_brick(world, 2, brick_of(world, "PB_DefaultBrick", int3(5, 20, 6), int3(0, 0, 0)));
    Brick ghost = brick_of(world, "PB_DefaultBrick", int3(5, 5, 6), int3(40, 0, 0));
    ghost.traits.flags &= (uint16_t)~BRICK_STOPS_WEAPON;
    place_brick(world, GRID_MAIN, ghost);

    RayHit hit;
    assert_true(world_cast_ray(world, (Ray){vec3(0, 0, 0), vec3(1, 0, 0)}, 1000, BRICK_STOPS_WEAPON, &hit));
    assert_int_equal(hit.brick, carried);
    assert_float_equal(hit.distance, 80, 1e-3);
    assert_float_equal(hit.normal.y, 1, 1e-3);
    edit_free(&edit);
    world_destroy(world);
}

TEST(the_content_hash_ignores_order_and_sees_every_field)
{
    BrickList bricks = {0};
    World *world = build_at_random(6, 500, 3000, &bricks);
    const Catalog *catalog = world_catalog(world);
    Builder *builder = builder_create(NULL);
    for (size_t i = bricks.count; i-- > 0;) {
        Brick brick = bricks.items[i];
        const Kind *kind = catalog_kind(catalog, brick.kind);
        assert_ok(catalog_add_kind(builder_catalog(builder), catalog_text(catalog, kind->asset), &kind->half,
                                   &brick.kind, &error));
        assert_ok(builder_add_brick(builder, GRID_MAIN, &brick, NULL, &error));
    }
    World *reversed = builder_finish(builder);
    const uint64_t hash = world_content_hash(world, NULL);
    assert_int_equal(world_content_hash(reversed, NULL), hash);

    OwnerId owner;
    MaterialId ice;
    assert_ok(catalog_add_owner(world_catalog(world), (Uuid){{1}}, "a", "a", &owner, &error));
    assert_ok(catalog_add_physical_material(world_catalog(world), "BPMC_Ice", &ice, &error));
    Brick changed[14];
    for (size_t i = 0; i < COUNT_OF(changed); i++)
        changed[i] = bricks.items[0];
    changed[0].position.x++, changed[1].position.y++, changed[2].position.z++, changed[3].kind++;
    changed[4].orientation ^= 1, changed[5].traits.color.r++, changed[6].traits.color.g++,
        changed[7].traits.color.b++;
    changed[8].traits.intensity++, changed[9].traits.flags ^= BRICK_STOPS_TOOL, changed[10].traits.material++;
    changed[11].traits.owner = changed[12].traits.original_owner = owner;
    changed[13].traits.physical_material = ice;
    for (size_t i = 0; i < COUNT_OF(changed); i++) {
        World *copy = world_copy(world);
        Edit edit = {0};
        edit_change(&edit, 1, &changed[i]);
        assert_ok(world_apply(copy, &edit, &(EditOptions){.allow_overlaps = true}, &error));
        assert_int_not_equal(world_content_hash(copy, NULL), hash);
        edit_free(&edit);
        world_destroy(copy);
    }
    assert_int_equal(world_content_hash(world, NULL), hash); // the copies' edits left it alone
    world_destroy(reversed);
    world_destroy(world);
    array_free(&bricks);
}

TEST(thousands_of_bricks_may_share_a_centre)
{
    Builder *builder = builder_create(NULL);
    Random random = {7};
    for (int i = 0; i < 3 * CELL_CAPACITY; i++) {
        const Brick brick = brick_at_random(builder_catalog(builder), &random, 0);
        assert_ok(builder_add_brick(builder, GRID_MAIN, &brick, NULL, &error));
    }
    World *world = builder_finish(builder);
    Edit edit = {0};
    edit_remove(&edit, 5000);
    assert_ok(world_apply(world, &edit, NULL, &error));
    Brick brick;
    assert_false(world_get(world, 5000, &brick));
    assert_true(world_get(world, 5001, &brick));
    assert_int_equal(world_brick_count(world), 3 * CELL_CAPACITY - 1);
    edit_free(&edit);
    world_destroy(world);
}

TEST(a_builder_refuses_what_is_past_the_limits_by_name)
{
    Builder *builder = builder_create(NULL);
    Random random = {8};
    Brick brick = brick_at_random(builder_catalog(builder), &random, 0);
    brick.position.y = LIMIT_COORDINATE + 1;
    assert_refused(builder_add_brick(builder, GRID_MAIN, &brick, NULL, &error), ERR_LIMIT, "coordinate");
    assert_refused(builder_add_wire(builder, 1, (Wire){.source = 1}, &error), ERR_CORRUPT, "missing brick");
    const Entity lost = {.index = 2, .pose = {vec3(NAN, 0, 0), quat_identity()}};
    assert_refused(builder_add_entity(builder, &lost, &error), ERR_INVALID, "NaN");
    const Int3 huge = int3(5, LIMIT_HALF_EXTENT + 1, 5);
    assert_refused(catalog_add_kind(builder_catalog(builder), "PB_DefaultBrick", &huge, &brick.kind, &error),
                   ERR_LIMIT, "half extent");
    builder_abandon(builder);
}

TEST(a_settled_prefab_rests_on_the_ground_with_its_parts_together)
{
    World *world = world_create();
    const BrickId body = place_brick(
        world, GRID_MAIN, brick_of(world, "PB_DefaultBrick", int3(5, 5, 6), int3(5005, -2995, 906)));
    Edit edit = {0};
    edit_put_entity(&edit, &(Entity){.index = 2, .pose = {vec3(0, 0, -12), quat_identity()}});
    assert_ok(world_apply(world, &edit, NULL, &error));
    place_brick(world, 2, brick_of(world, "PB_DefaultBrick", int3(5, 5, 6), int3(0, 0, 0)));
    world_edit_about(world)->is_prefab = true;
    world_edit_about(world)->prefab_offset = int3(-5005, 2995, -906);

    assert_ok(world_settle(world, &error));
    Brick brick;
    assert_true(world_get(world, body, &brick));
    assert_int_equal(brick.position.z, 18);
    assert_int_equal(abs(brick.position.x), 5); // still on the studs
    const Vec3 below = world_grid_pose(world, 2).position;
    assert_true(below.x == (float)brick.position.x && below.y == (float)brick.position.y && below.z == 6);
    assert_true(world_bounds(world).min.z == 0);
    assert_false(world_about(world)->is_prefab);
    edit_free(&edit);
    world_destroy(world);
}

TEST(bricks_that_move_across_many_chunks_keep_their_fittings)
{
    enum { COUNT = 100 };
    World *world = world_create();
    Edit edit = {0};
    Name type;
    assert_ok(catalog_add_name(world_catalog(world), "Lamp", &type, &error));
    for (int32_t i = 0; i < COUNT; i++) {
        const Int3 position = int3(i * CHUNK_SIZE, 0, 3 * CHUNK_SIZE);
        Fittings *fittings = fittings_copy(NULL);
        few_push(&fittings->components, (Component){type, NULL});
        edit_fit(&edit,
                 place_brick(world, GRID_MAIN, brick_of(world, "PB_DefaultBrick", int3(5, 5, 6), position)),
                 fittings);
        fittings_release(fittings);
    }
    assert_ok(world_apply(world, &edit, NULL, &error));
    edit_free(&edit);
    world_edit_about(world)->is_prefab = true;

    assert_ok(world_settle(world, &error));
    for (BrickId id = 1; id <= COUNT; id++) {
        BrickPlace place;
        assert_true(world_find(world, id, &place));
        assert_int_equal(cell_position(place.cell, place.row).z, 6);
        assert_non_null(fittings_find(cell_fittings(place.cell, place.row), type));
    }
    world_destroy(world);
}

TEST(a_closed_microchip_has_no_part_in_rays_bounds_or_settling)
{
    World *world = world_create();
    place_brick(world, GRID_MAIN, brick_of(world, "PB_DefaultBrick", int3(5, 5, 6), int3(5, 5, 106)));
    place_entity(world, entity_of(world, 2, "Entity_MicrochipDynamicBrickGrid", vec3(5, 5, 50)));
    const BrickId gate =
        place_brick(world, 2, brick_of(world, "PB_DefaultBrick", int3(5, 5, 6), int3(0, 0, 0)));
    world_edit_about(world)->is_prefab = true;
    assert_ok(world_settle(world, &error));
    assert_true(grid_is_collapsed(world_grid(world, 2)));
    assert_true(world_bounds(world).min.z == 0 && world_bounds(world).max.z == 12);
    Entity chip = *world_entity(world, 2);
    assert_true(chip.pose.position.z == -50);
    const Ray up = {vec3_add(chip.pose.position, vec3(0, 0, -100)), vec3(0, 0, 1)};
    RayHit hit;
    assert_true(world_cast_ray(world, up, 1000, 0, &hit) && hit.brick != gate);

    ValueWriter writer = {0};
    value_begin(&writer, NULL, value_struct("Chip"));
    value_put(&writer, "bCollapsed", value_bool(false));
    value_end(&writer);
    chip.data = value_finish(&writer);
    place_entity(world, chip);
    assert_true(world_cast_ray(world, up, 1000, 0, &hit) && hit.brick == gate);
    assert_true(world_bounds(world).min.z == -56);
    world_destroy(world);
}

TEST(settling_never_pushes_an_entity_past_the_limit)
{
    World *world = world_create();
    place_brick(world, GRID_MAIN, brick_of(world, "PB_DefaultBrick", int3(5, 5, 6), int3(-1005, 5, 6)));
    place_entity(world, entity_of(world, 2, "Entity_DynamicBrickGrid", vec3(LIMIT_COORDINATE, 0, 0)));
    world_edit_about(world)->is_prefab = true;
    assert_refused(world_settle(world, &error), ERR_LIMIT, "reaches more than");
    world_destroy(world);
}

TEST(an_assembly_follows_a_chain_both_ways_but_not_through_the_ground_or_a_microchip)
{
    enum { FIRST = 2, LAST = 201, GROUNDED, INSIDE };
    Builder *builder = builder_create(NULL);
    Random random = {1};
    const Brick brick = brick_at_random(builder_catalog(builder), &random, 10);
    for (uint32_t index = FIRST; index <= INSIDE; index++) {
        BrickId id;
        assert_ok(builder_add_entity(builder, &(Entity){index, .pose = pose_identity()}, &error));
        assert_ok(builder_add_brick(builder,
                                    index == GROUNDED ? GRID_MAIN
                                    : index == INSIDE ? LAST
                                                      : index - 1,
                                    &brick, &id, &error));
        assert_ok(index == INSIDE ? builder_set_chip_grid(builder, id, index, &error)
                                  : builder_add_joint(builder, id, (Joint){index, pose_identity()}, &error));
    }
    World *world = builder_finish(builder);
    EntityList members = {0};
    world_assembly(world, 150, &members);
    assert_int_equal(members.count, LAST - FIRST + 1);
    assert_int_equal(members.items[0], 150);
    for (size_t i = 0; i < members.count; i++)
        assert_in_range(members.items[i], FIRST, LAST);
    array_free(&members);
    world_destroy(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(orientations_are_the_rotation_group_and_match_their_quaternions),
        cmocka_unit_test(orientations_match_the_reference_table),
        cmocka_unit_test(every_built_brick_is_found_by_id_and_lies_in_its_chunk),
        cmocka_unit_test(a_box_query_finds_exactly_what_a_scan_does),
        cmocka_unit_test(a_ray_hits_the_nearest_brick),
        cmocka_unit_test(a_ray_meets_a_moving_grid_where_it_is_and_passes_bricks_without_the_flag),
        cmocka_unit_test(the_content_hash_ignores_order_and_sees_every_field),
        cmocka_unit_test(thousands_of_bricks_may_share_a_centre),
        cmocka_unit_test(a_builder_refuses_what_is_past_the_limits_by_name),
        cmocka_unit_test(a_settled_prefab_rests_on_the_ground_with_its_parts_together),
        cmocka_unit_test(bricks_that_move_across_many_chunks_keep_their_fittings),
        cmocka_unit_test(a_closed_microchip_has_no_part_in_rays_bounds_or_settling),
        cmocka_unit_test(settling_never_pushes_an_entity_past_the_limit),
        cmocka_unit_test(an_assembly_follows_a_chain_both_ways_but_not_through_the_ground_or_a_microchip),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

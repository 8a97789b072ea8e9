#include "mischief.h"

#include "server/state.h"
#include "support/test.h"
#include "world/value.h"

static Name name_of(const World *world, const char *text)
{
    Name name = 0;
    assert_ok(catalog_add_name(world_catalog(world), text, &name, &error));
    return name;
}

static Brick brick_somewhere(const World *world, Random *random, int32_t reach)
{
    Brick brick = brick_at_random(world_catalog(world), random, reach);
    brick.position.z = 200 + abs(brick.position.z) / 4; // over the players' heads
    return brick;
}

static const Grid *any_grid(const World *world, Random *random)
{
    const size_t index = random_next(random) % 4 ? 0 : random_next(random) % world_grid_count(world);
    return world_grid_at(world, index);
}

static BrickId any_brick(const World *world, Random *random)
{
    BrickPlace place;
    const BrickId recent = world_next_brick_id(world) - (BrickId)random_between(random, 1, 3);
    if (random_next(random) % 3 == 0 && world_find(world, recent, &place))
        return recent;
    const Grid *grid = any_grid(world, random);
    if (!grid_chunk_count(grid))
        return 1;
    const Chunk *chunk = grid_chunk_at(grid, random_next(random) % grid_chunk_count(grid));
    const Cell *cell = chunk->cells.items[random_next(random) % chunk->cells.count];
    return cell->ids[random_next(random) % cell->count];
}

static void add_fitting(Edit *edit, const World *world, Random *random)
{
    const Name gate = name_of(world, "Component_Gate"), port = name_of(world, "Value");
    ValueWriter writer = {0};
    value_begin(&writer, NULL, value_struct("Gate"));
    value_put(&writer, "Partner",
              (Value){.kind = VALUE_BRICK, .type = "BrickReference", .integer = any_brick(world, random)});
    value_end(&writer);
    Fittings *fittings = fittings_copy(NULL);
    few_push(&fittings->components, (Component){gate, value_finish(&writer)});
    few_push(&fittings->wires, (Wire){any_brick(world, random), gate, port, gate, port});
    edit_fit(edit, any_brick(world, random), fittings);
    fittings_release(fittings);
}

static void add_change(Edit *edit, const World *world, Random *random, int32_t reach)
{
    const BrickId id = any_brick(world, random);
    const Brick elsewhere = brick_somewhere(world, random, reach);
    Brick brick = elsewhere;
    if (random_next(random) % 2 && world_get(world, id, &brick))
        brick.traits.color = elsewhere.traits.color;
    edit_change(edit, id, &brick);
}

static void add_entity_step(Edit *edit, const World *world, Random *random)
{
    const size_t count = world_entity_count(world);
    const int32_t action = count ? random_between(random, 0, 2) : 0;
    const uint32_t index = action ? world_entity_at(world, random_next(random) % count)->index
                                  : world_about(world)->next_entity_index;
    if (action < 2) {
        Entity entity = entity_of(world, index, "Entity_DynamicBrickGrid",
                                  vec3((float)random_between(random, -900, 900), 0, 3000));
        entity.is_frozen = index % 16; // a heap of hundreds would take minutes
        edit_put_entity(edit, &entity);
        const Brick brick = brick_at_random(world_catalog(world), random, 1500);
        edit_add(edit, index, &brick);
        return;
    }
    const Grid *grid = world_grid(world, index);
    for (size_t i = 0; grid && i < grid_chunk_count(grid); i++)
        for (size_t j = 0; j < grid_chunk_at(grid, i)->cells.count; j++)
            for (uint32_t row = 0; row < grid_chunk_at(grid, i)->cells.items[j]->count; row++)
                edit_remove(edit, grid_chunk_at(grid, i)->cells.items[j]->ids[row]);
    edit_remove_entity(edit, index);
}

// More than a patch is worth, so that others are sent the whole chunk.
static void add_floor(Edit *edit, const World *world, Random *random, int32_t reach)
{
    const Int3 corner = brick_somewhere(world, random, reach).position;
    for (int i = 0; i < 400; i++) {
        const Brick brick = brick_of(world, "PB_DefaultMicroBrick", int3(1, 1, 1),
                                     int3_add(corner, int3(i % 20 * 2, i / 20 * 2, 0)));
        edit_add(edit, GRID_MAIN, &brick);
    }
}

Edit random_edit(const World *world, Random *random, int32_t reach)
{
    Edit edit = {0};
    const int32_t action = random_between(random, 0, 199);
    if (action == 0) {
        add_floor(&edit, world, random, reach);
    } else if (action < 10) {
        add_entity_step(&edit, world, random);
    } else if (action < 35) {
        add_fitting(&edit, world, random);
    } else if (action < 75) {
        add_change(&edit, world, random, reach);
    } else if (action < 115) {
        edit_remove(&edit, any_brick(world, random));
    } else {
        for (int32_t left = random_between(random, 1, 3); left > 0; left--) {
            const Brick brick = brick_somewhere(world, random, reach);
            edit_add(&edit, grid_id(any_grid(world, random)), &brick);
        }
    }
    return edit;
}

World *scattered_world(uint64_t seed, int bricks, int32_t reach)
{
    World *world = world_create();
    Random random = {seed};
    while (world_brick_count(world) < (uint64_t)bricks) {
        Edit edit = random_edit(world, &random, reach);
        const uint64_t before = world_brick_count(world);
        if (edit.steps.count < 100 && world_apply(world, &edit, NULL, NULL) != ERR_NONE)
            assert_int_equal(world_brick_count(world), before);
        edit_free(&edit);
    }
    return world;
}

void allow_all(Server *server)
{
    for (Permission permission = 0; permission < PERMISSION_COUNT; permission++)
        assert_ok(rules_set_permission(server->rules, CONSOLE, "Default", permission, ROLE_ALLOWED, &error));
}

static void assert_same_cell(const World *replica, GridId grid, const Cell *cell)
{
    for (uint32_t row = 0; row < cell->count; row++) {
        BrickPlace place;
        assert_true(world_find(replica, cell->ids[row], &place));
        assert_int_equal(place.grid, grid);
        assert_true(int3_equal(cell_position(place.cell, place.row), cell_position(cell, row)));
        const Fittings *theirs = cell_fittings(place.cell, place.row), *ours = cell_fittings(cell, row);
        assert_int_equal(theirs ? theirs->listeners.count : 0, ours ? ours->listeners.count : 0);
    }
}

void assert_same_world(const World *replica, const World *original)
{
    assert_int_equal(world_brick_count(replica), world_brick_count(original));
    assert_int_equal(world_entity_count(replica), world_entity_count(original));
    assert_int_equal(world_content_hash(replica, NULL), world_content_hash(original, NULL));
    for (size_t i = 0; i < world_grid_count(original); i++) {
        const Grid *grid = world_grid_at(original, i);
        for (size_t j = 0; j < grid_chunk_count(grid); j++)
            for (size_t k = 0; k < grid_chunk_at(grid, j)->cells.count; k++)
                assert_same_cell(replica, grid_id(grid), grid_chunk_at(grid, j)->cells.items[k]);
    }
}

#include "yard.h"

#include "world/component_types.h"

static Brick brick_for(const World *world, int place)
{
    return brick_of(world, "PB_DefaultBrick", int3(10, 10, 6), yard_place(place));
}

Yard yard_open(void)
{
    World *world = world_create();
    place_brick(world, GRID_MAIN, brick_of(world, "PB_DefaultBrick", int3(10, 10, 6), int3(0, 0, 6)));
    Yard yard = {.rules = rules_create()};
    yard.game = game_create(world, yard.rules, 0);
    yard.game->now = 1800000000;
    assert_ok(game_join(yard.game, (Uuid){{1}}, "Ada", &yard.ada, &error));
    assert_ok(game_join(yard.game, (Uuid){{2}}, "Bob", &yard.bob, &error));
    assert_ok(game_join(yard.game, (Uuid){{3}}, "Cy", &yard.cy, &error));
    return yard;
}

void yard_close(Yard *yard)
{
    game_destroy(yard->game);
    rules_destroy(yard->rules);
}

uint64_t yard_hash(const Yard *yard)
{
    return world_content_hash(yard->game->world, NULL);
}

bool yard_has(const Yard *yard, BrickId id)
{
    Brick brick;
    return world_get(yard->game->world, id, &brick);
}

Brick yard_brick(const Yard *yard, BrickId id)
{
    Brick brick;
    assert_true(world_get(yard->game->world, id, &brick));
    return brick;
}

Int3 yard_place(int place)
{
    return int3(5000 + 20 * place, 5000, 6);
}

Err yard_edit(const Yard *yard, Member *member, Edit edit, Error *error)
{
    const Err result = game_edit(yard->game, member, &edit, error);
    edit_free(&edit);
    return result;
}

Err yard_add(const Yard *yard, Member *member, int place, Error *error)
{
    const Brick brick = brick_for(yard->game->world, place);
    Edit edit = {0};
    edit_add(&edit, GRID_MAIN, &brick);
    return yard_edit(yard, member, edit, error);
}

BrickId yard_build(const Yard *yard, Member *member, int place)
{
    const BrickId id = world_next_brick_id(yard->game->world);
    assert_ok(yard_add(yard, member, place, &error));
    return id;
}

Err yard_remove(const Yard *yard, Member *member, BrickId id, Error *error)
{
    Edit edit = {0};
    edit_remove(&edit, id);
    return yard_edit(yard, member, edit, error);
}

static Err change(const Yard *yard, Member *member, BrickId id, Brick brick, Error *error)
{
    Edit edit = {0};
    edit_change(&edit, id, &brick);
    return yard_edit(yard, member, edit, error);
}

Err yard_paint(const Yard *yard, Member *member, BrickId id, uint8_t red, Error *error)
{
    Brick brick = yard_brick(yard, id);
    brick.traits.color.r = red;
    return change(yard, member, id, brick, error);
}

Err yard_move(const Yard *yard, Member *member, BrickId id, int place, Error *error)
{
    Brick brick = yard_brick(yard, id);
    brick.position = yard_place(place);
    return change(yard, member, id, brick, error);
}

Err yard_light(const Yard *yard, Member *member, BrickId id, BrickId source, Error *error)
{
    Catalog *catalog = world_catalog(yard->game->world);
    Name light, port;
    TRY(catalog_add_name(catalog, "Component_PointLight", &light, error));
    TRY(catalog_add_name(catalog, "bEnabled", &port, error));
    Fittings *fittings = fittings_copy(NULL);
    few_push(&fittings->components,
             (Component){light, component_make("Component_PointLight", value_of(NULL))});
    if (source)
        few_push(&fittings->wires, (Wire){source, light, port, light, port});
    Edit edit = {0};
    edit_fit(&edit, id, fittings);
    fittings_release(fittings);
    return yard_edit(yard, member, edit, error);
}

Err yard_add_grid(const Yard *yard, Member *member, int place, Error *error)
{
    const Vec3 position = vec3_add(vec3_of(yard_place(place)), vec3(0, 0, 200));
    const Entity entity = entity_of(yard->game->world, 9000, "Entity_DynamicBrickGrid", position);
    Edit edit = {0};
    edit_put_entity(&edit, &entity);
    return yard_edit(yard, member, edit, error);
}

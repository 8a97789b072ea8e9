// The API of bricks.
#include "game/scripting.h"
#include "platform/clock.h"
#include "script/state.h"

#include "wires/gate_names.h"
#include "world/parts/pack.h"
#include "world/parts/part.h"
#include "world/parts/props.h"

#include <strings.h>

#define SLOW_EDIT_NS (NS_PER_SECOND / 25)
#define LOOK_KEYS " color material glow solid visible channels "

static const char *const materials[MATERIAL_BUILT_IN_COUNT] = {"plastic", "glass",    "translucent",
                                                               "glow",    "metallic", "hologram"};

Err script_commit(lua_State *lua, Script *script, bool is_copy, Error *error)
{
    Edit *edit = &script->scratch.edit;
    const int64_t steps = (int64_t)edit->steps.count;
    if (steps > 2L * EDIT_LARGE_STEPS && !script->all->options.is_unhurried)
        return error_set(error, ERR_LIMIT, "one call changes at most %d bricks", EDIT_LARGE_STEPS);
    script->steps -= steps;
    if (script->steps < 0)
        sandbox_doom(lua, "it has used up its budget of edits");
    script->all->effort += steps + EFFORT_OF_AN_EDIT;
    // Building has its own budget, so the watchdog does not count it.
    const int64_t start = clock_thread_cpu();
    const Err result = game_edit_by_script(
        script->game, script->is_repl ? game_find_member(script->game, script->author) : NULL, edit,
        (EditManner){script->stroke, .keeps_motion = true, .is_copy = is_copy}, error);
    const int64_t taken = clock_thread_cpu() - start;
    // One step can be slow, as a wire is in a vast circuit. The next then waits for as many ticks as make up
    // for it.
    script->all->effort +=
        EFFORT_IN_A_TICK * (int64_t)(uint16_t)script_pass_reading(
                               script, taken > SLOW_EDIT_NS ? (uint64_t)(4 * taken / SLOW_EDIT_NS) : 0);
    script->turn_began += taken;
    script->turn_cpu += taken;
    return result;
}

static void set_flags(Traits *traits, int flags, bool is_on)
{
    traits->flags = (uint16_t)(is_on ? traits->flags | flags : traits->flags & ~flags);
}

static void read_look(lua_State *lua, int spec, Traits *traits)
{
    if (push_field(lua, spec, "color")) {
        traits->color = check_color(lua, -1);
        set_flags(traits, BRICK_LINEAR_COLOR, false);
    }
    char name[32];
    if (words_at(lua, spec, "material", name, sizeof name)) {
        for (traits->material = 0; strcasecmp(materials[traits->material], name) != 0;)
            if (++traits->material == MATERIAL_BUILT_IN_COUNT)
                script_fail(lua, "there is no material \"%s\"", name);
    }
    traits->intensity = (uint8_t)number_at(lua, spec, "glow", traits->intensity, 0, INTENSITY_MAX);
    if (push_field(lua, spec, "solid"))
        set_flags(traits, BRICK_STOPS_ALL & ~BRICK_STOPS_TOOL, lua_toboolean(lua, -1));
    set_flags(traits, BRICK_VISIBLE, flag_at(lua, spec, "visible", traits->flags & BRICK_VISIBLE));
    if (!words_at(lua, spec, "channels", name, sizeof name))
        return;
    for (int channel = 0; channel < 4; channel++)
        set_flags(traits, BRICK_STOPS_PLAYER << channel, strchr(name, '0' + channel));
}

static Int3 rounded(Vec3 value)
{
    return int3((int)lroundf(value.x), (int)lroundf(value.y), (int)lroundf(value.z));
}

static void read_prop(lua_State *lua, int spec, const char *name, Brick *brick)
{
    Error error;
    Vec3 at = vec3(0, 0, 0);
    if (stock_prop_find(name) < 0)
        script_fail(lua, "there is no prop \"%s\"", name);
    Placed placed = {prop_form(&(Packs){0}, name), ORIENTATION_UPRIGHT};
    vector_at(lua, spec, "at", &at);
    placed.form.origin = rounded(at);
    placed.form.yaw = (int32_t)remainder(number_at(lua, spec, "turn", 0, -3600, 3600), 360);
    brick->traits.color = stock_prop_color(stock_prop_find(name));
    script_require(lua, placed_brick(&placed, world_catalog(script_of(lua)->game->world), brick, &error),
                   &error);
}

static Orientation turned_by(lua_State *lua, double degrees)
{
    if (fmod(degrees, 90) != 0)
        script_fail(lua, "a brick turns by 90 degrees at a time");
    const Int3 ahead = rounded(direction_of(radians((float)degrees), 0));
    Orientation found = 0;
    while (degrees != 0 && !(int3_equal(orient_int3(found, int3(1, 0, 0)), ahead) &&
                             orient_int3(found, int3(0, 0, 1)).z == 1))
        found++;
    return degrees != 0 ? found : ORIENTATION_UPRIGHT;
}

static void read_shape(lua_State *lua, int spec, const char *gate_asset_name, Brick *brick)
{
    char asset[GATE_NAME_BYTES];
    Vec3 from, to, at = vec3(0, 0, 0), size = vec3(20, 20, 12);
    Error error;
    const bool has_corners = vector_at(lua, spec, "from", &from) && vector_at(lua, spec, "to", &to);
    if (!has_corners && !vector_at(lua, spec, "at", &at))
        script_fail(lua, "a brick needs `at`, or `from` and `to`");
    vector_at(lua, spec, "size", &size);
    brick->orientation = turned_by(lua, number_at(lua, spec, "turn", 0, -360, 360));
    if (has_corners) {
        at = vec3_lerp(from, to, 0.5F);
        size = orient_vec3(orientation_inverse(brick->orientation), vec3_sub(to, from));
    }
    const Int3 half = rounded(vec3_scale(vec3_max(size, vec3_scale(size, -1)), 0.5F));
    if (!words_at(lua, spec, "shape", asset, sizeof asset))
        snprintf(asset, sizeof asset, "%s",
                 *gate_asset_name           ? gate_asset_name
                 : half.x % 5 || half.y % 5 ? "PB_DefaultMicroBrick"
                                            : "PB_DefaultBrick");
    const bool is_sized = *asset == 'P';
    Catalog *catalog = world_catalog(script_of(lua)->game->world);
    if (!*gate_asset_name && !shape_find(asset))
        script_fail(lua, "there is no shape \"%s\": `brickyard shapes` lists them", asset);
    if (is_sized && fabsf(size.x) + fabsf(size.y) + fabsf(size.z) != 2 * (float)(half.x + half.y + half.z))
        script_fail(lua, "a brick's sides are whole, even numbers of units");
    script_require(lua, catalog_add_kind(catalog, asset, is_sized ? &half : NULL, &brick->kind, &error),
                   &error);
    brick->position = rounded(at);
}

// `number` is its place among the edit's new bricks.
static void add_brick_of(lua_State *lua, Script *script, int spec, uint32_t number)
{
    char name[GATE_NAME_BYTES];
    allow_keys(lua, spec, " at from to size shape turn prop gate settings components" LOOK_KEYS);
    const Gate *gate = words_at(lua, spec, "gate", name, sizeof name) ? gate_called(name) : NULL;
    if (!gate && push_field(lua, spec, "gate"))
        script_fail(lua, "there is no gate \"%s\"", name);
    Brick brick = {.traits = traits_of(rgb_hex(0xc8c8c8)), .orientation = ORIENTATION_UPRIGHT};
    if (words_at(lua, spec, "prop", name, sizeof name))
        read_prop(lua, spec, name, &brick);
    else
        read_shape(lua, spec, gate ? gate_asset(gate).text : "", &brick);
    read_look(lua, spec, &brick.traits);
    Edit *edit = &script->scratch.edit;
    edit_add(edit, GRID_MAIN, &brick);
    const bool has_components = push_field(lua, spec, "components");
    const int components = lua_gettop(lua);
    if (!gate && !has_components)
        return;
    edit_fit(edit, EDIT_FIRST_NAME + number, NULL);
    if (gate)
        fit_component(lua, script, edit->steps.count - 1, gate->key,
                      push_field(lua, spec, "settings") ? lua_gettop(lua) : 0);
    if (has_components && !lua_istable(lua, components))
        script_fail(lua, "components is a table of types and their fields");
    for (lua_pushnil(lua); has_components && lua_next(lua, components); lua_pop(lua, 1)) {
        check_words(lua, lua_gettop(lua) - 1, name, sizeof name);
        fit_component(lua, script, edit->steps.count - 1, name, lua_gettop(lua));
    }
}

void add_bricks_of(lua_State *lua, Script *script, int index)
{
    luaL_checktype(lua, index, LUA_TTABLE);
    const int top = lua_gettop(lua);
    const size_t count = lua_rawlen(lua, index);
    if (count > EDIT_LARGE_STEPS)
        script_fail(lua, "one call adds at most %d bricks", EDIT_LARGE_STEPS);
    for (uint32_t i = 0; i < (count ? count : 1); i++, lua_settop(lua, top)) {
        sandbox_charge(lua, 30);
        if (count)
            lua_rawgeti(lua, index, i + 1);
        add_brick_of(lua, script, count ? top + 1 : index, i);
    }
}

// What the world refuses is a result, since a script cannot always know it beforehand.
static int commit_or_tell(lua_State *lua, Script *script)
{
    Error error;
    const Err result = script_commit(lua, script, false, &error);
    lua_pushboolean(lua, result == ERR_NONE);
    if (result != ERR_NONE)
        lua_pushstring(lua, error.message);
    return result ? 2 : 1;
}

BINDING(add)
{
    add_bricks_of(lua, script, 1);
    if (commit_or_tell(lua, script) == 2)
        return 2;
    lua_pushinteger(lua, script->scratch.edit.steps.items[0].id);
    return 1;
}

BrickState check_brick(lua_State *lua, int index, BrickId *id)
{
    const BrickState state = world_brick_state(script_of(lua)->game->world, *id = check_id(lua, index), NULL);
    if (!state.exists)
        script_fail(lua, "there is no brick %u", *id);
    return state;
}

BINDING(get)
{
    const World *world = script->game->world;
    const Catalog *catalog = world_catalog(world);
    GridId grid;
    const BrickState state = world_brick_state(world, check_id(lua, 1), &grid);
    if (!state.exists)
        return 0;
    const Traits traits = state.brick.traits;
    const Box box = brick_box(catalog, &state.brick);
    lua_newtable(lua);
    set_vector(lua, "at", pose_apply(world_grid_pose(world, grid), vec3_of(state.brick.position)));
    set_vector(lua, "size", vec3_of(int3_sub(box.max, box.min)));
    set_number(lua, "glow", traits.intensity);
    if (grid != GRID_MAIN)
        set_number(lua, "entity", grid);
    push_color(lua, traits.flags & BRICK_LINEAR_COLOR ? rgb_to_srgb(traits.color) : traits.color);
    lua_pushstring(lua, materials[traits.material < MATERIAL_BUILT_IN_COUNT ? traits.material : 0]);
    lua_pushstring(lua, catalog_text(catalog, catalog_kind(catalog, state.brick.kind)->asset));
    lua_pushboolean(lua, traits.flags & BRICK_STOPS_PLAYER);
    lua_pushboolean(lua, traits.flags & BRICK_VISIBLE);
    const Placed placed =
        brick_is_part(catalog, &state.brick) ? placed_of(catalog, &state.brick) : (Placed){0};
    lua_pushstring(lua, *placed.form.prop ? placed.form.prop : NULL);
    static const char *const keys[] = {"prop", "visible", "solid", "shape", "material", "color"};
    for (int i = 0; i < (int)COUNT_OF(keys); i++)
        lua_setfield(lua, i - 1 - (int)COUNT_OF(keys), keys[i]);
    return 1;
}

BINDING(change)
{
    BrickId id;
    Brick brick = check_brick(lua, 1, &id).brick;
    Vec3 at;
    allow_keys(lua, 2, " at" LOOK_KEYS);
    read_look(lua, 2, &brick.traits);
    brick.position = vector_at(lua, 2, "at", &at) ? rounded(at) : brick.position;
    edit_change(&script->scratch.edit, id, &brick);
    return commit_or_tell(lua, script);
}

BINDING(remove_some)
{
    Edit *edit = &script->scratch.edit;
    const bool is_a_list = lua_istable(lua, 1);
    const size_t count = is_a_list ? lua_rawlen(lua, 1) : 1;
    if (count > EDIT_LARGE_STEPS)
        script_fail(lua, "one call removes at most %d bricks", EDIT_LARGE_STEPS);
    for (size_t i = 0; i < count; i++, lua_settop(lua, 1)) {
        if (is_a_list)
            lua_rawgeti(lua, 1, (lua_Integer)i + 1);
        if (world_brick_state(script->game->world, check_id(lua, is_a_list ? -1 : 1), NULL).exists)
            edit_remove(edit, check_id(lua, is_a_list ? -1 : 1));
    }
    return commit_or_tell(lua, script);
}

static int compare_places(const void *first, const void *second)
{
    const BrickPlace *a = first, *b = second;
    return COMPARE(a->cell->ids[a->row], b->cell->ids[b->row]);
}

BINDING(find)
{
    const World *world = script->game->world;
    const Catalog *catalog = world_catalog(world);
    const Vec3 from = check_vector(lua, 1), to = check_vector(lua, 2);
    const char *shape = luaL_optstring(lua, 3, NULL);
    const Box box = box_enclosing((Bounds){vec3_min(from, to), vec3_max(from, to)});
    PlaceList *places = &script->scratch.places;
    CellList cells = {0};
    double rows = 0;
    grid_find_cells(world_grid(world, GRID_MAIN), box, &cells);
    for (size_t i = 0; i < cells.count; i++)
        rows += cells.items[i]->count;
    array_free(&cells);
    sandbox_charge(lua, rows);
    world_find_bricks(world, GRID_MAIN, box, places);
    sandbox_charge(lua, 10 * (double)places->count);
    array_sort(places, compare_places);
    lua_newtable(lua);
    for (size_t i = 0, count = 0; i < places->count; i++) {
        const BrickPlace place = places->items[i];
        if (shape &&
            strcasecmp(
                catalog_text(catalog, catalog_kind(catalog, cell_brick(place.cell, place.row).kind)->asset),
                shape) != 0)
            continue;
        lua_pushinteger(lua, place.cell->ids[place.row]);
        lua_rawseti(lua, -2, (lua_Integer)++count);
    }
    return 1;
}

BINDING(count_all)
{
    lua_pushinteger(lua, (lua_Integer)world_brick_count(script->game->world));
    return 1;
}

// clang-format off
#define SPEC(key, type, help) {"Brick." key, "", type "?", help, .call = NULL}
const Binding brick_bindings[] = {
    {"bricks.add", "brick: Brick|Brick[]", "integer|false, string?", "Adds a brick, or a list of up to 4,096 as one edit, which is far quicker. Gives the first one's id, from which the others count up, or false and the reason, such as an overlap.", add, 20, true},
    {"bricks.get", "id: integer", "Brick?", "What it is now, with `entity` if it moves.", get, .cost = 100},
    {"bricks.set", "id: integer, changes: Brick", "boolean, string?", "Changes its `at`, `color`, `material`, `glow`, `solid`, `channels` or `visible`.", change, 20, true},
    {"bricks.remove", "ids: integer|integer[]", "boolean, string?", "Removes those that are there, up to 4,096.", remove_some, 20, true},
    {"bricks.find", "from: Vector, to: Vector, shape?: string", "integer[]", "Those of the main grid that reach into the box, oldest first.", find, .cost = 100},
    {"bricks.count", "", "integer", "In the whole world.", count_all, .cost = 0},
    SPEC("at", "Vector", "Its middle, or a prop's foot."),
    SPEC("size", "Vector", "In even numbers of units. Without it: 20, 20, 12."),
    SPEC("from", "Vector", "With `to`: two corners, in place of `at` and `size`."),
    SPEC("to", "Vector", "The other corner."),
    SPEC("shape", "string", "As `brickyard shapes` lists them. Without it: a plain brick."),
    SPEC("prop", "string", "In place of a shape: a prop, such as `barrel`."),
    SPEC("gate", "string", "In place of a shape: a gate, by its title or its key."),
    SPEC("settings", "table", "That gate's inputs, by name."),
    SPEC("components", "table<string, table>", "Each type with its fields, as for `components.set`."),
    SPEC("turn", "number", "Degrees about the vertical: by 90 at a time, unless it is a prop."),
    SPEC("color", "Color", "`\"#rrggbb\"`, or `0xrrggbb`."),
    SPEC("material", "string", "`plastic`, `glass`, `translucent`, `glow`, `metallic` or `hologram`."),
    SPEC("glow", "integer", "The material's strength, from 0 to 10."),
    SPEC("solid", "boolean", "Whether it stops players, shots and bodies."),
    SPEC("channels", "string", "The teams' collision channels that it stops, such as `\"013\"`."),
    SPEC("visible", "boolean", "Whether it is drawn."),
    {0},
};
// clang-format on

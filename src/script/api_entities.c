// The API of entities and prefabs.
#include "base/text.h"
#include "formats/mode_file.h"
#include "formats/schematic.h"
#include "game/fray.h"
#include "game/scripting.h"
#include "script/state.h"
#include "world/graft.h"
#include "world/lift.h"

enum { MOST_ENTITIES = 2048, EFFORT_OF_AN_ENTITY = 200, MOST_TAG_BYTES = 64 };

// Makes a body of what the scratch edit adds, and commits that. `options` may be nil.
static int commit_as_entity(lua_State *lua, Script *script, int options)
{
    const World *world = script->game->world;
    Edit *edit = &script->scratch.edit;
    Vec3 velocity = vec3(0, 0, 0);
    char tag[MOST_TAG_BYTES] = "";
    Error error;
    vector_at(lua, options, "velocity", &velocity);
    words_at(lua, options, "tag", tag, sizeof tag);
    const bool is_frozen = flag_at(lua, options, "frozen", false);
    const float seconds = (float)number_at(lua, options, "seconds", -1, 0, 1e6);
    if (world_entity_count(world) >= MOST_ENTITIES)
        sandbox_doom(lua, "it has used up its budget of entities: the world has 2,048");
    script_require(lua, edit_lift(world, edit, GRID_MAIN, &(Pose){.rotation = quat_identity()}, &error),
                   &error);
    const Entity *body = NULL;
    for (Step *step = edit->steps.items; step < array_end(&edit->steps); step++) {
        if (!step->entity || strcmp(catalog_text(world_catalog(world), step->entity->type), CHIP_ENTITY) == 0)
            continue;
        body = step->entity->index == LIFTED_NAME || !body ? step->entity : body;
        step->entity->is_frozen = is_frozen;
        step->entity->velocity = vec3_no_longer_than(velocity, MOST_BODY_SPEED);
        if (*tag)
            entity_set_field(world_catalog(world), step->entity, "EntityTag", value_text(tag));
        if (seconds >= 0)
            entity_make_passing(step->entity, seconds);
    }
    script->all->effort += EFFORT_OF_AN_ENTITY;
    script_require(lua, script_commit(lua, script, true, &error), &error);
    lua_pushinteger(lua, body ? body->index : 0);
    return 1;
}

static void check_options(lua_State *lua, int index, const char *keys)
{
    lua_settop(lua, index);
    if (lua_isnil(lua, index)) {
        lua_newtable(lua);
        lua_replace(lua, index);
    }
    allow_keys(lua, index, keys);
}

#define BODY_KEYS " velocity frozen seconds tag "

BINDING(add)
{
    check_options(lua, 2, BODY_KEYS);
    add_bricks_of(lua, script, 1);
    return commit_as_entity(lua, script, 2);
}

static const Entity *entity_at(lua_State *lua, int index)
{
    return world_entity(script_of(lua)->game->world, check_id(lua, index));
}

BINDING(get)
{
    const Entity *entity = entity_at(lua, 1);
    if (!entity)
        return 0;
    lua_createtable(lua, 0, 4);
    set_vector(lua, "at", entity->pose.position);
    set_vector(lua, "velocity", entity->velocity);
    lua_pushboolean(lua, entity->is_frozen);
    lua_setfield(lua, -2, "frozen");
    lua_pushstring(lua, entity_tag(entity));
    lua_setfield(lua, -2, "tag");
    return 1;
}

BINDING(list)
{
    const World *world = script->game->world;
    const char *tag = luaL_optstring(lua, 1, NULL);
    sandbox_charge(lua, 20 * (double)world_entity_count(world));
    lua_newtable(lua);
    for (size_t i = 0, count = 0; i < world_entity_count(world); i++) {
        if (tag && strcmp(entity_tag(world_entity_at(world, i)), tag) != 0)
            continue;
        lua_pushinteger(lua, world_entity_at(world, i)->index);
        lua_rawseti(lua, -2, (lua_Integer)++count);
    }
    return 1;
}

BINDING(move)
{
    const Entity *entity = entity_at(lua, 1);
    const Vec3 at = check_vector(lua, 2);
    const bool turns = !lua_isnoneornil(lua, 3);
    const float yaw = turns ? radians((float)check_number(lua, 3, -1e6, 1e6)) : 0;
    if (entity)
        machines_place(script->game->machines, entity->index,
                       (Pose){at, turns ? quat_about(vec3(0, 0, 1), yaw) : entity_pose(entity).rotation});
    return 0;
}

BINDING(set_speed)
{
    const Entity *entity = entity_at(lua, 1);
    const Vec3 velocity = check_vector(lua, 2),
               spin = lua_isnoneornil(lua, 3) ? vec3(0, 0, 0) : check_vector(lua, 3);
    if (entity)
        machines_set_velocity(script->game->machines, entity->index, velocity, vec3_scale(spin, radians(1)));
    return 0;
}

static int commit(lua_State *lua, Script *script)
{
    Error error;
    script->all->effort += EFFORT_OF_AN_ENTITY;
    script_require(lua, script_commit(lua, script, false, &error), &error);
    return 0;
}

BINDING(freeze)
{
    if (!entity_at(lua, 1))
        return 0;
    Entity entity = *entity_at(lua, 1);
    entity.is_frozen = lua_isnoneornil(lua, 2) || lua_toboolean(lua, 2);
    entity.is_asleep = false;
    edit_put_entity(&script->scratch.edit, &entity);
    return commit(lua, script);
}

BINDING(remove_one)
{
    if (!entity_at(lua, 1))
        return 0;
    edit_remove_entities(script->game->world, &(EntityList){(uint32_t[]){check_id(lua, 1)}, 1, 1},
                         &script->scratch.edit);
    return commit(lua, script);
}

BINDING(explode)
{
    const Vec3 at = check_vector(lua, 1);
    const float power = lua_isnoneornil(lua, 2) ? 1 : (float)check_number(lua, 2, 0, 100),
                scale = lua_isnoneornil(lua, 3) ? 1 : (float)check_number(lua, 3, 0, 100);
    sandbox_charge(lua,
                   20 * (double)(script->game->characters.count + world_entity_count(script->game->world)));
    game_explode(script->game, &(Attack){.power = power, .scale = scale}, at);
    return 0;
}

static Err load_prefab(const Script *script, const char *name, World **out, Error *error)
{
    static const char *const places[] = {MODE_FOLDER, SCRIPTS_FOLDER};
    if (!name) {
        char *text = json_dumps(script->scratch.json, JSON_COMPACT);
        const Err result = world_load_bytes((Bytes){(uint8_t *)text, strlen(text)}, NULL, out, NULL, error);
        free(text);
        return result;
    }
    for (size_t i = 0; i < 2 * COUNT_OF(places); i++) {
        char *path = text_format("%s%s%s", places[i / 2], name, i % 2 ? ".json" : ".brz");
        const CarriedFile *file = about_find_file(world_about(script->game->world), path);
        free(path);
        if (file && blob_bytes(file->content).size <= MODE_MOST_FILE_BYTES)
            return world_load_bytes(blob_bytes(file->content),
                                    &(LoadOptions){.memory_bytes = LIMIT_BLOB_BYTES}, out, NULL, error);
    }
    return error_set(error, ERR_MISSING, "this world carries no prefab \"%.40s\": /script add brings one in",
                     name);
}

static Err paste(Script *script, World *prefab, Int3 offset, Error *error)
{
    if (world_brick_count(prefab) > EDIT_LARGE_STEPS)
        return error_set(error, ERR_LIMIT, "a script's prefab has at most %d bricks", EDIT_LARGE_STEPS);
    TRY(world_settle(prefab, error));
    return world_paste(script->game->world, prefab, GRID_MAIN, shift_by(offset), &script->scratch.edit,
                       error);
}

BINDING(place)
{
    const Vec3 at = check_vector(lua, 2);
    check_options(lua, 3, " moves" BODY_KEYS);
    const char *name = lua_istable(lua, 1) ? NULL : luaL_checkstring(lua, 1);
    if (!name && json_object_set_new(check_json(lua, 1), "schematic", json_integer(SCHEMATIC_VERSION)))
        script_fail(lua, "a schematic is a table with `items`");
    World *prefab = NULL;
    Error error;
    Err result = load_prefab(script, name, &prefab, &error);
    result = result ? result : paste(script, prefab, int3((int)at.x, (int)at.y, (int)at.z), &error);
    const bool moves = !result && world_about(prefab)->is_moving_prefab;
    world_destroy(prefab);
    script_require(lua, result, &error);
    for (Step *step = script->scratch.edit.steps.items; step < array_end(&script->scratch.edit.steps); step++)
        step->brick.traits.owner = step->brick.traits.original_owner = OWNER_PUBLIC;
    if (flag_at(lua, 3, "moves", moves))
        return commit_as_entity(lua, script, 3);
    const BrickId first = world_next_brick_id(script->game->world);
    if (script_commit(lua, script, true, &error) == ERR_NONE) {
        lua_pushinteger(lua, first);
        return 1;
    }
    lua_pushboolean(lua, false);
    lua_pushstring(lua, error.message);
    return 2;
}

// clang-format off
#define BODY(key, type, help) {"Body." key, "", type "?", help, .call = NULL}
const Binding entity_bindings[] = {
    {"entities.add", "bricks: Brick|Brick[], options?: Body", "integer", "Makes one moving thing of those bricks, and gives its id.", add, 200, true},
    {"entities.get", "id: integer", "Body?", "What it is now, or nil if it has gone. The others pass over one that has.", get, .cost = 30},
    {"entities.list", "tag?: string", "integer[]", "All of them, or those with that tag.", list, .cost = 0},
    {"entities.move", "id: integer, to: Vector, turn?: number", "", "Puts it there, with its machine: with `turn`, upright at so many degrees.", move, .cost = 500},
    {"entities.throw", "id: integer, velocity: Vector, spin?: Vector", "", "Sets its speed, in units and degrees a second.", set_speed, .cost = 200},
    {"entities.freeze", "id: integer, frozen?: boolean", "", "Freezes it, or with false lets it go.", freeze, 200, true},
    {"entities.remove", "id: integer", "", "Removes it, with its bricks.", remove_one, 200, true},
    {"explode", "at: Vector, power?: number, size?: number", "", "A grenade's explosion, with its damage and radius multiplied.", explode, .cost = 5000},
    {"prefabs.place", "prefab: string|table, at: Vector, options?: Body", "integer|false, string?", "Places a prefab that the world or its mode carries, or a [schematic](schematics.md) as a table. Gives its entity if it moves, and else its first brick, or false and the reason.", place, 5000, true},
    BODY("at", "Vector", "Where it is. Only for reading."),
    BODY("velocity", "Vector", "In units a second."),
    BODY("frozen", "boolean", "It stays where it is."),
    BODY("seconds", "number", "It goes after so long, or when the world is reset for a round. With 0, only then."),
    BODY("tag", "string", "For zones, gates and `entities.list`."),
    BODY("moves", "boolean", "Whether a prefab becomes an entity."),
    {0},
};
// clang-format on

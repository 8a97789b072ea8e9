// The API of components and wires.
#include "script/state.h"
#include "wires/gate_fields.h"
#include "wires/signal_value.h"
#include "wires/terminals.h"
#include "world/component_types.h"
#include "world/fields.h"

#include <ctype.h>
#include <strings.h>

const Gate *gate_called(const char *name)
{
    const Gate *gate = gate_with_key(name) ? gate_with_key(name) : gate_find(name);
    for (size_t i = 0; !gate && i < gate_count(); i++)
        gate = strcasecmp(gate_title(gate_at(i)).text, name) == 0 ? gate_at(i) : NULL;
    return gate;
}

// "Damage" will do for "Component_Damage".
static GateName type_called(lua_State *lua, const char *name)
{
    GateName type;
    snprintf(type.text, sizeof type.text, "%s%.80s", component_type_find(name) ? "" : "Component_", name);
    sandbox_charge(lua, 200);
    if (component_type_find(type.text))
        return type;
    if (!gate_called(name))
        script_fail(lua, "there is no component or gate \"%.80s\"", name);
    return gate_component_type(gate_called(name));
}

// A text will do for a colour.
static void read_field(lua_State *lua, int index, bool is_a_color, Signal *out)
{
    const Vec3 light = is_a_color ? rgb_light(check_color(lua, index), false) : vec3(0, 0, 0);
    if (is_a_color)
        signal_replace(out, signal_parts(SIGNAL_COLOR, light.x, light.y, light.z, 1));
    else
        check_signal(lua, index, out);
}

static void replace_data(Scratch *scratch, Blob *data)
{
    if (data) {
        blob_release(scratch->data);
        scratch->data = data;
    }
}

static void set_field(lua_State *lua, Scratch *scratch, const Gate *gate, const char *key, int value)
{
    const int port = gate && gate->role != ROLE_DEVICE ? port_find(gate->inputs, key) : -1;
    const Value field = value_field(value_of(scratch->data), key);
    sandbox_charge(lua, 100 + (double)blob_bytes(scratch->data).size / 8);
    if (port < 0 && field.kind == VALUE_NONE)
        script_fail(lua, "that component has no field \"%.40s\"", key);
    Signal *given = &scratch->signals[0];
    read_field(lua, value,
               port >= 0 ? gate->inputs[port].type == SIGNAL_COLOR
                         : field.kind == VALUE_STRUCT && strstr(field.type, "Color"),
               given);
    if (given->type == SIGNAL_STRING && (value_kind_is_asset(field.kind) || field.kind == VALUE_PATH))
        given->type = SIGNAL_ASSET;
    if (port < 0) {
        replace_data(scratch, data_with_signal(scratch->data, key, given));
        return;
    }
    Signal inputs[GATE_MAX_INPUTS];
    gate_read_inputs(gate, scratch->data, inputs);
    signal_replace(&inputs[port], gate->inputs[port].type >= SIGNAL_MATH
                                      ? signal_copy(given)
                                      : signal_convert(given, gate->inputs[port].type));
    replace_data(scratch, gate_make_data(gate, inputs));
    for (int i = 0; i < port_count(gate->inputs); i++)
        signal_release(&inputs[i]);
}

// Takes the data. NULL removes the component.
static void put_component(Step *step, Name type, Blob *data)
{
    Fittings *fittings = fittings_copy(step->fittings);
    Component *old = (Component *)fittings_find(fittings, type);
    if (old) {
        blob_release(old->data);
        *old = fittings->components.items[--fittings->components.count];
    }
    if (data)
        few_push(&fittings->components, (Component){type, data});
    fittings_release(step->fittings);
    step->fittings = fittings;
}

void fit_component(lua_State *lua, Script *script, size_t step, const char *name, int fields)
{
    Scratch *scratch = &script->scratch;
    const GateName type = type_called(lua, name);
    const Gate *gate = gate_find(type.text);
    Error error;
    Name row;
    script_require(lua, catalog_add_name(world_catalog(script->game->world), type.text, &row, &error),
                   &error);
    const Component *old = fittings_find(scratch->edit.steps.items[step].fittings, row);
    replace_data(scratch, old && old->data                 ? blob_retain(old->data)
                          : component_type_find(type.text) ? component_make(type.text, value_of(NULL))
                                                           : gate_make_data(gate, NULL));
    if (fields && !lua_istable(lua, fields))
        script_fail(lua, "a component's fields are a table");
    for (lua_pushnil(lua); fields && lua_next(lua, fields); lua_pop(lua, 1)) {
        char key[GATE_NAME_BYTES];
        check_words(lua, lua_gettop(lua) - 1, key, sizeof key);
        set_field(lua, scratch, gate, key, lua_gettop(lua));
    }
    lua_pop(lua, !fields);
    put_component(&scratch->edit.steps.items[step], row, scratch->data);
    scratch->data = NULL;
}

static int commit(lua_State *lua, Script *script)
{
    Error error;
    script_require(lua, script_commit(lua, script, false, &error), &error);
    return 0;
}

BINDING(set_component)
{
    BrickId id;
    Fittings *fittings = check_brick(lua, 1, &id).fittings;
    edit_fit(&script->scratch.edit, id, fittings);
    fit_component(lua, script, 0, luaL_checkstring(lua, 2), lua_isnoneornil(lua, 3) ? 0 : 3);
    return commit(lua, script);
}

static const Component *check_component(lua_State *lua, const Script *script, BrickState state)
{
    return component_called(world_catalog(script->game->world), state.fittings,
                            type_called(lua, luaL_checkstring(lua, 2)).text);
}

BINDING(remove_component)
{
    BrickId id;
    const BrickState state = check_brick(lua, 1, &id);
    const Component *component = check_component(lua, script, state);
    if (!component)
        return 0;
    edit_fit(&script->scratch.edit, id, state.fittings);
    put_component(&script->scratch.edit.steps.items[0], component->type, NULL);
    return commit(lua, script);
}

BINDING(get_component)
{
    const Component *component = check_component(lua, script, check_brick(lua, 1, &(BrickId){0}));
    if (!component)
        return 0;
    lua_newtable(lua);
    Value field;
    for (ValueWalk walk = value_walk(value_of(component->data)); value_next(&walk, &field);) {
        sandbox_charge(lua, 20);
        signal_replace(&script->scratch.signals[0], signal_of_value(field));
        push_signal(lua, &script->scratch.signals[0]);
        lua_setfield(lua, -2, field.field);
    }
    return 1;
}

static bool is_same_word(const char *a, const char *b)
{
    for (;; a++, b++) {
        a += strspn(a, " ");
        b += strspn(b, " ");
        if (!*a || tolower((unsigned char)*a) != tolower((unsigned char)*b))
            return !*a && !*b;
    }
}

// A brick and a port, by its name or its title.
static Terminal check_terminal(lua_State *lua, int index, bool is_output)
{
    BrickId brick;
    check_brick(lua, index, &brick);
    const char *name = luaL_checkstring(lua, index + 1);
    TerminalList all = {0};
    Terminal found = {0};
    char others[200] = "";
    terminals_of(script_of(lua)->game->world, brick, &all);
    for (const Terminal *each = all.items; each < array_end(&all) && !found.brick; each++) {
        if (each->is_output != is_output)
            continue;
        found = is_same_word(each->port.text, name) || is_same_word(port_title(each->port.text).text, name) ||
                        is_same_word(each->title.text, name)
                    ? *each
                    : found;
        snprintf(others + strlen(others), sizeof others - strlen(others), " %s", each->port.text);
    }
    array_free(&all);
    if (!found.brick)
        script_fail(lua, "brick %u has no %s \"%.40s\", only:%s", brick, is_output ? "output" : "input", name,
                    others);
    return found;
}

BINDING(join)
{
    const Terminal output = check_terminal(lua, 1, true), input = check_terminal(lua, 3, false);
    IndexList loop = {0};
    Error error;
    const Err result =
        terminals_join(script->game->world, &output, &input, &script->scratch.edit, &loop, &error);
    array_free(&loop);
    script_require(lua, result, &error);
    return commit(lua, script);
}

BINDING(cut)
{
    const Terminal input = check_terminal(lua, 1, false);
    terminal_cut(script->game->world, &input, &script->scratch.edit);
    return commit(lua, script);
}

static Tap tap_of(const Game *game, const Terminal *terminal, const char *port)
{
    const Component *component = component_called(
        world_catalog(game->world), world_brick_state(game->world, terminal->brick, NULL).fittings,
        terminal->component.text);
    return circuit_tap(game->circuit, game->world,
                       (Outlet){terminal->brick, component ? component->type : 0, port});
}

BINDING(read_output)
{
    const Terminal output = check_terminal(lua, 1, true);
    signal_replace(&script->scratch.signals[0],
                   circuit_read(script->game->circuit, tap_of(script->game, &output, output.port.text)));
    push_signal(lua, &script->scratch.signals[0]);
    return 1;
}

BINDING(drive)
{
    const Terminal input = check_terminal(lua, 1, false);
    const Fittings *fittings = world_brick_state(script->game->world, input.brick, NULL).fittings;
    if (strcmp(input.port.text, "RER_Input") != 0 || fittings->wires.count)
        script_fail(lua, "only a pin or a rerouter that no wire enters can be driven");
    check_signal(lua, 3, &script->scratch.signals[0]);
    circuit_drive(script->game->circuit, tap_of(script->game, &input, "RER_Output"),
                  signal_copy(&script->scratch.signals[0]));
    return 0;
}

// clang-format off
const Binding wire_bindings[] = {
    {"components.get", "brick: integer, type: string", "table?", "Its fields. The type is as in saves, where `Damage` will do for `Component_Damage`, or a gate's title.", get_component, .cost = 100},
    {"components.set", "brick: integer, type: string, fields?: table", "", "Adds the component if the brick lacks it, and sets those fields.", set_component, 100, true},
    {"components.remove", "brick: integer, type: string", "", "Takes it off.", remove_component, 100, true},
    {"wires.connect", "from: integer, output: string, to: integer, input: string", "", "Joins two bricks' ports, as the connector does. A microchip's are its pins' labels.", join, 1000, true},
    {"wires.cut", "brick: integer, input: string", "", "Cuts the wires that enter there.", cut, 500, true},
    {"wires.read", "brick: integer, output: string", "any", "What is on that output now.", read_output, .cost = 300},
    {"wires.drive", "brick: integer, input: string, value: any", "", "Sets a pin or a rerouter that no wire enters.", drive, .cost = 300},
    {0},
};
// clang-format on

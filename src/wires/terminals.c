#include "wires/terminals.h"

#include "wires/fitted.h"
#include "wires/judge.h"
#include "world/component_types.h"
#include "world/survey.h"

#include "base/text.h"
#include <stdio.h>
#include <string.h>

#define OURS "_Brickyard" // starts the names of the components that Brickadia lacks

static GateName name_of(const char *text)
{
    GateName name;
    snprintf(name.text, sizeof name.text, "%.*s", GATE_NAME_BYTES - 1, text);
    return name;
}

Vec3 pad_place(Int3 half, bool is_output, size_t index, size_t count)
{
    const float inset = float_min(1.1F, (float)half.y / 2),
                pitch = float_min(3, 2 * ((float)half.x - 0.4F) / (float)count);
    return vec3(pitch * ((float)index - (float)(count - 1) / 2),
                ((float)half.y - inset) * (is_output ? 1.0F : -1.0F), (float)half.z);
}

Vec3 port_pad_place(Int3 half, const Gate *gate, bool is_output, int port)
{
    if (!gate || port < 0 || gate->role == ROLE_DEVICE || half.y < 2)
        return vec3(0, 0, (float)half.z);
    const Port *ports = is_output ? gate->outputs : gate->inputs;
    size_t index = 0, count = 0;
    for (int i = 0; ports[i].name; i++) {
        index += !ports[i].is_setting && i < port;
        count += !ports[i].is_setting || i == port;
    }
    return pad_place(half, is_output, index, count);
}

// Which of a brick's components it is, where that is not plain.
static GateName title_of(const char *type, const Gate *gate, const char *port)
{
    const char *last = strrchr(type, '_');
    last = last && text_starts_with(last, OURS) ? last + strlen(OURS) - 1 : last;
    const GateName owner = strcmp(type, PROPERTY_CHANGER) == 0 ? name_of("Brick")
                           : gate                              ? gate_title(gate)
                                                               : port_title(last ? last + 1 : type);
    GateName title = port_title(port);
    if (!gate || gate->role == ROLE_DEVICE)
        snprintf(title.text, sizeof title.text, "%.40s: %.50s", owner.text, port_title(port).text);
    return title;
}

static void add_component(const Catalog *catalog, BrickId brick, Int3 half, const Component *component,
                          TerminalList *out)
{
    const char *type = catalog_text(catalog, component->type);
    const Gate *gate = gate_find(type);
    PortList ports = {0};
    ports_of_component(catalog, component, &ports);
    for (size_t i = 0; i < ports.count && strlen(type) < GATE_NAME_BYTES; i++) {
        const ComponentPort *port = &ports.items[i];
        const int index =
            gate ? port_locate(port->is_output ? gate->outputs : gate->inputs, port->name.text).index : -1;
        array_push(out, (Terminal){brick, name_of(type), port->name, title_of(type, gate, port->name.text),
                                   port->type, port->is_output, port->is_part,
                                   gate && gate->role != ROLE_DEVICE && half.y >= 2,
                                   port_pad_place(half, gate, port->is_output, index)});
    }
    array_free(&ports);
}

static void add_pins(const World *world, GridId inside, Int3 half, TerminalList *out)
{
    PinList pins = {0};
    pins_of_grid(world, inside, &pins);
    size_t counts[2] = {0}, placed[2] = {0};
    for (size_t i = 0; i < pins.count; i++)
        counts[pins.items[i].is_output]++;
    for (size_t i = 0; i < pins.count; i++) {
        const Pin *pin = &pins.items[i];
        const bool side = pin->is_output;
        array_push(out, (Terminal){pin->brick, name_of(catalog_text(world_catalog(world), pin->component)),
                                   name_of(side ? "RER_Output" : "RER_Input"),
                                   name_of(*pin->label ? pin->label
                                           : side      ? "Output"
                                                       : "Input"),
                                   SIGNAL_ANY, side, false, true,
                                   pad_place(half, side, placed[side]++, counts[side])});
    }
    array_free(&pins);
}

// What people mostly want of a brick comes first.
static int rank_of(const Terminal *terminal)
{
    const bool is_of_brick = strcmp(terminal->component.text, PROPERTY_CHANGER) == 0;
    if (terminal->has_pad || terminal->is_output)
        return strcmp(terminal->port.text, "Belt") == 0 ? 0 : 1;
    return !is_of_brick ? 2 : strncmp(terminal->port.text, "Color", strlen("Color")) == 0 ? 3 : 4;
}

static void sort_by_rank(TerminalList *list)
{
    TerminalList sorted = {0};
    for (int rank = 0; rank <= 4; rank++)
        for (size_t i = 0; i < list->count; i++)
            if (rank_of(&list->items[i]) == rank)
                array_push(&sorted, list->items[i]);
    array_free(list);
    *list = sorted;
}

void terminals_of(const World *world, BrickId brick, TerminalList *out)
{
    out->count = 0;
    const BrickState state = world_brick_state(world, brick, NULL);
    if (!state.exists)
        return;
    Catalog *catalog = world_catalog(world);
    const Int3 half = catalog_kind(catalog, state.brick.kind)->half;
    bool needs_changer = !state.fittings || !state.fittings->chip_grid;
    if (!needs_changer)
        add_pins(world, state.fittings->chip_grid, half, out);
    for (size_t i = 0; state.fittings && i < state.fittings->components.count; i++) {
        const char *type = catalog_text(catalog, state.fittings->components.items[i].type);
        const Gate *gate = gate_find(type);
        needs_changer &= (!gate || gate->role == ROLE_DEVICE) && strcmp(type, PROPERTY_CHANGER) != 0;
        add_component(catalog, brick, half, &state.fittings->components.items[i], out);
    }
    Name type;
    if (needs_changer && catalog_add_name(catalog, PROPERTY_CHANGER, &type, NULL) == ERR_NONE) {
        const Component changer = {type, component_make(PROPERTY_CHANGER, value_of(NULL))};
        add_component(catalog, brick, half, &changer, out);
        blob_release(changer.data);
    }
    sort_by_rank(out);
}

// A file may have an older name for the port.
static bool is_end(const Catalog *catalog, Name component, Name port, const Terminal *terminal)
{
    if (strcmp(catalog_text(catalog, component), terminal->component.text) != 0)
        return false;
    const Gate *gate = gate_find(terminal->component.text);
    const Port *ports = !gate ? NULL : terminal->is_output ? gate->outputs : gate->inputs;
    const PortPlace ours = ports ? port_locate(ports, terminal->port.text) : (PortPlace){-1, -1},
                    theirs = ports ? port_locate(ports, catalog_text(catalog, port)) : ours;
    return ours.index >= 0 ? ours.index == theirs.index && ours.part == theirs.part
                           : strcmp(catalog_text(catalog, port), terminal->port.text) == 0;
}

bool wire_enters(const Catalog *catalog, const Wire *wire, const Terminal *input)
{
    return !input->is_output && is_end(catalog, wire->target_component, wire->target_port, input);
}

Terminal terminal_of_source(const World *world, const Wire *wire)
{
    const char *type = catalog_text(world_catalog(world), wire->source_component),
               *port = catalog_text(world_catalog(world), wire->source_port);
    const SignalType carried = wire_type(world, wire);
    return (Terminal){wire->source,
                      name_of(type),
                      name_of(port),
                      title_of(type, gate_find(type), port),
                      carried ? carried : SIGNAL_ANY,
                      .is_output = true};
}

// It begins as the brick is, so that a wire into one part of the colour leaves the others alone.
static Blob *changer_for(const Traits *traits)
{
    ValueWriter writer = {0};
    value_begin(&writer, NULL, value_struct(""));
    value_put_color(&writer, "Color",
                    traits->flags & BRICK_LINEAR_COLOR ? rgb_to_srgb(traits->color) : traits->color, 255);
    value_end(&writer);
    Blob *given = value_finish(&writer), *data = component_make(PROPERTY_CHANGER, value_of(given));
    blob_release(given);
    return data;
}

typedef struct {
    const World *world;
    IndexList *loop;
} Trial;

static Err judge(void *context, const Delta *delta, Error *error)
{
    const Trial *trial = context;
    return judge_wires(trial->world, delta, trial->loop, error);
}

static Err wire_between(Catalog *catalog, const Terminal *output, const Terminal *input, Wire *out,
                        Error *error)
{
    out->source = output->brick;
    TRY(catalog_add_name(catalog, output->component.text, &out->source_component, error));
    TRY(catalog_add_name(catalog, output->port.text, &out->source_port, error));
    TRY(catalog_add_name(catalog, input->component.text, &out->target_component, error));
    return catalog_add_name(catalog, input->port.text, &out->target_port, error);
}

Err terminals_join(World *world, const Terminal *output, const Terminal *input, Edit *edit, IndexList *loop,
                   Error *error)
{
    Catalog *catalog = world_catalog(world);
    Wire wire;
    TRY(wire_between(catalog, output, input, &wire, error));
    const BrickState target = world_brick_state(world, input->brick, NULL);
    const bool has_component = fittings_find(target.fittings, wire.target_component);
    if (!fittings_find(fittings_of(world, wire.source), wire.source_component) || !target.exists ||
        (!has_component && strcmp(input->component.text, PROPERTY_CHANGER) != 0))
        return error_set(error, ERR_MISSING, "the port that you started from is no longer there");
    const bool merges = type_merges(input->type == SIGNAL_ANY ? wire_type(world, &wire) : input->type);
    Fittings *fittings = fittings_copy(target.fittings);
    bool is_there = false;
    for (size_t i = fittings->wires.count; i--;) {
        const Wire *other = &fittings->wires.items[i];
        if (!wire_enters(catalog, other, input))
            continue;
        is_there |= other->source == wire.source &&
                    is_end(catalog, other->source_component, other->source_port, output);
        if (!merges)
            array_remove_unordered(&fittings->wires, i);
    }
    if (!has_component)
        few_push(&fittings->components,
                 (Component){wire.target_component, changer_for(&target.brick.traits)});
    few_push(&fittings->wires, wire);
    Edit trial = {0};
    edit_fit(&trial, input->brick, fittings);
    const Err result =
        is_there
            ? error_set(error, ERR_INVALID, "those two are wired already")
            : world_apply(world, &trial,
                          &(EditOptions){.judge = judge, .context = &(Trial){world, loop}, .is_trial = true},
                          error);
    if (!result)
        edit_fit(edit, input->brick, fittings);
    edit_free(&trial);
    fittings_release(fittings);
    return result;
}

static size_t cut_at(const World *world, BrickId target, const Terminal *terminal, Edit *edit)
{
    const Catalog *catalog = world_catalog(world);
    Fittings *fittings = fittings_copy(fittings_of(world, target));
    const size_t before = fittings->wires.count;
    for (size_t i = before; i--;) {
        const Wire *wire = &fittings->wires.items[i];
        if (terminal->is_output ? wire->source == terminal->brick &&
                                      is_end(catalog, wire->source_component, wire->source_port, terminal)
                                : wire_enters(catalog, wire, terminal))
            array_remove_unordered(&fittings->wires, i);
    }
    const size_t count = before - fittings->wires.count;
    if (count)
        edit_fit(edit, target, fittings);
    fittings_release(fittings);
    return count;
}

size_t terminal_cut(const World *world, const Terminal *terminal, Edit *edit)
{
    if (!terminal->is_output)
        return cut_at(world, terminal->brick, terminal, edit);
    const Fittings *fittings = fittings_of(world, terminal->brick);
    size_t count = 0;
    for (size_t i = 0; fittings && i < fittings->listeners.count; i++)
        count += cut_at(world, fittings->listeners.items[i], terminal, edit);
    return count;
}

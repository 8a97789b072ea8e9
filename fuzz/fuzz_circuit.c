// Any gates, wired in any way as a file may have them, under edits. Each byte of the input picks a step.
#include "fuzz/support.h"
#include "wires/circuit.h"
#include "wires/gate_fields.h"
#include "wires/gate_names.h"
#include "world/delta.h"
#include "world/edit.h"

#include "wires/fitted.h"
#include <math.h>

enum { MOST_GATES = 48, MOST_STEPS = 400, BUDGET = 5000 };

typedef struct {
    Reader reader;
    World *world;
    Circuit *circuit;
    struct {
        BrickId brick;
        const Gate *gate;
    } parts[MOST_GATES];
    size_t count;
    int32_t placed;
} Session;

static Name name_of(const Session *session, const char *text)
{
    Name name;
    fuzz_require(!catalog_add_name(world_catalog(session->world), text, &name, NULL), "a name fits", NULL);
    return name;
}

// Frees the edit.
static void apply(Session *session, Edit *edit)
{
    Delta *delta = NULL;
    if (world_apply(session->world, edit, &(EditOptions){.delta = &delta}, NULL) == ERR_NONE)
        circuit_follow(session->circuit, session->world, delta);
    delta_release(delta);
    edit_free(edit);
}

// Releases the fittings.
static void fit(Session *session, BrickId brick, Fittings *fittings)
{
    Edit edit = {0};
    edit_fit(&edit, brick, fittings);
    fittings_release(fittings);
    apply(session, &edit);
}

static Signal read_constant(Reader *reader)
{
    static const double floats[] = {0.02, -0.5, 3, 1e18, -1e300, 1e-300, NAN, INFINITY};
    static const char *const texts[] = {"", "a", "{0}{1}", "é,é", "12", "<b>"};
    const uint8_t pick = read_u8(reader), rest = pick / 8;
    switch (pick % 8) {
    case 0:
        return signal_bool(rest % 2);
    case 1:
        return signal_int(rest % 2 ? INT64_MAX : INT64_MIN);
    case 2:
        return signal_float(floats[rest % COUNT_OF(floats)]);
    case 3:
        return signal_string(texts[rest % COUNT_OF(texts)]);
    case 4:
        return signal_vector(floats[rest % COUNT_OF(floats)], rest, 0);
    default:
        return signal_int(rest - 8);
    }
}

static void add_gate(Session *session)
{
    const Gate *gate = gate_at(read_u8(&session->reader) % gate_count());
    Signal inputs[GATE_MAX_INPUTS] = {0};
    for (int i = 0; i < port_count(gate->inputs); i++) {
        Signal constant = read_constant(&session->reader);
        inputs[i] = signal_convert(&constant, gate->inputs[i].type);
        signal_release(&constant);
    }
    Brick brick = {.position = int3(session->placed++ * 10 + 5, 5, 2), .orientation = ORIENTATION_UPRIGHT};
    fuzz_require(!catalog_add_kind(world_catalog(session->world), "PB_DefaultBrick", &(Int3){{5, 5, 2}},
                                   &brick.kind, NULL),
                 "a kind fits", NULL);
    const BrickId id = world_next_brick_id(session->world);
    Edit edit = {0};
    edit_add(&edit, GRID_MAIN, &brick);
    apply(session, &edit);
    Fittings *fittings = fittings_copy(NULL);
    few_push(&fittings->components,
             (Component){name_of(session, gate_component_type(gate).text), gate_make_data(gate, inputs)});
    fit(session, id, fittings);
    session->parts[session->count].brick = id;
    session->parts[session->count++].gate = gate;
    for (int i = 0; i < GATE_MAX_INPUTS; i++)
        signal_release(&inputs[i]);
}

static size_t read_part(Session *session)
{
    return read_u8(&session->reader) % session->count;
}

static Name read_port(Session *session, const Port *ports)
{
    const int pick = read_u8(&session->reader);
    return name_of(session, port_count(ports) ? ports[pick % port_count(ports)].name : "Unknown");
}

static void add_wire(Session *session)
{
    const size_t source = read_part(session), target = read_part(session);
    const Gate *from = session->parts[source].gate, *to = session->parts[target].gate;
    const Name output = read_port(session, from->outputs), input = read_port(session, to->inputs);
    Fittings *fittings = fittings_copy(fittings_of(session->world, session->parts[target].brick));
    few_push(&fittings->wires,
             (Wire){session->parts[source].brick, name_of(session, gate_component_type(from).text), output,
                    name_of(session, gate_component_type(to).text), input});
    fit(session, session->parts[target].brick, fittings);
}

static void cut_wire(Session *session)
{
    const BrickId brick = session->parts[read_part(session)].brick;
    Fittings *fittings = fittings_copy(fittings_of(session->world, brick));
    if (fittings->wires.count)
        array_remove_unordered(&fittings->wires, 0);
    fit(session, brick, fittings);
}

static void remove_gate(Session *session)
{
    const size_t part = read_part(session);
    Edit edit = {0};
    edit_remove(&edit, session->parts[part].brick);
    apply(session, &edit);
    session->parts[part] = session->parts[--session->count];
}

static void tick(Session *session)
{
    circuit_tick(session->circuit, 1800000000);
    const CircuitEffects *effects = circuit_effects(session->circuit);
    for (size_t i = 0; i < effects->properties.count; i++)
        fuzz_require(isfinite(signal_number(&effects->properties.items[i].value)), "properties are finite",
                     NULL);
    circuit_clear_effects(session->circuit);
}

// As a save and a load do, perhaps with a byte of the stored state damaged.
static void restart(Session *session, bool damages)
{
    const uint64_t before = circuit_state_hash(session->circuit, session->world);
    circuit_store(session->circuit, session->world);
    const CarriedFile *file = about_find_file(world_about(session->world), CIRCUIT_STATE_PATH);
    if (damages && file) {
        Buffer bytes = {0};
        write_bytes(&bytes, blob_bytes(file->content).data, blob_bytes(file->content).size);
        const size_t place = read_u16(&session->reader) % bytes.count;
        bytes.items[place] ^= read_u8(&session->reader);
        about_put_file(world_edit_about(session->world), CIRCUIT_STATE_PATH, buffer_bytes(&bytes));
        array_free(&bytes);
    }
    circuit_destroy(session->circuit);
    session->circuit = circuit_create(session->world, BUDGET);
    fuzz_require(damages || circuit_state_hash(session->circuit, session->world) == before,
                 "state loads as it was saved", NULL);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Session session = {.reader = reader_of((Bytes){data, size}), .world = world_create()};
    session.circuit = circuit_create(session.world, BUDGET);
    for (int step = 0; step < MOST_STEPS && reader_left(&session.reader); step++) {
        const uint8_t pick = read_u8(&session.reader) % 32;
        if (!session.count || (pick < 6 && session.count < MOST_GATES))
            add_gate(&session);
        else if (pick < 20)
            add_wire(&session);
        else if (pick == 20)
            cut_wire(&session);
        else if (pick == 21)
            remove_gate(&session);
        else if (pick < 24)
            restart(&session, pick == 23);
        else
            tick(&session);
    }
    circuit_destroy(session.circuit);
    world_destroy(session.world);
    return 0;
}

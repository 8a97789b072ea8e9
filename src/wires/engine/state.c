// Saves what gates remember. docs/files.md describes the file.
#include "wires/engine/engine.h"
#include "wires/fitted.h"
#include "wires/gate_fields.h"

#include <assert.h>
#include <string.h>

enum { STATE_VERSION = 1 };

// Ids change in a save and places do not. A gate whose fields another program has rewritten starts from
// those.
static uint64_t key_of(const World *world, BrickId brick, const Setup *setup, Int3 shift)
{
    BrickPlace place = {0};
    if (!world_find(world, brick, &place))
        return 0;
    const Int3 at =
        int3_sub(cell_position(place.cell, place.row), place.grid == GRID_MAIN ? shift : int3(0, 0, 0));
    const Bytes data = blob_bytes(setup->data);
    const uint64_t where = hash_join(hash_bytes(&at, sizeof at), place.grid),
                   what = catalog_text_hash(world_catalog(world), setup->type);
    // A device's fields may be set by wires, behind the circuit's back.
    return hash_join(hash_join(where, what),
                     setup->gate->role == ROLE_DEVICE || !data.size ? 0 : hash_bytes(data.data, data.size));
}

static bool has_text(SignalType type)
{
    return type >= SIGNAL_STRING && type <= SIGNAL_ASSET;
}

static bool has_integer(SignalType type)
{
    return type == SIGNAL_BOOL || type == SIGNAL_INT || type == SIGNAL_ENUM || type == SIGNAL_EXEC;
}

// Players and links are only their type: their numbers mean nothing to another run. An entity's index lasts.
static void write_signal(Buffer *out, const Signal *signal)
{
    write_u8(out, (uint8_t)signal->type);
    if (has_integer(signal->type))
        write_varint(out, (uint64_t)signal->integer);
    if (signal->type == SIGNAL_OBJECT)
        write_varint(out, signal_entity(signal));
    for (int i = 0; i < signal_part_count(signal->type); i++)
        write_f64(out, signal->parts[i] + 0.0);
    if (has_text(signal->type)) {
        write_varint(out, signal_text_size(signal));
        write_bytes(out, signal_text(signal), signal_text_size(signal));
    }
}

static SignalType read_type(Reader *reader)
{
    const uint8_t type = read_u8(reader);
    reader->failed |= type >= SIGNAL_MATH;
    return reader->failed ? SIGNAL_NONE : (SignalType)type;
}

static Signal read_signal(Reader *reader)
{
    Signal signal = {.type = read_type(reader)};
    if (has_integer(signal.type))
        signal.integer = (int64_t)read_varint(reader);
    if (signal.type == SIGNAL_OBJECT)
        signal = signal_of_entity((uint32_t)read_varint(reader));
    if (signal.type == SIGNAL_BOOL || signal.type == SIGNAL_EXEC)
        signal.integer = signal.integer != 0;
    for (int i = 0; i < signal_part_count(signal.type); i++)
        signal.parts[i] = read_f64(reader);
    signal = signal_convert(&signal, SIGNAL_ANY);
    if (has_text(signal.type)) {
        const Bytes text = read_bytes(reader, read_varint(reader));
        reader->failed |= text.size > SIGNAL_MAX_TEXT_BYTES || (text.size && memchr(text.data, 0, text.size));
        signal.text = signal_string_of(text.data, reader->failed ? 0 : text.size).text;
    }
    return signal;
}

static void write_state(Buffer *out, const GateState *state)
{
    write_u8(out, (uint8_t)state->memory_count);
    write_u8(out, (uint8_t)state->output_count);
    for (int i = 0; i < state->memory_count + state->output_count; i++)
        write_signal(out, &state->cells[i]);
    write_u8(out, (uint8_t)state->key_type);
    write_u8(out, (uint8_t)state->item_type);
    write_varint(out, state->list.count);
    for (size_t i = 0; i < state->list.count; i++)
        write_signal(out, &state->list.items[i]);
}

static void read_cells(Reader *reader, Signal *cells, const Port *ports, int known, int count)
{
    for (int i = 0; i < count; i++) {
        Signal cell = read_signal(reader);
        if (i < known)
            signal_replace(&cells[i], signal_convert(&cell, ports[i].type));
        signal_release(&cell);
    }
}

// NULL if it is damaged.
static GateState *read_state(Reader *reader, const Gate *gate)
{
    GateState *state = gate_state_create(gate);
    const int memory = read_u8(reader), outputs = read_u8(reader);
    read_cells(reader, state->cells, gate->memory, state->memory_count, memory);
    read_cells(reader, gate_state_outputs(state), gate->outputs, state->output_count, outputs);
    state->key_type = read_type(reader);
    state->item_type = read_type(reader);
    const uint64_t count = read_varint(reader);
    const bool is_map = gate->outputs[0].type == SIGNAL_MAP;
    reader->failed |= count > LIMIT_VALUE_BYTES / 8 ||
                      (is_map ? count % 2 || (count && !state->key_type) : state->key_type);
    for (uint64_t i = 0; i < count && !reader->failed; i++)
        array_push(&state->list, read_signal(reader));
    if (reader->failed) {
        gate_state_destroy(state);
        return NULL;
    }
    gate_state_reckon(state);
    if (is_map)
        gate_state_drop_repeated_keys(state);
    return state;
}

// A prefab moves when it becomes a world.
static Int3 corner_of(const World *world)
{
    const Box bounds = grid_bounds(world_grid(world, GRID_MAIN));
    return box_is_empty(bounds) ? int3(0, 0, 0) : bounds.min;
}

StoredStates stored_states_open(Circuit *circuit, const World *world)
{
    const CarriedFile *file = about_find_file(world_about(world), CIRCUIT_STATE_PATH);
    StoredStates stored = {.bytes = blob_bytes(file ? file->content : NULL)};
    Reader reader = reader_of(stored.bytes);
    if (read_u32(&reader) != STATE_VERSION)
        return stored;
    circuit->counts.ticks = read_u64(&reader);
    if (read_u8(&reader))
        for (int axis = 0; axis < 3; axis++)
            stored.shift.axis[axis] =
                corner_of(world).axis[axis] - (int32_t)read_u32(&reader) % (2 * LIMIT_COORDINATE);
    while (reader_left(&reader) && !reader.failed) {
        const uint64_t key = read_u64(&reader);
        const uint32_t place = (uint32_t)(reader.at - stored.bytes.data);
        read_bytes(&reader, read_varint(&reader));
        if (!reader.failed)
            map_put(&stored.places, key, place);
    }
    return stored;
}

GateState *stored_state(const StoredStates *stored, const World *world, BrickId brick, const Setup *setup)
{
    const uint32_t place = stored->places.count
                               ? map_get(&stored->places, key_of(world, brick, setup, stored->shift))
                               : MAP_NONE;
    if (place == MAP_NONE)
        return NULL;
    Reader rest = reader_of((Bytes){stored->bytes.data + place, stored->bytes.size - place}),
           record = reader_of(read_bytes(&rest, read_varint(&rest)));
    return read_state(&record, setup->gate);
}

typedef struct {
    uint64_t key;
    size_t start, size;
} Record;

typedef struct {
    const World *world;
    ARRAY(Record) records;
    Buffer bytes;
    // What a gate of that setup starts with, which needs no record.
    const Setup *setup;
    Buffer fresh;
} Records;

// It takes the state.
static void add_record(Records *records, BrickId brick, const Setup *setup, GateState *state)
{
    assert(setup);
    if (records->setup != setup) {
        GateState *fresh = gate_read_state(setup->gate, setup->data);
        records->setup = setup;
        records->fresh.count = 0;
        write_state(&records->fresh, fresh);
        gate_state_destroy(fresh);
    }
    const size_t start = records->bytes.count;
    write_state(&records->bytes, state);
    gate_state_destroy(state);
    const Bytes written = {records->bytes.items + start, records->bytes.count - start};
    if (bytes_equal(written, buffer_bytes(&records->fresh)))
        records->bytes.count = start;
    else
        array_push(&records->records,
                   (Record){key_of(records->world, brick, setup, int3(0, 0, 0)), start, written.size});
}

static int compare_records(const void *a, const void *b)
{
    return COMPARE(((const Record *)a)->key, ((const Record *)b)->key);
}

static void write_head(Buffer *out, const Circuit *circuit, const World *world)
{
    write_u32(out, STATE_VERSION);
    write_u64(out, circuit->counts.ticks);
    write_u8(out, world_about(world)->is_prefab);
    for (int axis = 0; axis < 3 && world_about(world)->is_prefab; axis++)
        write_u32(out, (uint32_t)corner_of(world).axis[axis]);
}

// The same state gives the same bytes, however it was compiled. A world with no gates gives none.
static Buffer encode(const Circuit *circuit, const World *world)
{
    Records records = {.world = world};
    for (size_t i = 0; i < circuit->nodes.count; i++) {
        const Node *node = &circuit->nodes.items[i];
        // A route with wires only passes on what others hold.
        if (node->kind == NODE_GATE && node->state &&
            (node->setup->gate->role != ROLE_ROUTE || !node->feed_count))
            add_record(&records, node->brick, node->setup, node_copy_state(circuit, node));
        for (uint32_t j = 0; node->kind == NODE_BLOCK && j < node->block->latch_count; j++)
            add_record(&records, node->block->latches[j].brick, node->block->latches[j].setup,
                       block_latch_state(node->block, j));
    }
    array_sort(&records.records, compare_records);
    Buffer out = {0};
    if (circuit->counts.gates || records.records.count)
        write_head(&out, circuit, world);
    for (size_t i = 0; i < records.records.count; i++) {
        const Record record = records.records.items[i];
        write_u64(&out, record.key);
        write_varint(&out, record.size);
        write_bytes(&out, records.bytes.items + record.start, record.size);
    }
    array_free(&records.records);
    array_free(&records.bytes);
    array_free(&records.fresh);
    return out;
}

void circuit_store(Circuit *circuit, World *world)
{
    Buffer bytes = encode(circuit, world);
    if (bytes.count)
        about_put_file(world_edit_about(world), CIRCUIT_STATE_PATH, buffer_bytes(&bytes));
    else if (about_find_file(world_about(world), CIRCUIT_STATE_PATH))
        about_remove_file(world_edit_about(world), CIRCUIT_STATE_PATH);
    array_free(&bytes);
}

uint64_t circuit_state_hash(Circuit *circuit, const World *world)
{
    Buffer bytes = encode(circuit, world);
    const uint64_t hash = hash_bytes(bytes.items, bytes.count);
    array_free(&bytes);
    return hash;
}

Blob *circuit_bake(Circuit *circuit, BrickId brick, const Component *component)
{
    const Gate *gate = engine_gate_of(circuit, component->type);
    if (!gate || !gate_has_state(gate) || gate->role == ROLE_ROUTE)
        return NULL;
    const uint32_t first = index_of_brick(&circuit->first_nodes, brick),
                   own = node_find(circuit, brick, component->type);
    GateState *state = own == NO_INDEX ? NULL : node_copy_state(circuit, &circuit->nodes.items[own]);
    if (first != NO_INDEX && circuit->nodes.items[first].kind == NODE_BLOCK) {
        const Block *block = circuit->nodes.items[first].block;
        state = block_latch_state(block, map_get(&circuit->latch_places, brick));
    }
    Blob *data = state ? gate_write_state(gate, component->data, state) : NULL;
    gate_state_destroy(state);
    return data;
}

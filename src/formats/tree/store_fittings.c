// Encodes a chunk's components, joints and microchips into one file, and its wires into another.
#include "formats/tree/store_state.h"

#include <assert.h>
#include <string.h>

typedef struct {
    uint32_t row;
    Joint joint;
} JointRow;

typedef struct {
    uint32_t row;
    GridId grid;
} ChipRow;

typedef struct {
    RowRef source;
    uint32_t target;
    const Wire *wire;
} WireRow;
typedef ARRAY(WireRow) WireRows;

typedef struct {
    Instances components;
    ARRAY(JointRow) joints;
    ARRAY(ChipRow) chips;
    WireRows remote_wires, local_wires;
} Gathered;

static void gather(const Store *store, ChunkKey here, uint32_t row, const Fittings *fittings, Gathered *out)
{
    for (size_t i = 0; i < fittings->components.count; i++) {
        const Component *component = &fittings->components.items[i];
        array_push(&out->components, (Instance){store_row(store, TABLE_COMPONENT_TYPES, component->type), row,
                                                component->data});
    }
    for (size_t i = 0; i < fittings->joints.count; i++)
        array_push(&out->joints, (JointRow){row, fittings->joints.items[i]});
    if (fittings->chip_grid)
        array_push(&out->chips, (ChipRow){row, fittings->chip_grid});
    for (size_t i = 0; i < fittings->wires.count; i++) {
        WireRow wire = {.target = row, .wire = &fittings->wires.items[i]};
        const bool has_source = store_row_of(store, wire.wire->source, &wire.source);
        assert(has_source);
        WireRows *list = chunk_key_equal(wire.source.chunk, here) ? &out->local_wires : &out->remote_wires;
        array_push(list, wire);
    }
}

static void write_joints(const Gathered *gathered, Buffer *out)
{
    const size_t count = gathered->joints.count;
    const JointRow *joints = gathered->joints.items;
    msgpack_write_array(out, count);
    for (size_t i = 0; i < count; i++)
        msgpack_write_unsigned(out, joints[i].row);
    msgpack_write_array(out, count);
    for (size_t i = 0; i < count; i++)
        msgpack_write_unsigned(out, joints[i].joint.entity);
    uint8_t *bytes = msgpack_extend_bin(out, count * sizeof(Vec3));
    for (size_t i = 0; i < count; i++)
        memcpy(bytes + i * sizeof(Vec3), &joints[i].joint.rest.position, sizeof(Vec3));
    bytes = msgpack_extend_bin(out, count * sizeof(Quat));
    for (size_t i = 0; i < count; i++)
        memcpy(bytes + i * sizeof(Quat), &joints[i].joint.rest.rotation, sizeof(Quat));
}

static Err encode_components(const Store *store, ChunkKey here, Gathered *gathered, Packed *files,
                             Error *error)
{
    Buffer out = {0};
    SideWriter side = {0};
    store_write_runs(&gathered->components, &out);
    msgpack_write_array(&out, gathered->components.count);
    for (size_t i = 0; i < gathered->components.count; i++)
        msgpack_write_unsigned(&out, gathered->components.items[i].row);
    write_joints(gathered, &out);
    msgpack_write_array(&out, gathered->chips.count);
    for (size_t i = 0; i < gathered->chips.count; i++)
        msgpack_write_unsigned(&out, gathered->chips.items[i].row);
    msgpack_write_array(&out, gathered->chips.count);
    for (size_t i = 0; i < gathered->chips.count; i++)
        msgpack_write_unsigned(&out, gathered->chips.items[i].grid);
    const Err result =
        store_write_data(store, TABLE_COMPONENT_TYPES, here, &gathered->components, &out, &side, error);
    files[FILE_COMPONENTS] = store_pack_buffer(&out);
    files[FILE_COMPONENTS_SIDE] = side_finish(&side, &files[FILE_COMPONENTS], !gathered->components.count);
    return result;
}

static void write_end(const Store *store, uint32_t row, Name component, Name port, Buffer *out)
{
    msgpack_write_unsigned(out, row);
    msgpack_write_unsigned(out, store_row(store, TABLE_COMPONENT_TYPES, component));
    msgpack_write_unsigned(out, store_row(store, TABLE_PORTS, port));
}

static void write_sources(const Store *store, const WireRows *wires, bool are_remote, Buffer *out)
{
    msgpack_write_array(out, wires->count);
    for (size_t i = 0; i < wires->count; i++) {
        const WireRow *row = &wires->items[i];
        if (are_remote) {
            msgpack_write_unsigned(out, row->source.chunk.grid);
            write_int3(out, row->source.chunk.index);
        }
        write_end(store, row->source.row, row->wire->source_component, row->wire->source_port, out);
    }
}

static void write_targets(const Store *store, const WireRows *wires, Buffer *out)
{
    msgpack_write_array(out, wires->count);
    for (size_t i = 0; i < wires->count; i++) {
        const WireRow *row = &wires->items[i];
        write_end(store, row->target, row->wire->target_component, row->wire->target_port, out);
    }
}

static Packed encode_wires(const Store *store, const Gathered *gathered)
{
    Buffer out = {0};
    write_sources(store, &gathered->remote_wires, true, &out);
    write_sources(store, &gathered->local_wires, false, &out);
    write_targets(store, &gathered->remote_wires, &out);
    write_targets(store, &gathered->local_wires, &out);
    msgpack_extend_bin(&out, 0); // PendingPropagationFlags
    return store_pack_buffer(&out);
}

Err store_encode_fittings(const Store *store, const StoredChunk *stored, Packed *files, Error *error)
{
    Gathered gathered = {0};
    uint32_t first_row = 0;
    for (size_t i = 0; i < stored->chunk->cells.count; i++) {
        const Cell *cell = stored->chunk->cells.items[i];
        for (size_t j = 0; j < cell->fitted.count; j++)
            gather(store, stored->key, first_row + cell->fitted.items[j].row, cell->fitted.items[j].fittings,
                   &gathered);
        first_row += cell->count;
    }
    Err result = ERR_NONE;
    if (gathered.components.count || gathered.joints.count || gathered.chips.count)
        result = encode_components(store, stored->key, &gathered, files, error);
    if (gathered.remote_wires.count || gathered.local_wires.count)
        files[FILE_WIRES] = encode_wires(store, &gathered);
    array_free(&gathered.components);
    array_free(&gathered.joints);
    array_free(&gathered.chips);
    array_free(&gathered.remote_wires);
    array_free(&gathered.local_wires);
    return result;
}

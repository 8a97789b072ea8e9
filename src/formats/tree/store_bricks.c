// Encodes a chunk's bricks, a column at a time.
#include "formats/tree/store_state.h"

#include <string.h>

// The bits that have a column, in the order of the file.
static const uint16_t flag_columns[] = {
    BRICK_STOPS_PLAYER, BRICK_STOPS_PLAYER1,     BRICK_STOPS_PLAYER2, BRICK_STOPS_PLAYER3,
    BRICK_STOPS_WEAPON, BRICK_STOPS_INTERACTION, BRICK_STOPS_PHYSICS, BRICK_VISIBLE,
};

// Walks through a chunk's rows: for (Row at = first_row(chunk); at.cell; next_row(&at))
typedef struct {
    const Cell *cell, *const *next, *const *end;
    uint32_t row;   // in the cell
    uint32_t index; // in the chunk
} Row;

static inline Row first_row(const Chunk *chunk)
{
    return (Row){chunk->cells.items[0], chunk->cells.items + 1, chunk->cells.items + chunk->cells.count, 0,
                 0};
}

static inline void next_row(Row *at)
{
    at->index++;
    if (++at->row == at->cell->count) {
        at->cell = at->next < at->end ? *at->next++ : NULL;
        at->row = 0;
    }
}

typedef struct {
    uint32_t asset;
    Int3 half;
    KindId kind;
} Size;
typedef ARRAY(Size) SizeList;

static int compare_sizes(const void *left, const void *right)
{
    const Size *a = left, *b = right;
    int order = COMPARE(a->asset, b->asset);
    for (int axis = 0; axis < 3 && !order; axis++)
        order = COMPARE(a->half.axis[axis], b->half.axis[axis]);
    return order;
}

static void write_sizes(const SizeList *sizes, Buffer *out)
{
    size_t runs = 0;
    for (size_t i = 0; i < sizes->count; i++)
        runs += i == 0 || sizes->items[i].asset != sizes->items[i - 1].asset;
    msgpack_write_array(out, runs);
    for (size_t start = 0, end = 0; start < sizes->count; start = end) {
        while (end < sizes->count && sizes->items[end].asset == sizes->items[start].asset)
            end++;
        msgpack_write_unsigned(out, sizes->items[start].asset);
        msgpack_write_unsigned(out, end - start);
    }
    msgpack_write_array(out, sizes->count);
    for (size_t i = 0; i < sizes->count; i++)
        write_int3(out, sizes->items[i].half);
}

// A brick's type is the row of its fixed asset, or else counts on from there through the chunk's sizes.
static void write_types(const Store *store, const Chunk *chunk, Buffer *out)
{
    const uint32_t first_size = names_count(&store->tables.names[TABLE_FIXED_ASSETS]);
    Map types = {0}; // by kind
    SizeList sizes = {0};
    for (Row at = first_row(chunk); at.cell; next_row(&at)) {
        const KindId id = at.cell->placements[at.row].kind;
        if (map_get(&types, id) != MAP_NONE)
            continue;
        const Kind *kind = catalog_kind(store->catalog, id);
        map_put(&types, id, store->kind_rows.items[id]);
        if (kind->is_resizable)
            array_push(&sizes, (Size){store->kind_rows.items[id], kind->half, id});
    }
    array_sort(&sizes, compare_sizes);
    size_t distinct = 0; // parts of one size have one stand-in
    for (size_t i = 0; i < sizes.count; i++) {
        if (!distinct || compare_sizes(&sizes.items[distinct - 1], &sizes.items[i]) != 0)
            sizes.items[distinct++] = sizes.items[i];
        map_put(&types, sizes.items[i].kind, first_size + (uint32_t)distinct - 1);
    }
    sizes.count = distinct;

    msgpack_write_unsigned(out, first_size);
    write_sizes(&sizes, out);
    msgpack_write_array(out, chunk->brick_count);
    for (Row at = first_row(chunk); at.cell; next_row(&at))
        msgpack_write_unsigned(out, map_get(&types, at.cell->placements[at.row].kind));
    map_free(&types);
    array_free(&sizes);
}

// The owner table lists the whole catalog, so an owner's id is its row.
static void write_owners(const Chunk *chunk, Buffer *out)
{
    msgpack_write_array(out, chunk->brick_count);
    for (Row at = first_row(chunk); at.cell; next_row(&at))
        msgpack_write_unsigned(out, at.cell->traits[at.row].owner);
    msgpack_write_array(out, chunk->brick_count);
    for (Row at = first_row(chunk); at.cell; next_row(&at))
        msgpack_write_unsigned(out, at.cell->traits[at.row].original_owner);
}

static void write_placements(const Chunk *chunk, Buffer *out)
{
    int16_t relative[3];
    uint8_t *bytes = msgpack_extend_bin(out, chunk->brick_count * sizeof relative);
    for (Row at = first_row(chunk); at.cell; next_row(&at)) {
        for (int axis = 0; axis < 3; axis++)
            relative[axis] = (int16_t)(at.cell->placements[at.row].offset[axis] - CHUNK_SIZE / 2);
        memcpy(bytes, relative, sizeof relative);
        bytes += sizeof relative;
    }
    bytes = msgpack_extend_bin(out, chunk->brick_count);
    for (Row at = first_row(chunk); at.cell; next_row(&at))
        *bytes++ = at.cell->placements[at.row].orientation;
}

static void write_flags(const Chunk *chunk, uint16_t flag, Buffer *out)
{
    uint8_t *bytes = msgpack_extend_bin(out, (chunk->brick_count + 7) / 8);
    for (Row at = first_row(chunk); at.cell; next_row(&at))
        bytes[at.index / 8] |= (uint8_t)(((at.cell->traits[at.row].flags & flag) != 0) << at.index % 8);
}

// A chunk has one colour space: that of most of its bricks.
static bool is_mostly_linear(const Chunk *chunk)
{
    size_t linear = 0;
    for (Row at = first_row(chunk); at.cell; next_row(&at))
        linear += (at.cell->traits[at.row].flags & BRICK_LINEAR_COLOR) != 0;
    return 2 * linear > chunk->brick_count;
}

static void write_paint(const Store *store, const Chunk *chunk, Buffer *out, SideWriter *side)
{
    uint8_t *bytes = msgpack_extend_bin(out, chunk->brick_count);
    for (Row at = first_row(chunk); at.cell; next_row(&at))
        *bytes++ = (uint8_t)(store->material_rows[at.cell->traits[at.row].material] - 1);

    const bool is_linear = is_mostly_linear(chunk);
    bytes = msgpack_extend_bin(out, (size_t)chunk->brick_count * 4);
    for (Row at = first_row(chunk); at.cell; next_row(&at)) {
        const Traits *traits = &at.cell->traits[at.row];
        Rgb color = traits->color;
        if ((bool)(traits->flags & BRICK_LINEAR_COLOR) != is_linear)
            color = is_linear ? rgb_to_linear(color) : rgb_to_srgb(color);
        memcpy(bytes + (size_t)at.index * 4, (uint8_t[]){color.r, color.g, color.b, traits->intensity}, 4);
        const char *form =
            side_form_of(store->catalog, catalog_kind(store->catalog, at.cell->placements[at.row].kind));
        if (form || side_needs_brick(traits, is_linear))
            side_put_brick(side, at.index, traits, form, is_linear, store->catalog);
    }
    msgpack_write_bool(out, is_linear);
}

void store_encode_bricks(const Store *store, const StoredChunk *stored, Packed *files)
{
    const Chunk *chunk = stored->chunk;
    Buffer out = {0};
    SideWriter side = {0};
    write_types(store, chunk, &out);
    write_owners(chunk, &out);
    write_placements(chunk, &out);
    for (size_t i = 0; i < COUNT_OF(flag_columns); i++)
        write_flags(chunk, flag_columns[i], &out);
    write_paint(store, chunk, &out, &side);
    files[FILE_BRICKS] = store_pack_buffer(&out);
    files[FILE_BRICKS_SIDE] = side_finish(&side, &files[FILE_BRICKS], false);
}

// Content is the number of bricks, the size of each column, and the columns. Each holds one part of every
// brick, in the order of the chunk's rows, where neighbours are much alike.
#include "net/chunk_codec.h"

#include "net/part_codec.h"
#include "net/squeeze.h"

#include <sodium.h>
#include <string.h>

typedef enum {
    COLUMN_KINDS,
    COLUMN_ORIENTATIONS,
    COLUMN_PLACES,   // three steps from the brick before
    COLUMN_COLORS,   // a row of the chunk's palette, and the colour itself where that is new
    COLUMN_SETTINGS, // runs: how many bricks, and what they share
    COLUMN_FITTINGS, // how many bricks have none, and then those of the next
    COLUMN_COUNT,
} Column;

ChunkHash chunk_hash(Bytes content)
{
    ChunkHash hash;
    crypto_generichash(hash.bytes, sizeof hash.bytes, content.data, content.size, NULL, 0);
    return hash;
}

void packed_chunk_free(PackedChunk *chunk)
{
    blob_release(chunk->content);
    blob_release(chunk->ids);
    *chunk = (PackedChunk){0};
}

typedef struct {
    RowWriter rows;
    Buffer columns[COLUMN_COUNT];
    Buffer id_runs, named_ids;
    Map palette;
    Placement last;
    Traits setting;
    BrickId last_id;
    uint32_t count, setting_run, id_run, unfitted;
} Packer;

static RowWriter *column_writer(Packer *packer, Column column)
{
    packer->rows.out = &packer->columns[column];
    return &packer->rows;
}

static void end_setting_run(Packer *packer)
{
    if (!packer->setting_run)
        return;
    write_varint(&packer->columns[COLUMN_SETTINGS], packer->setting_run);
    encode_setting(column_writer(packer, COLUMN_SETTINGS), &packer->setting);
    packer->setting_run = 0;
}

static void pack_traits(Packer *packer, Traits traits)
{
    Buffer *colors = &packer->columns[COLUMN_COLORS];
    const uint32_t key = (uint32_t)traits.color.r << 16 | (uint32_t)traits.color.g << 8 | traits.color.b;
    const uint32_t known = map_get(&packer->palette, key);
    write_varint(colors, known == MAP_NONE ? 0 : known + 1);
    if (known == MAP_NONE) {
        encode_rgb(colors, traits.color);
        map_put(&packer->palette, key, (uint32_t)packer->palette.count);
    }
    traits.color = (Rgb){0};
    if (memcmp(&traits, &packer->setting, sizeof traits) != 0)
        end_setting_run(packer);
    packer->setting = traits;
    packer->setting_run++;
}

// A run is its first id, and how many follow that one by one. A world that was just opened has one a chunk.
static void pack_id(Packer *packer, BrickId id)
{
    if (packer->count && id == packer->last_id + 1) {
        packer->id_run++;
    } else {
        if (packer->count)
            write_varint(&packer->id_runs, packer->id_run);
        encode_id_after(&packer->id_runs, id, packer->last_id);
        packer->id_run = 0;
    }
    packer->last_id = id;
}

static void pack_cell(Packer *packer, const Cell *cell)
{
    size_t next_fitted = 0;
    for (uint32_t row = 0; row < cell->count; row++, packer->count++) {
        const Placement *placement = &cell->placements[row];
        row_write(column_writer(packer, COLUMN_KINDS), ROW_KIND, placement->kind);
        write_u8(&packer->columns[COLUMN_ORIENTATIONS], placement->orientation);
        for (int axis = 0; axis < 3; axis++)
            encode_signed(&packer->columns[COLUMN_PLACES],
                          placement->offset[axis] - packer->last.offset[axis]);
        packer->last = *placement;
        pack_traits(packer, cell->traits[row]);
        pack_id(packer, cell->ids[row]);
        if (next_fitted == cell->fitted.count || cell->fitted.items[next_fitted].row != row) {
            packer->unfitted++;
            continue;
        }
        write_varint(&packer->columns[COLUMN_FITTINGS], packer->unfitted);
        encode_fittings(column_writer(packer, COLUMN_FITTINGS), cell->fitted.items[next_fitted++].fittings,
                        &packer->named_ids, cell->ids[row], true);
        packer->unfitted = 0;
    }
}

// Frees the parts.
static Blob *join_parts(uint32_t brick_count, Buffer *parts, size_t count)
{
    Buffer head = {0}, squeezed = {0};
    Bytes all[1 + COLUMN_COUNT];
    write_varint(&head, brick_count);
    for (size_t i = 0; i < count; i++) {
        write_varint(&head, parts[i].count);
        all[1 + i] = buffer_bytes(&parts[i]);
    }
    all[0] = buffer_bytes(&head);
    squeeze(all, 1 + count, SQUEEZE_WELL, &squeezed);
    Blob *blob = blob_create(buffer_bytes(&squeezed));
    for (size_t i = 0; i < count; i++)
        array_free(&parts[i]);
    array_free(&head);
    array_free(&squeezed);
    return blob;
}

PackedChunk chunk_pack(const Catalog *catalog, GridId grid, Int3 index, const CellList *cells)
{
    Packer packer = {.rows = {.catalog = catalog, .sender = FROM_SERVER}};
    for (size_t i = 0; i < cells->count; i++)
        pack_cell(&packer, cells->items[i]);
    end_setting_run(&packer);
    if (packer.count)
        write_varint(&packer.id_runs, packer.id_run);
    row_writer_free(&packer.rows);
    map_free(&packer.palette);

    PackedChunk chunk = {.grid = grid, .index = index};
    chunk.content = join_parts(packer.count, packer.columns, COLUMN_COUNT);
    chunk.ids = join_parts(packer.count, (Buffer[]){packer.id_runs, packer.named_ids}, 2);
    chunk.hash = chunk_hash(blob_bytes(chunk.content));
    return chunk;
}

// `whole` receives the bytes that the parts borrow.
static Err split_parts(Bytes squeezed, Buffer *whole, uint32_t *brick_count, Decoder *parts, size_t count,
                       Error *error)
{
    TRY(unsqueeze(squeezed, LIMIT_BLOB_BYTES, whole, error));
    Decoder head = {.reader = reader_of(buffer_bytes(whole))};
    uint32_t sizes[COLUMN_COUNT];
    *brick_count = decode_number(&head, LIMIT_BRICKS, "the number of bricks");
    for (size_t i = 0; i < count; i++)
        sizes[i] = decode_number(&head, LIMIT_BLOB_BYTES, "a size");
    for (size_t i = 0; i < count; i++)
        parts[i] = (Decoder){.reader = reader_of(read_bytes(&head.reader, sizes[i]))};
    return decoder_finish(&head, error);
}

enum { ID_RUNS = COLUMN_COUNT, NAMED_IDS, PART_COUNT };

typedef struct {
    RowReader rows;
    Decoder parts[PART_COUNT];
    ARRAY(Rgb) palette;
    Int3 offset;
    Traits setting;
    BrickId id;
    uint32_t setting_run, id_run;
} Unpacker;

static RowReader *column_reader(Unpacker *unpacker, Column column)
{
    unpacker->rows.decoder = &unpacker->parts[column];
    return &unpacker->rows;
}

static Rgb unpack_color(Unpacker *unpacker)
{
    Decoder *colors = &unpacker->parts[COLUMN_COLORS];
    const uint32_t number = decode_number(colors, (uint32_t)unpacker->palette.count, "a colour");
    if (number)
        return unpacker->palette.items[number - 1];
    const Rgb color = decode_rgb(colors);
    array_push(&unpacker->palette, color);
    return color;
}

static Brick unpack_brick(Unpacker *unpacker, Int3 origin)
{
    Decoder *places = &unpacker->parts[COLUMN_PLACES];
    Brick brick = {.kind = row_read(column_reader(unpacker, COLUMN_KINDS), ROW_KIND)};
    brick.orientation = read_u8(&unpacker->parts[COLUMN_ORIENTATIONS].reader);
    for (int axis = 0; axis < 3; axis++) {
        int32_t *offset = &unpacker->offset.axis[axis];
        *offset += decode_signed(places, CHUNK_SIZE, "a brick's position");
        decoder_require(places, *offset >= 0 && *offset < CHUNK_SIZE, "a brick's position");
    }
    brick.position = int3_add(origin, unpacker->offset);
    return brick;
}

static Traits unpack_traits(Unpacker *unpacker)
{
    Decoder *settings = &unpacker->parts[COLUMN_SETTINGS];
    if (!unpacker->setting_run) {
        unpacker->setting_run = decode_id(settings);
        decoder_require(settings, unpacker->setting_run > 0, "a number of bricks");
        unpacker->setting = decode_setting(column_reader(unpacker, COLUMN_SETTINGS));
    }
    unpacker->setting_run--;
    unpacker->setting.color = unpack_color(unpacker);
    return unpacker->setting;
}

static BrickId unpack_id(Unpacker *unpacker)
{
    Decoder *runs = &unpacker->parts[ID_RUNS];
    if (unpacker->id_run) {
        unpacker->id_run--;
        unpacker->id++;
    } else {
        unpacker->id = decode_id_after(runs, unpacker->id);
        unpacker->id_run = decode_id(runs);
    }
    decoder_require(runs, unpacker->id < LIMIT_BRICK_IDS, "a brick's id");
    return unpacker->id;
}

// The row of the next brick that has fittings, counting from `row`.
static uint64_t next_fitted_row(Unpacker *unpacker, uint32_t row)
{
    Decoder *fittings = &unpacker->parts[COLUMN_FITTINGS];
    return reader_left(&fittings->reader) ? (uint64_t)row + decode_id(fittings) : UINT64_MAX;
}

static Err unpack_bricks(Unpacker *unpacker, const PackedChunk *chunk, uint32_t count, Patch *out,
                         Error *error)
{
    if (count > reader_left(&unpacker->parts[COLUMN_PLACES].reader) / 3)
        return error_set(error, ERR_TRUNCATED, "it ends too soon");
    const Int3 origin = chunk_box(chunk->grid, chunk->index).min;
    array_reserve(&out->bricks, out->bricks.count + count);
    uint64_t fitted_row = next_fitted_row(unpacker, 0);
    for (uint32_t row = 0; row < count && decoder_ok(&unpacker->parts[COLUMN_PLACES]); row++) {
        PatchedBrick brick = {.grid = chunk->grid, .brick = unpack_brick(unpacker, origin)};
        brick.brick.traits = unpack_traits(unpacker);
        brick.id = unpack_id(unpacker);
        if (row == fitted_row) {
            brick.fittings = decode_fittings(column_reader(unpacker, COLUMN_FITTINGS),
                                             &unpacker->parts[NAMED_IDS], brick.id, true);
            fitted_row = next_fitted_row(unpacker, row + 1);
        }
        array_push(&out->bricks, brick);
    }
    TRY(decoder_finish(&unpacker->parts[COLUMN_PLACES], error));
    for (size_t part = 0; part < PART_COUNT; part++)
        TRY(decoder_finish(&unpacker->parts[part], error));
    if (unpacker->setting_run || unpacker->id_run || fitted_row != UINT64_MAX)
        return error_set(error, ERR_CORRUPT, "it describes more bricks than it has");
    return ERR_NONE;
}

Err chunk_unpack(const PackedChunk *chunk, Bytes content, Catalog *catalog, Patch *out, Error *error)
{
    Unpacker unpacker = {.rows = {.catalog = catalog, .sender = FROM_SERVER}};
    Buffer columns = {0}, ids = {0};
    uint32_t count = 0, id_count = 0;
    Err result = split_parts(content, &columns, &count, unpacker.parts, COLUMN_COUNT, error);
    if (!result)
        result = split_parts(blob_bytes(chunk->ids), &ids, &id_count, unpacker.parts + ID_RUNS, 2, error);
    if (!result && id_count != count)
        result = error_set(error, ERR_CORRUPT, "it has %u bricks and %u ids", count, id_count);
    result = result ? result : unpack_bricks(&unpacker, chunk, count, out, error);
    if (result)
        error_prefix(error, "chunk %d %d %d", chunk->index.x, chunk->index.y, chunk->index.z);
    row_reader_free(&unpacker.rows);
    array_free(&unpacker.palette);
    array_free(&columns);
    array_free(&ids);
    return result;
}

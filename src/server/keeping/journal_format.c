#include "server/keeping/journal_format.h"

#include "base/format_version.h"
#include "base/hash.h"
#include "net/edit_codec.h"
#include "net/part_codec.h"
#include "world/value.h"

// The first byte of a record. Files hold these numbers.
typedef enum { RECORD_CHECKPOINT, RECORD_HEAD, RECORD_DEED, RECORD_ZONES } RecordKind;

enum { FRAME_HEAD_BYTES = 8, RECORD_MAX_BYTES = LIMIT_BLOB_BYTES };

// With a check of its own, a damaged size is not taken for a record that was cut short.
static uint64_t frame_head(uint32_t size)
{
    return hash_join(0x4259524a, size) << 32 | size;
}

// Returns where the frame starts.
static size_t begin_record(Buffer *out, RecordKind kind)
{
    const size_t start = out->count;
    write_u64(out, 0);
    write_u8(out, (uint8_t)kind);
    return start;
}

static void end_record(Buffer *out, size_t start)
{
    const size_t end = out->count, size = end - start - FRAME_HEAD_BYTES;
    out->count = start;
    write_u64(out, frame_head((uint32_t)size));
    out->count = end;
    write_u64(out, hash_bytes(out->items + end - size, size));
}

// A power cut can leave a file longer than what reached it.
static bool is_all_zero(Reader reader)
{
    while (reader_left(&reader))
        if (read_u8(&reader))
            return false;
    return true;
}

static Err read_record(Reader *rest, Decoder *out, Error *error)
{
    const Reader start = *rest;
    const uint64_t head = read_u64(rest);
    if (!rest->failed && head != frame_head((uint32_t)head) && !is_all_zero(start))
        return error_set(error, ERR_CORRUPT, "a record's size is damaged");
    const Bytes bytes = read_bytes(rest, (uint32_t)head);
    const uint64_t checksum = read_u64(rest);
    if (rest->failed || !head)
        return error_set(error, ERR_TRUNCATED, "it ends inside a record");
    if (checksum != hash_bytes(bytes.data, bytes.size))
        return error_set(error, ERR_CORRUPT, "a record's checksum is wrong");
    *out = (Decoder){.reader = reader_of(bytes)};
    return ERR_NONE;
}

// A record that is whole was not cut short by a crash, whatever it holds.
static Err finish_record(Decoder *decoder, Error *error)
{
    return decoder_finish(decoder, error) ? ERR_CORRUPT : ERR_NONE;
}

static Err read_first_record(Reader *rest, RecordKind kind, Decoder *out, Error *error)
{
    TRY(read_record(rest, out, error));
    if (read_u8(&out->reader) != kind)
        return error_set(error, ERR_CORRUPT, "it starts with the wrong kind of record");
    const uint8_t version = read_u8(&out->reader);
    TRY(format_check_version(version, JOURNAL_VERSION, error));
    return version ? ERR_NONE : error_set(error, ERR_CORRUPT, "it has no version");
}

void save_mark_encode(const SaveMark *mark, Buffer *out)
{
    write_u8(out, JOURNAL_VERSION);
    encode_uuid(out, mark->world);
    write_u64(out, mark->edit);
    write_u64(out, mark->state);
    write_u64(out, mark->source);
}

static SaveMark decode_mark(Decoder *decoder)
{
    SaveMark mark = {.world = decode_uuid(decoder)};
    mark.edit = read_u64(&decoder->reader);
    mark.state = read_u64(&decoder->reader);
    mark.source = read_u64(&decoder->reader);
    decoder_require(decoder, mark.edit <= INT64_MAX, "an edit's number");
    return mark;
}

bool save_mark_decode(Bytes bytes, SaveMark *out)
{
    Decoder decoder = {.reader = reader_of(bytes)};
    decoder_require(&decoder, read_u8(&decoder.reader) == JOURNAL_VERSION, "the version");
    *out = decode_mark(&decoder);
    return decoder_finish(&decoder, NULL) == ERR_NONE;
}

typedef struct {
    const World *world;
    bool has_found;
} Search;

static BrickId look_for_missing(void *context, BrickId id)
{
    Search *search = context;
    BrickPlace place;
    search->has_found |= id && !world_find(search->world, id, &place);
    return id;
}

static bool names_missing_brick(const World *world, const Blob *data)
{
    Search search = {world, false};
    if (value_has_references(data))
        blob_release(value_renumber(blob_bytes(data), look_for_missing, &search));
    return search.has_found;
}

static void mend_cell(const World *world, const Cell *cell, Edit *mend)
{
    for (size_t i = 0; i < cell->fitted.count; i++) {
        Fittings *fittings = cell->fitted.items[i].fittings;
        bool needs_it = false;
        for (size_t at = 0; at < fittings->components.count; at++)
            needs_it |= names_missing_brick(world, fittings->components.items[at].data);
        if (needs_it)
            edit_fit(mend, cell->ids[cell->fitted.items[i].row], fittings);
    }
}

// A save writes a reference to a removed brick as none. This edit puts those back.
static Edit mend_of(const World *world)
{
    Edit mend = {0};
    for (size_t i = 0; i < world_grid_count(world); i++) {
        const Grid *grid = world_grid_at(world, i);
        for (size_t chunk = 0; chunk < grid_chunk_count(grid); chunk++)
            for (size_t cell = 0; cell < grid_chunk_at(grid, chunk)->cells.count; cell++)
                mend_cell(world, grid_chunk_at(grid, chunk)->cells.items[cell], &mend);
    }
    for (size_t i = 0; i < world_entity_count(world); i++)
        if (names_missing_brick(world, world_entity_at(world, i)->data))
            edit_put_entity(&mend, world_entity_at(world, i));
    return mend;
}

static void encode_numbering(const Numbering *numbering, Buffer *out)
{
    write_u64(out, numbering->layout);
    write_varint(out, numbering->next_id);
    write_varint(out, numbering->first_edited_id);
    write_varint(out, numbering->runs.count);
    for (size_t i = 0; i < numbering->runs.count; i++) {
        const IdRun *run = &numbering->runs.items[i];
        encode_id_after(out, run->first, i ? run[-1].first + run[-1].count : 0);
        write_varint(out, run->count);
    }
}

static Numbering decode_numbering(Decoder *decoder)
{
    Numbering numbering = {.layout = read_u64(&decoder->reader)};
    numbering.next_id = decode_id(decoder);
    numbering.first_edited_id = decode_id(decoder);
    IdRun run = {0};
    for (uint32_t left = decode_count(decoder, 2, LIMIT_BRICKS, "the number of runs"); left; left--) {
        run.first = decode_id_after(decoder, run.first + run.count);
        run.count = decode_id(decoder);
        array_push(&numbering.runs, run);
    }
    return numbering;
}

void checkpoint_encode(const World *world, const SaveMark *mark, Buffer *out)
{
    Numbering numbering = world_numbering(world);
    Edit mend = mend_of(world);
    RowWriter writer = {.out = out, .catalog = world_catalog(world), .sender = FROM_SERVER};
    const size_t start = begin_record(out, RECORD_CHECKPOINT);
    save_mark_encode(mark, out);
    encode_numbering(&numbering, out);
    edit_encode(&writer, &mend);
    end_record(out, start);
    row_writer_free(&writer);
    edit_free(&mend);
    array_free(&numbering.runs);
}

Err checkpoint_restore(Bytes bytes, uint64_t state, World *world, SaveMark *out, Error *error)
{
    Reader rest = reader_of(bytes);
    Decoder decoder;
    TRY(read_first_record(&rest, RECORD_CHECKPOINT, &decoder, error));
    *out = decode_mark(&decoder);
    decoder_require(&decoder, out->state == state, "the checkpoint's name");
    Numbering numbering = decode_numbering(&decoder);
    RowReader reader = {.decoder = &decoder, .catalog = world_catalog(world), .sender = FROM_SERVER};
    Edit mend = {0};
    edit_decode(&reader, &mend);
    Err result = finish_record(&decoder, error);
    result = result ? result : world_renumber(world, &numbering, error);
    if (!result && mend.steps.count)
        result = world_apply(world, &mend, &(EditOptions){.allow_overlaps = true}, error);
    edit_free(&mend);
    row_reader_free(&reader);
    array_free(&numbering.runs);
    return result;
}

void segment_encode_head(Uuid world, uint64_t first, Buffer *out)
{
    const size_t start = begin_record(out, RECORD_HEAD);
    write_u8(out, JOURNAL_VERSION);
    encode_uuid(out, world);
    write_u64(out, first);
    end_record(out, start);
}

Err segment_read_head(Reader *rest, Uuid *world, uint64_t *first, Error *error)
{
    Reader after = *rest;
    Decoder decoder;
    TRY(read_first_record(&after, RECORD_HEAD, &decoder, error));
    *world = decode_uuid(&decoder);
    *first = read_u64(&decoder.reader);
    TRY(finish_record(&decoder, error));
    *rest = after;
    return ERR_NONE;
}

Err entry_encode_deed(const Deed *deed, bool with_inverse, const Catalog *catalog, Buffer *out, Error *error)
{
    RowWriter writer = {.out = out, .catalog = catalog, .sender = FROM_SERVER};
    const size_t start = begin_record(out, RECORD_DEED);
    write_u8(out, (uint8_t)deed->kind);
    encode_uuid(out, deed->author);
    encode_printable(out, deed->name, LIMIT_NAME_BYTES);
    write_u64(out, (uint64_t)deed->time);
    edit_encode(&writer, deed->edit);
    edit_encode(&writer, with_inverse ? deed->inverse : &(Edit){0});
    row_writer_free(&writer);
    if (out->count - start > RECORD_MAX_BYTES)
        return error_set(error, ERR_LIMIT, "an edit takes more than %d MiB", RECORD_MAX_BYTES >> 20);
    end_record(out, start);
    return ERR_NONE;
}

void entry_encode_zones(Bytes zones, Buffer *out)
{
    const size_t start = begin_record(out, RECORD_ZONES);
    encode_bytes(out, zones);
    end_record(out, start);
}

static void decode_deed(Decoder *decoder, Catalog *catalog, JournalEntry *out)
{
    RowReader reader = {.decoder = decoder, .catalog = catalog, .sender = FROM_SERVER};
    out->kind = (DeedKind)decode_number(decoder, DEED_KIND_COUNT - 1, "a deed's kind");
    out->author = decode_uuid(decoder);
    out->name = decode_printable(decoder, LIMIT_NAME_BYTES, "a name");
    out->time = (int64_t)read_u64(&decoder->reader);
    decoder_require(decoder, out->time >= 0 && out->time <= INT64_MAX / 2, "a deed's time");
    edit_decode(&reader, &out->edit);
    edit_decode(&reader, &out->inverse);
    row_reader_free(&reader);
}

Err segment_read_entry(Reader *rest, Catalog *catalog, JournalEntry *out, Error *error)
{
    Reader after = *rest;
    Decoder decoder;
    *out = (JournalEntry){0};
    TRY(read_record(&after, &decoder, error));
    const uint8_t kind = read_u8(&decoder.reader);
    out->is_zones = kind == RECORD_ZONES;
    if (out->is_zones) {
        const Bytes zones = decode_bytes(&decoder, RECORD_MAX_BYTES, "the size of the zones");
        write_bytes(&out->zones, zones.data, zones.size);
    } else if (decoder_require(&decoder, kind == RECORD_DEED, "a record's kind")) {
        decode_deed(&decoder, catalog, out);
    }
    const Err result = finish_record(&decoder, error);
    if (result)
        journal_entry_free(out);
    else
        *rest = after;
    return result;
}

void journal_entry_free(JournalEntry *entry)
{
    array_free(&entry->zones);
    free(entry->name);
    edit_free(&entry->edit);
    edit_free(&entry->inverse);
    *entry = (JournalEntry){0};
}

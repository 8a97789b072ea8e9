#include "net/edit_codec.h"

#include "net/part_codec.h"

enum { LEAST_ADD_BYTES = 10 };

static void encode_add(RowWriter *writer, const Step *step)
{
    write_varint(writer->out, step->grid);
    if (writer->sender == FROM_SERVER)
        write_varint(writer->out, step->id);
    encode_brick(writer, &step->brick);
}

static void decode_add(RowReader *reader, Step *step)
{
    step->grid = decode_id(reader->decoder);
    if (reader->sender == FROM_SERVER)
        step->id = decode_id(reader->decoder);
    step->brick = decode_brick(reader);
}

static void encode_remove(RowWriter *writer, const Step *step)
{
    write_varint(writer->out, step->id);
}

static void decode_remove(RowReader *reader, Step *step)
{
    step->id = decode_id(reader->decoder);
}

static void encode_change(RowWriter *writer, const Step *step)
{
    write_varint(writer->out, step->id);
    encode_brick(writer, &step->brick);
}

static void decode_change(RowReader *reader, Step *step)
{
    step->id = decode_id(reader->decoder);
    step->brick = decode_brick(reader);
}

static void encode_fit(RowWriter *writer, const Step *step)
{
    write_varint(writer->out, step->id);
    encode_fittings(writer, step->fittings, writer->out, step->id, false);
}

static void decode_fit(RowReader *reader, Step *step)
{
    step->id = decode_id(reader->decoder);
    step->fittings = decode_fittings(reader, reader->decoder, step->id, false);
}

static void encode_put_entity(RowWriter *writer, const Step *step)
{
    encode_entity(writer, step->entity);
}

static void decode_put_entity(RowReader *reader, Step *step)
{
    step->entity = NEW(Entity);
    decode_entity(reader, step->entity);
}

static void encode_remove_entity(RowWriter *writer, const Step *step)
{
    write_varint(writer->out, step->entity->index);
}

static void decode_remove_entity(RowReader *reader, Step *step)
{
    step->entity = NEW(Entity);
    step->entity->index = decode_id(reader->decoder);
}

static const struct {
    void (*encode)(RowWriter *writer, const Step *step);
    void (*decode)(RowReader *reader, Step *step);
} step_codecs[STEP_KIND_COUNT] = {
    [STEP_ADD] = {encode_add, decode_add},
    [STEP_REMOVE] = {encode_remove, decode_remove},
    [STEP_CHANGE] = {encode_change, decode_change},
    [STEP_FIT] = {encode_fit, decode_fit},
    [STEP_PUT_ENTITY] = {encode_put_entity, decode_put_entity},
    [STEP_REMOVE_ENTITY] = {encode_remove_entity, decode_remove_entity},
};

void edit_encode(RowWriter *writer, const Edit *edit)
{
    write_varint(writer->out, edit->steps.count);
    array_reserve(writer->out, writer->out->count + 2 * LEAST_ADD_BYTES * edit->steps.count);
    for (size_t i = 0; i < edit->steps.count; i++) {
        const Step *step = &edit->steps.items[i];
        write_varint(writer->out, step->kind);
        step_codecs[step->kind].encode(writer, step);
    }
}

void edit_decode(RowReader *reader, Edit *out)
{
    Decoder *decoder = reader->decoder;
    const uint32_t most = reader->sender == FROM_CLIENT ? CLIENT_MAX_STEPS : LIMIT_BRICKS;
    uint32_t left = decode_count(decoder, 2, most, "the number of steps");
    // No more than bytes that are really there could fill with new bricks.
    const size_t likely = reader_left(&decoder->reader) / LEAST_ADD_BYTES;
    if (left > EDIT_LARGE_STEPS)
        array_reserve(&out->steps, out->steps.count + (left < likely ? left : likely));
    for (BrickId name = EDIT_FIRST_NAME; left && decoder_ok(decoder); left--) {
        Step step = {.kind = (StepKind)decode_number(decoder, STEP_KIND_COUNT - 1, "a step's kind")};
        step_codecs[step.kind].decode(reader, &step);
        if (step.kind == STEP_ADD && reader->sender == FROM_CLIENT)
            step.id = name++;
        array_push(&out->steps, step);
    }
}

bool edit_keep_packed(Decoder *decoder, PackedEdit *out)
{
    Decoder ahead = {.reader = decoder->reader};
    const uint32_t steps = decode_count(&ahead, 2, CLIENT_MAX_STEPS, "the number of steps");
    if (steps <= EDIT_LARGE_STEPS)
        return false;
    const Bytes rest = read_bytes(&decoder->reader, reader_left(&decoder->reader));
    write_bytes(&out->bytes, rest.data, rest.size);
    out->steps = steps;
    return true;
}

Err edit_unpack(const PackedEdit *packed, Catalog *catalog, uint32_t *allowance, Edit *out, Error *error)
{
    Decoder decoder = {.reader = reader_of(buffer_bytes(&packed->bytes))};
    RowReader reader = {
        .decoder = &decoder, .catalog = catalog, .sender = FROM_CLIENT, .allowance = allowance};
    edit_decode(&reader, out);
    row_reader_free(&reader);
    Err result = decoder_finish(&decoder, error);
    if (result == ERR_NONE && reader.unwelcome.code != ERR_NONE)
        result = error_set(error, ERR_LIMIT, "%s", reader.unwelcome.message);
    if (result != ERR_NONE)
        edit_free(out);
    return result;
}

// After a brick's id: twice its grid, plus one if it has fittings. So zero says that it is gone.
void patch_encode(RowWriter *writer, const Patch *patch)
{
    write_varint(writer->out, patch->bricks.count);
    for (size_t i = 0; i < patch->bricks.count; i++) {
        const PatchedBrick *brick = &patch->bricks.items[i];
        encode_id_after(writer->out, brick->id, i ? brick[-1].id : 0);
        write_varint(writer->out, 2 * (uint64_t)brick->grid + (brick->fittings != NULL));
        if (brick->grid)
            encode_brick(writer, &brick->brick);
        if (brick->fittings)
            encode_fittings(writer, brick->fittings, writer->out, brick->id, true);
    }
    write_varint(writer->out, patch->entities.count);
    for (size_t i = 0; i < patch->entities.count; i++)
        encode_entity(writer, &patch->entities.items[i]);
    write_varint(writer->out, patch->removed_entities.count);
    for (size_t i = 0; i < patch->removed_entities.count; i++)
        write_varint(writer->out, patch->removed_entities.items[i]);
}

static PatchedBrick decode_patched_brick(RowReader *reader, BrickId before)
{
    Decoder *decoder = reader->decoder;
    PatchedBrick brick = {.id = decode_id_after(decoder, before)};
    decoder_require(decoder, brick.id < LIMIT_BRICK_IDS, "a brick's id");
    const uint64_t head = read_varint(&decoder->reader);
    if (!decoder_require(decoder, head != 1 && head / 2 <= UINT32_MAX, "a brick's grid") || !head)
        return brick;
    brick.grid = (GridId)(head / 2);
    brick.brick = decode_brick(reader);
    brick.fittings = head % 2 ? decode_fittings(reader, decoder, brick.id, true) : NULL;
    return brick;
}

void patch_decode(RowReader *reader, Patch *out)
{
    enum { LEAST_ENTITY_BYTES = 90 };
    Decoder *decoder = reader->decoder;
    PatchedBrick brick = {0};
    for (uint32_t left = decode_count(decoder, 2, PATCH_MAX_ITEMS, "the number of bricks");
         left && decoder_ok(decoder); left--) {
        brick = decode_patched_brick(reader, brick.id);
        array_push(&out->bricks, brick);
    }
    for (uint32_t left = decode_count(decoder, LEAST_ENTITY_BYTES, PATCH_MAX_ITEMS, "the number of entities");
         left && decoder_ok(decoder); left--) {
        Entity entity = {0};
        decode_entity(reader, &entity);
        array_push(&out->entities, entity);
    }
    for (uint32_t left = decode_count(decoder, 1, PATCH_MAX_ITEMS, "the number of entities"); left; left--)
        array_push(&out->removed_entities, decode_id(decoder));
}

#include "net/row_codec.h"

#include <string.h>

void encode_uuid(Buffer *out, Uuid id)
{
    for (size_t i = 0; i < COUNT_OF(id.words); i++)
        write_u32(out, id.words[i]);
}

Uuid decode_uuid(Decoder *decoder)
{
    Uuid id;
    for (size_t i = 0; i < COUNT_OF(id.words); i++)
        id.words[i] = read_u32(&decoder->reader);
    return id;
}

static Name name_of_row(const Catalog *catalog, RowTable table, uint32_t row)
{
    switch (table) {
    case ROW_KIND:
        return catalog_kind(catalog, row)->asset;
    case ROW_MATERIAL:
        return catalog_material(catalog, (MaterialId)row);
    case ROW_PHYSICAL_MATERIAL:
        return catalog_physical_material(catalog, (MaterialId)row);
    default:
        return row;
    }
}

// Every row starts with a text.
static void spell_row(RowWriter *writer, RowTable table, uint32_t row)
{
    if (table == ROW_OWNER) {
        const Owner *owner = catalog_owner(writer->catalog, (OwnerId)row);
        encode_text(writer->out, owner->name);
        encode_text(writer->out, owner->display_name);
        encode_uuid(writer->out, owner->id);
        return;
    }
    encode_text(writer->out, catalog_text(writer->catalog, name_of_row(writer->catalog, table, row)));
    if (table == ROW_KIND) {
        const Kind *kind = catalog_kind(writer->catalog, row);
        write_u8(writer->out, kind->is_resizable);
        for (int axis = 0; kind->is_resizable && axis < 3; axis++)
            write_varint(writer->out, (uint32_t)kind->half.axis[axis]);
    }
}

void row_write(RowWriter *writer, RowTable table, uint32_t row)
{
    if (table == ROW_OWNER && writer->sender == FROM_CLIENT)
        return;
    Map *numbers = &writer->numbers[table];
    const uint32_t number = map_get(numbers, row);
    write_varint(writer->out, number == MAP_NONE ? numbers->count : number);
    if (number == MAP_NONE) {
        map_put(numbers, row, (uint32_t)numbers->count);
        spell_row(writer, table, row);
    }
}

// False if the row is new and the sender may add no more.
static bool may_name(RowReader *reader, RowTable table, const char *text, const Int3 *half)
{
    if (!reader->allowance || (table == ROW_NAME ? catalog_has_name(reader->catalog, text)
                                                 : catalog_has_kind(reader->catalog, text, half)))
        return true;
    if (*reader->allowance == 0) {
        error_record(&reader->unwelcome, ERR_LIMIT, "too many new sizes and names at once: wait a little");
        return false;
    }
    --*reader->allowance;
    return true;
}

static Err read_name(RowReader *reader, const char *text, uint32_t *row, Error *error)
{
    return may_name(reader, ROW_NAME, text, NULL) ? catalog_add_name(reader->catalog, text, row, error)
                                                  : ERR_NONE;
}

static Err read_kind(RowReader *reader, const char *asset, uint32_t *row, Error *error)
{
    const bool is_resizable = decode_bool(reader->decoder, "a brick's size");
    Int3 half = {0};
    for (int axis = 0; is_resizable && axis < 3; axis++)
        half.axis[axis] = (int32_t)decode_number(reader->decoder, LIMIT_HALF_EXTENT, "a brick's size");
    if (!decoder_ok(reader->decoder) || !may_name(reader, ROW_KIND, asset, is_resizable ? &half : NULL))
        return ERR_NONE;
    return catalog_add_kind(reader->catalog, asset, is_resizable ? &half : NULL, row, error);
}

static Err read_owner(RowReader *reader, const char *name, uint32_t *row, Error *error)
{
    char *display_name = decode_text(reader->decoder, LIMIT_BLOB_BYTES, "an owner's name");
    const Uuid id = decode_uuid(reader->decoder);
    OwnerId owner = OWNER_PUBLIC;
    Err result = ERR_NONE;
    if (decoder_ok(reader->decoder))
        result = catalog_add_owner(reader->catalog, id, name, display_name, &owner, error);
    free(display_name);
    *row = owner;
    return result;
}

static Err read_material(RowReader *reader, RowTable table, const char *name, uint32_t *row, Error *error)
{
    Catalog *catalog = reader->catalog;
    const bool is_physical = table == ROW_PHYSICAL_MATERIAL;
    const uint32_t count = (is_physical ? catalog_physical_material_count : catalog_material_count)(catalog);
    for (*row = 0; *row < count; ++*row)
        if (strcmp(catalog_text(catalog, name_of_row(catalog, table, *row)), name) == 0)
            return ERR_NONE;
    if (reader->sender == FROM_CLIENT) {
        *row = 0;
        error_record(&reader->unwelcome, ERR_MISSING, "this world has no material \"%s\"", name);
        return ERR_NONE;
    }
    MaterialId material = 0;
    TRY((is_physical ? catalog_add_physical_material : catalog_add_material)(catalog, name, &material,
                                                                             error));
    *row = material;
    return ERR_NONE;
}

static uint32_t read_spelt_row(RowReader *reader, RowTable table)
{
    char *text =
        decode_text(reader->decoder, table == ROW_OWNER ? LIMIT_BLOB_BYTES : LIMIT_NAME_BYTES, "a name");
    uint32_t row = 0;
    if (decoder_ok(reader->decoder)) {
        Error cause = {0};
        const Err result = table == ROW_NAME    ? read_name(reader, text, &row, &cause)
                           : table == ROW_KIND  ? read_kind(reader, text, &row, &cause)
                           : table == ROW_OWNER ? read_owner(reader, text, &row, &cause)
                                                : read_material(reader, table, text, &row, &cause);
        decoder_adopt(reader->decoder, result, &cause);
    }
    free(text);
    return decoder_ok(reader->decoder) ? row : 0;
}

uint32_t row_read(RowReader *reader, RowTable table)
{
    const bool is_from_client = reader->sender == FROM_CLIENT;
    if (table == ROW_OWNER && is_from_client)
        return OWNER_PUBLIC;
    const uint32_t known = (uint32_t)reader->rows[table].count;
    const uint32_t number = decode_number(reader->decoder, known, "a reference to a name");
    if (number < known)
        return reader->rows[table].items[number];
    if (!decoder_ok(reader->decoder))
        return 0;
    if (!decoder_require(reader->decoder, !is_from_client || known < CLIENT_MAX_ROWS, "the number of names"))
        return 0;
    const uint32_t row = read_spelt_row(reader, table);
    array_push(&reader->rows[table], row);
    return row;
}

void row_writer_free(RowWriter *writer)
{
    for (int table = 0; table < ROW_TABLE_COUNT; table++)
        map_free(&writer->numbers[table]);
}

void row_reader_free(RowReader *reader)
{
    for (int table = 0; table < ROW_TABLE_COUNT; table++)
        array_free(&reader->rows[table]);
}

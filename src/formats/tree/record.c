#include "formats/tree/record.h"

#include "formats/tree/msgpack.h"

#include <stdio.h>
#include <string.h>

enum { MAX_LEAF_PATH = 64 };

Err record_open(Record *record, const Schema *schema, const char *root, Bytes bytes, Error *error)
{
    *record = (Record){.schema = schema};
    const TypeId id = schema_find(schema, root);
    if (id == MAP_NONE || schema_type(schema, id)->kind != VALUE_STRUCT)
        return error_set(error, ERR_CORRUPT, "its schema lacks the struct %s", root);
    record->root = schema_type(schema, id);
    record->fields = NEW_ARRAY(Bytes, record->root->members.count);
    record->is_used = NEW_ARRAY(bool, record->root->members.count);
    MpsReader in = mps_reader(schema, NULL, bytes, error);
    for (size_t i = 0; i < record->root->members.count; i++) {
        const uint8_t *start = in.reader.at;
        TRY(mps_read_member(&in, names_at(&record->root->member_names, i), &record->root->members.items[i]));
        record->fields[i] = (Bytes){start, (size_t)(in.reader.at - start)};
    }
    record->rest = (Bytes){in.reader.at, reader_left(&in.reader)};
    return ERR_NONE;
}

Err record_check(const Record *record, Error *error)
{
    return record->result ? error_set(error, record->result, "%s", record->fault.message) : ERR_NONE;
}

Err record_expect_end(const Record *record, Error *error)
{
    const MpsReader in = mps_reader(record->schema, NULL, record->rest, error);
    return mps_expect_end(&in);
}

void record_close(Record *record)
{
    free(record->fields);
    free(record->is_used);
    *record = (Record){0};
}

static void refuse_type(Record *record, const char *field)
{
    if (!record->result)
        record->result =
            error_set(&record->fault, ERR_UNSUPPORTED, "%s has a type that is not supported", field);
}

// NULL when absent.
static const Member *find_field(Record *record, const char *field, Bytes *bytes)
{
    const uint32_t row = names_find(&record->root->member_names, field);
    if (row == MAP_NONE)
        return NULL;
    *bytes = record->fields[row];
    record->is_used[row] = true;
    return &record->root->members.items[row];
}

bool record_has(Record *record, const char *field)
{
    Bytes bytes;
    return find_field(record, field, &bytes) != NULL;
}

void record_ignore(Record *record, const char *field)
{
    Bytes bytes;
    find_field(record, field, &bytes);
}

bool record_is_unread(const Record *record, size_t member)
{
    if (record->is_used[member])
        return false;
    Reader reader = reader_of(record->fields[member]);
    const size_t count = msgpack_is_array(msgpack_peek(&reader)) ? msgpack_read_array(&reader)
                                                                 : msgpack_read_bin(&reader).size;
    return count || reader.failed || reader_left(&reader);
}

int64_t record_integer(Record *record, const char *field, int64_t absent)
{
    Bytes bytes;
    const Member *member = find_field(record, field, &bytes);
    if (!member)
        return absent;
    Reader reader = reader_of(bytes);
    const ValueKind kind =
        member->form == FORM_ONE ? schema_type(record->schema, member->type)->kind : VALUE_NONE;
    if (kind == VALUE_BOOL)
        return msgpack_read_bool(&reader);
    if (value_kind_is_integer(kind))
        return value_integer(kind, msgpack_read_integer(&reader)).integer;
    refuse_type(record, field);
    return 0;
}

Bytes record_flags(Record *record, const char *field, Bytes absent)
{
    Bytes bytes;
    if (!find_field(record, field, &bytes))
        return absent;
    Reader reader = reader_of(bytes);
    const Bytes flags = msgpack_read_bin(&reader);
    if (reader.failed || reader_left(&reader))
        refuse_type(record, field);
    return flags;
}

// Its place among the words of `wanted`, or -1.
static int16_t slot_of(const char *wanted, const char *path)
{
    const size_t length = strlen(path);
    for (int16_t slot = 0;; slot++) {
        const size_t word = strcspn(wanted, " ");
        if (word == length && memcmp(wanted, path, length) == 0)
            return slot;
        if (!wanted[word])
            return -1;
        wanted += word + 1;
    }
}

static bool is_of_sort(ValueKind kind, ScalarSort sort)
{
    if (sort == AS_TEXT)
        return kind == VALUE_TEXT;
    return value_kind_is_integer(kind) || (sort == AS_REAL && value_kind_is_real(kind));
}

// Sets a bit of `found` for each wanted leaf. False when the element is too intricate.
static bool add_leaves(Column *column, const Member *member, const char *path, size_t offset,
                       const char *wanted, uint64_t *found)
{
    const Schema *schema = column->in.schema;
    const Type *type = schema_type(schema, member->type);
    const ValueKind kind = !*path || member->form == FORM_ONE ? type->kind : VALUE_ARRAY;
    if (kind != VALUE_STRUCT || !type->members.count) {
        if (column->leaf_count == COLUMN_MAX_LEAVES)
            return false;
        const int16_t slot = is_of_sort(kind, column->sort) ? slot_of(wanted, path + (*path != 0)) : -1;
        column->leaves[column->leaf_count++] = (Leaf){member, kind, (uint16_t)offset, slot};
        *found |= slot < 0 ? 0 : UINT64_C(1) << slot;
        return true;
    }
    for (size_t i = 0; i < type->members.count; i++) {
        const Member *field = &type->members.items[i];
        char longer[MAX_LEAF_PATH];
        offset = schema_flat_offset(schema, field->type, offset);
        if (snprintf(longer, sizeof longer, "%s.%s", path, names_at(&type->member_names, i)) >=
                MAX_LEAF_PATH ||
            !add_leaves(column, field, longer, offset, wanted, found))
            return false;
        offset += schema_type(schema, field->type)->flat_size;
    }
    return true;
}

void column_open(Column *column, Record *record, const char *field, ScalarSort sort, const char *wanted)
{
    column->count = column->stride = column->leaf_count = 0;
    column->sort = sort;
    Bytes bytes;
    const Member *member = find_field(record, field, &bytes);
    if (!member)
        return;
    column->in = mps_reader(record->schema, NULL, bytes, NULL);
    uint32_t count = 1;
    if (member->form == FORM_FLAT) {
        const Bytes elements = msgpack_read_bin(&column->in.reader);
        column->in.reader = reader_of(elements);
        column->stride = schema_type(record->schema, member->type)->flat_size;
        count = column->stride ? (uint32_t)(elements.size / column->stride) : 0;
    } else if (member->form == FORM_ARRAY) {
        count = msgpack_read_array(&column->in.reader);
    }
    uint64_t all = 1, found = 0;
    for (const char *space = strchr(wanted, ' '); space; space = strchr(space + 1, ' '))
        all = all << 1 | 1;
    const bool is_list = member->form == FORM_FLAT || member->form == FORM_ARRAY;
    if (!count || (is_list && add_leaves(column, member, "", 0, wanted, &found) && found == all))
        column->count = count;
    else
        refuse_type(record, field);
}

void column_open_beside(Column *column, Record *record, const char *field, ScalarSort sort,
                        const char *wanted, size_t count, bool is_optional)
{
    column_open(column, record, field, sort, wanted);
    if (column->count >= count || (is_optional && !column->count))
        return;
    if (!record->result)
        record->result = error_set(&record->fault, ERR_CORRUPT, "%s has %u rows where %zu are needed", field,
                                   column->count, count);
    column->count = 0;
}

static void next_flat(Column *column, Scalar *out)
{
    const uint8_t *element = column->in.reader.at;
    column->in.reader.at += column->stride;
    for (const Leaf *leaf = column->leaves; leaf < column->leaves + column->leaf_count; leaf++) {
        const uint8_t *bytes = element + leaf->offset;
        if (leaf->slot < 0)
            continue;
        // The first two cases are those of brick chunks.
        if (column->sort == AS_INTEGER && leaf->kind == VALUE_U8)
            out[leaf->slot].integer = *bytes;
        else if (column->sort == AS_INTEGER && leaf->kind == VALUE_I16)
            out[leaf->slot].integer = (int16_t)(bytes[0] | bytes[1] << 8);
        else if (column->sort == AS_INTEGER)
            out[leaf->slot].integer = mps_flat_number(leaf->kind, bytes).integer;
        else
            out[leaf->slot].real = (float)value_as_real(mps_flat_number(leaf->kind, bytes));
    }
}

// Nothing here can fail: record_open() has been through these bytes.
void column_next(Column *column, Scalar *out)
{
    if (!column->count)
        return;
    if (column->stride) {
        next_flat(column, out);
        return;
    }
    Reader *reader = &column->in.reader;
    for (const Leaf *leaf = column->leaves; leaf < column->leaves + column->leaf_count; leaf++) {
        if (leaf->slot < 0) {
            reader->failed |= mps_read_member(&column->in, "", leaf->member) != ERR_NONE;
        } else if (column->sort == AS_INTEGER) {
            const int64_t integer = msgpack_read_integer(reader);
            out[leaf->slot].integer = leaf->kind == VALUE_U8 ? (uint8_t)integer : integer;
        } else if (column->sort == AS_REAL) {
            out[leaf->slot].real = (float)msgpack_read_real(reader);
        } else {
            out[leaf->slot].text = msgpack_read_text(reader);
        }
    }
}

int64_t column_next_integer(Column *column, int64_t absent)
{
    Scalar scalar = {.integer = absent};
    column_next(column, &scalar);
    return scalar.integer;
}

Vec3 column_next_vec3(Column *column)
{
    Scalar xyz[3] = {0};
    column_next(column, xyz);
    return vec3(xyz[0].real, xyz[1].real, xyz[2].real);
}

Quat column_next_quat(Column *column)
{
    Scalar xyzw[4] = {[3].real = 1};
    column_next(column, xyzw);
    return (Quat){xyzw[0].real, xyzw[1].real, xyzw[2].real, xyzw[3].real};
}

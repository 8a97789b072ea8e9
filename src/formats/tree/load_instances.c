// Reads the data that follows the root struct in a file of components or of entities.
#include "formats/tree/loader.h"

#include <string.h>

enum {
    INSTANCE_OVERHEAD = 64, // bytes of memory, roughly
    DECODING_DISCOUNT = 4,  // data that is shared with an earlier instance costs only time
};

typedef struct {
    Loader *loader;
    MpsFile *file;
    MpsReader in;
    InstanceList *out;
    const char *lacking; // a struct that the schema does not define
} Decoding;

static Err read_instance(Decoding *decoding, Name type, TypeId layout, Error *error)
{
    Loader *loader = decoding->loader;
    ValueWriter *writer = decoding->in.out;
    value_restart(writer);
    if (layout != MAP_NONE)
        TRY(mps_read(&decoding->in, NULL, layout));
    const size_t pooled = loader->pool.bytes;
    array_push(decoding->out,
               (Component){type, blob_pool_share(&loader->pool, buffer_bytes(&writer->bytes))});
    return tree_spend(loader->tree, loader->pool.bytes - pooled + writer->bytes.count / DECODING_DISCOUNT,
                      error);
}

// Neighbours often have equal data, which then needs no decoding.
static Err read_run(Decoding *decoding, Name type, TypeId layout, int64_t count, Error *error)
{
    Reader *reader = &decoding->in.reader;
    InstanceList *out = decoding->out;
    Bytes last = {0};
    for (int64_t i = 0; i < count; i++) {
        Reader ahead = *reader;
        if (i > 0 && bytes_equal(read_bytes(&ahead, last.size), last)) {
            const Component same = out->items[out->count - 1];
            array_push(out, same);
            *reader = ahead;
        } else {
            const Bytes rest = {reader->at, reader_left(reader)};
            TRY(read_instance(decoding, type, layout, error));
            last = (Bytes){rest.data, rest.size - reader_left(reader)};
        }
    }
    return ERR_NONE;
}

// MAP_NONE: no data. A struct that the schema lacks is taken to be empty, which the file's end then confirms.
static TypeId find_struct(Decoding *decoding, const char *name)
{
    if (!*name || strcmp(name, NO_STRUCT) == 0)
        return MAP_NONE;
    const Schema *schema = decoding->file->schema;
    const TypeId id = schema_find(schema, name);
    if (id != MAP_NONE && schema_type(schema, id)->kind == VALUE_STRUCT && !schema_type(schema, id)->role)
        return id;
    decoding->lacking = name;
    return MAP_NONE;
}

static Err read_runs(Decoding *decoding, size_t most, Error *error)
{
    const bool are_entities = decoding->file->part == PART_ENTITIES;
    const Table types = are_entities ? TABLE_ENTITY_TYPES : TABLE_COMPONENT_TYPES;
    Column runs;
    column_open(&runs, &decoding->file->record, are_entities ? "TypeCounters" : "ComponentTypeCounters",
                AS_INTEGER, are_entities ? "TypeIndex NumEntities" : "TypeIndex NumInstances");
    TRY(record_check(&decoding->file->record, error));
    for (uint32_t i = 0; i < runs.count; i++) {
        Scalar run[2] = {0};
        column_next(&runs, run);
        if (!run[1].integer)
            continue;
        if ((uint64_t)run[1].integer > most - decoding->out->count)
            return error_set(error, ERR_CORRUPT, "it counts more %s than it lists",
                             are_entities ? "entities" : "components");
        Name type;
        const char *name;
        TRY(loader_resolve(decoding->loader, types, run[0].integer, &type, error));
        TRY(loader_text(decoding->loader, types + 1, run[0].integer, &name, error));
        TRY(tree_spend(decoding->loader->tree, (uint64_t)run[1].integer * INSTANCE_OVERHEAD, error));
        TRY(read_run(decoding, type, find_struct(decoding, name), run[1].integer, error));
    }
    return mps_expect_end(&decoding->in);
}

Err load_instances(Loader *loader, MpsFile *file, ChunkKey chunk, size_t most, InstanceList *out,
                   Error *error)
{
    const Links links = {&loader->tables, chunk, loader, loader_brick_at, NULL};
    ValueWriter writer = {0};
    MpsReader start = mps_reader(file->schema, &links, file->record.rest, error);
    start.out = &writer;
    start.values_left = mps_value_allowance(file->record.rest.size, most);
    Decoding decoding = {loader, file, start, out, NULL};
    *out = (InstanceList){0};
    Err result = read_runs(&decoding, most, error);
    if (result && decoding.in.met_wire_object) { // Only trying tells which form the file has.
        decoding.in = start;
        decoding.in.wire_objects_have_index = true;
        out->count = 0;
        result = read_runs(&decoding, most, error);
    }
    array_free(&writer.bytes);
    if (result && decoding.lacking)
        return error_set(error, ERR_CORRUPT, "its schema lacks the struct %s", decoding.lacking);
    for (uint32_t i = 0; i < out->count && !result; i++) {
        Blob *data = out->items[i].data;
        if (side_has(&file->side, i))
            result = side_get_value(&file->side, &links, &loader->pool, &data, error);
        out->items[i].data = data;
    }
    return result;
}

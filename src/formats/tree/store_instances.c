// Encodes the data of components and entities by the save's schema.
#include "formats/tree/store_state.h"
#include "world/component_types.h"

#include <string.h>

static int compare_instances(const void *left, const void *right)
{
    const Instance *a = left, *b = right;
    return a->type != b->type ? COMPARE(a->type, b->type) : COMPARE(a->row, b->row);
}

static size_t run_end(const Instances *instances, size_t start)
{
    size_t end = start;
    while (end < instances->count && instances->items[end].type == instances->items[start].type)
        end++;
    return end;
}

void store_write_runs(Instances *instances, Buffer *out)
{
    array_sort(instances, compare_instances);
    size_t runs = 0;
    for (size_t start = 0; start < instances->count; start = run_end(instances, start))
        runs++;
    msgpack_write_array(out, runs);
    for (size_t start = 0; start < instances->count; start = run_end(instances, start)) {
        msgpack_write_unsigned(out, instances->items[start].type);
        msgpack_write_unsigned(out, run_end(instances, start) - start);
    }
}

typedef struct {
    size_t start, size; // in the run's `bytes`
    bool is_exact;
} Encoded;

// The instances of one type. Equal data is usually one blob, which is then encoded once.
typedef struct {
    const Schema *schema;
    const Links *links;
    TypeId layout; // MAP_NONE: the type has no data
    Blob *defaults;
    Buffer bytes;
    ARRAY(Encoded) encoded;
    Map rows; // by blob
    ValueWriter echo;
} Run;

// Reading the bytes back shows both that a reader can, and whether it would lose anything.
static bool encode_and_echo(Run *run, Value value, size_t start)
{
    run->bytes.count = start;
    value_restart(&run->echo);
    if (run->layout == MAP_NONE)
        return true;
    if (!mps_write(run->schema, run->links, run->layout, value, value_of(run->defaults), &run->bytes))
        return false;
    const size_t size = run->bytes.count - start;
    MpsReader in =
        mps_reader(run->schema, run->links, (Bytes){size ? run->bytes.items + start : NULL, size}, NULL);
    in.out = &run->echo;
    return !mps_read(&in, NULL, run->layout) && !mps_expect_end(&in);
}

static const Encoded *encode(Run *run, const Blob *data)
{
    const uint32_t row = map_get(&run->rows, (uintptr_t)data);
    if (row != MAP_NONE)
        return &run->encoded.items[row];
    const size_t start = run->bytes.count;
    if (!encode_and_echo(run, value_of(data), start) && !encode_and_echo(run, value_of(NULL), start))
        return NULL;
    map_put(&run->rows, (uintptr_t)data, (uint32_t)run->encoded.count);
    array_push(&run->encoded, (Encoded){start, run->bytes.count - start,
                                        bytes_equal(buffer_bytes(&run->echo.bytes), blob_bytes(data))});
    return &run->encoded.items[run->encoded.count - 1];
}

static bool write_run(Run *run, const Instances *instances, size_t start, Buffer *out, SideWriter *side)
{
    for (size_t i = start, end = run_end(instances, start); i < end; i++) {
        const Encoded *encoded = encode(run, instances->items[i].data);
        if (!encoded)
            return false;
        if (encoded->size)
            write_bytes(out, run->bytes.items + encoded->start, encoded->size);
        if (!encoded->is_exact)
            side_put_value(side, (uint32_t)i, instances->items[i].data, run->links);
    }
    return true;
}

Err store_write_data(const Store *store, Table types, ChunkKey here, const Instances *instances, Buffer *out,
                     SideWriter *side, Error *error)
{
    const Links links = store_links(store, here);
    const Schema *schema = types == TABLE_ENTITY_TYPES ? &store->entities.schema : &store->components.schema;
    for (size_t start = 0; start < instances->count; start = run_end(instances, start)) {
        const char *type = names_at(&store->tables.names[types], instances->items[start].type);
        const char *name = names_at(&store->tables.names[types + 1], instances->items[start].type);
        Run run = {.schema = schema,
                   .links = &links,
                   .layout = strcmp(name, NO_STRUCT) == 0 ? MAP_NONE : schema_find(schema, name),
                   .defaults = component_make(type, value_of(NULL))};
        const bool is_written = write_run(&run, instances, start, out, side);
        blob_release(run.defaults);
        array_free(&run.bytes);
        array_free(&run.encoded);
        map_free(&run.rows);
        array_free(&run.echo.bytes);
        if (!is_written)
            return error_set(error, ERR_LIMIT, "the data of %s is too intricate to save", type);
    }
    return ERR_NONE;
}

#include "fuzz/support.h"

#include "base/text.h"
#include "formats/brs.h"
#include "formats/tree/store.h"

#include <string.h>

// Writing larger worlds would spend the run without trying anything new.
enum { MOST_BRICKS_TO_WRITE = 2000 };

void fuzz_require(bool holds, const char *promise, const Error *error)
{
    if (holds)
        return;
    fprintf(stderr, "broken promise: %s%s%s\n", promise, error ? ": " : "", error ? error->message : "");
    abort();
}

Buffer fuzz_finish_brz(BrzWriter *writer)
{
    char *bytes = NULL;
    size_t size = 0;
    FILE *stream = open_memstream(&bytes, &size);
    brz_writer_write(writer, stream);
    fclose(stream);
    brz_writer_destroy(writer);
    return (Buffer){(uint8_t *)bytes, size, size};
}

// Frees the file.
static uint64_t count_bricks_in(Buffer file)
{
    World *world = NULL;
    Error error = {0};
    fuzz_require(world_load_bytes(buffer_bytes(&file), NULL, &world, NULL, &error) == ERR_NONE,
                 "what we write opens", &error);
    const uint64_t count = world_brick_count(world);
    world_destroy(world);
    array_free(&file);
    return count;
}

static void write_as_brs(const World *world)
{
    Buffer file = {0};
    Error error = {0};
    fuzz_require(brs_write(world, NULL, &file, &error) == ERR_NONE, "a small world fits a .brs", &error);
    fuzz_require(count_bricks_in(file) >= grid_brick_count(world_grid(world, GRID_MAIN)),
                 "a .brs keeps the main grid", NULL);
}

static void write_as_brz(const World *world)
{
    Store *store = store_create(world);
    BrzWriter *writer = brz_writer_create();
    uint32_t chunks;
    if (store_write(store, world, brz_writer_sink(writer), &(WriteOptions){0}, &chunks, NULL) == ERR_NONE)
        fuzz_require(count_bricks_in(fuzz_finish_brz(writer)) == world_brick_count(world),
                     "a .brz keeps every brick", NULL);
    else
        brz_writer_destroy(writer);
    store_destroy(store);
}

void fuzz_open_save(Bytes file)
{
    World *world = NULL;
    Error error = {0};
    if (world_load_bytes(file, NULL, &world, NULL, &error) != ERR_NONE) {
        Error printable = error;
        text_make_printable(printable.message);
        fuzz_require(error.message[0] && strcmp(error.message, printable.message) == 0,
                     "a refusal is one printable line", &printable);
        LoadReport report;
        if (world_load_bytes(file, &(LoadOptions){.salvages = true}, &world, &report, NULL) != ERR_NONE)
            return;
        load_report_free(&report);
    }
    // Writing costs far more than reading, so one world in eight is written. The hash picks it repeatably.
    if (world_content_hash(world, NULL) % 8 == 0 && world_brick_count(world) <= MOST_BRICKS_TO_WRITE) {
        write_as_brs(world);
        write_as_brz(world);
    }
    if (world_settle(world, NULL) == ERR_NONE)
        world_bounds(world);
    world_destroy(world);
}

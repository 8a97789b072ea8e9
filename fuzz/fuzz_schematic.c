// The reader of JSON schematics, and the making of the parts that they describe.
#include "formats/schematic.h"
#include "fuzz/support.h"

// What opened is written, and must come back the same.
static void write_and_read(const World *world)
{
    char *text = NULL;
    size_t size = 0;
    FILE *stream = open_memstream(&text, &size);
    Error error = {0};
    fuzz_require(schematic_write(world, &(WriteOptions){0}, stream, &error) == ERR_NONE,
                 "a schematic is written again", &error);
    fclose(stream);
    World *again = NULL;
    fuzz_require(world_load_bytes((Bytes){(const uint8_t *)text, size}, NULL, &again, NULL, &error) ==
                     ERR_NONE,
                 "what we write opens", &error);
    fuzz_require(world_brick_count(again) == world_brick_count(world), "a schematic keeps every brick", NULL);
    world_destroy(again);
    free(text);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const Bytes bytes = {data, size};
    if (!schematic_is_likely(bytes))
        return -1;
    fuzz_open_save(bytes);
    World *world = NULL;
    if (world_load_bytes(bytes, NULL, &world, NULL, NULL) != ERR_NONE)
        return 0;
    for (KindId kind = 0; kind < catalog_kind_count(world_catalog(world)); kind++)
        catalog_geometry(world_catalog(world), kind);
    write_and_read(world);
    world_destroy(world);
    return 0;
}

// The message decoder, for both senders. What it accepts must encode to something that it accepts, and an
// edit must be safe to try on a world.
#include "fuzz/seed_world.h"
#include "fuzz/support.h"
#include "net/message.h"

static Err decode(Bytes bytes, Sender sender, Catalog *catalog, Message *out, Error *error)
{
    RowReader reader = {.catalog = catalog, .sender = sender};
    const Err result = message_decode(bytes, &reader, out, error);
    row_reader_free(&reader);
    return result;
}

static void check_encodes(const Message *message, Sender sender, Catalog *catalog)
{
    Buffer bytes = {0};
    Message again;
    Error error = {0};
    RowWriter writer = {.out = &bytes, .catalog = catalog, .sender = sender};
    message_encode(message, &writer);
    row_writer_free(&writer);
    fuzz_require(decode(buffer_bytes(&bytes), sender, catalog, &again, &error) == ERR_NONE,
                 "what we encode decodes", &error);
    message_free(&again);
    array_free(&bytes);
}

static void check_undoes(World *world, Edit *edit)
{
    Edit inverse = {0};
    Error error = {0};
    const uint64_t before = world_content_hash(world, NULL);
    if (world_apply(world, edit, &(EditOptions){.inverse = &inverse}, NULL) == ERR_NONE)
        fuzz_require(world_apply(world, &inverse, NULL, &error) == ERR_NONE, "an inverse applies", &error);
    fuzz_require(world_content_hash(world, NULL) == before, "a refused or undone edit leaves no trace", NULL);
    edit_free(&inverse);
}

// An edit names rows of the catalog that it was decoded into, so the world gets a decoding of its own.
static void try_on_a_world(Bytes bytes, Sender sender)
{
    World *world = seed_world();
    Message message;
    if (decode(bytes, sender, world_catalog(world), &message, NULL) == ERR_NONE)
        check_undoes(world, &message.edit);
    message_free(&message);
    world_destroy(world);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const Bytes bytes = {data, size};
    Catalog *catalog = catalog_create();
    for (Sender sender = FROM_CLIENT; sender <= FROM_SERVER; sender++) {
        Message message;
        if (decode(bytes, sender, catalog, &message, NULL) != ERR_NONE)
            continue;
        check_encodes(&message, sender, catalog);
        if (message.edit.steps.count)
            try_on_a_world(bytes, sender);
        message_free(&message);
    }
    catalog_release(catalog);
    return 0;
}

#include "server/lockers.h"

#include "base/format_version.h"
#include "base/text.h"
#include "platform/file.h"
#include "server/keeping/background.h"

#include <string.h>

#define MAGIC "BYIN"
enum { VERSION = 1, WRITE_TICKS = 10 * TICKS_PER_SECOND, MOST_LOCKER_BYTES = 4096 };

typedef struct {
    Uuid player;
    Buffer inventory; // encoded
} Locker;

struct Lockers {
    const Server *server;
    char *path;            // NULL: they are not kept
    ARRAY(Locker) lockers; // the latest to change is last
    int ticks_to_write;    // zero: nothing has changed
    Background writing;
    Buffer written; // the background's
};

static size_t index_of(const Lockers *lockers, Uuid player)
{
    size_t at = 0;
    while (at < lockers->lockers.count && !uuid_equal(lockers->lockers.items[at].player, player))
        at++;
    return at;
}

static void forget(Lockers *lockers, size_t at)
{
    Locker *locker = &lockers->lockers.items[at];
    array_free(&locker->inventory);
    memmove(locker, locker + 1, (--lockers->lockers.count - at) * sizeof *locker);
}

bool lockers_find(const Lockers *lockers, Uuid player, Inventory *out)
{
    const size_t at = index_of(lockers, player);
    if (at >= lockers->lockers.count)
        return false;
    Decoder decoder = {.reader = reader_of(buffer_bytes(&lockers->lockers.items[at].inventory))};
    decode_inventory(&decoder, out);
    return decoder_finish(&decoder, NULL) == ERR_NONE;
}

void lockers_put(Lockers *lockers, Uuid player, const Inventory *inventory)
{
    const size_t at = index_of(lockers, player);
    if (at < lockers->lockers.count || at == LOCKERS_MAX)
        forget(lockers, at % LOCKERS_MAX);
    Locker locker = {.player = player};
    encode_inventory(&locker.inventory, inventory);
    array_push(&lockers->lockers, locker);
    lockers->ticks_to_write = lockers->ticks_to_write ? lockers->ticks_to_write : WRITE_TICKS;
}

static Err decode(Lockers *lockers, Bytes bytes, Error *error)
{
    Decoder decoder = {.reader = reader_of(bytes)};
    decoder_require(&decoder, bytes_equal(read_bytes(&decoder.reader, 4), (Bytes){(const uint8_t *)MAGIC, 4}),
                    "its start");
    const uint8_t version = read_u8(&decoder.reader);
    TRY(format_check_version(version, VERSION, error));
    decoder_require(&decoder, version == VERSION, "its version");
    for (uint32_t left = decode_count(&decoder, sizeof(Uuid), LOCKERS_MAX, "the number of players"); left;
         left--) {
        Locker locker = {.player = decode_uuid(&decoder)};
        const Bytes inventory = decode_bytes(&decoder, MOST_LOCKER_BYTES, "an inventory's size");
        write_bytes(&locker.inventory, inventory.data, inventory.size);
        array_push(&lockers->lockers, locker);
    }
    return decoder_finish(&decoder, error);
}

Lockers *lockers_open(const Server *server)
{
    Lockers *lockers = NEW(Lockers);
    lockers->server = server;
    if (server->options.data_folder)
        lockers->path = text_format("%s/" LOCKERS_FILE_NAME, server->options.data_folder);
    Buffer bytes = {0};
    Error error;
    if (lockers->path && file_exists(lockers->path) &&
        (file_read(lockers->path, 2 * LOCKERS_MAX * MOST_LOCKER_BYTES, &bytes, &error) != ERR_NONE ||
         decode(lockers, buffer_bytes(&bytes), &error) != ERR_NONE)) {
        server_log(server, "Players",
                   "inventories are not kept, until this file is mended or removed: %s: %s", lockers->path,
                   error.message);
        free(lockers->path);
        lockers->path = NULL;
    }
    array_free(&bytes);
    return lockers;
}

static Err write_file(void *context, Error *error)
{
    const Lockers *lockers = context;
    TRY(folder_make(lockers->server->options.data_folder, error));
    return file_write(lockers->path, buffer_bytes(&lockers->written), error);
}

static void start_writing(Lockers *lockers)
{
    Buffer *out = &lockers->written;
    out->count = 0;
    write_bytes(out, MAGIC, 4);
    write_u8(out, VERSION);
    write_varint(out, lockers->lockers.count);
    for (size_t i = 0; i < lockers->lockers.count; i++) {
        encode_uuid(out, lockers->lockers.items[i].player);
        encode_bytes(out, buffer_bytes(&lockers->lockers.items[i].inventory));
    }
    background_start(&lockers->writing, write_file, lockers);
}

static void collect(Lockers *lockers)
{
    if (!background_collect(&lockers->writing) || lockers->writing.result == ERR_NONE)
        return;
    server_log(lockers->server, "Players", "inventories were not saved: %s: %s", lockers->path,
               lockers->writing.error.message);
    lockers->ticks_to_write = 6 * WRITE_TICKS;
}

void lockers_tick(Lockers *lockers)
{
    collect(lockers);
    if (lockers->path && !lockers->writing.is_out && lockers->ticks_to_write &&
        --lockers->ticks_to_write == 0)
        start_writing(lockers);
}

void lockers_close(Lockers *lockers)
{
    background_wait(&lockers->writing);
    collect(lockers);
    if (lockers->path && lockers->ticks_to_write)
        start_writing(lockers);
    background_wait(&lockers->writing);
    collect(lockers);
    while (lockers->lockers.count)
        forget(lockers, lockers->lockers.count - 1);
    array_free(&lockers->lockers);
    array_free(&lockers->written);
    free(lockers->path);
    free(lockers);
}

// One record of a journal, read as a checkpoint, as a segment's head and as an entry. The input gets a sound
// frame, so that mutations reach what is inside.
#include "base/hash.h"
#include "fuzz/seed_world.h"
#include "fuzz/support.h"
#include "game/game.h"
#include "server/keeping/journal_format.h"

static void replay(World *world, Bytes bytes)
{
    Game *game = game_create(world, NULL, 0);
    Reader rest = reader_of(bytes);
    JournalEntry entry;
    Error error = {0};
    if (segment_read_entry(&rest, world_catalog(world), &entry, &error) == ERR_NONE) {
        const uint64_t before = world_content_hash(world, NULL);
        const Deed deed = {.kind = entry.kind,
                           .author = entry.author,
                           .name = entry.name,
                           .time = entry.time,
                           .edit = &entry.edit};
        const Err result = entry.is_zones ? game_reset_zones(game, NULL, buffer_bytes(&entry.zones), &error)
                                          : game_replay(game, &deed, &error);
        fuzz_require(!result || world_content_hash(world, NULL) == before, "a refused entry changes nothing",
                     &error);
        journal_entry_free(&entry);
    }
    game_destroy(game);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Buffer record = {0};
    write_u64(&record, hash_join(0x4259524a, size) << 32 | size);
    write_bytes(&record, data, size);
    write_u64(&record, hash_bytes(data, size));

    Reader rest = reader_of(buffer_bytes(&record));
    Uuid identity;
    uint64_t first;
    Error error = {0};
    (void)!segment_read_head(&rest, &identity, &first, &error);

    World *world = seed_world();
    SaveMark mark;
    (void)!save_mark_decode((Bytes){data, size}, &mark);
    if (checkpoint_restore(buffer_bytes(&record), 1, world, &mark, &error) == ERR_NONE)
        world_content_hash(world, NULL); // which goes through every brick, wire and reference
    world_destroy(world);

    replay(seed_world(), buffer_bytes(&record));
    array_free(&record);
    return 0;
}

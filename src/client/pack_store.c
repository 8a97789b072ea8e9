#include "client/pack_store.h"

#include "base/text.h"
#include "base/words.h"
#include "formats/packs.h"
#include "platform/file.h"
#include "platform/folder.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

PackStore pack_store_create(void)
{
    return (PackStore){.packs = {1, {pack_of_the_game()}}};
}

void pack_store_free(PackStore *store)
{
    packs_free(&store->packs);
    array_free(&store->awaited);
    array_free(&store->coming);
}

static char *cached_path(const ChunkHash *hash)
{
    char name[sizeof PACKS_FOLDER + 2 * sizeof *hash + 1] = PACKS_FOLDER "/";
    for (size_t i = 0; i < sizeof *hash; i++)
        snprintf(name + sizeof PACKS_FOLDER + 2 * i, 3, "%02x", hash->bytes[i]);
    return user_cache_path(name);
}

static bool has_hash(Bytes bundle, const ChunkHash *hash)
{
    const PackHash own = pack_hash_of(bundle);
    return memcmp(&own, hash, sizeof own) == 0;
}

static Err add_bundle(PackStore *store, Bytes bundle, const char *source, Toasts *toasts, Error *error)
{
    Pack *pack;
    TRY(pack_read_bundle(bundle, &pack, error));
    TRY(packs_add(&store->packs, pack, error));
    toasts_note(toasts, "pack %s: from the %s", pack->name, source);
    return ERR_NONE;
}

static bool take_from_cache(PackStore *store, const ChunkHash *hash, Toasts *toasts)
{
    char *path = cached_path(hash);
    Buffer bundle = {0};
    const bool is_taken = file_read(path, PACK_MOST_BYTES, &bundle, NULL) == ERR_NONE &&
                          has_hash(buffer_bytes(&bundle), hash) &&
                          add_bundle(store, buffer_bytes(&bundle), "cache", toasts, NULL) == ERR_NONE;
    if (is_taken)
        utimensat(AT_FDCWD, path, NULL, 0);
    array_free(&bundle);
    free(path);
    return is_taken;
}

static void drop_oldest(const char *folder)
{
    FolderListing names = folder_list(folder);
    char *oldest = NULL;
    time_t oldest_time = 0;
    for (size_t i = 0; names.count >= PACK_CACHE_KEPT && i < names.count; i++) {
        char *path = text_format("%s/%s", folder, names.items[i]);
        struct stat about;
        const bool is_older =
            lstat(path, &about) == 0 && S_ISREG(about.st_mode) && (!oldest || about.st_mtime < oldest_time);
        oldest_time = is_older ? about.st_mtime : oldest_time;
        free(is_older ? oldest : path);
        oldest = is_older ? path : oldest;
    }
    if (oldest)
        unlink(oldest);
    free(oldest);
    folder_listing_free(&names);
}

// If that fails, it is only sent again next time.
static void put_in_cache(Bytes bundle, const ChunkHash *hash)
{
    char *folder = user_cache_path(PACKS_FOLDER), *path = cached_path(hash);
    drop_oldest(folder);
    (void)!(folder_make(folder, NULL) || file_write(path, bundle, NULL));
    free(path);
    free(folder);
}

static void take_offer(PackStore *store, const ChunkHashList *hashes, Link *link, Toasts *toasts)
{
    store->has_offer = true;
    for (size_t i = 0; i < hashes->count && i < PACKS_MOST - 1; i++)
        if (!take_from_cache(store, &hashes->items[i], toasts))
            array_push(&store->awaited, hashes->items[i]);
    if (store->awaited.count)
        link_send(link, &(Message){.kind = MESSAGE_WANT_PACKS, .hashes = store->awaited}, NULL);
}

static Err take_piece(PackStore *store, const FilePiece *piece, Toasts *toasts, Error *error)
{
    TRY(file_progress_add(&store->progress, piece, PACK_MOST_BYTES, error));
    write_bytes(&store->coming, piece->bytes.items, piece->bytes.count);
    if (!file_progress_is_whole(store->progress))
        return ERR_NONE;
    const Bytes bundle = buffer_bytes(&store->coming);
    if (!has_hash(bundle, store->awaited.items))
        return error_set(error, ERR_CORRUPT, _("it is not the one that was offered"));
    TRY(add_bundle(store, bundle, "server", toasts, error));
    put_in_cache(bundle, store->awaited.items);
    memmove(store->awaited.items, store->awaited.items + 1, --store->awaited.count * sizeof(ChunkHash));
    array_free(&store->coming);
    store->progress = (FileProgress){0};
    return ERR_NONE;
}

void pack_store_take(PackStore *store, const Message *message, Link *link, Toasts *toasts)
{
    Error error;
    if (message->kind == MESSAGE_PACKS && !store->has_offer)
        take_offer(store, &message->hashes, link, toasts);
    if (message->kind != MESSAGE_PACK || !store->awaited.count ||
        take_piece(store, &message->piece, toasts, &error) == ERR_NONE)
        return;
    toasts_show(toasts, TONE_BAD, _("a content pack of this server cannot be used: %s"), error.message);
    array_free(&store->awaited);
    array_free(&store->coming);
}

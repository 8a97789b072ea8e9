#include "net/mirror.h"

#include "base/text.h"
#include "net/chunk_cache.h"
#include "net/guesses.h"

#include <string.h>

enum { MAX_ARRIVALS = 4096, ENTITY_SIGN_HALF = 10 };

struct Mirror {
    Link *link;
    char *cache_folder;
    World *world;
    JoinProgress progress;
    ChunkCache cache;
    Guesses guesses;
    ChangeList changes;
    ArrivalList arrivals;
};

Mirror *mirror_create(Link *link, const char *cache_folder)
{
    Mirror *mirror = NEW(Mirror);
    mirror->link = link;
    mirror->cache_folder = cache_folder ? text_copy(cache_folder) : NULL;
    return mirror;
}

static void leave_world(Mirror *mirror)
{
    if (!mirror->world)
        return;
    guesses_take_out(&mirror->guesses, mirror->world, NULL);
    guesses_clear(&mirror->guesses);
    chunk_cache_close(&mirror->cache, mirror->progress.bricks_left ? NULL : mirror->world);
    world_destroy(mirror->world);
    array_free(&mirror->changes);
    array_free(&mirror->arrivals);
}

void mirror_destroy(Mirror *mirror)
{
    leave_world(mirror);
    free(mirror->cache_folder);
    free(mirror);
}

World *mirror_world(const Mirror *mirror)
{
    return mirror->world;
}

Catalog *mirror_catalog(const Mirror *mirror)
{
    return mirror->world ? world_catalog(mirror->world) : NULL;
}

JoinProgress mirror_progress(const Mirror *mirror)
{
    return mirror->progress;
}

ChangeList *mirror_changes(Mirror *mirror)
{
    return &mirror->changes;
}

ArrivalList *mirror_arrivals(Mirror *mirror)
{
    return &mirror->arrivals;
}

static void note_arrival(Mirror *mirror, ArrivalKind kind, GridId grid, Box box)
{
    if (mirror->arrivals.count < MAX_ARRIVALS && !box_is_empty(box))
        array_push(&mirror->arrivals, (Arrival){kind, grid, box});
}

static void take_welcome(Mirror *mirror, Message *message)
{
    leave_world(mirror);
    const bool is_whole = message->world;
    mirror->world = is_whole ? message->world : world_create();
    message->world = NULL;
    mirror->progress = (JoinProgress){!is_whole, !is_whole, is_whole};
    mirror->cache = chunk_cache_open(is_whole ? NULL : mirror->cache_folder, READY_MAX_HASHES);
    link_send(mirror->link,
              &(Message){.kind = MESSAGE_READY, .request = message->request, .hashes = mirror->cache.hashes},
              NULL);
}

static Box box_of_bricks(const Mirror *mirror, const Patch *patch)
{
    Box box = box_empty();
    for (size_t i = 0; i < patch->bricks.count; i++)
        if (patch->bricks.items[i].grid)
            box = box_union(box, brick_box(mirror_catalog(mirror), &patch->bricks.items[i].brick));
    return box;
}

static Err take_chunk(Mirror *mirror, const PackedChunk *chunk, Error *error)
{
    const Blob *content = chunk->content ? chunk->content : chunk_cache_find(&mirror->cache, chunk->hash);
    if (!content)
        return error_set(error, ERR_CORRUPT, "the server left out a chunk that is not kept here");
    if (chunk->content &&
        memcmp(chunk_hash(blob_bytes(content)).bytes, chunk->hash.bytes, sizeof chunk->hash) != 0)
        return error_set(error, ERR_CORRUPT, "a chunk does not match its hash");
    Patch bricks = {0};
    Err result = chunk_unpack(chunk, blob_bytes(content), mirror_catalog(mirror), &bricks, error);
    if (!result)
        result =
            world_patch_chunk(mirror->world, chunk->grid, chunk->index, &bricks, &mirror->changes, error);
    if (!result)
        note_arrival(mirror, chunk->content ? ARRIVAL_CHUNK : ARRIVAL_KEPT_CHUNK, chunk->grid,
                     box_of_bricks(mirror, &bricks));
    if (!result && mirror->progress.bricks_left)
        chunk_cache_note(&mirror->cache, chunk, mirror->world);
    patch_free(&bricks);
    return result;
}

static Err take_patch(Mirror *mirror, Patch *patch, Error *error)
{
    const Catalog *catalog = mirror_catalog(mirror);
    BrickPlace place;
    for (size_t i = 0; i < patch->bricks.count && mirror->arrivals.count < MAX_ARRIVALS; i++)
        if (!patch->bricks.items[i].grid && world_find(mirror->world, patch->bricks.items[i].id, &place))
            note_arrival(mirror, ARRIVAL_REMOVAL, place.grid, cell_brick_box(place.cell, catalog, place.row));
    TRY(world_patch(mirror->world, patch, &mirror->changes, error));
    for (size_t i = 0; i < patch->bricks.count && mirror->arrivals.count < MAX_ARRIVALS; i++) {
        const PatchedBrick *brick = &patch->bricks.items[i];
        if (brick->grid)
            note_arrival(mirror, ARRIVAL_BRICK, brick->grid, brick_box(catalog, &brick->brick));
    }
    const Box sign = box_grow((Box){0}, ENTITY_SIGN_HALF);
    for (size_t i = 0; i < patch->entities.count; i++) {
        const Grid *grid = world_grid(mirror->world, patch->entities.items[i].index);
        note_arrival(mirror, ARRIVAL_ENTITY, patch->entities.items[i].index, grid ? grid_bounds(grid) : sign);
    }
    return ERR_NONE;
}

static Err take_progress(Mirror *mirror, JoinProgress progress, Error *error)
{
    if (progress.bricks_left && !mirror->progress.bricks_left)
        return error_set(error, ERR_CORRUPT, "the server says that a whole world is not whole");
    mirror->progress = progress;
    if (!progress.bricks_left)
        chunk_cache_forget_contents(&mirror->cache);
    return ERR_NONE;
}

Err mirror_take(Mirror *mirror, Message *message, Error *error)
{
    const MessageKind kind = message->kind;
    if (kind == MESSAGE_WELCOME)
        take_welcome(mirror, message);
    if (kind != MESSAGE_CHUNK && kind != MESSAGE_PATCH && kind != MESSAGE_PROGRESS &&
        kind != MESSAGE_APPLIED && kind != MESSAGE_REFUSED)
        return ERR_NONE;
    if (!mirror->world)
        return kind == MESSAGE_REFUSED ? ERR_NONE
                                       : error_set(error, ERR_CORRUPT, "message \"%s\" came before the world",
                                                   message_name(kind));
    if (kind == MESSAGE_PROGRESS)
        return take_progress(mirror, message->progress, error);

    guesses_take_out(&mirror->guesses, mirror->world, &mirror->changes);
    if (kind == MESSAGE_CHUNK)
        return take_chunk(mirror, &message->chunk, error);
    if (kind == MESSAGE_PATCH)
        return take_patch(mirror, &message->patch, error);
    if (kind == MESSAGE_APPLIED || message->refused.cause != MESSAGE_UPLOAD) // which numbers its own
        guesses_answer(&mirror->guesses, message->request, message->applied.first_id);
    return ERR_NONE;
}

void mirror_catch_up(Mirror *mirror)
{
    if (!mirror->world)
        return;
    guesses_send(&mirror->guesses, mirror->link, mirror_catalog(mirror));
    guesses_put_in(&mirror->guesses, mirror->world, &mirror->changes);
}

uint32_t mirror_hand_in(Mirror *mirror, Edit edit, EditManner manner)
{
    const uint32_t request = guesses_add(&mirror->guesses, MESSAGE_EDIT, edit, manner);
    mirror_catch_up(mirror);
    return request;
}

uint32_t mirror_edit(Mirror *mirror, const Edit *edit)
{
    return mirror_hand_in(mirror, edit_copy(edit), (EditManner){0});
}

bool mirror_can_guess(const Edit *edit)
{
    return can_guess(edit);
}

bool mirror_shows_guesses(const Mirror *mirror)
{
    return mirror->guesses.confirmed;
}

BrickId mirror_true_id(const Mirror *mirror, BrickId id)
{
    return guesses_true_id(&mirror->guesses, id);
}

uint32_t mirror_ask(Mirror *mirror, MessageKind kind)
{
    const uint32_t request = guesses_add(&mirror->guesses, kind, (Edit){0}, (EditManner){0});
    mirror_catch_up(mirror);
    return request;
}

size_t mirror_unanswered(const Mirror *mirror)
{
    return mirror->guesses.waiting.count;
}

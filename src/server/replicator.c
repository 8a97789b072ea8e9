#include "server/replicator.h"
#include "base/text.h"

#include "net/edit_codec.h"
#include "server/chunk_log.h"

#include <string.h>

// Units.
#define WALKING_ROOM 512.0F // a player may move once all within this has come
#define NEAR 1024.0F        // changes within this go out on the next beat
#define FAR 16384.0F        // and from here on they gather for the longest time
#define RESORT_STEP 512.0F  // a player who has moved this far gets a new order of chunks

enum {
    LONGEST_GATHER_TICKS = 2 * TICKS_PER_SECOND,
    RESORT_TICKS = TICKS_PER_SECOND / 4,
    BURST_TICKS = TICKS_PER_SECOND / 2, // of unused budget that may be saved up
    MAX_BACKLOG_BYTES = 256 << 10,      // more would only delay chat and answers
    BATCH_ITEMS = 512,                  // a patch ends after so many, and the budget is looked at again
    CHUNKS_AHEAD = 256,                 // that are packed before their turn
    PROGRESS_TICKS = 6,
};

struct Replicator {
    ChunkLogs logs;
};

typedef enum { NEED_NOTHING, NEED_PATCH, NEED_CHUNK } Need;

// What one client has of one chunk. All zero is right for a chunk that began after the client came.
typedef struct {
    uint64_t position;     // in its log: how far it has come, or with NEED_CHUNK, where the need arose
    uint32_t since;        // the tick of that need, round and round
    uint32_t first_bricks; // that it counts for in the join, until it has arrived
    Need need;
} Known;

typedef struct {
    uint32_t log;
    float rank; // lower goes first
} Turn;
typedef ARRAY(Turn) TurnList;

// An answer that waits until the client has come that far in a log, or with no log, for nothing more.
typedef struct {
    uint32_t log;
    uint64_t position;
    Message *answer;
} Debt;

struct Feed {
    ARRAY(Debt) debts; // oldest first
    size_t debts_paid;
    bool is_started;
    ARRAY(Known) known;       // by log
    TurnList patches, chunks; // the second with its nearest last
    bool are_chunks_sorted;
    uint64_t sorted_at;
    Vec3 sorted_from;
    ChunkIndexList entities;
    Map entity_set;
    Map kept; // the hashes of the chunks that the client has, while it joins
    bool had_kept;
    JoinProgress progress, told_progress;
    uint64_t told_at;
    int64_t budget; // bytes; below zero it is a debt
    bool chunks_go_first;
};

Replicator *replicator_create(const World *world, Jobs *jobs)
{
    Replicator *replicator = NEW(Replicator);
    replicator->logs = chunk_logs_create(world, jobs);
    return replicator;
}

void replicator_destroy(Replicator *replicator)
{
    chunk_logs_free(&replicator->logs);
    free(replicator);
}

static ChunkLog *log_at(const Server *server, uint32_t index)
{
    return &server->replicator->logs.logs.items[index];
}

static Known *known_at(Feed *feed, uint32_t log)
{
    while (feed->known.count <= log)
        array_push(&feed->known, (Known){0});
    return &feed->known.items[log];
}

static void need_entity(Feed *feed, uint32_t index)
{
    if (map_get(&feed->entity_set, index) == MAP_NONE) {
        map_put(&feed->entity_set, index, 0);
        array_push(&feed->entities, index);
    }
}

static void need_chunk(const Server *server, Feed *feed, uint32_t log)
{
    Known *known = known_at(feed, log);
    known->need = NEED_CHUNK;
    known->position = chunk_log_end(log_at(server, log));
    array_push(&feed->chunks, (Turn){log, 0});
    feed->are_chunks_sorted = false;
}

static void need_patch_if_behind(const Server *server, Feed *feed, uint32_t log)
{
    Known *known = known_at(feed, log);
    if (known->need != NEED_NOTHING || known->position == chunk_log_end(log_at(server, log)))
        return;
    known->need = NEED_PATCH;
    known->since = (uint32_t)server->game->tick;
    array_push(&feed->patches, (Turn){log, 0});
}

static void start_from_now(const Server *server, Feed *feed)
{
    feed->is_started = true;
    for (uint32_t log = 0; log < server->replicator->logs.logs.count; log++)
        known_at(feed, log)->position = chunk_log_end(log_at(server, log));
}

Feed *feed_create(const Server *server, const Client *client)
{
    Feed *feed = NEW(Feed);
    if (!link_is_remote(client->link)) {
        start_from_now(server, feed);
        feed->progress = feed->told_progress = (JoinProgress){.is_near_whole = true};
    }
    return feed;
}

static void free_answer(Message *answer)
{
    if (answer)
        message_free(answer);
    free(answer);
}

void feed_destroy(Feed *feed)
{
    if (!feed)
        return;
    for (size_t i = feed->debts_paid; i < feed->debts.count; i++)
        free_answer(feed->debts.items[i].answer);
    array_free(&feed->debts);
    array_free(&feed->known);
    array_free(&feed->patches);
    array_free(&feed->chunks);
    array_free(&feed->entities);
    map_free(&feed->entity_set);
    map_free(&feed->kept);
    free(feed);
}

void feed_start(const Server *server, Client *client, const ChunkHashList *kept)
{
    Feed *feed = client->feed;
    if (feed->is_started)
        return;
    start_from_now(server, feed);
    const World *world = server->game->world;
    for (size_t i = 0; i < world_entity_count(world); i++)
        need_entity(feed, world_entity_at(world, i)->index);
    for (uint32_t log = 0; log < feed->known.count; log++)
        if ((feed->known.items[log].first_bricks = log_at(server, log)->brick_count) != 0)
            need_chunk(server, feed, log);
    for (size_t i = 0; i < kept->count; i++)
        map_put(&feed->kept, chunk_hash_key(kept->items[i]), 0);
    feed->had_kept = kept->count > 0;
    const uint32_t bricks = (uint32_t)world_brick_count(world);
    feed->progress = (JoinProgress){bricks, bricks, false};
    feed->told_progress.bricks_left = UINT32_MAX;
}

// Gathers bricks into patches, each once, and sends those as they fill.
typedef struct {
    const Server *server;
    Client *client;
    Patch patch;
    Map ids;
    size_t bytes_sent;
} Batch;

static size_t batch_size(const Batch *batch)
{
    return batch->patch.bricks.count + batch->patch.entities.count + batch->patch.removed_entities.count;
}

static void batch_send(Batch *batch)
{
    if (batch_size(batch))
        batch->bytes_sent += server_send(batch->server, batch->client,
                                         &(Message){.kind = MESSAGE_PATCH, .patch = batch->patch});
    patch_free(&batch->patch);
    map_free(&batch->ids);
}

static void batch_add_brick(Batch *batch, BrickId id)
{
    if (map_get(&batch->ids, id) != MAP_NONE)
        return;
    map_put(&batch->ids, id, 0);
    patch_take_brick(&batch->patch, batch->server->game->world, id);
    if (batch_size(batch) == PATCH_MAX_ITEMS)
        batch_send(batch);
}

static void batch_add_entity(Batch *batch, uint32_t index)
{
    patch_take_entity(&batch->patch, batch->server->game->world, index);
    if (batch_size(batch) == PATCH_MAX_ITEMS)
        batch_send(batch);
}

static void send_to_author(const Server *server, Client *author, const Edit *edit, const MarkList *marks)
{
    Batch batch = {server, author, .bytes_sent = 0};
    for (size_t i = 0; i < edit->steps.count; i++)
        if (edit->steps.items[i].entity)
            batch_add_entity(&batch, edit->steps.items[i].entity->index);
    for (size_t i = 0; i < marks->count; i++)
        batch_add_brick(&batch, marks->items[i].id);
    batch_send(&batch);
}

static void note_for(const Server *server, Feed *feed, bool has_it, const Edit *edit,
                     const ChunkIndexList *grown)
{
    for (size_t i = 0; i < grown->count; i++) {
        Known *known = known_at(feed, grown->items[i]);
        if (has_it && known->need == NEED_NOTHING)
            known->position = chunk_log_end(log_at(server, grown->items[i]));
        need_patch_if_behind(server, feed, grown->items[i]);
    }
    for (size_t i = 0; !has_it && i < edit->steps.count; i++)
        if (edit->steps.items[i].entity)
            need_entity(feed, edit->steps.items[i].entity->index);
}

static void owe(const Server *server, Feed *feed, const ChunkIndexList *grown)
{
    for (size_t i = 0; i < grown->count; i++) {
        array_push(&feed->debts,
                   (Debt){grown->items[i], chunk_log_end(log_at(server, grown->items[i])), NULL});
        known_at(feed, grown->items[i])->since -= LONGEST_GATHER_TICKS;
    }
}

void replicator_answer(const Server *server, Client *client, const Message *answer)
{
    if (!client->feed->debts.count) {
        server_send(server, client, answer);
        return;
    }
    Message *kept = mem_copy(answer, 1, sizeof *answer);
    kept->text = text_copy(answer->text);
    array_push(&client->feed->debts, (Debt){.answer = kept});
}

static void pay_debts(const Server *server, const Client *client)
{
    Feed *feed = client->feed;
    for (; feed->debts_paid < feed->debts.count && !feed->entities.count; feed->debts_paid++) {
        const Debt *debt = &feed->debts.items[feed->debts_paid];
        const Known *known = debt->answer ? NULL : &feed->known.items[debt->log];
        if (known && (known->need == NEED_CHUNK || known->position < debt->position))
            return;
        if (debt->answer)
            server_send(server, client, debt->answer);
        free_answer(debt->answer);
    }
    if (feed->debts_paid == feed->debts.count)
        feed->debts.count = feed->debts_paid = 0;
}

void replicator_note(Server *server, Client *author, bool is_large, const Edit *edit, const MarkList *marks)
{
    ChunkIndexList grown = {0};
    chunk_logs_note(&server->replicator->logs, marks, &grown);
    bool has_entities = false;
    for (size_t i = 0; i < edit->steps.count && !has_entities; i++)
        has_entities = edit->steps.items[i].entity;
    for (size_t i = 0; i < server->clients.count; i++) {
        Client *client = server->clients.items[i];
        if (!client->feed || !client->feed->is_started)
            continue;
        const bool has_it = client == author && !is_large;
        if (has_it)
            send_to_author(server, client, edit, marks);
        note_for(server, client->feed, has_it, has_entities ? edit : &(Edit){0}, &grown);
        if (client == author && is_large)
            owe(server, client->feed, &grown);
    }
    array_free(&grown);
}

static float distance_to(const Server *server, const Client *client, uint32_t index)
{
    const ChunkLog *log = log_at(server, index);
    Vec3 feet = client->member->player.state.position;
    if (log->grid != GRID_MAIN)
        feet = pose_unapply(world_grid_pose(server->game->world, log->grid), feet);
    const Vec3 nearest = vec3_min(vec3_max(feet, vec3_of(log->bounds.min)), vec3_of(log->bounds.max));
    return vec3_length(vec3_sub(nearest, feet));
}

static int compare_last_first(const void *a, const void *b)
{
    const Turn *first = a, *second = b;
    return first->rank != second->rank ? COMPARE(second->rank, first->rank)
                                       : COMPARE(second->log, first->log);
}

static bool is_backlogged(const Client *client)
{
    return pipe_traffic(link_pipe(client->link)).backlog >= MAX_BACKLOG_BYTES;
}

static bool can_send(const Client *client)
{
    return !link_is_remote(client->link) || (client->feed->budget > 0 && !is_backlogged(client));
}

static void end_batch(Batch *batch)
{
    batch_send(batch);
    batch->client->feed->budget -= (int64_t)batch->bytes_sent;
    batch->bytes_sent = 0;
}

static void send_entities(const Server *server, Client *client)
{
    Feed *feed = client->feed;
    Batch batch = {server, client, .bytes_sent = 0};
    while (feed->entities.count && can_send(client)) {
        while (feed->entities.count && batch_size(&batch) < BATCH_ITEMS) {
            const uint32_t index = feed->entities.items[--feed->entities.count];
            map_remove(&feed->entity_set, index);
            batch_add_entity(&batch, index);
        }
        end_batch(&batch);
    }
}

// A chunk's changes are due once they have waited for a time that grows with its distance, and those that
// are the most overdue go first. So what is far is late, but never starved.
static void rank_patches(const Server *server, const Client *client)
{
    Feed *feed = client->feed;
    size_t waiting = 0;
    for (size_t i = 0; i < feed->patches.count; i++) {
        Turn *turn = &feed->patches.items[i];
        const float farness =
            link_is_remote(client->link)
                ? float_clamp((distance_to(server, client, turn->log) - NEAR) / (FAR - NEAR), 0, 1)
                : 0;
        const uint32_t waited = (uint32_t)server->game->tick - feed->known.items[turn->log].since;
        turn->rank = (1 + farness * LONGEST_GATHER_TICKS) / (1 + (float)waited); // due at 1
        if (turn->rank > 1) {
            const Turn other = feed->patches.items[waiting];
            feed->patches.items[waiting++] = *turn;
            *turn = other;
        }
    }
    // Only the few that are due need an order.
    qsort(feed->patches.items + waiting, feed->patches.count - waiting, sizeof(Turn), compare_last_first);
}

static void send_patches(const Server *server, Client *client)
{
    Feed *feed = client->feed;
    if (!feed->patches.count || !can_send(client))
        return;
    rank_patches(server, client);
    Batch batch = {server, client, .bytes_sent = 0};
    while (feed->patches.count && feed->patches.items[feed->patches.count - 1].rank <= 1) {
        const uint32_t index = feed->patches.items[--feed->patches.count].log;
        const ChunkLog *log = log_at(server, index);
        Known *known = &feed->known.items[index];
        if (!chunk_log_can_patch(log, known->position)) {
            need_chunk(server, feed, index);
            continue;
        }
        for (; known->position < chunk_log_end(log); known->position++)
            batch_add_brick(&batch, log->ids.items[known->position - log->start]);
        known->need = NEED_NOTHING;
        if (batch_size(&batch) < BATCH_ITEMS)
            continue;
        end_batch(&batch);
        if (!can_send(client))
            break;
    }
    end_batch(&batch);
}

static void sort_chunks(const Server *server, const Client *client)
{
    Feed *feed = client->feed;
    const Vec3 feet = client->member->player.state.position;
    const bool has_moved = vec3_length(vec3_sub(feet, feed->sorted_from)) > RESORT_STEP;
    const bool is_too_soon = feed->sorted_at && server->game->tick < feed->sorted_at + RESORT_TICKS;
    if ((feed->are_chunks_sorted && !has_moved) || (is_too_soon && feed->chunks.count > CHUNKS_AHEAD))
        return;
    for (size_t i = 0; i < feed->chunks.count; i++)
        feed->chunks.items[i].rank = distance_to(server, client, feed->chunks.items[i].log);
    array_sort(&feed->chunks, compare_last_first);
    feed->are_chunks_sorted = true;
    feed->sorted_at = server->game->tick;
    feed->sorted_from = feet;
}

static bool has_kept(const Feed *feed, const Packing *packing)
{
    return map_get(&feed->kept, chunk_hash_key(packing->packed.hash)) != MAP_NONE;
}

// An older packing and a patch will do, unless the client may have kept the chunk as it is now.
static const Packing *usable_packing(const Server *server, const Feed *feed, uint32_t index)
{
    const ChunkLog *log = log_at(server, index);
    const Known *known = &feed->known.items[index];
    const Packing *packing = chunk_log_packing(log);
    if (!packing || packing->position >= known->position)
        return packing;
    const bool may_have_kept = known->first_bricks && feed->had_kept && !has_kept(feed, packing);
    return !may_have_kept && chunk_log_can_patch(log, packing->position) ? packing : NULL;
}

// An older packing takes back the bricks that have left the chunk since. If the whole chunk were then sent
// again, they would be lost, since the logs of where they went may have been sent long ago.
static void send_emigrants(const Server *server, Client *client, const ChunkLog *log, uint64_t position)
{
    Batch batch = {server, client, .bytes_sent = 0};
    BrickPlace place;
    for (size_t i = position > log->start ? position - log->start : 0; i < log->ids.count; i++)
        if (world_find(server->game->world, log->ids.items[i], &place) &&
            (place.grid != log->grid ||
             !int3_equal(grid_chunk_index(place.grid, cell_position(place.cell, place.row)), log->index)))
            batch_add_brick(&batch, log->ids.items[i]);
    end_batch(&batch);
}

static void send_chunk(const Server *server, Client *client, uint32_t index, const Packing *packing)
{
    Feed *feed = client->feed;
    Known *known = &feed->known.items[index];
    Message message = {.kind = MESSAGE_CHUNK, .chunk = packing->packed};
    if (known->first_bricks && has_kept(feed, packing))
        message.chunk.content = NULL;
    else if (known->first_bricks) // an equal chunk may follow
        map_put(&feed->kept, chunk_hash_key(packing->packed.hash), 0);
    feed->budget -= (int64_t)server_send(server, client, &message);
    send_emigrants(server, client, log_at(server, index), packing->position);
    feed->progress.bricks_left -= known->first_bricks;
    *known = (Known){.position = packing->position};
    need_patch_if_behind(server, feed, index);
    if (known->need == NEED_PATCH) // the chunk has just taken back changes that the client may have seen
        known->since -= LONGEST_GATHER_TICKS;
}

static void send_chunks(const Server *server, Client *client)
{
    Feed *feed = client->feed;
    if (!feed->chunks.count || !can_send(client))
        return;
    sort_chunks(server, client);
    for (size_t ahead = 1; ahead <= feed->chunks.count && ahead <= CHUNKS_AHEAD; ahead++) {
        const uint32_t index = feed->chunks.items[feed->chunks.count - ahead].log;
        if (!usable_packing(server, feed, index))
            chunk_log_pack(&server->replicator->logs, log_at(server, index));
    }
    while (feed->chunks.count && can_send(client)) {
        const uint32_t index = feed->chunks.items[feed->chunks.count - 1].log;
        const Packing *packing = usable_packing(server, feed, index);
        if (!packing)
            return;
        feed->chunks.count--;
        send_chunk(server, client, index, packing);
    }
}

static void tell_progress(const Server *server, Client *client)
{
    Feed *feed = client->feed;
    JoinProgress *progress = &feed->progress;
    const JoinProgress *told = &feed->told_progress;
    if (!told->bricks_left || feed->entities.count)
        return;
    progress->is_near_whole |=
        !progress->bricks_left ||
        (feed->are_chunks_sorted && feed->chunks.items[feed->chunks.count - 1].rank > WALKING_ROOM);
    const bool is_news = !progress->bricks_left || progress->is_near_whole != told->is_near_whole;
    if (!is_news &&
        (progress->bricks_left == told->bricks_left || server->game->tick < feed->told_at + PROGRESS_TICKS))
        return;
    server_send(server, client, &(Message){.kind = MESSAGE_PROGRESS, .progress = *progress});
    feed->told_progress = *progress;
    feed->told_at = server->game->tick;
    if (!progress->bricks_left) {
        map_free(&feed->kept);
        feed->budget = 0; // what the join has overspent is not held against the changes
    }
}

static bool is_joining(const Client *client)
{
    return client->feed && client->feed->told_progress.bricks_left;
}

static void serve(const Server *server, Client *client, int32_t join_share)
{
    Feed *feed = client->feed;
    const int64_t per_tick =
        (is_joining(client) ? join_share : server->settings.world_bytes_per_second) / TICKS_PER_SECOND + 1;
    feed->budget += per_tick;
    if (feed->budget > per_tick * BURST_TICKS)
        feed->budget = per_tick * BURST_TICKS;
    if (!is_joining(client) && !client_has_beat(server, client))
        return;

    send_entities(server, client); // first, since bricks are shown where their entity is
    if (!feed->entities.count && can_send(client)) {
        feed->chunks_go_first = !feed->chunks_go_first; // so that neither starves the other
        if (!feed->chunks_go_first)
            send_patches(server, client);
        const size_t chunks = feed->chunks.count;
        send_chunks(server, client);
        if (feed->chunks_go_first || feed->chunks.count != chunks)
            send_patches(server, client);
    }
    tell_progress(server, client);
    pay_debts(server, client);
    client->can_move = feed->told_progress.is_near_whole;
}

void replicator_tick(Server *server)
{
    // Those who are not reading take no share, or a few of them could slow every join down.
    int32_t joiners = 0;
    for (size_t i = 0; i < server->clients.count; i++)
        joiners += is_joining(server->clients.items[i]) && !is_backlogged(server->clients.items[i]);
    const int32_t join_share = server->settings.join_bytes_per_second / int_max(joiners, 1);
    for (size_t i = 0; i < server->clients.count; i++) {
        Client *client = server->clients.items[i];
        if (!client->feed || !client->feed->is_started)
            continue;
        serve(server, client, join_share);
        client->can_move = !tape_number(server->tape, SOURCE_HELD, !client->can_move);
    }
}

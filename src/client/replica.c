#include "client/replica.h"

#include "base/text.h"
#include "base/words.h"

#include <inttypes.h>
#include <string.h>
#include <strings.h>

// What one call takes in, so that a flood leaves time for input and frames. A brick costs one.
enum { WORK_AT_ONCE = 40000, WORK_OF_A_MESSAGE = 100, WORK_OF_A_PLAYER = 20, BYTES_TO_A_WORK = 32 };
enum { MOST_SOUNDS = 256 }; // that wait to be played

Replica replica_start(Link *link, Hello hello, const char *cache_folder)
{
    link_send(link, &(Message){.kind = MESSAGE_HELLO, .hello = hello}, NULL);
    return (Replica){.link = link, .mirror = mirror_create(link, cache_folder), .store = pack_store_create()};
}

void replica_end(Replica *replica)
{
    for (size_t i = 0; i < replica->circuit_news.count; i++)
        message_free(&replica->circuit_news.items[i]);
    array_free(&replica->circuit_news);
    if (replica->movement)
        movement_destroy(replica->movement);
    if (replica->link) {
        link_close(replica->link, NULL);
        mirror_destroy(replica->mirror);
    }
    transfers_end(&replica->transfers);
    pack_store_free(&replica->store);
    chat_free(&replica->chat);
    reel_free(&replica->reel);
    array_free(&replica->timeline.steps);
    free(replica->inventory);
    array_free(&replica->roster.fellows);
    array_free(&replica->roster.bots);
    array_free(&replica->happenings);
    array_free(&replica->cues);
    array_free(&replica->voices);
    match_view_free(&replica->match);
    free(replica->arms);
    array_free(&replica->zones);
    array_free(&replica->reported);
    array_free(&replica->changes);
    *replica = (Replica){0};
}

static void take_welcome(Replica *replica, const Message *message)
{
    replica->world = mirror_world(replica->mirror);
    replica->movement = movement_create(replica->world, replica->link, &message->welcome);
    replica->player = message->welcome.player;
    replica->id = message->welcome.id;
    replica->changes.count = replica->zones.count = 0;
    replica->is_all_changed = true;
    replica->awaited = 0;
    replica->welcomes++;
    reel_free(&replica->reel);
    replica->timeline.steps.count = replica->timeline.done = 0;
    snprintf(replica->title, sizeof replica->title, "%s", message->text);
    text_make_printable(replica->title); // the cut may have split a character
}

static void take_players(Replica *replica, const Players *players, int64_t now)
{
    movement_take_players(replica->movement, players, now);
    for (size_t i = 0; i < players->others.count && replica->reported.count < ROSTER_MAX_PLAYERS; i++)
        array_push(&replica->reported, players->others.items[i].id);
}

static void take_line(Replica *replica, const Message *message, const Toasts *toasts, int64_t now)
{
    const char *speaker = message->line.speaker;
    chat_hear(&replica->chat, &replica->roster, &message->line, message->text, now);
    replica->lines_said += *speaker != 0;
    toasts_note(toasts, "chat: %s%s%s", speaker, *speaker ? ": " : "", message->text);
}

static void take_zones(Replica *replica, Message *message)
{
    array_free(&replica->zones);
    replica->zones = message->zones;
    message->zones = (ZoneSignList){0};
}

static void take_applied(const Replica *replica, const Message *message, Toasts *toasts)
{
    const MessageKind cause = message->applied.cause;
    toasts_note(toasts, "%s: %" PRIu64 " bricks",
                cause == MESSAGE_EDIT ? "edited" : (cause == MESSAGE_UNDO ? "undone" : "redone"),
                world_brick_count(replica->world));
    if (*message->text)
        toasts_show(toasts, TONE_PLAIN, "%s", message->text);
}

static void fail_save(Replica *replica, const char *cause, Toasts *toasts)
{
    replica->is_saving = false;
    error_record(&replica->save_failure, ERR_IO, "%s", cause);
    toasts_show(toasts, TONE_BAD, _("could not save: %s"), cause);
}

static void take_refusal(Replica *replica, const Message *message, Toasts *toasts)
{
    replica->refusals++;
    if (message->refused.cause == MESSAGE_SAVE)
        fail_save(replica, message->text, toasts);
    else
        toasts_show(toasts, TONE_BAD, "%s", message->text);
}

static void take_save_status(Replica *replica, const Message *message, Toasts *toasts)
{
    replica->has_unsaved_changes = message->save.has_unsaved_changes;
    if (message->save.phase == SAVE_RUNNING) {
        replica->is_saving = true;
    } else if (message->save.phase == SAVE_FAILED) {
        fail_save(replica, message->text, toasts);
    } else if (message->save.phase == SAVE_DONE) {
        replica->is_saving = false;
        replica->save_failure = (Error){0};
        if (message->save.is_automatic ||
            (replica_is_remote(replica) && !replica_may(replica, PERMISSION_SAVE)))
            toasts_note(toasts, "autosaved to %s", message->text);
        else
            toasts_show(toasts, TONE_GOOD, _("saved to %s"), message->text);
    }
}

static void take_message(Replica *replica, Message *message, Toasts *toasts, int64_t now)
{
    if (message->kind == MESSAGE_WELCOME && replica->movement) { // it borrows the world that is about to go
        movement_destroy(replica->movement);
        replica->movement = NULL;
    }
    if (mirror_take(replica->mirror, message, &replica->failure) != ERR_NONE)
        return;
    transfers_take(&replica->transfers, message, toasts);
    pack_store_take(&replica->store, message, replica->link, toasts);
    if ((message->kind == MESSAGE_APPLIED || message->kind == MESSAGE_REFUSED) &&
        (message->request == replica->awaited || replica_is_answered(replica)))
        replica->awaited = 0;
    switch (message->kind) {
    case MESSAGE_WELCOME:
        take_welcome(replica, message);
        break;
    case MESSAGE_APPLIED:
        take_applied(replica, message, toasts);
        break;
    case MESSAGE_REFUSED:
        take_refusal(replica, message, toasts);
        break;
    case MESSAGE_PLAYERS:
        if (replica->movement)
            take_players(replica, &message->players, now);
        break;
    case MESSAGE_TRAIN:
        if (replica->movement)
            movement_take_train(replica->movement, &message->train);
        break;
    case MESSAGE_ROSTER:
        if (roster_take(&replica->roster, &message->roster, &replica->failure) != ERR_NONE)
            return;
        break;
    case MESSAGE_LINE:
        take_line(replica, message, toasts, now);
        break;
    case MESSAGE_COMPLETIONS:
        chat_take_offers(&replica->chat, message);
        break;
    case MESSAGE_ENVIRONMENT:
        replica->environment = message->environment;
        replica->knows_environment = true;
        break;
    case MESSAGE_ZONES:
        take_zones(replica, message);
        break;
    case MESSAGE_SAVE_STATUS:
        take_save_status(replica, message, toasts);
        break;
    case MESSAGE_INVENTORY:
        free(replica->inventory);
        replica->inventory = message->inventory;
        message->inventory = NULL;
        break;
    case MESSAGE_TIMELINE:
        array_free(&replica->timeline.steps);
        replica->timeline = message->timeline;
        message->timeline = (Timeline){0};
        break;
    case MESSAGE_READINGS:
    case MESSAGE_SCREEN_TEXT:
    case MESSAGE_BAKED:
        if (!replica->world) // nothing would take them, so they would pile up
            break;
        array_push(&replica->circuit_news, *message);
        *message = (Message){0};
        break;
    case MESSAGE_VITALS:
        roster_take_vitals(&replica->roster, message->vitals);
        if (message->vitals.player == replica->player && *message->text)
            toasts_show(toasts, TONE_PLAIN, "%s", message->text);
        break;
    case MESSAGE_ARMS:
        free(replica->arms);
        replica->arms = message->arms;
        message->arms = NULL;
        break;
    case MESSAGE_MODE:
    case MESSAGE_STANDINGS:
    case MESSAGE_WIDGETS:
        match_view_take(&replica->match, message, toasts->now);
        break;
    case MESSAGE_HAPPENINGS:
        for (size_t i = 0; i < message->happenings.count && replica->happenings.count < REPLICA_MAX_CHANGES;
             i++)
            array_push(&replica->happenings, message->happenings.items[i]);
        break;
    case MESSAGE_CUES:
        for (size_t i = 0; i < message->cues.count && replica->cues.count < MOST_SOUNDS; i++)
            array_push(&replica->cues, message->cues.items[i]);
        break;
    case MESSAGE_VOICES:
        replica->voice_frames += (uint32_t)message->voices.count;
        for (size_t i = 0; i < message->voices.count && replica->voices.count < MOST_SOUNDS; i++)
            array_push(&replica->voices, message->voices.items[i]);
        break;
    case MESSAGE_VOICE_RULES:
        replica->voice_rules = message->voice_rules;
        break;
    case MESSAGE_NOTICE:
        toasts_show(toasts, TONE_PLAIN, "%s", message->text);
        break;
    default:
        break;
    }
}

static int by_grid(const void *a, const void *b)
{
    return COMPARE(((const Change *)a)->grid, ((const Change *)b)->grid);
}

// One box for each grid says less exactly the same.
static void merge_changes(Replica *replica)
{
    ChangeList *changes = &replica->changes;
    array_sort(changes, by_grid);
    size_t kept = 0;
    for (size_t i = 0; i < changes->count; i++) {
        if (kept > 0 && changes->items[kept - 1].grid == changes->items[i].grid)
            changes->items[kept - 1].box = box_union(changes->items[kept - 1].box, changes->items[i].box);
        else
            changes->items[kept++] = changes->items[i];
    }
    replica->is_all_changed |= kept > REPLICA_MAX_CHANGES / 2;
    changes->count = replica->is_all_changed ? 0 : kept;
}

static void pass_changes_on(Replica *replica)
{
    ChangeList *changes = mirror_changes(replica->mirror);
    movement_world_changed(replica->movement, changes);
    reel_note(&replica->reel, changes);
    for (size_t i = 0; i < changes->count; i++) {
        if (replica->changes.count == REPLICA_MAX_CHANGES)
            merge_changes(replica);
        array_push(&replica->changes, changes->items[i]);
    }
    changes->count = 0;
}

// Once it has been taken.
static size_t work_of(const Replica *replica, const Message *message)
{
    const Grid *grid = message->kind == MESSAGE_CHUNK && replica->world
                           ? world_grid(replica->world, message->chunk.grid)
                           : NULL;
    const Chunk *chunk = grid ? grid_chunk(grid, message->chunk.index) : NULL;
    const RosterNews *roster = &message->roster;
    if (message->kind == MESSAGE_WELCOME)
        return WORK_AT_ONCE;
    return WORK_OF_A_MESSAGE + (chunk ? chunk->brick_count : 0) + message->patch.bricks.count +
           message->patch.entities.count + message->piece.bytes.count / BYTES_TO_A_WORK +
           (message->kind == MESSAGE_ZONES ? replica->zones.count : 0) +
           (roster->changed.count + roster->left.count) * WORK_OF_A_PLAYER + roster->pings.count;
}

void replica_receive(Replica *replica, Toasts *toasts, int64_t now)
{
    size_t work = 0;
    replica->reported.count = 0;
    while (replica->link && replica->failure.code == ERR_NONE && work < WORK_AT_ONCE) {
        Message message;
        const LinkResult result =
            link_receive(replica->link, mirror_catalog(replica->mirror), &message, &replica->failure);
        if (result == LINK_CLOSED && replica->failure.code == ERR_NONE)
            error_record(&replica->failure, ERR_IO, _("the server has gone"));
        if (result != LINK_MESSAGE)
            break;
        take_message(replica, &message, toasts, now);
        work += work_of(replica, &message);
        message_free(&message);
    }
    replica->is_behind = work >= WORK_AT_ONCE;
    if (!replica->world)
        return;
    pass_changes_on(replica);
    if (!mirror_progress(replica->mirror).bricks_left && !mirror_shows_guesses(replica->mirror))
        reel_record(&replica->reel, replica->world, false);
    mirror_catch_up(replica->mirror);
    pass_changes_on(replica);
    movement_advance(replica->movement, now, mirror_progress(replica->mirror).is_near_whole,
                     replica_may(replica, PERMISSION_FLY));
    chat_advance(&replica->chat, replica->link, now);
    transfers_advance(&replica->transfers, replica->link, toasts, now);
}

void replica_send_edit(Replica *replica, Edit edit, EditManner manner)
{
    const bool is_guessed = mirror_can_guess(&edit);
    const uint32_t request = mirror_hand_in(replica->mirror, edit, manner);
    replica->awaited = is_guessed ? replica->awaited : request;
    pass_changes_on(replica);
}

void replica_ask(Replica *replica, MessageKind kind)
{
    if (kind == MESSAGE_SAVE)
        replica->save_failure = (Error){0};
    const uint32_t request = mirror_ask(replica->mirror, kind);
    if (kind == MESSAGE_UNDO || kind == MESSAGE_REDO)
        replica->awaited = request;
}

void replica_say(Replica *replica, const char *text)
{
    static const char download[] = "/download";
    if (strncasecmp(text, download, sizeof download - 1) == 0)
        transfers_expect_download(&replica->transfers);
    link_send(replica->link, &(Message){.kind = MESSAGE_SAY, .text = (char *)text}, NULL);
}

bool replica_is_answered(const Replica *replica)
{
    return !replica->mirror || mirror_unanswered(replica->mirror) == 0;
}

bool replica_is_remote(const Replica *replica)
{
    return replica->link && link_is_remote(replica->link);
}

bool replica_may(const Replica *replica, Permission permission)
{
    return permissions_have(replica->roster.permissions, permission);
}

float replica_arrived(const Replica *replica)
{
    const JoinProgress progress =
        replica->world ? mirror_progress(replica->mirror) : (JoinProgress){1, 1, false};
    // Short of 1 while any brick is left, however few.
    return progress.bricks_left
               ? float_clamp(1 - (float)progress.bricks_left / (float)progress.bricks_in_all, 0, 0.99F)
               : 1;
}

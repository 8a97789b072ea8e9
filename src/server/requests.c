#include "server/requests.h"

#include "server/circuits.h"
#include "server/keeper.h"
#include "server/large_edit.h"
#include "server/lockers.h"
#include "server/motion.h"
#include "server/replicator.h"
#include "server/talk.h"
#include "server/throttle.h"

#include "game/machinery.h"
#include "server/fray.h"
#include "server/pack_shelf.h"
#include "server/recording/hooks.h"
#include "server/voices.h"
#include <string.h>

// A client's further messages stay unread while that many wait, or the last of them is large.
enum { MOST_DEFERRED = 64 };

void requests_welcome(Server *server, Client *client)
{
    const Member *member = client->member;
    Message message = {.kind = MESSAGE_WELCOME,
                       .request = server->world_number,
                       .welcome = {member->id, member->uuid, "", server->game->tick, member->player.state,
                                   member->teleports},
                       .world = server->game->world,
                       .text = (char *)server_title(server)};
    memcpy(message.welcome.name, client->name, sizeof client->name);
    server_send(server, client, &message);
    circuits_forget(client);
    feed_destroy(client->feed);
    client->feed = feed_create(server, client);
    client->is_ready = false;
    client->can_move = !link_is_remote(client->link);
    keeper_welcome(server, client);
}

// Someone whose game has crashed should not have to wait until the server notices.
static void drop_older_self(Server *server, const Client *client)
{
    for (size_t i = 0; i < server->clients.count; i++) {
        Client *other = server->clients.items[i];
        if (other->member && uuid_equal(other->peer.id, client->peer.id) && !client_is_host(other))
            server_drop(server, other, "you have joined again from another game");
    }
}

static Err join(Server *server, Client *client, const Hello *hello, Error *error)
{
    drop_older_self(server, client);
    if (game_find_member(server->game, client->peer.id))
        return error_set(error, ERR_DENIED,
                         "you are the host here: a second game needs a data folder of its own");
    TRY(talk_admit(server, client, hello, error));
    TRY(game_join(server->game, client->peer.id, client->name, &client->member, error));
    client->motion = motion_create();
    throttle_set_limits(server, client);
    requests_welcome(server, client);
    Inventory *quickbar = &client->member->quickbar;
    if (lockers_find(server->lockers, client->peer.id, quickbar))
        server_send(server, client, &(Message){.kind = MESSAGE_INVENTORY, .inventory = quickbar});
    talk_join(server, client);
    pack_shelf_offer(server, client);
    return ERR_NONE;
}

static BrickId first_new_id(const Edit *edit)
{
    for (size_t i = 0; i < edit->steps.count; i++)
        if (edit->steps.items[i].kind == STEP_ADD)
            return edit->steps.items[i].id;
    return 0;
}

static Err acknowledge(Server *server, Client *client, const Message *request, BrickId first_id,
                       Outcome *outcome, Error *error)
{
    TRY(keeper_confirm_edit(server, error));
    replicator_answer(server, client,
                      &(Message){.kind = MESSAGE_APPLIED,
                                 .request = request->request,
                                 .applied = {request->kind, first_id},
                                 .text = outcome->text});
    return ERR_NONE;
}

static void refuse(const Server *server, const Client *client, const Message *request, Err code, Error *cause)
{
    server_send(server, client,
                &(Message){.kind = MESSAGE_REFUSED,
                           .request = request->request,
                           .refused = {request->kind, code},
                           .text = cause->message});
}

static Err edit(Server *server, Client *client, Message *message, Error *error)
{
    if (!client->is_ready)
        return error_set(error, ERR_MISSING, "that was meant for a world which has been replaced");
    if (message->text)
        return error_set(error, ERR_LIMIT, "%s", message->text);
    TRY(throttle_allow_steps(server, client, message->edit.steps.count + message->packed.steps, error));
    TRY(keeper_check_edit(server, error));
    motion_make_way(server, client, &message->edit);
    Game *game = server->game;
    const HistoryWay way = message->kind == MESSAGE_UNDO ? HISTORY_UNDO : HISTORY_REDO;
    Staging *staging = message->packed.steps ? staging_of_edit(game, client->member, message->manner) : NULL;
    if (message->kind != MESSAGE_EDIT)
        staging = staging_of_history(game, client->member, way);
    if (staging) {
        large_edit_start(server, client, message, staging);
        return ERR_NONE;
    }
    Outcome outcome = {0};
    if (message->kind == MESSAGE_EDIT)
        TRY(game_edit_so(game, client->member, &message->edit, message->manner, error));
    else
        TRY((way == HISTORY_UNDO ? game_undo : game_redo)(game, client->member, &outcome, error));
    return acknowledge(server, client, message, first_new_id(&message->edit), &outcome, error);
}

static Err handle_entity(Server *server, Client *client, const Message *message, Error *error)
{
    const HandlingKind kind = message->handling.kind;
    if (kind == HANDLE_REACH || kind == HANDLE_TURN)
        return game_handle(server->game, client->member, &message->handling, error);
    if (!client->is_ready)
        return error_set(error, ERR_MISSING, "that was meant for a world which has been replaced");
    if (kind != HANDLE_DROP) { // nobody is kept from letting go
        TRY(throttle_allow_steps(server, client, 1, error));
        TRY(keeper_check_edit(server, error));
    }
    TRY(game_handle(server->game, client->member, &message->handling, error));
    return keeper_confirm_edit(server, error);
}

static void send_timeline(const Server *server, const Client *client)
{
    const History *history = game_history(server->game, client->member);
    Message message = {.kind = MESSAGE_TIMELINE,
                       .timeline.done = (uint32_t)history->steps[HISTORY_UNDO].count};
    for (size_t i = 0; i < history->steps[HISTORY_UNDO].count; i++)
        array_push(&message.timeline.steps, history->steps[HISTORY_UNDO].items[i].delta->tally);
    for (size_t i = history->steps[HISTORY_REDO].count; i--;) {
        const DeltaTally undoing = history->steps[HISTORY_REDO].items[i].delta->tally;
        DeltaTally step = undoing;
        step.of[TALLY_ADDED] = undoing.of[TALLY_REMOVED];
        step.of[TALLY_REMOVED] = undoing.of[TALLY_ADDED];
        array_push(&message.timeline.steps, step);
    }
    server_send(server, client, &message);
    message_free(&message);
}

// A failure is sent back as a refusal.
static Err handle(Server *server, Client *client, Message *message, Error *error)
{
    switch (message->kind) {
    case MESSAGE_HELLO:
        server_drop(server, client, "a second hello came");
        return ERR_NONE;
    case MESSAGE_READY:
        client->is_ready |= message->request == server->world_number;
        if (client->is_ready)
            feed_start(server, client, &message->hashes);
        return ERR_NONE;
    case MESSAGE_INPUT:
        motion_take_inputs(server, client, &message->inputs);
        return ERR_NONE;
    case MESSAGE_RESPAWN:
        TRY(throttle_allow_respawn(client, error));
        return game_ask_respawn(server->game, client->member, error);
    case MESSAGE_SAY:
    case MESSAGE_COMPLETE:
        talk_take(server, client, message);
        return ERR_NONE;
    case MESSAGE_SAVE:
    case MESSAGE_UPLOAD:
        return keeper_take(server, client, message, error);
    case MESSAGE_ARRANGE:
        lockers_put(server->lockers, client->peer.id, message->inventory);
        client->member->quickbar = *message->inventory;
        return ERR_NONE;
    case MESSAGE_INTERACT:
    case MESSAGE_WATCH:
    case MESSAGE_BAKE:
        return circuits_take(server, client, message, error);
    case MESSAGE_HANDLE:
        return handle_entity(server, client, message, error);
    case MESSAGE_WANT_PACKS:
        pack_shelf_take_wish(server, client, &message->hashes);
        return ERR_NONE;
    case MESSAGE_DRESS:
        client->member->looks = message->looks;
        client->member->looks.tool =
            (uint8_t)int_min(message->looks.tool, WEAPON_AS_TOOL - 1); // or they could sham a weapon
        server->game->looks_revision++;
        return ERR_NONE;
    case MESSAGE_WIELD:
        fray_take(server, client, &message->wielding);
        return ERR_NONE;
    case MESSAGE_SPEAK:
        voices_take(server, client, &message->spoken);
        return ERR_NONE;
    case MESSAGE_EARS:
        voices_take_ears(server, client, &message->ears);
        return ERR_NONE;
    case MESSAGE_RECALL:
        if (throttle_allow_recall(server, client))
            send_timeline(server, client);
        return ERR_NONE;
    default: // the decoder lets no other kinds through
        return edit(server, client, message, error);
    }
}

static void take_message(Server *server, Client *client, Message *message)
{
    Error error = {0};
    if (!client->member) {
        if (message->kind != MESSAGE_HELLO)
            server_drop(server, client, "message \"%s\" came before a hello", message_name(message->kind));
        else if (join(server, client, &message->hello, &error) != ERR_NONE)
            server_drop(server, client, "%s", error.message);
        return;
    }
    const Err result = handle(server, client, message, &error);
    if (result != ERR_NONE)
        refuse(server, client, message, result, &error);
}

// What may change the world, or must see the sender's earlier changes.
static bool keeps_order_with_edits(const Message *message)
{
    const MessageKind kind = message->kind;
    if (kind == MESSAGE_HANDLE)
        return message->handling.kind != HANDLE_REACH && message->handling.kind != HANDLE_TURN;
    return (kind >= MESSAGE_EDIT && kind <= MESSAGE_SAVE) || kind == MESSAGE_RECALL ||
           (kind == MESSAGE_SAY && message->text[0] == '/');
}

static void serve_deferred(Server *server, Client *client)
{
    while (client->deferred.count && !server->large_edit) {
        Message message = client->deferred.items[0];
        memmove(client->deferred.items, client->deferred.items + 1,
                --client->deferred.count * sizeof message);
        if (client->member)
            take_message(server, client, &message);
        message_free(&message);
    }
}

static void advance_large_edit(Server *server, bool has_waited)
{
    LargeEditEnd end;
    if (!large_edit_advance(server, has_waited, &end))
        return;
    Error *refusal = &end.ending.refusal;
    if (end.ending.was_skipped)
        take_message(server, end.author, &end.request);
    else if (refusal->code ||
             acknowledge(server, end.author, &end.request, end.ending.first_id, &end.ending.outcome, refusal))
        refuse(server, end.author, &end.request, refusal->code, refusal);
    // The author goes last, so that a run of large edits starves nobody.
    size_t author = 0;
    while (server->clients.items[author] != end.author)
        author++;
    for (size_t i = 1; i <= server->clients.count; i++)
        serve_deferred(server, server->clients.items[(author + i) % server->clients.count]);
}

void requests_tick(Server *server)
{
    advance_large_edit(server, false);
}

void requests_finish(Server *server)
{
    while (server->large_edit) {
        server_wait_for_save(server);
        advance_large_edit(server, true);
    }
}

bool requests_serve_one(Server *server, Client *client)
{
    const size_t waiting = client->deferred.count;
    if (waiting >= MOST_DEFERRED || (waiting && client->deferred.items[waiting - 1].packed.steps))
        return false;
    Message message;
    Error error = {0};
    Catalog *catalog = client->member ? world_catalog(server->game->world) : NULL;
    const LinkResult received = recording_receive(server, client, catalog, &message, &error);
    if (received == LINK_MALFORMED)
        server_drop(server, client, "%s", error.message);
    else if (received == LINK_CLOSED)
        server_disconnect(server, client, NULL);
    if (received == LINK_MESSAGE && client->member && server->large_edit &&
        keeps_order_with_edits(&message)) {
        array_push(&client->deferred, message);
        return true;
    }
    if (received == LINK_MESSAGE)
        take_message(server, client, &message);
    message_free(&message);
    return received == LINK_MESSAGE;
}

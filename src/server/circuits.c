#include "server/circuits.h"

#include "base/color.h"
#include "base/text.h"
#include "game/wiring.h"
#include "server/replicator.h"
#include "server/watch.h"
#include "wires/fitted.h"

#include "game/machinery.h"
#include "server/lockers.h"
#include "server/plugins.h"
#include <math.h>
#include <stdio.h>

enum {
    MOST_TEXTS = 8,               // for a client in a tick
    BAKE_MOST_BYTES = 8 << 20,    // in an answer
    BAKE_BYTES_A_TICK = 32 << 10, // which an answer must be paid off at, before the next
};

static void sample(void *context)
{
    const Server *server = context;
    for (size_t i = 0; i < server->clients.count; i++)
        if (server->clients.items[i]->watch)
            watch_sample(server->clients.items[i]->watch, server->game);
}

static void replicate(void *context, const MarkList *bricks)
{
    replicator_note(context, NULL, false, &(Edit){0}, bricks);
}

static float within(double number, double least, double most)
{
    return (float)fmin(fmax(number, least), most);
}

static uint8_t byte_of(double linear)
{
    return (uint8_t)lroundf(255 * linear_to_srgb(within(linear, 0, 1)));
}

static void show(void *context, const HudText *text)
{
    const Server *server = context;
    const double *color = text->color.parts;
    ScreenText shown = {(uint64_t)text->id,
                        "",
                        {byte_of(color[0]), byte_of(color[1]), byte_of(color[2])},
                        (uint8_t)lroundf(255 * within(color[3], 0, 1)),
                        (uint8_t)text->size,
                        {within(text->anchor[0], 0, 1), within(text->anchor[1], 0, 1)},
                        {within(text->position[0], -4096, 4096), within(text->position[1], -4096, 4096)},
                        within(text->seconds, 0, 1e6)};
    size_t size = 0;
    for (const char *at = signal_text(&text->text); *at && size + sizeof "<br>" < sizeof shown.text; at++)
        size += (size_t)(*at == '\n' ? sprintf(shown.text + size, "<br>")
                                     : sprintf(shown.text + size, "%c", *at));
    for (size_t i = 0; i < server->clients.count; i++) {
        Client *client = server->clients.items[i];
        if (client->member && (!text->player || text->player == client->member->id) &&
            client->texts_shown++ < MOST_TEXTS)
            server_send(server, client, &(Message){.kind = MESSAGE_SCREEN_TEXT, .screen_text = &shown});
    }
}

static bool is_concerned(const Server *server, const Client *client, OwnerId owner)
{
    return client->member &&
           (client_is_host(client) ||
            uuid_equal(owner_resolve(world_catalog(server->game->world), server->rules, owner),
                       client->member->uuid));
}

static void warn(void *context, OwnerId owner, const char *text)
{
    const Server *server = context;
    char *line =
        text_format("%s's wires: %s", catalog_owner(world_catalog(server->game->world), owner)->name, text);
    server_log(server, "Wires", "%s", line);
    for (size_t i = 0; i < server->clients.count; i++)
        if (is_concerned(server, server->clients.items[i], owner))
            server_send(server, server->clients.items[i], &(Message){.kind = MESSAGE_NOTICE, .text = line});
    free(line);
}

// Their ids are below those that gates choose.
static void show_word(Server *server, const WiredWord *word)
{
    static const HudText layouts[] = {
        [WORD_STATUS] = {.id = -1, .anchor = {0.5, 0.68}, .seconds = 3, .size = 20},
        [WORD_HINT] = {.id = -2, .anchor = {0.5, 0.16}, .seconds = 8, .size = 18},
        [WORD_BOX] = {.id = -3, .anchor = {0.5, 0.36}, .seconds = 10, .size = 22}};
    char *words = *word->title ? text_format("<b>%s</>\n%s", word->title, word->text) : text_copy(word->text);
    HudText text = layouts[word->kind];
    text.player = word->player;
    text.text = signal_string(words);
    text.color = signal_parts(SIGNAL_COLOR, 1, 1, 1, 1);
    show(server, &text);
    signal_release(&text.text);
    free(words);
}

// The slots that it leaves empty keep what they hold.
static void send_slot(const Server *server, Client *client, int slot)
{
    const Inventory *quickbar = &client->member->quickbar;
    Inventory changed = {.selected = quickbar->selected};
    changed.items[slot] = quickbar->items[slot];
    lockers_put(server->lockers, client->peer.id, quickbar);
    server_send(server, client, &(Message){.kind = MESSAGE_INVENTORY, .inventory = &changed});
}

// A line names whose wires it is from, so that it cannot pass for the server's or a player's.
static void tell(void *context, const WiredWord *word)
{
    static const Pace line_pace = {TICKS_PER_SECOND / 4, 16};
    Server *server = context;
    const char *owner = word->owner == OWNER_PUBLIC
                            ? "The world"
                            : catalog_owner(world_catalog(server->game->world), word->owner)->name;
    const bool is_logged =
        word->kind == WORD_LOG && pace_take(line_pace, &server->wired_log, server->game->tick);
    if (is_logged)
        server_log(server, "Wires", "%s's wires: %s%s%s", owner, word->title, *word->title ? ": " : "",
                   word->text);
    if (is_logged && !*word->title)
        plugins_hear_of_wire(server, word->text);
    if (word->kind == WORD_STATUS || word->kind == WORD_HINT || word->kind == WORD_BOX)
        show_word(server, word);
    for (size_t i = 0; (word->kind == WORD_CHAT || word->kind == WORD_QUICKBAR) && i < server->clients.count;
         i++) {
        Client *client = server->clients.items[i];
        if (!client->member || (word->player && word->player != client->member->id) ||
            !pace_take(line_pace, &client->wired_lines, server->game->tick))
            continue;
        Message line = {.kind = MESSAGE_LINE, .line = {LINE_NEWS, "", {255, 255, 255}}};
        if (word->kind == WORD_QUICKBAR)
            send_slot(server, client, word->slot);
        line.text = word->kind == WORD_CHAT
                        ? text_format("[%s's wires] %.*s", owner, CHAT_MAX_BYTES, word->text)
                        : NULL;
        if (line.text)
            server_send(server, client, &line);
        free(line.text);
    }
}

WireListener circuits_listener(Server *server)
{
    return (WireListener){sample, replicate, show, warn, tell, server};
}

// What is left out is copied as it was built.
static void bake(Server *server, Client *client, const Message *request)
{
    const Game *game = server->game;
    Message answer = {.kind = MESSAGE_BAKED, .request = request->request};
    size_t bytes = 0;
    for (size_t i = 0; i < request->baked.count && bytes < BAKE_MOST_BYTES && game->tick >= client->bakes_at;
         i++) {
        const BrickId brick = request->baked.items[i].brick;
        const Fittings *fittings =
            game_may_inspect(game, client->member, brick) ? fittings_of(game->world, brick) : NULL;
        for (size_t j = 0;
             fittings && j < fittings->components.count && answer.baked.count < BAKE_MOST_BRICKS; j++) {
            const Component *component = &fittings->components.items[j];
            Blob *data = circuit_bake(game->circuit, brick, component);
            bytes += blob_bytes(data).size;
            if (data && !bytes_equal(blob_bytes(data), blob_bytes(component->data)))
                array_push(&answer.baked,
                           (Baked){brick,
                                   text_copy(catalog_text(world_catalog(game->world), component->type)),
                                   blob_retain(data)});
            blob_release(data);
        }
    }
    if (!client_is_host(client) && game->tick >= client->bakes_at)
        client->bakes_at = game->tick + (bytes + request->baked.count) / BAKE_BYTES_A_TICK;
    server_send(server, client, &answer);
    message_free(&answer);
}

static void report(const Server *server, const Client *client)
{
    Message message;
    if (!client->watch || !watch_report(client->watch, server->game, client->member, &message))
        return;
    server_send(server, client, &message);
    message_free(&message);
}

Err circuits_take(Server *server, Client *client, Message *message, Error *error)
{
    if (message->kind == MESSAGE_BAKE) {
        bake(server, client, message);
    } else if (message->kind == MESSAGE_WATCH) {
        report(server, client); // what its probes have seen so far
        watch_destroy(client->watch);
        client->watch = watch_create(message->request, message->watched);
        message->watched = (WatchList){0};
        report(server, client);
    } else if (message->interaction.gets_up) {
        game_leave_seat(server->game, client->member);
    } else if (message->interaction.is_down) {
        return game_interact(server->game, client->member, message->interaction.point, error);
    } else {
        game_let_go(client->member);
    }
    return ERR_NONE;
}

void circuits_tick(Server *server)
{
    for (size_t i = 0; i < server->clients.count; i++) {
        Client *client = server->clients.items[i];
        client->texts_shown = 0;
        if (client->watch && client_has_beat(server, client))
            report(server, client);
    }
}

void circuits_forget(Client *client)
{
    watch_destroy(client->watch);
    client->watch = NULL;
}

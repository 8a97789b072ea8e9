// A server's life and its tick. requests.c has what it does with a client's messages.
#include "server/server.h"

#include "base/text.h"
#include "server/circuits.h"
#include "server/keeper.h"
#include "server/large_edit.h"
#include "server/lockers.h"
#include "server/motion.h"
#include "server/replicator.h"
#include "server/requests.h"
#include "server/talk.h"
#include "server/throttle.h"

#include "server/cues.h"
#include "server/fray.h"
#include "server/health_news.h"
#include "server/match_news.h"
#include "server/pack_shelf.h"
#include "server/plugins.h"
#include "server/recording/hooks.h"
#include "server/scripting.h"
#include "server/voices.h"
#include <stdarg.h>
#include <stdio.h>

enum { HELLO_TICKS = 15 * TICKS_PER_SECOND, AVERAGING_TICKS = 5 * TICKS_PER_SECOND };

static Client *author_of(const Server *server, const Deed *deed)
{
    for (size_t i = 0; i < server->clients.count; i++)
        if (server->clients.items[i]->member && uuid_equal(server->clients.items[i]->peer.id, deed->author))
            return server->clients.items[i];
    return NULL;
}

static void hear_deed(void *context, const Deed *deed)
{
    Server *server = context;
    Client *author = author_of(server, deed);
    keeper_note(server, deed);
    stirrings_follow_edit(&server->stirrings, server->game, deed->delta);
    if (author) {
        throttle_note_changes(author, deed->marks->count);
        cues_hear_deed(server, author, deed);
    }
    // What a command did can wait its turn, as no guess of the author's depends on it.
    replicator_note(server, deed->kind <= DEED_REDO ? author : NULL, server->large_edit, deed->edit,
                    deed->marks);
}

static Server *allocate(const ServerOptions *options)
{
    Server *server = NEW(Server);
    server->options = options ? *options : (ServerOptions){0};
    server->settings = server->options.settings ? *server->options.settings : settings_default();
    server->options.settings = &server->settings;
    if (server->options.data_folder)
        server->options.data_folder = text_copy(server->options.data_folder);
    server->time_set_to = server->options.start_time;
    server->allowances = allowances_create();
    server->lockers = lockers_open(server);
    server->pack_shelf = pack_shelf_open(server);
    scripting_open(server);
    return server;
}

static void deallocate(Server *server)
{
    scripting_close(server);
    if (server->replicator)
        replicator_destroy(server->replicator);
    if (server->game)
        game_destroy(server->game);
    if (server->talk)
        talk_close(server);
    stirrings_free(&server->stirrings);
    lockers_close(server->lockers);
    pack_shelf_close(server->pack_shelf);
    allowances_destroy(server->allowances);
    array_free(&server->clients);
    array_free(&server->bots);
    voices_free(&server->voices);
    if (!tape_is_replaying(server->tape))
        tape_close(server->tape);
    free((char *)server->options.data_folder);
    free(server);
}

// What the first to come would otherwise pay for, in ticks that others wait on.
static void warm_up(const Server *server)
{
    if (server->options.is_dedicated)
        physics_prepare(server->game->physics);
}

static Err start_game(Server *server, World *world, Error *error)
{
    server->game = game_create(world, server->rules, 0);
    server->game->now = server->time_set_to;
    game_set_threads(server->game, server->options.jobs ? jobs_worker_count(server->options.jobs) : 1);
    server_set_settings(server, &server->settings);
    const Err result = keeper_start(server, error);
    if (result != ERR_NONE) {
        keeper_abandon(server->keeper);
        return result;
    }
    warm_up(server);
    server->game->listener = (DeedListener){hear_deed, server};
    server->game->wire_listener = circuits_listener(server);
    server->replicator = replicator_create(server->game->world, server->options.jobs);
    scripting_enter_world(server);
    plugins_open(server);
    return ERR_NONE;
}

static Err start(Server *server, World *world, Error *error)
{
    Err result = recording_start(server, world, error);
    if (result) {
        keeper_abandon(server->keeper);
        world_destroy(world);
        return result;
    }
    result = start_game(server, world, error);
    tape_leave(server->tape);
    return result;
}

static Err hand_over(Server *server, Err result, Server **out)
{
    if (result == ERR_NONE)
        *out = server;
    else
        deallocate(server);
    return result;
}

Err server_open(const char *path, const ServerOptions *options, Server **out, Error *error)
{
    Server *server = allocate(options);
    World *world = NULL;
    Err result = talk_open(server, error);
    result = result ? result : keeper_open(path, &server->options, &server->keeper, &world, error);
    return hand_over(server, result ? result : start(server, world, error), out);
}

Err server_create(World *world, const char *save_path, const ServerOptions *options, Server **out,
                  Error *error)
{
    Server *server = allocate(options);
    const Err result = talk_open(server, error);
    if (result == ERR_NONE)
        server->keeper = keeper_create(world, save_path, &server->options);
    else
        world_destroy(world);
    return hand_over(server, result ? result : start(server, world, error), out);
}

Err server_create_for_replay(Session *session, Tape *tape, const ServerOptions *options, Server **out,
                             Error *error)
{
    Server *server = allocate(options);
    World *world = session->world;
    server->tape = tape;
    const Err result = talk_open(server, error);
    if (result == ERR_NONE)
        server->keeper = keeper_of_session(world, session, &server->options);
    return hand_over(server, result ? result : start(server, world, error), out);
}

static void add_client(Server *server, Link *link, Peer peer)
{
    recording_enter_arrival(server, peer);
    Client *client = NEW(Client);
    *client = (Client){.link = link, .peer = peer, .since = server->game->tick};
    client->throttle = throttle_create(server, client);
    array_push(&server->clients, client);
    tape_leave(server->tape);
}

Link *server_connect(Server *server, Uuid id)
{
    Pipe *near, *far;
    pipe_create_pair(&near, &far);
    rules_set_host(server->rules, id, true);
    add_client(server, link_create(near, FROM_SERVER, false), (Peer){.id = id});
    return link_create(far, FROM_CLIENT, false);
}

void server_accept(Server *server, Pipe *pipe, Peer peer)
{
    add_client(server, link_create(pipe, FROM_SERVER, true), peer);
}

size_t server_send(const Server *server, const Client *client, const Message *message)
{
    return client->link ? link_send(client->link, message, world_catalog(server->game->world)) : 0;
}

void server_broadcast(const Server *server, const Message *message)
{
    for (size_t i = 0; i < server->clients.count; i++)
        if (server->clients.items[i]->member)
            server_send(server, server->clients.items[i], message);
}

void server_log(const Server *server, const char *topic, const char *format, ...)
{
    if (!server->options.log.write && !server->plugins)
        return;
    char line[2 * MESSAGE_MAX_TEXT_BYTES];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    text_make_printable(line);
    if (server->options.log.write)
        server->options.log.write(server->options.log.context, topic, line);
    plugins_hear_line(server, topic, line);
}

void server_disconnect(Server *server, Client *client, const char *reason)
{
    if (large_edit_author(server) == client || client->deferred.count) // what they sent still counts
        requests_finish(server);
    if (!client->link)
        return;
    link_close(client->link, reason);
    client->link = NULL;
    if (!client->member)
        return;
    Member *member = client->member;
    talk_part(server, client);
    keeper_part(server, client);
    circuits_forget(client);
    pack_shelf_forget(client);
    motion_destroy(client->motion);
    feed_destroy(client->feed);
    client->member = NULL;
    client->motion = NULL;
    client->feed = NULL;
    game_leave(server->game, member); // last: putting down what they hold is an edit, which clients hear of
}

void server_drop(Server *server, Client *client, const char *format, ...)
{
    if (!client->link)
        return;
    Error reason;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(reason.message, sizeof reason.message, format, arguments);
    va_end(arguments);
    server_log(server, "Net", "dropped %s (%s): %s", client->name[0] ? client->name : "a stranger",
               client_is_host(client) ? "the host" : client->peer.address, reason.message);
    server_disconnect(server, client, reason.message);
}

void server_replace_world(Server *server, World *world, void (*prepare)(Server *server))
{
    scripting_leave_world(server);
    replicator_destroy(server->replicator);
    game_replace_world(server->game, world);
    stirrings_free(&server->stirrings);
    prepare(server);
    warm_up(server);
    server->world_number++;
    server->replicator = replicator_create(server->game->world, server->options.jobs);
    for (size_t i = 0; i < server->clients.count; i++)
        if (server->clients.items[i]->member)
            requests_welcome(server, server->clients.items[i]);
    scripting_enter_world(server);
    plugins_hear_of_world(server);
}

static int64_t cpu_time(const Server *server)
{
    return server->options.cpu_clock ? server->options.cpu_clock() : 0;
}

// `clock` is the time when the last client's turn ended.
static void serve_client(Server *server, Client *client, int64_t *clock)
{
    Error error;
    if (client->link && throttle_tick(server, client, &error) != ERR_NONE)
        server_drop(server, client, "%s", error.message);
    if (!client->member && server->game->tick > client->since + HELLO_TICKS)
        server_drop(server, client, "no hello came");
    // Reading the clock costs more than most messages do, so an idle client is spared it.
    if (!client->link || !(server->tape || pipe_has_news(link_pipe(client->link))))
        return;
    while (client->link && throttle_has_room(client) && requests_serve_one(server, client))
        throttle_note_message(client);
    const int64_t start = *clock;
    *clock = cpu_time(server);
    throttle_note_time(client, *clock - start);
}

static void serve_clients(Server *server, int64_t clock)
{
    for (size_t i = 0; i < server->clients.count; i++)
        serve_client(server, server->clients.items[i], &clock);
}

static void forget_the_gone(Server *server)
{
    size_t kept = 0;
    for (size_t i = 0; i < server->clients.count; i++) {
        Client *client = server->clients.items[i];
        if (client->link) {
            server->clients.items[kept++] = client;
        } else {
            throttle_destroy(client->throttle);
            while (client->deferred.count)
                message_free(&client->deferred.items[--client->deferred.count]);
            array_free(&client->deferred);
            array_free(&client->happenings);
            array_free(&client->cues);
            array_free(&client->voice.ears.muted);
            free(client);
        }
    }
    server->clients.count = kept;
}

void server_tick(Server *server)
{
    const int64_t start = cpu_time(server);
    Game *game = server->game;
    game->now = server->time_set_to + (int64_t)((game->tick - server->time_set_at) / TICKS_PER_SECOND);
    tape_enter(server->tape, TAPE_TICK, game->now, (Bytes){0});
    requests_tick(server);
    serve_clients(server, cpu_time(server));
    voices_tick(server);
    motion_steer(server);
    game_tick(game);
    scripting_tick(server);
    plugins_tick(server);
    replicator_tick(server);
    health_news_tick(server);
    fray_tick(server);
    cues_tick(server);
    motion_report(server);
    circuits_tick(server);
    talk_tick(server);
    match_news_tick(server);
    keeper_tick(server);
    pack_shelf_tick(server);
    lockers_tick(server->lockers);
    forget_the_gone(server);
    recording_end_tick(server);
    tape_leave(server->tape);
    server->tick_ms += ((double)(cpu_time(server) - start) / 1e6 - server->tick_ms) / AVERAGING_TICKS;
}

void server_set_time(Server *server, int64_t unix_seconds)
{
    server->game->now = server->time_set_to = unix_seconds;
    server->time_set_at = server->game->tick;
}

Err server_close(Server *server, char **saved_to, Error *error)
{
    recording_stop(server);
    for (int round = 0; round < TICKS_PER_SECOND; round++) {
        serve_clients(server, cpu_time(server));
        requests_finish(server);
    }
    plugins_close(server);
    for (size_t i = 0; i < server->clients.count; i++)
        server_disconnect(server, server->clients.items[i], "the server has stopped");
    forget_the_gone(server);
    const Err result = keeper_close(server, saved_to, error);
    deallocate(server);
    return result;
}

bool server_was_told_to_stop(const Server *server)
{
    return server->was_told_to_stop;
}

const Settings *server_settings(const Server *server)
{
    return &server->settings;
}

void server_set_settings(Server *server, const Settings *settings)
{
    recording_enter_settings(server, settings);
    server->settings = *settings;
    server->game->brick_limit = (uint64_t)settings->brick_limit;
    server->game->has_impact_damage = settings->has_impact_damage;
    server->game->spares_players = !settings->has_player_damage;
    server->game->takes_weapons = !settings->keeps_weapons;
    for (QuotaKind kind = 0; kind < QUOTA_KIND_COUNT; kind++)
        rules_set_default_quota(server->rules, kind, settings->quotas[kind]);
    tape_leave(server->tape);
}

size_t server_player_count(const Server *server)
{
    return server->game->members.count;
}

const World *server_world(const Server *server)
{
    return server->game->world;
}

const char *server_mode_name(const Server *server)
{
    return server->game->mode.is_on ? server->game->mode.name : "";
}

const char *server_title(const Server *server)
{
    return keeper_title(server->keeper);
}

void server_wait_for_save(Server *server)
{
    keeper_wait(server->keeper);
    large_edit_wait(server);
}

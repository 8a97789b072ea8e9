// Commands that say how things stand.
#include "server/commands/arguments.h"
#include "server/commands/listing.h"
#include "server/roster.h"

#include "game/machinery.h"
#include <stdio.h>

enum {
    SHOWN = 10,
    BYTES_PER_CHANGE = 12, // about what one brick takes in a patch
};

#define MS_PER_BODY 0.005 // about what one that is awake takes of a tick

static Err list_players(Call *call, Error *error)
{
    (void)error;
    const Game *game = call->server->game;
    char title[64];
    snprintf(title, sizeof title, "Players (%zu of %d)", game->members.count,
             call->server->settings.max_players);
    Listing listing = {.call = call, .title = title};
    for (size_t i = 0; i < game->members.count; i++) {
        const Member *member = game->members.items[i];
        const Role *role = roster_top_role(game->rules, member->uuid);
        listing_add(&listing, "%s%s%s%s", member->name, role ? " (" : "", role ? role->name : "",
                    role ? ")" : "");
    }
    listing_end(&listing, "nobody");
    return ERR_NONE;
}

static void tell_holdings(const Call *call, const char *whose, Holdings holdings)
{
    const long long bricks = holdings.of[QUOTA_BRICKS], entities = holdings.of[QUOTA_ENTITIES],
                    components = holdings.of[QUOTA_COMPONENTS];
    call_answer(call, "%s: %lld brick%s, %lld entit%s, %lld component%s", whose, bricks,
                bricks == 1 ? "" : "s", entities, entities == 1 ? "y" : "ies", components,
                components == 1 ? "" : "s");
}

static Err count_bricks(Call *call, Error *error)
{
    (void)error;
    const Game *game = call->server->game;
    const Argument *owner = &call->arguments[0];
    if (owner->text) {
        tell_holdings(call, owner->text, census_of(game->census, game->rules, owner->id));
        return ERR_NONE;
    }
    tell_holdings(call, "In the world", census_total(game->census));
    if (call->actor)
        tell_holdings(call, "Yours", census_of(game->census, game->rules, call->caller));
    return ERR_NONE;
}

static Err list_owners(Call *call, Error *error)
{
    (void)error;
    HolderList holders = census_list(call->server->game->census, call->server->rules);
    for (size_t i = 0; i < holders.count && i < 2 * (size_t)SHOWN; i++) {
        const Holder *holder = &holders.items[i];
        char whose[256];
        snprintf(whose, sizeof whose, "* %.128s (%s)", uuid_is_nobody(holder->id) ? "public" : holder->name,
                 uuid_text(holder->id).text);
        tell_holdings(call, whose, holder->holdings);
    }
    call_answer(call, "Owners: %zu", holders.count);
    array_free(&holders);
    return ERR_NONE;
}

static DurationText clock_text(uint64_t ticks)
{
    const unsigned long long seconds = ticks / TICKS_PER_SECOND;
    DurationText out;
    snprintf(out.text, sizeof out.text, "%lluh %llum %llus", seconds / 3600, seconds / 60 % 60, seconds % 60);
    return out;
}

static void tell_status_row(const Call *call, const Client *client)
{
    const Rules *rules = call->server->rules;
    char roles[512] = "";
    for (size_t i = rules_role_count(rules); --i;) {
        const size_t length = strlen(roles);
        if (rules_has_role(rules, client->peer.id, rules_role_at(rules, i)->name))
            snprintf(roles + length, sizeof roles - length, "%s%s", length ? ", " : "",
                     rules_role_at(rules, i)->name);
    }
    call_answer(call, "* %-24s | %4ums | %-11s | %-16s | %-15s | %s", client->name, roster_ping(client),
                clock_text(call->server->game->tick - client->since).text, roles,
                client_is_host(client) ? "host" : client->peer.address, uuid_text(client->peer.id).text);
}

static Err tell_status(Call *call, Error *error)
{
    (void)error;
    const Server *server = call->server;
    const Holdings total = census_total(server->game->census);
    call_answer(call, "Server Name: %s", server->settings.name);
    call_answer(call, "Description: %s", server->settings.description);
    call_answer(call, "Bricks: %lld", (long long)total.of[QUOTA_BRICKS]);
    call_answer(call, "Components: %lld", (long long)total.of[QUOTA_COMPONENTS]);
    call_answer(call, "Time: %s", clock_text(server->game->tick).text);
    call_answer(call, "Players:");
    call_answer(call, "* %-24s | %-6s | %-11s | %-16s | %-15s | Id", "Name", "Ping", "Time", "Roles",
                "Address");
    for (size_t i = 0; i < server->clients.count; i++)
        if (server->clients.items[i]->member)
            tell_status_row(call, server->clients.items[i]);
    return ERR_NONE;
}

static Err tell_positions(Call *call, Error *error)
{
    (void)error;
    const Game *game = call->server->game;
    call_answer(call, "* %-24s | %-36s | Position", "Name", "Id");
    for (size_t i = 0; i < game->members.count; i++) {
        const Member *member = game->members.items[i];
        const Vec3 at = member->player.state.position;
        call_answer(call, "* %-24s | %s | %.1f %.1f %.1f", member->name, uuid_text(member->uuid).text,
                    (double)at.x, (double)at.y, (double)at.z);
    }
    return ERR_NONE;
}

typedef struct {
    const Client *client;
    double bytes_caused; // a second: what they send, and their changes on the way to everyone
    double weight;
    size_t awake; // of their bodies
} Burden;

static int by_weight(const void *a, const void *b)
{
    const Burden *first = a, *second = b;
    const int order = COMPARE(second->weight, first->weight);
    return order ? order : COMPARE(first->client->member->id, second->client->member->id);
}

static double kilobits(double bytes)
{
    return bytes * 8 / 1000;
}

// Time and bandwidth are added as shares of what the server has of each.
static Burden burden_of(const Server *server, const Client *client, const Argument *order)
{
    const Cost *cost = &client->cost;
    const double players = (double)server_player_count(server);
    Burden burden = {client, cost->bytes_in + cost->changes * BYTES_PER_CHANGE * players, 0,
                     game_awake_bodies(server->game, client->peer.id)};
    const double time_share = (cost->tick_ms + (double)burden.awake * MS_PER_BODY) * TICKS_PER_SECOND / 1000;
    const double byte_share =
        burden.bytes_caused / (players * int_max(server->settings.world_bytes_per_second, 1));
    burden.weight = !order->text ? time_share + byte_share : order->number ? byte_share : time_share;
    return burden;
}

static Err rank_lag(Call *call, Error *error)
{
    (void)error;
    const Server *server = call->server;
    ARRAY(Burden) burdens = {0};
    double bytes_out = 0;
    for (size_t i = 0; i < server->clients.count; i++) {
        bytes_out += server->clients.items[i]->cost.bytes_out;
        if (server->clients.items[i]->member)
            array_push(&burdens, burden_of(server, server->clients.items[i], &call->arguments[0]));
    }
    array_sort(&burdens, by_weight);
    if (server->options.cpu_clock)
        call_answer(call, "A tick takes %.2f of %.1f ms. The server sends %.0f kbit/s.", server->tick_ms,
                    1000.0 / TICKS_PER_SECOND, kilobits(bytes_out));
    else
        call_answer(call, "This server does not measure time. It sends %.0f kbit/s.", kilobits(bytes_out));
    for (size_t i = 0; i < burdens.count && i < SHOWN; i++) {
        const Client *client = burdens.items[i].client;
        const Holdings owned = census_of(server->game->census, server->rules, client->peer.id);
        call_answer(
            call,
            "%zu. %s: %.2f ms a tick, causes about %.0f kbit/s (%.0f bricks a second), receives %.0f kbit/s; "
            "owns %lld bricks, %lld entities (%zu awake)",
            i + 1, client->name, client->cost.tick_ms, kilobits(burdens.items[i].bytes_caused),
            client->cost.changes, kilobits(client->cost.bytes_out), (long long)owned.of[QUOTA_BRICKS],
            (long long)owned.of[QUOTA_ENTITIES], burdens.items[i].awake);
    }
    array_free(&burdens);
    return ERR_NONE;
}

// clang-format off
static const Command rows[] = {
    {"players|who", FOR_ANYONE, 0, list_players, "Lists who is here.", {{0}}},
    {"BrickCount", PERMISSION_BRICK_COUNT, 0, count_bricks,
     "Counts the bricks, entities and components of the world and yours, or a player's.",
     {MAY_TAKE("PLAYER", ARGUMENT_OWNER)}},
    {"owners", PERMISSION_BRICK_COUNT, 0, list_owners, "Lists those who own the most bricks.", {{0}}},
    {"lag", PERMISSION_SEE_LAG, 0, rank_lag, "Ranks players by the tick time and the bandwidth that they cause.",
     {{"ORDER", ARGUMENT_CHOICE, .is_optional = true, .choices = "time|bandwidth"}}},
    {"Server.Status|status", PERMISSION_STATUS, 0, tell_status,
     "Shows the server's figures, and each player's ping, roles, address and id.", {{0}}},
    {"Server.PlayerPositions|positions", PERMISSION_STATUS, 0, tell_positions, "Shows where each player is.", {{0}}},
};
// clang-format on

const CommandGroup report_commands = {"Reports", rows, COUNT_OF(rows)};

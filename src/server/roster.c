#include "server/roster.h"

#include "game/fray.h"
#include "game/life.h"
#include "server/talk_state.h"

#include <stdio.h>

enum {
    PING_TICKS = 4 * TICKS_PER_SECOND,
    // Anyone can change the rules, by trusting. So that this stays cheap, clients take turns to hear of it.
    NEWS_TICKS = 12,
};

typedef struct {
    RosterEntry entry;
    uint16_t ping;
    uint8_t tool;
} Told;

// All that the lists depend on.
typedef struct {
    uint64_t rules, zones, climate, looks;
    uint32_t world_number;
    PlayerId last_player;
    size_t players;
} Revision;

struct RosterView {
    bool has_begun;
    Revision revision;
    ARRAY(Told) players; // by ascending id, as the game's members are
    PermissionSet permissions;
    uint64_t zones_hash;
};

RosterView *roster_view_create(void)
{
    return NEW(RosterView);
}

void roster_view_destroy(RosterView *view)
{
    array_free(&view->players);
    free(view);
}

const Role *roster_top_role(const Rules *rules, Uuid player)
{
    const int32_t rank = rules_rank(rules, player);
    for (size_t i = rules_role_count(rules); rank > RANK_DEFAULT && --i;) {
        const Role *role = rules_role_at(rules, i);
        if (role->rank <= rank && rules_has_role(rules, player, role->name))
            return role;
    }
    return NULL;
}

uint16_t roster_ping(const Client *client)
{
    return (uint16_t)float_clamp(pipe_traffic(link_pipe(client->link)).round_trip_ms + 0.5F, 0, UINT16_MAX);
}

static RosterEntry entry_of(const Rules *rules, const Member *member, Uuid receiver)
{
    RosterEntry entry = {.id = member->id,
                         .lasting_id = member->uuid,
                         .color = ROSTER_PLAIN_COLOR,
                         .outfit = member->looks.outfit};
    memcpy(entry.name, member->name, strnlen(member->name, NAME_MAX_BYTES));
    entry.is_a_bot = member->bot;
    if (member->bot)
        return entry;
    const Role *role = roster_top_role(rules, member->uuid);
    const char *role_name = rules_is_host(rules, member->uuid) ? "Host" : role ? role->name : "";
    memcpy(entry.role, role_name, strnlen(role_name, NAME_MAX_BYTES));
    rules_color(rules, member->uuid, &entry.color);
    entry.trust_given = (uint8_t)rules_trust(rules, receiver, member->uuid);
    entry.trust_received = (uint8_t)rules_trust(rules, member->uuid, receiver);
    return entry;
}

static bool looks_the_same(const RosterEntry *a, const RosterEntry *b)
{
    return strcmp(a->name, b->name) == 0 && strcmp(a->role, b->role) == 0 &&
           memcmp(&a->color, &b->color, sizeof a->color) == 0 && a->trust_given == b->trust_given &&
           a->trust_received == b->trust_received && outfits_equal(&a->outfit, &b->outfit);
}

static void find_changes(const Server *server, const Client *client, bool is_anew, RosterNews *news)
{
    RosterView *view = client->talker->view, before = *view;
    const Game *game = server->game;
    view->players.items = NULL;
    view->players.count = view->players.capacity = 0;
    array_reserve(&view->players, game->characters.count);
    size_t old = 0;
    for (size_t i = 0; i < game->characters.count; i++) {
        Told now = {entry_of(server->rules, game->characters.items[i], client->peer.id),
                    .tool = member_tool(game->characters.items[i])};
        while (old < before.players.count && before.players.items[old].entry.id < now.entry.id)
            array_push(&news->left, before.players.items[old++].entry.id);
        const bool is_known =
            old < before.players.count && before.players.items[old].entry.id == now.entry.id;
        if (is_known && !is_anew && looks_the_same(&before.players.items[old].entry, &now.entry))
            now.ping = before.players.items[old].ping;
        else
            array_push(&news->changed, now.entry);
        if (now.tool != (is_known ? before.players.items[old].tool : 0))
            array_push(&news->tools, (ToolInHand){now.entry.id, now.tool});
        old += is_known;
        array_push(&view->players, now);
    }
    while (old < before.players.count)
        array_push(&news->left, before.players.items[old++].entry.id);
    array_free(&before.players);
}

// The players and the rules are as they were, which saves asking those.
static void find_new_looks(const Game *game, RosterView *view, RosterNews *news)
{
    for (size_t i = 0; i < view->players.count; i++) {
        Told *told = &view->players.items[i];
        const Member *member = game->characters.items[i];
        if (told->tool != member_tool(member))
            array_push(&news->tools, (ToolInHand){told->entry.id, told->tool = member_tool(member)});
        if (outfits_equal(&told->entry.outfit, &member->looks.outfit) &&
            (!member->bot || strcmp(told->entry.name, member->name) == 0))
            continue;
        told->entry.outfit = member->looks.outfit;
        snprintf(told->entry.name, sizeof told->entry.name, "%.*s", NAME_MAX_BYTES, member->name);
        array_push(&news->changed, told->entry);
    }
}

static int id_against_told(const void *id, const void *told)
{
    return COMPARE(*(const PlayerId *)id, ((const Told *)told)->entry.id);
}

// Only those that have moved enough to be worth their bytes.
static void find_pings(const Server *server, RosterView *view, RosterNews *news)
{
    for (size_t i = 0; i < server->clients.count; i++) {
        const Client *other = server->clients.items[i];
        Told *told = other->member ? bsearch(&other->member->id, view->players.items, view->players.count,
                                             sizeof(Told), id_against_told)
                                   : NULL;
        if (!told)
            continue;
        const uint16_t ping = roster_ping(other);
        if (abs(ping - told->ping) > told->ping / 16) {
            told->ping = ping;
            array_push(&news->pings, (Ping){told->entry.id, ping});
        }
    }
}

static void tell_zones(const Server *server, const Client *client, bool is_anew)
{
    const Zones *zones = &server->game->zones;
    const bool ignores_zones = member_may(server->game, client->member, PERMISSION_IGNORE_ZONES);
    Message message = {.kind = MESSAGE_ZONES};
    uint64_t hash = 0;
    for (size_t i = 0; i < zones->list.count; i++) {
        const Zone *zone = &zones->list.items[i];
        ZoneSign sign = {.box = zone->box,
                         .may_build = ignores_zones || zone_admits(zone, server->rules, client->peer.id)};
        memcpy(sign.name, zone->name, strnlen(zone->name, sizeof zone->name));
        hash = hash_join(hash_join(hash, hash_text(sign.name) + sign.may_build),
                         hash_bytes(&sign.box, sizeof sign.box));
        array_push(&message.zones, sign);
    }
    if (hash != client->talker->view->zones_hash || (is_anew && zones->list.count))
        server_send(server, client, &message);
    client->talker->view->zones_hash = hash;
    array_free(&message.zones);
}

static void tell(const Server *server, const Client *client, bool with_pings)
{
    RosterView *view = client->talker->view;
    const Game *game = server->game;
    const Revision was = view->revision,
                   now = {rules_revision(server->rules), game->zones_revision, game->climate.revision,
                          game->looks_revision,          server->world_number, game->last_player,
                          game->characters.count};
    const bool is_anew = !view->has_begun || was.world_number != now.world_number;
    const bool rules_differ = is_anew || was.rules != now.rules;
    RosterNews news = {.permissions = rules_differ || was.looks != now.looks
                                          ? member_permissions(game, client->member)
                                          : view->permissions};
    if (rules_differ || was.last_player != now.last_player || was.players != now.players)
        find_changes(server, client, is_anew, &news);
    else if (was.looks != now.looks)
        find_new_looks(game, view, &news);
    if (with_pings || news.changed.count)
        find_pings(server, view, &news);
    if (news.changed.count || news.left.count || news.pings.count || news.tools.count ||
        news.permissions != view->permissions)
        server_send(server, client, &(Message){.kind = MESSAGE_ROSTER, .roster = news});
    for (size_t i = 0; i < news.changed.count; i++) {
        const Member *member = game_find_character(game, news.changed.items[i].id);
        if (member_is_dead(member))
            server_send(
                server, client,
                &(Message){.kind = MESSAGE_VITALS, .vitals = member_vitals(member), .text = (char *)""});
    }
    if (rules_differ || was.zones != now.zones)
        tell_zones(server, client, is_anew);
    if (is_anew || was.climate != now.climate)
        server_send(server, client,
                    &(Message){.kind = MESSAGE_ENVIRONMENT, .environment = game->climate.environment});
    view->has_begun = true;
    view->revision = now;
    view->permissions = news.permissions;
    roster_news_free(&news);
}

void roster_tell(Server *server, Client *client)
{
    tell(server, client, false);
}

void roster_tick(Server *server)
{
    for (size_t i = 0; i < server->clients.count; i++) {
        const Client *client = server->clients.items[i];
        if (!client->member)
            continue;
        const uint64_t turn = server->game->tick + client->member->id;
        if (client_is_host(client) || turn % NEWS_TICKS == 0 ||
            client->talker->view->revision.world_number != server->world_number)
            tell(server, client, turn % PING_TICKS == 0);
    }
}

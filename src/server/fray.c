#include "server/fray.h"

#include "game/fray.h"

enum { EARSHOT = 4000 };                      // units within which a fight is told of
enum { MOST_OF_OTHERS = 24, NEAR_SHARE = 2 }; // in a beat. Half of that room is kept for what is near
enum { NEAR = 1000 };

static const Pace log_pace = {5 * TICKS_PER_SECOND, 5};

void log_impossible(const Server *server, Client *client, const char *what, const char *why)
{
    if (pace_take(log_pace, &client->impossibilities, server->game->tick))
        server_log(server, "Game", "refused %s by %s: %s", what, client->name, why);
}

void fray_take(Server *server, Client *client, const Wielding *wielding)
{
    Error error;
    const Err result = game_wield(server->game, client->member, wielding, &error);
    if (result == ERR_DENIED)
        server_send(server, client, &(Message){.kind = MESSAGE_NOTICE, .text = error.message});
    else if (result != ERR_NONE && result != ERR_MISSING)
        log_impossible(server, client, "a shot", error.message);
}

static float distance_from(const Happening *happening, Vec3 point)
{
    const Vec3 way = happening->kind == HAPPENED_FLIGHT ? vec3_scale(happening->way, 2) : happening->way,
               offset = vec3_sub(point, happening->at);
    return vec3_length(vec3_add_scaled(
        offset, way, -float_clamp(vec3_dot(offset, way) / float_max(vec3_dot(way, way), 1), 0, 1)));
}

static bool is_news_to(const Server *server, const Client *client, const Happening *happening)
{
    const PlayerId id = client->member->id;
    const size_t count = client->happenings.count;
    const bool is_theirs =
        happening->by == id || (happening->kind >= HAPPENED_HURT && happening->number == id);
    if (happening->kind >= HAPPENED_TOLD_COUNT || count >= HAPPENINGS_MAX)
        return false;
    if (is_theirs || happening->kind == HAPPENED_HURT) // they have drawn their own tracers
        return is_theirs && !(happening->kind == HAPPENED_TRACE && happening->number);
    const Member *victim =
        happening->kind == HAPPENED_DEFEAT ? game_find_character(server->game, happening->number) : NULL;
    if (victim && !victim->bot)
        return true;
    const float distance = distance_from(happening, client->member->player.state.position);
    const size_t room = (happening->kind == HAPPENED_TRACE ? 1 : 3) * (size_t)MOST_OF_OTHERS;
    return distance < EARSHOT && count < (distance < NEAR ? room : room / NEAR_SHARE);
}

static void tell(const Server *server, Client *client)
{
    const HappeningList *all = &server->game->happenings;
    Member *member = client->member;
    for (size_t i = 0; client->is_ready && i < all->count; i++)
        if (is_news_to(server, client, &all->items[i]))
            array_push(&client->happenings, all->items[i]);
    if (!client_has_beat(server, client))
        return;
    if (client->told_arms != member->arms_revision)
        server_send(server, client, &(Message){.kind = MESSAGE_ARMS, .arms = &member->arms});
    client->told_arms = member->arms_revision;
    if (client->happenings.count)
        server_send(server, client, &(Message){.kind = MESSAGE_HAPPENINGS, .happenings = client->happenings});
    client->happenings.count = 0;
}

void fray_tick(Server *server)
{
    for (size_t i = 0; i < server->clients.count; i++)
        if (server->clients.items[i]->member)
            tell(server, server->clients.items[i]);
}

#include "server/admission.h"

#include "server/commands/arguments.h"
#include "server/people.h"
#include "server/talk_state.h"

#include <sodium.h>

enum { TURNED_AWAY_KEPT = 32, ROOM_FOR_MODERATORS = 4 };

static const Pace wrong_password_pace = {15 * TICKS_PER_SECOND, 5};

static bool is_banned_key(const Server *server, const Ban *ban, Uuid player)
{
    return uuid_equal(ban->id, player) || uuid_equal(rules_resolve(server->rules, ban->id), player);
}

bool admission_ban_names(const Server *server, const Ban *ban, Uuid player, uint64_t likeness)
{
    const CachedName *cached = name_cache_find(&server->talk->lists.names, ban->id);
    return is_banned_key(server, ban, player) ||
           (cached && cached->is_imported && cached->likeness == likeness &&
            uuid_equal(rules_resolve(server->rules, ban->id), ban->id));
}

// Whoever the server has vouched for is not taken for another, by address or by name.
static bool ban_is_for(const Server *server, const Ban *ban, const Client *client, uint64_t likeness)
{
    const Uuid id = client->peer.id;
    if (strcmp(ban->address, client->peer.address) != 0 && !admission_ban_names(server, ban, id, likeness))
        return false;
    return is_banned_key(server, ban, id) ||
           (rules_rank(server->rules, id) == RANK_DEFAULT && !lists_allow(&server->talk->lists, id));
}

static Err check_bans(const Server *server, const Client *client, const char *wanted_name, Error *error)
{
    char name[NAME_MAX_BYTES + 1];
    name_clean(wanted_name, name);
    const uint64_t likeness = name_likeness(name);
    const Lists *lists = &server->talk->lists;
    for (size_t i = 0; i < lists->bans.count; i++) {
        const Ban *ban = &lists->bans.items[i];
        if (!ban_holds(ban, server->game->now) || !ban_is_for(server, ban, client, likeness))
            continue;
        const char *colon = ban->reason[0] ? ": " : "";
        if (ban_is_permanent(ban))
            return error_set(error, ERR_DENIED, "you are banned for good%s%s", colon, ban->reason);
        return error_set(error, ERR_DENIED, "you are banned for another %s%s%s",
                         duration_text(ban->expires - server->game->now).text, colon, ban->reason);
    }
    return ERR_NONE;
}

void admission_send_away_banned(Server *server)
{
    for (size_t i = 0; i < server->clients.count; i++) {
        Client *client = server->clients.items[i];
        Error reason;
        if (client->member && !client_is_host(client) &&
            check_bans(server, client, client->name, &reason) != ERR_NONE)
            server_drop(server, client, "%s", reason.message);
    }
}

static bool password_matches(const char *expected, const char *given)
{
    char a[PASSWORD_MAX_BYTES + 1] = {0}, b[PASSWORD_MAX_BYTES + 1] = {0};
    memcpy(a, expected, strnlen(expected, PASSWORD_MAX_BYTES));
    memcpy(b, given, strnlen(given, PASSWORD_MAX_BYTES));
    return sodium_memcmp(a, b, sizeof a) == 0;
}

static Err check_password(Server *server, const Client *client, const Hello *hello, Error *error)
{
    if (!server->settings.password[0])
        return ERR_NONE;
    if (!hello->password[0])
        return error_set(error, ERR_DENIED, "this server needs a password");
    Due *due = due_of_address(&server->talk->wrong_passwords, client->peer.address);
    // Even the right one must wait, or the answer would still tell a guesser which it is.
    const int wait = pace_seconds_left(wrong_password_pace, *due, server->game->tick);
    if (wait)
        return error_set(error, ERR_LIMIT, "a wrong password was tried too often: wait %d s", wait);
    if (password_matches(server->settings.password, hello->password))
        return ERR_NONE;
    pace_take(wrong_password_pace, due, server->game->tick);
    return error_set(error, ERR_DENIED, "the password is wrong");
}

static void note_turned_away(Talk *talk, const Named *player)
{
    size_t kept = 0;
    for (size_t i = talk->turned_away.count == TURNED_AWAY_KEPT; i < talk->turned_away.count; i++)
        if (!uuid_equal(talk->turned_away.items[i].id, player->id))
            talk->turned_away.items[kept++] = talk->turned_away.items[i];
    talk->turned_away.count = kept;
    array_push(&talk->turned_away, *player);
}

static Err check_allow_list(Server *server, const Named *player, Error *error)
{
    // Those who could add themselves need not.
    if (!server->settings.needs_allow_list || lists_allow(&server->talk->lists, player->id) ||
        rules_check(server->rules, player->id, PERMISSION_MANAGE_ALLOW_LIST, NULL) == ERR_NONE)
        return ERR_NONE;
    note_turned_away(server->talk, player);
    return error_set(error, ERR_DENIED, "you are not on this server's allow-list: ask its host for /allow %s",
                     uuid_text(player->id).text);
}

static Err check_room(const Server *server, Uuid id, Error *error)
{
    const bool may_kick = rules_check(server->rules, id, PERMISSION_KICK, NULL) == ERR_NONE;
    const int32_t room = server->settings.max_players + (may_kick ? ROOM_FOR_MODERATORS : 0);
    if (server_player_count(server) >= (size_t)int_min(room, ROSTER_MAX_PLAYERS - 1))
        return error_set(error, ERR_LIMIT, "the server is full");
    return ERR_NONE;
}

Err talk_admit(Server *server, Client *client, const Hello *hello, Error *error)
{
    const Named player = people_choose_name(server, client->peer.id, hello->name);
    memcpy(client->name, player.name, sizeof client->name); // also for the log's line about a refusal
    if (client_is_host(client))
        return ERR_NONE;
    TRY(check_bans(server, client, hello->name, error));
    TRY(check_password(server, client, hello, error));
    TRY(check_allow_list(server, &player, error));
    return check_room(server, client->peer.id, error);
}

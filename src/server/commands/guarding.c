// Commands that keep people out, or quiet.
#include "server/admission.h"
#include "server/chat.h"
#include "server/commands/arguments.h"
#include "server/commands/listing.h"
#include "server/people.h"
#include "server/talk_state.h"

#include <stdio.h>

static Err kick(Call *call, Error *error)
{
    const Argument *player = &call->arguments[0];
    TRY(call_check_outranks(call, player, error));
    if (client_is_host(player->client))
        return error_set(error, ERR_DENIED, "the host cannot be kicked");
    const char *reason = call->arguments[1].text ? call->arguments[1].text : "";
    server_drop(call->server, player->client, "you were kicked%s%s", *reason ? ": " : "", reason);
    call_answer(call, "Kicked %s.", player->text);
    return ERR_NONE;
}

static void forget_ended_bans(Lists *lists, int64_t now)
{
    for (size_t i = lists->bans.count; i-- && lists->bans.count >= LIMIT_BANS;)
        if (!ban_holds(&lists->bans.items[i], now))
            lists_remove_ban(lists, lists->bans.items[i].id);
}

static Err ban_with(Call *call, const char *address, Error *error)
{
    Server *server = call->server;
    const Argument *player = &call->arguments[0], *duration = &call->arguments[1];
    TRY(call_check_outranks(call, player, error));
    if (rules_is_host(server->rules, player->id))
        return error_set(error, ERR_DENIED, "the host cannot be banned");
    Lists *lists = &server->talk->lists;
    forget_ended_bans(lists, server->game->now);
    if (lists->bans.count >= LIMIT_BANS && !lists_find_ban(lists, player->id))
        return error_set(error, ERR_LIMIT, "a server has at most %d bans", LIMIT_BANS);
    const int64_t seconds = duration->number > 0 ? duration->number : 0;
    Ban ban = {player->id, call->caller, server->game->now, .expires = server->game->now + seconds};
    snprintf(ban.reason, sizeof ban.reason, "%s", call->arguments[2].text ? call->arguments[2].text : "");
    snprintf(ban.address, sizeof ban.address, "%s", address);
    lists_put_ban(lists, &ban);
    admission_send_away_banned(server); // which may move the list that `address` points into
    return call_confirm(call, error, "Banned %s%s for %s.", player->text,
                        *ban.address ? " and their address" : "",
                        seconds ? duration_text(seconds).text : "good");
}

static Err ban(Call *call, Error *error)
{
    return ban_with(call, "", error);
}

static Err ban_address(Call *call, Error *error)
{
    const Argument *player = &call->arguments[0];
    TRY(call_check_outranks(call, player, error));
    const Talk *talk = call->server->talk;
    if (player->client)
        return ban_with(call, player->client->peer.address, error);
    for (size_t i = talk->departed.count; i--;)
        if (uuid_equal(talk->departed.items[i].id, player->id))
            return ban_with(call, talk->departed.items[i].address, error);
    return error_set(error, ERR_MISSING, "%s has not been here lately, so their address is unknown: use /ban",
                     player->text);
}

static Err unban(Call *call, Error *error)
{
    const Argument *player = &call->arguments[0];
    TRY(call_check_outranks(call, player, error));
    Lists *lists = &call->server->talk->lists;
    const size_t before = lists->bans.count;
    const uint64_t likeness = name_likeness(player->text);
    for (size_t i = before; i--;)
        if (admission_ban_names(call->server, &lists->bans.items[i], player->id, likeness))
            lists_remove_ban(lists, lists->bans.items[i].id);
    if (lists->bans.count == before)
        return error_set(error, ERR_MISSING, "%s is not banned", player->text);
    return call_confirm(call, error, "Unbanned %s.", player->text);
}

static Err list_bans(Call *call, Error *error)
{
    (void)error;
    enum { SHOWN = 50 };
    const Server *server = call->server;
    const Lists *lists = &server->talk->lists;
    const char *start = call->arguments[0].text ? call->arguments[0].text : "";
    size_t count = 0;
    for (size_t i = lists->bans.count; i--;) {
        const Ban *ban = &lists->bans.items[i];
        const Named player = people_name(server, ban->id);
        if (!ban_holds(ban, server->game->now) || !name_starts_with(player.name, start) || ++count > SHOWN)
            continue;
        call_answer(call, "* %s (%s)%s%s, for %s, by %s%s%s", player.name, uuid_text(ban->id).text,
                    ban->address[0] ? " and " : "", ban->address,
                    ban_is_permanent(ban) ? "good" : duration_text(ban->expires - server->game->now).text,
                    people_name(server, ban->banner).name, ban->reason[0] ? ": " : "", ban->reason);
    }
    call_answer(call, "Bans: %zu%s", count,
                count > SHOWN ? ". These are the latest; /bans NAME finds others" : "");
    return ERR_NONE;
}

static Err mute(Call *call, Error *error)
{
    const Argument *player = &call->arguments[0];
    TRY(call_check_outranks(call, player, error));
    const int64_t seconds = call->arguments[1].number;
    chat_mute(call->server, player->id, seconds > 0 ? call->server->game->now + seconds : INT64_MAX);
    if (player->client)
        chat_tell(call->server, player->client, LINE_NEWS, "You have been muted.");
    call_answer(call, "Muted %s for %s.", player->text,
                seconds > 0 ? duration_text(seconds).text : "as long as the server runs");
    return ERR_NONE;
}

static Err unmute(Call *call, Error *error)
{
    const Argument *player = &call->arguments[0];
    TRY(call_check_outranks(call, player, error));
    if (!chat_is_muted(call->server, player->id))
        return error_set(error, ERR_MISSING, "%s is not muted", player->text);
    chat_mute(call->server, player->id, INT64_MIN);
    if (player->client)
        chat_tell(call->server, player->client, LINE_NEWS, "You may chat again.");
    call_answer(call, "Unmuted %s.", player->text);
    return ERR_NONE;
}

static Err allow(Call *call, Error *error)
{
    Server *server = call->server;
    Talk *talk = server->talk;
    const Argument *player = &call->arguments[0];
    lists_set_allowed(&talk->lists, player->id, true);
    for (size_t i = talk->turned_away.count; i--;) {
        if (!uuid_equal(talk->turned_away.items[i].id, player->id))
            continue;
        const Named named = people_choose_name(server, player->id, talk->turned_away.items[i].name);
        people_remember(server, &named);
        array_remove_unordered(&talk->turned_away, i);
    }
    return call_confirm(call, error, "Allowed %s (%s).%s", player->text, uuid_text(player->id).text,
                        server->settings.needs_allow_list ? ""
                                                          : " The allow-list is off, so anyone may join.");
}

static Err disallow(Call *call, Error *error)
{
    const Argument *player = &call->arguments[0];
    TRY(call_check_outranks(call, player, error));
    Lists *lists = &call->server->talk->lists;
    if (!lists_allow(lists, player->id))
        return error_set(error, ERR_MISSING, "%s is not on the allow-list", player->text);
    lists_set_allowed(lists, player->id, false);
    if (player->client && call->server->settings.needs_allow_list && !client_is_host(player->client))
        server_drop(call->server, player->client, "you were taken off this server's allow-list");
    return call_confirm(call, error, "Took %s off the allow-list.", player->text);
}

static Err list_allowed(Call *call, Error *error)
{
    (void)error;
    const Talk *talk = call->server->talk;
    Listing allowed = {.call = call, .title = "Allowed"},
            refused = {.call = call, .title = "Turned away lately"};
    call_answer(call, "The allow-list is %s.", call->server->settings.needs_allow_list ? "on" : "off");
    for (size_t i = 0; i < talk->lists.allowed.ids.count; i++)
        listing_add(&allowed, "%s", people_name(call->server, talk->lists.allowed.ids.items[i]).name);
    listing_end(&allowed, "nobody");
    for (size_t i = 0; i < talk->turned_away.count; i++)
        listing_add(&refused, "%s (%s)", talk->turned_away.items[i].name,
                    uuid_text(talk->turned_away.items[i].id).text);
    listing_end(&refused, NULL);
    return ERR_NONE;
}

#define PLAYER TAKES("PLAYER", ARGUMENT_PLAYER)
#define TIME MAY_TAKE("TIME", ARGUMENT_DURATION)
#define REASON MAY_TAKE("REASON", ARGUMENT_TEXT)

// clang-format off
static const Command rows[] = {
    {"kick", PERMISSION_KICK, COMMAND_LOGGED, kick, "Sends a player away. They may come back.",
     {TAKES("PLAYER", ARGUMENT_PRESENT), REASON}},
    {"ban", PERMISSION_BAN, COMMAND_LOGGED, ban, "Keeps a player's key out, for good unless a time is given.",
     {PLAYER, TIME, REASON}},
    {"banaddress|banip", PERMISSION_BAN, COMMAND_LOGGED, ban_address,
     "Bans a player, and every key that comes from their address.", {PLAYER, TIME, REASON}},
    {"unban|pardon", PERMISSION_BAN, COMMAND_LOGGED, unban, "Ends a player's ban.", {PLAYER}},
    {"bans|banlist", PERMISSION_BAN, 0, list_bans, "Lists the bans, or those whose name starts so.",
     {MAY_TAKE("NAME", ARGUMENT_WORD)}},
    {"mute", PERMISSION_KICK, COMMAND_LOGGED, mute, "Stops a player's chat and whispers, at most until a restart.",
     {PLAYER, TIME}},
    {"unmute", PERMISSION_KICK, COMMAND_LOGGED, unmute, "Lets a muted player chat again.", {PLAYER}},
    {"allow", PERMISSION_MANAGE_ALLOW_LIST, COMMAND_LOGGED, allow, "Puts a player on the allow-list.", {PLAYER}},
    {"disallow", PERMISSION_MANAGE_ALLOW_LIST, COMMAND_LOGGED, disallow,
     "Takes a player off the allow-list, and sends them away if it is on.", {PLAYER}},
    {"allowlist|whitelist", PERMISSION_MANAGE_ALLOW_LIST, 0, list_allowed,
     "Lists who is allowed, and who was turned away lately.", {{0}}},
};
// clang-format on

const CommandGroup guarding_commands = {"Kicks and bans", rows, COUNT_OF(rows)};

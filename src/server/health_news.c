#include "server/health_news.h"

#include "game/life.h"
#include "game/pads.h"

static void tell_vitals(const Server *server, Client *client)
{
    static const char *const causes[HARM_COUNT] = {"", "a brick", "a fall", "a crash", "a weapon", "wires"};
    const Member *member = client->member;
    Message message = {.kind = MESSAGE_VITALS, .vitals = member_vitals(member), .text = (char *)""};
    if (message.vitals.lost == client->told_lost)
        return;
    if (message.vitals.lost > client->told_lost && message.vitals.harm == HARM_BRICK)
        message.text = (char *)sting_message(server->game->world, member->life.stinger);
    const Member *attacker = game_find_character(server->game, member->life.attacker);
    if (member_is_dead(member))
        server_log(server, "Game", "%s was defeated by %s", member->name,
                   attacker ? attacker->name : causes[message.vitals.harm]);
    if (member_is_dead(member) || client->told_lost == FULL_HEALTH)
        server_broadcast(server, &message);
    else
        server_send(server, client, &message);
    client->told_lost = message.vitals.lost;
}

static void tell_of_bots(const Server *server)
{
    const HappeningList *all = &server->game->happenings;
    for (const Happening *each = all->items; each < array_end(all); each++) {
        const Member *member = each->kind == HAPPENED_DEFEAT || each->kind == HAPPENED_SPAWN
                                   ? game_find_character(server->game, each->number)
                                   : NULL;
        if (member && member->bot)
            server_broadcast(
                server,
                &(Message){.kind = MESSAGE_VITALS, .vitals = member_vitals(member), .text = (char *)""});
    }
}

void health_news_tick(Server *server)
{
    tell_of_bots(server);
    for (size_t i = 0; i < server->clients.count; i++) {
        Client *client = server->clients.items[i];
        if (!client->member)
            continue;
        const BrickId checkpoint = client->member->life.checkpoint;
        if (checkpoint && checkpoint != client->told_checkpoint)
            server_send(
                server, client,
                &(Message){.kind = MESSAGE_NOTICE, .text = (char *)"Checkpoint! You will come back here."});
        client->told_checkpoint = checkpoint;
        tell_vitals(server, client);
    }
}

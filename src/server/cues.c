#include "server/cues.h"

#include "game/noises.h"

enum { SLACK = 200 }; // units: they may come nearer while it plays

void cues_hear_deed(Server *server, const Client *author, const Deed *deed)
{

    Cue cue = cue_of_delta(server->game->world, deed->delta);
    cue.not_to = deed->kind == DEED_EDIT ? author->member->id : 0; // they have played it already
    game_cue(server->game, cue);
}

static bool is_heard_by(const Cue *cue, const Member *member)
{
    return (cue->to ? cue->to == member->id : cue->not_to != member->id) &&
           (cue->range == 0 ||
            vec3_length(vec3_sub(cue->at, member->player.state.position)) < cue->range + SLACK);
}

static void tell(const Server *server, Client *client)
{
    const CueList *all = &server->game->cues;
    for (size_t i = 0; client->is_ready && i < all->count && client->cues.count < CUES_MAX; i++)
        if (is_heard_by(&all->items[i], client->member))
            array_push(&client->cues, all->items[i]);
    if (!client->cues.count || !client_has_beat(server, client))
        return;
    server_send(server, client, &(Message){.kind = MESSAGE_CUES, .cues = client->cues});
    client->cues.count = 0;
}

void cues_tick(Server *server)
{
    for (size_t i = 0; i < server->clients.count; i++)
        if (server->clients.items[i]->member)
            tell(server, server->clients.items[i]);
    server->game->cues.count = 0;
}

#include "server/motion.h"

struct Motion {
    uint32_t input_sequence;
};

Motion *motion_create(void)
{
    return NEW(Motion);
}

void motion_destroy(Motion *motion)
{
    free(motion);
}

void motion_take_inputs(Client *client, const Inputs *inputs)
{
    input_latch_put(&client->member->input, &inputs->input);
    client->motion->input_sequence = inputs->sequence;
}

void motion_steer(Server *server)
{
    (void)server;
}

void motion_report(Server *server)
{
    Message message = {.kind = MESSAGE_PLAYERS, .players.tick = server->game->tick};
    for (size_t i = 0; i < server->clients.count && message.players.updates.count < 16; i++) {
        const Client *client = server->clients.items[i];
        const Member *member = client->member;
        if (member)
            array_push(&message.players.updates,
                       (PlayerUpdate){member->id, member->teleports, client->motion->input_sequence,
                                      member->player.state});
    }
    server_broadcast(server, &message);
    message_free(&message);
}

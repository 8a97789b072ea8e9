#include "server/motion.h"

#include "game/mover.h"
#include "server/fray.h"
#include "server/input_queue.h"
#include "server/onlooker.h"
#include "world/riding.h"
#include "world/water.h"

enum { MOST_STEPS_LOOKED_AT = 256 }; // of an edit, for whether its author is in the way

struct Motion {
    uint32_t world_number, teleports; // that the rest belongs to
    InputQueue queue;
    PlayerState before_step;
    bool is_step_idle;
    GhostBrick ghost;
    uint8_t ghost_revision;
    Appearance appearance;
    Onlooker onlooker;
    BodyFeed bodies;
};

Motion *motion_create(void)
{
    return NEW(Motion);
}

void motion_destroy(Motion *motion)
{
    onlooker_free(&motion->onlooker);
    body_feed_free(&motion->bodies);
    free(motion);
}

// Commands teleport players and replace the world at any point of a tick.
static Motion *up_to_date(const Server *server, const Client *client)
{
    Motion *motion = client->motion;
    if (motion->teleports != client->member->teleports) {
        motion->teleports = client->member->teleports;
        input_queue_restart(&motion->queue);
        motion->is_step_idle = false;
    }
    if (motion->world_number != server->world_number) {
        motion->world_number = server->world_number;
        motion->ghost = (GhostBrick){0};
        motion->ghost_revision = 0;
        onlooker_forget(&motion->onlooker);
        body_feed_free(&motion->bodies);
    }
    return motion;
}

void motion_take_inputs(const Server *server, Client *client, const Inputs *inputs)
{
    Motion *motion = up_to_date(server, client);
    onlooker_take_receipt(&motion->onlooker, inputs->receipt);
    if (inputs->teleports != motion->teleports)
        return;
    input_queue_put(&motion->queue, inputs);
    if (inputs->has_ghost_news) {
        motion->ghost = inputs->ghost;
        motion->ghost_revision = inputs->ghost_revision;
    }
}

static void keep_to_permissions(const Server *server, const Client *client, PlayerInput *input)
{
    if (input->buttons & BUTTON_FLY && !member_may(server->game, client->member, PERMISSION_FLY))
        input->buttons &= (uint8_t)~BUTTON_FLY;
}

static bool is_in_the_way(const PlayerState *state, const Catalog *catalog, const Edit *edit)
{
    const Box body = box_enclosing(
        (Bounds){vec3_add(state->position, vec3(-PLAYER_RADIUS, -PLAYER_RADIUS, MOVER_GAP)),
                 vec3_add(state->position, vec3(PLAYER_RADIUS, PLAYER_RADIUS, player_height(state)))});
    for (size_t i = 0; i < edit->steps.count && i < MOST_STEPS_LOOKED_AT; i++) {
        const Step *step = &edit->steps.items[i];
        if (step->kind == STEP_ADD && step->grid == GRID_MAIN &&
            brick_check(catalog, &step->brick, NULL) == ERR_NONE &&
            box_overlaps(brick_box(catalog, &step->brick), body))
            return true;
    }
    return false;
}

void motion_make_way(const Server *server, Client *client, const Edit *edit)
{
    Motion *motion = up_to_date(server, client);
    Player *player = &client->member->player;
    PlayerInput input;
    while (client->can_move && is_in_the_way(&player->state, world_catalog(server->game->world), edit) &&
           input_queue_take_early(&motion->queue, &input)) {
        keep_to_permissions(server, client, &input);
        player->is_held = motion->is_step_idle = false;
        player_steer(player, &input);
    }
}

static Steps steps_for(const Server *server, const Client *client)
{
    Motion *motion = up_to_date(server, client);
    const PlayerState *state = &client->member->player.state;
    if (!client->can_move) {
        input_queue_discard(&motion->queue);
        return (Steps){0, {player_idle_input(state)}};
    }
    const bool is_resting = motion->is_step_idle && player_states_agree(&motion->before_step, state);
    Steps steps = input_queue_take(&motion->queue, state, is_resting, !client_is_host(client));
    for (int i = 0; i < steps.count; i++)
        keep_to_permissions(server, client, &steps.inputs[i]);
    return steps;
}

static void steer(const Server *server, Client *client)
{
    Player *player = &client->member->player;
    const Steps steps = steps_for(server, client);
    if (client->motion->queue.overrun >= TICKS_PER_SECOND && !client_is_host(client))
        log_impossible(server, client, "steps", "more came than there was time for");
    client->motion->queue.overrun = 0;
    player->is_held = steps.count == 0;
    if (steps.count == 2)
        player_steer(player, &steps.inputs[0]);
    const PlayerInput *input = &steps.inputs[steps.count == 2];
    client->member->input = (InputLatch){.latest = *input};
    client->motion->before_step = player->state;
    client->motion->is_step_idle = steps.count && player_input_is_idle(input, &player->state);
}

void motion_steer(Server *server)
{
    for (size_t i = 0; i < server->clients.count; i++)
        if (server->clients.items[i]->member)
            steer(server, server->clients.items[i]);
}

static const Appearance *appearance_now(const Server *server, const Client *client)
{
    Motion *motion = up_to_date(server, client);
    const Member *member = client->member;
    const PlayerState *state = &member->player.state;
    Glimpse glimpse = glimpse_of(member->id, member->teleports, state);
    if (!client->can_move)
        glimpse.velocity = int3(0, 0, 0);
    if (ghost_is_within_reach(&motion->ghost, server->game->world, state->position) &&
        member_may(server->game, member, PERMISSION_PLACE))
        glimpse.ghost = motion->ghost;
    appearance_update(&motion->appearance, &glimpse);
    return &motion->appearance;
}

// Newcomers have the highest ids.
static void follow_bots(Server *server)
{
    const Game *game = server->game;
    size_t count = 0, old = 0;
    const size_t known = server->bots.count;
    array_reserve(&server->bots, game->characters.count);
    for (size_t i = 0; i < game->characters.count; i++) {
        const Member *member = game->characters.items[i];
        if (!member->bot)
            continue;
        while (old < known && server->bots.items[old].glimpse.id < member->id)
            old++;
        Appearance appearance = old < known ? server->bots.items[old++] : (Appearance){0};
        const Glimpse glimpse = glimpse_of(member->id, member->teleports, &member->player.state);
        appearance_update(&appearance, &glimpse);
        server->bots.items[count++] = appearance;
    }
    server->bots.count = count;
}

static int compare_ids(const void *first, const void *second)
{
    const Appearance *a = first, *b = second;
    return COMPARE(a->glimpse.id, b->glimpse.id);
}

// They get the room that the players have left in a datagram.
static void add_bodies(const Server *server, const Client *client, Players *snapshot)
{
    enum { SPARE_BYTES = 4 };
    Motion *motion = client->motion;
    snapshot->bodies.count = snapshot->trains.count = 0;
    if (!motion->bodies.debts.count)
        return;
    Buffer players = {0};
    encode_players(&players, snapshot);
    const size_t used = players.count + SPARE_BYTES, budget = !link_is_remote(client->link) ? SIZE_MAX
                                                              : used < PIPE_LATEST_MAX_BYTES
                                                                  ? 8 * (PIPE_LATEST_MAX_BYTES - used)
                                                                  : 0;
    array_free(&players);
    body_feed_choose(&motion->bodies, server->game, &client->member->player.state, &motion->onlooker, budget,
                     snapshot);
    for (size_t i = 0; i < motion->bodies.to_tell.count; i++)
        server_send(server, client,
                    &(Message){.kind = MESSAGE_TRAIN, .train = *motion->bodies.to_tell.items[i]});
}

void motion_report(Server *server)
{
    // Copies, side by side, since each client's turn goes through them all.
    ARRAY(Appearance) everyone = {0};
    array_reserve(&everyone, server->clients.count);
    for (size_t i = 0; i < server->clients.count; i++)
        if (server->clients.items[i]->member)
            array_push(&everyone, *appearance_now(server, server->clients.items[i]));
    follow_bots(server);
    for (size_t i = 0; i < server->bots.count; i++)
        array_push(&everyone, server->bots.items[i]);
    array_sort(&everyone, compare_ids);

    Message message = {.kind = MESSAGE_PLAYERS, .players.tick = server->game->tick};
    Players *snapshot = &message.players;
    snapshot->water_level = (uint32_t)world_water_level(server->game->world);
    stirrings_follow_tick(&server->stirrings, server->game);
    for (size_t i = 0; i < server->clients.count; i++) {
        const Client *client = server->clients.items[i];
        if (client->member && client_has_beat(server, client))
            body_feed_gather(&client->motion->bodies, &server->stirrings, server->game->tick);
        // Over a network a snapshot could overtake the welcome, and be taken for one of the world before.
        if (!client->member || !(client->is_ready || client_is_host(client)) ||
            !client_has_beat(server, client))
            continue;
        Motion *motion = client->motion;
        snapshot->self = (PlayerUpdate){motion->teleports, motion->queue.taken,
                                        state_on_carrier(server->game->world, client->member->player.state)};
        snapshot->inputs_waiting = motion->queue.received - motion->queue.taken;
        snapshot->ghost_revision = motion->ghost_revision;
        onlooker_choose(&motion->onlooker, &motion->appearance, everyone.items, everyone.count, snapshot);
        add_bodies(server, client, snapshot);
        server_send(server, client, &message);
    }
    message_free(&message);
    array_free(&everyone);
}

#include "bench/scripted_player.h"

#include "game/player.h"

#include <stdio.h>

enum {
    EDIT_TICKS = TICKS_PER_SECOND / 2,
    TAKE_OFF_TICKS = 40,
    LONGEST_TRAVEL_TICKS = 4 * TICKS_PER_SECOND,
    REACH = 70
};

Err scripted_player_start(ScriptedPlayer *player, int number, uint16_t port, bool keeps_replica, Error *error)
{
    *player = (ScriptedPlayer){.random = {(uint64_t)number}, .keeps_flying = number % 10 == 5};
    const DialerOptions options = {.address = {"127.0.0.1", port},
                                   .keys = key_pair_from_seed((uint64_t)number)};
    Pipe *pipe;
    TRY(dialer_open(&options, &player->dialer, &pipe, error));
    player->link = link_create(pipe, FROM_CLIENT, true);
    if (keeps_replica)
        player->mirror = mirror_create(player->link, NULL);
    else
        player->catalog = catalog_create();
    if (number % 3)
        player->travel_ticks = TAKE_OFF_TICKS + random_between(&player->random, 10, LONGEST_TRAVEL_TICKS);
    player->input.yaw = 2 * PI * random_unit(&player->random);
    Message hello = {.kind = MESSAGE_HELLO};
    snprintf(hello.hello.name, sizeof hello.hello.name, "Player %d", number);
    link_send(player->link, &hello, NULL);
    return ERR_NONE;
}

void scripted_player_end(ScriptedPlayer *player)
{
    if (player->mirror)
        mirror_destroy(player->mirror);
    catalog_release(player->catalog);
    body_tracks_free(&player->bodies);
    link_close(player->link, NULL);
    dialer_close(player->dialer);
}

static Catalog *catalog_of(const ScriptedPlayer *player)
{
    return player->mirror ? mirror_catalog(player->mirror) : player->catalog;
}

static void hear(ScriptedPlayer *player, Message *message)
{
    if (message->kind == MESSAGE_WELCOME) {
        player->sender = input_sender_start(player->link, &message->welcome);
        player->state = message->welcome.state;
        player->is_welcome = true;
        player->id = message->welcome.player;
        if (!player->mirror)
            link_send(player->link, &(Message){.kind = MESSAGE_READY, .request = message->request}, NULL);
    } else if (message->kind == MESSAGE_PROGRESS) {
        player->can_move = message->progress.is_near_whole;
        player->has_world = !message->progress.bricks_left;
        player->join_bytes = pipe_traffic(link_pipe(player->link)).bytes_received;
    } else if (message->kind == MESSAGE_PLAYERS) {
        if (player->is_welcome && input_sender_hear(&player->sender, &message->players) != SNAPSHOT_STALE) {
            player->state = message->players.self.state;
            if (player->mirror)
                body_tracks_take(&player->bodies, mirror_world(player->mirror), &message->players);
            player->body_updates += message->players.bodies.count;
        }
    } else if (message->kind == MESSAGE_VOICES) {
        player->voice_frames += message->voices.count;
        for (size_t i = 0; player->voices && i < message->voices.count; i++)
            array_push(player->voices, message->voices.items[i]);
    } else if (message->kind == MESSAGE_TRAIN) {
        body_tracks_take_train(&player->bodies, &message->train);
    } else if (message->kind == MESSAGE_APPLIED) {
        player->edits_applied++;
        player->standing_id = message->applied.first_id;
        player->standing = player->sent;
    } else if (message->kind == MESSAGE_REFUSED) {
        player->edits_refused++;
    }
}

static void take_messages(ScriptedPlayer *player)
{
    while (player->failure.code == ERR_NONE) {
        Message message;
        const LinkResult result = link_receive(player->link, catalog_of(player), &message, &player->failure);
        if (result == LINK_CLOSED && player->failure.code == ERR_NONE)
            error_record(&player->failure, ERR_IO, "the server has gone");
        if (result != LINK_MESSAGE)
            break;
        if (!player->mirror || mirror_take(player->mirror, &message, &player->failure) == ERR_NONE)
            hear(player, &message);
        message_free(&message);
    }
    if (player->mirror) {
        mirror_catch_up(player->mirror);
        mirror_changes(player->mirror)->count = 0;
    }
}

static bool chance(ScriptedPlayer *player, int one_in)
{
    return random_between(&player->random, 1, one_in) == 1;
}

static void steer(ScriptedPlayer *player)
{
    PlayerInput *input = &player->input;
    if (player->state.seat) {
        input->right = chance(player, 45) ? (float)random_between(&player->random, -1, 1) : input->right;
        input->forward = player->ticks % 400 < 300 ? 1 : -1;
        input->buttons = 0;
        return;
    }
    if (player->ticks < player->travel_ticks) {
        input->forward = player->ticks < TAKE_OFF_TICKS ? 0 : 1;
        input->buttons = BUTTON_FLY | BUTTON_SPRINT | (player->ticks < TAKE_OFF_TICKS / 2 ? BUTTON_JUMP : 0);
        return;
    }
    if (chance(player, 45)) {
        player->turn_rate = 0.06F * (random_unit(&player->random) - 0.5F);
        input->right = (float)random_between(&player->random, -1, 1);
        input->buttons = chance(player, 4) ? BUTTON_SPRINT : 0;
    }
    const bool is_blocked = vec3_length(player->state.velocity) < PLAYER_CROUCH_SPEED;
    input->forward = 1;
    input->yaw += is_blocked ? 0.08F : player->turn_rate;
    input->pitch = player->keeps_flying ? 0 : 0.4F * sinf((float)player->ticks / 50) - 0.2F;
    input->buttons = (uint8_t)((player->keeps_flying ? BUTTON_FLY : input->buttons & BUTTON_SPRINT) |
                               (chance(player, 120) ? BUTTON_JUMP : 0));
}

static Err pick_a_brick(ScriptedPlayer *player)
{
    static const char *const assets[] = {"PB_DefaultBrick", "PB_DefaultTile", "PB_DefaultWedge"};
    Int3 half = int3(0, 0, chance(player, 3) ? 2 : 6);
    for (int axis = 0; axis < 2; axis++)
        half.axis[axis] = 5 * random_between(&player->random, 1, 4);
    player->held.traits = traits_of(rgb_hex((uint32_t)random_next(&player->random)));
    player->held.orientation = ORIENTATION_UPRIGHT;
    return catalog_add_kind(catalog_of(player), assets[random_next(&player->random) % COUNT_OF(assets)],
                            &half, &player->held.kind, &player->failure);
}

// Ahead and overhead, on the grid of studs and plates.
static void aim(ScriptedPlayer *player)
{
    const Kind *kind = catalog_kind(catalog_of(player), player->held.kind);
    const Vec3 at = vec3_add_scaled(player->state.position, direction_of(player->input.yaw, 0), REACH);
    const Int3 corner = int3(10 * (int32_t)floorf(at.x / 10), 10 * (int32_t)floorf(at.y / 10),
                             4 * (int32_t)floorf(at.z / 4) + PLAYER_HEIGHT + 12);
    player->held.position = int3_add(corner, kind->half);
    input_sender_put_ghost(&player->sender,
                           &(GhostBrick){kind->shape, kind->half, player->held.position, GRID_MAIN,
                                         player->held.orientation, player->held.traits.color});
}

static void build(ScriptedPlayer *player)
{
    const int32_t action = player->standing_id ? random_between(&player->random, 0, 9) : 9;
    Message message = {.kind = action == 0 ? MESSAGE_UNDO : MESSAGE_EDIT};
    player->standing.traits.color = rgb_hex((uint32_t)random_next(&player->random));
    player->sent = player->held;
    if (action == 1)
        edit_remove(&message.edit, player->standing_id);
    else if (action == 2 || action == 3)
        edit_change(&message.edit, player->standing_id, &player->standing);
    else if (action)
        edit_add(&message.edit, GRID_MAIN, &player->held);
    if (!player->mirror)
        link_send(player->link, &message, player->catalog);
    else if (action)
        mirror_edit(player->mirror, &message.edit);
    else
        mirror_ask(player->mirror, MESSAGE_UNDO);
    message_free(&message);
}

static void play(ScriptedPlayer *player)
{
    if ((player->ticks == 0 || chance(player, 5 * TICKS_PER_SECOND)) && pick_a_brick(player) != ERR_NONE)
        return;
    steer(player);
    aim(player);
    if (player->ticks++ >= player->travel_ticks && chance(player, EDIT_TICKS))
        build(player);
}

void scripted_player_pump(ScriptedPlayer *player, int64_t now)
{
    dialer_pump(player->dialer, now);
    take_messages(player);
}

void scripted_player_tick(ScriptedPlayer *player, bool plays, int64_t now)
{
    plays &= !player->stands_still;
    if (player->can_move && player->failure.code == ERR_NONE) {
        if (plays)
            play(player);
        input_sender_add(&player->sender, plays ? player->input : (PlayerInput){0});
        input_sender_flush(&player->sender);
    }
    scripted_player_pump(player, now);
    if (player->mirror && mirror_world(player->mirror))
        body_tracks_show(&player->bodies, mirror_world(player->mirror), (double)player->bodies.tick - 1, 1);
}

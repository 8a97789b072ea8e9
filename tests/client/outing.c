#include "outing.h"

#include <stdio.h>

Outing *outing_start(World *world, const SimLink *link, uint64_t seed)
{
    Outing *outing = NEW(Outing);
    assert_ok(server_create(world, NULL, NULL, &outing->server, &error));
    if (!link)
        return outing;
    outing->net = simnet_create(*link, seed);
    assert_ok(listener_open(&(ListenerOptions){.bind = "127.0.0.1", .keys = key_pair_from_seed(0)},
                            &outing->listener, &error));
    return outing;
}

void outing_end(Outing *outing)
{
    assert_ok(server_close(outing->server, NULL, &error));
    for (Walker *walker = outing->walkers; walker < outing->walkers + outing->count; walker++) {
        if (walker->movement)
            movement_destroy(walker->movement);
        link_close(walker->link, NULL);
        mirror_destroy(walker->mirror);
        dialer_close(walker->dialer);
    }
    if (outing->net) {
        listener_close(outing->listener);
        simnet_destroy(outing->net);
    }
    free(outing);
}

Walker *outing_add(Outing *outing, bool is_extra)
{
    Walker *walker = &outing->walkers[outing->count++];
    walker->is_extra = is_extra;
    if (outing->net) {
        const DialerOptions options = {.address = {"127.0.0.1", listener_port(outing->listener)},
                                       .keys = key_pair_from_seed((uint64_t)outing->count)};
        Pipe *pipe = NULL;
        assert_ok(dialer_open(&options, &walker->dialer, &pipe, &error));
        walker->socket = simnet_last_socket(outing->net);
        walker->link = link_create(pipe, FROM_CLIENT, true);
    } else {
        walker->link = server_connect(outing->server, (Uuid){{(uint32_t)outing->count, 1}});
    }
    walker->mirror = mirror_create(walker->link, NULL);
    Message hello = {.kind = MESSAGE_HELLO};
    snprintf(hello.hello.name, sizeof hello.hello.name, "Walker%d", outing->count);
    link_send(walker->link, &hello, NULL);
    return walker;
}

void outing_gather(Outing *outing)
{
    for (const Walker *walker = outing->walkers; walker < outing->walkers + outing->count; walker++) {
        for (int tick = 0; !walker->permissions || !mirror_progress(walker->mirror).is_near_whole; tick++) {
            assert_true(tick < 60 * TICKS_PER_SECOND);
            outing_run(outing, 1);
        }
    }
    outing_run(outing, 2 * TICKS_PER_SECOND);
}

Walker *outing_join(Outing *outing)
{
    Walker *walker = outing_add(outing, false);
    outing_gather(outing);
    return walker;
}

static void hear(Walker *walker, Message *message)
{
    if (message->kind == MESSAGE_WELCOME && walker->movement)
        movement_destroy(walker->movement);
    assert_ok(mirror_take(walker->mirror, message, &error));
    if (message->kind == MESSAGE_WELCOME) {
        walker->id = message->welcome.player;
        walker->sender = input_sender_start(walker->link, &message->welcome);
        if (!walker->is_extra)
            walker->movement = movement_create(mirror_world(walker->mirror), walker->link, &message->welcome);
    } else if (message->kind == MESSAGE_ROSTER) {
        walker->permissions = message->roster.permissions;
    } else if (message->kind == MESSAGE_PLAYERS) {
        walker->glimpses += (uint32_t)message->players.others.count;
        input_sender_hear(&walker->sender, &message->players);
        if (walker->movement)
            movement_take_players(walker->movement, &message->players, walker->now);
    } else if (message->kind == MESSAGE_TRAIN && walker->movement) {
        movement_take_train(walker->movement, &message->train);
    }
}

static void listen_to_server(Walker *walker)
{
    for (;;) {
        Message message;
        Error error = {0};
        const LinkResult result =
            link_receive(walker->link, mirror_catalog(walker->mirror), &message, &error);
        if (result == LINK_EMPTY)
            return;
        if (result != LINK_MESSAGE)
            fail_msg("the conversation has ended: %s", error.message);
        hear(walker, &message);
        message_free(&message);
    }
}

static void move(Walker *walker)
{
    mirror_catch_up(walker->mirror);
    if (walker->is_extra) {
        input_sender_add(&walker->sender, walker->input);
        input_sender_flush(&walker->sender);
        return;
    }
    const uint64_t corrections = movement_stats(walker->movement).corrections;
    movement_world_changed(walker->movement, mirror_changes(walker->mirror));
    mirror_changes(walker->mirror)->count = 0;
    movement_advance(walker->movement, walker->now, mirror_progress(walker->mirror).is_near_whole,
                     permissions_have(walker->permissions, PERMISSION_FLY));
    const PredictionStats stats = movement_stats(walker->movement);
    if (stats.corrections != corrections)
        walker->worst_correction = float_max(walker->worst_correction, stats.last_correction);
}

static void serve(Outing *outing)
{
    if (outing->net) {
        simnet_advance(outing->net, NS_PER_SECOND / TICKS_PER_SECOND);
        listener_pump(outing->listener, simnet_now(outing->net));
        Pipe *pipe;
        for (Peer peer; listener_accept(outing->listener, &pipe, &peer);)
            server_accept(outing->server, pipe, peer);
    }
    server_tick(outing->server);
    if (outing->net)
        listener_pump(outing->listener, simnet_now(outing->net));
}

static void pump(const Outing *outing, const Walker *walker)
{
    if (walker->dialer)
        dialer_pump(walker->dialer, simnet_now(outing->net));
}

void outing_run(Outing *outing, int ticks)
{
    for (; ticks > 0; ticks--, outing->ticks++) {
        serve(outing);
        for (Walker *walker = outing->walkers; walker < outing->walkers + outing->count; walker++) {
            // Rounded up, so that each call finds exactly one tick due.
            walker->now += (int64_t)ceil((1 + walker->clock_drift) * NS_PER_SECOND / TICKS_PER_SECOND);
            pump(outing, walker);
            if (walker->is_stalled)
                continue;
            listen_to_server(walker);
            if (walker->id)
                move(walker);
            pump(outing, walker);
        }
    }
}

Member *member_of(const Outing *outing, const Walker *walker)
{
    const Game *game = outing->server->game;
    size_t at = 0;
    for (; game->members.items[at]->id != walker->id; at++)
        assert_true(at + 1 < game->members.count);
    return game->members.items[at];
}

void put_at(const Outing *outing, const Walker *walker, Vec3 feet)
{
    Member *member = member_of(outing, walker);
    member->player.state = player_state_at(feet, 0, 0);
    member->teleports++;
}

Vec3 shown_self(const Walker *walker)
{
    return movement_self(walker->movement, walker->now).position;
}

OtherPlayer shown_other(const Walker *viewer, const Walker *other)
{
    OtherPlayerList list = {0};
    OtherPlayer found = {0};
    movement_others(viewer->movement, viewer->now, &list);
    for (size_t i = 0; i < list.count; i++)
        if (list.items[i].id == other->id)
            found = list.items[i];
    array_free(&list);
    return found;
}

float distance_between(Vec3 a, Vec3 b)
{
    return vec3_length(vec3_sub(a, b));
}

void wander(PlayerInput *input, Random *random, int64_t tick)
{
    if (random_between(random, 0, 40) == 0 || (input->forward == 0 && input->right == 0)) {
        input->forward = (float)(random_between(random, 0, 3) > 0);
        input->right = (float)random_between(random, -1, 1);
    }
    input->buttons = random_between(random, 0, 90) == 0 ? BUTTON_JUMP : 0;
    input->yaw += 0.04F * sinf((float)tick / 23) + 0.01F * random_unit(random);
    input->pitch = 0.5F * sinf((float)tick / 31) + 0.004F * random_unit(random);
}

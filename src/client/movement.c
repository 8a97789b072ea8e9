#include "client/movement.h"

#include "client/crowd.h"
#include "client/driving.h"
#include "client/prediction.h"
#include "net/input_sender.h"
#include "platform/clock.h"
#include "platform/pacer.h"
#include "world/water.h"

struct Movement {
    World *world;
    uint64_t world_revision;
    PlayerId player;
    InputLatch latch;
    InputSender sender;
    Prediction prediction;
    Crowd crowd;
    BodyTracks bodies;
    Driving driving;
    Pacer pacer;
    bool has_started;
    int64_t advanced_at, heard_at;
    // The newest snapshot waits for the next advance: so a burst of them costs one replay, and that sees the
    // bricks that came with them.
    PlayerUpdate truth;
    bool has_truth;
    PlayerState teleport;
    bool has_teleport;
};

static void arrive(Movement *movement, const PlayerState *state)
{
    movement->teleport = *state;
    movement->has_teleport = true;
    // Until the caller has turned its view, its old look must not turn the player back.
    PlayerInput *held = &movement->latch.latest;
    held->yaw = state->yaw;
    held->pitch = state->pitch;
    held->buttons =
        (uint8_t)((held->buttons & ~BUTTON_FLY) | (player_idle_input(state).buttons & BUTTON_FLY));
}

Movement *movement_create(World *world, Link *link, const Welcome *welcome)
{
    Movement *movement = NEW(Movement);
    movement->world = world;
    movement->player = welcome->player;
    movement->sender = input_sender_start(link, welcome);
    prediction_init(&movement->prediction, world, welcome->state);
    arrive(movement, &welcome->state);
    return movement;
}

void movement_destroy(Movement *movement)
{
    prediction_free(&movement->prediction);
    crowd_free(&movement->crowd);
    body_tracks_free(&movement->bodies);
    driving_stop(&movement->driving);
    free(movement);
}

void movement_take_players(Movement *movement, const Players *players, int64_t now)
{
    const SnapshotNews news = input_sender_hear(&movement->sender, players);
    if (news == SNAPSHOT_STALE)
        return;
    if (news == SNAPSHOT_TELEPORT) {
        prediction_restart(&movement->prediction, players->self.state);
        arrive(movement, &players->self.state);
    }
    movement->truth = players->self;
    movement->has_truth = true;
    movement->heard_at = now;
    crowd_take(&movement->crowd, players, movement->player);
    body_tracks_take(&movement->bodies, movement->world, players);
    if ((float)players->water_level != world_water_level(movement->world))
        world_set_water_level(movement->world, (int32_t)players->water_level);
}

void movement_take_train(Movement *movement, TrainShape *shape)
{
    body_tracks_take_train(&movement->bodies, shape);
}

void movement_world_changed(Movement *movement, const ChangeList *changes)
{
    if (changes->count || movement->world_revision != world_revision(movement->world)) {
        physics_world_changed(movement->prediction.physics, changes);
        driving_world_changed(&movement->driving, changes);
    }
    movement->world_revision = world_revision(movement->world);
}

void movement_put_input(Movement *movement, PlayerInput input)
{
    input_latch_put(&movement->latch, &input);
}

void movement_put_ghost(Movement *movement, const GhostBrick *ghost)
{
    input_sender_put_ghost(&movement->sender, ghost);
}

static void run_tick(Movement *movement, bool can_move, bool may_fly)
{
    PlayerInput input = input_latch_take(&movement->latch);
    // The server may let the player go a moment before this side knows.
    if (!can_move)
        input = player_idle_input(&movement->prediction.player.state);
    if (!may_fly)
        input.buttons &= (uint8_t)~BUTTON_FLY;
    input = input_sender_add(&movement->sender, input);
    prediction_step(&movement->prediction, &input, !can_move);
    driving_step(&movement->driving, &movement->prediction);
}

static float tick_fraction(const Movement *movement, int64_t now)
{
    const int64_t left = movement->has_started ? pacer_time_to_sleep(&movement->pacer, now) : 0;
    return float_max(1 - (float)left * TICKS_PER_SECOND / NS_PER_SECOND, 0);
}

void movement_advance(Movement *movement, int64_t now, bool can_move, bool may_fly)
{
    if (!movement->has_started) {
        movement->has_started = true;
        movement->pacer = pacer_start(TICKS_PER_SECOND, now);
        movement->advanced_at = movement->heard_at = now;
    }
    const float seconds = float_max((float)(now - movement->advanced_at), 0) / NS_PER_SECOND;
    prediction_ease(&movement->prediction, seconds);
    movement->advanced_at = now;
    crowd_advance(&movement->crowd, now);
    // The host's vehicle answers within a tick as it is.
    if (link_is_remote(movement->sender.link) &&
        driving_follow_seat(&movement->driving, movement->world, &movement->prediction.player.state))
        body_tracks_show_again(&movement->bodies);
    body_tracks_show(&movement->bodies, movement->world, movement->crowd.clock - movement->crowd.lateness - 1,
                     seconds * TICKS_PER_SECOND);
    if (movement->has_truth) {
        prediction_check(&movement->prediction, &movement->truth);
        driving_check(&movement->driving, &movement->prediction, &movement->bodies,
                      movement->truth.input_sequence);
    }
    movement->has_truth = false;
    for (int due = pacer_take(&movement->pacer, now); due > 0; due--)
        run_tick(movement, can_move, may_fly);
    input_sender_flush(&movement->sender);
    driving_show(&movement->driving, movement->world, tick_fraction(movement, now), seconds);
}

PlayerState movement_self(const Movement *movement, int64_t now)
{
    return prediction_sample(&movement->prediction, tick_fraction(movement, now));
}

bool movement_take_teleport(Movement *movement, PlayerState *out)
{
    const bool has_teleport = movement->has_teleport;
    *out = movement->teleport;
    movement->has_teleport = false;
    return has_teleport;
}

void movement_others(const Movement *movement, int64_t now, OtherPlayerList *out)
{
    crowd_sample(&movement->crowd, movement->world, now, out);
}

uint64_t movement_server_tick(const Movement *movement)
{
    return movement->sender.server_tick;
}

float movement_silence(const Movement *movement, int64_t now)
{
    return movement->has_started ? (float)(now - movement->heard_at) / NS_PER_SECOND : 0;
}

PredictionStats movement_stats(const Movement *movement)
{
    return movement->prediction.stats;
}

Physics *movement_physics(const Movement *movement)
{
    return movement->prediction.physics;
}

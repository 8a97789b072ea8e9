#include "client/movement.h"

#include "client/track.h"
#include "platform/clock.h"

struct Movement {
    Link *link;
    PlayerId player;
    Track track;
    uint32_t teleports;
    bool was_moved;
    int64_t heard_at;
};

Movement *movement_create(const World *world, Link *link, const Welcome *welcome)
{
    (void)world;
    Movement *movement = NEW(Movement);
    *movement = (Movement){.link = link, .player = welcome->player, .was_moved = true};
    track_add(&movement->track, welcome->tick, &welcome->state, true);
    return movement;
}

void movement_destroy(Movement *movement)
{
    free(movement);
}

void movement_take_players(Movement *movement, const Players *players, int64_t now)
{
    for (size_t i = 0; i < players->updates.count; i++) {
        const PlayerUpdate *update = &players->updates.items[i];
        if (update->id != movement->player)
            continue;
        const bool is_jump = update->teleports != movement->teleports;
        movement->teleports = update->teleports;
        movement->was_moved |= is_jump;
        track_add(&movement->track, players->tick, &update->state, is_jump);
    }
    movement->heard_at = now;
}

void movement_world_changed(Movement *movement, const ChangeList *changes)
{
    (void)movement;
    (void)changes;
}

void movement_put_input(Movement *movement, PlayerInput input)
{
    link_send(movement->link, &(Message){.kind = MESSAGE_INPUT, .inputs.input = input}, NULL);
}

void movement_put_ghost(Movement *movement, const GhostBrick *ghost)
{
    (void)movement;
    (void)ghost;
}

void movement_advance(Movement *movement, int64_t now, bool can_move, bool may_fly)
{
    (void)can_move;
    (void)may_fly;
    if (movement->heard_at == now)
        track_set_clock(&movement->track, now);
}

PlayerState movement_self(const Movement *movement, int64_t now)
{
    return track_sample(&movement->track, now);
}

bool movement_take_teleport(Movement *movement, PlayerState *out)
{
    const bool was_moved = movement->was_moved;
    *out = movement->track.states[movement->track.last_tick % TRACK_LENGTH];
    movement->was_moved = false;
    return was_moved;
}

void movement_others(const Movement *movement, int64_t now, OtherPlayerList *out)
{
    (void)movement;
    (void)now;
    out->count = 0;
}

uint64_t movement_server_tick(const Movement *movement)
{
    return movement->track.last_tick;
}

float movement_silence(const Movement *movement, int64_t now)
{
    return (float)(now - movement->heard_at) / NS_PER_SECOND;
}

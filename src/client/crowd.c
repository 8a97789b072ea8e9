#include "client/crowd.h"

#include "client/track.h"
#include "game/player.h"
#include "platform/clock.h"
#include "world/riding.h"

// Ticks.
enum { FORGOTTEN_AFTER = 40 * TICKS_PER_SECOND }; // the server repeats even the stillest more often
#define MOST_LATENESS 12.0
#define CLOCK_JUMP 45.0 // a snapshot that is further off than this sets the clock anew
#define LATENESS_MEMORY 300.0

struct Stranger {
    PlayerId id;
    uint64_t heard_at; // a tick
    uint8_t teleports;
    bool has_ghost;
    GhostBrick ghost; // keeps its look while it is hidden
    Track track;
};

void crowd_free(Crowd *crowd)
{
    array_free(&crowd->players);
    map_free(&crowd->index_of_id);
}

static void forget(Crowd *crowd, size_t index)
{
    map_remove(&crowd->index_of_id, crowd->players.items[index].id);
    array_remove_unordered(&crowd->players, index);
    if (index < crowd->players.count)
        map_put(&crowd->index_of_id, crowd->players.items[index].id, (uint32_t)index);
}

static size_t stalest(const Crowd *crowd)
{
    size_t found = 0;
    for (size_t i = 1; i < crowd->players.count; i++)
        if (crowd->players.items[i].heard_at < crowd->players.items[found].heard_at)
            found = i;
    return found;
}

static Stranger *find_or_add(Crowd *crowd, PlayerId id)
{
    const uint32_t index = map_get(&crowd->index_of_id, id);
    if (index != MAP_NONE)
        return &crowd->players.items[index];
    if (crowd->players.count == CROWD_MAX_PLAYERS)
        forget(crowd, stalest(crowd));
    map_put(&crowd->index_of_id, id, (uint32_t)crowd->players.count);
    array_push(&crowd->players, (Stranger){.id = id});
    return &crowd->players.items[crowd->players.count - 1];
}

static void take_glimpse(Stranger *player, const Glimpse *glimpse, uint64_t tick)
{
    PlayerState state = glimpse_state(glimpse);
    state.eye_height = state.stance & STANCE_CROUCHING ? PLAYER_CROUCH_EYE_HEIGHT : PLAYER_EYE_HEIGHT;
    track_add(&player->track, tick, &state, glimpse->teleports != player->teleports);
    player->heard_at = tick;
    player->teleports = glimpse->teleports;
    player->has_ghost = glimpse->ghost_news != GHOST_HIDDEN;
    if (glimpse->ghost_news == GHOST_WHOLE)
        player->ghost = glimpse->ghost;
    player->ghost.grid = glimpse->ghost.grid;
    player->ghost.position = glimpse->ghost.position;
}

void crowd_take(Crowd *crowd, const Players *players, PlayerId self)
{
    crowd->tick = players->tick;
    crowd->has_news = true;
    for (size_t i = 0; i < players->others.count; i++) {
        const Glimpse *glimpse = &players->others.items[i];
        if (glimpse->id != self)
            take_glimpse(find_or_add(crowd, glimpse->id), glimpse, players->tick);
    }
}

// A snapshot can be late but never early, so early ones count for more.
static void set_clock(Crowd *crowd)
{
    const double late = crowd->clock - (double)crowd->tick;
    if (fabs(late) > CLOCK_JUMP) {
        crowd->clock -= late;
        return;
    }
    crowd->clock -= late / (late < 0 ? 2 : 64);
    crowd->lateness = fmax(crowd->lateness, fmin(late, MOST_LATENESS));
}

static double ticks_since_advance(const Crowd *crowd, int64_t now)
{
    return fmax((double)(now - crowd->now), 0) * TICKS_PER_SECOND / NS_PER_SECOND;
}

void crowd_advance(Crowd *crowd, int64_t now)
{
    const double ticks = crowd->now ? ticks_since_advance(crowd, now) : 0;
    crowd->now = now;
    crowd->clock = crowd->clock > 0 ? crowd->clock + ticks : (double)crowd->tick;
    crowd->lateness *= exp(-ticks / LATENESS_MEMORY);
    if (crowd->has_news)
        set_clock(crowd);
    crowd->has_news = false;
    for (size_t i = crowd->players.count; i-- > 0;) {
        Stranger *player = &crowd->players.items[i];
        if (crowd->tick - player->heard_at > FORGOTTEN_AFTER)
            forget(crowd, i);
        else
            track_advance(&player->track, ticks, crowd->clock - crowd->lateness - 1);
    }
}

void crowd_sample(const Crowd *crowd, const World *world, int64_t now, OtherPlayerList *out)
{
    out->count = 0;
    for (size_t i = 0; i < crowd->players.count; i++) {
        const Stranger *player = &crowd->players.items[i];
        OtherPlayer shown = {
            .id = player->id,
            .state = track_sample(&player->track, ticks_since_advance(crowd, now)),
            .tick = (uint64_t)fmax(round(player->track.shown + ticks_since_advance(crowd, now)), 0)};
        Pose seat;
        if (seat_pose(world, shown.state.seat, &seat)) {
            shown.state.position = seat.position;
            shown.state.eye_height = SEATED_EYE_HEIGHT;
        }
        if (player->has_ghost && ghost_is_within_reach(&player->ghost, world, shown.state.position))
            shown.ghost = player->ghost;
        array_push(out, shown);
    }
}

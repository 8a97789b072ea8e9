#include "client/track.h"

#include "platform/clock.h"

#define TICK_NS ((double)NS_PER_SECOND / TICKS_PER_SECOND)
#define DELAY_TICKS 1.1

void track_add(Track *track, uint64_t tick, const PlayerState *state, bool is_jump)
{
    if (is_jump || !track->has_states || tick != track->last_tick + 1)
        track->first_tick = tick;
    else if (tick - track->first_tick >= TRACK_LENGTH)
        track->first_tick++;
    track->states[tick % TRACK_LENGTH] = *state;
    track->last_tick = tick;
    track->has_states = true;
}

void track_set_clock(Track *track, int64_t now)
{
    // A state can be noticed late but never early, so early sightings count for more. Small corrections are
    // gradual, or they would show as jerks; a large one follows the start or a stall.
    const int64_t lateness = now - (int64_t)((double)track->last_tick * TICK_NS) - track->tick_zero_at;
    if (fabs((double)lateness) > 4 * TICK_NS)
        track->tick_zero_at += lateness;
    else
        track->tick_zero_at += lateness / (lateness < 0 ? 16 : 256);
}

PlayerState track_sample(const Track *track, int64_t now)
{
    const double wanted = (double)(now - track->tick_zero_at) / TICK_NS - DELAY_TICKS;
    if (wanted >= (double)track->last_tick)
        return track->states[track->last_tick % TRACK_LENGTH];
    if (wanted <= (double)track->first_tick)
        return track->states[track->first_tick % TRACK_LENGTH];
    const uint64_t tick = (uint64_t)wanted;
    const float fraction = (float)(wanted - (double)tick);
    const PlayerState *before = &track->states[tick % TRACK_LENGTH];
    PlayerState state = track->states[(tick + 1) % TRACK_LENGTH];
    state.position = vec3_lerp(before->position, state.position, fraction);
    state.velocity = vec3_lerp(before->velocity, state.velocity, fraction);
    state.eye_height = before->eye_height + (state.eye_height - before->eye_height) * fraction;
    return state;
}

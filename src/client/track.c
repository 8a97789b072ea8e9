#include "client/track.h"

#include <string.h>

// Ticks.
#define FIRST_INTERVAL 6.0F
#define LONGEST_INTERVAL 45.0F
#define INTERVAL_MEMORY 240.0F
#define MOST_EXTRAPOLATED 6.0
#define CATCH_UP_TIME 30.0
#define MOST_DRIFT 90.0 // from where it should be: further, and the track skips there
#define EASING_TIME 8.0

#define MOST_WARP 0.15 // by which time may run faster or slower

static bool is_still(const PlayerState *state)
{
    return vec3_length(state->velocity) == 0;
}

// A cubic with those slopes. It goes beyond neither end unless it turns round, so not through a floor or
// wall.
static float curve(float from, float to, float from_slope, float to_slope, float t)
{
    const float way = to - from;
    const float gone =
        t * (from_slope + t * (3 * way - 2 * from_slope - to_slope + t * (from_slope + to_slope - 2 * way)));
    return from +
           (from_slope * to_slope < 0 ? gone : float_clamp(gone, float_min(way, 0), float_max(way, 0)));
}

static PlayerState between(const Waypoint *before, const Waypoint *after, double tick)
{
    const PlayerState *a = &before->state, *b = &after->state;
    const float t = (float)((tick - before->tick) / (after->tick - before->tick));
    const float seconds = float_min((float)(after->tick - before->tick), LONGEST_INTERVAL) / TICKS_PER_SECOND;
    PlayerState state = t < 0.5F ? *a : *b;
    for (int axis = 0; axis < 3; axis++)
        state.position.axis[axis] =
            curve(a->position.axis[axis], b->position.axis[axis], a->velocity.axis[axis] * seconds,
                  b->velocity.axis[axis] * seconds, t);
    if (a->stance & b->stance & STANCE_ON_GROUND) // climbing does not show in the velocity
        state.position.z = a->position.z + (b->position.z - a->position.z) * t;
    state.velocity = vec3_lerp(a->velocity, b->velocity, t);
    state.yaw = remainderf(a->yaw + remainderf(b->yaw - a->yaw, 2 * PI) * t, 2 * PI);
    state.pitch = a->pitch + (b->pitch - a->pitch) * t;
    state.eye_height = a->eye_height + (b->eye_height - a->eye_height) * t;
    return state;
}

static PlayerState beyond(const Waypoint *last, double tick)
{
    PlayerState state = last->state;
    const double ticks = tick - last->tick;
    Vec3 way = vec3_scale(state.velocity, (float)fmin(ticks, MOST_EXTRAPOLATED) / TICKS_PER_SECOND);
    way.z = float_max(way.z, 0); // there may be a floor
    state.position = vec3_add(state.position, way);
    if (ticks > 3 * MOST_EXTRAPOLATED) // or they would walk on the spot
        state.velocity = vec3(0, 0, 0);
    return state;
}

// The last point that is not after the tick, or else the first.
static int point_at(const Track *track, double tick)
{
    int at = track->count - 1;
    while (at > 0 && track->points[at].tick > tick)
        at--;
    return at;
}

static PlayerState state_at(const Track *track, double tick)
{
    const int at = point_at(track, tick);
    const Waypoint *point = &track->points[at];
    if (tick <= point->tick)
        return point->state;
    return at == track->count - 1 || point[1].is_jump ? beyond(point, tick) : between(point, point + 1, tick);
}

static void append(Track *track, Waypoint point)
{
    if (track->count == TRACK_LENGTH)
        memmove(track->points, track->points + 1, (size_t)--track->count * sizeof point);
    track->points[track->count++] = point;
}

// Nothing is sent of one who stands still, so most of a long gap was spent standing.
static void stand_until_setting_off(Track *track, const Waypoint *next)
{
    Waypoint stay = track->points[track->count - 1];
    const float distance = vec3_length(vec3_sub(next->state.position, stay.state.position));
    const float speed = float_max(vec3_length(next->state.velocity), 100) / TICKS_PER_SECOND;
    const double setting_off = next->tick - (double)float_clamp(1.5F * distance / speed, 3, LONGEST_INTERVAL);
    if (setting_off > stay.tick + 1)
        append(track, (Waypoint){setting_off, stay.state, false});
}

static void note_interval(Track *track, float gap)
{
    gap = float_min(gap, LONGEST_INTERVAL);
    track->interval += (gap - track->interval) * (gap > track->interval ? 0.5F : gap / INTERVAL_MEMORY);
}

void track_add(Track *track, uint64_t tick, const PlayerState *state, bool is_jump)
{
    const Waypoint point = {(double)tick, *state, is_jump};
    if (!track->count) {
        *track = (Track){.points = {point}, .count = 1, .interval = FIRST_INTERVAL};
        track->shown = point.tick - (double)FIRST_INTERVAL;
        return;
    }
    const Vec3 was_at = state_at(track, track->shown).position;
    const Waypoint *last = &track->points[track->count - 1];
    if (!is_still(&last->state))
        note_interval(track, (float)(point.tick - last->tick));
    else if (!is_jump)
        stand_until_setting_off(track, &point);
    append(track, point);
    const Vec3 error = vec3_sub(was_at, state_at(track, track->shown).position);
    track->shown_error =
        is_jump && track->shown >= point.tick ? vec3(0, 0, 0) : vec3_add(track->shown_error, error);
}

void track_advance(Track *track, double ticks, double arrived)
{
    const double drift = arrived - (double)track->interval - (track->shown + ticks);
    const double warp = fmax(-MOST_WARP, fmin(MOST_WARP, drift / fmax(CATCH_UP_TIME, ticks)));
    track->shown += ticks + (fabs(drift) > MOST_DRIFT ? drift : ticks * warp);
    const Vec3 left = vec3_scale(track->shown_error, (float)exp(-ticks / EASING_TIME));
    track->shown_error = vec3_length(left) < 0.01F ? vec3(0, 0, 0) : left;
}

PlayerState track_sample(const Track *track, double ahead)
{
    PlayerState state = state_at(track, track->shown + ahead);
    state.position = vec3_add(state.position, track->shown_error);
    return state;
}

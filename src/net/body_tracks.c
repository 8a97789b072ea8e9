#include "net/body_tracks.h"

#include <math.h>
#include <string.h>

enum { MOST_TRACKS = 1 << 17, FORGOTTEN_AFTER = 60 * TICKS_PER_SECOND };

// Ticks.
#define LONGEST_INTERVAL 90.0
#define MOST_EXTRAPOLATED 6.0
#define MOST_HASTE 0.3       // by which a track's time runs faster or slower than the clock
#define JUMP_DISTANCE 200.0F // units that no velocity explains

typedef struct {
    uint64_t tick;
    uint32_t snapshot; // zero: it is no baseline
    BodySteps steps;
    EntityMotion motion;
} Sample;

struct BodyTrack {
    uint32_t index, count;
    Sample samples[BODY_BASELINES + 1]; // the newest first. One may be added where a rest ended
    double interval, shown_tick;
    bool is_playing;
};

void body_tracks_free(BodyTracks *tracks)
{
    array_free(&tracks->tracks);
    map_free(&tracks->by_index);
}

static void add_sample(BodyTrack *track, Sample sample)
{
    track->count += track->count < COUNT_OF(track->samples);
    memmove(track->samples + 1, track->samples, (track->count - 1) * sizeof sample);
    track->samples[0] = sample;
}

static bool resolve(const BodyTrack *track, const BodyNews *news, Sample *sample)
{
    const BodySteps *baseline = news->age ? NULL : &(BodySteps){{{{0}}}};
    for (uint32_t i = 0; i < track->count && !baseline; i++)
        if (track->samples[i].snapshot && track->samples[i].snapshot == sample->snapshot - news->age)
            baseline = &track->samples[i].steps;
    if (!baseline)
        return false;
    sample->steps = body_news_result(news, baseline);
    sample->motion = motion_of_steps(&sample->steps);
    return true;
}

static void take_news(BodyTracks *tracks, const BodyNews *news, const Players *snapshot)
{
    if (map_get(&tracks->by_index, news->index) == MAP_NONE) {
        if (tracks->tracks.count >= MOST_TRACKS)
            return;
        map_put(&tracks->by_index, news->index, (uint32_t)tracks->tracks.count);
        array_push(&tracks->tracks, (BodyTrack){.index = news->index});
    }
    BodyTrack *track = &tracks->tracks.items[map_get(&tracks->by_index, news->index)];
    Sample sample = {snapshot->tick, news->rests ? 0 : snapshot->number,
                     .motion = {.pose = news->exact, .is_asleep = true}};
    if (!news->rests && !resolve(track, news, &sample))
        return;
    const double gap = fmin((double)(snapshot->tick - track->samples[0].tick), LONGEST_INTERVAL);
    if (track->is_playing) {
        track->interval = fmax(gap, 0.8 * track->interval + 0.2 * gap);
    } else {
        track->interval = tracks->beat;
        track->shown_tick = 0;
        if (track->count && gap > tracks->beat)
            add_sample(track,
                       (Sample){snapshot->tick - (uint64_t)tracks->beat, .motion = track->samples[0].motion});
    }
    add_sample(track, sample);
    tracks->playing += !track->is_playing;
    track->is_playing = true;
}

void body_tracks_take(BodyTracks *tracks, const Players *snapshot)
{
    const float gap = (float)(snapshot->tick - tracks->tick);
    tracks->beat = tracks->tick ? float_min(tracks->beat, gap) : 3;
    tracks->tick = snapshot->tick;
    for (size_t i = 0; i < snapshot->bodies.count; i++)
        take_news(tracks, &snapshot->bodies.items[i], snapshot);
}

static Pose coasted(EntityMotion motion, float seconds)
{
    return (Pose){vec3_add_scaled(motion.pose.position, motion.velocity, seconds),
                  quat_mul(quat_of_turn(vec3_scale(motion.angular_velocity, seconds)),
                           quat_normalize(motion.pose.rotation))};
}

// Each end is carried on by its own velocities, and the two are blended. So a wheel may turn many times
// between them. Velocities count only as far as the way that was gone bears them out, or a bounce would swing
// wide.
static EntityMotion between(const Sample *from, const Sample *to, double tick)
{
    const float span = (float)(to->tick - from->tick) / TICKS_PER_SECOND,
                share = (float)((tick - (double)from->tick) / (double)(to->tick - from->tick));
    EntityMotion a = from->motion, b = to->motion;
    const float way = vec3_length(vec3_sub(b.pose.position, a.pose.position));
    if (way > JUMP_DISTANCE + span * (vec3_length(a.velocity) + vec3_length(b.velocity)))
        return a;
    a.velocity = vec3_no_longer_than(a.velocity, 2 * way / span);
    b.velocity = vec3_no_longer_than(b.velocity, 2 * way / span);
    return (EntityMotion){pose_between(coasted(a, share * span), coasted(b, (share - 1) * span), share),
                          vec3_lerp(a.velocity, b.velocity, share),
                          vec3_lerp(a.angular_velocity, b.angular_velocity, share), false};
}

static EntityMotion motion_at(const BodyTrack *track, double tick)
{
    uint32_t older = 0;
    while (older + 1 < track->count && (double)track->samples[older].tick > tick)
        older++;
    const Sample *sample = &track->samples[older];
    if ((double)sample->tick >= tick || (!older && sample->motion.is_asleep))
        return sample->motion;
    if (older)
        return between(sample, sample - 1, tick);
    EntityMotion motion = sample->motion;
    motion.pose =
        coasted(motion, (float)(fmin(tick - (double)sample->tick, MOST_EXTRAPOLATED) / TICKS_PER_SECOND));
    return motion;
}

static void play(BodyTracks *tracks, BodyTrack *track, double safe_tick, double ticks)
{
    const double behind = safe_tick - track->interval - (track->shown_tick + ticks);
    track->shown_tick += ticks + (fabs(behind) > 2 * LONGEST_INTERVAL || track->shown_tick == 0
                                      ? behind
                                      : fmin(fmax(behind, -MOST_HASTE * ticks), MOST_HASTE * ticks));
    if (track->samples[0].motion.is_asleep && track->shown_tick >= (double)track->samples[0].tick) {
        track->is_playing = false;
        tracks->playing--;
    }
}

static void forget(BodyTracks *tracks, size_t at)
{
    tracks->playing -= tracks->tracks.items[at].is_playing;
    map_remove(&tracks->by_index, tracks->tracks.items[at].index);
    array_remove_unordered(&tracks->tracks, at);
    if (at < tracks->tracks.count)
        map_put(&tracks->by_index, tracks->tracks.items[at].index, (uint32_t)at);
}

void body_tracks_show(BodyTracks *tracks, World *world, double safe_tick, double ticks)
{
    const bool is_patched = tracks->world_revision != world_revision(world);
    tracks->world_revision = world_revision(world);
    for (size_t i = tracks->playing || is_patched ? tracks->tracks.count : 0; i-- > 0;) {
        BodyTrack *track = &tracks->tracks.items[i];
        if (!track->is_playing && !is_patched)
            continue;
        const Entity *entity = world_entity(world, track->index);
        if (!track->count || (!entity && tracks->tick - track->samples[0].tick > FORGOTTEN_AFTER)) {
            forget(tracks, i);
            continue;
        }
        if (track->is_playing)
            play(tracks, track, safe_tick, ticks);
        const EntityMotion motion = motion_at(track, track->shown_tick);
        if (entity && (!poses_equal(entity->pose, motion.pose) || entity->is_asleep != motion.is_asleep))
            world_move_entity(world, track->index, motion);
    }
}

void body_tracks_show_again(BodyTracks *tracks)
{
    tracks->world_revision = UINT64_MAX;
}

bool body_tracks_newest(const BodyTracks *tracks, uint32_t entity_index, EntityMotion *out)
{
    const uint32_t at = map_get(&tracks->by_index, entity_index);
    const BodyTrack *track = at == MAP_NONE ? NULL : &tracks->tracks.items[at];
    if (!track || !track->count)
        return false;
    *out = track->samples[0].motion;
    return out->is_asleep || track->samples[0].tick == tracks->tick;
}

#include "net/body_tracks.h"

#include "net/train_track.h"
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
    TrainTrack *train; // of which this is the first entity, or NULL
    uint64_t told_at;  // of that
};

void body_tracks_free(BodyTracks *tracks)
{
    for (size_t i = 0; i < tracks->tracks.count; i++)
        train_track_destroy(tracks->tracks.items[i].train);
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

static BodyTrack *find_track(const BodyTracks *tracks, uint32_t index)
{
    const uint32_t at = map_get(&tracks->by_index, index);
    return at == MAP_NONE ? NULL : &tracks->tracks.items[at];
}

// NULL if there are too many.
static BodyTrack *make_track(BodyTracks *tracks, uint32_t index)
{
    if (!find_track(tracks, index) && tracks->tracks.count < MOST_TRACKS) {
        map_put(&tracks->by_index, index, (uint32_t)tracks->tracks.count);
        array_push(&tracks->tracks, (BodyTrack){.index = index});
    }
    return find_track(tracks, index);
}

static void take_sample(BodyTracks *tracks, BodyTrack *track, Sample sample)
{
    if (track->count && sample.tick <= track->samples[0].tick)
        return;
    const double gap = fmin((double)(sample.tick - track->samples[0].tick), LONGEST_INTERVAL);
    if (track->is_playing) {
        track->interval = fmax(gap, 0.8 * track->interval + 0.2 * gap);
    } else {
        track->interval = tracks->beat;
        track->shown_tick = 0;
        if (track->count && gap > tracks->beat)
            add_sample(track,
                       (Sample){sample.tick - (uint64_t)tracks->beat, .motion = track->samples[0].motion});
    }
    add_sample(track, sample);
    tracks->playing += !track->is_playing;
    track->is_playing = true;
}

static void take_news(BodyTracks *tracks, const BodyNews *news, const Players *snapshot)
{
    BodyTrack *track = make_track(tracks, news->index);
    Sample sample = {snapshot->tick, news->rests ? 0 : snapshot->number,
                     .motion = {.pose = news->exact, .is_asleep = true}};
    if (track && (news->rests || resolve(track, news, &sample)))
        take_sample(tracks, track, sample);
}

// As the world shows them; or as they were last heard of, if `tracks` is given.
static void find_bases(const TrainShape *shape, const World *world, const BodyTracks *tracks,
                       EntityMotion *out)
{
    for (size_t i = 0; i < shape->links.count; i++) {
        if (shape->links.items[i].parent != NO_LINK)
            continue;
        const BodyTrack *track = tracks ? find_track(tracks, shape->links.items[i].base) : NULL;
        const Entity *entity = world_entity(world, shape->links.items[i].base);
        out[i] = track && track->count ? track->samples[0].motion
                 : entity              ? entity_motion(entity)
                                       : (EntityMotion){.pose = pose_identity()};
        out[i].pose.rotation = quat_normalize(out[i].pose.rotation);
    }
}

// Each part gets a sample too, so that it goes on smoothly when its train rests, changes or ends.
static void take_train_news(BodyTracks *tracks, const World *world, const TrainNews *news, uint64_t tick)
{
    TrainTrack *train = find_track(tracks, news->key) ? find_track(tracks, news->key)->train : NULL;
    if (!train || !train_track_take(train, news, tick))
        return;
    const TrainShape *shape = train_track_shape(train);
    EntityMotion motions[TRAIN_MOST_LINKS];
    find_bases(shape, world, tracks, motions);
    if (!train_track_move(train, (double)tick, motions))
        return;
    for (size_t i = 0; i < shape->links.count; i++) {
        BodyTrack *track =
            shape->links.items[i].entity ? make_track(tracks, shape->links.items[i].entity) : NULL;
        if (track)
            take_sample(tracks, track, (Sample){tick, .motion = motions[i]});
    }
}

void body_tracks_take_train(BodyTracks *tracks, TrainShape *shape)
{
    BodyTrack *track = make_track(tracks, train_shape_key(shape));
    if (!track) {
        train_shape_free(shape);
        return;
    }
    train_track_destroy(track->train);
    track->train = train_track_create(*shape);
    track->told_at = tracks->tick;
    *shape = (TrainShape){0};
}

void body_tracks_take(BodyTracks *tracks, const World *world, const Players *snapshot)
{
    const float gap = (float)(snapshot->tick - tracks->tick);
    tracks->beat = tracks->tick ? float_min(tracks->beat, gap) : 3;
    tracks->tick = snapshot->tick;
    for (size_t i = 0; i < snapshot->bodies.count; i++)
        take_news(tracks, &snapshot->bodies.items[i], snapshot);
    for (size_t i = 0; i < snapshot->trains.count; i++)
        take_train_news(tracks, world, &snapshot->trains.items[i], snapshot->tick);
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
    train_track_destroy(tracks->tracks.items[at].train);
    tracks->playing -= tracks->tracks.items[at].is_playing;
    map_remove(&tracks->by_index, tracks->tracks.items[at].index);
    array_remove_unordered(&tracks->tracks, at);
    if (at < tracks->tracks.count)
        map_put(&tracks->by_index, tracks->tracks.items[at].index, (uint32_t)at);
}

// While its freedoms are known, they overrule its parts' own tracks, which would cut corners.
static void show_train(const BodyTrack *track, World *world)
{
    const TrainShape *shape = train_track_shape(track->train);
    const uint64_t newest = train_track_newest(track->train);
    EntityMotion motions[TRAIN_MOST_LINKS];
    find_bases(shape, world, NULL, motions);
    if ((track->shown_tick > (double)newest && track->samples[0].tick > newest) ||
        !train_track_move(track->train, fmin(track->shown_tick, (double)newest + MOST_EXTRAPOLATED), motions))
        return;
    for (size_t i = 0; i < shape->links.count; i++)
        if (world_entity(world, shape->links.items[i].entity))
            world_move_entity(world, shape->links.items[i].entity, motions[i]);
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
        const uint64_t heard_at = track->count ? track->samples[0].tick : track->told_at;
        if (!(track->count || track->train) || (!entity && tracks->tick - heard_at > FORGOTTEN_AFTER)) {
            forget(tracks, i);
            continue;
        }
        if (!track->count)
            continue;
        if (track->is_playing)
            play(tracks, track, safe_tick, ticks);
        const EntityMotion motion = motion_at(track, track->shown_tick);
        if (entity && (!poses_equal(entity->pose, motion.pose) || entity->is_asleep != motion.is_asleep))
            world_move_entity(world, track->index, motion);
    }
    for (size_t i = 0; tracks->playing && i < tracks->tracks.count; i++)
        if (tracks->tracks.items[i].train && tracks->tracks.items[i].is_playing)
            show_train(&tracks->tracks.items[i], world);
}

void body_tracks_show_again(BodyTracks *tracks)
{
    tracks->world_revision = UINT64_MAX;
}

bool body_tracks_newest(const BodyTracks *tracks, uint32_t entity_index, EntityMotion *out)
{
    const BodyTrack *track = find_track(tracks, entity_index);
    if (!track || !track->count)
        return false;
    *out = track->samples[0].motion;
    return out->is_asleep || track->samples[0].tick == tracks->tick;
}

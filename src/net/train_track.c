#include "net/train_track.h"

#include "world/avatar.h"
#include "world/limits.h"

#include <string.h>

enum { KEPT = 12 };

struct TrainTrack {
    TrainShape shape;
    size_t count;
    uint64_t ticks[KEPT]; // the newest first
    double *values;       // for each: its amounts, and then its speeds
};

static double *values_at(const TrainTrack *track, size_t sample)
{
    return track->values + 2 * sample * track->shape.freedoms.count;
}

TrainTrack *train_track_create(TrainShape shape)
{
    TrainTrack *track = NEW(TrainTrack);
    *track = (TrainTrack){shape, .values = NEW_ARRAY(double, (size_t)2 * KEPT * shape.freedoms.count)};
    return track;
}

void train_track_destroy(TrainTrack *track)
{
    if (!track)
        return;
    train_shape_free(&track->shape);
    free(track->values);
    free(track);
}

const TrainShape *train_track_shape(const TrainTrack *track)
{
    return &track->shape;
}

bool train_track_take(TrainTrack *track, const TrainNews *news, uint64_t tick)
{
    if (news->serial != (uint16_t)track->shape.serial || news->count != track->shape.freedoms.count ||
        (track->count && tick <= track->ticks[0]))
        return false;
    track->count += track->count < KEPT;
    memmove(track->ticks + 1, track->ticks, (track->count - 1) * sizeof tick);
    memmove(values_at(track, 1), track->values, (track->count - 1) * 2 * news->count * sizeof(double));
    track->ticks[0] = tick;
    memcpy(track->values, news->amounts, news->count * sizeof(double));
    memcpy(track->values + news->count, news->speeds, news->count * sizeof(double));
    return true;
}

uint64_t train_track_newest(const TrainTrack *track)
{
    return track->ticks[0];
}

// As bodies are: each end is carried on by as much of its speed as the way bears out, and the two are
// blended.
static void blend(const TrainTrack *track, size_t older, double tick, double *out)
{
    const size_t count = track->shape.freedoms.count;
    const double *from = values_at(track, older), *to = values_at(track, older ? older - 1 : 0);
    const double past = (tick - (double)track->ticks[older]) / TICKS_PER_SECOND,
                 span =
                     older ? (double)(track->ticks[older - 1] - track->ticks[older]) / TICKS_PER_SECOND : 1,
                 share = older ? past / span : 0;
    for (size_t i = 0; i < count; i++) {
        const double most = older ? 2 * fabs(to[i] - from[i]) / span : INFINITY,
                     first = fmin(fmax(from[count + i], -most), most),
                     last = fmin(fmax(to[count + i], -most), most);
        out[i] = (from[i] + first * past) * (1 - share) + (to[i] + last * (past - span)) * share;
        out[count + i] = first * (1 - share) + last * share;
    }
}

bool train_track_move(const TrainTrack *track, double tick, EntityMotion *motions)
{
    size_t older = 0;
    while (older < track->count && (double)track->ticks[older] > tick)
        older++;
    if (older == track->count)
        return false;
    double values[2 * TRAIN_MOST_SENT_FREEDOMS];
    blend(track, older, tick, values);
    train_move(&track->shape, values, values + track->shape.freedoms.count, motions);
    bool is_sound = true;
    for (size_t i = 0; i < track->shape.links.count; i++)
        is_sound &=
            vec3_length(motions[i].pose.position) < LIMIT_COORDINATE && vec3_is_finite(motions[i].velocity);
    return is_sound;
}

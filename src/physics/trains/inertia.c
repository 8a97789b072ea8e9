// A train's poses, inertia and momenta, link by link and by its freedoms.
#include "physics/mass.h"
#include "physics/trains/inside.h"

#include <string.h>

void train_place(Train *train)
{
    for (uint32_t i = 0; i < train->count; i++) {
        const TrainLink *link = &train->plan.links.items[i];
        Member *member = &train->members[i];
        const bool is_based = link->parent == NO_LINK && !train->is_loose;
        const Pose frame = train->posture.frames[i] =
            pose_mul(is_based ? member->base : train->members[member->parent].pose, link->frame);
        member->travel = train->shape.offsets[i] + link_share(train->whole.freedoms, i, train->amounts);
        member->pose = link_pose(link, frame, member->travel);
    }
    for (uint32_t i = 0; i <= train->count; i++)
        train->members[i].centre =
            precise_of(pose_apply(train->members[i].pose, train->members[i].mass.centre));
    for (size_t i = 0; i < train->plan.parts.count; i++) {
        const uint32_t link = train->plan.parts.items[i].link;
        if (link != NO_LINK || train->is_loose)
            train->posture.grids[i] = train->members[link == NO_LINK ? train->count : link].pose;
    }
}

// The share of one pair of links, of which the second carries the first or is it.
static void add_mass(Reduction *reduction, uint32_t link, uint32_t bearer, double mass)
{
    const size_t size = reduction->freedoms.count;
    const double *own = ratios_of(reduction->freedoms, link), *other = ratios_of(reduction->freedoms, bearer);
    for (size_t row = 0; row < size; row++)
        for (size_t column = 0; own[row] != 0 && column < size; column++) {
            reduction->mass[row * size + column] += mass * own[row] * other[column];
            reduction->mass[column * size + row] += link == bearer ? 0 : mass * own[row] * other[column];
        }
}

static void reduce(const Train *train, Reduction *reduction, bool root_gives)
{
    const size_t size = reduction->freedoms.count;
    memset(reduction->mass, 0, size * size * sizeof(double));
    memset(reduction->momenta, 0, size * sizeof(Screw));
    for (uint32_t i = 0; i < train->count; i++) {
        const Screw momentum = inertia_momentum(&train->members[i].carried, train->members[i].way);
        for (uint32_t at = i; at != train->count; at = train->members[at].parent)
            add_mass(reduction, i, at, screw_dot(train->members[at].way, momentum));
        for (size_t way = 0; way < size; way++)
            reduction->momenta[way] =
                screw_add_scaled(reduction->momenta[way], momentum, ratios_of(reduction->freedoms, i)[way]);
    }
    for (size_t row = 0; root_gives && row < size; row++) {
        reduction->recoils[row] = inertia_motion(&train_root(train)->carried, reduction->momenta[row]);
        for (size_t column = 0; column < size; column++)
            reduction->mass[row * size + column] -=
                screw_dot(reduction->recoils[row], reduction->momenta[column]);
    }
}

void train_weigh(Train *train)
{
    for (uint32_t i = 0; i <= train->count; i++) {
        Member *member = &train->members[i];
        member->own = member->carried =
            member->body == NO_LINK ? (Inertia){0} : inertia_of(mass_moved(member->mass, member->pose));
    }
    for (uint32_t i = train->count; i-- > 0;) {
        Member *member = &train->members[i];
        const Pose frame = train->posture.frames[i];
        member->way = train->plan.links.items[i].slides
                          ? (Screw){.linear = precise_of(quat_rotate(frame.rotation, vec3(1, 0, 0)))}
                          : screw_through(precise_of(frame.position), (Precise){0},
                                          precise_of(quat_rotate(frame.rotation, vec3(0, 0, 1))));
        inertia_add(&train->members[member->parent].carried, &member->carried);
    }
    reduce(train, &train->whole, train->is_loose);
    for (size_t i = 0; i < train->worms.count; i++)
        reduce(train, &train->worms.items[i].alone, false);
}

void train_gather(Train *train)
{
    for (uint32_t i = 0; i <= train->count; i++)
        train->members[i].momentum = inertia_momentum(&train->members[i].own, train->members[i].motion);
    for (uint32_t i = train->count; i-- > 0;) {
        Member *parent = &train->members[train->members[i].parent];
        parent->momentum = screw_add_scaled(parent->momentum, train->members[i].momentum, 1);
    }
}

void train_spread(Train *train, Screw root, const double *speeds)
{
    train_root(train)->motion = root;
    for (uint32_t i = 0; i < train->count; i++) {
        Member *member = &train->members[i];
        member->motion = screw_add_scaled(train->members[member->parent].motion, member->way,
                                          link_share(train->whole.freedoms, i, speeds));
    }
}

void reduce_momenta(const Train *train, const Reduction *reduction, const double *impulses, Screw root,
                    double *restrict out)
{
    for (size_t way = 0; way < reduction->freedoms.count; way++)
        out[way] = -screw_dot(reduction->recoils[way], root);
    for (uint32_t i = 0; i < train->count; i++)
        for (size_t way = 0; way < reduction->freedoms.count; way++)
            out[way] += ratios_of(reduction->freedoms, i)[way] * impulses[i];
}

Screw root_motion(const Train *train, Screw momentum, const double *speeds)
{
    if (!train->is_loose)
        return (Screw){0};
    Screw motion = inertia_motion(&train_root(train)->carried, momentum);
    for (size_t way = 0; way < train->whole.freedoms.count; way++)
        motion = screw_add_scaled(motion, train->whole.recoils[way], -speeds[way]);
    return motion;
}

void speeds_for(const Train *train, const double *impulses, Screw root, double *out)
{
    const size_t size = train->whole.freedoms.count;
    double *factor = memcpy(train->whole.balance.factor, train->whole.mass, size * size * sizeof(double));
    reduce_momenta(train, &train->whole, impulses, root, out);
    matrix_factor(factor, size);
    matrix_solve(factor, size, out);
}

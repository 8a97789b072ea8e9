// Makes a train, and finds where it stands.
#include "physics/trains/inside.h"

// A link that is off by less is where the train has it: radians; units.
#define SAME_SPIN 2e-3
#define SAME_SLIDE 0.05

static Pose local_pose(const Train *train, Whereabouts whereabouts, GridId grid)
{
    const Pose pose = whereabouts.pose_of(whereabouts.context, grid);
    return (Pose){precise_round(precise_sub(precise_of(pose.position), train->origin)),
                  quat_normalize(pose.rotation)};
}

// A wheel's slide, steering and spin are all read from the wheel.
static double travel_of(const Train *train, Whereabouts whereabouts, uint32_t index)
{
    const TrainLink *links = train->plan.links.items;
    uint32_t first = index, last = index;
    while (links[first].parent != NO_LINK && !links[links[first].parent].entity)
        first--;
    while (!links[last].entity)
        last++;
    Pose offset = pose_mul(
        pose_inverse(pose_mul(local_pose(train, whereabouts, links[first].base), links[first].frame)),
        pose_mul(local_pose(train, whereabouts, links[last].entity), pose_inverse(links[last].rest)));
    const Vec3 axle = quat_rotate(offset.rotation, vec3(0, 0, 1));
    const float steer = first == last ? 0 : atan2f(-axle.y, axle.z);
    offset.rotation = quat_mul(quat_about(vec3(1, 0, 0), -steer), offset.rotation);
    return links[index].slides ? offset.position.x : index == last ? travel_toward(offset).spin : steer;
}

void train_stand(Train *train, Whereabouts whereabouts)
{
    const Drivetrain *plan = &train->plan;
    train->origin = precise_of(
        whereabouts
            .pose_of(whereabouts.context, train->is_loose ? plan->root : train_shape_key(&train->shape))
            .position);
    train_root(train)->pose = train->is_loose ? local_pose(train, whereabouts, plan->root) : pose_identity();
    for (size_t i = 0; i < plan->parts.count; i++)
        train->posture.grids[i] = local_pose(train, whereabouts, plan->parts.items[i].grid);
    bool has_moved = false;
    for (uint32_t i = 0; i < train->count; i++) {
        Member *member = &train->members[i];
        member->base = local_pose(train, whereabouts, plan->links.items[i].base);
        member->travel = travel_of(train, whereabouts, i);
        const double off =
            member->travel - train->shape.offsets[i] - link_share(train->whole.freedoms, i, train->amounts);
        has_moved |= plan->links.items[i].slides ? fabs(off) > SAME_SLIDE
                                                 : fabs(remainder(off, FULL_TURN)) > SAME_SPIN;
    }
    for (size_t i = 0; has_moved && i < train->whole.freedoms.count; i++)
        train->amounts[i] = 0;
    for (uint32_t i = 0; has_moved && i < train->count; i++)
        train->shape.offsets[i] = train->members[i].travel;
    train->shape.serial = has_moved ? ++*train->serials : train->shape.serial;
    train_interlock(train);
}

Train *train_create(Space *space, Drivetrain plan, const TrainBody *bodies, uint32_t *serials,
                    const Train *older, Whereabouts whereabouts)
{
    const uint32_t count = (uint32_t)plan.links.count;
    Train *train = NEW(Train);
    *train = (Train){space,
                     .plan = plan,
                     .shape = {plan.links, .offsets = NEW_ARRAY(double, count)},
                     .count = count,
                     .members = NEW_ARRAY(Member, count + 1),
                     .is_loose = plan.root != GRID_MAIN,
                     .posture = {NEW_ARRAY(Pose, count), NEW_ARRAY(Pose, plan.parts.count)}};
    train->serials = serials;
    BodyId ids[TRAIN_MOST_LINKS + 1];
    uint32_t yoked = 0;
    bool has_wheels = false;
    for (uint32_t i = 0; i <= count; i++) {
        const bool has_body = i < count ? plan.links.items[i].entity != 0 : train->is_loose;
        train->members[i] =
            (Member){i < count && plan.links.items[i].parent != NO_LINK ? plan.links.items[i].parent : count,
                     has_body ? yoked : NO_LINK, has_body ? bodies[i].mass : (Mass){0},
                     .axis = {.least = -INFINITY, .most = INFINITY}};
        has_wheels |= i < count && !has_body;
        if (has_body)
            ids[yoked++] = bodies[i].id;
    }
    train_regear(train, older);
    train_stand(train, whereabouts);
    train->yoke = yoke_create(space, ids, yoked, (YokeOwner){train, train_begin, train_solve, train_settle},
                              has_wheels);
    return train;
}

void train_unyoke(Train *train)
{
    if (train->yoke)
        yoke_destroy(train->space, train->yoke);
    train->yoke = NULL;
}

void train_destroy(Train *train)
{
    train_unyoke(train);
    train_free_gearing(train);
    drivetrain_free(&train->plan);
    free(train->shape.offsets);
    free(train->members);
    posture_free(&train->posture);
    free(train);
}

void train_drive(Train *train, uint32_t link, TieAxis axis)
{
    train->members[link].axis = axis;
}

const TrainShape *train_shape(const Train *train)
{
    return &train->shape;
}

const double *train_amounts(const Train *train)
{
    return train->amounts;
}

const double *train_speeds(const Train *train)
{
    return train->whole.speeds;
}

Pose train_pose(const Train *train, uint32_t link)
{
    const Pose pose = train->members[link == NO_LINK ? train->count : link].pose;
    return (Pose){precise_round(precise_add(train->origin, precise_of(pose.position))), pose.rotation};
}

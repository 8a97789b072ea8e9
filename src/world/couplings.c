// What each kind of coupling asks of a train's links.
#include "world/drivetrain.h"

#define PARALLEL 0.999F // the least cosine
#define COAXIAL 0.3F    // units
#define LEAST_FACTOR 0.02

Posture posture_of(const Drivetrain *train, const World *world, Whereabouts whereabouts)
{
    const Posture posture = {NEW_ARRAY(Pose, train->links.count), NEW_ARRAY(Pose, train->parts.count)};
    for (size_t i = 0; i < train->links.count; i++) {
        const TrainLink *link = &train->links.items[i];
        const bool is_a_hub =
            link->entity && link->parent != NO_LINK && !train->links.items[link->parent].entity;
        const bool steers = !link->entity && !link->slides;
        posture.frames[i] =
            is_a_hub
                ? pose_mul(pose_by(whereabouts, world, link->entity), pose_inverse(link->rest))
                : pose_mul(steers ? posture.frames[link->parent] : pose_by(whereabouts, world, link->base),
                           link->frame);
    }
    for (size_t i = 0; i < train->parts.count; i++)
        posture.grids[i] = pose_by(whereabouts, world, train->parts.items[i].grid);
    return posture;
}

void posture_free(Posture *posture)
{
    free(posture->frames);
    free(posture->grids);
}

static Gear gear_in_posture(const Drivetrain *train, Posture posture, uint32_t part)
{
    Gear gear = train->parts.items[part].gear;
    gear.pose = pose_mul(posture.grids[part], gear.pose);
    return gear;
}

static bool find_bites(const Coupling *coupling, const Gear gears[2], Bite out[2])
{
    return coupling->kind == COUPLING_MESH
               ? gears_mesh(&gears[0], &gears[1], out)
               : belt_run(&gears[0], &gears[1], coupling->kind == COUPLING_CROSSED_BELT, 1, out);
}

bool coupling_holds(const Drivetrain *train, const Coupling *coupling, Posture posture)
{
    const Gear gears[] = {gear_in_posture(train, posture, coupling->parts[0]),
                          gear_in_posture(train, posture, coupling->parts[1])};
    Bite bites[2];
    return coupling->kind >= COUPLING_CV_JOINT || find_bites(coupling, gears, bites);
}

int coupling_worm(const Drivetrain *train, const Coupling *coupling)
{
    for (int end = 0; end < 2 && coupling->kind == COUPLING_MESH; end++)
        if (train->parts.items[coupling->parts[end]].gear.form == GEAR_WORM)
            return end;
    return -1;
}

// One that has too many is not engaged.
static void add_term(Coupling *coupling, uint32_t link, int end, double factor)
{
    coupling->is_engaged &= factor == 0 || coupling->term_count < COUPLING_MOST_TERMS;
    if (factor != 0 && coupling->is_engaged)
        coupling->terms[coupling->term_count++] = (Term){link, (uint8_t)end, factor};
}

static Vec3 axis_of(Pose frame)
{
    return quat_rotate(frame.rotation, vec3(0, 0, 1));
}

static bool turns_about(Pose frame, const Gear *gear)
{
    return gear->form != GEAR_RACK && fabsf(vec3_dot(axis_of(frame), gear_axis(gear))) > PARALLEL &&
           vec3_length(vec3_cross(axis_of(frame), vec3_sub(gear->pose.position, frame.position))) < COAXIAL;
}

// Units that a radian about that frame's Z moves the bite along its tangent.
static float lever_of(Pose frame, const Bite *bite)
{
    const Vec3 axis = axis_of(frame);
    return vec3_dot(bite->tangent, vec3_cross(axis, vec3_sub(bite->point, frame.position))) -
           vec3_dot(bite->tangent, bite->lead) * vec3_dot(axis, vec3_normalize(bite->lead));
}

// What turns about either part's own axis is counted in whole teeth, so that nothing ever drifts.
static double teeth_for(const TrainLink *link, Pose frame, const Gear gears[2], const Bite bites[2], int end,
                        bool *may_change)
{
    for (int each = 0; each < 2 && !link->slides; each++)
        if (turns_about(frame, &gears[end ^ each]))
            return copysignf(gear_teeth(&gears[end ^ each]), lever_of(frame, &bites[end ^ each])) / FULL_TURN;
    *may_change = true;
    const float along = vec3_dot(bites[end].tangent, quat_rotate(frame.rotation, vec3(1, 0, 0)));
    const double units = !link->slides             ? lever_of(frame, &bites[end])
                         : fabsf(along) > PARALLEL ? copysignf(1, along)
                                                   : along;
    return fabs(units) < LEAST_FACTOR * (link->slides ? 1 : 10) ? 0 : units / RACK_PITCH;
}

// Walks up from both parts to where their links meet. A parent is earlier than its child.
static void measure_bites(const Drivetrain *train, Coupling *coupling, Posture posture)
{
    const Gear gears[] = {gear_in_posture(train, posture, coupling->parts[0]),
                          gear_in_posture(train, posture, coupling->parts[1])};
    Bite bites[2] = {0};
    uint32_t at[] = {train->parts.items[coupling->parts[0]].link,
                     train->parts.items[coupling->parts[1]].link};
    coupling->is_engaged = find_bites(coupling, gears, bites);
    coupling->misfit =
        coupling->kind == COUPLING_MESH ? remainderf(bites[0].phase - bites[1].phase - 0.5F, 1) : 0;
    while (at[0] != at[1]) {
        const int end = at[0] == NO_LINK || (at[1] != NO_LINK && at[1] > at[0]);
        const TrainLink *link = &train->links.items[at[end]];
        add_term(coupling, at[end], end,
                 (end ? -1 : 1) *
                     teeth_for(link, posture.frames[at[end]], gears, bites, end, &coupling->may_change));
        at[end] = link->parent;
    }
}

// The turning of a shaft about its part's Z: that of its joint, and of any that it stands on in line.
static void add_shaft(const Drivetrain *train, Coupling *coupling, Posture posture, int end, double factor)
{
    const Gear gear = gear_in_posture(train, posture, coupling->parts[end]);
    for (uint32_t at = train->parts.items[coupling->parts[end]].link; at != NO_LINK;
         at = train->links.items[at].parent) {
        if (train->links.items[at].slides)
            continue;
        if (!turns_about(posture.frames[at], &gear))
            return;
        add_term(coupling, at, end,
                 copysign(1, vec3_dot(axis_of(posture.frames[at]), gear_axis(&gear))) * factor / FULL_TURN);
        if (coupling->kind != COUPLING_CV_JOINT) // a differential's joints are on its own grid
            return;
    }
}

void coupling_measure(const Drivetrain *train, Coupling *coupling, Posture posture)
{
    coupling->term_count = 0;
    coupling->may_change = false;
    coupling->is_engaged = true;
    if (coupling->kind < COUPLING_CV_JOINT) {
        measure_bites(train, coupling, posture);
    } else {
        add_shaft(train, coupling, posture, 0, 1);
        add_shaft(train, coupling, posture, 1, coupling->kind == COUPLING_DIFFERENTIAL ? 1 : -1);
        if (coupling->kind == COUPLING_DIFFERENTIAL)
            add_shaft(train, coupling, posture, 2, -2.0 / coupling->ratio);
    }
}

Coupling part_motion(const Drivetrain *train, Posture posture, uint32_t part)
{
    Coupling motion = {COUPLING_CV_JOINT, {part}, .is_engaged = true};
    const uint32_t link = train->parts.items[part].link;
    if (train->parts.items[part].gear.form != GEAR_RACK)
        add_shaft(train, &motion, posture, 0, 1);
    else if (link != NO_LINK && train->links.items[link].slides)
        add_term(&motion, link, 0, 1.0 / RACK_PITCH);
    return motion;
}

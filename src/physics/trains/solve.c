// Gives a train's bodies the velocities that its couplings and drives leave of their momenta.
#include "physics/trains/inside.h"

// Times a link's own inertia. What is rigid yields to the rest, and makes that up in the next step.
#define HARD 1e9
#define RIGID 1e6
#define MOST_SLIDE (0.9 * MOST_BODY_SPEED)
// Out of a limit: the share of the way in a step, and the most radians or units a second.
#define RETURN_SHARE 0.2
#define MOST_RETURN_SPIN 2.0
#define MOST_RETURN_SLIDE 40.0
// Since it was last solved, in units and radians a second.
#define SLIGHT_SLIDE 0.02F
#define SLIGHT_SPIN 0.002F
#define WORM_DRAG 20.0 // radians a second squared

// About the inertia that is felt along it. Zero if it cannot move.
static double inertia_along(const Reduction *reduction, const double *along)
{
    const size_t size = reduction->freedoms.count;
    double give = 0;
    for (size_t i = 0; i < size; i++)
        give += along[i] * along[i] / reduction->mass[i * size + i];
    return give > 1e-200 ? 1 / give : 0;
}

static void set(Drive *drive, double stiffness, double target, double least, double most)
{
    *drive = (Drive){drive->along, stiffness, target, least, most, drive->bound};
}

static double speed_to_limit(double room, bool slides)
{
    return room >= 0
               ? fmin(room / TRAIN_STEP, slides ? MOST_SLIDE : MOST_SHAFT_SPIN)
               : fmax(RETURN_SHARE * room / TRAIN_STEP, slides ? -MOST_RETURN_SLIDE : -MOST_RETURN_SPIN);
}

// The spring is implicit, so any stiffness is stable. The limits look a step ahead, and also cap the speed.
static void set_drives(const Member *member, bool slides, double inertia, Drive drives[DRIVES_OF_A_LINK])
{
    const TieAxis *axis = &member->axis;
    const bool is_locked = axis->least == axis->most;
    const double middle = isinf(axis->most) ? 0 : (axis->least + axis->most) / 2.0,
                 travel = slides ? member->travel : middle + remainder(member->travel - middle, FULL_TURN),
                 hardness = TRAIN_STEP * (axis->damping + TRAIN_STEP * axis->stiffness),
                 strength = axis->strength * TRAIN_STEP;
    set(&drives[DRIVE_SPRING], is_locked ? 0 : hardness,
        hardness > 0 ? TRAIN_STEP * axis->stiffness * (axis->rest - travel) / hardness : 0, -INFINITY,
        INFINITY);
    if (is_locked)
        set(&drives[DRIVE_MOTOR], RIGID * inertia,
            copysign(speed_to_limit(fabs(middle - travel), slides), middle - travel), -INFINITY, INFINITY);
    else
        set(&drives[DRIVE_MOTOR], strength > 0 ? HARD * inertia : 0, axis->speed, -strength, strength);
    set(&drives[DRIVE_LOWER], HARD * inertia,
        -speed_to_limit(is_locked ? INFINITY : travel - axis->least, slides), 0, INFINITY);
    set(&drives[DRIVE_UPPER], HARD * inertia,
        speed_to_limit(is_locked ? INFINITY : axis->most - travel, slides), -INFINITY, 0);
}

static Drive *drives_of(const Reduction *reduction, size_t link)
{
    return reduction->balance.drives + link * DRIVES_OF_A_LINK;
}

static void begin(const Train *train, Reduction *reduction)
{
    balance_begin(&reduction->balance);
    for (uint32_t i = 0; i < train->count; i++)
        set_drives(&train->members[i], train->plan.links.items[i].slides,
                   inertia_along(reduction, ratios_of(reduction->freedoms, i)), drives_of(reduction, i));
}

void train_begin(void *context)
{
    Train *train = context;
    train->is_solved = train->has_moved = train->knows_loads = false;
    for (uint32_t i = 0; i < train->count; i++)
        train->members[i].applied = 0;
    begin(train, &train->whole);
    for (size_t i = 0; i < train->worms.count; i++) {
        Worm *worm = &train->worms.items[i];
        const double inertia = inertia_along(&worm->alone, worm->along_alone),
                     drag = inertia * WORM_DRAG * TRAIN_STEP,
                     hardness = HARD * inertia_along(&train->whole, worm->along);
        begin(train, &worm->alone);
        set(drives_of(&worm->alone, train->count), HARD * inertia, 0, -drag, drag);
        set(drives_of(&train->whole, train->count) + 2 * i, hardness, 0, 0, INFINITY);
        set(drives_of(&train->whole, train->count) + 2 * i + 1, hardness, 0, -INFINITY, 0);
    }
}

// The root moves as it last did: with no wheel it would not bear the load.
static void brake_worm(Train *train, size_t index, const double *impulses)
{
    Worm *worm = &train->worms.items[index];
    double momenta[TRAIN_MOST_LINKS], speed = 0;
    const Screw root = screw_through(train_root(train)->centre, precise_of(train_root(train)->velocity),
                                     precise_of(train_root(train)->spin));
    reduce_momenta(train, &worm->alone, impulses, (Screw){0}, momenta);
    for (size_t i = 0; i < worm->alone.freedoms.count; i++)
        momenta[i] -= screw_dot(root, worm->alone.momenta[i]);
    balance_solve(&worm->alone.balance, worm->alone.mass, momenta, worm->alone.speeds);
    for (size_t i = 0; i < worm->alone.freedoms.count; i++)
        speed += worm->along_alone[i] * worm->alone.speeds[i];
    drives_of(&train->whole, train->count)[2 * index].target = fmin(speed, 0);
    drives_of(&train->whole, train->count)[2 * index + 1].target = fmax(speed, 0);
}

static bool has_strayed(const YokedBody *body, const Member *member)
{
    const Vec3 velocity = vec3_sub(body->velocity, member->velocity),
               spin = vec3_sub(body->spin, member->spin);
    return vec3_dot(velocity, velocity) > SLIGHT_SLIDE * SLIGHT_SLIDE ||
           vec3_dot(spin, spin) > SLIGHT_SPIN * SLIGHT_SPIN;
}

// Returns whether any has changed more than slightly. Contacts never quite stop nudging them.
static bool take_velocities(Train *train, const YokedBody *bodies)
{
    bool has_changed = !train->is_solved;
    for (uint32_t i = 0; i <= train->count && !has_changed; i++) {
        const Member *member = &train->members[i];
        has_changed = member->body != NO_LINK && has_strayed(&bodies[member->body], member);
    }
    for (uint32_t i = 0; i <= train->count && has_changed; i++) {
        Member *member = &train->members[i];
        if (member->body != NO_LINK)
            member->motion = screw_through(member->centre, precise_of(bodies[member->body].velocity),
                                           precise_of(bodies[member->body].spin));
    }
    return has_changed;
}

void train_give_velocities(Train *train, YokedBody *bodies)
{
    for (uint32_t i = 0; i <= train->count; i++) {
        Member *member = &train->members[i];
        if (member->body == NO_LINK)
            continue;
        bodies[member->body].velocity = member->velocity =
            precise_round(screw_velocity_at(member->motion, member->centre));
        bodies[member->body].spin = member->spin = precise_round(member->motion.angular);
    }
}

bool train_solve(void *context, YokedBody *bodies)
{
    Train *train = context;
    if (!take_velocities(train, bodies))
        return false;
    train_gather(train);
    double impulses[TRAIN_MOST_LINKS], momenta[TRAIN_MOST_LINKS]; // without the train's own
    const uint32_t count = train->count;
    for (uint32_t i = 0; i < count; i++)
        impulses[i] =
            screw_dot(train->members[i].way, train->members[i].momentum) - train->members[i].applied;
    for (size_t i = 0; i < train->worms.count; i++)
        brake_worm(train, i, impulses);
    const Screw whole = train_root(train)->momentum;
    reduce_momenta(train, &train->whole, impulses, whole, momenta);
    balance_solve(&train->whole.balance, train->whole.mass, momenta, train->whole.speeds);
    train_spread(train, root_motion(train, whole, train->whole.speeds), train->whole.speeds);
    train_gather(train);
    for (uint32_t i = 0; i < count; i++)
        train->members[i].applied =
            screw_dot(train->members[i].way, train->members[i].momentum) - impulses[i];
    train_give_velocities(train, bodies);
    return train->is_solved = true;
}

void train_note_impulses(Train *train)
{
    const Reduction *whole = &train->whole;
    for (uint32_t i = 0; i < train->count; i++)
        for (int kind = 0; kind < DRIVES_OF_A_LINK; kind++)
            train->members[i].applied -=
                drive_impulse(drives_of(whole, i) + kind, whole->freedoms.count, whole->speeds);
    for (size_t i = 0; i < 2 * train->worms.count; i++) {
        const Coupling *coupling = &train->plan.couplings.items[train->worms.items[i / 2].coupling];
        const double impulse =
            drive_impulse(drives_of(whole, train->count) + i, whole->freedoms.count, whole->speeds);
        for (int term = 0; term < coupling->term_count; term++)
            train->members[coupling->terms[term].link].applied -= impulse * worm_share(train, coupling, term);
    }
}

// Moves a train on by a step, and by what contacts and ties have pushed its bodies.
#include "physics/trains/inside.h"

// What rounding alone may leave a body off by: radians; units, and as a share of its distance from the
// origin.
#define TURN_NOISE 2e-5F
#define SHIFT_NOISE 2e-4F
#define FLOAT_NOISE 3e-7F

static Precise mass_centre(const Train *train)
{
    Inertia sum = {0};
    for (const Member *member = train->members; member <= train_root(train); member++) {
        sum.kilograms += member->mass.kilograms;
        sum.moment = precise_add_scaled(sum.moment, member->centre, member->mass.kilograms);
    }
    return inertia_centre(&sum);
}

// A fast flywheel makes its frame nod quicker than steps can follow. So the frame turns by the spin that it
// will have after that turn, which damps the nod and keeps the precession.
static Precise steady_spin(const Member *root)
{
    const Precise centre = inertia_centre(&root->carried),
                  momentum =
                      precise_sub(root->momentum.angular, precise_cross(centre, root->momentum.linear));
    Tensor tensor = tensor_shifted(root->carried.tensor, -root->carried.kilograms, centre);
    const Precise own = tensor_apply(&tensor, root->motion.angular);
    for (int i = 0; i < 3; i++) {
        Precise axis = {0};
        axis.axis[i] = 1;
        tensor.columns[i] = precise_add_scaled(tensor.columns[i], precise_cross(momentum, axis), -TRAIN_STEP);
    }
    return tensor_solve(&tensor, own);
}

static void turn_root(Train *train, Precise turn)
{
    Pose *pose = &train_root(train)->pose;
    pose->rotation = quat_normalize(quat_mul(quat_of_turn(precise_round(turn)), pose->rotation));
}

// Its centre of mass stays where it is.
static void move_links(Train *train)
{
    const Precise centre = mass_centre(train);
    for (size_t i = 0; i < train->whole.freedoms.count; i++)
        train->amounts[i] += train->whole.speeds[i] * TRAIN_STEP;
    if (train->is_loose) {
        Pose *pose = &train_root(train)->pose;
        turn_root(train, precise_scale(steady_spin(train_root(train)), TRAIN_STEP));
        train_place(train);
        pose->position = vec3_add(pose->position, precise_round(precise_sub(centre, mass_centre(train))));
    }
    train_place(train);
    train_weigh(train);
}

// Twice its energy: as one rigid thing, and within itself.
static double outer_energy(const Train *train, Screw momentum)
{
    return train->is_loose ? screw_dot(inertia_motion(&train_root(train)->carried, momentum), momentum) : 0;
}

static double inner_energy(const Reduction *whole)
{
    const size_t size = whole->freedoms.count;
    double sum = 0;
    for (size_t i = 0; i < size * size; i++)
        sum += whole->speeds[i / size] * whole->mass[i] * whole->speeds[i % size];
    return sum;
}

// The origin goes with the centre of mass, so that the whole keeps its momenta exactly. That along a link
// changes only as the link's way does, which is taken at the middle of the step. No energy is gained.
static void advance(Train *train)
{
    const Member *root = train_root(train);
    double *speeds = train->whole.speeds;
    const Screw drift = {
        .linear = precise_scale(root->momentum.linear, train->is_loose ? 1 / root->carried.kilograms : 0)};
    train_spread(train, screw_add_scaled(root->motion, drift, -1), speeds);
    train_gather(train);
    Screw ways[TRAIN_MOST_LINKS], momenta[TRAIN_MOST_LINKS];
    for (uint32_t i = 0; i < train->count; i++) {
        ways[i] = train->members[i].way;
        momenta[i] = train->members[i].momentum;
    }
    const Screw whole = root->momentum;
    const double energy = outer_energy(train, whole) + inner_energy(&train->whole);

    train->origin = precise_add_scaled(train->origin, drift.linear, TRAIN_STEP);
    move_links(train);
    train_spread(train, root_motion(train, whole, speeds), speeds);
    train_gather(train);
    double impulses[TRAIN_MOST_LINKS];
    for (uint32_t i = 0; i < train->count; i++) {
        const Member *member = &train->members[i];
        impulses[i] =
            screw_dot(ways[i], momenta[i]) + screw_dot(screw_add_scaled(member->way, ways[i], -1),
                                                       screw_add_scaled(momenta[i], member->momentum, 1)) /
                                                 2;
    }
    speeds_for(train, impulses, whole, speeds);
    const double room = fmax(energy - outer_energy(train, whole), 0), inner = inner_energy(&train->whole);
    for (size_t i = 0; inner > room && i < train->whole.freedoms.count; i++)
        speeds[i] *= sqrt(room / inner);
    train_spread(train, screw_add_scaled(root_motion(train, whole, speeds), drift, 1), speeds);
}

// How far each body is from where its velocities take it in that time. Returns whether any is.
static bool find_pushes(const Train *train, const YokedBody *bodies, float seconds, Screw *out)
{
    bool is_pushed = false;
    for (uint32_t i = 0; i <= train->count; i++) {
        const Member *member = &train->members[i];
        out[i] = (Screw){0};
        if (member->body == NO_LINK)
            continue;
        const YokedBody *body = &bodies[member->body];
        const Precise expected = precise_add_scaled(precise_add(train->origin, member->centre),
                                                    precise_of(body->velocity), seconds),
                      shift = precise_sub(precise_of(body->centre), expected);
        const Vec3 turn = turn_between(
            quat_mul(quat_of_turn(vec3_scale(body->spin, seconds)), member->pose.rotation), body->rotation);
        const bool is_shifted = precise_length(shift) > SHIFT_NOISE + FLOAT_NOISE * vec3_length(body->centre),
                   is_turned = vec3_length(turn) > TURN_NOISE;
        if (is_shifted || is_turned)
            out[i] = (Screw){precise_of(turn), precise_scale(shift, is_shifted)};
        is_pushed |= is_shifted || is_turned;
    }
    return is_pushed;
}

// As far as its freedoms let it, with each body's say going by its mass.
static void follow_pushes(Train *train, const Screw *pushes)
{
    Member *root = train_root(train);
    for (uint32_t i = 0; i <= train->count; i++)
        train->members[i].motion =
            screw_through(train->members[i].centre, pushes[i].linear, pushes[i].angular);
    train_gather(train);
    double impulses[TRAIN_MOST_LINKS], steps[TRAIN_MOST_LINKS];
    for (uint32_t i = 0; i < train->count; i++)
        impulses[i] = screw_dot(train->members[i].way, train->members[i].momentum);
    speeds_for(train, impulses, root->momentum, steps);
    for (size_t i = 0; i < train->whole.freedoms.count; i++)
        train->amounts[i] += steps[i];
    const Screw step = root_motion(train, root->momentum, steps);
    train->origin = precise_add(train->origin, screw_velocity_at(step, precise_of(root->pose.position)));
    turn_root(train, step.angular);
    train_place(train);
    train_weigh(train);
}

bool train_settle(void *context, YokedBody *bodies)
{
    Train *train = context;
    Screw pushes[TRAIN_MOST_LINKS + 1];
    const bool is_first = !train->has_moved,
               is_pushed = find_pushes(train, bodies, is_first ? (float)TRAIN_STEP : 0, pushes);
    if (is_first) {
        train_solve(train, bodies); // contacts had the last turn
        train_note_impulses(train);
        advance(train);
        train_give_velocities(train, bodies);
    }
    if (is_pushed)
        follow_pushes(train, pushes);
    train->has_moved = true;
    for (const Member *member = train->members; (is_first || is_pushed) && member <= train_root(train);
         member++) {
        if (member->body == NO_LINK)
            continue;
        bodies[member->body].centre = precise_round(precise_add(train->origin, member->centre));
        bodies[member->body].rotation = member->pose.rotation;
    }
    return is_first || is_pushed;
}

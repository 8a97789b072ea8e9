// Thrusters, gyroscopes and wings, and an engine's help in flying.
#include "physics/machines/inside.h"

#define THRUST_UNIT 10.0F          // kilogram units a second squared, for each unit of Force
#define MOST_THRUST (50 * GRAVITY) // as an acceleration
#define AIR_DENSITY 1e-4F
#define INCIDENCE radians(4) // at which an engine's wings meet the air when they lie level
#define MOST_BANK radians(50)
#define FLYING_SPEED 450.0F // at which an engine has full control
#define AIR_BRAKE 0.5F      // a second

enum { THRUST_AT_CENTRE, THRUST_AT_ITSELF };
enum { LIFT_AT_CENTRE, LIFT_AT_ITSELF, LIFT_ABREAST };
enum { SURFACE_AUTO, SURFACE_FIXED, SURFACE_PITCH, SURFACE_ROLL, SURFACE_YAW };

static const Fixture *engine_of(const Machines *machines, const Fixture *part)
{
    return part->order.is_given ? &machines->fixtures.items[part->engine] : NULL;
}

static Mass mass_of(const Machines *machines, const Assembly *assembly)
{
    Mass sum = {0};
    for (size_t i = 0; i < assembly->bodies.count; i++) {
        const Body *body = &machines->bodies.items[assembly->bodies.items[i]];
        sum = mass_joined(sum, mass_moved(body->hull.mass, body->motion.pose));
    }
    return sum;
}

// Each body takes its share, so that no joint is strained.
static void push_all(Machines *machines, const Assembly *assembly, Vec3 acceleration, Vec3 turning)
{
    const Vec3 centre = mass_of(machines, assembly).centre;
    for (size_t i = 0; i < assembly->bodies.count; i++) {
        const Body *body = &machines->bodies.items[assembly->bodies.items[i]];
        const Mass mass = mass_moved(body->hull.mass, body->motion.pose);
        const Vec3 own = vec3_add(acceleration, vec3_cross(turning, vec3_sub(mass.centre, centre)));
        body_push(machines->space, body->id, vec3_scale(own, mass.kilograms * MACHINE_TICK), mass.centre);
        body_twist(machines->space, body->id, vec3_scale(mat3_apply(mass.inertia, turning), MACHINE_TICK));
    }
}

void assembly_turn(Machines *machines, const Assembly *assembly, Vec3 acceleration)
{
    push_all(machines, assembly, vec3(0, 0, 0), acceleration);
}

// Its nozzle is its top, so it pushes toward its bottom.
void thruster_run(Machines *machines, const Fixture *thruster)
{
    const Tuning *tuning = &thruster->tuning;
    const Fixture *engine = engine_of(machines, thruster);
    const Body *body = &machines->bodies.items[thruster->body];
    const Assembly *assembly = &machines->assemblies.items[thruster->assembly];
    const Pose pose = fixture_pose(machines, thruster);
    const Vec3 way =
        quat_rotate(quat_mul(pose.rotation, quat_mul(quat_about(vec3(1, 0, 0), radians(tuning->yaw)),
                                                     quat_about(vec3(0, 1, 0), radians(tuning->pitch)))),
                    vec3(0, 0, -1));
    float throttle = tuning->throttle;
    if (engine) {
        // Those that point up lift on the key for climbing, and the rest drive.
        const Vec3 own = quat_rotate(quat_inverse(engine_pose(machines, engine).rotation), way);
        const float fade = float_clamp(
            1 - vec3_dot(body->motion.velocity, way) / float_max(engine->tuning.top_speed, 1), 0, 1);
        throttle += float_max(own.x * engine->input.drive + own.z * engine->input.climb, 0) *
                    engine->tuning.thrust_factor * fade;
    }
    const float acceleration =
        float_clamp(throttle * tuning->power * THRUST_UNIT / assembly->mass, -MOST_THRUST, MOST_THRUST);
    if (!tuning->enabled || acceleration == 0)
        return;
    if ((int)tuning->application == THRUST_AT_ITSELF)
        body_push(machines->space, body->id, vec3_scale(way, acceleration * assembly->mass * MACHINE_TICK),
                  pose.position);
    else
        push_all(machines, assembly, vec3_scale(way, acceleration), vec3(0, 0, 0));
}

// It turns its own top toward its axis. An engine's steering turns it about that.
void gyroscope_run(Machines *machines, const Fixture *gyroscope)
{
    const Tuning *tuning = &gyroscope->tuning;
    const Fixture *engine = engine_of(machines, gyroscope);
    const Assembly *assembly = &machines->assemblies.items[gyroscope->assembly];
    const Vec3 top = quat_rotate(fixture_pose(machines, gyroscope).rotation, vec3(0, 0, 1)),
               axis = vec3_normalize(tuning->axis), across = vec3_cross(top, axis);
    const Vec3 error = vec3_scale(vec3_normalize(across), atan2f(vec3_length(across), vec3_dot(top, axis)));
    const Vec3 wanted =
        vec3_scale(axis, engine ? engine->state.steer * radians(2 * engine->tuning.yaw_rate) : 0);
    // A Damping of 1 is critical. Both terms are implicit, so any strength is stable.
    const float damping = 2 * tuning->damping * sqrtf(tuning->power);
    Vec3 spin = vec3_sub(motion_at(machines, gyroscope->body).angular_velocity, wanted);
    if (!engine)
        spin = vec3_add_scaled(spin, axis, -vec3_dot(spin, axis));
    Vec3 turning = vec3_scale(
        vec3_add_scaled(vec3_scale(error, tuning->power), spin, -(damping + tuning->power * MACHINE_TICK)),
        1 / (1 + MACHINE_TICK * (damping + tuning->power * MACHINE_TICK)));
    const float torque =
        tuning->force_limit > 0 ? vec3_length(mat3_apply(mass_of(machines, assembly).inertia, turning)) : 0;
    if (torque > tuning->force_limit * TORQUE_UNIT)
        turning = vec3_scale(turning, tuning->force_limit * TORQUE_UNIT / torque);
    if (tuning->enabled)
        assembly_turn(machines, assembly, turning);
}

// Lift grows with the angle of attack up to the stall, and then falls to that of a flat plate.
static float lift_at(const Tuning *tuning, float attack)
{
    const float stall = radians(tuning->stall),
                stalled = float_clamp((fabsf(attack) - stall) / radians(8), 0, 1);
    return tuning->lift *
           ((1 - stalled) * float_clamp(attack, -stall, stall) + stalled * 0.15F * sinf(2 * attack));
}

// The angle that gives the turn which the driver asks for, from where the surface sits.
static float deflection_of(const Machines *machines, const Fixture *wing, const Fixture *engine, Vec3 arm,
                           Vec3 normal)
{
    const Vec3 lever =
        quat_rotate(quat_inverse(engine_pose(machines, engine).rotation), vec3_cross(arm, normal));
    const int role = (int)wing->tuning.role != SURFACE_AUTO   ? (int)wing->tuning.role
                     : wing->mechanism->role == MECHANISM_FIN ? SURFACE_YAW
                     : fabsf(lever.x) > fabsf(lever.y)        ? SURFACE_ROLL
                                                              : SURFACE_PITCH;
    const float asked = role == SURFACE_PITCH  ? -engine->input.climb * copysignf(1, lever.y)
                        : role == SURFACE_ROLL ? -engine->state.steer * copysignf(1, lever.x)
                        : role == SURFACE_YAW  ? engine->state.steer * copysignf(1, lever.z)
                                               : 0;
    return asked * radians(wing->tuning.most_deflection);
}

void wing_run(Machines *machines, const Fixture *wing)
{
    const Tuning *tuning = &wing->tuning;
    const Fixture *engine = engine_of(machines, wing);
    const Body *body = &machines->bodies.items[wing->body];
    const Assembly *assembly = &machines->assemblies.items[wing->assembly];
    const Pose pose = fixture_pose(machines, wing);
    const Side side = wing->mechanism->role == MECHANISM_FIN ? SIDE_Y_POS : (Side)tuning->direction;
    const int application = (int)tuning->application;
    const Vec3 normal = quat_rotate(pose.rotation, vec3_of(side_direction(side))),
               velocity = motion_velocity_at(body->motion, application == LIFT_AT_CENTRE ? body_centre(body)
                                                                                         : pose.position);
    const float speed = vec3_length(velocity),
                area = 4 * wing->half.axis[(side / 2 + 1) % 3] * wing->half.axis[(side / 2 + 2) % 3];
    if (!tuning->enabled || speed < 1)
        return;
    const Vec3 heading = vec3_scale(velocity, 1 / speed), arm = vec3_sub(pose.position, body_centre(body));
    const Quat frame = engine ? engine_pose(machines, engine).rotation : pose.rotation;
    const float meeting = asinf(float_clamp(-vec3_dot(heading, normal), -1, 1));
    float attack = meeting + radians(tuning->deflection);
    if (engine && application == LIFT_AT_CENTRE)
        attack += INCIDENCE * vec3_dot(normal, quat_rotate(frame, vec3(0, 0, 1)));
    else if (engine)
        attack += deflection_of(machines, wing, engine, arm, normal);
    const float pressure = 0.5F * AIR_DENSITY * speed * speed * area * tuning->lift_factor *
                           (engine ? engine->tuning.lift_factor : 1);
    const Vec3 up = vec3_normalize(vec3_add_scaled(normal, heading, sinf(meeting)));
    const Vec3 force = vec3_add_scaled(vec3_scale(up, pressure * lift_at(tuning, attack)), heading,
                                       -pressure * (tuning->drag + 1.2F * sinf(attack) * sinf(attack)));
    // No more than would turn the air's way round within a few ticks, which a light body would overshoot.
    const float mass = application == LIFT_AT_CENTRE ? assembly->mass : body->hull.mass.kilograms / 4;
    const Vec3 impulse =
        vec3_no_longer_than(vec3_scale(force, MACHINE_TICK), 0.25F * mass * speed * (fabsf(attack) + 0.05F));
    const Vec3 forward = quat_rotate(frame, vec3(1, 0, 0));
    if (application == LIFT_AT_CENTRE)
        push_all(machines, assembly, vec3_scale(impulse, 1 / (assembly->mass * MACHINE_TICK)), vec3(0, 0, 0));
    else
        body_push(machines->space, body->id, impulse,
                  application == LIFT_AT_ITSELF
                      ? pose.position
                      : vec3_add_scaled(pose.position, forward, -vec3_dot(arm, forward)));
}

static bool has_steadied_wing(const Machines *machines, const Assembly *assembly)
{
    for (size_t i = 0; i < assembly->fixtures.count; i++) {
        const Fixture *wing = &machines->fixtures.items[assembly->fixtures.items[i]];
        if (wing->mechanism->role == MECHANISM_WING && wing->tuning.enabled &&
            (int)wing->tuning.application != LIFT_AT_ITSELF)
            return true;
    }
    return false;
}

// Wings that lift at the centre cannot turn an aircraft, so its engine does: the nose follows the flight,
// steering banks, and with no key held it flies level.
void engine_fly(Machines *machines, const Assembly *assembly, const Fixture *engine, DriverInput input)
{
    const Tuning *tuning = &engine->tuning;
    const Body *body = &machines->bodies.items[engine->body];
    const Quat frame = engine_pose(machines, engine).rotation;
    const Vec3 velocity = motion_velocity_at(body->motion, body_centre(body)),
               own = quat_rotate(quat_inverse(frame), velocity),
               sky = quat_rotate(quat_inverse(frame), vec3(0, 0, 1));
    const float control = float_clamp(2 * own.x / FLYING_SPEED - 1, 0, 1), speed = vec3_length(velocity);
    if (control == 0 || !has_steadied_wing(machines, assembly))
        return;
    const float bank = atan2f(-sky.y, sky.z), climb = asinf(float_clamp(velocity.z / speed, -1, 1));
    const float attack = atan2f(-own.z, own.x), slip = atan2f(own.y, own.x);
    const float wanted_attack = float_clamp(0.6F * (input.climb * radians(30) - climb) + 0.08F * fabsf(bank),
                                            -radians(12), radians(12));
    const Vec3 rates = vec3(
        -float_clamp(3 * (input.steer * MOST_BANK - bank), -radians(tuning->roll_rate),
                     radians(tuning->roll_rate)),
        -float_clamp(5 * (wanted_attack - attack), -radians(tuning->pitch_rate), radians(tuning->pitch_rate)),
        float_clamp(4 * slip, -radians(tuning->yaw_rate), radians(tuning->yaw_rate)));
    const Vec3 turning = vec3_scale(vec3_sub(quat_rotate(frame, rates), body->motion.angular_velocity),
                                    2 * control / tuning->response_time);
    push_all(machines, assembly, vec3_scale(velocity, float_min(input.drive, 0) * AIR_BRAKE * control),
             turning);
}

// Engines: what they command, and how they share driving and steering out among their wheels. Also seats.
#include "physics/machines/inside.h"

#include "base/text.h"
#include "world/survey.h"

#include "world/riding.h"
#include <string.h>

#define CRAWL 15.0F       // units a second: below that, the opposite key reverses instead of braking
#define CORNERING 900.0F  // units a second squared: steering asks for no more at speed
#define COASTING 1.5F     // of Power: what slows a car with no throttle
#define LEAST_BRAKE 20.0F // of Power
#define TANK_SPIN 0.3F    // of its top speed, by which a track differs at full lock
#define TANK_POWER 2.5F   // a track must skid the other

// The brick whose output enters that input, behind any rerouters and pins. `is_wired` tells none from an
// unknown.
static BrickId source_of(const World *world, const Fixture *fixture, const char *port, const char *older_port,
                         bool *is_wired)
{
    const Catalog *catalog = world_catalog(world);
    const Fittings *fittings = world_brick_state(world, fixture->brick, NULL).fittings;
    const Wire *wire = NULL;
    for (size_t i = 0; fittings && i < fittings->wires.count; i++) {
        const char *name = catalog_text(catalog, fittings->wires.items[i].target_port);
        if (fittings->wires.items[i].target_component == fixture->component &&
            (strcmp(name, port) == 0 || strcmp(name, older_port) == 0))
            wire = &fittings->wires.items[i];
    }
    *is_wired = wire;
    for (int steps = 0;
         wire && steps < 1024 && text_starts_with(catalog_text(catalog, wire->source_port), "RER_");
         steps++) {
        fittings = world_brick_state(world, wire->source, NULL).fittings;
        wire = fittings && fittings->wires.count ? fittings->wires.items : NULL;
    }
    return wire ? wire->source : 0;
}

static bool finds(const Tuning *engine, MechanismRole role)
{
    return role < MECHANISM_THRUSTER     ? engine->finds_wheels
           : role == MECHANISM_THRUSTER  ? engine->finds_thrusters
           : role == MECHANISM_GYROSCOPE ? engine->finds_gyroscopes
                                         : engine->finds_wings;
}

static bool takes_orders(const Fixture *fixture)
{
    const MechanismRole role = fixture->mechanism->role;
    return role == JOINT_WHEEL || role == JOINT_DRIVE || fixture->form == GEAR_STEERING_WHEEL ||
           (role >= MECHANISM_THRUSTER && role <= MECHANISM_FIN);
}

// With no wire, an engine is driven from its assembly's oldest seat, and the way that this faces.
void engines_connect(Machines *machines, const Assembly *assembly)
{
    Fixture *all = machines->fixtures.items, *first_engine = NULL, *first_seat = NULL;
    for (size_t i = assembly->fixtures.count; i-- > 0;) {
        Fixture *fixture = &all[assembly->fixtures.items[i]];
        first_engine = fixture->mechanism->role == MECHANISM_ENGINE ? fixture : first_engine;
        first_seat = fixture->mechanism->role == MECHANISM_SEAT ? fixture : first_seat;
    }
    for (size_t i = 0; first_engine && i < assembly->fixtures.count; i++) {
        Fixture *fixture = &all[assembly->fixtures.items[i]];
        const MechanismRole role = fixture->mechanism->role;
        bool is_wired;
        if (role == MECHANISM_ENGINE) {
            Fixture *seat = fixture_of(
                machines, source_of(machines->world, fixture, "Character", "PlayerInput", &is_wired),
                MECHANISM_SEAT);
            seat = is_wired ? seat : first_seat;
            fixture->heading = seat && !is_wired && seat->body == fixture->body
                                   ? quat_mul(seat->pose.rotation, SITTER_TURN)
                                   : fixture->pose.rotation;
            if (seat && seat->engine == NOTHING)
                seat->engine = assembly->fixtures.items[i];
        } else if (takes_orders(fixture)) {
            const Fixture *engine = fixture_of(
                machines, source_of(machines->world, fixture, "Control_DriveAndSteer", "", &is_wired),
                MECHANISM_ENGINE);
            engine = is_wired                                                             ? engine
                     : fixture->tuning.discoverable && finds(&first_engine->tuning, role) ? first_engine
                                                                                          : NULL;
            fixture->engine =
                engine && engine->assembly == fixture->assembly ? (uint32_t)(engine - all) : NOTHING;
        }
    }
}

// The wheels of one engine, in its frame: X is forward, and Y to the right.
typedef struct {
    Pose frame;
    Bounds hubs;
    float radius; // of the largest
} Chassis;

static Fixture *wheel_at(const Machines *machines, const Assembly *assembly, const Fixture *engine, size_t i)
{
    Fixture *wheel = &machines->fixtures.items[assembly->fixtures.items[i]];
    return wheel->mechanism->role == JOINT_WHEEL && wheel->child != NOTHING &&
                   wheel->engine == (uint32_t)(engine - machines->fixtures.items)
               ? wheel
               : NULL;
}

static Pose hub_of(const Machines *machines, const Chassis *chassis, const Fixture *wheel)
{
    return pose_mul(pose_inverse(chassis->frame),
                    pose_mul(motion_at(machines, wheel->body).pose, wheel->mount.frame));
}

static float radius_of(const Machines *machines, const Fixture *wheel)
{
    return float_max(machines->bodies.items[wheel->child].hull.bounds.max.x, 1);
}

static Chassis chassis_of(const Machines *machines, const Assembly *assembly, const Fixture *engine)
{
    Chassis chassis = {engine_pose(machines, engine), bounds_empty(), 0};
    for (size_t i = 0; i < assembly->fixtures.count; i++) {
        const Fixture *wheel = wheel_at(machines, assembly, engine, i);
        if (!wheel)
            continue;
        const Vec3 hub = hub_of(machines, &chassis, wheel).position;
        chassis.hubs = bounds_union(chassis.hubs, (Bounds){hub, hub});
        chassis.radius = float_max(chassis.radius, radius_of(machines, wheel));
    }
    return chassis;
}

static float forward_speed(const Machines *machines, const Fixture *engine)
{
    const Body *body = &machines->bodies.items[engine->body];
    return vec3_dot(motion_velocity_at(body->motion, body_centre(body)),
                    quat_rotate(engine_pose(machines, engine).rotation, vec3(1, 0, 0)));
}

static float toward(float value, float target, float rate)
{
    return rate > 0 ? value + float_clamp(target - value, -rate * MACHINE_TICK, rate * MACHINE_TICK) : target;
}

// All wheels roll round one centre, which lies `1 / curvature` to the right of `pivot`.
typedef struct {
    Vec3 pivot;
    float curvature;
    float lock; // the share of a full one, from -1 to 1
} Bend;

static Bend bend_of(const Chassis *chassis, const Fixture *engine, float speed)
{
    const Tuning *tuning = &engine->tuning;
    const Vec3 min = chassis->hubs.min, max = chassis->hubs.max;
    const Vec3 pivot = vec3(min.x + tuning->steering_centre * (max.x - min.x), (min.y + max.y) / 2, 0);
    const float reach = float_max(max.x - pivot.x, pivot.x - min.x);
    if (tuning->is_tank || reach < 1)
        return (Bend){pivot, 0, engine->state.steer};
    const float full = tanf(radians(float_min(tuning->steer_limit, 80))) / reach;
    const float gripping = CORNERING / float_max(speed * speed * tuning->steer_falloff, 1);
    return (Bend){pivot, engine->state.steer * float_min(full, gripping),
                  engine->state.steer * float_min(gripping / full, 1)};
}

static void order_wheel(const Machines *machines, const Chassis *chassis, const Fixture *engine,
                        Fixture *wheel, Bend bend, DriverInput input)
{
    const Tuning *tuning = &engine->tuning;
    const Pose hub = hub_of(machines, chassis, wheel);
    const Vec3 arm = vec3_sub(hub.position, bend.pivot);
    const float across = 1 - (wheel->tuning.takes_correction ? arm.y * bend.curvature : 0),
                along = arm.x * bend.curvature;
    const float way = quat_rotate(hub.rotation, vec3(0, 0, 1)).y * (wheel->tuning.reversed ? -1.0F : 1.0F);
    const float skid =
        tuning->is_tank ? -copysignf(TANK_SPIN * tuning->tank_speed, arm.y) * engine->state.steer : 0;
    const float share = engine->state.drive * hypotf(across, along) + skid;
    const float power = float_min(wheel->tuning.power, MOST_POWER);
    Order *order = &wheel->order;
    *order = (Order){.is_given = true,
                     .steer = atan2f(along, float_max(across, 0.05F)) *
                              quat_rotate(hub.rotation, vec3(1, 0, 0)).z};
    if (input.brakes) {
        order->acceleration = wheel->tuning.can_brake ? float_max(power, LEAST_BRAKE) * tuning->braking : 0;
    } else if (machines->bodies.items[wheel->child].is_coupled) {
        order->acceleration = 0; // its shaft drives it
    } else if (input.drive == 0 && skid == 0) {
        order->acceleration = COASTING * tuning->coasting * wheel->tuning.damping;
    } else if (wheel->tuning.enabled && fabsf(way) > 0.1F) {
        order->speed = copysignf(1, way) * share * tuning->speed * (2 * PI / 60) * chassis->radius /
                       radius_of(machines, wheel);
        order->acceleration = power * tuning->accelerating * (skid != 0 ? TANK_POWER : 1);
    }
}

static void order_drive(const Fixture *engine, Fixture *drive, DriverInput input)
{
    const Tuning *tuning = &engine->tuning, *own = &drive->tuning;
    const float power = float_min(own->power, MOST_POWER);
    drive->order = (Order){.is_given = true};
    if (input.brakes) {
        drive->order.acceleration = own->can_brake ? float_max(power, LEAST_BRAKE) * tuning->braking : 0;
    } else if (input.drive == 0) {
        drive->order.acceleration = COASTING * tuning->coasting * own->damping;
    } else if (own->enabled) {
        drive->order.speed =
            (own->reversed ? 1.0F : -1.0F) * engine->state.drive * tuning->speed * (2 * PI / 60);
        drive->order.acceleration = power * tuning->accelerating;
    }
}

// It is the bearing under a steering wheel that turns it: to the right, as seen from the wheel's top.
static void order_steering(Machines *machines, const Fixture *wheel, Bend bend)
{
    const uint32_t holder = machines->bodies.items[wheel->body].holder;
    Fixture *joint = holder == NOTHING ? NULL : &machines->fixtures.items[holder];
    if (!joint || joint->mechanism->role != JOINT_FREE || joint->mechanism->slides)
        return;
    const float way = quat_rotate(quat_mul(joint->held.rest.rotation, wheel->pose.rotation), vec3(0, 0, 1)).z;
    joint->order = (Order){true, .acceleration = wheel->tuning.power,
                           .steer = copysignf(1, wheel->tuning.reversed ? -way : way) * bend.lock *
                                    radians(wheel->tuning.limit)};
}

static void order_drivetrain(Machines *machines, const Assembly *assembly, const Fixture *engine, Bend bend,
                             DriverInput input)
{
    for (size_t i = 0; i < assembly->fixtures.count; i++) {
        Fixture *part = &machines->fixtures.items[assembly->fixtures.items[i]];
        if (part->engine != (uint32_t)(engine - machines->fixtures.items))
            continue;
        if (part->mechanism->role == JOINT_DRIVE)
            order_drive(engine, part, input);
        else if (part->form == GEAR_STEERING_WHEEL)
            order_steering(machines, part, bend);
    }
}

static void follow_driver(Fixture *engine, const Chassis *chassis, float speed, DriverInput *input)
{
    const Tuning *tuning = &engine->tuning;
    const float top = tuning->speed * (2 * PI / 60) * chassis->radius,
                now = top != 0 ? float_clamp(speed / top, -1, 1) : 0;
    input->brakes |= input->drive * speed * copysignf(1, top) < 0 && fabsf(speed) > CRAWL;
    // The throttle takes over from the speed that the car has.
    const bool pulls = input->drive != 0 && !input->brakes,
               lags =
                   (now - engine->state.drive) * input->drive > 0 && (input->drive - now) * input->drive > 0;
    const float from = !pulls || lags ? now : engine->state.drive;
    engine->state.drive =
        pulls || tuning->is_tank ? toward(from, pulls ? input->drive : 0, tuning->drive_rate) : from;
    engine->state.steer = toward(engine->state.steer, input->steer, tuning->steer_rate);
}

// Water takes a boat's push at its centre, so that it does not dig in.
static void row(Machines *machines, const Assembly *assembly, const Fixture *engine, DriverInput input)
{
    const Body *body = &machines->bodies.items[engine->body];
    const float grip = float_min(10 * body->wetness, 1);
    const Vec3 forward = quat_rotate(engine_pose(machines, engine).rotation, vec3(1, 0, 0));
    if (grip == 0)
        return;
    body_push(
        machines->space, body->id,
        vec3_scale(forward, grip * input.drive * engine->tuning.water_drive * assembly->mass * MACHINE_TICK),
        body_centre(body));
    assembly_turn(machines, assembly,
                  vec3(0, 0, grip * engine->state.steer * engine->tuning.water_steering / 40));
}

// A driver whose car lies on its side or roof rolls it back by holding any key.
static void right_itself(Machines *machines, const Assembly *assembly, const Fixture *engine,
                         const Chassis *chassis)
{
    const Body *body = &machines->bodies.items[engine->body];
    const Vec3 up = quat_rotate(chassis->frame.rotation, vec3(0, 0, 1)),
               forward = quat_rotate(chassis->frame.rotation, vec3(1, 0, 0));
    if (up.z > 0.6F || vec3_length(body->motion.velocity) > 300)
        return;
    const Vec3 axis =
        up.z < -0.9F ? vec3_scale(forward, copysignf(1, vec3_dot(vec3_cross(up, vec3(0, 0, 1)), forward)))
                     : vec3_normalize(vec3_cross(up, vec3(0, 0, 1)));
    body_push(machines->space, body->id, vec3(0, 0, 0.8F * GRAVITY * assembly->mass * MACHINE_TICK),
              body_centre(body));
    assembly_turn(machines, assembly,
                  vec3_scale(vec3_sub(vec3_scale(axis, 2.5F), body->motion.angular_velocity), 20));
}

void engine_run(Machines *machines, const Assembly *assembly, Fixture *engine)
{
    const Tuning *tuning = &engine->tuning;
    const bool runs = tuning->enabled && (engine->has_driver || tuning->is_manual);
    DriverInput input = engine->has_driver
                            ? engine->input
                            : (DriverInput){tuning->manual_drive, tuning->manual_steer + tuning->manual_roll,
                                            tuning->manual_pitch, tuning->manual_brake};
    input.steer = float_clamp(input.steer, -1, 1);
    if (!runs) // one that nobody drives is parked
        input = (DriverInput){.brakes = !engine->has_driver || input.brakes};
    const DriverInput asked = engine->input = input;
    const Chassis chassis = chassis_of(machines, assembly, engine);
    const float speed = forward_speed(machines, engine);
    bool has_wings = false;
    for (size_t i = 0; i < assembly->fixtures.count; i++) {
        Fixture *part = &machines->fixtures.items[assembly->fixtures.items[i]];
        const bool is_own = part->engine == (uint32_t)(engine - machines->fixtures.items) &&
                            part->mechanism->role >= MECHANISM_THRUSTER;
        part->order.is_given |= is_own;
        has_wings |= is_own && part->mechanism->role == MECHANISM_WING;
    }
    input.brakes &= !has_wings || input.climb <= 0; // the same key pulls an aircraft up
    follow_driver(engine, &chassis, speed, &input);
    const Bend bend = bend_of(&chassis, engine, speed);
    for (size_t i = 0; i < assembly->fixtures.count; i++) {
        Fixture *wheel = wheel_at(machines, assembly, engine, i);
        if (wheel)
            order_wheel(machines, &chassis, engine, wheel, bend, input);
        if (wheel && has_wings && input.drive > 0 &&
            !input.brakes) // or they would hold it to their own top speed
            wheel->order.acceleration = 0;
    }
    order_drivetrain(machines, assembly, engine, bend, input);
    const bool is_asked = asked.drive != 0 || asked.steer != 0 || asked.climb != 0;
    if (is_asked || engine->state.steer != 0)
        assembly_rouse(machines, engine->assembly, true);
    if (runs)
        row(machines, assembly, engine, asked);
    if (runs && has_wings)
        engine_fly(machines, assembly, engine, asked);
    if (is_asked && tuning->rights_itself && !assembly->is_anchored)
        right_itself(machines, assembly, engine, &chassis);
    engine->is_stopped = asked.drive != 0 && fabsf(speed) < 1 && fabsf(engine->state.drive) > 0.5F;
    engine->has_driver = false;
}

Dial engine_dial(const Machines *machines, const Fixture *engine)
{
    return (Dial){engine->brick, engine->component, forward_speed(machines, engine),
                  .is_stopped = engine->is_stopped};
}

void seat_run(Machines *machines, Fixture *seat)
{
    const Body *body = &machines->bodies.items[seat->body];
    const Vec3 point = pose_apply(fixture_pose(machines, seat), vec3(0, 0, 8));
    if (seat->has_driver != seat->had_driver) {
        seat->felt_velocity = motion_velocity_at(body->motion, point);
        assembly_rouse(machines, seat->assembly, true);
    }
    if (seat->has_driver && body->kind == BODY_LOOSE)
        seat->felt_velocity = body_carry(machines->space, body->id, point, PLAYER_MASS,
                                         vec3_add(seat->felt_velocity, vec3(0, 0, -GRAVITY * MACHINE_TICK)));
    seat->had_driver = seat->has_driver;
    seat->has_driver = false;
}

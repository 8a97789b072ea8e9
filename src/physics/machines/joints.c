// What each kind of joint asks of its tie. Strengths are accelerations, so a setting suits any load.
#include "physics/machines/inside.h"

// For each unit of a joint's Power: radians, or units, a second squared.
#define SPIN_POWER 4.0F
#define SLIDE_POWER 200.0F
#define WHEEL_POWER 60.0F
#define MOST_GAIN 30.0F            // a second
#define DRIVE_RADIUS 10.0F         // an engine drive is as strong as wheels of this radius would be
#define LEAST_WORKING_SHARE 0.001F // of a motor's speed
#define MOST_SERVO_SPIN 20.0F
// A rigid joint that goes further in a tick jumps there, and throws nothing.
#define MOST_LED_STEP 30.0F
#define MOST_LED_TURN 0.3F

enum { EASING_SNAP, EASING_LINEAR, EASING_SMOOTH };

Pose joint_offset(const Machines *machines, const Fixture *joint)
{
    const Pose frame = pose_mul(motion_at(machines, joint->body).pose, joint->mount.frame);
    return pose_mul(pose_inverse(frame),
                    pose_mul(motion_at(machines, joint->child).pose, pose_inverse(joint->held.rest)));
}

float joint_speed(const Machines *machines, const Fixture *joint)
{
    const EntityMotion parent = motion_at(machines, joint->body), child = motion_at(machines, joint->child);
    const Quat frame = quat_mul(parent.pose.rotation, joint->mount.frame.rotation);
    return joint->mechanism->slides
               ? vec3_dot(vec3_sub(child.velocity, motion_velocity_at(parent, child.pose.position)),
                          quat_rotate(frame, vec3(1, 0, 0)))
               : vec3_dot(vec3_sub(child.angular_velocity, parent.angular_velocity),
                          quat_rotate(frame, vec3(0, 0, 1)));
}

// Its child, if a train moves that on it.
static const Body *linked_child(const Machines *machines, const Fixture *joint)
{
    const Body *child = &machines->bodies.items[joint->child];
    return child->link != NO_LINK && child->holder == (uint32_t)(joint - machines->fixtures.items) ? child
                                                                                                   : NULL;
}

// Returns false if nothing holds it.
static bool give_drive(const Machines *machines, const Fixture *joint, const TieDrive *drive)
{
    const Body *child = linked_child(machines, joint);
    if (child)
        gearing_drive(child, joint->mechanism, drive);
    else if (joint->tie)
        tie_drive(joint->tie, drive);
    return child || joint->tie;
}

// JointTravel is `zero` plus `unit` times what the joint's fields and wires say.
typedef struct {
    float zero, unit;
} Scale;

static Scale scale_of(const Fixture *joint)
{
    const float way = joint->tuning.reversed ? 1 : -1;
    if (!joint->mechanism->slides)
        return (Scale){0, way * (joint->tuning.in_shares ? 2 * PI : radians(1))};
    const Mount *mount = &joint->mount;
    return (Scale){joint->tuning.reversed ? mount->least : mount->most,
                   way * (joint->tuning.in_shares ? float_max(mount->most - mount->least, 1) : STUD)};
}

static TieAxis free_axis(const Fixture *joint)
{
    if (joint->mechanism->slides)
        return (TieAxis){.least = joint->mount.least, .most = joint->mount.most};
    const float limit = joint->tuning.has_limit ? radians(joint->tuning.limit) : INFINITY;
    return (TieAxis){.least = -limit, .most = limit};
}

static float travel_of(const Machines *machines, const Fixture *joint)
{
    const JointTravel travel = travel_toward(joint_offset(machines, joint));
    return joint->mechanism->slides ? travel.slide : travel.spin;
}

static float target_of(const Fixture *joint)
{
    const Scale scale = scale_of(joint);
    const TieAxis axis = free_axis(joint);
    return float_clamp(scale.zero + scale.unit * joint->tuning.target, axis.least, axis.most);
}

// The shorter way round, unless a limit is in it.
static float way_to_target(const Fixture *joint, float travel)
{
    const float way = target_of(joint) - travel;
    return joint->mechanism->slides || joint->tuning.has_limit ? way : remainderf(way, 2 * PI);
}

static float load_of(const Fixture *joint)
{
    return joint->mechanism->slides ? joint->mass : joint->inertia;
}

static float acceleration_of(const Fixture *joint)
{
    return float_min(joint->tuning.power, MOST_POWER) * (joint->mechanism->slides ? SLIDE_POWER : SPIN_POWER);
}

static float of_rpm(float turns_a_minute)
{
    return turns_a_minute * (2 * PI / 60);
}

static void seek(Fixture *joint, float travel, TieAxis *axis)
{
    const Tuning *tuning = &joint->tuning;
    const bool slides = joint->mechanism->slides;
    const float way = way_to_target(joint, travel),
                gain = float_clamp(slides ? 5 * tuning->exponent
                                          : 2 * tuning->power / float_max(tuning->active_damping, 1),
                                   1, MOST_GAIN),
                fastest = !slides                 ? MOST_SERVO_SPIN
                          : tuning->top_speed > 0 ? tuning->top_speed * STUD
                                                  : MOST_BODY_SPEED;
    axis->strength = acceleration_of(joint) * load_of(joint);
    if (tuning->force_limit > 0)
        axis->strength = float_min(axis->strength, tuning->force_limit * TORQUE_UNIT);
    // No faster than it can stop from.
    const float stoppable = sqrtf(axis->strength / load_of(joint) * fabsf(way));
    axis->speed = copysignf(float_min(float_min(gain * fabsf(way), stoppable), fastest), way);
    joint->is_stopped = fabsf(way) < (slides ? 0.25F : radians(0.5F));
}

// As an engine asks: at a speed, or for a steering wheel, to an angle.
static void obey(const Machines *machines, const Fixture *joint, TieAxis *axis)
{
    const Order *order = &joint->order;
    if (joint->mechanism->role == JOINT_DRIVE) {
        axis->speed = order->speed;
        axis->strength = order->acceleration * WHEEL_POWER *
                         machines->assemblies.items[joint->assembly].mass * DRIVE_RADIUS;
    } else {
        axis->speed = float_clamp(MOST_GAIN * (order->steer - travel_of(machines, joint)), -MOST_SERVO_SPIN,
                                  MOST_SERVO_SPIN);
        axis->strength = float_min(order->acceleration, MOST_POWER) * SPIN_POWER * load_of(joint);
    }
}

static TieAxis powered_axis(const Machines *machines, Fixture *joint)
{
    const Tuning *tuning = &joint->tuning;
    TieAxis axis = free_axis(joint);
    if (joint->order.is_given && joint->order.acceleration > 0) {
        obey(machines, joint, &axis);
    } else if (joint->mechanism->role == JOINT_CLUTCH && tuning->engagement > 0) {
        axis.strength = tuning->engagement * tuning->force_limit * TORQUE_UNIT;
    } else if (joint->mechanism->role == JOINT_SPRING) {
        const float rate = 2 * PI * tuning->frequency;
        axis.rest = joint->mechanism->slides ? target_of(joint) : remainderf(target_of(joint), 2 * PI);
        axis.stiffness = rate * rate * load_of(joint);
        axis.damping = 2 * tuning->damping_ratio * rate * load_of(joint);
    } else if (joint->mechanism->role == JOINT_MOTOR && tuning->enabled) {
        axis.speed = (tuning->reversed ? 1.0F : -1.0F) *
                     (joint->mechanism->slides ? tuning->speed * STUD : of_rpm(tuning->speed));
        axis.strength = acceleration_of(joint) * load_of(joint);
    } else if (joint->mechanism->role == JOINT_SERVO && tuning->enabled) {
        seek(joint, travel_of(machines, joint), &axis);
    } else {
        // A light, fast gear would waste a whole train's power if it dragged as an average part does.
        axis.damping =
            tuning->damping * (linked_child(machines, joint) && !joint->mechanism->slides ? joint->own_inertia
                                                                                          : load_of(joint));
        joint->is_stopped = true;
    }
    return axis;
}

static TieDrive wheel_drive(const Machines *machines, const Fixture *joint)
{
    const Tuning *tuning = &joint->tuning;
    const Hull *wheel = &machines->bodies.items[joint->child].hull;
    const float radius = float_max(wheel->bounds.max.x, 1);
    TieDrive drive = {.spin = {-INFINITY, INFINITY, .speed = 0},
                      .steer = tuning->steers ? -tuning->steer * radians(tuning->steer_limit) : 0};
    if (tuning->suspends) {
        const float rest = tuning->suspension_offset;
        drive.slide = (TieAxis){rest - tuning->suspension_length, rest + tuning->suspension_length,
                                .rest = rest, .stiffness = tuning->stiffness * joint->mass,
                                .damping = tuning->suspension_damping * joint->mass};
    }
    if (joint->order.is_given) {
        drive.steer = tuning->steers
                          ? float_clamp(drive.steer + joint->order.steer, -radians(tuning->steer_limit),
                                        radians(tuning->steer_limit))
                          : 0;
        drive.spin.speed = joint->order.speed;
        drive.spin.strength = joint->order.acceleration * WHEEL_POWER * joint->mass * radius;
    } else if (tuning->enabled && tuning->drives_alone) {
        drive.spin.speed = (tuning->reversed ? 1.0F : -1.0F) * of_rpm(tuning->speed);
        drive.spin.strength = float_min(tuning->power, MOST_POWER) * WHEEL_POWER * joint->mass * radius;
    }
    if (drive.spin.strength == 0)
        drive.spin.damping = 0.1F * tuning->damping * joint->inertia;
    return drive;
}

static void ease(Fixture *joint)
{
    const Tuning *tuning = &joint->tuning;
    const float way = way_to_target(joint, joint->value), unit = joint->mechanism->slides ? STUD : radians(1);
    const int easing = tuning->smooth_time > 0 || tuning->top_speed > 0 ? (int)tuning->easing : EASING_SNAP;
    const float share = tuning->smooth_time > 0 ? float_min(MACHINE_TICK / tuning->smooth_time, 1) : 1;
    if (joint->is_stopped || fabsf(way) > joint->journey)
        joint->journey = fabsf(way);
    float step = easing == EASING_SMOOTH   ? fabsf(way) * float_min(2 * share, 1) + 0.01F * unit
                 : easing == EASING_LINEAR ? joint->journey * share
                                           : fabsf(way);
    if (easing != EASING_SNAP && tuning->top_speed > 0)
        step = float_min(step, tuning->top_speed * unit * MACHINE_TICK);
    joint->is_stopped = step >= fabsf(way);
    joint->value += copysignf(float_min(step, fabsf(way)), way);
    joint->value = joint->mechanism->slides ? joint->value : remainderf(joint->value, 2 * PI);
}

// For the child of a rigid joint whose parent is not loose. Returns whether it moves.
static bool lead(Machines *machines, const Fixture *joint, JointTravel travel)
{
    Body *child = &machines->bodies.items[joint->child];
    const Pose parent = joint->body == NOTHING ? pose_identity() : machines->bodies.items[joint->body].aim;
    Pose aim =
        pose_mul(pose_mul(pose_mul(parent, joint->mount.frame), mount_motion(travel)), joint->held.rest);
    aim.rotation = quat_normalize(aim.rotation);
    const float step = vec3_length(vec3_sub(aim.position, child->motion.pose.position)),
                turn = vec3_length(turn_between(child->motion.pose.rotation, aim.rotation));
    const bool stays = step < 0.005F + 1e-6F * vec3_length(aim.position) && turn < 1e-4F;
    if (stays && !child->motion.is_asleep) {
        body_stop(machines->space, child->id);
        body_stir(machines, child);
    }
    if (stays)
        return false;
    child->aim = aim;
    if (step > MOST_LED_STEP || turn > MOST_LED_TURN)
        body_put(machines, child, (EntityMotion){.pose = aim, .is_asleep = true});
    else
        body_lead(machines->space, child->id, aim, MACHINE_TICK);
    return true;
}

static void hold_rigidly(Machines *machines, Fixture *joint)
{
    const float before = joint->value;
    if (joint->mechanism->role == JOINT_RIGID)
        ease(joint);
    else
        joint->value = 0;
    const JointTravel travel =
        joint->mechanism->slides ? (JointTravel){joint->value, 0} : (JointTravel){0, joint->value};
    bool moves = fabsf(joint->value - before) > 1e-6F;
    const TieDrive drive = {.slide = {.least = travel.slide, .most = travel.slide},
                            .spin = {.least = travel.spin, .most = travel.spin}};
    if (!give_drive(machines, joint, &drive) &&
        machines->bodies.items[joint->child].holder == (uint32_t)(joint - machines->fixtures.items))
        moves |= lead(machines, joint, travel);
    if (moves)
        assembly_rouse(machines, joint->assembly, true);
}

void joint_run(Machines *machines, Fixture *joint)
{
    const MechanismRole role = joint->mechanism->role;
    if (role == JOINT_RIGID || role == JOINT_FIXED) {
        hold_rigidly(machines, joint);
        return;
    }
    TieDrive drive = {0};
    if (role == JOINT_WHEEL)
        drive = wheel_drive(machines, joint);
    else
        *(joint->mechanism->slides ? &drive.slide : &drive.spin) = powered_axis(machines, joint);
    // A slow motor would be taken for one that rests.
    const TieAxis *axis = joint->mechanism->slides ? &drive.slide : &drive.spin;
    if (give_drive(machines, joint, &drive) && role == JOINT_MOTOR && axis->speed != 0 &&
        joint_speed(machines, joint) / axis->speed > LEAST_WORKING_SHARE &&
        is_loose_at(machines, joint->child))
        body_wake(machines->space, machines->bodies.items[joint->child].id);
}

Dial joint_dial(const Machines *machines, const Fixture *joint)
{
    const Scale scale = scale_of(joint);
    return (Dial){joint->brick, joint->component, (travel_of(machines, joint) - scale.zero) / scale.unit,
                  joint->is_stopped, .is_holding = true};
}

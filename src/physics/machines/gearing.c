// Gives the joints that gears, belts and shafts couple to trains, and reads those.
#include "physics/machines/inside.h"

static Pose pose_as_it_is(const void *context, GridId grid)
{
    const Body *body = body_of(context, grid);
    return body ? body->motion.pose : pose_identity();
}

static Pose pose_on_its_joint(const void *context, GridId grid)
{
    const Body *body = body_of(context, grid);
    return body ? body->seated : pose_identity();
}

// What has just come back may be a little off its joint, and is to mesh all the same.
static void seat_bodies(Machines *machines)
{
    for (const Assembly *assembly = machines->assemblies.items; assembly < array_end(&machines->assemblies);
         assembly++)
        for (size_t i = 0; i < assembly->bodies.count; i++) {
            Body *body = &machines->bodies.items[assembly->bodies.items[i]];
            body->seated = (Pose){body->motion.pose.position, quat_normalize(body->motion.pose.rotation)};
            if (body->holder == NOTHING || body->is_frozen)
                continue;
            const Fixture *joint = &machines->fixtures.items[body->holder];
            const JointTravel travel = travel_toward(joint_offset(machines, joint));
            const JointTravel own =
                joint->mechanism->slides
                    ? (JointTravel){float_clamp(travel.slide, joint->mount.least, joint->mount.most), 0}
                    : (JointTravel){0, travel.spin};
            body->seated =
                pose_mul(pose_mul(pose_mul(pose_on_its_joint(machines, joint->grid), joint->mount.frame),
                                  mount_motion(own)),
                         joint->held.rest);
        }
}

static bool is_coupled(const Drivetrain *plan, uint32_t link)
{
    for (size_t i = 0; i < plan->parts.count; i++)
        if (plan->parts.items[i].link == link)
            return true;
    return false;
}

DrivetrainList gearing_plan(Machines *machines)
{
    DrivetrainBricks bricks = {0};
    bool has_gears = false;
    for (uint32_t i = 0; i < machines->fixtures.count; i++) {
        Fixture *fixture = &machines->fixtures.items[i];
        const bool holds = fixture->child != NOTHING && machines->bodies.items[fixture->child].holder == i;
        if ((holds || fixture->form) && !(bricks.count && bricks.items[bricks.count - 1] == fixture->brick))
            array_push(&bricks, fixture->brick);
        has_gears |= fixture->form != GEAR_NONE;
    }
    for (Body *body = machines->bodies.items; body < array_end(&machines->bodies); body++) {
        body->train = NULL;
        body->link = NO_LINK;
        body->is_coupled = false;
    }
    for (size_t i = 0; i < machines->trains.count; i++)
        train_unyoke(machines->trains.items[i]);
    if (has_gears)
        seat_bodies(machines);
    const DrivetrainList plans =
        has_gears
            ? drivetrains_find(machines->world, &bricks, (Whereabouts){pose_on_its_joint, machines, false})
            : (DrivetrainList){0};
    array_free(&bricks);
    for (const Drivetrain *plan = plans.items; plan < array_end(&plans); plan++)
        for (uint32_t i = 0; i < plan->links.count; i++) {
            Body *body = body_of(machines, plan->links.items[i].entity);
            if (!body)
                continue;
            body->link = i;
            body->is_coupled = is_coupled(plan, i);
            fixture_untie(machines, &machines->fixtures.items[body->holder]);
        }
    return plans;
}

static void start_train(Machines *machines, const Drivetrain *plan, const Train *older)
{
    const size_t count = plan->links.count;
    TrainBody bodies[TRAIN_MOST_LINKS + 1];
    Body *own[TRAIN_MOST_LINKS + 1];
    for (size_t i = 0; i <= count; i++) {
        own[i] = body_of(machines, i < count ? plan->links.items[i].entity : plan->root);
        bodies[i] = own[i] ? (TrainBody){own[i]->id, own[i]->hull.mass} : (TrainBody){0};
    }
    Train *train = train_create(machines->space, *plan, bodies, &machines->serials, older,
                                (Whereabouts){pose_as_it_is, machines, false});
    const uint32_t assembly = body_of(machines, train_shape_key(train_shape(train)))->assembly;
    for (size_t i = 0; i <= count; i++)
        if (own[i])
            own[i]->train = train;
    array_push(&machines->assemblies.items[assembly].trains, (uint32_t)machines->trains.count);
    array_push(&machines->trains, train);
    // One that was loaded asleep stays so. Any other has changed, and may now be out of balance.
    if (machines->ticks && (!older || train_shape(older)->serial != train_shape(train)->serial))
        assembly_rouse(machines, assembly, true);
}

void gearing_start(Machines *machines, DrivetrainList plans)
{
    TrainList older = machines->trains;
    Map places = {0};
    machines->trains = (TrainList){0};
    for (uint32_t i = 0; i < older.count; i++)
        map_put(&places, train_shape_key(train_shape(older.items[i])), i);
    for (size_t i = 0; i < plans.count; i++) {
        const uint32_t at = map_get(&places, train_shape_key(&(TrainShape){.links = plans.items[i].links}));
        if (plans.items[i].is_too_large)
            drivetrain_free(&plans.items[i]);
        else
            start_train(machines, &plans.items[i], at < older.count ? older.items[at] : NULL);
    }
    for (size_t i = 0; i < older.count; i++)
        train_destroy(older.items[i]);
    array_free(&older);
    array_free(&plans);
    map_free(&places);
}

void gearing_run(Machines *machines, Assembly *assembly)
{
    bool is_awake = false;
    for (size_t i = 0; i < assembly->bodies.count; i++) {
        const Body *body = &machines->bodies.items[assembly->bodies.items[i]];
        assembly->is_displaced |= body->kind == BODY_LED && !body->motion.is_asleep;
        is_awake |= body->train && body_is_awake(machines->space, body->id);
    }
    for (size_t i = 0; i < assembly->trains.count; i++) {
        Train *train = machines->trains.items[assembly->trains.items[i]];
        if (assembly->is_displaced)
            train_stand(train, (Whereabouts){pose_as_it_is, machines, false});
        train_shift(train);
    }
    assembly->is_displaced = false;
    // A yoke acts only in a step that starts with all its bodies awake.
    for (size_t i = 0; is_awake && i < assembly->bodies.count; i++) {
        const Body *body = &machines->bodies.items[assembly->bodies.items[i]];
        if (body->train && !body_is_awake(machines->space, body->id))
            body_wake(machines->space, body->id);
    }
}

void gearing_drive(const Body *body, const Mechanism *joint, const TieDrive *drive)
{
    train_drive(body->train, body->link, joint->slides ? drive->slide : drive->spin);
    if (joint->role != JOINT_WHEEL)
        return;
    train_drive(body->train, body->link - 1, (TieAxis){.least = drive->steer, .most = drive->steer});
    train_drive(body->train, body->link - 2, drive->slide);
}

// A rack tells of its slider. A round part tells of all the joints that it turns on in line, as on a clutch.
Dial gear_dial(const Machines *machines, const Fixture *gear)
{
    const bool slides = gear->form == GEAR_RACK;
    const Pose own = fixture_pose(machines, gear);
    float travel = 0, speed = 0, load = -1;
    for (uint32_t at = gear->body; at != NOTHING && machines->bodies.items[at].holder != NOTHING;) {
        const Body *body = &machines->bodies.items[at];
        const Fixture *joint = &machines->fixtures.items[body->holder];
        const Pose frame =
            pose_mul(pose_inverse(own), pose_mul(motion_at(machines, joint->body).pose, joint->mount.frame));
        const float way = slides ? 1 : quat_rotate(frame.rotation, vec3(0, 0, 1)).z;
        at = slides ? NOTHING : joint->body;
        if (joint->mechanism->slides != slides)
            continue;
        if (!slides && (fabsf(way) < 0.9F || hypotf(frame.position.x, frame.position.y) > 1))
            break;
        const JointTravel its = travel_toward(joint_offset(machines, joint));
        travel += copysignf(1, way) * (slides ? its.slide : its.spin);
        speed += copysignf(1, way) * joint_speed(machines, joint);
        load = load < 0 && body->link != NO_LINK ? (float)train_load(body->train, body->link) : load;
    }
    const float way = gear->tuning.reversed ? 1 : -1;
    return (Dial){gear->brick,
                  gear->component,
                  way * (slides ? travel / STUD : remainderf(travel, 2 * PI) / radians(1)),
                  .is_a_gear = true,
                  .speed = way * speed * (slides ? 1 / STUD : 30 / PI),
                  .load = float_max(load, 0) / (slides ? FORCE_UNIT : TORQUE_UNIT)};
}

bool machines_train(const Machines *machines, uint32_t entity_index, TrainState *out)
{
    const Body *body = body_of(machines, entity_index);
    if (!body || body->link == NO_LINK || machines->assemblies.items[body->assembly].is_displaced)
        return false;
    *out = (TrainState){train_shape(body->train), train_amounts(body->train), train_speeds(body->train)};
    return true;
}

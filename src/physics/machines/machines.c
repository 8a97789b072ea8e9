// A tick of the machines, and what others may ask of them.
#include "physics/machines/inside.h"

#include "world/water.h"

enum { PREDICTION_SURVEY_TICKS = 30, UNWIRED_DIAL_TICKS = 6 };

static Machines *create(Physics *physics, World *written, uint32_t focus)
{
    Machines *machines = NEW(Machines);
    *machines = (Machines){physics, physics_space(physics), physics_world(physics), written, .focus = focus};
    machines->water_level = world_water_level(machines->world);
    machines_survey(machines, NULL, false);
    return machines;
}

Machines *machines_create(Physics *physics, World *world)
{
    return create(physics, world, 0);
}

Machines *machines_create_around(Physics *physics, uint32_t entity_index)
{
    return create(physics, NULL, entity_index);
}

void machines_destroy(Machines *machines)
{
    if (!machines)
        return;
    machines_forget_all(machines);
    assemblies_free(machines);
    for (size_t i = 0; i < machines->partings.count; i++)
        space_part(machines->space, machines->partings.items[i].tags[0], machines->partings.items[i].tags[1],
                   false);
    void *const arrays[] = {machines->bodies.items, machines->fixtures.items, machines->partings.items,
                            machines->due.items,    machines->stirred.items,  machines->running.items,
                            machines->moved.items,  machines->dials.items};
    for (size_t i = 0; i < COUNT_OF(arrays); i++)
        free(arrays[i]);
    map_free(&machines->body_of_entity);
    map_free(&machines->fixture_places);
    free(machines);
}

void machines_world_changed(Machines *machines, const ChangeList *changes, bool by_wires)
{
    machines_survey(machines, changes, by_wires);
    const float level = by_wires ? machines->water_level : world_water_level(machines->world);
    for (uint32_t i = 0; level != machines->water_level && i < machines->assemblies.count; i++)
        assembly_rouse(machines, i, true);
    machines->water_level = level;
}

void assembly_rouse(Machines *machines, uint32_t number, bool wakes)
{
    if (number == NOTHING)
        return;
    Assembly *assembly = &machines->assemblies.items[number];
    if (!assembly->is_due)
        array_push(&machines->due, number);
    assembly->is_due = true;
    for (size_t i = 0; wakes && i < assembly->bodies.count; i++)
        if (is_loose_at(machines, assembly->bodies.items[i]))
            body_wake(machines->space, machines->bodies.items[assembly->bodies.items[i]].id);
}

void body_stir(Machines *machines, Body *body)
{
    if (!body->is_listed)
        array_push(&machines->stirred, body->index);
    body->is_listed = true;
}

static void wake_around(Machines *machines, const Body *body)
{
    space_wake(machines->space,
               bounds_of(box_grow(box_enclosing(body_extent(machines->space, body->id)), 1)));
}

static void publish(Machines *machines, Body *body)
{
    if (!machines->written)
        return;
    world_move_entity(machines->written, body->index, body->motion);
    body->published = body->motion.pose;
    for (size_t i = 0; i < body->riders.count; i++) {
        EntityMotion motion = body->motion;
        motion.pose = pose_mul(body->motion.pose, body->riders.items[i].relative);
        motion.velocity = motion_velocity_at(body->motion, motion.pose.position);
        world_move_entity(machines->written, body->riders.items[i].index, motion);
    }
}

void body_put(Machines *machines, Body *body, EntityMotion motion)
{
    if (body->id && body->kind == BODY_LED)
        motion = (EntityMotion){.pose = motion.pose, .is_asleep = true};
    if (body->assembly != NOTHING && !poses_equal(body->motion.pose, motion.pose))
        machines->assemblies.items[body->assembly].is_displaced = true;
    body->motion = motion;
    body_stir(machines, body);
    if (body->train) // even asleep, it is to find where it stands
        assembly_rouse(machines, body->assembly, false);
    if (!body->id)
        return;
    if (machines->written)
        wake_around(machines, body);
    body_place(machines->space, body->id, motion.pose);
    body_set_velocity(machines->space, body->id, motion.velocity, motion.angular_velocity);
    (motion.is_asleep ? body_stop : body_wake)(machines->space, body->id);
    if (machines->written)
        wake_around(machines, body);
}

static void note_awake(void *context, uint32_t tag)
{
    Machines *machines = context;
    Body *body = body_of(machines, tag);
    if (!body)
        return;
    body_stir(machines, body);
    assembly_rouse(machines, body->assembly, false);
}

static void run_assembly(Machines *machines, Assembly *assembly)
{
    Fixture *all = machines->fixtures.items;
    for (size_t i = 0; i < assembly->bodies.count; i++) {
        Body *body = &machines->bodies.items[assembly->bodies.items[i]];
        body->aim = body->motion.pose;
        body_float(machines, body);
        if (!vec3_equal(body->pull, vec3(0, 0, 0)))
            body_push(machines->space, body->id,
                      vec3_scale(body->pull, body->hull.mass.kilograms * MACHINE_TICK), body_centre(body));
    }
    for (size_t i = 0; i < assembly->fixtures.count; i++)
        if (all[assembly->fixtures.items[i]].mechanism->role == MECHANISM_ENGINE)
            engine_run(machines, assembly, &all[assembly->fixtures.items[i]]);
    for (size_t i = 0; i < assembly->bodies.count; i++) // parents first, since led children follow them
        if (machines->bodies.items[assembly->bodies.items[i]].holder != NOTHING)
            joint_run(machines, &all[machines->bodies.items[assembly->bodies.items[i]].holder]);
    for (size_t i = 0; i < assembly->fixtures.count; i++) {
        Fixture *fixture = &all[assembly->fixtures.items[i]];
        const MechanismRole role = fixture->mechanism->role;
        if (fixture->child != NOTHING &&
            machines->bodies.items[fixture->child].holder != assembly->fixtures.items[i])
            joint_run(machines, fixture);
        else if (role == MECHANISM_SEAT)
            seat_run(machines, fixture);
        else if (role >= MECHANISM_THRUSTER && is_loose_at(machines, fixture->body))
            (role == MECHANISM_THRUSTER    ? thruster_run
             : role == MECHANISM_GYROSCOPE ? gyroscope_run
                                           : wing_run)(machines, fixture);
    }
    if (assembly->trains.count)
        gearing_run(machines, assembly);
}

static bool is_sound(EntityMotion motion)
{
    const Vec3 at = motion.pose.position;
    return fabsf(at.x) + fabsf(at.y) + fabsf(at.z) < LIMIT_COORDINATE &&
           quat_is_finite(motion.pose.rotation) && vec3_is_finite(motion.velocity) &&
           vec3_is_finite(motion.angular_velocity);
}

static void take_motion(Machines *machines, Body *body)
{
    EntityMotion motion = body_motion(machines->space, body->id);
    if (body->train) // contacts may have nudged it since its yoke's last turn
        motion.pose = train_pose(body->train, body->link);
    if (is_sound(motion))
        body->motion = motion;
    else
        body_put(machines, body, (EntityMotion){.pose = body->motion.pose, .is_asleep = true});
    body->is_listed = false;
    publish(machines, body);
    array_push(&machines->moved, body->index);
    for (size_t i = 0; i < body->riders.count; i++)
        if (body->motion.is_asleep ||
            !entity_is_collapsed(world_catalog(machines->world),
                                 world_entity(machines->world, body->riders.items[i].index)))
            array_push(&machines->moved, body->riders.items[i].index);
}

static void read_dials(Machines *machines, const Assembly *assembly)
{
    for (size_t i = 0; i < assembly->fixtures.count; i++) {
        const Fixture *fixture = &machines->fixtures.items[assembly->fixtures.items[i]];
        if (fixture->child != NOTHING && fixture->mechanism->role != JOINT_WHEEL)
            array_push(&machines->dials, joint_dial(machines, fixture));
        else if (fixture->mechanism->role == MECHANISM_ENGINE)
            array_push(&machines->dials, engine_dial(machines, fixture));
        else if (fixture->form)
            array_push(&machines->dials, gear_dial(machines, fixture));
    }
    // Only players can be reading these.
    bool is_due =
        (machines->ticks + (uint32_t)(assembly - machines->assemblies.items)) % UNWIRED_DIAL_TICKS == 0;
    if (assembly->unwired_gears.count && !is_due)
        is_due = machines->bodies.items[assembly->bodies.items[assembly->bodies.count - 1]].motion.is_asleep;
    for (size_t i = 0; is_due && i < assembly->unwired_gears.count; i++)
        array_push(&machines->dials,
                   gear_dial(machines, &machines->fixtures.items[assembly->unwired_gears.items[i]]));
}

// In a prediction, the rest stand where the world shows them.
static void follow_world(Machines *machines)
{
    if (machines->ticks % PREDICTION_SURVEY_TICKS == 0)
        machines_world_changed(machines, &(ChangeList){0}, false);
    const Body *focus = body_of(machines, machines->focus);
    for (size_t i = 0; focus && i < machines->bodies.count; i++) {
        Body *body = &machines->bodies.items[i];
        const Pose pose = world_grid_pose(machines->world, body->index);
        if (body->assembly != focus->assembly && !poses_equal(pose, body->motion.pose))
            body_put(machines, body, (EntityMotion){.pose = pose});
    }
}

void machines_step(Machines *machines)
{
    machines->ticks++;
    if (machines->focus)
        follow_world(machines);
    space_visit_awake_tags(machines->space, note_awake, machines);
    PlaceNumbers *running = &machines->running;
    running->count = machines->moved.count = machines->dials.count = 0;
    for (size_t i = 0; i < machines->due.count; i++) {
        machines->assemblies.items[machines->due.items[i]].is_due = false;
        array_push(running, machines->due.items[i]);
    }
    machines->due.count = 0;
    for (size_t i = 0; i < running->count; i++)
        run_assembly(machines, &machines->assemblies.items[running->items[i]]);
    physics_step(machines->physics);
    space_visit_awake_tags(machines->space, note_awake, machines);
    for (size_t i = 0; i < machines->stirred.count; i++) {
        Body *body = body_of(machines, machines->stirred.items[i]);
        if (body && body->is_listed)
            take_motion(machines, body);
    }
    machines->stirred.count = 0;
    for (size_t i = 0; i < running->count && machines->written; i++)
        read_dials(machines, &machines->assemblies.items[running->items[i]]);
}

const EntityList *machines_moved(const Machines *machines)
{
    return &machines->moved;
}

const DialList *machines_dials(const Machines *machines)
{
    return &machines->dials;
}

DriverInput driver_input_of(const PlayerInput *input)
{
    const bool jumps = input->buttons & BUTTON_JUMP, dives = input->buttons & BUTTON_CROUCH;
    return (DriverInput){input->forward, input->right, (float)(jumps - dives), jumps};
}

void machines_drive(Machines *machines, BrickId brick, DriverInput input)
{
    Fixture *engine = fixture_of(machines, brick, MECHANISM_ENGINE);
    if (!engine || engine->assembly == NOTHING)
        return;
    engine->input = input;
    engine->has_driver = true;
    assembly_rouse(machines, engine->assembly, false);
}

void machines_sit(Machines *machines, BrickId brick, DriverInput input)
{
    Fixture *seat = fixture_of(machines, brick, MECHANISM_SEAT);
    if (!seat || seat->assembly == NOTHING)
        return;
    seat->has_driver = true;
    assembly_rouse(machines, seat->assembly, false);
    machines_drive(machines, machines_engine_of(machines, brick), input);
}

BrickId machines_engine_of(const Machines *machines, BrickId brick)
{
    const Fixture *seat = fixture_of(machines, brick, MECHANISM_SEAT);
    return seat && seat->engine != NOTHING ? machines->fixtures.items[seat->engine].brick : 0;
}

EngineState machines_engine_state(const Machines *machines, BrickId brick)
{
    const Fixture *engine = fixture_of(machines, brick, MECHANISM_ENGINE);
    return engine ? engine->state : (EngineState){0};
}

void machines_set_engine_state(Machines *machines, BrickId brick, EngineState state)
{
    Fixture *engine = fixture_of(machines, brick, MECHANISM_ENGINE);
    if (engine)
        engine->state = state;
}

bool machines_facts(const Machines *machines, uint32_t entity_index, BodyFacts *out)
{
    const Body *body = body_of(machines, entity_index);
    if (!body)
        return false;
    const Assembly *assembly = &machines->assemblies.items[body->assembly];
    *out = (BodyFacts){
        body->motion,     body->hull.mass,          machines->bodies.items[assembly->bodies.items[0]].index,
        body->hull.parts, body->kind == BODY_LOOSE, assembly->is_anchored};
    return true;
}

void machines_list_assembly(const Machines *machines, uint32_t entity_index, EntityList *out)
{
    const Body *body = body_of(machines, entity_index);
    out->count = 0;
    for (size_t i = 0; body && i < machines->assemblies.items[body->assembly].bodies.count; i++)
        array_push(out,
                   machines->bodies.items[machines->assemblies.items[body->assembly].bodies.items[i]].index);
}

static void set_motion(Machines *machines, Body *body, EntityMotion motion)
{
    motion.pose.rotation = quat_normalize(motion.pose.rotation);
    if (!is_sound(motion))
        return;
    const float edge = LIMIT_BOUNDARY;
    motion.pose.position =
        vec3_min(vec3_max(motion.pose.position, vec3(-edge, -edge, -edge)), vec3(edge, edge, edge));
    motion.velocity = vec3_no_longer_than(motion.velocity, MOST_BODY_SPEED);
    motion.angular_velocity = vec3_no_longer_than(motion.angular_velocity, MOST_BODY_SPIN);
    body_put(machines, body, motion);
    publish(machines, body);
}

void machines_set_motion(Machines *machines, uint32_t entity_index, EntityMotion motion)
{
    Body *body = body_of(machines, entity_index);
    if (!body)
        return;
    set_motion(machines, body, motion);
    const PlaceNumbers *fixtures = &machines->assemblies.items[body->assembly].fixtures;
    for (size_t i = 0; i < fixtures->count; i++) {
        Fixture *seat = &machines->fixtures.items[fixtures->items[i]];
        if (seat->mechanism->role == MECHANISM_SEAT && seat->grid == entity_index)
            seat->felt_velocity = motion_velocity_at(body->motion, fixture_pose(machines, seat).position);
    }
}

// The others keep their poses and velocities relative to it.
static void change_assembly(Machines *machines, const Body *leader, EntityMotion wanted)
{
    const Assembly *assembly = &machines->assemblies.items[leader->assembly];
    const EntityMotion was = leader->motion;
    const Pose change = pose_mul(wanted.pose, pose_inverse(was.pose));
    const bool stays = poses_equal(wanted.pose, was.pose);
    for (size_t i = 0; i < assembly->bodies.count; i++) {
        const Body *body = &machines->bodies.items[assembly->bodies.items[i]];
        if (assembly->is_anchored && (body != leader || !stays))
            continue;
        const Pose pose = body == leader ? wanted.pose
                          : stays        ? body->motion.pose
                                         : pose_mul(change, body->motion.pose);
        const Vec3 drift =
                       vec3_sub(body->motion.velocity, motion_velocity_at(was, body->motion.pose.position)),
                   spin = vec3_sub(body->motion.angular_velocity, was.angular_velocity);
        machines_set_motion(
            machines, body->index,
            (EntityMotion){
                pose,
                vec3_add(motion_velocity_at(wanted, pose.position), quat_rotate(change.rotation, drift)),
                vec3_add(wanted.angular_velocity, quat_rotate(change.rotation, spin)), false});
    }
}

void machines_place(Machines *machines, uint32_t entity_index, Pose pose)
{
    const Body *body = body_of(machines, entity_index);
    if (body)
        change_assembly(machines, body,
                        (EntityMotion){pose, body->motion.velocity, body->motion.angular_velocity, false});
}

void machines_set_velocity(Machines *machines, uint32_t entity_index, Vec3 velocity, Vec3 angular_velocity)
{
    const Body *body = body_of(machines, entity_index);
    if (body && body->kind == BODY_LOOSE)
        change_assembly(machines, body, (EntityMotion){body->motion.pose, velocity, angular_velocity, false});
}

void machines_turn_gravity(Machines *machines, uint32_t entity_index, Quat turn)
{
    const Body *body = body_of(machines, entity_index);
    if (!body)
        return;
    const Vec3 down = vec3(0, 0, -GRAVITY);
    const PlaceNumbers *all = &machines->assemblies.items[body->assembly].bodies;
    for (size_t i = 0; i < all->count; i++)
        machines->bodies.items[all->items[i]].pull = vec3_sub(quat_rotate(turn, down), down);
    assembly_rouse(machines, body->assembly, true);
}

BodyFacts entity_facts(Physics *physics, const Entity *entity)
{
    const Hull hull = hull_make(physics_maker(physics), physics_world(physics), entity->index, entity, false);
    collider_release(hull.collider);
    return (BodyFacts){entity_motion(entity), hull.mass, entity->index, hull.parts,
                       !entity->is_frozen,    false};
}

// Works out which bodies hang together, and makes their Jolt bodies and ties. What has not changed stays, and
// so stays asleep.
#include "physics/machines/inside.h"

#include "world/survey.h"
#include <assert.h>

// A joint that is out by more than this puts its child back, instead of pulling at it.
#define MOST_GAP 3.0F   // units
#define MOST_TILT 0.15F // radians
#define MOST_GAP_OF_A_LOOP 20.0F
#define OVERLAP_DEPTH 0.3F
#define SMALL_HALF 16.0F
#define LEAST_ARM \
    10.0F // units: a joint that turns a light thing is as strong as if its mass were that far out

enum { MOST_COMPARED_BODIES = 128 };

void fixture_untie(Machines *machines, Fixture *fixture)
{
    if (!fixture->tie)
        return;
    tie_destroy(machines->space, fixture->tie);
    fixture->tie = NULL;
    const Body *ends[] = {body_of(machines, fixture->grid), body_of(machines, fixture->held.entity)};
    for (int i = 0; i < 2; i++)
        if (ends[i] && ends[i]->id && ends[i]->kind == BODY_LOOSE)
            body_wake(machines->space, ends[i]->id);
}

void body_unmake(Machines *machines, Body *body)
{
    if (body->train)
        train_unyoke(body->train);
    if (!body->id)
        return;
    for (size_t i = 0; body->is_tied && i < machines->fixtures.count; i++)
        if (machines->fixtures.items[i].grid == body->index ||
            machines->fixtures.items[i].held.entity == body->index)
            fixture_untie(machines, &machines->fixtures.items[i]);
    const Bounds extent = bounds_of(box_grow(box_enclosing(body_extent(machines->space, body->id)), 1));
    body_destroy(machines->space, body->id);
    physics_bind(machines->physics, body->index, 0);
    space_wake(machines->space, extent);
    body->id = 0;
    body->is_tied = false;
}

void assemblies_free(Machines *machines)
{
    for (size_t i = 0; i < machines->assemblies.count; i++) {
        array_free(&machines->assemblies.items[i].bodies);
        array_free(&machines->assemblies.items[i].fixtures);
        array_free(&machines->assemblies.items[i].trains);
        array_free(&machines->assemblies.items[i].unwired_gears);
    }
    array_free(&machines->assemblies);
    machines->due.count = 0;
}

static int compare_fixtures(const void *first, const void *second)
{
    const Fixture *a = first, *b = second;
    return COMPARE(fixture_key(a->brick, a->mechanism->role), fixture_key(b->brick, b->mechanism->role));
}

static uint32_t place_of(const Machines *machines, uint32_t entity_index)
{
    return map_get(&machines->body_of_entity, entity_index);
}

static uint32_t root_of(uint32_t *roots, uint32_t body)
{
    while (roots[body] != body)
        body = roots[body] = roots[roots[body]];
    return body;
}

// A body's holder is its first joint that closes no loop, so holders form trees.
static void find_holders(Machines *machines, uint32_t *roots)
{
    array_sort(&machines->fixtures, compare_fixtures);
    for (uint32_t i = 0; i < machines->bodies.count; i++) {
        roots[i] = i;
        machines->bodies.items[i].holder = NOTHING;
        machines->bodies.items[i].is_jointed = machines->bodies.items[i].is_remade = false;
    }
    for (uint32_t i = 0; i < machines->fixtures.count; i++) {
        Fixture *fixture = &machines->fixtures.items[i];
        map_put(&machines->fixture_places, fixture_key(fixture->brick, fixture->mechanism->role), i);
        fixture->body = place_of(machines, fixture->grid);
        const bool can_hold =
            fixture->held.entity != fixture->grid && (fixture->body != NOTHING || fixture->grid == GRID_MAIN);
        fixture->child = can_hold && world_entity(machines->world, fixture->held.entity)
                             ? place_of(machines, fixture->held.entity)
                             : NOTHING;
        if (fixture->child == NOTHING)
            continue;
        const Mount mount = mount_of(machines->world, fixture->brick);
        if (!poses_equal(mount.frame, fixture->mount.frame))
            fixture_untie(machines, fixture);
        fixture->is_retuned |= mount.least != fixture->mount.least || mount.most != fixture->mount.most;
        fixture->mount = mount;
        Body *child = &machines->bodies.items[fixture->child];
        child->is_jointed = true;
        const uint32_t root = root_of(roots, fixture->child),
                       other = fixture->body == NOTHING ? NOTHING : root_of(roots, fixture->body);
        if (child->holder == NOTHING && root != other)
            child->holder = i;
        if (other != NOTHING) {
            machines->bodies.items[fixture->body].is_jointed = true;
            roots[root] = other;
        }
    }
}

static uint32_t parent_of(const Machines *machines, uint32_t body)
{
    const uint32_t holder = machines->bodies.items[body].holder;
    return holder == NOTHING ? NOTHING : machines->fixtures.items[holder].body;
}

static void gather_assemblies(Machines *machines, uint32_t *roots)
{
    assemblies_free(machines);
    for (uint32_t i = 0; i < machines->bodies.count; i++)
        machines->bodies.items[i].assembly = NOTHING;
    Map by_root = {0};
    PlaceNumbers line = {0};
    for (uint32_t i = 0; i < machines->bodies.count; i++) {
        if (map_get(&by_root, root_of(roots, i)) == MAP_NONE) {
            map_put(&by_root, root_of(roots, i), (uint32_t)machines->assemblies.count);
            array_push(&machines->assemblies, (Assembly){0});
        }
        const uint32_t assembly = map_get(&by_root, root_of(roots, i));
        assert(machines->assemblies.items);
        for (uint32_t at = i; at != NOTHING && machines->bodies.items[at].assembly == NOTHING;
             at = parent_of(machines, at)) {
            machines->bodies.items[at].assembly = assembly;
            array_push(&line, at);
        }
        while (line.count)
            array_push(&machines->assemblies.items[assembly].bodies, line.items[--line.count]);
    }
    for (uint32_t i = 0; i < machines->fixtures.count; i++) {
        Fixture *fixture = &machines->fixtures.items[i];
        const uint32_t body = fixture->body != NOTHING ? fixture->body : fixture->child;
        fixture->assembly = body == NOTHING ? NOTHING : machines->bodies.items[body].assembly;
        fixture->engine = NOTHING;
        fixture->order = (Order){0};
        fixture->had_driver = false; // so a sitter goes on at the speed that their seat now has
        if (body == NOTHING)
            continue;
        assert(machines->assemblies.items);
        Assembly *assembly = &machines->assemblies.items[fixture->assembly];
        const bool is_idle =
            fixture->form && fixture->form != GEAR_STEERING_WHEEL && !fixture->is_listened_to;
        PlaceNumbers *list = is_idle ? &assembly->unwired_gears : &assembly->fixtures;
        array_push(list, i);
        assembly->is_anchored |= fixture->body == NOTHING;
    }
    map_free(&by_root);
    array_free(&line);
}

// Where the joint would have its child, as near as it can to where that is. Returns how far off it is.
static float seat_of(const Machines *machines, const Fixture *joint, Pose *pose, float *tilt)
{
    const Pose offset = joint_offset(machines, joint);
    const MechanismRole role = joint->mechanism->role;
    JointTravel travel = travel_toward(offset);
    const float reach = role == JOINT_WHEEL && joint->tuning.suspends
                            ? joint->tuning.suspension_length + fabsf(joint->tuning.suspension_offset)
                            : 0;
    travel.slide = float_clamp(travel.slide, joint->mount.least - reach, joint->mount.most + reach);
    travel.spin = joint->mechanism->slides || role == JOINT_FIXED ? 0 : travel.spin;
    const Pose motion = mount_motion(travel);
    *pose = pose_mul(pose_mul(pose_mul(motion_at(machines, joint->body).pose, joint->mount.frame), motion),
                     joint->held.rest);
    // A wheel that steers tilts about X.
    const Vec3 axle = quat_rotate(offset.rotation, vec3(0, 0, 1));
    *tilt = role == JOINT_WHEEL ? fabsf(axle.x) + (axle.z < -0.1F ? 1.0F : 0)
                                : vec3_length(turn_between(offset.rotation, motion.rotation));
    return vec3_length(vec3_sub(offset.position, motion.position));
}

static void put_back_if_astray(Machines *machines, Body *body)
{
    const Fixture *joint = &machines->fixtures.items[body->holder];
    Pose pose;
    float tilt;
    if (seat_of(machines, joint, &pose, &tilt) <= MOST_GAP && tilt <= MOST_TILT)
        return;
    const EntityMotion parent = motion_at(machines, joint->body);
    pose.rotation = quat_normalize(pose.rotation);
    body_put(machines, body,
             (EntityMotion){pose, motion_velocity_at(parent, pose.position), parent.angular_velocity, false});
}

static BodyKind kind_for(const Machines *machines, const Body *body)
{
    const Fixture *holder = body->holder == NOTHING ? NULL : &machines->fixtures.items[body->holder];
    const bool is_rigid =
        holder && (holder->mechanism->role == JOINT_RIGID || holder->mechanism->role == JOINT_FIXED);
    return body->is_frozen || (is_rigid && body->link == NO_LINK && !is_loose_at(machines, holder->body))
               ? BODY_LED
               : BODY_LOOSE;
}

static BodyDef def_of(const Body *body, const Entity *entity)
{
    const Vec3 size = vec3_sub(body->hull.bounds.max, body->hull.bounds.min);
    const bool is_wheel = body->hull.is_round && size.x != size.z;
    BodyDef def = {body->kind,
                   body->hull.collider,
                   body->motion.pose,
                   body->hull.mass,
                   .tag = body->index,
                   .bounce = body->hull.is_round && !is_wheel ? 0.5F : 0,
                   .rolling_drag = body->is_jointed      ? 0
                                   : body->hull.is_round ? 0.5F
                                                         : 0.05F,
                   .is_small = !body->is_jointed && body->hull.collider &&
                               float_min(float_min(size.x, size.y), size.z) <= 2 * SMALL_HALF &&
                               body->hull.parts <= 8,
                   .is_asleep = body->motion.is_asleep};
    if (entity) {
        def.channel = (uint32_t)fmin(fmax(entity_number(entity, "CollisionChannel", 0), 0), UINT16_MAX);
        def.is_weightless = entity_number(entity, "bEnableGravity", 1) == 0;
        def.grip = !is_wheel ? 0 : entity_number(entity, "FrictionMode", 0) != 0 ? 1.6F : 1.0F;
    }
    return def;
}

static void make_body(Machines *machines, Body *body)
{
    const BodyKind kind = kind_for(machines, body);
    const Entity *entity = world_entity(machines->world, body->index);
    if (body->id && kind == body->kind && !body->is_stale && body->is_inset == body->is_jointed)
        return;
    body->motion.is_asleep = kind == BODY_LED || (body->motion.is_asleep && !body->id);
    if (kind == BODY_LED || (body->id && body->kind == BODY_LED))
        body->motion.velocity = body->motion.angular_velocity = vec3(0, 0, 0);
    if (body->id)
        body_stir(machines, body);
    body_unmake(machines, body);
    if (body->is_stale || body->is_inset != body->is_jointed) {
        collider_release(body->hull.collider);
        body->hull = hull_make(physics_maker(machines->physics), machines->world, body->index, entity,
                               body->is_inset = body->is_jointed);
        body->buoys.count = 0;
    }
    body->kind = kind;
    body->buoyancy = entity ? (float)fmin(fmax(entity_number(entity, "BouyancyScale", 0.2) / 0.2, 0), 20) : 1;
    BodyDef def = def_of(body, entity);
    Collider *centred = kind == BODY_LOOSE ? shared_with_centre(&physics_maker(machines->physics)->shared,
                                                                def.collider, def.mass.centre)
                                           : NULL;
    def.collider = centred ? centred : def.collider;
    body->id = body_create(machines->space, &def);
    collider_release(centred);
    body_set_velocity(machines->space, body->id, body->motion.velocity, body->motion.angular_velocity);
    physics_bind(machines->physics, body->index, kind == BODY_LOOSE ? body->id : 0);
    body->is_stale = false;
    body->is_remade = true;
}

static void find_riders(Machines *machines, Body *body)
{
    body->riders.count = 0;
    const Pose back = pose_inverse(world_grid_pose(machines->world, body->index));
    for (size_t next = 0; next <= body->riders.count && next < world_entity_count(machines->world); next++) {
        CellList cells =
            grid_cells(world_grid(machines->world, next ? body->riders.items[next - 1].index : body->index));
        for (size_t i = 0; i < cells.count; i++)
            for (size_t at = 0; at < cells.items[i]->fitted.count; at++) {
                const GridId inside = cells.items[i]->fitted.items[at].fittings->chip_grid;
                if (inside && world_entity(machines->world, inside) && !body_of(machines, inside))
                    array_push(&body->riders,
                               (Rider){inside, pose_mul(back, world_grid_pose(machines->world, inside))});
            }
        array_free(&cells);
    }
}

// A joint's strength goes by all that hangs from it, and by no less than its assembly's average body.
static void weigh(Machines *machines, Assembly *assembly, Mass *loads)
{
    float wheels = 0;
    for (size_t i = 0; i < assembly->bodies.count; i++) {
        const Body *body = &machines->bodies.items[assembly->bodies.items[i]];
        loads[assembly->bodies.items[i]] = mass_moved(body->hull.mass, body->motion.pose);
        assembly->mass += body->hull.mass.kilograms;
        wheels +=
            body->holder != NOTHING && machines->fixtures.items[body->holder].mechanism->role == JOINT_WHEEL
                ? 1.0F
                : 0;
    }
    for (size_t i = assembly->bodies.count; i-- > 0;) {
        const uint32_t parent = parent_of(machines, assembly->bodies.items[i]);
        if (parent != NOTHING)
            loads[parent] = mass_joined(loads[parent], loads[assembly->bodies.items[i]]);
    }
    for (size_t i = 0; i < assembly->fixtures.count; i++) {
        Fixture *joint = &machines->fixtures.items[assembly->fixtures.items[i]];
        if (joint->child == NOTHING)
            continue;
        const Pose frame = pose_mul(motion_at(machines, joint->body).pose, joint->mount.frame);
        const Vec3 axis = quat_rotate(frame.rotation, vec3(0, 0, 1));
        const float sharers =
            joint->mechanism->role == JOINT_WHEEL ? float_max(wheels, 1) : (float)assembly->bodies.count;
        joint->mass = float_max(loads[joint->child].kilograms, assembly->mass / sharers);
        joint->own_inertia =
            vec3_dot(axis, mat3_apply(mass_inertia_about(loads[joint->child], frame.position), axis));
        joint->inertia = float_max(joint->own_inertia, joint->mass * LEAST_ARM * LEAST_ARM);
    }
}

static void tie_up(Machines *machines, Fixture *joint, uint32_t place)
{
    Body *child = &machines->bodies.items[joint->child],
         *parent = joint->body == NOTHING ? NULL : &machines->bodies.items[joint->body];
    const JointTravel travel = travel_toward(joint_offset(machines, joint));
    if (!joint->tie)
        joint->value = joint->mechanism->slides ? travel.slide : travel.spin;
    Pose pose;
    float tilt;
    if (joint->tie || (child->holder == place && child->link != NO_LINK) ||
        (child->kind != BODY_LOOSE && !is_loose_at(machines, joint->body)) ||
        (child->holder != place && seat_of(machines, joint, &pose, &tilt) > MOST_GAP_OF_A_LOOP))
        return;
    joint->tie = tie_create(machines->space, parent ? parent->id : 0, joint->mount.frame, child->id,
                            pose_inverse(joint->held.rest), child->holder != place);
    child->is_tied = true;
    if (parent)
        parent->is_tied = true;
}

static void add_parting(Machines *machines, uint32_t tag, uint32_t other, bool is_by_joint)
{
    array_push(&machines->partings, (Parting){{tag, other}, is_by_joint});
}

static bool is_sunk_in_main_grid(Machines *machines, const Body *body)
{
    const Box box = box_enclosing(body_extent(machines->space, body->id));
    Collider *bricks = collider_of_cutout(physics_maker(machines->physics), machines->world,
                                          &(Cutout){GRID_MAIN, BRICK_STOPS_PHYSICS, box, .origin = box.min});
    const bool is_sunk =
        bricks && colliders_overlap(body->hull.collider, body->motion.pose, bricks,
                                    (Pose){vec3_of(box.min), quat_identity()}, OVERLAP_DEPTH);
    collider_release(bricks);
    return is_sunk;
}

// Parts of one machine that were built into each other would otherwise fight their joints for ever.
static void part_overlapping(Machines *machines, const Assembly *assembly)
{
    for (size_t i = 0; i < assembly->bodies.count && assembly->bodies.count <= MOST_COMPARED_BODIES; i++) {
        const Body *a = &machines->bodies.items[assembly->bodies.items[i]];
        if (a->is_remade && a->hull.collider && a->holder != NOTHING &&
            parent_of(machines, assembly->bodies.items[i]) == NOTHING && is_sunk_in_main_grid(machines, a))
            add_parting(machines, a->index, GRID_MAIN, false);
        for (size_t j = 0; j < i && a->hull.collider; j++) {
            const Body *b = &machines->bodies.items[assembly->bodies.items[j]];
            if ((a->is_remade || b->is_remade) && b->hull.collider &&
                colliders_overlap(a->hull.collider, a->motion.pose, b->hull.collider, b->motion.pose,
                                  OVERLAP_DEPTH))
                add_parting(machines, a->index, b->index, false);
        }
    }
}

static bool parting_holds(const Machines *machines, Parting parting)
{
    const Body *a = body_of(machines, parting.tags[0]), *b = body_of(machines, parting.tags[1]);
    if (parting.is_by_joint || !a || a->is_remade)
        return false;
    return parting.tags[1] == GRID_MAIN ? a->holder != NOTHING
                                        : b && !b->is_remade && a->assembly == b->assembly;
}

static void part_bodies(Machines *machines)
{
    for (size_t i = machines->partings.count; i-- > 0;) {
        const Parting parting = machines->partings.items[i];
        space_part(machines->space, parting.tags[0], parting.tags[1], false);
        if (!parting_holds(machines, parting))
            array_remove_unordered(&machines->partings, i);
    }
    for (size_t i = 0; i < machines->fixtures.count; i++)
        if (machines->fixtures.items[i].child != NOTHING && machines->fixtures.items[i].body != NOTHING)
            add_parting(machines, machines->fixtures.items[i].grid, machines->fixtures.items[i].held.entity,
                        true);
    for (size_t i = 0; i < machines->assemblies.count; i++)
        part_overlapping(machines, &machines->assemblies.items[i]);
    for (size_t i = 0; i < machines->partings.count; i++)
        space_part(machines->space, machines->partings.items[i].tags[0], machines->partings.items[i].tags[1],
                   true);
}

static void build_assembly(Machines *machines, uint32_t number, Mass *loads)
{
    Assembly *assembly = &machines->assemblies.items[number];
    for (size_t i = 0; i < assembly->bodies.count; i++) {
        Body *body = &machines->bodies.items[assembly->bodies.items[i]];
        if (machines->written)
            find_riders(machines, body);
        if (body->holder != NOTHING && !machines->focus)
            put_back_if_astray(machines, body);
        make_body(machines, body);
    }
    weigh(machines, assembly, loads);
    bool wakes = false;
    for (size_t i = 0; i < assembly->fixtures.count; i++) {
        Fixture *fixture = &machines->fixtures.items[assembly->fixtures.items[i]];
        if (fixture->child != NOTHING)
            tie_up(machines, fixture, assembly->fixtures.items[i]);
        wakes |= fixture->is_retuned;
        fixture->is_retuned = false;
    }
    engines_connect(machines, assembly);
    if (assembly->fixtures.count)
        assembly_rouse(machines, number, wakes);
}

// Machines on fixed bricks that mesh are one.
static void join_meshed(Machines *machines, const DrivetrainList *plans, uint32_t *roots)
{
    for (const Drivetrain *plan = plans->items; plan < array_end(plans); plan++) {
        const uint32_t first = place_of(machines, train_shape_key(&(TrainShape){.links = plan->links}));
        for (size_t i = 0; i < plan->links.count; i++)
            if (plan->links.items[i].entity) {
                const uint32_t own = root_of(roots, place_of(machines, plan->links.items[i].entity));
                roots[own] = root_of(roots, first);
            }
    }
    if (plans->count)
        gather_assemblies(machines, roots);
}

void machines_assemble(Machines *machines)
{
    uint32_t *roots = NEW_ARRAY(uint32_t, machines->bodies.count);
    Mass *loads = NEW_ARRAY(Mass, machines->bodies.count);
    find_holders(machines, roots);
    gather_assemblies(machines, roots);
    const DrivetrainList plans = gearing_plan(machines);
    join_meshed(machines, &plans, roots);
    for (uint32_t i = 0; i < machines->assemblies.count; i++)
        build_assembly(machines, i, loads);
    gearing_start(machines, plans);
    part_bodies(machines);
    free(roots);
    free(loads);
}

// The manipulator's work: holding an entity, and the edits that freeze, attach, detach, send home and delete.
#include "game/machinery.h"
#include "game/records.h"
#include "physics/brick_colliders.h"
#include "world/lift.h"
#include "world/survey.h"

#define HOLD_RATE 12.0F // a second, at which what is held closes in on the hand
#define MOST_HELD_SPEED 2500.0F
#define MOST_THROWN_SPEED 600.0F
#define HAND_MASS 300.0F // kilograms: with which a hand pulls at what is anchored
#define JOINT_THICKNESS 2.0F

// An anchored entity is handled alone, and any other with its whole machine.
static EntityList machine_of(const Game *game, uint32_t entity_index)
{
    EntityList all = {0};
    BodyFacts facts;
    if (machines_facts(game->machines, entity_index, &facts) && !facts.is_anchored)
        machines_list_assembly(game->machines, entity_index, &all);
    else
        array_push(&all, entity_index);
    return all;
}

static EntityList whole_assembly(const Game *game, uint32_t entity_index)
{
    EntityList all = {0};
    machines_list_assembly(game->machines, entity_index, &all);
    return all;
}

// Frees the edit.
static Err commit(Game *game, Member *member, Edit *edit, Error *error)
{
    Err result = ERR_NONE;
    if (edit->steps.count)
        result = game->is_staging ? error_set(error, ERR_DENIED, "a large edit is under way")
                                  : game_edit(game, member, edit, error);
    edit_free(edit);
    return result;
}

// Frees the list.
static Edit freezing(const Game *game, EntityList all, bool freezes)
{
    Edit edit = {0};
    for (size_t i = 0; i < all.count; i++) {
        const Entity *present = world_entity(game->world, all.items[i]);
        if (!present || present->is_frozen == freezes)
            continue;
        Entity entity = *present;
        entity.is_frozen = freezes;
        entity_set_motion(&entity, (EntityMotion){.pose = entity.pose, .is_asleep = freezes});
        edit_put_entity(&edit, &entity);
    }
    array_free(&all);
    return edit;
}

Err thaw_machine(Game *game, Member *member, uint32_t entity_index, Error *error)
{
    Edit edit = freezing(game, machine_of(game, entity_index), false);
    return commit(game, member, &edit, error);
}

// Whether they may change each entity of the machine, where it stands.
static Err check_may_hold(Game *game, Member *member, uint32_t entity_index, Error *error)
{
    for (size_t i = 0; i < game->members.count; i++) {
        const Member *other = game->members.items[i];
        BodyFacts held, wanted;
        if (other != member && machines_facts(game->machines, other->hold.entity, &held) &&
            machines_facts(game->machines, entity_index, &wanted) && held.assembly == wanted.assembly)
            return error_set(error, ERR_DENIED, "%s is holding that", other->name);
    }
    Err result = ERR_NONE;
    for (int freezes = 0; freezes < 2 && !result; freezes++) {
        Edit edit = freezing(game, machine_of(game, entity_index), freezes);
        Act trial = act_of_edit(game, member, (EditManner){0});
        trial.is_trial = true;
        result = game_carry_out(game, trial, &edit, error);
    }
    return result;
}

static Quat facing(const Member *member)
{
    return quat_about(vec3(0, 0, 1), member->player.state.yaw);
}

static Err grab(Game *game, Member *member, const Entity *entity, Vec3 point, Error *error)
{
    const float distance =
        vec3_length(vec3_sub(pose_apply(entity_pose(entity), point), player_eye(&member->player.state)));
    if (distance > 1.1F * FARTHEST_HOLD)
        return error_set(error, ERR_LIMIT, "that is out of reach");
    const Hold hold = {entity->index, point, distance,
                       .rotation = quat_mul(quat_inverse(facing(member)), entity_pose(entity).rotation)};
    TRY(check_may_hold(game, member, hold.entity, error));
    member->hold = hold;
    EntityList all = machine_of(game, hold.entity);
    for (size_t i = 0; i < all.count; i++)
        array_push(&member->hold.starts,
                   (EntityPose){all.items[i], world_entity(game->world, all.items[i])->pose});
    array_free(&all);
    return ERR_NONE;
}

// How far the machine reaches below the origin of what is held, were that turned so.
static float depth_below(Game *game, const Hold *hold, Quat rotation)
{
    const Pose change =
        pose_mul((Pose){vec3(0, 0, 0), rotation}, pose_inverse(world_grid_pose(game->world, hold->entity)));
    float least = 0;
    for (size_t i = 0; i < hold->starts.count; i++) {
        const Entity *present = world_entity(game->world, hold->starts.items[i].entity);
        if (!present)
            continue;
        Entity moved = *present;
        moved.pose = pose_mul(change, entity_pose(present));
        least = float_min(least, (float)entity_extent(game, &moved).min.z);
    }
    return -least;
}

void hold_tick(Game *game, Member *member)
{
    const Hold *hold = &member->hold;
    const PlayerState *state = &member->player.state;
    BodyFacts facts, underfoot;
    // Nobody lifts what they stand on.
    if (!machines_facts(game->machines, hold->entity, &facts) ||
        (machines_facts(game->machines, state->carrier, &underfoot) && underfoot.assembly == facts.assembly))
        return;
    const Vec3 hand =
        vec3_add_scaled(player_eye(state), direction_of(state->yaw, state->pitch), hold->distance);
    const Vec3 point = pose_apply(facts.motion.pose, hold->point);
    Pose wanted = {.rotation = quat_mul(facing(member), hold->rotation)};
    wanted.position = vec3_sub(hand, quat_rotate(wanted.rotation, hold->point));
    if (facts.is_anchored && facts.is_loose) {
        const BodyId body = physics_body(game->physics, hold->entity);
        body_wake(physics_space(game->physics), body);
        body_carry(physics_space(game->physics), body, point, HAND_MASS,
                   vec3_no_longer_than(vec3_scale(vec3_sub(hand, point), HOLD_RATE), MOST_THROWN_SPEED));
    } else if (facts.is_loose) {
        const Vec3 way = vec3_scale(vec3_sub(wanted.position, facts.motion.pose.position), HOLD_RATE);
        machines_set_velocity(
            game->machines, hold->entity,
            vec3_add(vec3_no_longer_than(way, MOST_HELD_SPEED), vec3(0, 0, GRAVITY * MACHINE_TICK)),
            vec3_scale(turn_between(facts.motion.pose.rotation, wanted.rotation), HOLD_RATE / 2));
    } else {
        wanted.position.z = float_max(wanted.position.z, depth_below(game, hold, wanted.rotation));
        if (vec3_length(vec3_sub(wanted.position, facts.motion.pose.position)) > 0.01F ||
            vec3_length(turn_between(facts.motion.pose.rotation, wanted.rotation)) > 1e-4F)
            machines_place(game->machines, hold->entity, wanted);
    }
}

// The world is put back as it was at the grab, and the move is then made as an edit, so that it is judged and
// can be undone. `more` is a part of that edit; it is freed.
static Err put_down(Game *game, Member *member, Edit *more, Error *error)
{
    Hold hold = member->hold;
    member->hold = (Hold){0};
    BodyFacts facts;
    const bool has_moved = machines_facts(game->machines, hold.entity, &facts) && !facts.is_anchored;
    if (has_moved)
        machines_set_velocity(game->machines, hold.entity,
                              vec3_no_longer_than(facts.motion.velocity, MOST_THROWN_SPEED), vec3(0, 0, 0));
    Edit edit = {0};
    for (size_t i = 0; has_moved && i < hold.starts.count; i++) {
        const EntityPose start = hold.starts.items[i];
        if (!world_entity(game->world, start.entity) ||
            poses_equal(world_entity(game->world, start.entity)->pose, start.pose))
            continue;
        Entity moved = *world_entity(game->world, start.entity);
        entity_place(&moved, moved.pose);
        edit_put_entity(&edit, &moved);
        world_move_entity(game->world, start.entity, (EntityMotion){.pose = start.pose});
    }
    for (size_t i = 0; i < more->steps.count; i++)
        array_push(&edit.steps, more->steps.items[i]);
    array_free(&more->steps);
    const Err result = commit(game, member, &edit, error);
    if (result != ERR_NONE) // which takes the bodies back too
        machines_world_changed(game->machines, &(ChangeList){0}, false);
    array_free(&hold.starts);
    return result;
}

// To the nearest of the 24 ways in which a brick can lie.
static Quat squared(Quat rotation)
{
    Quat best = quat_identity();
    for (int i = 0; i < ORIENTATION_COUNT; i++) {
        const Quat each = orientation_quat((Orientation)i);
        if (vec3_length(turn_between(rotation, each)) < vec3_length(turn_between(rotation, best)))
            best = each;
    }
    return best;
}

// The frame of an entity that goes onto a joint's top: its socket's, or else the side that lies toward the
// joint.
static Pose seating_of(Game *game, const Entity *entity, Quat joint)
{
    const Catalog *catalog = world_catalog(game->world);
    const Vec3 round = round_half(physics_maker(game->physics), catalog, entity);
    const Grid *grid = world_grid(game->world, entity->index);
    if (round.x > 0 || !grid)
        return (Pose){vec3(0, 0, -round.z), quat_identity()};
    const Bounds bounds = bounds_of(grid_bounds(grid));
    const Vec3 half = vec3_scale(vec3_sub(bounds.max, bounds.min), 0.5F);
    Pose seating = {.rotation = squared(quat_mul(quat_inverse(entity_pose(entity).rotation), joint))};
    const Vec3 up = quat_rotate(seating.rotation, vec3(0, 0, 1));
    seating.position = vec3_add_scaled(vec3_add(bounds.min, half), up, -fabsf(vec3_dot(up, half)));
    CellList cells = grid_cells(grid);
    for (size_t i = 0; i < cells.count; i++)
        for (size_t at = 0; at < cells.items[i]->fitted.count; at++) {
            const Brick brick = cell_brick(cells.items[i], cells.items[i]->fitted.items[at].row);
            if (mechanism_in(catalog, cells.items[i]->fitted.items[at].fittings, MECHANISM_SOCKET,
                             MECHANISM_SOCKET, NULL))
                seating = pose_mul(brick_pose(&brick),
                                   (Pose){vec3(0, 0, (float)catalog_kind(catalog, brick.kind)->half.z),
                                          quat_about(vec3(1, 0, 0), PI)});
        }
    array_free(&cells);
    return seating;
}

// One that is already part of the joint's machine, or anchored, is attached where it is: that closes a
// linkage.
static Err attach(Game *game, Member *member, uint32_t entity_index, BrickId joint, Error *error)
{
    const Mount mount = mount_of(game->world, joint);
    BodyFacts child, parent;
    if (!mount.joint || mount.grid == entity_index || !machines_facts(game->machines, entity_index, &child))
        return error_set(error, ERR_INVALID, "that can be attached only to a joint on another grid");
    if (world_brick_state(game->world, joint, NULL).fittings->joints.count)
        return error_set(error, ERR_INVALID, "that joint already holds something");
    TRY(grab(game, member, world_entity(game->world, entity_index), vec3(0, 0, 0), error));
    Pose pose = child.motion.pose;
    if (!child.is_anchored &&
        !(machines_facts(game->machines, mount.grid, &parent) && parent.assembly == child.assembly)) {
        const Pose top = pose_mul(
            pose_mul(world_grid_pose(game->world, mount.grid), mount.frame),
            (Pose){vec3(0, 0, mount.joint->role == JOINT_WHEEL ? 0 : JOINT_THICKNESS), quat_identity()});
        pose = pose_mul(
            top, pose_inverse(seating_of(game, world_entity(game->world, entity_index), top.rotation)));
        machines_set_velocity(game->machines, entity_index, vec3(0, 0, 0), vec3(0, 0, 0));
        machines_place(game->machines, entity_index, pose);
    }
    // It takes on its parent's state, or it would pin that in place.
    const Entity *holder = world_entity(game->world, mount.grid);
    Edit edit = freezing(game, machine_of(game, entity_index), holder && holder->is_frozen);
    edit_hold(game->world, joint, entity_index, pose, &edit);
    return put_down(game, member, &edit, error);
}

// Frees the list.
static Edit going_home(const Game *game, EntityList all)
{
    Edit edit = {0};
    for (size_t i = 0; i < all.count; i++) {
        const Entity *present = world_entity(game->world, all.items[i]);
        if (!present)
            continue;
        Entity entity = *present;
        entity_set_motion(&entity, (EntityMotion){.pose = entity_home(present)});
        entity.has_strayed = false;
        if (!poses_equal(entity.pose, present->pose))
            edit_put_entity(&edit, &entity);
    }
    array_free(&all);
    return edit;
}

void entities_go_home(Game *game)
{
    EntityList all = {0};
    for (size_t i = 0; i < world_entity_count(game->world); i++)
        array_push(&all, world_entity_at(game->world, i)->index);
    Edit edit = going_home(game, all);
    (void)!game_carry_out(game, (Act){NULL, DEED_LOAD, .warrant = PERMISSION_LOAD_BRICKS}, &edit, NULL);
}

static Edit deleting(const Game *game, uint32_t entity_index)
{
    AttachmentList ties = world_attachments(game->world);
    EntityList all = {0};
    Map found = {0};
    array_push(&all, entity_index);
    map_put(&found, entity_index, 0);
    for (size_t next = 0; next < all.count; next++)
        for (size_t i = 0; i < ties.count; i++) {
            const Attachment tie = ties.items[i];
            if (tie.grid != all.items[next] || tie.is_chip || map_get(&found, tie.entity) != MAP_NONE ||
                !world_entity(game->world, tie.entity))
                continue;
            map_put(&found, tie.entity, 0);
            array_push(&all, tie.entity);
        }
    Edit edit = {0};
    edit_remove_entities(game->world, &all, &edit);
    map_free(&found);
    array_free(&all);
    array_free(&ties);
    return edit;
}

static void steer_hold(Member *member, const Handling *handling)
{
    Hold *hold = &member->hold;
    if (handling->kind == HANDLE_REACH)
        hold->distance = float_clamp(hold->distance + handling->vector.x, NEAREST_HOLD, FARTHEST_HOLD);
    else if (vec3_length(handling->vector) > 0)
        hold->rotation = quat_normalize(quat_mul(quat_of_turn(handling->vector), hold->rotation));
    else
        hold->rotation = squared(hold->rotation);
}

Err game_handle(Game *game, Member *member, const Handling *handling, Error *error)
{
    if (handling->kind == HANDLE_REACH || handling->kind == HANDLE_TURN) {
        steer_hold(member, handling);
        return ERR_NONE;
    }
    Edit edit = {0};
    TRY(put_down(game, member, &edit, error));
    if (handling->kind == HANDLE_DROP)
        return ERR_NONE;
    const Entity *entity = world_entity(game->world, handling->entity);
    BodyFacts facts;
    if (!entity ||
        (!machines_facts(game->machines, entity->index, &facts) &&
         (handling->kind != HANDLE_DELETE || lineage_holders(&game->records->lineage, entity->index))))
        return error_set(error, ERR_MISSING, "there is nothing there that moves");
    if (game->is_staging)
        return error_set(error, ERR_DENIED, "a large edit is under way");
    switch (handling->kind) {
    case HANDLE_GRAB:
        return grab(game, member, entity, handling->vector, error);
    case HANDLE_ATTACH:
        return attach(game, member, entity->index, handling->joint, error);
    case HANDLE_DETACH:
        edit_let_go(game->world, &(EntityList){(uint32_t[]){entity->index}, 1, 1}, &edit);
        if (!edit.steps.count)
            return error_set(error, ERR_MISSING, "no joint holds that");
        break;
    case HANDLE_FREEZE:
        edit = freezing(game, machine_of(game, entity->index), !entity->is_frozen);
        break;
    case HANDLE_HOME:
        edit = going_home(game, whole_assembly(game, entity->index));
        break;
    default:
        edit = deleting(game, entity->index);
    }
    return commit(game, member, &edit, error);
}

// Carries out what gates ask of entities and players. A gate moves the entities that its owner could edit.
#include "game/noises.h"
#include "game/records.h"
#include "wires/gate_names.h"
#include "wires/rotation.h"
#include "world/fields.h"
#include "world/survey.h"

#include <string.h>

enum { MOST_CHORES = 256, CHORE_COST = 500, SPAWN_COST = 5000, MOST_TAG_BYTES = 256, COST_OF_A_BODY = 20 };

const Signal *errand_input(const Errand *errand, const char *port)
{
    const int index = port_find(errand->gate->inputs, port);
    return index < 0 ? NULL : &errand->in[index];
}

void errand_give(Errand *errand, const char *port, Signal taken)
{
    const int index = port_find(errand->gate->outputs, port);
    if (index >= 0)
        errand->out[index] = taken;
    else
        signal_release(&taken);
}

Vec3 vec3_of_signal(const Signal *signal)
{
    Vec3 v = vec3(0, 0, 0);
    for (int axis = 0; signal && axis < 3; axis++)
        v.axis[axis] = (float)fmin(fmax(signal->parts[axis], -2.0 * LIMIT_BOUNDARY), 2.0 * LIMIT_BOUNDARY);
    return v;
}

Signal signal_of_vec3(Vec3 v)
{
    return signal_vector(v.x, v.y, v.z);
}

Quat quat_of_signal(const Signal *rotator)
{
    if (!rotator)
        return quat_identity();
    const Signal q = quat_of_rotator(rotator);
    return quat_normalize((Quat){(float)q.parts[0], (float)q.parts[1], (float)q.parts[2], (float)q.parts[3]});
}

Quat quat_of_field(Value fields, const char *name)
{
    const Value turn = value_field(fields, name);
    const Signal rotator =
        signal_parts(SIGNAL_ROTATOR, field_number(turn, "Pitch", 0, -360, 360),
                     field_number(turn, "Yaw", 0, -360, 360), field_number(turn, "Roll", 0, -360, 360), 0);
    return quat_of_signal(&rotator);
}

static Signal signal_of_quat(Quat q)
{
    const Signal quat = signal_parts(SIGNAL_QUAT, q.x, q.y, q.z, q.w);
    return rotator_of_quat(&quat);
}

GridId errand_place(Game *game, BrickId brick, Pose *pose)
{
    GridId grid = GRID_MAIN;
    BrickState state = world_brick_state(game->world, brick, &grid);
    const Entity *carrier = world_entity(game->world, grid);
    if (carrier && strcmp(catalog_text(world_catalog(game->world), carrier->type), CHIP_ENTITY) == 0) {
        AttachmentList ties = world_attachments(game->world);
        for (int depth = 0, found = true; depth < LIMIT_NESTING && found; depth++) {
            found = false;
            for (size_t i = 0; i < ties.count && !found; i++)
                if ((found = ties.items[i].is_chip && ties.items[i].entity == grid))
                    state = world_brick_state(game->world, ties.items[i].brick, &grid);
        }
        array_free(&ties);
    }
    *pose = pose_mul(world_grid_pose(game->world, grid), brick_pose(&state.brick));
    return grid;
}

// One of the two, or neither.
typedef struct {
    const Entity *entity;
    Member *member;
    EntityMotion motion;
} Subject;

static Subject subject_of(const Game *game, const Signal *object)
{
    Subject subject = {.entity = world_entity(game->world, signal_entity(object)),
                       .motion.pose = pose_identity()};
    subject.member = game_find_character(game, signal_player(object));
    const Fray *fray = &game->records->fray;
    for (size_t i = 0; object->integer >> 32 == 2 && i < fray->projectiles.count; i++) {
        const Flight *flight = &fray->projectiles.items[i].flight;
        if (signal_of_projectile(flight->number).integer == object->integer)
            subject.motion =
                (EntityMotion){{flight->position, quat_identity()}, .velocity = flight->velocity};
    }
    if (subject.entity) {
        subject.motion = entity_motion(subject.entity);
        subject.motion.pose = entity_pose(subject.entity);
    } else if (subject.member) {
        const PlayerState *state = &subject.member->player.state;
        const Entity *carrier = world_entity(game->world, state->carrier);
        subject.motion.pose = (Pose){state->position, quat_about(vec3(0, 0, 1), state->yaw)};
        subject.motion.velocity =
            vec3_add(state->velocity,
                     carrier ? motion_velocity_at(entity_motion(carrier), state->position) : vec3(0, 0, 0));
    }
    return subject;
}

static bool may_change(const Game *game, OwnerId gate_owner, const Entity *entity)
{
    const Catalog *catalog = world_catalog(game->world);
    const Uuid actor = owner_resolve(catalog, game->rules, gate_owner),
               owner = owner_resolve(catalog, game->rules, entity->owner);
    return uuid_is_nobody(owner) || uuid_equal(owner, actor) ||
           (!uuid_is_nobody(actor) &&
            (permissions_have(rules_permissions(game->rules, actor), PERMISSION_IGNORE_TRUST) ||
             rules_trust(game->rules, owner, actor) >= TRUST_FULL));
}

static void read_subject(Errand *errand, const Subject *subject)
{
    const EntityMotion motion = subject->motion;
    const Signal *point = errand_input(errand, "Point");
    const Signal velocity = signal_of_vec3(point ? motion_velocity_at(motion, vec3_of_signal(point))
                                                 : motion.velocity),
                 spin = signal_of_vec3(vec3_scale(motion.angular_velocity, 1 / radians(1)));
    const int rotation = port_find(errand->gate->outputs, "Rotation");
    const bool is_of_motion = rotation >= 0 && errand->gate->outputs[rotation].type == SIGNAL_VECTOR;
    errand_give(errand, "Vector", is_of_motion ? velocity : signal_of_vec3(motion.pose.position));
    errand_give(errand, "Rotation", is_of_motion ? spin : signal_of_quat(motion.pose.rotation));
    errand_give(errand, "LinearVelocity", velocity);
    errand_give(errand, "AngularVelocity", spin);
    errand_give(errand, "Speed", signal_float(vec3_length(motion.velocity)));
    errand_give(errand, "bFrozen", signal_bool(subject->entity && subject->entity->is_frozen));
    errand_give(errand, "Tag", signal_string(subject->entity ? entity_tag(subject->entity) : ""));
}

static void place_subject(Game *game, const Subject *subject, Pose pose)
{
    if (subject->entity) {
        machines_place(game->machines, subject->entity->index, pose);
    } else if (game_teleport(game, subject->member, pose.position, NULL) == ERR_NONE) {
        subject->member->input.latest.yaw = subject->member->player.state.yaw =
            yaw_of_rotation(pose.rotation);
    }
}

static void change_pose(Game *game, const Errand *errand, const Subject *subject)
{
    const Signal *vector = errand_input(errand, "Vector"), *rotation = errand_input(errand, "Rotation");
    const bool adds = errand->kind == ERRAND_ADD_POSE;
    Pose pose = subject->motion.pose;
    if (vector)
        pose.position = vec3_add_scaled(vec3_of_signal(vector), pose.position, adds);
    if (rotation)
        pose.rotation = quat_mul(quat_of_signal(rotation), adds ? pose.rotation : quat_identity());
    place_subject(game, subject, pose);
}

static void change_velocity(Game *game, const Errand *errand, const Subject *subject)
{
    const Signal *linear = errand_input(errand, "Vector"), *angular = errand_input(errand, "Rotation");
    linear = linear ? linear : errand_input(errand, "LinearVelocity");
    angular = angular ? angular : errand_input(errand, "AngularVelocity");
    const bool adds = errand->kind == ERRAND_ADD_VELOCITY;
    const Vec3 velocity = vec3_add_scaled(vec3_of_signal(linear), subject->motion.velocity, adds || !linear),
               spin = vec3_add_scaled(vec3_scale(vec3_of_signal(angular), radians(1)),
                                      subject->motion.angular_velocity, adds || !angular);
    PlayerState *state = subject->member ? &subject->member->player.state : NULL;
    if (!state) {
        machines_set_velocity(game->machines, subject->entity->index, velocity, spin);
    } else if (!state->seat) {
        state->velocity = vec3_no_longer_than(
            vec3_add(state->velocity, vec3_sub(velocity, subject->motion.velocity)), PLAYER_FALL_SPEED);
        state->stance &= (uint8_t) ~(state->velocity.z > 0 ? STANCE_ON_GROUND : 0);
    }
}

static void teleport(Game *game, const Errand *errand, const Subject *subject)
{
    const Signal *source = errand_input(errand, "Source"), *destination = errand_input(errand, "Destination");
    Brick pad;
    Pose from, to;
    if (!world_get(game->world, (BrickId)destination->integer, &pad) ||
        (source && !world_get(game->world, (BrickId)source->integer, &(Brick){0})))
        return;
    errand_place(game, (BrickId)destination->integer, &to);
    if (source) {
        errand_place(game, (BrickId)source->integer, &from);
        place_subject(game, subject, pose_mul(to, pose_mul(pose_inverse(from), subject->motion.pose)));
        return;
    }
    const float below =
        subject->entity ? subject->motion.pose.position.z - (float)entity_extent(game, subject->entity).min.z
                        : 0;
    to.position =
        pose_apply(to, vec3(0, 0, (float)catalog_kind(world_catalog(game->world), pad.kind)->half.z + below));
    place_subject(game, subject, to);
}

static void put_off(Game *game, Errand *errand, const Subject *subject)
{
    const Signal *flag = errand_input(errand, "bFrozen"), *tag = errand_input(errand, "Tag");
    Chore chore = {errand->kind,
                   errand->brick,
                   errand->component,
                   errand->owner,
                   subject->entity ? subject->entity->index : 0,
                   (uint32_t)errand->seed << INSTANCE_BITS | 1U << 31,
                   .flag = flag && flag->integer};
    errand->operations += errand->kind == ERRAND_SPAWN ? SPAWN_COST : CHORE_COST;
    if (game->records->spawning.chores.count >= MOST_CHORES)
        return;
    if (tag)
        chore.text = signal_cut(tag, MOST_TAG_BYTES);
    if (errand->kind == ERRAND_SPAWN) {
        const Value path =
            value_field(component_fields(game->world, errand->brick, errand->component), "Prefab");
        Pose place;
        errand_place(game, errand->brick, &place);
        chore.text = signal_string(path.kind == VALUE_PATH ? path.text : "");
        chore.pose = pose_mul(place, (Pose){vec3_of_signal(errand_input(errand, "SpawnOffset")),
                                            quat_of_signal(errand_input(errand, "SpawnOffsetRotation"))});
        chore.velocity = quat_rotate(
            place.rotation,
            vec3_no_longer_than(vec3_of_signal(errand_input(errand, "SpawnVelocity")), MOST_BODY_SPEED));
        chore.lifetime = (float)fmin(fmax(errand_input(errand, "Lifetime")->parts[0], 0), 1e6);
        chore.limit = errand_input(errand, "Limit")->integer;
    }
    array_push(&game->records->spawning.chores, chore);
}

static void change_subject(Game *game, Errand *errand, const Subject *subject)
{
    if (errand->kind == ERRAND_SET_POSE || errand->kind == ERRAND_ADD_POSE)
        change_pose(game, errand, subject);
    else if (errand->kind == ERRAND_SET_VELOCITY || errand->kind == ERRAND_ADD_VELOCITY)
        change_velocity(game, errand, subject);
    else if (errand->kind == ERRAND_TELEPORT)
        teleport(game, errand, subject);
    else if (subject->entity && errand->kind == ERRAND_SET_GRAVITY)
        machines_turn_gravity(game->machines, subject->entity->index,
                              quat_of_signal(errand_input(errand, "Rotation")));
    else if (subject->entity)
        put_off(game, errand, subject);
    EntityList moved = {0};
    machines_list_assembly(game->machines, subject->entity ? subject->entity->index : 0, &moved);
    errand->operations += subject->member ? CHORE_COST : COST_OF_A_BODY * moved.count;
    array_free(&moved);
}

static void run(void *context, Errand *errand)
{
    Game *game = context;
    if (errand->kind >= ERRAND_FIRST_OF_CHARACTERS) {
        (errand->kind >= ERRAND_FIRST_OF_MATCHES   ? errand_for_match
         : errand->kind >= ERRAND_FIRST_OF_PLAYERS ? errand_for_player
                                                   : errand_for_character)(game, errand);
        return;
    }
    const Signal *object = errand_input(errand, errand->kind == ERRAND_SPAWN ? "Template" : "Entity");
    const Subject subject = subject_of(game, object ? object : &(Signal){0});
    const bool is_allowed = !subject.entity || may_change(game, errand->owner, subject.entity);
    Pose pose;
    if (errand->kind == ERRAND_READ) {
        read_subject(errand, &subject);
    } else if (errand->kind == ERRAND_OWN_GRID || errand->kind == ERRAND_OWN_POSE) {
        const GridId grid = errand_place(game, errand->brick, &pose);
        errand_give(errand, "BrickGrid", signal_of_entity(world_entity(game->world, grid) ? grid : 0));
        errand_give(errand, "Location", signal_of_vec3(pose.position));
        errand_give(errand, "Rotation", signal_of_quat(pose.rotation));
    } else if (errand->kind == ERRAND_PLAY) {
        errand_play(game, errand, subject.entity || subject.member ? &subject.motion.pose.position : NULL);
    } else if (errand->kind == ERRAND_EMIT || errand->kind == ERRAND_HUSH) {
        errand_for_emitter(game, errand);
    } else if (errand->kind == ERRAND_SWEEP) {
        errand_sweep(game, errand);
    } else if (is_allowed && (errand->kind == ERRAND_SPAWN || errand->kind == ERRAND_DESTROY_ALL)) {
        put_off(game, errand, &subject);
    } else if (is_allowed && (subject.entity || subject.member)) {
        change_subject(game, errand, &subject);
    }
}

static bool has_tag(void *context, uint32_t entity_index, const char *tag)
{
    const Entity *entity = world_entity(((const Game *)context)->world, entity_index);
    return entity && strcmp(entity_tag(entity), tag) == 0;
}

ErrandHost errand_host(Game *game)
{
    return (ErrandHost){run, has_tag, game};
}

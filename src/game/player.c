#include "game/player.h"

#include "game/footing.h"
#include "game/mover.h"
#include "physics/machines.h"
#include "physics/mass.h"
#include "world/water.h"

#define TICK (1.0F / TICKS_PER_SECOND)
// Units a second squared. On the ground, walking speed is reached, or lost, in a twelfth of a second.
#define GROUND_ACCELERATION 1800.0F
#define AIR_ACCELERATION 600.0F
// The share of what is left that is made up each tick.
#define FLIGHT_EASING 0.18F
#define EYE_EASING 0.2F
#define EYE_MAX_LAG 20.0F    // units
#define PUSH_NOTICED 0.07F   // units: less is rounding, at the boundary
#define SWIMMING_DEPTH 34.0F // units of a swimmer that are under water
#define LEDGE_SPEED 40.0F
#define CARRIED_TOLERANCE 0.1F // units, or units a tick
#define STILL 0.01F            // units

enum { COYOTE_TICKS = 6, JUMP_BUFFER_TICKS = 7 };

// The collider stops short of the body's size by the mover's gap, and at the top by a little more, so that
// an opening of exactly that height lets it through.
static float half_height(float height)
{
    return (height - 3 * MOVER_GAP) / 2;
}

static Vec3 feet_to_centre(float height)
{
    return vec3(0, 0, MOVER_GAP + half_height(height));
}

static Collider *make_collider(float height)
{
    return collider_cylinder(PLAYER_RADIUS - MOVER_GAP, half_height(height), MOVER_RIM);
}

static Mover upright_at(const Player *player, Vec3 feet)
{
    physics_use_channel(player->physics, player_channel(&player->state));
    return (Mover){.physics = player->physics,
                   .collider = player->standing,
                   .position = vec3_add(feet, feet_to_centre(PLAYER_HEIGHT))};
}

static Mover mover_of(const Player *player)
{
    const PlayerState *state = &player->state;
    physics_use_channel(player->physics, player_channel(state));
    return (Mover){.physics = player->physics,
                   .collider = state->stance & STANCE_CROUCHING ? player->crouching : player->standing,
                   .position = vec3_add(state->position, feet_to_centre(player_height(state))),
                   .velocity = state->velocity};
}

static void take_from_mover(PlayerState *state, const Mover *mover)
{
    state->position = vec3_sub(mover->position, feet_to_centre(player_height(state)));
    state->velocity = mover->velocity;
}

static void set_stance(PlayerState *state, unsigned bit, bool is_set)
{
    state->stance = (uint8_t)(is_set ? state->stance | bit : state->stance & ~bit);
}

PlayerState player_state_at(Vec3 feet, float yaw, float pitch)
{
    return (PlayerState){.position = feet, .yaw = yaw, .pitch = pitch, .eye_height = PLAYER_EYE_HEIGHT};
}

void player_init(Player *player, Physics *physics, PlayerState state)
{
    *player = (Player){.state = state,
                       .physics = physics,
                       .standing = make_collider(PLAYER_HEIGHT),
                       .crouching = make_collider(PLAYER_CROUCH_HEIGHT),
                       .core = collider_cylinder(4, 1, MOVER_RIM)};
    const Mover mover = mover_of(player);
    const Pose pose = {mover.position, quat_identity()};
    player->body =
        body_create(physics_space(physics), &(BodyDef){BODY_WALKER, mover.collider, pose,
                                                       .mass = mass_of_box(PLAYER_MASS, vec3(1, 1, 1))});
}

void player_free(Player *player)
{
    body_destroy(physics_space(player->physics), player->body);
    collider_release(player->standing);
    collider_release(player->crouching);
    collider_release(player->core);
}

bool player_fits(const Player *player, Vec3 feet)
{
    const Mover mover = upright_at(player, feet);
    return !mover_overlaps(&mover);
}

bool player_find_footing(const Player *player, Vec3 *feet, float reach)
{
    Mover mover = upright_at(player, *feet);
    if (mover_overlaps(&mover) || !mover_drop(&mover, reach))
        return false;
    *feet = vec3_sub(mover.position, feet_to_centre(PLAYER_HEIGHT));
    return true;
}

bool player_overlaps_brick(const Player *player, GridId grid, const Brick *brick)
{
    const Mover mover = mover_of(player);
    return physics_brick_overlaps(player->physics, grid, brick, mover.collider, mover.position);
}

static Vec3 inside_boundary(Vec3 feet)
{
    const float edge = LIMIT_BOUNDARY - PLAYER_RADIUS;
    return vec3_min(vec3_max(feet, vec3(-edge, -edge, 0)), vec3(edge, edge, LIMIT_BOUNDARY - PLAYER_HEIGHT));
}

// Looks ever further away: above first, then to the sides, then below.
static void get_unstuck(Player *player)
{
    static const Int3 ways[] = {{{0, 0, 1}}, {{1, 0, 0}},  {{-1, 0, 0}}, {{0, 1, 0}},   {{0, -1, 0}},
                                {{1, 1, 0}}, {{-1, 1, 0}}, {{1, -1, 0}}, {{-1, -1, 0}}, {{0, 0, -1}}};
    PlayerState *state = &player->state;
    for (int distance = 4; distance < 2 * LIMIT_BOUNDARY; distance += int_max(4, distance / 4)) {
        for (size_t i = 0; i < COUNT_OF(ways); i++) {
            const Vec3 feet =
                inside_boundary(vec3_add(state->position, vec3_of(int3_scale(ways[i], distance))));
            if (player_fits(player, feet)) {
                const int channel = player_channel(state);
                *state = player_state_at(feet, state->yaw, state->pitch);
                player_set_channel(state, channel);
                return;
            }
        }
    }
}

static void choose_stance(Player *player, const PlayerInput *input)
{
    PlayerState *state = &player->state;
    const bool flies = input->buttons & BUTTON_FLY;
    set_stance(state, STANCE_FLYING, flies);
    if (flies)
        set_stance(state, STANCE_ON_GROUND, false);
    if (!flies && input->buttons & BUTTON_CROUCH)
        set_stance(state, STANCE_CROUCHING, true);
    else if (state->stance & STANCE_CROUCHING && player_fits(player, state->position))
        set_stance(state, STANCE_CROUCHING, false);
}

static Vec3 wished_direction(const PlayerInput *input, float pitch, float rise)
{
    const Vec3 ahead = direction_of(input->yaw, pitch), right = vec3(-sinf(input->yaw), cosf(input->yaw), 0);
    return vec3_no_longer_than(
        vec3_add_scaled(vec3_add_scaled(vec3(0, 0, rise), ahead, input->forward), right, input->right), 1);
}

static void fly(Mover *mover, const PlayerInput *input)
{
    const float rise = (float)(!!(input->buttons & BUTTON_JUMP) - !!(input->buttons & BUTTON_CROUCH));
    const float speed = input->buttons & BUTTON_SPRINT ? PLAYER_FLY_SPRINT_SPEED : PLAYER_FLY_SPEED;
    const Vec3 wish = vec3_scale(wished_direction(input, input->pitch, rise), speed);
    const bool has_arrived = vec3_length(vec3_sub(wish, mover->velocity)) < 2;
    mover->velocity = has_arrived ? wish : vec3_lerp(mover->velocity, wish, FLIGHT_EASING);
    mover_fly(mover, TICK);
}

// They float with their head out, dive where they look, and can jump out at the surface.
static void swim(Mover *mover, const PlayerInput *input, float depth)
{
    const float rise = (float)(!!(input->buttons & BUTTON_JUMP) - !!(input->buttons & BUTTON_CROUCH)),
                below = depth - SWIMMING_DEPTH - 2;
    Vec3 wish =
        vec3_scale(wished_direction(input, below < 2 && input->pitch > -0.5F ? 0 : input->pitch, rise),
                   PLAYER_SWIM_SPEED);
    if (wish.z >= 0)
        wish.z = float_clamp(4 * below, -PLAYER_SWIM_SPEED, float_max(wish.z, PLAYER_SWIM_SPEED / 3.0F));
    mover->velocity = vec3_length(vec3_sub(wish, mover->velocity)) < 0.5F && vec3_length(wish) < 1
                          ? vec3(0, 0, 0)
                          : vec3_lerp(mover->velocity, wish, FLIGHT_EASING);
    if (rise > 0 && below < 2)
        mover->velocity.z = sqrtf(2 * GRAVITY * (SWIMMING_DEPTH + PLAYER_JUMP_HEIGHT / 2.0F));
    mover_fly(mover, TICK);
}

static void accelerate(const Player *player, Mover *mover, const PlayerInput *input)
{
    const PlayerState *state = &player->state;
    const bool on_ground = state->stance & STANCE_ON_GROUND;
    const float speed = state->stance & STANCE_CROUCHING && on_ground ? PLAYER_CROUCH_SPEED
                        : input->buttons & BUTTON_SPRINT              ? PLAYER_SPRINT_SPEED
                                                                      : PLAYER_WALK_SPEED;
    Vec3 wish = vec3_scale(wished_direction(input, 0, 0), speed);
    // Crouching holds on to a ledge.
    if (on_ground && input->forward == 0 && input->right == 0 && !(state->stance & STANCE_CROUCHING))
        wish = vec3_scale(footing_overhang(player, mover), LEDGE_SPEED);
    Vec3 change = vec3_sub(wish, mover->velocity);
    change.z = 0;
    const float limit = (on_ground ? GROUND_ACCELERATION : AIR_ACCELERATION) * TICK;
    mover->velocity = vec3_add(mover->velocity, vec3_no_longer_than(change, limit));
}

static void jump_if_asked(Mover *mover, PlayerState *state, const PlayerInput *input)
{
    if (input->buttons & BUTTON_JUMP)
        state->jump_ticks = JUMP_BUFFER_TICKS;
    if (state->stance & STANCE_ON_GROUND)
        state->coyote_ticks = COYOTE_TICKS;
    if (state->jump_ticks && state->coyote_ticks) {
        mover->velocity.z = sqrtf(2 * GRAVITY * PLAYER_JUMP_HEIGHT);
        state->jump_ticks = state->coyote_ticks = 0;
        set_stance(state, STANCE_ON_GROUND, false);
    }
    if (state->jump_ticks)
        state->jump_ticks--;
    if (state->coyote_ticks)
        state->coyote_ticks--;
}

static void walk(Mover *mover, PlayerState *state)
{
    const Vec3 start = mover->position;
    mover->velocity.z = 0;
    const bool on_ground = mover_walk(mover, TICK, PLAYER_STEP_HEIGHT);
    set_stance(state, STANCE_ON_GROUND, on_ground);
    // The eye follows a slope at once. What the slope does not explain was a step, which it eases over.
    if (on_ground)
        state->eye_height -= vec3_dot(vec3_sub(mover->position, start), mover->ground) / mover->ground.z;
}

// Half of gravity before the move and half after it give the exact parabola.
static void fall(Mover *mover, PlayerState *state)
{
    const float half_pull = GRAVITY * TICK / 2, start_z = mover->position.z;
    mover->velocity.z = float_max(mover->velocity.z - half_pull, -PLAYER_FALL_SPEED);
    const bool was_sinking = mover->velocity.z <= -half_pull;
    const bool has_landed = mover_fall(mover, TICK);
    set_stance(state, STANCE_ON_GROUND, has_landed);
    if (has_landed)
        return;
    // Wedged between two steep slopes there is no ground, but there must be a way out.
    if (was_sinking && mover->position.z > start_z - 0.01F && mover->velocity.z > -1)
        state->coyote_ticks = COYOTE_TICKS;
    mover->velocity.z -= half_pull;
}

static void ease_eye(PlayerState *state)
{
    const float rest = state->stance & STANCE_CROUCHING ? PLAYER_CROUCH_EYE_HEIGHT : PLAYER_EYE_HEIGHT;
    const float lag = float_clamp((state->eye_height - rest) * (1 - EYE_EASING), -EYE_MAX_LAG, EYE_MAX_LAG);
    state->eye_height = fabsf(lag) < 0.01F ? rest : rest + lag;
}

PlayerInput player_idle_input(const PlayerState *state)
{
    const uint8_t buttons = state->stance & STANCE_FLYING      ? BUTTON_FLY
                            : state->stance & STANCE_CROUCHING ? BUTTON_CROUCH
                                                               : 0;
    return (PlayerInput){.yaw = state->yaw, .pitch = state->pitch, .buttons = buttons};
}

bool player_input_is_idle(const PlayerInput *input, const PlayerState *state)
{
    return input->forward == 0 && input->right == 0 &&
           (input->buttons & ~BUTTON_SPRINT) == player_idle_input(state).buttons;
}

bool player_states_agree(const PlayerState *a, const PlayerState *b)
{
    // A carrier is not at quite the same pose on both sides.
    const float tolerance = a->carrier ? CARRIED_TOLERANCE : 0;
    return vec3_length(vec3_sub(a->position, b->position)) <= tolerance &&
           vec3_length(vec3_sub(a->velocity, b->velocity)) <= tolerance * TICKS_PER_SECOND &&
           fabsf(a->eye_height - b->eye_height) <= tolerance && a->carrier == b->carrier &&
           a->seat == b->seat && a->stance == b->stance && a->coyote_ticks == b->coyote_ticks &&
           a->jump_ticks == b->jump_ticks;
}

static void launch(Player *player, const Mover *mover, Vec3 start)
{
    Space *space = physics_space(player->physics);
    player->launch_velocity = vec3_scale(vec3_sub(mover->position, start), TICKS_PER_SECOND);
    body_set_collider(space, player->body, player->is_absent ? NULL : mover->collider);
    body_place(space, player->body, (Pose){start, quat_identity()});
    body_set_velocity(space, player->body, player->launch_velocity, vec3(0, 0, 0));
    player->carrier_pose = world_grid_pose(physics_world(player->physics), player->state.carrier);
}

void player_steer(Player *player, const PlayerInput *input)
{
    PlayerState *state = &player->state;
    state->yaw = input->yaw;
    state->pitch = input->pitch;
    if (player->is_held || state->seat) {
        const Mover mover = mover_of(player);
        launch(player, &mover, mover.position);
        return;
    }
    state->position = inside_boundary(state->position);
    choose_stance(player, input);
    Mover mover = mover_of(player);
    if (!mover_keep_gap(&mover)) {
        get_unstuck(player);
        mover = mover_of(player);
    }

    const Vec3 start = mover.position;
    const bool was_on_ground = state->stance & STANCE_ON_GROUND;
    const float depth = world_water_level(physics_world(player->physics)) - state->position.z;
    if (state->stance & STANCE_FLYING) {
        state->jump_ticks = state->coyote_ticks = 0;
        fly(&mover, input);
    } else if (depth > SWIMMING_DEPTH && mover.velocity.z <= 2 * PLAYER_SWIM_SPEED) {
        set_stance(state, STANCE_ON_GROUND, false);
        swim(&mover, input, depth);
    } else {
        accelerate(player, &mover, input);
        jump_if_asked(&mover, state, input);
        (state->stance & STANCE_ON_GROUND ? walk : fall)(&mover, state);
    }
    footing_follow_move(player, &mover, was_on_ground);
    const Vec3 feet = state->position;
    take_from_mover(state, &mover);
    // Standing still changes nothing at all, so a server may skip or repeat such ticks.
    if (vec3_equal(state->velocity, vec3(0, 0, 0)) && vec3_length(vec3_sub(state->position, feet)) < STILL)
        state->position = feet;
    ease_eye(state);
    launch(player, &mover, start);
}

void player_give_way(Player *player)
{
    Mover mover = mover_of(player);
    const Vec3 start = mover.position;
    if (!player->state.seat)
        footing_give_way(player, &mover);
    if (!vec3_equal(start, mover.position))
        take_from_mover(&player->state, &mover);
}

static void take_push(Player *player)
{
    const EntityMotion motion = body_motion(physics_space(player->physics), player->body);
    Mover mover = mover_of(player);
    const Vec3 push = vec3_sub(motion.pose.position, mover.position);
    if (player->is_held || player->state.seat || vec3_length(push) < PUSH_NOTICED)
        return;
    mover.velocity = vec3_no_longer_than(
        vec3_add(mover.velocity, vec3_sub(motion.velocity, player->launch_velocity)), PLAYER_FALL_SPEED);
    mover_shift(&mover, push); // by a sweep, so that nobody is pushed through a wall
    take_from_mover(&player->state, &mover);
}

static void ride(Player *player)
{
    PlayerState *state = &player->state;
    const World *world = physics_world(player->physics);
    const Pose pose = world_grid_pose(world, state->carrier);
    if (!world_entity(world, state->carrier))
        state->carrier = 0;
    if (state->carrier && !poses_equal(pose, player->carrier_pose))
        state->position = pose_apply(pose, pose_unapply(player->carrier_pose, state->position));
}

void player_settle(Player *player)
{
    take_push(player);
    ride(player);
    player_give_way(player);
}

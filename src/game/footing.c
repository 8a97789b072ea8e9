#include "game/footing.h"

#include "physics/machines.h"

#define WAKING_SPEED 3.0F // units a second
#define IMMOVABLE 1e6F    // kilograms

enum { LEAST_DECK = 60, MOST_SHOVES = 3, CORE_OFFSET = 6 };

static Vec3 velocity_at(const Player *player, uint32_t entity_index, Vec3 point)
{
    const Entity *entity = world_entity(physics_world(player->physics), entity_index);
    if (!entity || entity->is_asleep)
        return vec3(0, 0, 0);
    return vec3_no_longer_than(motion_velocity_at(entity_motion(entity), point), MOST_BODY_SPEED);
}

// One who jumps on a deck goes on with it, and so lands where they left. Small things are left behind at
// once.
static bool is_over_deck(const Player *player, Vec3 feet)
{
    const World *world = physics_world(player->physics);
    const Grid *grid = world_grid(world, player->state.carrier);
    if (!grid || !grid_brick_count(grid))
        return false;
    const Bounds deck =
        bounds_moved(bounds_of(grid_bounds(grid)), world_grid_pose(world, player->state.carrier));
    return float_min(deck.max.x - deck.min.x, deck.max.y - deck.min.y) >= LEAST_DECK && feet.x > deck.min.x &&
           feet.x < deck.max.x && feet.y > deck.min.y && feet.y < deck.max.y && feet.z > deck.min.z &&
           feet.z < deck.max.z + 2 * PLAYER_JUMP_HEIGHT;
}

// The carrier takes all that changed the player's velocity, and their weight.
static void weigh_on(Player *player, uint32_t carrier, Vec3 feet, Vec3 relative, bool wakes)
{
    Space *space = physics_space(player->physics);
    const BodyId body = physics_body(player->physics, carrier);
    const Vec3 own = vec3_sub(player->felt_velocity, relative);
    if (body && (wakes || (!body_is_awake(space, body) && vec3_length(relative) > WAKING_SPEED)))
        body_wake(space, body);
    player->felt_velocity =
        vec3_add(relative, body ? body_carry(space, body, feet, PLAYER_MASS,
                                             vec3_add(own, vec3(0, 0, -GRAVITY * MACHINE_TICK)))
                                : velocity_at(player, carrier, feet));
}

static void push(Player *player, Mover *mover, Vec3 drift)
{
    const BodyId body = physics_body(player->physics, mover->bump.tag);
    const Vec3 way = vec3_scale(mover->bump.normal, -1);
    const float speed = mover->bump_speed + vec3_dot(drift, way);
    if (!body || mover->bump.tag == player->state.carrier ||
        speed <= vec3_dot(velocity_at(player, mover->bump.tag, mover->bump.point), way))
        return;
    const float left =
        body_meet(physics_space(player->physics), body, mover->bump.point, way, PLAYER_MASS, speed);
    mover->velocity =
        vec3_add_scaled(mover->velocity, way, float_clamp(left - vec3_dot(drift, way), 0, mover->bump_speed));
}

void footing_follow_move(Player *player, Mover *mover, bool was_on_ground)
{
    PlayerState *state = &player->state;
    const bool is_on_ground = state->stance & STANCE_ON_GROUND;
    const Vec3 feet = vec3_sub(mover->position, vec3(0, 0, player_height(state) / 2));
    const uint32_t before = state->carrier;
    const Vec3 drift = velocity_at(player, before, feet);
    push(player, mover, drift);
    if (is_on_ground)
        state->carrier = world_entity(physics_world(player->physics), mover->carrier) ? mover->carrier : 0;
    else if (state->stance & STANCE_FLYING || !is_over_deck(player, feet))
        state->carrier = 0;
    if (was_on_ground && (!is_on_ground || state->carrier != before))
        weigh_on(player, before, feet, mover->velocity, true);
    if (state->carrier != before) {
        mover->velocity = vec3_no_longer_than(
            vec3_add(mover->velocity, vec3_sub(drift, velocity_at(player, state->carrier, feet))),
            PLAYER_FALL_SPEED);
        mover->velocity.z = is_on_ground ? 0 : mover->velocity.z;
        if (state->carrier) // or they would skid off a fast platform
            mover->velocity = vec3_no_longer_than(mover->velocity, PLAYER_SPRINT_SPEED);
    }
    if (is_on_ground)
        weigh_on(player, state->carrier, feet, mover->velocity, state->carrier != before || !was_on_ground);
    else
        player->felt_velocity = vec3_add(mover->velocity, velocity_at(player, state->carrier, feet));
}

void footing_give_way(Player *player, Mover *mover)
{
    const bool is_on_ground = player->state.stance & STANCE_ON_GROUND;
    Touch touch;
    for (int i = 0; i < MOST_SHOVES &&
                    physics_nearest_entity(player->physics, mover->collider, mover->position, 0, &touch) &&
                    touch.distance < 0;
         i++) {
        const BodyId body = physics_body(player->physics, touch.tag);
        const bool is_overhead = is_on_ground && touch.normal.z < -WALKABLE_NORMAL_Z;
        if (is_on_ground && fabsf(touch.normal.z) < WALKABLE_NORMAL_Z)
            touch.normal = vec3_normalize(vec3(touch.normal.x, touch.normal.y, 0));
        if (!is_overhead)
            mover_shift(mover, vec3_scale(touch.normal, MOVER_GAP - touch.distance));
        const float drift = vec3_dot(velocity_at(player, player->state.carrier, touch.point), touch.normal),
                    speed = drift + vec3_dot(mover->velocity, touch.normal);
        float theirs = vec3_dot(velocity_at(player, touch.tag, touch.point), touch.normal);
        if (i > 0 || touch.tag == player->state.carrier || theirs <= speed ||
            touch.normal.z > WALKABLE_NORMAL_Z)
            continue;
        if (body) // what lies on their head is eased back out
            theirs = body_meet(physics_space(player->physics), body, touch.point, touch.normal,
                               is_overhead ? IMMOVABLE : PLAYER_MASS,
                               is_overhead ? drift + touch.distance * TICKS_PER_SECOND / 2 : speed);
        if (!is_overhead)
            mover->velocity = vec3_no_longer_than(
                vec3_add_scaled(mover->velocity, touch.normal, theirs - speed), PLAYER_FALL_SPEED);
    }
}

static bool has_ground_under(const Player *player, Vec3 point)
{
    Touch touch;
    return physics_sweep(player->physics, player->core, (Ray){point, vec3(0, 0, -1)},
                         2 * PLAYER_STEP_HEIGHT + 4, &touch);
}

Vec3 footing_overhang(const Player *player, const Mover *mover)
{
    const Vec3 knee =
        vec3_add(mover->position, vec3(0, 0, PLAYER_STEP_HEIGHT - player_height(&player->state) / 2));
    if (has_ground_under(player, knee))
        return vec3(0, 0, 0);
    Vec3 away = vec3(0, 0, 0);
    for (int i = 0; i < 8; i++) {
        const Vec3 way = direction_of((float)i * PI / 4, 0);
        if (has_ground_under(player, vec3_add_scaled(knee, way, CORE_OFFSET)))
            away = vec3_sub(away, way);
    }
    return vec3_length(away) > 0.9F ? vec3_normalize(away) : vec3(0, 0, 0);
}

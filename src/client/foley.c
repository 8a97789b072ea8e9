#include "client/foley.h"

#include "base/text.h"
#include "client/play.h"
#include "game/player.h"
#include "platform/clock.h"
#include "world/parts/part.h"
#include "world/query.h"
#include "world/water.h"

// Units, and units a second.
enum {
    STEPS_REACH = 1800,
    BODIES_REACH = 2200,
    LANDING_SPEED = 120,
    HARD_LANDING_SPEED = 500,
    IMPACT_SPEED = 150, // lost between two looks, which is more than gravity or brakes take
    HARD_IMPACT_SPEED = 700,
    SLIDING_SPEED = 25,
    SKIDDING_SPEED = 120,
    CONTACT_GAP = 2,
    MOST_RUBBING = 32,
};
#define LOOK_NS (NS_PER_SECOND / 12)

static SoundId step_on(const Play *play, Vec3 feet)
{
    const World *world = play->replica.world;
    RayHit hit;
    Brick brick;
    if (feet.z < world_water_level(world) && world_water_level(world) > 0)
        return SOUND_SPLASH;
    if (!world_cast_ray(world, (Ray){vec3_add(feet, vec3(0, 0, 4)), vec3(0, 0, -1)}, 4 + PLAYER_RADIUS,
                        BRICK_STOPS_PLAYER, &hit) ||
        !world_get(world, hit.brick, &brick))
        return feet.z > 1                              ? SOUND_STEP_PLASTIC // they are on an edge
               : play->replica.environment.snow > 0.3F ? SOUND_STEP_SNOW
                                                       : SOUND_STEP_GRASS;
    const MaterialId look = traits_look(&brick.traits);
    if (look == MATERIAL_METALLIC || look == MATERIAL_GLASS)
        return look == MATERIAL_METALLIC ? SOUND_STEP_METAL : SOUND_STEP_GLASS;
    const Placed placed =
        brick_is_part(world_catalog(world), &brick) ? placed_of(world_catalog(world), &brick) : (Placed){0};
    return surface_sound(placed.form.surface);
}

static void follow_feet(Play *play, Gait *gait, const Figure *figure, const PlayerState *state, PlayerId id)
{
    const Gait before = *gait;
    const Vec3 feet = state->position;
    const float water = world_water_level(play->replica.world),
                pace = hypotf(state->velocity.x, state->velocity.y);
    *gait = (Gait){figure->stride, feet, state->velocity, !(state->stance & STANCE_ON_GROUND), true};
    if (!before.is_known || state->seat || state->stance & STANCE_FLYING ||
        vec3_length(vec3_sub(feet, play->player.position)) > STEPS_REACH)
        return;
    const float fall = -before.velocity.z;
    if (water > 0 && before.position.z > water && feet.z <= water && fall > LANDING_SPEED) {
        hearing_play_at(play, SOUND_SPLASH, feet, 1.5F, id);
    } else if (before.is_in_the_air && !gait->is_in_the_air && fall > LANDING_SPEED) {
        hearing_play_at(play, step_on(play, feet), feet, 1.5F, id);
        if (fall > HARD_LANDING_SPEED)
            hearing_play_at(play, SOUND_THUD, feet, 0.6F, id);
    } else if ((sinf(before.stride) < 0) != (sinf(gait->stride) < 0) && 2 * pace > PLAYER_CROUCH_SPEED &&
               (!gait->is_in_the_air || figure->swimming > 0.5F)) {
        hearing_play_at(play, step_on(play, feet), feet,
                        state->stance & STANCE_CROUCHING || gait->is_in_the_air
                            ? 0.3F
                            : float_clamp(pace / PLAYER_WALK_SPEED, 0.5F, 1.3F),
                        id);
    }
}

// How fast its underside moves over what it rests on.
static float sliding_speed(const World *world, const Entity *entity, const Grid *grid)
{
    const Bounds bounds = bounds_moved(bounds_of(grid_bounds(grid)), entity_pose(entity));
    const Vec3 foot =
        vec3((bounds.min.x + bounds.max.x) / 2, (bounds.min.y + bounds.max.y) / 2, bounds.min.z);
    const Vec3 velocity = motion_velocity_at(entity_motion(entity), foot);
    RayHit hit = {0};
    if (foot.z > CONTACT_GAP &&
        !world_cast_ray(world, (Ray){vec3_add(foot, vec3(0, 0, -0.1F)), vec3(0, 0, -1)}, CONTACT_GAP,
                        BRICK_STOPS_PHYSICS, &hit))
        return 0;
    const Entity *below = world_entity(world, hit.grid);
    const Vec3 slip = below ? vec3_sub(velocity, motion_velocity_at(entity_motion(below), foot)) : velocity;
    return hypotf(slip.x, slip.y);
}

static void find_rubbing(const World *world, const Entity *entity, Rumbler *body)
{
    const Grid *grid = world_grid(world, entity->index);
    if (grid && grid_brick_count(grid) && !grid_is_collapsed(grid)) {
        body->rubbing_speed = sliding_speed(world, entity, grid);
        body->rubbing = body->rubbing_speed > SLIDING_SPEED ? SOUND_SCRAPE : SOUND_NONE;
    } else if (text_starts_with(catalog_text(world_catalog(world), entity->type), "Entity_Wheel") &&
               vec3_length(entity->angular_velocity) > 2 * PI &&
               fabsf(entity->velocity.z) < SKIDDING_SPEED / 2.0F) {
        body->rubbing_speed =
            fabsf(vec3_dot(entity->velocity, vec3_normalize(entity->angular_velocity))); // along its axle
        body->rubbing = body->rubbing_speed > SKIDDING_SPEED ? SOUND_SKID : SOUND_NONE;
    }
}

static void look_at_bodies(Play *play, bool is_timely)
{
    Foley *foley = &play->hearing.foley;
    const World *world = play->replica.world;
    while (foley->bodies.count < world_entity_count(world))
        array_push(&foley->bodies, (Rumbler){0});
    foley->bodies.count = world_entity_count(world);
    for (size_t i = 0, rubbing = 0; i < foley->bodies.count; i++) {
        const Entity *entity = world_entity_at(world, i);
        Rumbler *body = &foley->bodies.items[i];
        const Vec3 before = body->entity == entity->index && is_timely ? body->velocity : vec3(0, 0, 0),
                   at = entity->pose.position;
        *body = (Rumbler){entity->index, .velocity = entity->is_asleep ? vec3(0, 0, 0) : entity->velocity};
        if (entity->is_frozen || vec3_length(vec3_sub(at, play->player.position)) > BODIES_REACH)
            continue;
        const float speed = vec3_length(before),
                    lost = speed > 0 ? speed - vec3_dot(body->velocity, before) / speed : 0;
        if (lost > IMPACT_SPEED)
            hearing_play_at(play, SOUND_THUD, at, float_min(lost / HARD_IMPACT_SPEED, 1.2F), 0);
        if (lost > HARD_IMPACT_SPEED && world_grid(world, entity->index))
            hearing_play_at(play, SOUND_CLATTER, at, 1, 0);
        if (rubbing < MOST_RUBBING && vec3_length(body->velocity) > SLIDING_SPEED)
            find_rubbing(world, entity, body);
        rubbing += body->rubbing != SOUND_NONE;
    }
}

void foley_advance(Play *play)
{
    Foley *foley = &play->hearing.foley;
    follow_feet(play, &foley->own, &play->figure, &play->player, play->replica.player);
    for (Neighbour *each = play->others.list.items; each < array_end(&play->others.list); each++)
        follow_feet(play, &each->gait, &each->figure, &each->player.state, each->player.id);
    if (play->now - foley->looked_at >= LOOK_NS) {
        look_at_bodies(play, play->now - foley->looked_at < 3 * LOOK_NS / 2);
        foley->looked_at = play->now;
    }
    for (const Rumbler *body = foley->bodies.items; body < array_end(&foley->bodies); body++) {
        const Entity *entity = body->rubbing ? world_entity(play->replica.world, body->entity) : NULL;
        if (!entity)
            continue;
        Emission emission = emission_of(body->rubbing, entity->pose.position);
        emission.key = source_key(SOURCE_BODY, body->entity);
        emission.volume = float_clamp(body->rubbing_speed / 500, 0.15F, 0.8F);
        emission.pitch = 0.75F + emission.volume / 2;
        mixer_hold(play->hearing.mixer, &emission);
    }
}

void foley_take(Play *play, const Happening *happening, bool is_known)
{
    const Vec3 at = happening->at;
    if (happening->kind == HAPPENED_TRACE || (happening->kind == HAPPENED_FLIGHT && !is_known))
        hearing_play_at(play, weapon_sound(weapon_at(happening->weapon)), at, 1, happening->by);
    if (happening->kind == HAPPENED_TRACE && happening->amount > 0)
        hearing_play_at(play, SOUND_STEP_STONE, vec3_add(at, happening->way), 1.5F, 0);
    else if (happening->kind == HAPPENED_LANDING)
        hearing_play_at(play, SOUND_THUD, at, 0.4F, 0);
    else if (happening->kind == HAPPENED_BLAST)
        hearing_play_at(play, SOUND_EXPLOSION, at, float_clamp(happening->amount / 100, 0.5F, 1.5F), 0);
    else if (happening->kind == HAPPENED_HURT && happening->number != play->replica.player)
        hearing_play(play, SOUND_HIT);
}

void foley_free(Foley *foley)
{
    array_free(&foley->bodies);
    *foley = (Foley){0};
}

// Projectiles in flight.
#include "game/bots.h"
#include "game/life.h"
#include "game/records.h"
#include "world/riding.h"

enum { CLEAR_OF_SHOOTER = 20, GUIDED_NEWS_TICKS = 4 }; // ticks
enum { SEEKER_REACH = 6000, FUSE_DISTANCE = 20 };      // units
#define SEEKER_COSINE 0.975F                           // about 13 degrees

size_t game_projectile_count(const Game *game)
{
    size_t count = 0;
    for (size_t i = 0; i < game->records->fray.projectiles.count; i++)
        count += !game->records->fray.projectiles.items[i].has_ended;
    return count;
}

bool owner_has_room(const Game *game, Uuid owner)
{
    const int64_t most =
        uuid_is_nobody(owner) ? QUOTA_UNLIMITED : rules_quota(game->rules, owner, QUOTA_ENTITIES);
    if (most == QUOTA_UNLIMITED)
        return true;
    int64_t held = census_of(game->census, game->rules, owner).of[QUOTA_ENTITIES];
    const Fray *fray = &game->records->fray;
    for (size_t i = 0; i < fray->projectiles.count; i++)
        held += !fray->projectiles.items[i].has_ended &&
                uuid_equal(fray->projectiles.items[i].attack.owner, owner);
    for (size_t i = 0; i < game->characters.count; i++)
        held += game->characters.items[i]->bot && uuid_equal(bot_owner(game->characters.items[i]), owner);
    return held < most;
}

static bool locate(const Game *game, Quarry quarry, Vec3 *position, Vec3 *velocity)
{
    const Member *member = game_find_character(game, quarry.character);
    BodyFacts facts;
    if (member && !member_is_dead(member)) {
        *position = stature_middle(member_stature(member));
        *velocity = riding_velocity(game->world, &member->player.state);
        return true;
    }
    if (!quarry.entity || !machines_facts(game->machines, quarry.entity, &facts))
        return false;
    *position = pose_apply(facts.motion.pose, facts.mass.centre);
    *velocity = facts.motion.velocity;
    return true;
}

static void consider(const Game *game, Ray aim, Quarry quarry, Quarry *best, float *best_cosine)
{
    Vec3 position, velocity;
    if (!locate(game, quarry, &position, &velocity))
        return;
    const Vec3 way = vec3_sub(position, aim.origin);
    const float cosine = vec3_dot(vec3_normalize(way), aim.direction);
    if (cosine <= *best_cosine || vec3_length(way) > SEEKER_REACH)
        return;
    const Impact cover =
        scenery_impact(game->world, (Ray){aim.origin, vec3_normalize(way)}, vec3_length(way));
    if (cover.is_hit && !cover.entity)
        return;
    *best = quarry;
    *best_cosine = cosine;
}

Quarry quarry_ahead(const Game *game, Ray aim, PlayerId spared)
{
    Quarry best = {0};
    float cosine = SEEKER_COSINE;
    for (size_t i = 0; i < game->characters.count; i++)
        if (game->characters.items[i]->id != spared && !member_is_building(game->characters.items[i]))
            consider(game, aim, (Quarry){game->characters.items[i]->id, 0}, &best, &cosine);
    for (size_t i = 0; i < world_entity_count(game->world); i++)
        if (!world_entity_at(game->world, i)->is_frozen)
            consider(game, aim, (Quarry){0, world_entity_at(game->world, i)->index}, &best, &cosine);
    return best;
}

static void note_flight(Game *game, const Projectile *projectile)
{
    const Flight *flight = &projectile->flight;
    fray_note(game, (Happening){HAPPENED_FLIGHT, flight->weapon, projectile->attack.by, flight->number,
                                flight->position, flight->velocity, 0});
}

Err projectile_launch(Game *game, const Attack *attack, Flight flight, Quarry quarry, Error *error)
{
    Fray *fray = &game->records->fray;
    if (fray->projectiles.count >= MOST_PROJECTILES)
        return error_set(error, ERR_DENIED, "a world has at most %d projectiles", MOST_PROJECTILES);
    if (!owner_has_room(game, attack->owner))
        return error_set(error, ERR_DENIED,
                         "projectiles and bots count toward the quota of entities, which is used up");
    flight.number = flight.number ? flight.number : flight_number(0, ++fray->launched);
    array_push(&fray->projectiles, (Projectile){flight, *attack, quarry, flight.position, false});
    note_flight(game, array_end(&fray->projectiles) - 1);
    return ERR_NONE;
}

static void fly(Game *game, Projectile *projectile)
{
    Flight *flight = &projectile->flight;
    const Attack *attack = &projectile->attack;
    const Weapon *weapon = weapon_at(flight->weapon);
    Vec3 target, target_velocity;
    const bool is_guided =
        weapon->missile.agility > 0 && locate(game, projectile->quarry, &target, &target_velocity);
    if (is_guided)
        flight_guide(flight, target, target_velocity);
    projectile->before = flight->position;
    const Impact impact = flight_advance(game->world, flight);
    const Ray ray = {projectile->before, vec3_normalize(vec3_sub(flight->position, projectile->before))};
    float distance = vec3_length(vec3_sub(flight->position, projectile->before));
    Member *victim = weapon->missile.bounce > 0
                         ? NULL
                         : fray_first_met(game, ray, weapon_girth(weapon),
                                          flight->age < CLEAR_OF_SHOOTER ? attack->by : 0, &distance);
    if (victim)
        flight->position = vec3_add_scaled(ray.origin, ray.direction, distance);
    projectile->has_ended = victim || impact.is_hit || flight->age >= weapon->missile.life ||
                            (is_guided && vec3_length(vec3_sub(target, flight->position)) < FUSE_DISTANCE);
    if (!projectile->has_ended) {
        if (is_guided && flight->age % GUIDED_NEWS_TICKS == 0)
            note_flight(game, projectile);
        return;
    }
    fray_note(game, (Happening){HAPPENED_LANDING, flight->weapon, attack->by, flight->number,
                                .at = flight->position});
    if (!victim && impact.is_hit)
        fray_strike(game, attack, &impact, ray);
    if (weapon->missile.blast > 0)
        game_explode(game, attack, flight->position);
    else if (victim)
        fray_wound(game, attack, victim, weapon->damage, vec3_add_scaled(ray.origin, ray.direction, -100),
                   vec3_scale(ray.direction, weapon->shove));
}

void projectiles_tick(Game *game)
{
    Fray *fray = &game->records->fray;
    size_t kept = 0;
    for (size_t i = 0; i < fray->projectiles.count; i++)
        if (!fray->projectiles.items[i].has_ended)
            fray->projectiles.items[kept++] = fray->projectiles.items[i];
    fray->projectiles.count = kept;
    for (size_t i = 0; i < kept; i++)
        fly(game, &fray->projectiles.items[i]);
}

// Choosing an enemy, aiming and firing.
#include "game/life.h"
#include "game/records.h"
#include "world/riding.h"

enum { MOST_LOOKED_AT = 3 };
enum { MEMORY_TICKS = 4 * TICKS_PER_SECOND };
enum { HEARING = 60 };     // units within which it notices what is behind it
#define FIELD_COSINE 0.17F // 80 degrees either way
#define ROLL 130.0F        // units
#define WORST_MISS radians(9)
#define AIMED_COSINE 0.997F

static const Weapon *weapon_of(const Member *member)
{
    return weapon_at(member->bot->traits.weapon);
}

float fight_distance(const Member *member)
{
    const Weapon *weapon = weapon_of(member);
    return weapon->strike == STRIKE_BLOW
               ? 0.6F * weapon->reach
               : float_max(float_min(weapon->reach / 2, 700) * (1.15F - member->bot->traits.aggression),
                           1.6F * weapon->missile.blast);
}

bool bot_may_fight(const Game *game, const Member *member, const Member *other)
{
    // A disguise fools it, until it has been hurt.
    return other != member && members_are_foes(game, member, other) && game->round.phase != ROUND_OVER &&
           !(other->standing.disguise && other->life.damage == 0) && !member_is_dead(other) &&
           !member_is_building(other) && !other->player.is_held &&
           (other->bot ? member->bot->traits.hunts_bots : member->bot->traits.hunts_players);
}

static bool can_see(const Game *game, const Member *member, const Member *other)
{
    return is_in_plain_sight(game->world, player_eye(&member->player.state),
                             stature_middle(member_stature(other)));
}

static float distance_to(const Member *member, const Member *other)
{
    return vec3_length(vec3_sub(other->player.state.position, member->player.state.position));
}

// Rays are dear, so only the nearest few get one.
static const Member *find_enemy(const Game *game, const Member *member)
{
    const BotTraits *traits = &member->bot->traits;
    const Vec3 ahead = direction_of(member->player.state.yaw, 0);
    const Member *nearest[MOST_LOOKED_AT] = {0};
    for (size_t i = 0; i < game->characters.count; i++) {
        const Member *other = game->characters.items[i];
        const float distance = distance_to(member, other);
        if (distance > traits->sight || !bot_may_fight(game, member, other) ||
            !(traits->sees_behind || distance < HEARING ||
              vec3_dot(vec3_sub(other->player.state.position, member->player.state.position), ahead) >
                  FIELD_COSINE * distance))
            continue;
        for (int place = 0; place < MOST_LOOKED_AT && other; place++) {
            const Member *there = nearest[place];
            if (!there || distance_to(member, other) < distance_to(member, there)) {
                nearest[place] = other;
                other = there;
            }
        }
    }
    for (int i = 0; i < MOST_LOOKED_AT && nearest[i]; i++)
        if (traits->sees_through || can_see(game, member, nearest[i]))
            return nearest[i];
    return NULL;
}

static void miss_anew(struct Bot *bot)
{
    for (int axis = 0; axis < 3; axis++)
        bot->fight.miss.axis[axis] = (2 * random_unit(&bot->random) - 1) * WORST_MISS *
                                     (1 - bot->traits.skill) * (1 - bot->traits.skill / 2);
}

void fight_look(Game *game, Member *member)
{
    struct Bot *bot = member->bot;
    Fight *fight = &bot->fight;
    const Member *enemy = game_find_character(game, fight->focus),
                 *attacker = game_find_character(game, member->life.attacker);
    if (!weapon_of(member) || weapon_of(member)->strike == STRIKE_HEALING) {
        fight->focus = 0;
        return;
    }
    enemy = enemy && bot_may_fight(game, member, enemy) && game->tick < fight->seen_at + MEMORY_TICKS ? enemy
                                                                                                      : NULL;
    fight->is_in_sight =
        enemy && distance_to(member, enemy) <= 1.5F * bot->traits.sight && can_see(game, member, enemy);
    if (!fight->is_in_sight) {
        const bool is_provoked = attacker && bot_may_fight(game, member, attacker) &&
                                 game->tick < member->life.hurt_at + TICKS_PER_SECOND;
        const Member *other = is_provoked                                  ? attacker
                              : bot_by_chance(bot, bot->traits.aggression) ? find_enemy(game, member)
                                                                           : NULL;
        if (other) {
            enemy = other;
            fight->is_in_sight = can_see(game, member, other);
            fight->seen_at = game->tick;
            fight->seen_place = other->player.state.position;
            fight->fires_at = game->tick + (uint64_t)(bot->traits.reaction * TICKS_PER_SECOND / 2);
        }
    }
    fight->focus = enemy ? enemy->id : 0;
    if (enemy && fight->is_in_sight) {
        fight->seen_at = game->tick;
        fight->seen_place = enemy->player.state.position;
        miss_anew(bot);
    }
}

Vec3 fight_aim(Game *game, Member *member, const Member *enemy)
{
    const Weapon *weapon = weapon_of(member);
    Vec3 way = vec3_sub(stature_middle(member_stature(enemy)), player_eye(&member->player.state));
    if (weapon->missile.bounce > 0) { // it rolls the rest
        way = vec3_scale(way, float_max(1 - ROLL / vec3_length(way), 0.2F));
        way.z -= PLAYER_HEIGHT / 2.0F;
    }
    if (weapon->strike == STRIKE_PROJECTILE) {
        const float seconds = vec3_length(way) / weapon->missile.speed;
        const Vec3 velocity = riding_velocity(game->world, &enemy->player.state);
        way = vec3_add_scaled(way, vec3(velocity.x, velocity.y, 0), seconds * member->bot->traits.skill);
        way.z += weapon->missile.weight * GRAVITY * seconds * seconds / 2;
    }
    return vec3_normalize(vec3_add(vec3_normalize(way), member->bot->fight.miss));
}

void fight_fire(Game *game, Member *member, const Member *enemy, Vec3 aim)
{
    struct Bot *bot = member->bot;
    const Weapon *weapon = weapon_of(member);
    const PlayerState *state = &member->player.state;
    const Ray ray = {player_eye(state), direction_of(state->yaw, state->pitch)};
    Armament *held = &member->arms.slots[0];
    const float distance = distance_to(member, enemy);
    if (game->tick < bot->fight.fires_at || game->tick < held->ready_at + (uint64_t)weapon->charge ||
        vec3_dot(ray.direction, aim) < AIMED_COSINE || distance > weapon->reach + PLAYER_RADIUS ||
        distance < 0.8F * weapon->missile.blast)
        return;
    fray_wield_now(game, member, WIELD_FIRE, ray, weapon->charge);
    // Bursts, or single shots at a human pace.
    if (!weapon->is_automatic || bot_by_chance(bot, 0.15F))
        bot->fight.fires_at =
            game->tick + (uint64_t)((float)(12 + weapon->interval) +
                                    45 * (1 - bot->traits.skill) * random_unit(&bot->random));
    miss_anew(bot);
}

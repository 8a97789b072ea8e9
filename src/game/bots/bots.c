// A bot's life, and what it decides to do.
#include "game/life.h"
#include "game/records.h"

enum { LEAST_REACTION_TICKS = 6, DECISION_TICKS = 10 };
enum { DODGE_REACH = 45 }; // units

Err game_add_bot(Game *game, Uuid owner, const BotTraits *traits, Pose home, Member **out, Error *error)
{
    if (game->records->bots.count >= MOST_BOTS)
        return error_set(error, ERR_LIMIT, "a world has at most %d bots", MOST_BOTS);
    if (!owner_has_room(game, owner))
        return error_set(error, ERR_LIMIT,
                         "bots and projectiles count toward the quota of entities, which is used up");
    Member *member = *out = character_add(game, "Bot");
    member->uuid = (Uuid){{0xb07, member->id}}; // no player has it, and it is not the console's
    member->bot = NEW(struct Bot);
    *member->bot =
        (struct Bot){owner, *traits, home, .random = {hash_bytes(&home.position, sizeof home.position)}};
    member->looks.outfit = outfit_at_random(member->bot->random.state);
    game->records->bots.count++;
    game_respawn(game, member);
    return ERR_NONE;
}

void game_remove_bot(Game *game, Member *member)
{
    struct Bot *bot = member->bot;
    map_remove(&game->records->bots.by_spawn, bot->spawn);
    game->records->bots.count--;
    array_free(&bot->walk.path);
    blob_release(bot->fields);
    blob_release(bot->outfit);
    character_remove(game, member);
    free(bot);
}

void bots_stop(Game *game)
{
    Bots *bots = &game->records->bots;
    for (size_t i = game->characters.count; i--;)
        if (game->characters.items[i]->bot)
            game_remove_bot(game, game->characters.items[i]);
    terrain_free(&bots->terrain);
    array_free(&bots->search.leads);
    map_free(&bots->by_spawn);
    *bots = (Bots){0};
}

static void arm(Game *game, Member *member)
{
    const BotTraits *traits = &member->bot->traits;
    const uint64_t ready_at = member->arms.slots[0].ready_at;
    member->arms.slots[0] = armament_tuned(traits->weapon, traits->power, 1, "", 0);
    member->arms.slots[0].ready_at = ready_at;
    member->arms.is_drawn = true;
    game->looks_revision++;
}

void bot_set_traits(Game *game, Member *member, const BotTraits *traits)
{
    const BotTraits before = member->bot->traits;
    member->bot->traits = *traits;
    member->life.toughness = traits->toughness;
    member->arms.slots[0].power = traits->power;
    if (before.weapon != traits->weapon) {
        member->bot->fight.focus = 0;
        arm(game, member);
    }
    if (before.has_goal != traits->has_goal)
        walk_stop(&member->bot->walk);
}

void bot_go_home(Game *game, Member *member)
{
    struct Bot *bot = member->bot;
    member->player.state = player_state_at(bot->home.position, yaw_of_rotation(bot->home.rotation), 0);
    if (game_teleport(game, member, bot->home.position, NULL) != ERR_NONE)
        member->teleports++;
}

void bot_forget(Game *game, Member *member)
{
    member->bot->fight = (Fight){0};
    walk_stop(&member->bot->walk);
    arm(game, member);
}

bool bot_is_due_back(const Game *game, const Member *member)
{
    return member->bot->traits.can_respawn &&
           (float)(game->tick - member->life.hurt_at) >= member->bot->traits.respawn * TICKS_PER_SECOND;
}

BotTraits bot_traits(const Member *member)
{
    return member->bot->traits;
}

void bot_fire_at(Game *game, Member *member, Vec3 point)
{
    const Vec3 eye = player_eye(&member->player.state), way = vec3_sub(point, eye);
    if (!member->bot->traits.weapon || member_is_dead(member) || vec3_length(way) < 1)
        return;
    member->player.state.yaw = atan2f(way.y, way.x);
    fray_wield_now(game, member, WIELD_FIRE, (Ray){eye, vec3_normalize(way)}, UINT8_MAX);
}

Uuid bot_owner(const Member *member)
{
    return member->bot->owner;
}

PlayerId bot_focus(const Member *member)
{
    return member->bot->fight.focus;
}

BotStats game_bot_stats(const Game *game)
{
    const Bots *bots = &game->records->bots;
    return (BotStats){bots->searches, bots->terrain.work, bots->terrain.tiles.count};
}

static Vec3 some_way(struct Bot *bot)
{
    return direction_of(2 * PI * random_unit(&bot->random), 0);
}

// Near a foe, or else near its home.
static Vec3 place_of_interest(const Game *game, const Member *member)
{
    struct Bot *bot = member->bot;
    const size_t count = bot->traits.seeks ? game->characters.count : 0,
                 first = count ? random_next(&bot->random) % count : 0;
    for (size_t i = 0; i < count; i++)
        if (bot_may_fight(game, member, game->characters.items[(first + i) % count]))
            return game->characters.items[(first + i) % count]->player.state.position;
    const Vec3 way = some_way(bot);
    return vec3_add_scaled(bot->home.position, way, bot->traits.roaming * sqrtf(random_unit(&bot->random)));
}

static void wander(const Game *game, Member *member)
{
    struct Bot *bot = member->bot;
    if (bot->walk.has_goal &&
        (walk_has_failed(&bot->walk) || !(bot->walk.is_asking || bot->walk.path.count))) {
        walk_stop(&bot->walk);
        bot->rests_until = game->tick + (uint64_t)(8 * TICKS_PER_SECOND * (1 - bot->traits.restlessness) *
                                                   random_unit(&bot->random));
    } else if (!bot->walk.has_goal && game->tick >= bot->rests_until && bot->traits.restlessness > 0) {
        walk_to(game, member, place_of_interest(game, member), !bot->traits.seeks);
    }
}

static void dodge(Game *game, Member *member)
{
    struct Bot *bot = member->bot;
    Fight *fight = &bot->fight;
    const Vec3 feet = member->player.state.position;
    walk_stop(&bot->walk);
    if (game->tick >= fight->turns_at) {
        fight->turns_at = game->tick + (uint64_t)random_between(&bot->random, 30, 80);
        fight->dodge = bot_by_chance(bot, bot->traits.dodging)
                           ? vec3_scale(direction_of(member->player.state.yaw + PI / 2, 0),
                                        bot_by_chance(bot, 0.5F) ? 1 : -1)
                           : vec3(0, 0, 0);
    }
    if (!terrain_is_plain(&game->records->bots.terrain, feet,
                          vec3_add_scaled(feet, fight->dodge, DODGE_REACH)))
        fight->dodge = vec3(0, 0, 0);
}

static void decide(Game *game, Member *member, const Member *enemy)
{
    struct Bot *bot = member->bot;
    if (bot->traits.has_goal) {
        walk_to(game, member, bot->traits.goal, false);
    } else if (!enemy) {
        wander(game, member);
    } else if (bot->traits.aggression > 0 && bot->traits.dodging > 0 &&
               (!bot->fight.is_in_sight ||
                vec3_length(vec3_sub(enemy->player.state.position, member->player.state.position)) >
                    fight_distance(member))) {
        walk_to(game, member, bot->fight.is_in_sight ? enemy->player.state.position : bot->fight.seen_place,
                true);
        bot->fight.dodge = vec3(0, 0, 0);
    } else {
        dodge(game, member);
    }
}

// A bot never runs out.
static void keep_loaded(Game *game, Member *member, bool is_fighting)
{
    const Weapon *weapon = weapon_at(member->bot->traits.weapon);
    if (weapon && member->arms.slots[0].weapon != member->bot->traits.weapon)
        arm(game, member);
    if (!weapon || !weapon->ammo || member->arms.slots[0].loaded > (is_fighting ? 0 : weapon->magazine / 2))
        return;
    arms_take_ammo(&member->arms, weapon->ammo, weapon->magazine);
    fray_wield_now(game, member, WIELD_RELOAD, (Ray){0}, 0);
}

static float turned(float from, float to, float most)
{
    return remainderf(from + float_clamp(remainderf(to - from, 2 * PI), -most, most), 2 * PI);
}

static PlayerInput input_for(const Member *member, Stride stride, Vec3 look)
{
    const PlayerState *state = &member->player.state;
    const BotTraits *traits = &member->bot->traits;
    const float most = (5 + 8 * traits->skill) / TICKS_PER_SECOND;
    const bool sprints = traits->speed > 1;
    PlayerInput input = {
        .yaw = look.x != 0 || look.y != 0 ? turned(state->yaw, atan2f(look.y, look.x), most) : state->yaw,
        .pitch = turned(state->pitch, atan2f(look.z, hypotf(look.x, look.y)), most),
        .buttons =
            (uint8_t)((stride.jumps && traits->can_jump ? BUTTON_JUMP : 0) | (sprints ? BUTTON_SPRINT : 0))};
    const Vec3 way = vec3_scale(
        stride.way,
        float_min(traits->speed * (sprints ? (float)PLAYER_WALK_SPEED / PLAYER_SPRINT_SPEED : 1), 1));
    input.forward = vec3_dot(way, direction_of(input.yaw, 0));
    input.right = vec3_dot(way, direction_of(input.yaw + PI / 2, 0));
    return input;
}

static PlayerInput think(Game *game, Member *member)
{
    struct Bot *bot = member->bot;
    const uint64_t turn = game->tick + member->id;
    if (turn % (uint64_t)float_max(bot->traits.reaction * TICKS_PER_SECOND, LEAST_REACTION_TICKS) == 0)
        fight_look(game, member);
    const Member *enemy = game_find_character(game, bot->fight.focus);
    enemy = enemy && !member_is_dead(enemy) ? enemy : NULL;
    if (turn % DECISION_TICKS == 0) {
        decide(game, member, enemy);
        keep_loaded(game, member, enemy);
    }
    Stride stride = walk_on(game, member);
    if (!enemy || !bot->fight.is_in_sight)
        return input_for(member, stride, stride.way);
    if (!bot->walk.has_goal) {
        stride.way = bot->fight.dodge;
        stride.jumps =
            bot_by_chance(bot, bot->traits.jumpiness * bot->traits.dodging / (2 * TICKS_PER_SECOND));
    }
    const Vec3 aim = fight_aim(game, member, enemy);
    fight_fire(game, member, enemy, aim);
    return input_for(member, stride, aim);
}

void bots_steer(Game *game)
{
    if (!game->records->bots.count)
        return;
    walks_search(game);
    for (size_t i = 0; i < game->characters.count; i++) {
        Member *member = game->characters.items[i];
        if (member->bot)
            member->input = (InputLatch){.latest = member->bot->traits.is_active && !member_is_dead(member)
                                                       ? think(game, member)
                                                       : player_idle_input(&member->player.state)};
    }
}

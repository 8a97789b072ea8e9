// Bot spawn points: each keeps one bot, as its fields and wires have it.
#include "base/text.h"
#include "game/life.h"
#include "game/records.h"
#include "wires/gates/device.h"
#include "world/fields.h"
#include "world/outfit_fields.h"
#include "world/survey.h"

#include <stdio.h>

enum { SPAWNS_IN_A_TICK = 4, RETRY_TICKS = 30, ROAMING_OF_A_POINT = 6 };

BotTraits bot_traits_of(Value fields)
{
    const Vec3 goal = field_vector(fields, "MoveTarget");
    return (BotTraits){
        .skill = field_number(fields, "GunSkill", 0.4F, 0, 1),
        .aggression = field_number(fields, "Agression", 0.7F, 0, 1),
        .jumpiness = field_number(fields, "Jumpyness", 0.7F, 0, 1),
        .restlessness = field_number(fields, "MovementAmount", 0.2F, 0, 1),
        .dodging = field_number(fields, "AttackMovementAmount", 0.7F, 0, 1),
        .reaction = field_number(fields, "ReactionTime", 0.4F, 0, 10),
        .respawn = field_number(fields, "RespawnTime", 2, 0.25F, 1e6F),
        .roaming = ROAMING_OF_A_POINT * field_number(fields, "MovementRandomness", 50, 0, 300),
        .sight = field_number(fields, "AggroRange", 1000, 0, 10000),
        .speed = field_number(fields, "RunSpeed", 1, 0, (float)PLAYER_SPRINT_SPEED / PLAYER_WALK_SPEED),
        .toughness = field_number(fields, "HealthMultiplier", 1, 0.01F, 1000),
        .power = field_number(fields, "AttackDamageMultiplier", 1, 0, MOST_POWER),
        .is_active = field_flag(fields, "bActiveBot", true),
        .can_respawn = field_flag(fields, "bSpawnEnable", true),
        .can_jump = field_flag(fields, "bCanJump", true),
        .sees_behind = field_flag(fields, "bBackVision", false),
        .sees_through = !field_flag(fields, "bVisionRaycasting", true),
        .hunts_players = field_flag(fields, "bCanTargetPlayers", true),
        .hunts_bots = field_flag(fields, "bCanTargetBots", true),
        .has_goal = !vec3_equal(goal, vec3(0, 0, 0)),
        .weapon = goods_in_field(fields, "BotWeapon").weapon,
        .goal = goal,
    };
}

Member *game_bot_of_spawn(const Game *game, BrickId spawn)
{
    return game_find_character(game, map_get(&game->records->bots.by_spawn, spawn));
}

static Pose top_of(Game *game, BrickId brick)
{
    Pose pose;
    errand_place(game, brick, &pose);
    const KindId kind = world_brick_state(game->world, brick, NULL).brick.kind;
    pose.position =
        pose_apply(pose, vec3(0, 0, (float)catalog_kind(world_catalog(game->world), kind)->half.z));
    return pose;
}

static void dress(Game *game, Member *member, Blob *outfit, const char *name)
{
    struct Bot *bot = member->bot;
    char own[BOT_NAME_BYTES];
    snprintf(own, sizeof own, "%.*s", (int)sizeof own - 1, *name ? name : "Bot");
    text_make_printable(own);
    game->looks_revision += outfit != bot->outfit || strcmp(own, member->name) != 0;
    memcpy(member->name, own, sizeof own);
    if (outfit == bot->outfit)
        return;
    blob_release(bot->outfit);
    bot->outfit = blob_retain(outfit);
    member->looks.outfit = outfit ? outfit_of_fields(value_of(outfit)) : outfit_at_random(bot->random.state);
}

static void follow_spawn(Game *game, Device device, Member *member, const Fittings *fittings)
{
    struct Bot *bot = member->bot;
    Blob *fields = fittings_find(fittings, device.component)->data;
    const Component *outfit = component_called(world_catalog(game->world), fittings, OUTFIT_COMPONENT);
    const BrickId destination =
        (BrickId)circuit_device_input(game->circuit, device, "MovementGoalDummy").integer;
    const bool has_destination = destination && world_brick_state(game->world, destination, NULL).exists;
    bot->confirmed_at = game->tick;
    if (fields != bot->fields || (outfit ? outfit->data : NULL) != bot->outfit || has_destination) {
        BotTraits traits = bot_traits_of(value_of(fields));
        traits.has_goal |= has_destination;
        traits.goal = has_destination ? top_of(game, destination).position : traits.goal;
        bot_set_traits(game, member, &traits);
        dress(game, member, outfit ? outfit->data : NULL, field_words(value_of(fields), "BotName"));
        blob_release(bot->fields);
        bot->fields = has_destination ? NULL : blob_retain(fields);
    }
    if (member_is_dead(member) || (game->tick + member->id) % RETRY_TICKS == 0)
        bot->home = top_of(game, device.brick);
}

static void report(Game *game, Device device, const Member *member)
{
    const bool is_up = member && !member_is_dead(member);
    const Member *enemy = is_up ? game_find_character(game, bot_focus(member)) : NULL;
    const bool has_target = is_up && (member->bot->traits.has_goal || enemy);
    const Vec3 way = !has_target
                         ? vec3(0, 0, 0)
                         : vec3_sub(member->bot->traits.has_goal || !enemy ? member->bot->traits.goal
                                                                           : enemy->player.state.position,
                                    member->player.state.position);
    const Signal values[] = {signal_of_player(is_up ? member->id : 0),
                             signal_of_player(enemy ? enemy->id : 0), signal_float(roundf(vec3_length(way)))};
    circuit_set_outputs(game->circuit, device, values, COUNT_OF(values));
}

static Member *spawn(Game *game, Device device, const BrickState *state, Value fields)
{
    const BotTraits traits = bot_traits_of(fields);
    Member *member;
    Error error;
    if (game_add_bot(game, owner_resolve(world_catalog(game->world), game->rules, state->brick.traits.owner),
                     &traits, top_of(game, device.brick), &member, &error) != ERR_NONE) {
        spawning_warn(game, device.brick, state->brick.traits.owner, &error);
        return NULL;
    }
    member->bot->spawn = device.brick;
    map_put(&game->records->bots.by_spawn, device.brick, member->id);
    return member;
}

void bot_spawns_tick(Game *game)
{
    int spawned = 0;
    for (size_t i = 0; i < circuit_device_count(game->circuit); i++) {
        const Device device = circuit_device_at(game->circuit, i);
        if (device.gate->variant != DEVICE_BOT_SPAWN)
            continue;
        Member *member = game_bot_of_spawn(game, device.brick);
        // Those that have none take turns, so that thousands over a quota cost little.
        if (!member && (spawned == SPAWNS_IN_A_TICK || (game->tick + i) % RETRY_TICKS))
            continue;
        const BrickState state = world_brick_state(game->world, device.brick, NULL);
        const Component *component = fittings_find(state.fittings, device.component);
        const Value fields = value_of(component ? component->data : NULL);
        const bool is_wanted = component && ((member && member->bot->fields == component->data) ||
                                             !field_flag(fields, "bDeleteBot", false));
        if (is_wanted && !member && field_flag(fields, "bSpawnEnable", true))
            spawned += (member = spawn(game, device, &state, fields)) != NULL;
        if (is_wanted && member)
            follow_spawn(game, device, member, state.fittings);
        report(game, device, is_wanted ? member : NULL);
    }
    for (size_t i = game->records->bots.count ? game->characters.count : 0; i--;) {
        const struct Bot *bot = game->characters.items[i]->bot;
        if (bot && bot->spawn && bot->confirmed_at != game->tick)
            game_remove_bot(game, game->characters.items[i]);
    }
}

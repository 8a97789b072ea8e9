// game/bots.h: characters that the game plays. docs/bots.md describes them.
//
// A bot is a Member with a `bot`: it is among the game's `characters`, and not its `members`. It moves and
// fires by a player's rules. It is never saved: its spawn point makes it anew.
#pragma once

#include "game/game.h"

#define BOT_SPAWN "Component_BotSpawn"

// Shares are from 0 to 1.
typedef struct {
    float skill, aggression, jumpiness; // shares
    float restlessness, dodging;        // shares of its time that it moves, at ease and in a fight
    float reaction, respawn;            // seconds
    float roaming, sight;               // units
    float speed, toughness, power;      // 1 is as a player
    bool seeks;                         // foes that it cannot see
    bool is_active, can_respawn, can_jump, sees_behind, sees_through, hunts_players, hunts_bots, has_goal;
    WeaponId weapon;
    Vec3 goal;
} BotTraits;

BotTraits bot_traits_of(Value fields); // of a BOT_SPAWN; those that it lacks are the usual ones

// `home` is where it starts, and comes back. It fails past the owner's quota, or MOST_BOTS.
MUST_USE Err game_add_bot(Game *game, Uuid owner, const BotTraits *traits, Pose home, Member **out,
                          Error *error);
void game_remove_bot(Game *game, Member *member);
void bot_set_traits(Game *game, Member *member, const BotTraits *traits);
BotTraits bot_traits(const Member *member);
void bot_fire_at(Game *game, Member *member, Vec3 point); // if its weapon is ready

Uuid bot_owner(const Member *member);
PlayerId bot_focus(const Member *member);                   // whom it fights; zero: nobody
Member *game_bot_of_spawn(const Game *game, BrickId spawn); // NULL if it has none

typedef struct {
    uint64_t searches, work; // ever
    size_t tiles;
} BotStats;
BotStats game_bot_stats(const Game *game);

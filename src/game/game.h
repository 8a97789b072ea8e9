// game/game.h: a world, the players in it, and the rules for what they may do to it. It knows nothing of
// messages, files or clocks.
#pragma once

#include "game/spawn.h"
#include "world/history.h"

enum { RIGHT_BUILD = 1 << 0, RIGHT_SAVE = 1 << 1, RIGHT_ALL = (1 << 2) - 1 };

// Someone who is in the game.
typedef struct {
    PlayerId id;
    OwnerId owner;
    uint32_t rights;
    uint32_t teleports;
    Player player;
    InputLatch input;
    History history;
} Member;

typedef struct {
    World *world;
    Physics *physics;
    ARRAY(Member *) members; // in the order of joining
    uint64_t brick_limit;    // zero: LIMIT_BRICKS
    uint64_t tick;
    PlayerId last_player;
    Spawn spawn;
} Game;

Game *game_create(World *world, uint64_t brick_limit); // takes the world
void game_destroy(Game *game);

// The member lasts until it leaves.
MUST_USE Err game_join(Game *game, Uuid id, const char *name, uint32_t rights, Member **out, Error *error);
void game_leave(Game *game, Member *member);
void game_respawn(Game *game, Member *member);

void game_tick(Game *game);

MUST_USE Err member_check_right(const Member *member, uint32_t right, Error *error);

// New bricks get fresh ids and become the member's, and changed ones keep their owners, whatever the edit
// says. It is left as it was applied. No edit, undo or redo may put a solid brick inside a player.
MUST_USE Err game_edit(Game *game, Member *member, Edit *edit, Error *error);
// `applied` is as for history_undo().
MUST_USE Err game_undo(Game *game, Member *member, Edit *applied, Error *error);
MUST_USE Err game_redo(Game *game, Member *member, Edit *applied, Error *error);

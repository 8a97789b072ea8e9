// A game with rules, and short ways to build in it.
#pragma once

#include "game/moderation.h"
#include "support/bricks.h"
#include "support/test.h"

typedef struct {
    Rules *rules;
    Game *game;
    Member *ada, *bob, *cy; // with the default role alone
} Yard;

Yard yard_open(void); // its world has one public brick, whose id is 1
void yard_close(Yard *yard);

uint64_t yard_hash(const Yard *yard);
bool yard_has(const Yard *yard, BrickId id);
Brick yard_brick(const Yard *yard, BrickId id);

// Places are numbered along a row, far from the spawn, and each holds one brick.
Int3 yard_place(int place);

MUST_USE Err yard_edit(const Yard *yard, Member *member, Edit edit, Error *error); // takes the edit
MUST_USE Err yard_add(const Yard *yard, Member *member, int place, Error *error);
BrickId yard_build(const Yard *yard, Member *member, int place); // must succeed
MUST_USE Err yard_remove(const Yard *yard, Member *member, BrickId id, Error *error);
MUST_USE Err yard_paint(const Yard *yard, Member *member, BrickId id, uint8_t red, Error *error);
MUST_USE Err yard_move(const Yard *yard, Member *member, BrickId id, int place, Error *error);
// Gives it a light, with a wire from `source` unless that is zero.
MUST_USE Err yard_light(const Yard *yard, Member *member, BrickId id, BrickId source, Error *error);
MUST_USE Err yard_add_grid(const Yard *yard, Member *member, int place, Error *error);

// world/revert_plan.h: the inside of a Revert. revert.c finds what each thing should become, and
// revert_settle.c gives up the wishes that do not fit together.
#pragma once

#include "base/dense_map.h"
#include "world/revert.h"

typedef struct {
    BrickId id;
    GridId grid;
    BrickState now;    // borrowed from the world
    BrickState wanted; // one that is to go keeps its brick and fittings, in case it must stay after all
    const BrickState *earliest; // before the oldest edit
    uint32_t age;               // of the edit that left the wanted place; the newest is lowest
    unsigned touched;           // the aspects that the edits changed
    bool has_conflict, is_blocked;
} BrickWish;

typedef struct {
    uint32_t index;
    const Entity *now, *earliest;
    Entity wanted; // its data is borrowed
    bool is_wanted;
    bool is_made; // by the edits
    bool has_conflict;
    bool stays_whole; // it should have gone, and since someone uses it, its bricks stay too
} EntityWish;

struct Revert {
    const World *world;
    const Lineage *lineage;
    ARRAY(BrickWish) bricks;
    ARRAY(EntityWish) entities;
    DenseMap brick_by_id;
    BrickPlace latest; // that was found in the world
    Map entity_by_index;
    Map spared_aspects, spared_entities; // by id, and by index
    Map spared_wires, inborn_wires;      // sets of wire_key(). The inborn came with their bricks
    uint32_t age;
    bool is_one_moment; // all that is taken back stood together
};

uint64_t wire_key(BrickId target, const Wire *wire);
BrickWish *revert_find_brick(const Revert *revert, BrickId id); // NULL when the edits left it alone
EntityWish *revert_find_entity(const Revert *revert, uint32_t index);
void wish_fittings(BrickWish *wish, Fittings *fittings); // takes them

void revert_settle(Revert *revert);

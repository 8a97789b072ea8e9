// world/lineage.h: what taking an edit back needs to know, and a world does not keep: which bricks came
// together from one file, and so may overlap, how many bricks hold each entity, and what wires have changed.
#pragma once

#include "base/map.h"
#include "world/delta.h"
#include "world/driven.h"

typedef struct {
    BrickId first, end;
} IdRange;

typedef struct {
    ARRAY(IdRange) batches; // ascending
    Map homes;   // for a batch's bricks that have ever moved: where they came, and if they are there
    Map holders; // by entity index
    Driven driven;
} Lineage;

Lineage lineage_of(const World *world); // all its bricks are the first batch
void lineage_free(Lineage *lineage);

// To be told of every edit. With `is_batch`, the bricks that it adds came from one file.
void lineage_note(Lineage *lineage, const Delta *delta, bool is_batch);

// The brick's batch, counting from 1, if it is as that file placed it; else zero. Two bricks of one batch
// may overlap. `brick` is where it would be put, or NULL for where it stands.
uint32_t lineage_batch(const Lineage *lineage, BrickId id, const Brick *brick);
uint32_t lineage_holders(const Lineage *lineage, uint32_t entity_index); // joints and microchips

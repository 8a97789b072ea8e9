// game/census.h: how much each owner has in a world. It is counted once, and then kept up by each edit.
#pragma once

#include "game/rules.h"
#include "world/delta.h"

typedef struct {
    int64_t of[QUOTA_KIND_COUNT]; // bricks, entities and components
    int64_t data_bytes;           // of components, wires, joints and entities
} Holdings;

typedef struct {
    Uuid id;          // uuid_public() for all that is public or has no owner
    const char *name; // the latest that the world knows; it lasts as long as the world
    Holdings holdings;
} Holder;
typedef ARRAY(Holder) HolderList;

typedef struct Census Census;

Census *census_create(const World *world);
void census_destroy(Census *census);
void census_note(Census *census, const Delta *delta);

// Linked accounts count toward their players.
Holdings census_of(const Census *census, const Rules *rules, Uuid player);
Holdings census_total(const Census *census);
// Everyone who owns something, present or not, with most bricks first. array_free() it.
HolderList census_list(const Census *census, const Rules *rules);

// What a delta adds for each owner whose holdings it touches. array_free() it.
HolderList census_gains(const Catalog *catalog, const Rules *rules, const Delta *delta);
// The player who owns what has this row, or uuid_public().
Uuid owner_resolve(const Catalog *catalog, const Rules *rules, OwnerId owner);

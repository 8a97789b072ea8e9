// wires/engine/plan.h: the gates of some bricks, on their way to becoming nodes.
#pragma once

#include "wires/engine/source.h"

typedef struct {
    Source source;
    uint32_t item; // that makes it, if that is in the plan; else NO_INDEX
    uint8_t port;
    int8_t to_part;
    bool is_late;
} Link;

typedef enum __attribute__((packed)) { ITEM_GATE, ITEM_PROPERTY, ITEM_LOGIC, ITEM_LATCH, ITEM_OFF } ItemKind;

typedef struct {
    union {
        Setup *setup;     // one reference
        const Wire *wire; // one that enters the property
    };
    GateState *state; // owned, until a node takes it
    BrickId brick;
    uint32_t first_link;
    uint32_t stage;  // what it reads is of an earlier stage, or is logic of this one
    uint32_t group;  // of logic or a latch: its block
    uint16_t member; // and its place among that block's gates, or latches
    OwnerId owner;
    ItemKind kind;
    bool has_net;  // of logic or a latch
    bool is_alone; // it is its brick's only component, and has one whole wire for each port at most
} Item;

typedef struct {
    IndexList gates, latches; // items, the gates in order
    uint32_t weight;          // no fewer than its values
} Group;

typedef struct {
    BrickId brick;
    Setup *setup; // one reference
    GateState *state;
} KeptState;

typedef struct {
    Tracer tracer;
    const StoredStates *stored; // NULL after the first
    ARRAY(KeptState) kept;      // of the nodes that this replaces
    Map kept_places;
    ARRAY(Item) items; // those of a brick are together
    ARRAY(Link) links;
    IdTable first_items; // by brick
    uint32_t *order;     // of the items
    ARRAY(Group) groups;
} Plan;

static inline uint32_t links_end(const Plan *plan, uint32_t item)
{
    return item + 1 < plan->items.count ? plan->items.items[item + 1].first_link
                                        : (uint32_t)plan->links.count;
}

// For a walk that is at `at` of some items. A large plan is far larger than the caches, and its order jumps
// about.
static inline void plan_prefetch(const Plan *plan, const uint32_t *items, size_t at, size_t count)
{
    enum { STEP = 6 };
    if (at + (size_t)3 * STEP >= count || !plan->links.count)
        return;
    const Item *all = plan->items.items;
    __builtin_prefetch(&all[items[at + (size_t)3 * STEP]]);
    __builtin_prefetch(&all[items[at + (size_t)3 * STEP] + 1].first_link);
    __builtin_prefetch(&plan->links.items[all[items[at + (size_t)2 * STEP]].first_link]);
    const uint32_t near = items[at + STEP];
    for (uint32_t link = all[near].first_link; link < links_end(plan, near); link++)
        if (plan->links.items[link].item != NO_INDEX)
            __builtin_prefetch(&all[plan->links.items[link].item].stage);
}

void plan_keep(Plan *plan, BrickId brick, Setup *setup, GateState *state); // takes the state
void plan_add_brick(Plan *plan, BrickPlace place, const Fittings *fittings);
void plan_order(Plan *plan); // switches cycles off, and notes them as faults
void plan_group(Plan *plan);
void plan_build(Plan *plan);
void plan_free(Plan *plan);

// Replaces the nodes that an edit of those bricks touches with items.
void plan_region(Plan *plan, const BrickId *bricks, size_t count);

// Fills `tangled_grids`, with a fault for each tangle.
void find_tangled_chips(Circuit *circuit, const World *world);
void add_fault(Circuit *circuit, const World *world, IndexList bricks, const char *what); // takes the list

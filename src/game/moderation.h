// game/moderation.h: rollback, clearing and loading. Each checks the actor's permission, is one edit that the
// actor can undo, and fills in an Outcome, whose text is ready to show. With nothing to do they succeed,
// say so, and make no deed. Nobody rolls back or clears a player of higher rank.
#pragma once

#include "game/game.h"

// Takes back all that the player did at or after `since`, in Unix seconds, as far as the ledger reaches.
// Everyone else's work stays: a brick whose latest change was another's is left as it is, and nothing is
// restored where something now stands. Players who are in the way are moved.
MUST_USE Err game_rollback(Game *game, const Member *actor, Uuid player, int64_t since, Outcome *outcome,
                           Error *error);

// Those who have deeds in the ledger, so that a command can name one who has left and owns nothing.
typedef struct {
    Uuid id;
    const char *name; // lasts until the next edit
    int64_t latest;   // the time of their latest deed
} Author;
typedef ARRAY(Author) AuthorList;
AuthorList game_authors(const Game *game); // array_free() it

// What to clear: whatever meets all the conditions. All zero is everything of its kind.
typedef struct {
    const Uuid *owner; // uuid_public() for what is public or has no owner
    // In the world. Bricks must lie wholly inside it, and entities have their position in it.
    const Box *region;
    // Entities only.
    bool only_loose;    // attached to no other entity and no joint
    float farther_than; // units from the origin
} Clearing;

// With no owner or the public one these take PERMISSION_CLEAR_ALL, and else PERMISSION_CLEAR_OTHERS or
// PERMISSION_CLEAR_OWN, which spares what is in zones that are closed to the actor.
// A microchip goes with its inside, and a grid that is emptied with its entity.
MUST_USE Err game_clear_bricks(Game *game, const Member *actor, const Clearing *clearing, Outcome *outcome,
                               Error *error);
// The bricks on their grids go too, and the joints that name them. A microchip's inside is part of its brick,
// and goes only with that.
MUST_USE Err game_clear_entities(Game *game, const Member *actor, const Clearing *clearing, Outcome *outcome,
                                 Error *error);

typedef struct {
    Int3 offset;
    bool gives_to_actor; // else the owners stay. What the console loads then becomes public
} Loading;

// Adds another world's bricks, wires and entities. Bricks that would overlap this world's are left out.
// Call world_settle() on a prefab first. It takes PERMISSION_LOAD_BRICKS.
MUST_USE Err game_load(Game *game, const Member *actor, const World *source, const Loading *loading,
                       Outcome *outcome, Error *error);
// To copy a region out, see world_extract() in world/graft.h.

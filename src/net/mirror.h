// net/mirror.h: a client's copy of the server's world, with its own edits in it before they are confirmed.
//
//     while (link_receive(link, mirror_catalog(mirror), &message, &error) == LINK_MESSAGE)
//         mirror_take(mirror, &message, &error);
//     mirror_catch_up(mirror);
#pragma once

#include "net/link.h"

typedef struct Mirror Mirror;

// Borrows the link. Chunks are kept in `cache_folder` for the next visit; with NULL they are not.
Mirror *mirror_create(Link *link, const char *cache_folder);
void mirror_destroy(Mirror *mirror);

// NULL until a WELCOME, and replaced by each.
World *mirror_world(const Mirror *mirror);
Catalog *mirror_catalog(const Mirror *mirror);
JoinProgress mirror_progress(const Mirror *mirror);

// Give it every message. It leaves those alone that are not about the world. After a failure, leave.
MUST_USE Err mirror_take(Mirror *mirror, Message *message, Error *error);
// After a run of messages: puts unconfirmed edits back on top of what came.
void mirror_catch_up(Mirror *mirror);

// Shows the edit at once, if it fits, and sends it. If the server refuses, it goes again. Its new bricks have
// ids of this mirror's own until then, which later edits may name. Returns the request's number.
uint32_t mirror_edit(Mirror *mirror, const Edit *edit);
uint32_t mirror_hand_in(Mirror *mirror, Edit edit, EditManner manner); // the same, and it takes the edit
bool mirror_can_guess(const Edit *edit); // else it shows only when the server has answered
bool mirror_shows_guesses(const Mirror *mirror);
// The id that the server has lately given to one of those bricks. Any other comes back as it is.
BrickId mirror_true_id(const Mirror *mirror, BrickId id);
// Undo, redo, save or respawn, in order with the edits.
uint32_t mirror_ask(Mirror *mirror, MessageKind kind);
// Edits, undos and redos that the server has not answered.
size_t mirror_unanswered(const Mirror *mirror);

// Where the world has changed, for whatever is built from it. The caller empties it.
ChangeList *mirror_changes(Mirror *mirror);

// What has come from the server lately, for the debug view.
typedef enum {
    ARRIVAL_CHUNK,
    ARRIVAL_KEPT_CHUNK,
    ARRIVAL_BRICK,
    ARRIVAL_REMOVAL,
    ARRIVAL_ENTITY
} ArrivalKind;

typedef struct {
    ArrivalKind kind;
    GridId grid;
    Box box; // in the grid's frame
} Arrival;
typedef ARRAY(Arrival) ArrivalList;

// The caller empties it. It stops growing at a few thousand.
ArrivalList *mirror_arrivals(Mirror *mirror);

// client/neighbours.h: the other players, as they are to be drawn.
#pragma once

#include "base/map.h"
#include "client/figure.h"
#include "client/foley.h"
#include "client/place_notes.h"
#include "client/replica.h"

typedef struct {
    OtherPlayer player;
    PlayerState gazing; // theirs, facing as their figure is to
    Figure figure;
    Gait gait;
    PlaceNotes place_notes;
    bool is_dead;
    bool is_ghost_boxed; // its shape is not drawn: see `ghost_kinds`
    int64_t reported_at; // when the server last sent news of them
} Neighbour;

// All zero is empty.
typedef struct {
    ARRAY(Neighbour) list; // those of the roster whose place is known
    OtherPlayerList scratch;
    // The renderer keeps a model of each shape and size for good, so strangers get only so many.
    Map ghost_kinds;
    size_t ghost_kind_count;
} Neighbours;

void neighbours_advance(Neighbours *others, const Replica *replica, Toasts *toasts, float seconds);
void neighbours_free(Neighbours *others);

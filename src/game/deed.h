// game/deed.h: one applied edit, with who made it and when. The server journals and replicates these.
#pragma once

#include "world/delta.h"
#include "world/edit.h"

// Journals hold these numbers, so they never change.
typedef enum {
    DEED_EDIT,
    DEED_UNDO,
    DEED_REDO,
    DEED_ROLLBACK,
    DEED_CLEAR,
    DEED_LOAD,
    DEED_KIND_COUNT
} DeedKind;

// A journal keeps no inverse of a larger edit, which ends its history and spares writing the edit twice.
enum { DEED_MOST_STEPS_INVERTED = 1 << 16 };

// A journal keeps the first five. Everything is borrowed, for the length of a call.
typedef struct {
    DeedKind kind;
    Uuid author; // zero: the console
    const char *name;
    int64_t time;     // Unix seconds
    const Edit *edit; // as applied: with its ids, entity indices and owners

    const Edit *inverse;
    const MarkList *marks;
    const Delta *delta; // also says which entities changed
} Deed;

typedef struct {
    void (*hear)(void *context, const Deed *deed); // must not change the game
    void *context;
} DeedListener;

// client/selecting.h: the keys of the selector and the resizer, which share one selection, and the clipboard.
#pragma once

#include "client/placing.h"
#include "client/wiring.h"
#include "tools/resizer.h"
#include "tools/selector.h"

// All zero is empty.
typedef struct {
    Selector selector;
    uint64_t revision; // of the world, at the last review
    int64_t reviewed_at;
    ChangeList marks; // the boxes of its bricks, or of an even share of very many
    Resizing resizing;
    Sliding sliding;
    Prefab *unsaved; // that the player is naming
} Selecting;

void selecting_free(Selecting *selecting); // leaves it empty
void selecting_advance(Play *play);
MUST_USE Err selecting_carry_out(Play *play, const Intent *intent, Error *error);
void selecting_paste(Play *play);
MUST_USE Err selecting_take_baked(Play *play, const Baking *baking,
                                  Error *error); // does again what it was for

// For resizing.c.
void selecting_review(Play *play);
MUST_USE Err selecting_shift(Play *play, Shift shift, Error *error);
Int3 selecting_cell(const Selecting *selecting, Alignment alignment); // by which it moves

// resizing.c: the resizer's drags.
bool resizer_press(Play *play, Action action, int value);
void resizer_release(Play *play, Action action);
void resizer_advance(Play *play);
bool resizer_cancel(Play *play); // returns whether there was one

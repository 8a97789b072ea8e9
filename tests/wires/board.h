// A world with a running circuit, and short ways to build in it. Each fails the test if it is refused.
#pragma once

#include "spelling.h"
#include "wires/circuit.h"
#include "world/edit.h"

typedef struct {
    World *world;
    Circuit *circuit;
    int32_t placed; // gates so far, each in a place of its own
    OwnerId owner;  // of the next
    GridId grid;    // and its grid
} Board;

Board board_create(void);
Board board_of(World *world); // takes it
Board board_saved_and_loaded(Board *board);
void board_destroy(Board *board);

Name board_name(const Board *board, const char *text);
const Component *board_component(const Board *board, BrickId brick); // its first
void board_apply(Board *board, Edit *edit);                          // frees it
void board_fit(Board *board, BrickId brick, Fittings *fittings);     // releases them

// Its key, and then its inputs or fields with tabs between: "Expr_MathAdd\tInputB=int:3".
BrickId board_add(Board *board, const char *spelling);
BrickId board_add_component(Board *board, const char *type, Blob *data); // takes the data
BrickId board_add_pin(Board *board);
// A NULL port is the gate's first. These two pass over the judge of wires, as a file does.
void board_wire(Board *board, BrickId source, const char *output, BrickId target, const char *input);
void board_unwire(Board *board, BrickId target, size_t index);
Fittings *board_wired(Board *board, BrickId source, const char *output, BrickId target, const char *input);
void board_remove(Board *board, BrickId brick);

void board_drive(Board *board, BrickId pin, const char *signal); // as signal_spelt() takes it
void board_run(Board *board, int ticks);
void board_pulse(Board *board, BrickId pin); // false for a tick, and then true for one
Signal board_read(Board *board, BrickId brick, const char *output);
int64_t board_int(Board *board, BrickId brick, const char *output);
void board_expect(Board *board, BrickId brick, const char *output, const char *signal);

// wires/pin_board.h: a circuit's outermost pins, to drive and read as bits. It lasts until the circuit's next
// update.
#pragma once

#include "wires/circuit.h"
#include "wires/pins.h"

typedef struct {
    Circuit *circuit;
    PinList pins; // the inputs that no wire enters, and then the outputs
    Tap *taps;
    size_t input_count;
} PinBoard;

PinBoard pin_board_of(Circuit *circuit, const World *world);
void pin_board_free(PinBoard *board);

static inline size_t pin_board_output_count(const PinBoard *board)
{
    return board->pins.count - board->input_count;
}

// A byte of 0 or 1 for each pin.
void pin_board_drive(PinBoard *board, const uint8_t *inputs);
void pin_board_read(PinBoard *board, uint8_t *outputs);

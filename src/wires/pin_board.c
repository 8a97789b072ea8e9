#include "wires/pin_board.h"

PinBoard pin_board_of(Circuit *circuit, const World *world)
{
    PinList all = pins_at_top(world);
    PinBoard board = {.circuit = circuit, .taps = NEW_ARRAY(Tap, all.count)};
    for (int are_outputs = 0; are_outputs < 2; are_outputs++) {
        board.input_count = board.pins.count;
        for (size_t i = 0; i < all.count; i++) {
            const Pin pin = all.items[i];
            if (pin.is_output != are_outputs || (!pin.is_output && pin.is_wired))
                continue;
            board.taps[board.pins.count] =
                circuit_tap(circuit, world, (Outlet){pin.brick, pin.component, "RER_Output"});
            array_push(&board.pins, pin);
        }
    }
    array_free(&all);
    return board;
}

void pin_board_free(PinBoard *board)
{
    array_free(&board->pins);
    free(board->taps);
}

void pin_board_drive(PinBoard *board, const uint8_t *inputs)
{
    circuit_drive_bits(board->circuit, board->taps, board->input_count, inputs);
}

void pin_board_read(PinBoard *board, uint8_t *outputs)
{
    circuit_read_bits(board->circuit, board->taps + board->input_count, pin_board_output_count(board),
                      outputs);
}

// net/inputs.h: a player's controls on their way to the server. net/input_sender.h makes these messages.
#pragma once

#include "net/ghost.h"
#include "world/avatar.h"

enum {
    INPUT_MOVE_STEPS = 31,   // either way
    INPUT_TURN_STEPS = 4096, // in a whole turn. The camera does not go by these: they only steer
    INPUTS_MAX = 64,
    RECEIPT_NUMBER_BITS = 10,
    RECEIPT_HISTORY = 12,
};

typedef struct {
    int8_t forward, right;
    uint8_t buttons;
    int16_t yaw, pitch; // the yaw is below half a turn, and at least minus that
} PackedInput;

PackedInput input_pack(const PlayerInput *input); // clamps it. What is not a number becomes zero
PlayerInput input_unpack(PackedInput input);
bool packed_inputs_equal(PackedInput a, PackedInput b);

// Which snapshots have come.
typedef struct {
    uint16_t newest; // the low RECEIPT_NUMBER_BITS of its number
    uint16_t heard;  // bit i: the one that is i before it came. It has RECEIPT_HISTORY bits
} Receipt;

// All zero is a valid message, which says nothing.
typedef struct {
    // Inputs are numbered from 1 after each teleport, and only steer a player who has made just this many.
    uint32_t teleports;
    uint32_t skipped; // the number of the input before items[0]
    uint32_t count;
    PackedInput items[INPUTS_MAX]; // one for each tick
    Receipt receipt;
    bool has_ghost_news;
    uint8_t ghost_revision; // which snapshots repeat once it has come
    GhostBrick ghost;       // none, or one that can travel
} Inputs;

void encode_inputs(Buffer *out, const Inputs *inputs);
void decode_inputs(Decoder *decoder, Inputs *out);

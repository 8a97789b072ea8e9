// net/motion.h: how players' controls and bodies travel. Either may be lost, and the next makes up for it.
#pragma once

#include "net/decoder.h"
#include "world/avatar.h"

typedef struct {
    uint32_t sequence;
    PlayerInput input;
} Inputs;

typedef struct {
    PlayerId id;
    // Grows when the server moves the player by other means than their input. Do not interpolate across
    // that, and take the look direction from `state`.
    uint32_t teleports;
    uint32_t input_sequence; // of the last input that `state` has taken in
    PlayerState state;
} PlayerUpdate;

typedef struct {
    uint64_t tick;
    ARRAY(PlayerUpdate) updates;
} Players;

void players_free(Players *players);

void encode_inputs(Buffer *out, const Inputs *inputs); // clamps them to their ranges
void decode_inputs(Decoder *decoder, Inputs *out);
void encode_players(Buffer *out, const Players *players);
void decode_players(Decoder *decoder, Players *out);
void encode_player_state(Buffer *out, const PlayerState *state); // exactly
PlayerState decode_player_state(Decoder *decoder);

// net/motion.h: snapshots, in which players and moving entities travel to a client. Any may be lost.
#pragma once

#include "net/bodies.h"
#include "net/inputs.h"
#include "net/trains.h"

enum {
    GLIMPSE_STEPS_PER_UNIT = 4,
    GLIMPSE_SPEED_STEP = 4, // units a second
    GLIMPSE_TURN_STEPS = 256,
    GLIMPSE_TELEPORTS = 8, // their count goes round at this
    GLIMPSES_MAX = 64,
};

typedef enum {
    GHOST_HIDDEN,
    GHOST_PLACE, // it looks as it was last said to
    GHOST_WHOLE,
} GhostNews;

// Another player, as exactly as it takes to draw them.
typedef struct {
    PlayerId id;
    Int3 position, velocity; // in steps
    uint8_t yaw;
    int8_t pitch;
    uint8_t stance, teleports;
    uint32_t seat;
    GhostNews ghost_news;
    GhostBrick ghost;
} Glimpse;

Glimpse glimpse_of(PlayerId id, uint32_t teleports, const PlayerState *state); // with no ghost
PlayerState glimpse_state(const Glimpse *glimpse);                             // with no eye height
bool glimpse_bodies_equal(const Glimpse *a, const Glimpse *b);
// What it adds to the snapshot of a player at `viewer`, not counting its id.
size_t glimpse_bits(const Glimpse *glimpse, const Glimpse *viewer);

// The receiver's own player.
typedef struct {
    uint32_t teleports;      // grows when the server moves them by other means than their input
    uint32_t input_sequence; // of the last input since then that `state` has taken in; zero for none
    PlayerState state;       // exact, and on its carrier as world/riding.h has it
} PlayerUpdate;

typedef struct {
    uint64_t tick;
    uint32_t number; // counts this client's snapshots from 1
    PlayerUpdate self;
    uint32_t inputs_waiting; // the server has all up to this many past `self.input_sequence`
    uint8_t ghost_revision;
    ARRAY(Glimpse) others; // some of them, by ascending id
    BodyNewsList bodies;
    TrainNewsList trains;
    uint32_t water_level;
} Players;

void players_free(Players *players);

void encode_players(Buffer *out, const Players *players);
void decode_players(Decoder *decoder, Players *out);
void encode_player_state(Buffer *out, const PlayerState *state); // exactly
PlayerState decode_player_state(Decoder *decoder);

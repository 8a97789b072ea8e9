// net/input_sender.h: a client's side of the exchange of inputs for snapshots. It needs no world.
//
//     InputSender sender = input_sender_start(link, &message.welcome); // for each WELCOME
//     input_sender_hear(&sender, &message.players);                    // for each PLAYERS
//     input_sender_add(&sender, input);                                // for each of 60 ticks a second
//     input_sender_flush(&sender);                                     // after the ticks that were due
#pragma once

#include "net/link.h"

// It owns nothing. The first three are for reading.
typedef struct {
    uint32_t teleports;
    uint32_t sequence;    // of the newest input
    uint64_t server_tick; // of the newest snapshot

    Link *link;
    PackedInput inputs[INPUTS_MAX]; // by sequence, round and round
    uint8_t sendings[INPUTS_MAX];
    uint32_t settled; // inputs up to this one have arrived, or have been sent often enough
    uint32_t unsent_ticks, idle_ticks;
    bool is_moving; // as the server last said
    uint32_t snapshot_number;
    uint16_t snapshots_heard;
    GhostBrick ghost;
    bool has_ghost_changed;
    uint8_t ghost_revision, arrived_ghost_revision;
    uint32_t ticks_since_ghost;
} InputSender;

InputSender input_sender_start(Link *link, const Welcome *welcome); // borrows the link

// Returns the input as the server will have it, which is the one to predict with.
PlayerInput input_sender_add(InputSender *sender, PlayerInput input);
// It holds until the next. NULL, or a ghost that cannot travel, is none.
void input_sender_put_ghost(InputSender *sender, const GhostBrick *ghost);
// Sends a message if one is due: always within a process, and over a network every second tick, or every
// tenth while the player does nothing.
void input_sender_flush(InputSender *sender);

typedef enum {
    SNAPSHOT_STALE, // a later one or a later welcome has come: ignore it
    SNAPSHOT_FRESH,
    SNAPSHOT_TELEPORT, // fresh too. The inputs so far are void, and the next is number 1
} SnapshotNews;

SnapshotNews input_sender_hear(InputSender *sender, const Players *players);

// server/body_feed.h: which moving entities a client's next snapshot shows, and against what.
#pragma once

#include "game/game.h"
#include "server/onlooker.h"

typedef struct {
    uint32_t index, assembly;
    uint64_t tick; // at which it last moved
    Vec3 anchor;   // where its assembly was then
    bool is_large;
} Stirring;

// What has moved lately, for all clients. All zero is empty.
typedef struct {
    ARRAY(Stirring) recent;
    Map places;     // in that
    Map ever_moved; // a set: clients may have tracks of these
} Stirrings;

void stirrings_free(Stirrings *stirrings); // leaves it empty
void stirrings_follow_tick(Stirrings *stirrings, const Game *game);
void stirrings_follow_edit(Stirrings *stirrings, const Game *game, const Delta *delta);

typedef struct BodyDebt BodyDebt;
typedef struct BodyCandidate BodyCandidate;

typedef struct {
    uint32_t serial;
    uint64_t tick;
} ToldTrain;

// All zero owes nothing.
typedef struct {
    ARRAY(BodyDebt) debts; // bodies that the client may have wrong
    Map places;
    uint64_t gathered_at;
    ARRAY(ToldTrain) told;
    Map told_places;                   // by a train's key
    ARRAY(const TrainShape *) to_tell; // after the last choice, until the game goes on
    ARRAY(BodyCandidate) candidates;   // scratch
} BodyFeed;

void body_feed_free(BodyFeed *feed);                                              // leaves it so
void body_feed_gather(BodyFeed *feed, const Stirrings *stirrings, uint64_t tick); // at each of its beats
// Fills in the bodies of a snapshot that has its tick and number, and takes them as sent. With a budget of
// SIZE_MAX bits, all go, and in the finest steps. Send the shapes in `to_tell` first.
void body_feed_choose(BodyFeed *feed, const Game *game, const PlayerState *viewer, const Onlooker *onlooker,
                      size_t budget, Players *snapshot);

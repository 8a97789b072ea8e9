// client/driving.h: the vehicle that this player drives, moved at once by the server's code in a small world
// of its own, and put right by snapshots. All else in that world stands where it is shown.
#pragma once

#include "client/prediction.h"
#include "net/body_tracks.h"
#include "physics/machines.h"

typedef struct {
    uint32_t index;
    Pose before; // a tick ago
} DrivenBody;

// All zero drives nothing.
typedef struct {
    Physics *physics;
    Machines *machines;
    BrickId seat;
    uint32_t vehicle; // the entity that the seat is on
    ARRAY(DrivenBody) bodies;
    struct {
        EngineState engine;
        Pose pose;              // of the vehicle
    } ticks[PREDICTION_LENGTH]; // after each input
    Pose shown_error;   // in the vehicle's frame: what corrections have moved, and the view has yet to follow
    uint32_t unchecked; // snapshots since it was last put right
} Driving;

void driving_stop(Driving *driving);
// Starts and stops with the seat that the player is in. Returns whether it has stopped.
bool driving_follow_seat(Driving *driving, const World *world, const PlayerState *state);
void driving_world_changed(Driving *driving, const ChangeList *changes);
void driving_step(Driving *driving, const Prediction *player); // its newest input
// If the vehicle was elsewhere after that input than predicted, runs the later ones again from there.
void driving_check(Driving *driving, const Prediction *player, const BodyTracks *tracks,
                   uint32_t input_sequence);
// Moves the world's entities, `fraction` of the way through the newest tick. `seconds` since the last call.
void driving_show(Driving *driving, World *world, float fraction, float seconds);

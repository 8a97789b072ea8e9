// bench/scripted_player.h: a client over loopback that plays as a busy builder does.
//
// Two in three first fly to a site of their own, and the rest stay around the spawn. Each then walks,
// sprints, jumps and looks about without a pause, holds a ghost brick, and places, paints, deletes or undoes
// twice a second. One in ten keeps flying, and one who is given a seat drives.
#pragma once

#include "base/hash.h"
#include "net/body_tracks.h"
#include "net/dialer.h"
#include "net/input_sender.h"
#include "net/mirror.h"

typedef struct {
    Error failure; // why it is no longer there
    bool has_world;
    uint64_t join_bytes; // on the wire, until then
    uint64_t edits_applied, edits_refused;
    Link *link;
    Mirror *mirror;    // NULL for one that only decodes
    BodyTracks bodies; // with a mirror
    uint64_t body_updates;
    PlayerId id;
    bool stands_still;
    uint64_t voice_frames;  // that have come
    VoiceFrameList *voices; // they are appended here; may be NULL

    // Private.
    Dialer *dialer;
    Catalog *catalog; // for one without a mirror
    InputSender sender;
    bool is_welcome, can_move, keeps_flying;
    Random random;
    PlayerState state;
    PlayerInput input;
    float turn_rate;
    int ticks, travel_ticks;
    Brick held, sent, standing; // the last that it asked for, and the last that was placed
    BrickId standing_id;
} ScriptedPlayer;

// `number` is its key, name and seed.
MUST_USE Err scripted_player_start(ScriptedPlayer *player, int number, uint16_t port, bool keeps_replica,
                                   Error *error);
void scripted_player_end(ScriptedPlayer *player);

// One tick. Without `plays` it only listens.
void scripted_player_tick(ScriptedPlayer *player, bool plays, int64_t now);
void scripted_player_pump(ScriptedPlayer *player, int64_t now); // sends and receives, between two ticks

// client/reel.h: states of the world since the player came, for a time-lapse. They share what did not change.
#pragma once

#include "world/edit.h"

enum { REEL_MAX_FRAMES = 256, REEL_MAX_BYTES = 256 << 20 }; // past either, every other frame goes

typedef struct {
    World *world;
    ChangeList changes; // since the frame before
    size_t bytes;       // about what it alone keeps alive
} ReelFrame;

// All zero is empty.
typedef struct {
    ARRAY(ReelFrame) frames;
    ChangeList pending; // since the last frame
    uint32_t thinnings; // a frame is taken at every 2^thinnings changes
    uint32_t passed;
    uint64_t seen_revision;
    bool is_held; // it takes no frames, while it is shown
} Reel;

void reel_free(Reel *reel); // leaves it empty
void reel_note(Reel *reel, const ChangeList *changes);
// Call it when the world holds no guesses. With `is_last`, any change is worth a frame.
void reel_record(Reel *reel, const World *world, bool is_last);
// Appends where two frames differ. One past the last frame is the world as it is.
void reel_differences(const Reel *reel, size_t a, size_t b, ChangeList *out);

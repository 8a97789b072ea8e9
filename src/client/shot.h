// client/shot.h: one frame's worth of things to draw, taken from the game in the prepare step.
#pragma once

#include "client/screens.h"

enum { COLOR_BLOCKED = 0xff3b30 };

// All zero is empty. Its arrays are used again for the next frame.
typedef struct {
    Camera camera;
    PropList props;
    ARRAY(Outline) outlines;
    Prospect prospect;
    bool is_world_covered;
    char measures[3][32]; // the text of labels
    uint64_t hash;        // of all that shows, the interface too; frames with equal hashes look alike
} Shot;

// Also runs the interface's pass for this frame.
void shot_compose(Shot *shot, Play *play);
void shot_free(Shot *shot);

// For its parts. A label is left out if that point is not in view.
void shot_add_label(Shot *shot, const Play *play, Vec3 at, Label label);
void shot_add_others(Shot *shot, const Play *play);
void shot_add_pulses(Shot *shot, const Play *play);
void shot_add_placer(Shot *shot, const Play *play, const Sight *sight);

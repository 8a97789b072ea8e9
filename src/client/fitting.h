// client/fitting.h: the player's own looks, and the room in which the editor shows them.
#pragma once

#include "client/figure.h"
#include "render/renderer.h"

typedef struct Play Play;

typedef enum {
    SHOW_STAND,
    SHOW_WALK,
    SHOW_JUMP,
    SHOW_CROUCH,
    SHOW_SWIM,
    SHOW_FLY,
    SHOW_SIT,
    SHOW_BUILD,
    SHOW_COUNT
} Showing;

enum { FITTING_UNDO_STEPS = 64 };

// All zero is ready.
typedef struct {
    World *room;
    Figure figure;
    PlayerState state;
    Showing showing;
    float clock, turn; // seconds through that; radians
    Worn page;
    Dye dye;
    Outfit earlier[FITTING_UNDO_STEPS]; // a ring
    uint32_t steps, undoable;
    Looks told; // as the server has them
    bool is_told;
} Fitting;

Looks own_looks(const Play *play); // with a sound outfit
void own_looks_tell(Play *play);   // if they have changed

const char *showing_title(Showing showing);
void fitting_open(Play *play);
void fitting_advance(Play *play, float seconds);
void fitting_wear(Play *play, Outfit outfit); // in place of the one that is worn
void fitting_undo(Play *play);
Camera fitting_camera(const Play *play);
void fitting_add_props(const Play *play, PropList *out);

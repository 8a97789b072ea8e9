// client/rig.h: a game and a real server, played by SDL's events, tick by tick and with no window.
#pragma once

#include "client/shot.h"
#include "server/server.h"
#include "support/test.h"

typedef struct {
    char *folder, *save_path;
    Server *server;
    Play play;
    Shot shot;
    int64_t now;
    ARRAY(SDL_Event) events; // waiting, as they would during a slow frame
} Rig;

// Takes the world. It returns with the player standing still.
Rig *rig_start(World *world);
void rig_stop(Rig *rig);

// Hands the game the events that it will take, and then ticks; that many times.
void rig_run(Rig *rig, int ticks);
// Until every event is handled and answered.
void rig_settle(Rig *rig);

// These only add to the waiting events.
void rig_key(Rig *rig, SDL_Scancode scancode, bool is_down);
void rig_tap(Rig *rig, SDL_Scancode scancode, SDL_Keymod modifiers);
void rig_click(Rig *rig, uint8_t button, float x, float y);
void rig_turn(Rig *rig, float right, float down); // counts of the mouse

bool rig_shows_toast(const Rig *rig, const char *words);

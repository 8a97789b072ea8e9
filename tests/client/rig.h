// client/rig.h: a game and a real server, played by SDL's events, tick by tick and with no window.
#pragma once

#include "client/shot.h"
#include "net/dialer.h"
#include "net/listener.h"
#include "server/server.h"
#include "support/simnet.h"
#include "support/test.h"

typedef struct {
    char *folder, *save_path;
    Server *server;
    Play play;
    Shot shot;
    int64_t now;
    SimNet *net; // NULL: the player is the host
    Listener *listener;
    Dialer *dialer;
    ARRAY(SDL_Event) events; // waiting, as they would during a slow frame
} Rig;

// These take the world, and return with the player standing still. Their data folder is in `folder`.
Rig *rig_start(World *world);
Rig *rig_join(World *world, int round_trip_ms); // as a stranger, over a simulated network
enum { RIG_LAG_MS = 150 };
// For a test that is listed with HERE_AND_AFAR: it runs as the host, and then as a stranger at that round
// trip.
Rig *rig_start_as(void **state, World *world);
#define HERE_AND_AFAR(test) \
    cmocka_unit_test(test), \
    { \
#test ", at 150 ms", test, NULL, NULL, &(int) \
        { \
            RIG_LAG_MS \
        } \
    }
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

// These take effect at once.
void rig_look_at(Rig *rig, Vec3 point);
void rig_button(Rig *rig, bool is_down); // the left one
void rig_drag_to(Rig *rig, Vec3 point);  // looks there, for longer than a click lasts
void rig_type(Rig *rig, const char *text);
void rig_press(Rig *rig, SDL_Scancode scancode, SDL_Keymod modifiers); // and settles
void rig_use_at(Rig *rig, Vec3 point, SDL_Keymod modifiers);           // a left click there; likewise
void rig_choose(Rig *rig, const char *label);                          // clicks on that text; likewise
void rig_take_tool(Rig *rig, Tool tool);                               // from the pie

void rig_fly_to(Rig *rig, Vec3 feet);

bool rig_shows_text(Rig *rig, const char *words);
uint64_t rig_bricks(Rig *rig); // on the server, once it has settled
uint64_t rig_hash(Rig *rig);   // likewise

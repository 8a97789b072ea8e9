// client/play.h: all that one player's client knows, and what their actions do to it.
//
// It opens no window and reads no clock, so a test can play it against a server tick by tick.
#pragma once

#include "client/bindings.h"
#include "client/building.h"
#include "client/forms.h"
#include "client/gauge.h"
#include "client/icons.h"
#include "client/neighbours.h"
#include "client/replica.h"
#include "client/viewpoint.h"

typedef enum {
    SCREEN_LOADING,
    SCREEN_PLAYING,
    SCREEN_PAUSE,
    SCREEN_HELP,
    SCREEN_BRICKS,
    SCREEN_COLORS,
    SCREEN_LEAVING,     // waits for the last save
    SCREEN_SAVE_FAILED, // on the way out
    SCREEN_CHAT,
    SCREEN_PLAYERS,
    SCREEN_CONFIRM, // of a measure against a player
    SCREEN_HOST,
    SCREEN_UPLOAD,
    SCREEN_JOIN,
    SCREEN_CONNECTING, // until the world around the player has come
    SCREEN_PASSWORD,
    SCREEN_KEY_CHANGED,
    SCREEN_DISCONNECTED,
    SCREEN_COUNT,
} Screen;

// What is held down, and where the player looks.
typedef struct {
    uint32_t held[ACTION_COUNT]; // a bit for each value
    float yaw, pitch;
    bool is_flying;
    PlayerInput sent;
    SDL_Scancode last_key; // for double taps
    uint64_t last_key_at;
} Controls;

typedef struct {
    RenderStats render;
    float frames_per_second, updates_per_second, frame_milliseconds;
} Statistics;

struct Play {
    int64_t now;
    float loaded; // of their own world, from 0 to 1
    Replica replica;
    uint32_t welcomes; // of the replica's, those that have been acted on
    Neighbours others;
    Gauge gauge;
    Building building;
    Toasts toasts;
    Controls controls;
    Toolbox toolbox;
    Viewpoint view;
    Figure figure;
    PlayerState player; // as of `now`
    bool is_moving;

    Ui ui;
    Icons icons;
    UiInput pointer;
    int width, height;   // pixels
    float pixel_density; // pixels to a unit of the pointer's position
    Screen screen, screen_before_help;
    int page; // of the bricks
    bool shows_statistics, shows_traffic, hides_hud;
    Statistics statistics;

    Trip trip;
    Joining joining;
    Hosting hosting;
    Moderating moderating;
    Uploading uploading;
    Wish wish, wish_after_leaving;
    int64_t leaving_since;

    // For whoever has the window to act on.
    bool wants_fullscreen, wants_screenshot, has_ended;
};

// It starts on the loading screen; give it a replica to go on. `log` may be NULL.
MUST_USE Err play_init(Play *play, FILE *log, Error *error);
void play_free(Play *play);
// Ends the replica, and forgets all that came from it.
void play_disconnect(Play *play);

// Takes in what the server has sent, and brings everything up to `now`.
void play_advance(Play *play, int64_t now);

// Tells the player what they should know about the frame that was just drawn.
void play_note_frame(Play *play, const RenderStats *stats);

void play_handle_event(Play *play, const SDL_Event *event);

void play_press(Play *play, Action action, int value);
void play_release(Play *play, Action action, int value);
void play_turn(Play *play, float right, float up); // radians

void play_open(Play *play, Screen screen);
// Leaves the world, for that wish or with WISH_NONE to end the game. Their own is saved first; if that fails,
// the player is asked what to do.
void play_leave(Play *play, Wish wish);
void play_leave_now(Play *play); // for the same wish, saved or not

Ray play_ray(const Play *play); // through the crosshair

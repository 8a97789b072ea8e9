// client/play.h: all that one player's client knows, and what their actions do to it.
//
// It opens no window and reads no clock, so a test can play it against a server tick by tick.
#pragma once

#include "client/body_view.h"
#include "client/browsing.h"
#include "client/building.h"
#include "client/bursts.h"
#include "client/carrying.h"
#include "client/fighting.h"
#include "client/fitting.h"
#include "client/forms.h"
#include "client/fray_view.h"
#include "client/gallery/visit.h"
#include "client/gauge.h"
#include "client/gear_view.h"
#include "client/health.h"
#include "client/hearing.h"
#include "client/icons.h"
#include "client/lamp_view.h"
#include "client/matching.h"
#include "client/neighbours.h"
#include "client/place_notes.h"
#include "client/preferences.h"
#include "client/replica.h"
#include "client/viewpoint.h"
#include "client/voice_chat.h"
#include "client/wiring.h"
#include "render/photo.h"

typedef enum {
    SCREEN_LOADING,
    SCREEN_PLAYING,
    SCREEN_PAUSE,
    SCREEN_HELP,
    SCREEN_BRICKS,
    SCREEN_COLORS,
    SCREEN_TOOLS,
    SCREEN_COMPONENTS,
    SCREEN_PORTS,
    SCREEN_FINDER,
    SCREEN_SCORES,
    SCREEN_MODE,
    SCREEN_QUESTION,
    SCREEN_ENVIRONMENT,
    SCREEN_PHOTO,
    SCREEN_PREFAB, // asks for its name
    SCREEN_HISTORY,
    SCREEN_TIME_LAPSE,
    SCREEN_MAIN,
    SCREEN_WORLDS,
    SCREEN_NEW_WORLD,
    SCREEN_NEW_FOLDER,
    SCREEN_REVISIONS,
    SCREEN_DISCARD, // asks before a file goes
    SCREEN_SETTINGS,
    SCREEN_AVATAR,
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
    SCREEN_GALLERY,
    SCREEN_ITEM,
    SCREEN_PUBLISH,
    SCREEN_COUNT,
} Screen;

// What a key or button did when it went down, which is what ends when it comes up.
typedef struct {
    TriggerKind kind;
    int code;
    Action action;
    int value;
} Press;

typedef struct {
    float axes[SDL_GAMEPAD_AXIS_COUNT]; // from -1 to 1
    bool is_bumper_held, moves_pointer;
    Trigger repeating; // a held button, as a keyboard would repeat it
    int64_t repeats_at;
} Pad;

// What is held down, and where the player looks.
typedef struct {
    uint32_t held[ACTION_COUNT]; // a bit for each value
    Press presses[16];
    int press_count;
    unsigned modifiers; // of the keyboard
    Pad pad;
    float yaw, pitch;
    bool is_flying;
    PlayerInput sent;
    SDL_Scancode last_key; // for double taps
    uint64_t last_key_at;
} Controls;

enum { GRAPHED_FRAMES = 50 };

typedef struct {
    RenderStats render;
    float frames_per_second, updates_per_second, frame_milliseconds;
    float pass_ms[GRAPHED_FRAMES][RENDER_PASS_COUNT]; // a ring
    uint32_t graphed;
} Statistics;

typedef enum { RENDER_VIEW_OFF, RENDER_VIEW_LIGHTS, RENDER_VIEW_CLUSTERS, RENDER_VIEW_COUNT } RenderView;

// The environment's editor.
typedef struct {
    EnvironmentPage page;
    Environment before, draft;
    float water;
    bool is_unsent;
    int64_t changed_at, shows_until;
} Weathering;

typedef struct {
    Camera camera;
    Environment environment;
    Lens lens;
    int samples;
    Error failure;
} Photographing;

struct Play {
    int64_t now;
    float loaded; // of their own world, from 0 to 1
    Replica replica;
    uint32_t welcomes; // of the replica's, those that have been acted on
    Neighbours others;
    Gauge gauge;
    Building building;
    Wiring wiring;
    Toasts toasts;
    Controls controls;
    Toolbox toolbox;
    Carrying carrying;
    Preferences preferences;
    World *backdrop; // behind the main menu; may be NULL
    Viewpoint view;
    Figure figure;
    Fitting fitting;
    Health health;
    Fighting fighting;
    FrayView fray_view;
    Hearing hearing;
    VoiceChat voice;
    PlayerState player; // as of `now`
    PlaceNotes place_notes;

    Ui ui;
    Icons icons;
    UiInput pointer;
    int width, height;   // pixels
    float pixel_density; // pixels to a unit of the pointer's position
    Screen screen, screen_before;
    bool shows_statistics, shows_traffic, hides_hud;
    Statistics statistics;
    BodyView body_view;
    GearView gear_view;
    RenderView render_view;
    LampView lamp_view;
    Bursts bursts;
    Weathering weathering;
    Matching matching;
    Photographing photographing;

    Browsing browsing;
    Trip trip;
    Joining joining;
    Hosting hosting;
    Moderating moderating;
    Uploading uploading;
    Visit visit;
    Wish wish, wish_after_leaving;
    int64_t leaving_since;

    // For whoever has the window to act on.
    bool wants_fullscreen, wants_screenshot, wants_hdr, has_ended;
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

// events.c and gamepad.c share these.
void play_trigger(Play *play, Trigger trigger, int held_code, bool is_repeat);
void play_untrigger(Play *play, TriggerKind kind, int held_code);
void play_click(Play *play, int count); // where the pointer is
void pad_handle_event(Play *play, const SDL_Event *event);
void pad_advance(Play *play, float seconds);

void play_press(Play *play, Action action, int value);
void play_release(Play *play, Action action, int value);
void play_turn(Play *play, float right, float up); // radians
void play_look(Play *play, float right, float up); // the same by hand, which sights slow down

void play_open(Play *play, Screen screen);
// Leaves the world, for that wish or with WISH_NONE to end the game. Their own is saved first; if that fails,
// the player is asked what to do.
void play_leave(Play *play, Wish wish);
void play_leave_now(Play *play); // for the same wish, saved or not

Ray play_ray(const Play *play);                  // through the crosshair
const World *play_shown_world(const Play *play); // theirs, a past state of it, the backdrop, or NULL
Environment play_environment(const Play *play);  // as it is to be drawn

void play_load_preferences(Play *play); // a damaged file is reported
void play_apply_preferences(Play *play);
void play_save_preferences(Play *play);
// Opens a save as their world, or takes it in hand if it is a prefab and they are in one.
void play_open_file(Play *play, const char *path);
bool play_is_typing(const Play *play); // letters are for typing, and not for commands

// client/bindings.h: the one table of controls. Input, hints, settings, the help screen and the manual all
// read it.
#pragma once

#include "client/triggers.h"

typedef enum {
    ACTION_WALK, // its value is a Way
    ACTION_JUMP,
    ACTION_SPRINT,
    ACTION_CROUCH,
    ACTION_FLY,
    ACTION_VIEW,
    ACTION_RESPAWN,
    ACTION_USE,
    ACTION_DELETE,
    ACTION_PICK,
    ACTION_TOOLS,
    ACTION_BRICKS,
    ACTION_COLORS,
    ACTION_SLOT,
    ACTION_KEEP,
    ACTION_NEXT_SLOT,
    ACTION_MODE,
    ACTION_ALIGNMENT,
    ACTION_OWN_ALIGNMENT,
    ACTION_FILL,
    ACTION_X_RAY,
    ACTION_UNDO,
    ACTION_REDO,
    ACTION_HISTORY,
    ACTION_ROTATE,
    ACTION_REORIENT,
    ACTION_UNPOINT,
    ACTION_MIRROR,
    ACTION_WIDTH, // these three are in the order of Dimension
    ACTION_LENGTH,
    ACTION_HEIGHT,
    ACTION_FLOAT,
    ACTION_PLANE,
    ACTION_CONTROL,
    ACTION_NUDGE, // the values of these three are Ways
    ACTION_LEAD,
    ACTION_ARCBALL,
    ACTION_ADD,
    ACTION_SUBTRACT,
    ACTION_COPY,
    ACTION_CUT,
    ACTION_PASTE,
    ACTION_ERASE,
    ACTION_REPAINT,
    ACTION_PREFAB,
    ACTION_MICROCHIP,

    ACTION_INTERACT,
    ACTION_MULTI_CONNECT,
    ACTION_PORTS,
    ACTION_PROBE,
    ACTION_WIRE_PAUSE,
    ACTION_WIRE_STEP,
    ACTION_LOOSE,
    ACTION_FREEZE,
    ACTION_ATTACH,
    ACTION_SEND_HOME,
    ACTION_GET_UP,
    ACTION_FINDER,
    ACTION_BODY_VIEW,
    ACTION_GEAR_VIEW,
    ACTION_WEAPONS,
    ACTION_RELOAD,
    ACTION_DISCARD,
    ACTION_SAVE,
    ACTION_MENU,
    ACTION_BACK,
    ACTION_HELP,
    ACTION_HIDE,
    ACTION_STATISTICS,
    ACTION_FULLSCREEN,
    ACTION_SCREENSHOT,
    ACTION_HDR_SCREENSHOT,
    ACTION_PHOTO,
    ACTION_ENVIRONMENT,
    ACTION_RENDER_VIEW,
    ACTION_FOCUS,
    ACTION_SIDEWAYS,
    ACTION_CONFIRM,
    ACTION_CHAT,
    ACTION_COMMAND,
    ACTION_PLAYERS,
    ACTION_TALK,
    ACTION_TRAFFIC,
    ACTION_NEXT,
    ACTION_SCROLL,
    ACTION_COUNT,
} Action;

typedef enum {
    GROUP_MOVING,
    GROUP_BUILDING,
    GROUP_PLACING,
    GROUP_SELECTING,
    GROUP_WIRING,
    GROUP_MACHINES,
    GROUP_WEAPONS,
    GROUP_GAME,
    GROUP_TOGETHER,
    GROUP_COUNT
} Group;

// Where a binding holds. Several places can hold at once, and then the later in this list goes first.
enum {
    BINDING_IN_PLAY = 1 << 0,
    BINDING_IN_MENUS = 1 << 1,
    BINDING_IN_FORMS = 1 << 2, // screens where letters are for typing, or that may have no world behind them
    BINDING_IN_PAINTING = 1 << 3,
    BINDING_IN_APPLYING = 1 << 4,
    BINDING_IN_SELECTING = 1 << 5, // with the selector or the resizer
    BINDING_IN_STEERING = 1 << 6,  // with a ghost that keys move
    BINDING_IN_FOLLOWING = 1 << 7,
    BINDING_IN_CONNECTING = 1 << 8,
    BINDING_IN_MANIPULATING = 1 << 9,
    BINDING_IN_SEAT = 1 << 10,
    BINDING_IN_FIGHTING = 1 << 11, // with a weapon drawn
    BINDING_IN_REACH = 1 << 12,    // of a button, a switch, a seat or a microchip
    BINDING_PLACES = (1 << 13) - 1,
    BINDING_REPEATS = 1 << 13, // while its key is held
};

enum { BINDING_MAX_VARIANTS = 10, COLUMN_PAD = 2, COLUMN_COUNT };

// One slot, step or direction of an action.
typedef struct {
    int value;
    const char *name;     // NULL if it is the only one. In the settings file too, so never renamed
    const char *defaults; // a key, a second key and the gamepad's, with bars between. NULL ends the list
} Variant;

typedef struct {
    const char *key;   // in the settings file: never renamed
    const char *title; // not yet translated
    Group group;
    unsigned flags;
    Variant variants[BINDING_MAX_VARIANTS];
} Binding;

const Binding *binding_of(Action action);
int binding_variant_count(Action action);
const char *binding_title(Action action);
const char *group_title(Group group);

// As the player has bound them.
typedef struct {
    Trigger triggers[ACTION_COUNT][BINDING_MAX_VARIANTS][COLUMN_COUNT];
    bool shows_pad; // it was used last
} Keymap;

Keymap keymap_default(void);
// What that trigger does in those places. If the chord does nothing, it tries with fewer keys held.
bool keymap_find(const Keymap *keymap, Trigger trigger, unsigned places, Action *action, int *value);
// Returns the action that has lost the trigger, or ACTION_COUNT.
Action keymap_bind(Keymap *keymap, Action action, int variant, int column, Trigger trigger);
// The names of its keys, with a tab between them: the first of each variant, or with `all`, the second too.
void keymap_keys(const Keymap *keymap, Action action, bool all, char out[KEYS_TEXT_BYTES]);
void keymap_some_keys(const Keymap *keymap, Action action, int first, int end,
                      char out[KEYS_TEXT_BYTES]); // of those variants
// By a control's name in the settings file, with or without its variant. Empty if there is none.
void keymap_keys_named(const Keymap *keymap, const char *name, char out[KEYS_TEXT_BYTES]);

// client/bindings.h: the one table of controls. Input, hints, the help screen and the manual all read it.
#pragma once

#include <SDL3/SDL_events.h>

typedef enum {
    ACTION_WALK, // its value is a Heading
    ACTION_JUMP,
    ACTION_SPRINT,
    ACTION_CROUCH,
    ACTION_FLY,
    ACTION_VIEW,
    ACTION_RESPAWN,
    ACTION_UNDO,
    ACTION_REDO,
    ACTION_USE,
    ACTION_DELETE,
    ACTION_PICK,
    ACTION_SLOT,
    ACTION_NEXT_SLOT,
    ACTION_BRICKS,
    ACTION_COLORS,
    ACTION_ROTATE,
    ACTION_REORIENT,
    ACTION_WIDTH, // these three are in the order of Dimension
    ACTION_LENGTH,
    ACTION_HEIGHT,
    ACTION_PLACEMENT,
    ACTION_ALIGNMENT,
    ACTION_OWN_ALIGNMENT,
    ACTION_FLOAT,
    ACTION_PLANE,
    ACTION_SAVE,
    ACTION_MENU,
    ACTION_HELP,
    ACTION_HIDE,
    ACTION_STATISTICS,
    ACTION_FULLSCREEN,
    ACTION_SCREENSHOT,
    ACTION_FOCUS,
    ACTION_CONFIRM,
    ACTION_PAGE,
    ACTION_CHAT,
    ACTION_COMMAND,
    ACTION_PLAYERS,
    ACTION_TRAFFIC,
    ACTION_NEXT,
    ACTION_SCROLL,
    ACTION_COUNT,
} Action;

typedef enum { HEADING_FORWARD, HEADING_LEFT, HEADING_BACK, HEADING_RIGHT, HEADING_COUNT } Heading;

typedef enum {
    TRIGGER_NONE,
    TRIGGER_KEY,        // a scancode: the key's place, on any layout
    TRIGGER_DOUBLE_KEY, // the same, pressed twice in quick succession
    TRIGGER_CTRL,       // a keycode: the letter, wherever the layout has it
    TRIGGER_CTRL_SHIFT,
    TRIGGER_BUTTON,
    TRIGGER_WHEEL, // 1 is toward the user
} TriggerKind;

typedef struct {
    TriggerKind kind;
    int code;
    int value; // tells the triggers of one action apart: a slot, a step, a heading
} Trigger;

typedef enum { GROUP_MOVING, GROUP_BUILDING, GROUP_GAME, GROUP_TOGETHER, GROUP_COUNT } Group;

enum {
    BINDING_IN_PLAY = 1 << 0,
    BINDING_IN_MENUS = 1 << 1,
    BINDING_IN_FORMS = 1 << 2, // screens where letters are for typing, or that may have no world behind them
    BINDING_REPEATS = 1 << 3,  // while its key is held
    BINDING_AIMS = 1 << 4,     // edits what is aimed at, so an earlier undo must be in the world first
};

enum { BINDING_MAX_TRIGGERS = 10, KEYS_TEXT_BYTES = 128 };

typedef struct {
    const char *title;
    Group group;
    unsigned flags;
    Trigger triggers[BINDING_MAX_TRIGGERS];
} Binding;

const Binding *binding_of(Action action);
const char *group_title(Group group);

// The names of its keys on the current layout, with a tab between them. `most` limits their number.
void binding_keys(Action action, int most, char out[KEYS_TEXT_BYTES]);
void trigger_name(Trigger trigger, char out[KEYS_TEXT_BYTES]);

// What that kind of trigger with that code does where `flag` says. False if nothing.
bool binding_find(TriggerKind kind, int code, unsigned flag, Action *action, int *value);

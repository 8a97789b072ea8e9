#include "client/bindings.h"

#include <stdio.h>
#include <string.h>

// clang-format off
#define KEY(name, value) {TRIGGER_KEY, SDL_SCANCODE_##name, value}
#define CTRL(letter) {TRIGGER_CTRL, SDLK_##letter, 0}
#define BUTTON(name) {TRIGGER_BUTTON, SDL_BUTTON_##name, 0}
#define WHEEL {TRIGGER_WHEEL, 1, 1}, {TRIGGER_WHEEL, -1, -1}

enum {
    PLAY = BINDING_IN_PLAY,
    MENUS = BINDING_IN_MENUS,
    ANYWHERE = PLAY | MENUS,
    FORMS = BINDING_IN_FORMS,
    REPEATS = BINDING_REPEATS,
    AIMS = BINDING_AIMS,
};

// Ctrl does not crouch: undoing would then drop a flying builder, and creeping backward would save.
static const Binding bindings[ACTION_COUNT] = {
    [ACTION_WALK] = {"Walk", GROUP_MOVING, PLAY | REPEATS, // so that a key held across a menu walks on
                     {KEY(W, HEADING_FORWARD), KEY(A, HEADING_LEFT), KEY(S, HEADING_BACK), KEY(D, HEADING_RIGHT)}},
    [ACTION_JUMP] = {"Jump, or fly up", GROUP_MOVING, PLAY, {KEY(SPACE, 0)}},
    [ACTION_SPRINT] = {"Sprint", GROUP_MOVING, PLAY, {KEY(LSHIFT, 0)}},
    [ACTION_CROUCH] = {"Crouch, or fly down", GROUP_MOVING, PLAY, {KEY(C, 0)}},
    [ACTION_FLY] = {"Fly or land", GROUP_MOVING, PLAY, {KEY(F, 0), {TRIGGER_DOUBLE_KEY, SDL_SCANCODE_SPACE, 0}}},
    [ACTION_VIEW] = {"First or third person", GROUP_MOVING, PLAY, {KEY(V, 0)}},
    [ACTION_RESPAWN] = {"Back to the start", GROUP_MOVING, PLAY, {KEY(HOME, 0)}},

    [ACTION_USE] = {"Place, drag, or use the tool", GROUP_BUILDING, PLAY | AIMS, {BUTTON(LEFT)}},
    [ACTION_DELETE] = {"Delete", GROUP_BUILDING, PLAY | AIMS, {BUTTON(RIGHT)}},
    [ACTION_PICK] = {"Copy a brick", GROUP_BUILDING, PLAY, {BUTTON(MIDDLE), KEY(Q, 0)}},
    [ACTION_SLOT] = {"Quickbar slot", GROUP_BUILDING, ANYWHERE,
                     {KEY(1, 0), KEY(2, 1), KEY(3, 2), KEY(4, 3), KEY(5, 4),
                      KEY(6, 5), KEY(7, 6), KEY(8, 7), KEY(9, 8), KEY(0, 9)}},
    [ACTION_NEXT_SLOT] = {"Next or previous slot", GROUP_BUILDING, PLAY, {WHEEL}},
    [ACTION_BRICKS] = {"All bricks", GROUP_BUILDING, ANYWHERE, {KEY(B, 0)}},
    [ACTION_COLORS] = {"Colours and materials", GROUP_BUILDING, ANYWHERE, {KEY(E, 0)}},
    [ACTION_ROTATE] = {"Rotate; hold to point it", GROUP_BUILDING, PLAY, {KEY(R, 0)}},
    [ACTION_REORIENT] = {"Tip over", GROUP_BUILDING, PLAY, {KEY(T, 0)}},
    [ACTION_WIDTH] = {"Width", GROUP_BUILDING, PLAY | REPEATS, {KEY(LEFT, -1), KEY(RIGHT, 1)}},
    [ACTION_LENGTH] = {"Length", GROUP_BUILDING, PLAY | REPEATS, {KEY(DOWN, -1), KEY(UP, 1)}},
    [ACTION_HEIGHT] = {"Height", GROUP_BUILDING, PLAY | REPEATS, {KEY(PAGEDOWN, -1), KEY(PAGEUP, 1)}},
    [ACTION_PLACEMENT] = {"What a drag makes", GROUP_BUILDING, PLAY, {KEY(J, 0)}},
    [ACTION_ALIGNMENT] = {"Next grid", GROUP_BUILDING, PLAY, {KEY(G, 0)}},
    [ACTION_OWN_ALIGNMENT] = {"A grid of this brick's size", GROUP_BUILDING, PLAY, {CTRL(G)}},
    [ACTION_FLOAT] = {"Hold: place in the air", GROUP_BUILDING, PLAY, {KEY(Z, 0)}},
    [ACTION_PLANE] = {"Hold: keep to this plane", GROUP_BUILDING, PLAY, {KEY(X, 0)}},

    [ACTION_UNDO] = {"Undo", GROUP_GAME, PLAY | REPEATS, {CTRL(Z)}},
    [ACTION_REDO] = {"Redo", GROUP_GAME, PLAY | REPEATS, {CTRL(Y), {TRIGGER_CTRL_SHIFT, SDLK_Z, 0}}},
    [ACTION_SAVE] = {"Save", GROUP_GAME, ANYWHERE, {CTRL(S)}},
    [ACTION_MENU] = {"Menu, or back", GROUP_GAME, ANYWHERE | FORMS, {KEY(ESCAPE, 0)}},
    [ACTION_HELP] = {"Help", GROUP_GAME, ANYWHERE, {KEY(F1, 0), KEY(H, 0)}},
    [ACTION_HIDE] = {"Hide the interface", GROUP_GAME, PLAY, {KEY(F2, 0)}},
    [ACTION_STATISTICS] = {"Statistics", GROUP_GAME, ANYWHERE, {KEY(F3, 0)}},
    [ACTION_FULLSCREEN] = {"Full screen", GROUP_GAME, ANYWHERE | FORMS, {KEY(F11, 0)}},
    [ACTION_SCREENSHOT] = {"Screenshot", GROUP_GAME, ANYWHERE, {KEY(F12, 0)}},
    [ACTION_FOCUS] = {"Choose in a menu", GROUP_GAME, MENUS | FORMS | REPEATS, {KEY(UP, -1), KEY(DOWN, 1)}},
    [ACTION_CONFIRM] = {"Confirm in a menu", GROUP_GAME, MENUS | FORMS, {KEY(RETURN, 0)}},
    [ACTION_PAGE] = {"Turn the page", GROUP_GAME, MENUS, {KEY(LEFT, -1), KEY(RIGHT, 1), WHEEL}},

    [ACTION_CHAT] = {"Chat", GROUP_TOGETHER, PLAY, {KEY(RETURN, 0)}},
    [ACTION_COMMAND] = {"Type a command", GROUP_TOGETHER, PLAY, {KEY(SLASH, 0)}},
    [ACTION_PLAYERS] = {"Players", GROUP_TOGETHER, PLAY, {KEY(TAB, 0)}},
    [ACTION_TRAFFIC] = {"Show what is sent", GROUP_TOGETHER, ANYWHERE | FORMS, {KEY(F4, 0)}},
    [ACTION_NEXT] = {"Complete, or next field", GROUP_TOGETHER, MENUS | FORMS, {KEY(TAB, 1)}},
    [ACTION_SCROLL] = {"Scroll", GROUP_TOGETHER, FORMS | REPEATS, {KEY(PAGEUP, -6), KEY(PAGEDOWN, 6), WHEEL}},
};

// Where SDL's names are not what is printed on the key.
static const struct {
    SDL_Scancode scancode;
    const char *name;
} key_names[] = {
    {SDL_SCANCODE_LSHIFT, "Shift"}, {SDL_SCANCODE_ESCAPE, "Esc"}, {SDL_SCANCODE_RETURN, "Enter"},
    {SDL_SCANCODE_PAGEUP, "PgUp"}, {SDL_SCANCODE_PAGEDOWN, "PgDn"},
    {SDL_SCANCODE_LEFT, "←"}, {SDL_SCANCODE_RIGHT, "→"}, {SDL_SCANCODE_UP, "↑"}, {SDL_SCANCODE_DOWN, "↓"},
};
// clang-format on

const Binding *binding_of(Action action)
{
    return &bindings[action];
}

const char *group_title(Group group)
{
    static const char *const titles[GROUP_COUNT] = {"Moving", "Building", "Game", "Together"};
    return titles[group];
}

static const char *key_name(SDL_Scancode scancode)
{
    for (size_t i = 0; i < SDL_arraysize(key_names); i++)
        if (key_names[i].scancode == scancode)
            return key_names[i].name;
    return SDL_GetKeyName(SDL_GetKeyFromScancode(scancode, SDL_KMOD_NONE, true));
}

void trigger_name(Trigger trigger, char out[KEYS_TEXT_BYTES])
{
    static const char *const buttons[] = {
        [SDL_BUTTON_LEFT] = "Left", [SDL_BUTTON_MIDDLE] = "Middle", [SDL_BUTTON_RIGHT] = "Right"};
    switch (trigger.kind) {
    case TRIGGER_KEY:
    case TRIGGER_DOUBLE_KEY:
        snprintf(out, KEYS_TEXT_BYTES, "%s%s", key_name((SDL_Scancode)trigger.code),
                 trigger.kind == TRIGGER_KEY ? "" : " twice");
        break;
    case TRIGGER_CTRL:
    case TRIGGER_CTRL_SHIFT:
        snprintf(out, KEYS_TEXT_BYTES, "Ctrl+%s%s", trigger.kind == TRIGGER_CTRL ? "" : "Shift+",
                 SDL_GetKeyName((SDL_Keycode)trigger.code));
        break;
    case TRIGGER_BUTTON:
        snprintf(out, KEYS_TEXT_BYTES, "%s click", buttons[trigger.code]);
        break;
    case TRIGGER_WHEEL:
    case TRIGGER_NONE:
        snprintf(out, KEYS_TEXT_BYTES, "%s", trigger.kind == TRIGGER_WHEEL ? "Wheel" : "");
        break;
    }
}

static void append_name(char *keys, const char *separator, Trigger trigger)
{
    char name[KEYS_TEXT_BYTES];
    trigger_name(trigger, name);
    SDL_strlcat(keys, separator, KEYS_TEXT_BYTES);
    SDL_strlcat(keys, name, KEYS_TEXT_BYTES);
}

void binding_keys(Action action, int most, char out[KEYS_TEXT_BYTES])
{
    const Trigger *triggers = bindings[action].triggers, *last = &triggers[BINDING_MAX_TRIGGERS - 1];
    trigger_name(triggers[0], out);
    if (last->kind != TRIGGER_NONE) {
        append_name(out, " – ", *last); // a whole row of keys
        return;
    }
    // The wheel's two directions share one name.
    for (int i = 1; i < most && triggers[i].kind != TRIGGER_NONE && triggers[i - 1].kind != TRIGGER_WHEEL;
         i++)
        append_name(out, "\t", triggers[i]);
}

bool binding_find(TriggerKind kind, int code, unsigned flag, Action *action, int *value)
{
    for (Action each = 0; each < ACTION_COUNT; each++)
        for (int i = 0; i < BINDING_MAX_TRIGGERS && (bindings[each].flags & flag); i++) {
            const Trigger *trigger = &bindings[each].triggers[i];
            if (trigger->kind == kind && trigger->code == code) {
                *action = each;
                *value = trigger->value;
                return true;
            }
        }
    return false;
}

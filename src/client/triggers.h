// client/triggers.h: a key, a button or a chord of them, with its name in files and its name for people.
#pragma once

#include <SDL3/SDL_events.h>

typedef enum {
    TRIGGER_NONE,
    TRIGGER_KEY,        // a scancode: the key's place, on any layout
    TRIGGER_DOUBLE_KEY, // the same, pressed twice in quick succession
    TRIGGER_LETTER,     // a keycode, with Ctrl: the letter, wherever the layout has it
    TRIGGER_BUTTON,
    TRIGGER_WHEEL, // 1 is toward the user
    TRIGGER_PAD,   // an SDL_GamepadButton, or one of these two
} TriggerKind;
enum { PAD_LEFT_TRIGGER = SDL_GAMEPAD_BUTTON_COUNT, PAD_RIGHT_TRIGGER };

enum { HELD_CTRL = 1 << 0, HELD_ALT = 1 << 1, HELD_SHIFT = 1 << 2, HELD_BUMPER = 1 << 3 /* the left one */ };

typedef struct {
    TriggerKind kind;
    int code;
    unsigned modifiers;
} Trigger;

enum { KEYS_TEXT_BYTES = 128 };

static inline bool trigger_equal(Trigger a, Trigger b)
{
    return a.kind == b.kind && a.code == b.code && a.modifiers == b.modifiers;
}
unsigned modifiers_of(SDL_Keymod held);
Trigger trigger_of_key(const SDL_KeyboardEvent *key);

void trigger_name(Trigger trigger, char out[KEYS_TEXT_BYTES]); // on the current layout
// Such as "Ctrl+Shift+Z", "Mouse Left", "Space twice" or "LB+Pad A". Empty is none.
void trigger_spell(Trigger trigger, char out[KEYS_TEXT_BYTES]);
bool trigger_parse(const char *text, Trigger *out); // in any letter case

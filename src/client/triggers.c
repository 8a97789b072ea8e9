#include "client/triggers.h"

#include "base/text.h"
#include "base/words.h"

#include <stdio.h>
#include <string.h>

#define TWICE " twice"

static const struct {
    unsigned bit;
    const char *prefix;
} modifiers[] = {{HELD_CTRL, "Ctrl+"}, {HELD_ALT, "Alt+"}, {HELD_SHIFT, N_("Shift+")}, {HELD_BUMPER, "LB+"}};

// What is not a key, and keys for which SDL's name is not what is printed on them.
static const struct {
    TriggerKind kind;
    int code;
    const char *spelling, *name;
} named[] = {
    {TRIGGER_KEY, SDL_SCANCODE_LSHIFT, "Left Shift", N_("Shift")},
    {TRIGGER_KEY, SDL_SCANCODE_ESCAPE, "Escape", N_("Esc")},
    {TRIGGER_KEY, SDL_SCANCODE_RETURN, "Return", N_("Enter")},
    {TRIGGER_KEY, SDL_SCANCODE_SPACE, "Space", N_("Space")},
    {TRIGGER_KEY, SDL_SCANCODE_HOME, "Home", N_("Home")},
    {TRIGGER_KEY, SDL_SCANCODE_DELETE, "Delete", N_("Del")},
    {TRIGGER_KEY, SDL_SCANCODE_BACKSPACE, "Backspace", N_("Backspace")},
    {TRIGGER_KEY, SDL_SCANCODE_PAGEUP, "PageUp", N_("PgUp")},
    {TRIGGER_KEY, SDL_SCANCODE_PAGEDOWN, "PageDown", N_("PgDn")},
    {TRIGGER_KEY, SDL_SCANCODE_LEFT, "Left", "←"},
    {TRIGGER_KEY, SDL_SCANCODE_RIGHT, "Right", "→"},
    {TRIGGER_KEY, SDL_SCANCODE_UP, "Up", "↑"},
    {TRIGGER_KEY, SDL_SCANCODE_DOWN, "Down", "↓"},
    {TRIGGER_BUTTON, SDL_BUTTON_LEFT, "Mouse Left", N_("Left click")},
    {TRIGGER_BUTTON, SDL_BUTTON_MIDDLE, "Mouse Middle", N_("Middle click")},
    {TRIGGER_BUTTON, SDL_BUTTON_RIGHT, "Mouse Right", N_("Right click")},
    {TRIGGER_BUTTON, SDL_BUTTON_X1, "Mouse 4", N_("Mouse 4")},
    {TRIGGER_BUTTON, SDL_BUTTON_X2, "Mouse 5", N_("Mouse 5")},
    {TRIGGER_WHEEL, 1, "Wheel Down", N_("Wheel down")},
    {TRIGGER_WHEEL, -1, "Wheel Up", N_("Wheel up")},
    {TRIGGER_PAD, SDL_GAMEPAD_BUTTON_SOUTH, "Pad A", "A"},
    {TRIGGER_PAD, SDL_GAMEPAD_BUTTON_EAST, "Pad B", "B"},
    {TRIGGER_PAD, SDL_GAMEPAD_BUTTON_WEST, "Pad X", "X"},
    {TRIGGER_PAD, SDL_GAMEPAD_BUTTON_NORTH, "Pad Y", "Y"},
    {TRIGGER_PAD, SDL_GAMEPAD_BUTTON_BACK, "Pad Back", N_("Back")},
    {TRIGGER_PAD, SDL_GAMEPAD_BUTTON_START, "Pad Start", N_("Start")},
    {TRIGGER_PAD, SDL_GAMEPAD_BUTTON_LEFT_STICK, "Pad LS", "LS"},
    {TRIGGER_PAD, SDL_GAMEPAD_BUTTON_RIGHT_STICK, "Pad RS", "RS"},
    {TRIGGER_PAD, SDL_GAMEPAD_BUTTON_RIGHT_SHOULDER, "Pad RB", "RB"},
    {TRIGGER_PAD, SDL_GAMEPAD_BUTTON_DPAD_UP, "Pad Up", "↑"},
    {TRIGGER_PAD, SDL_GAMEPAD_BUTTON_DPAD_DOWN, "Pad Down", "↓"},
    {TRIGGER_PAD, SDL_GAMEPAD_BUTTON_DPAD_LEFT, "Pad Left", "←"},
    {TRIGGER_PAD, SDL_GAMEPAD_BUTTON_DPAD_RIGHT, "Pad Right", "→"},
    {TRIGGER_PAD, PAD_LEFT_TRIGGER, "Pad LT", "LT"},
    {TRIGGER_PAD, PAD_RIGHT_TRIGGER, "Pad RT", "RT"},
};

unsigned modifiers_of(SDL_Keymod held)
{
    return (held & SDL_KMOD_CTRL ? HELD_CTRL : 0U) | (held & SDL_KMOD_ALT ? HELD_ALT : 0U) |
           (held & SDL_KMOD_SHIFT ? HELD_SHIFT : 0U);
}

Trigger trigger_of_key(const SDL_KeyboardEvent *key)
{
    const unsigned held = modifiers_of(key->mod);
    if (held & HELD_CTRL && key->key >= SDLK_A && key->key <= SDLK_Z)
        return (Trigger){TRIGGER_LETTER, (int)key->key, held};
    return (Trigger){TRIGGER_KEY,
                     key->scancode == SDL_SCANCODE_KP_ENTER ? SDL_SCANCODE_RETURN : (int)key->scancode, held};
}

static const char *bare_name(Trigger trigger, bool is_for_people)
{
    const TriggerKind kind = trigger.kind == TRIGGER_DOUBLE_KEY ? TRIGGER_KEY : trigger.kind;
    for (size_t i = 0; i < SDL_arraysize(named); i++)
        if (named[i].kind == kind && named[i].code == trigger.code)
            return is_for_people ? _(named[i].name) : named[i].spelling;
    if (kind == TRIGGER_LETTER)
        return SDL_GetKeyName((SDL_Keycode)trigger.code);
    if (kind != TRIGGER_KEY)
        return "";
    const SDL_Scancode scancode = (SDL_Scancode)trigger.code;
    const char *name =
        is_for_people ? SDL_GetKeyName(SDL_GetKeyFromScancode(scancode, SDL_KMOD_NONE, true)) : "";
    return *name ? name : SDL_GetScancodeName(scancode);
}

static void write_trigger(Trigger trigger, bool is_for_people, char out[KEYS_TEXT_BYTES])
{
    const char *name = bare_name(trigger, is_for_people);
    *out = 0;
    for (size_t i = 0; i < SDL_arraysize(modifiers) && *name; i++)
        if (trigger.modifiers & modifiers[i].bit)
            SDL_strlcat(out, is_for_people ? _(modifiers[i].prefix) : modifiers[i].prefix, KEYS_TEXT_BYTES);
    SDL_strlcat(out, name, KEYS_TEXT_BYTES);
    if (trigger.kind == TRIGGER_DOUBLE_KEY)
        SDL_strlcat(out, is_for_people ? _(" twice") : TWICE, KEYS_TEXT_BYTES);
}

void trigger_name(Trigger trigger, char out[KEYS_TEXT_BYTES])
{
    write_trigger(trigger, true, out);
}

void trigger_spell(Trigger trigger, char out[KEYS_TEXT_BYTES])
{
    write_trigger(trigger, false, out);
}

static bool take_modifier(const char **text, unsigned *held)
{
    for (size_t i = 0; i < SDL_arraysize(modifiers); i++) {
        if (SDL_strncasecmp(*text, modifiers[i].prefix, strlen(modifiers[i].prefix)) == 0) {
            *text += strlen(modifiers[i].prefix);
            *held |= modifiers[i].bit;
            return true;
        }
    }
    return false;
}

bool trigger_parse(const char *text, Trigger *out)
{
    *out = (Trigger){0};
    while (take_modifier(&text, &out->modifiers))
        continue;
    if (!*text)
        return !out->modifiers;
    const bool is_double = text_ends_with_any_case(text, TWICE);
    char name[KEYS_TEXT_BYTES];
    snprintf(name, sizeof name, "%.*s", (int)(strlen(text) - (is_double ? strlen(TWICE) : 0)), text);
    out->kind = is_double ? TRIGGER_DOUBLE_KEY : TRIGGER_KEY;
    out->code = (int)SDL_GetScancodeFromName(name);
    if (out->modifiers & HELD_CTRL && !is_double && SDL_isalpha(name[0]) && !name[1])
        *out = (Trigger){TRIGGER_LETTER, SDL_tolower(name[0]), out->modifiers};
    if (out->code)
        return true;
    for (size_t i = 0; i < SDL_arraysize(named) && !is_double; i++) {
        if (SDL_strcasecmp(named[i].spelling, name) == 0) {
            *out = (Trigger){named[i].kind, named[i].code, out->modifiers};
            return true;
        }
    }
    return false;
}

// Turns SDL's events into the game's actions, through the table of bindings.
#include "client/play.h"
#include "client/screens.h"

#include <SDL3/SDL_timer.h>

#include <SDL3/SDL_clipboard.h>
#include <string.h>

#define RADIANS_PER_COUNT 0.0025F // of the mouse
#define DOUBLE_TAP_NS SDL_MS_TO_NS(280)

static unsigned places_of(const Play *play)
{
    if (play->screen == SCREEN_PLAYING)
        return building_places(play);
    return play_is_typing(play) ? BINDING_IN_FORMS : BINDING_IN_MENUS;
}

void play_untrigger(Play *play, TriggerKind kind, int held_code)
{
    Controls *controls = &play->controls;
    for (int i = controls->press_count; i--;) {
        const Press press = controls->presses[i];
        if (press.kind != kind || press.code != held_code)
            continue;
        controls->presses[i] = controls->presses[--controls->press_count];
        play_release(play, press.action, press.value);
    }
}

static void remember(Controls *controls, Press press)
{
    for (int i = 0; i < controls->press_count; i++)
        if (memcmp(&controls->presses[i], &press, sizeof press) == 0)
            return;
    if (controls->press_count < (int)COUNT_OF(controls->presses))
        controls->presses[controls->press_count++] = press;
}

void play_trigger(Play *play, Trigger trigger, int held_code, bool is_repeat)
{
    Action action;
    int value;
    if (play->screen == SCREEN_PLAYING && play->replica.world) // they may have turned within this frame
        interacting_advance(play);
    if (settings_screen_listen(play, trigger, is_repeat) ||
        !keymap_find(&play->preferences.keymap, trigger, places_of(play), &action, &value) ||
        (is_repeat && !(binding_of(action)->flags & BINDING_REPEATS)))
        return;
    const TriggerKind held_kind = trigger.kind <= TRIGGER_LETTER ? TRIGGER_KEY : trigger.kind;
    remember(&play->controls, (Press){held_kind, held_code, action, value});
    play_press(play, action, value);
}

static FieldKey field_key_of(const SDL_KeyboardEvent *key)
{
    static const struct {
        SDL_Keycode code;
        bool needs_ctrl;
        FieldKey key;
    } keys[] = {{SDLK_LEFT, false, FIELD_KEY_LEFT},
                {SDLK_RIGHT, false, FIELD_KEY_RIGHT},
                {SDLK_HOME, false, FIELD_KEY_HOME},
                {SDLK_END, false, FIELD_KEY_END},
                {SDLK_BACKSPACE, false, FIELD_KEY_BACKSPACE},
                {SDLK_DELETE, false, FIELD_KEY_DELETE},
                {SDLK_A, true, FIELD_KEY_SELECT_ALL},
                {SDLK_C, true, FIELD_KEY_COPY},
                {SDLK_X, true, FIELD_KEY_CUT}};
    for (size_t i = 0; i < COUNT_OF(keys); i++)
        if (keys[i].code == key->key && (!keys[i].needs_ctrl || key->mod & SDL_KMOD_CTRL))
            return keys[i].key;
    return FIELD_KEY_NONE;
}

// The keys that edit text are the same everywhere, so they are not bindings. False if it is none of them.
static bool edit_text(Play *play, const SDL_KeyboardEvent *key)
{
    UiInput input = {
        .key = field_key_of(key), .selects = key->mod & SDL_KMOD_SHIFT, .by_word = key->mod & SDL_KMOD_CTRL};
    input.side_step = (input.key == FIELD_KEY_RIGHT) - (input.key == FIELD_KEY_LEFT);
    char *pasted = input.by_word && key->key == SDLK_V ? SDL_GetClipboardText() : NULL;
    input.typed = pasted;
    const bool is_edit = input.key || pasted;
    if (is_edit)
        screens_give(play, input);
    SDL_free(pasted);
    return is_edit;
}

static bool is_modifier(SDL_Scancode scancode)
{
    return scancode >= SDL_SCANCODE_LCTRL && scancode <= SDL_SCANCODE_RGUI;
}

static void press_key(Play *play, const SDL_KeyboardEvent *key)
{
    Controls *controls = &play->controls;
    const bool is_listening = play->browsing.adjusting.is_listening;
    if (!is_listening && play_is_typing(play) && edit_text(play, key))
        return;
    Trigger trigger = trigger_of_key(key);
    Action action;
    int value;
    // Ctrl with a letter that is not bound so leaves the key what it is.
    if (!is_listening && trigger.kind == TRIGGER_LETTER &&
        !keymap_find(&play->preferences.keymap, trigger, places_of(play), &action, &value))
        trigger = (Trigger){TRIGGER_KEY, (int)key->scancode, trigger.modifiers};
    if (is_modifier(key->scancode))
        trigger.modifiers = 0;
    if (!is_listening || !is_modifier(key->scancode)) // it may be the start of a chord
        play_trigger(play, trigger, (int)key->scancode, key->repeat);
    if (key->repeat)
        return;
    const bool is_double =
        key->scancode == controls->last_key && key->timestamp - controls->last_key_at < DOUBLE_TAP_NS;
    controls->last_key = is_double ? SDL_SCANCODE_UNKNOWN : key->scancode;
    controls->last_key_at = key->timestamp;
    if (is_double && !is_listening && !(places_of(play) & BINDING_IN_FOLLOWING))
        play_trigger(play, (Trigger){TRIGGER_DOUBLE_KEY, (int)key->scancode, 0}, (int)key->scancode, false);
}

static void release_key(Play *play, const SDL_KeyboardEvent *key)
{
    if (is_modifier(key->scancode))
        settings_screen_listen(play, (Trigger){TRIGGER_KEY, (int)key->scancode, 0}, false);
    play_untrigger(play, TRIGGER_KEY, (int)key->scancode);
}

static void point_at(Play *play, float x, float y, bool is_held)
{
    play->pointer =
        (UiInput){x * play->pixel_density, y * play->pixel_density, .has_pointer = true, .is_held = is_held};
}

void play_click(Play *play, int count)
{
    play->pointer.is_held = true;
    UiInput click = play->pointer;
    click.clicked = true;
    click.click_count = count;
    screens_give(play, click);
}

static void press_button(Play *play, const SDL_MouseButtonEvent *button)
{
    if (play->screen == SCREEN_PLAYING || play->browsing.adjusting.is_listening ||
        button->button != SDL_BUTTON_LEFT) {
        play_trigger(play, (Trigger){TRIGGER_BUTTON, button->button, play->controls.modifiers},
                     button->button, false);
        return;
    }
    point_at(play, button->x, button->y, true);
    play_click(play, button->clicks);
}

static void turn_wheel(Play *play, int notches)
{
    for (int i = 0; i < abs(notches); i++) {
        play_trigger(play, (Trigger){TRIGGER_WHEEL, notches < 0 ? 1 : -1, play->controls.modifiers}, 0,
                     false);
        play_untrigger(play, TRIGGER_WHEEL, 0);
    }
}

static void move_mouse(Play *play, const SDL_MouseMotionEvent *motion)
{
    const int *values = play->preferences.values;
    const float rate = RADIANS_PER_COUNT * (float)values[PREFERENCE_MOUSE_SPEED] / 100;
    if (play->screen == SCREEN_PLAYING) {
        play_look(play, motion->xrel * rate, motion->yrel * (values[PREFERENCE_INVERTS_LOOK] ? rate : -rate));
    } else if (motion->xrel != 0 || motion->yrel != 0) { // else it was only put back
        play->controls.pad.moves_pointer = false;
        point_at(play, motion->x, motion->y, play->pointer.is_held);
        if (play->pointer.is_held) // a drag must not end between two frames unseen
            screens_give(play, play->pointer);
    }
}

static void handle_input(Play *play, const SDL_Event *event)
{
    if (event->type == SDL_EVENT_KEY_DOWN || event->type == SDL_EVENT_MOUSE_BUTTON_DOWN)
        play->preferences.keymap.shows_pad = play->controls.pad.moves_pointer = false;
    switch (event->type) {
    case SDL_EVENT_KEY_DOWN:
        play->pointer.has_pointer = false; // the keyboard has the focus until the pointer moves again
        press_key(play, &event->key);
        break;
    case SDL_EVENT_KEY_UP:
        release_key(play, &event->key);
        break;
    case SDL_EVENT_TEXT_INPUT:
        if (play_is_typing(play))
            screens_give(play, (UiInput){.typed = event->text.text});
        break;
    case SDL_EVENT_MOUSE_BUTTON_DOWN:
        press_button(play, &event->button);
        break;
    case SDL_EVENT_MOUSE_BUTTON_UP:
        play->pointer.is_held = false;
        play_untrigger(play, TRIGGER_BUTTON, event->button.button);
        break;
    case SDL_EVENT_MOUSE_WHEEL:
        turn_wheel(play, event->wheel.integer_y);
        break;
    case SDL_EVENT_MOUSE_MOTION:
        move_mouse(play, &event->motion);
        break;
    case SDL_EVENT_DROP_FILE:
        play_open_file(play, event->drop.data);
        break;
    default:
        pad_handle_event(play, event);
        break;
    }
}

void play_handle_event(Play *play, const SDL_Event *event)
{
    if (event->type == SDL_EVENT_KEY_DOWN || event->type == SDL_EVENT_KEY_UP)
        play->controls.modifiers = modifiers_of(event->key.mod);
    if (event->type == SDL_EVENT_QUIT)
        play->has_ended = true; // a signal: nobody is there to ask, and closing the server saves
    else if (event->type == SDL_EVENT_WINDOW_CLOSE_REQUESTED)
        play_leave(play, WISH_NONE);
    else if (screen_takes_input(play->screen))
        handle_input(play, event);
}

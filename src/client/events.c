// Turns SDL's events into the game's actions, through the table of bindings.
#include "client/play.h"
#include "client/screens.h"

#include <SDL3/SDL_timer.h>

#include <SDL3/SDL_clipboard.h>

#define RADIANS_PER_COUNT 0.0025F // of the mouse
#define DOUBLE_TAP_NS SDL_MS_TO_NS(280)

static bool find(const Play *play, TriggerKind kind, int code, Action *action, int *value)
{
    const unsigned where = play->screen == SCREEN_PLAYING ? BINDING_IN_PLAY
                           : screen_is_form(play->screen) ? BINDING_IN_FORMS
                                                          : BINDING_IN_MENUS;
    return binding_find(kind, code, where, action, value);
}

static void press(Play *play, TriggerKind kind, int code, bool is_repeat)
{
    Action action;
    int value;
    if (find(play, kind, code, &action, &value) &&
        (!is_repeat || (binding_of(action)->flags & BINDING_REPEATS)))
        play_press(play, action, value);
}

static void release(Play *play, TriggerKind kind, int code)
{
    Action action;
    int value;
    if (binding_find(kind, code, BINDING_IN_PLAY, &action, &value))
        play_release(play, action, value);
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

static void press_key(Play *play, const SDL_KeyboardEvent *key)
{
    const SDL_Scancode scancode =
        key->scancode == SDL_SCANCODE_KP_ENTER ? SDL_SCANCODE_RETURN : key->scancode;
    const TriggerKind chord = key->mod & SDL_KMOD_SHIFT ? TRIGGER_CTRL_SHIFT : TRIGGER_CTRL;
    Action action;
    int value;
    if (screen_is_form(play->screen) && edit_text(play, key))
        return;
    if ((key->mod & SDL_KMOD_CTRL) && find(play, chord, (int)key->key, &action, &value)) {
        press(play, chord, (int)key->key, key->repeat);
        return;
    }
    if (key->mod & SDL_KMOD_SHIFT && find(play, TRIGGER_KEY, (int)scancode, &action, &value) &&
        action == ACTION_NEXT) {
        play_press(play, action, -value);
        return;
    }
    press(play, TRIGGER_KEY, (int)scancode, key->repeat);
    if (key->repeat)
        return;
    Controls *controls = &play->controls;
    const bool is_double =
        scancode == controls->last_key && key->timestamp - controls->last_key_at < DOUBLE_TAP_NS;
    controls->last_key = is_double ? SDL_SCANCODE_UNKNOWN : scancode;
    controls->last_key_at = key->timestamp;
    if (is_double)
        press(play, TRIGGER_DOUBLE_KEY, (int)scancode, false);
}

static void point_at(Play *play, float x, float y, bool is_held)
{
    play->pointer =
        (UiInput){x * play->pixel_density, y * play->pixel_density, .has_pointer = true, .is_held = is_held};
}

static void press_button(Play *play, const SDL_MouseButtonEvent *button)
{
    if (play->screen == SCREEN_PLAYING) {
        press(play, TRIGGER_BUTTON, button->button, false);
        return;
    }
    point_at(play, button->x, button->y, button->button == SDL_BUTTON_LEFT);
    UiInput click = play->pointer;
    click.clicked = click.is_held;
    click.click_count = button->clicks;
    screens_give(play, click);
}

static void turn_wheel(Play *play, int notches)
{
    for (int i = 0; i < abs(notches); i++)
        press(play, TRIGGER_WHEEL, notches < 0 ? 1 : -1, false);
}

static void handle_input(Play *play, const SDL_Event *event)
{
    switch (event->type) {
    case SDL_EVENT_KEY_DOWN:
        play->pointer.has_pointer = false; // the keyboard has the focus until the pointer moves again
        press_key(play, &event->key);
        break;
    case SDL_EVENT_KEY_UP:
        release(play, TRIGGER_KEY, (int)event->key.scancode);
        break;
    case SDL_EVENT_TEXT_INPUT:
        if (screen_is_form(play->screen))
            screens_give(play, (UiInput){.typed = event->text.text});
        break;
    case SDL_EVENT_MOUSE_BUTTON_DOWN:
        press_button(play, &event->button);
        break;
    case SDL_EVENT_MOUSE_BUTTON_UP:
        play->pointer.is_held = false;
        release(play, TRIGGER_BUTTON, event->button.button);
        break;
    case SDL_EVENT_MOUSE_WHEEL:
        turn_wheel(play, event->wheel.integer_y);
        break;
    case SDL_EVENT_MOUSE_MOTION:
        if (play->screen == SCREEN_PLAYING)
            play_turn(play, event->motion.xrel * RADIANS_PER_COUNT, -event->motion.yrel * RADIANS_PER_COUNT);
        else if (event->motion.xrel != 0 || event->motion.yrel != 0) // else it was only put back
            point_at(play, event->motion.x, event->motion.y, play->pointer.is_held);
        break;
    default:
        break;
    }
}

void play_handle_event(Play *play, const SDL_Event *event)
{
    if (event->type == SDL_EVENT_QUIT)
        play->has_ended = true; // a signal: nobody is there to ask, and closing the server saves
    else if (event->type == SDL_EVENT_WINDOW_CLOSE_REQUESTED)
        play_leave(play, WISH_NONE);
    else if (play->screen != SCREEN_LOADING && play->screen != SCREEN_LEAVING)
        handle_input(play, event);
}

// Turns SDL's events into the game's actions, through the table of bindings.
#include "client/play.h"
#include "client/screens.h"

#include <SDL3/SDL_timer.h>

#define RADIANS_PER_COUNT 0.0025F // of the mouse
#define DOUBLE_TAP_NS SDL_MS_TO_NS(280)

static bool find(const Play *play, TriggerKind kind, int code, Action *action, int *value)
{
    return binding_find(kind, code, play->screen == SCREEN_PLAYING ? BINDING_IN_PLAY : BINDING_IN_MENUS,
                        action, value);
}

static bool press(Play *play, TriggerKind kind, int code, bool is_repeat)
{
    Action action;
    int value;
    if (!find(play, kind, code, &action, &value))
        return true;
    const unsigned flags = binding_of(action)->flags;
    if ((flags & BINDING_AIMS) && !replica_is_answered(&play->replica))
        return false;
    if (!is_repeat || (flags & BINDING_REPEATS))
        play_press(play, action, value);
    return true;
}

static void release(Play *play, TriggerKind kind, int code)
{
    Action action;
    int value;
    if (binding_find(kind, code, BINDING_IN_PLAY, &action, &value))
        play_release(play, action, value);
}

static bool press_key(Play *play, const SDL_KeyboardEvent *key)
{
    const TriggerKind chord = key->mod & SDL_KMOD_SHIFT ? TRIGGER_CTRL_SHIFT : TRIGGER_CTRL;
    Action action;
    int value;
    if ((key->mod & SDL_KMOD_CTRL) && find(play, chord, (int)key->key, &action, &value))
        return press(play, chord, (int)key->key, key->repeat);
    if (!press(play, TRIGGER_KEY, (int)key->scancode, key->repeat))
        return false;
    if (key->repeat)
        return true;

    Controls *controls = &play->controls;
    const bool is_double =
        key->scancode == controls->last_key && key->timestamp - controls->last_key_at < DOUBLE_TAP_NS;
    controls->last_key = is_double ? SDL_SCANCODE_UNKNOWN : key->scancode;
    controls->last_key_at = key->timestamp;
    return !is_double || press(play, TRIGGER_DOUBLE_KEY, (int)key->scancode, false);
}

static void point_at(Play *play, float x, float y)
{
    play->pointer = (UiInput){x * play->pixel_density, y * play->pixel_density, .has_pointer = true};
}

static bool press_button(Play *play, const SDL_MouseButtonEvent *button)
{
    if (play->screen == SCREEN_PLAYING)
        return press(play, TRIGGER_BUTTON, button->button, false);
    point_at(play, button->x, button->y);
    UiInput click = play->pointer;
    click.clicked = button->button == SDL_BUTTON_LEFT;
    screens_run(play, click, NULL);
    return true;
}

static void turn_wheel(Play *play, int notches)
{
    for (int i = 0; i < abs(notches); i++)
        press(play, TRIGGER_WHEEL, notches < 0 ? 1 : -1, false);
}

static bool handle_input(Play *play, const SDL_Event *event)
{
    switch (event->type) {
    case SDL_EVENT_KEY_DOWN:
        play->pointer.has_pointer = false; // the keyboard has the focus until the pointer moves again
        return press_key(play, &event->key);
    case SDL_EVENT_KEY_UP:
        release(play, TRIGGER_KEY, (int)event->key.scancode);
        break;
    case SDL_EVENT_MOUSE_BUTTON_DOWN:
        return press_button(play, &event->button);
    case SDL_EVENT_MOUSE_BUTTON_UP:
        release(play, TRIGGER_BUTTON, event->button.button);
        break;
    case SDL_EVENT_MOUSE_WHEEL:
        turn_wheel(play, event->wheel.integer_y);
        break;
    case SDL_EVENT_MOUSE_MOTION:
        if (play->screen == SCREEN_PLAYING)
            play_turn(play, event->motion.xrel * RADIANS_PER_COUNT, -event->motion.yrel * RADIANS_PER_COUNT);
        else if (event->motion.xrel != 0 || event->motion.yrel != 0) // else it was only put back
            point_at(play, event->motion.x, event->motion.y);
        break;
    default:
        break;
    }
    return true;
}

bool play_handle_event(Play *play, const SDL_Event *event)
{
    if (event->type == SDL_EVENT_QUIT)
        play->has_ended = true; // a signal: nobody is there to ask, and closing the server saves
    else if (event->type == SDL_EVENT_WINDOW_CLOSE_REQUESTED)
        play_leave(play);
    else if (play->screen != SCREEN_LOADING && play->screen != SCREEN_LEAVING)
        return handle_input(play, event);
    return true;
}

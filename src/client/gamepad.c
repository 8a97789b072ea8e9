// A gamepad: its buttons go through the table of bindings, and its sticks walk, look and move a pointer.
#include "client/screens.h"
#include "platform/clock.h"

#define DEAD_ZONE 0.18F
#define PULLED 0.5F       // of a trigger, or a stick that steps
#define TURN_RATE 2.8F    // radians a second, at full tilt
#define POINTER_RATE 1.1F // screen heights a second
#define FIRST_REPEAT_NS (NS_PER_SECOND * 35 / 100)
#define REPEAT_NS (NS_PER_SECOND / 12)

static void press(Play *play, int code, bool is_down)
{
    Pad *pad = &play->controls.pad;
    const Trigger trigger = {TRIGGER_PAD, code, pad->is_bumper_held ? HELD_BUMPER : 0};
    if (code == SDL_GAMEPAD_BUTTON_LEFT_SHOULDER) {
        pad->is_bumper_held = is_down;
    } else if (is_down) {
        play->preferences.keymap.shows_pad = true;
        if (code >= SDL_GAMEPAD_BUTTON_DPAD_UP && code <= SDL_GAMEPAD_BUTTON_DPAD_RIGHT)
            play->pointer.has_pointer = pad->moves_pointer = false;
        pad->repeating = trigger;
        pad->repeats_at = play->now + FIRST_REPEAT_NS;
        play_trigger(play, trigger, code, false);
    } else {
        if (pad->repeating.code == code)
            pad->repeating = (Trigger){0};
        play->pointer.is_held = false;
        play_untrigger(play, TRIGGER_PAD, code);
    }
}

static void tilt(Play *play, SDL_GamepadAxis axis, int16_t raw)
{
    float *value = &play->controls.pad.axes[axis];
    const float share = float_max((float)raw / INT16_MAX, -1), before = *value;
    *value = fabsf(share) < DEAD_ZONE ? 0 : (share - copysignf(DEAD_ZONE, share)) / (1 - DEAD_ZONE);
    play->preferences.keymap.shows_pad |= fabsf(*value) > PULLED;
    if (axis >= SDL_GAMEPAD_AXIS_LEFT_TRIGGER && (before > PULLED) != (*value > PULLED))
        press(play, axis == SDL_GAMEPAD_AXIS_LEFT_TRIGGER ? PAD_LEFT_TRIGGER : PAD_RIGHT_TRIGGER,
              *value > PULLED);
    // In follow mode the stick that walks leads the ghost, a step for each push.
    if (axis <= SDL_GAMEPAD_AXIS_LEFTY && fabsf(before) <= PULLED && fabsf(*value) > PULLED &&
        play->screen == SCREEN_PLAYING && building_places(play) & BINDING_IN_FOLLOWING)
        building_press(play, ACTION_LEAD,
                       axis == SDL_GAMEPAD_AXIS_LEFTX ? (*value < 0 ? WAY_LEFT : WAY_RIGHT)
                                                      : (*value < 0 ? WAY_FORWARD : WAY_BACK));
}

void pad_handle_event(Play *play, const SDL_Event *event)
{
    if (event->type == SDL_EVENT_GAMEPAD_BUTTON_DOWN || event->type == SDL_EVENT_GAMEPAD_BUTTON_UP) {
        press(play, event->gbutton.button, event->type == SDL_EVENT_GAMEPAD_BUTTON_DOWN);
    } else if (event->type == SDL_EVENT_GAMEPAD_AXIS_MOTION && event->gaxis.axis < SDL_GAMEPAD_AXIS_COUNT) {
        tilt(play, (SDL_GamepadAxis)event->gaxis.axis, event->gaxis.value);
    } else if (event->type == SDL_EVENT_GAMEPAD_REMOVED) {
        building_cancel(play);
        for (int code = 0; code <= PAD_RIGHT_TRIGGER; code++)
            play_untrigger(play, TRIGGER_PAD, code);
        play->controls.pad = (Pad){0};
        play->preferences.keymap.shows_pad = false;
    }
}

static void move_pointer(Play *play, float right, float down, float seconds)
{
    UiInput *pointer = &play->pointer;
    const float width = (float)play->width, height = (float)play->height;
    // In the pie, the stick simply points.
    if (play->screen == SCREEN_TOOLS || !pointer->has_pointer)
        *pointer = (UiInput){width / 2, height / 2, .has_pointer = true};
    const float step = height * (play->screen == SCREEN_TOOLS ? 0.2F / hypotf(right, down)
                                                              : POINTER_RATE * seconds * hypotf(right, down));
    pointer->pointer_x = float_clamp(pointer->pointer_x + right * step, 0, width - 1);
    pointer->pointer_y = float_clamp(pointer->pointer_y + down * step, 0, height - 1);
    play->controls.pad.moves_pointer = true;
}

void pad_advance(Play *play, float seconds)
{
    Pad *pad = &play->controls.pad;
    const int *values = play->preferences.values;
    const float *axes = pad->axes;
    if (!screen_takes_input(play->screen)) {
        *pad = (Pad){0};
        return;
    }
    if (pad->repeating.kind && play->now >= pad->repeats_at) {
        pad->repeats_at = play->now + REPEAT_NS;
        play_trigger(play, pad->repeating, pad->repeating.code, true);
    }
    // The square of the tilt, for fine aim near the middle.
    const float right = axes[SDL_GAMEPAD_AXIS_RIGHTX], down = axes[SDL_GAMEPAD_AXIS_RIGHTY];
    const float rate =
        TURN_RATE * (float)values[PREFERENCE_STICK_SPEED] / 100 * seconds * hypotf(right, down);
    if (play->screen == SCREEN_PLAYING && rate > 0)
        play_look(play, right * rate, down * (values[PREFERENCE_INVERTS_LOOK] ? rate : -rate));
    else if (play->screen != SCREEN_PLAYING &&
             hypotf(axes[SDL_GAMEPAD_AXIS_LEFTX], axes[SDL_GAMEPAD_AXIS_LEFTY]) > 0)
        move_pointer(play, axes[SDL_GAMEPAD_AXIS_LEFTX], axes[SDL_GAMEPAD_AXIS_LEFTY], seconds);
}

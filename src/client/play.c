#include "client/play.h"

#include "client/screens.h"
#include "game/player.h"
#include "platform/clock.h"

#include <inttypes.h>
#include <string.h>

#define MAX_PITCH (PI / 2 - 0.01F)
#define PARTING_NS (2 * NS_PER_SECOND) // that leaving waits for the last answers

Err play_init(Play *play, FILE *log, Error *error)
{
    *play = (Play){.toasts.log = log, .toolbox = toolbox_default(), .pixel_density = 1};
    return ui_init(&play->ui, error);
}

static void forget_world(Play *play)
{
    placing_cancel(play);
    play->others.list.count = play->building.waiting.count = play->gauge.pulses.count = 0;
    play->statistics.render = (RenderStats){0};
    play->controls.sent = (PlayerInput){.yaw = NAN}; // equal to none, so the next is passed on
}

void play_disconnect(Play *play)
{
    replica_end(&play->replica);
    forget_world(play);
    array_free(&play->gauge.pulses);
    play->gauge = (Gauge){0};
    play->welcomes = 0;
}

void play_free(Play *play)
{
    play_disconnect(play);
    neighbours_free(&play->others);
    building_free(&play->building);
    joining_free(&play->joining);
    uploading_free(&play->uploading);
    icons_free(&play->icons);
    ui_free(&play->ui);
}

static float held_axis(const Controls *controls, Heading plus, Heading minus)
{
    return (float)(controls->held[ACTION_WALK] >> plus & 1) -
           (float)(controls->held[ACTION_WALK] >> minus & 1);
}

static void send_input(Play *play)
{
    Controls *controls = &play->controls;
    const PlayerInput input = {
        .forward = held_axis(controls, HEADING_FORWARD, HEADING_BACK),
        .right = held_axis(controls, HEADING_RIGHT, HEADING_LEFT),
        .yaw = controls->yaw,
        .pitch = controls->pitch,
        .buttons = (uint8_t)((controls->held[ACTION_JUMP] ? BUTTON_JUMP : 0) |
                             (controls->held[ACTION_SPRINT] ? BUTTON_SPRINT : 0) |
                             (controls->held[ACTION_CROUCH] ? BUTTON_CROUCH : 0) |
                             (controls->is_flying ? BUTTON_FLY : 0)),
    };
    const PlayerInput *sent = &controls->sent;
    if (!play->replica.world ||
        (input.forward == sent->forward && input.right == sent->right && input.yaw == sent->yaw &&
         input.pitch == sent->pitch && input.buttons == sent->buttons))
        return;
    movement_put_input(play->replica.movement, input);
    controls->sent = input;
}

void play_open(Play *play, Screen screen)
{
    if (screen == SCREEN_HELP)
        play->screen_before_help = play->screen;
    play->screen = screen;
    play->ui.focus = play->ui.focusable_count = 0;
    screen_prepare(play);
    placing_cancel(play);
    play->pointer.has_pointer = false; // until it moves, so that it does not take the focus by chance
    memset(play->controls.held, 0, sizeof play->controls.held);
    send_input(play);
    toasts_note(&play->toasts, "screen: %s", screen_name(screen));
}

void play_leave_now(Play *play)
{
    play->wish = play->wish_after_leaving;
    play->has_ended |= play->wish == WISH_NONE;
}

void play_leave(Play *play, Wish wish)
{
    Replica *replica = &play->replica;
    play->wish_after_leaving = wish;
    play->leaving_since = play->now;
    if (!replica->world) {
        play_leave_now(play);
        return;
    }
    replica->save_failure = (Error){0};
    if (!replica_is_remote(replica) && (replica->has_unsaved_changes || !replica_is_answered(replica)))
        building_press(play, ACTION_SAVE, 0);
    play_open(play, SCREEN_LEAVING);
}

static void finish_leaving(Play *play)
{
    const Replica *replica = &play->replica;
    const bool is_answered = replica_is_answered(replica) && play->building.waiting.count == 0;
    if (replica_is_remote(replica)) {
        if (is_answered || play->now - play->leaving_since > PARTING_NS)
            play_leave_now(play);
    } else if (replica->save_failure.code != ERR_NONE) {
        play_open(play, SCREEN_SAVE_FAILED);
    } else if (is_answered && !replica->is_saving &&
               (!replica->has_unsaved_changes || play->now - play->leaving_since > PARTING_NS)) {
        play_leave_now(play); // guests may keep changing the world, but closing it saves once more
    }
}

Ray play_ray(const Play *play)
{
    return viewpoint_ray(&play->view, player_eye(&play->player), play->controls.yaw, play->controls.pitch);
}

static void follow_player(Play *play, float seconds)
{
    Replica *replica = &play->replica;
    Controls *controls = &play->controls;
    PlayerState placed;
    if (movement_take_teleport(replica->movement, &placed)) {
        play->figure.yaw = controls->yaw = placed.yaw;
        controls->pitch = placed.pitch;
        controls->is_flying = placed.stance & STANCE_FLYING;
    }
    play->player = movement_self(replica->movement, play->now);
    play->player.yaw = controls->yaw;
    play->player.pitch = controls->pitch;
    figure_advance(&play->figure, &play->player, seconds);
    viewpoint_advance(&play->view, replica->world, player_eye(&play->player), controls->yaw, controls->pitch,
                      seconds);

    const Vec3 at = play->player.position;
    const bool is_moving = vec3_length(play->player.velocity) > 0.5F;
    if (is_moving != play->is_moving)
        toasts_note(&play->toasts, "%s %.0f %.0f %.0f", is_moving ? "moving from" : "stopped at",
                    (double)at.x, (double)at.y, (double)at.z);
    play->is_moving = is_moving;
}

static void follow_arrival(Play *play)
{
    const Replica *replica = &play->replica;
    const bool is_near_whole = mirror_progress(replica->mirror).is_near_whole;
    if (play->welcomes != replica->welcomes) {
        play->welcomes = replica->welcomes;
        play->trip.has_arrived = true;
        forget_world(play);
        toasts_note(&play->toasts, "world: %s", replica->title);
        if (!is_near_whole && play->screen != SCREEN_CONNECTING && play->screen != SCREEN_LEAVING)
            play_open(play, SCREEN_CONNECTING);
    }
    if (is_near_whole && (play->screen == SCREEN_LOADING || play->screen == SCREEN_CONNECTING)) {
        play_open(play, SCREEN_PLAYING);
        toasts_note(&play->toasts, "joined: %" PRIu64 " bricks", world_brick_count(replica->world));
    }
}

static void note_others_work(Play *play)
{
    const ArrivalList *arrivals = mirror_arrivals(play->replica.mirror);
    if (arrivals->count > 0 && (replica_is_remote(&play->replica) || play->hosting.port))
        toasts_note(&play->toasts, "received changes: %" PRIu64 " bricks",
                    world_brick_count(play->replica.world));
}

void play_advance(Play *play, int64_t now)
{
    Replica *replica = &play->replica;
    const float seconds = float_min((float)(now - play->now) / NS_PER_SECOND, 1);
    play->now = now;
    toasts_advance(&play->toasts, now);
    if (play->joining.discovery)
        play->joining.found_count = discovery_poll(play->joining.discovery, &play->joining.found);
    replica_receive(replica, &play->toasts, now);
    if (!replica->world || replica->failure.code != ERR_NONE)
        return;
    follow_arrival(play);
    follow_player(play, seconds);
    send_input(play);
    note_others_work(play);
    neighbours_advance(&play->others, replica, &play->toasts, seconds);
    gauge_advance(&play->gauge, replica, play->shows_traffic, now);
    building_advance(play);
    if (play->screen == SCREEN_LEAVING)
        finish_leaving(play);
}

void play_note_frame(Play *play, const RenderStats *stats)
{
    const RenderStats *before = &play->statistics.render;
    if (stats->bricks_left_out > 0 && before->bricks_left_out == 0)
        toasts_show(
            &play->toasts, TONE_BAD,
            "graphics memory is full, so some bricks are not drawn; they are still there, and are saved");
    if (stats->meshed >= 1 && before->meshed < 1)
        toasts_note(&play->toasts, "the whole world is drawn");
    play->statistics.render = *stats;
}

static void toggle_screen(Play *play, Screen screen)
{
    if (screen == SCREEN_PAUSE || (screen == SCREEN_HELP && play->screen == SCREEN_HELP))
        screen_back(play);
    else
        play_open(play, play->screen == screen ? SCREEN_PLAYING : screen);
}

static void start_chat(Play *play, const char *text)
{
    chat_start_draft(&play->replica.chat, text);
    play_open(play, SCREEN_CHAT);
}

static void steer_screen(Play *play, Action action, int value)
{
    UiInput input = action == ACTION_SCROLL ? play->pointer : (UiInput){0};
    input.focus_step = action == ACTION_FOCUS || action == ACTION_NEXT ? value : 0;
    input.skips_rows = action == ACTION_NEXT;
    input.activated = action == ACTION_CONFIRM;
    input.scroll = action == ACTION_SCROLL ? value : 0;
    screens_give(play, input);
}

// With the hints gone, nothing else would say how to get them back.
static void toggle_hud(Play *play)
{
    char keys[KEYS_TEXT_BYTES];
    binding_keys(ACTION_HIDE, 1, keys);
    play->hides_hud = !play->hides_hud;
    if (play->hides_hud)
        toasts_show(&play->toasts, TONE_PLAIN, "%s shows the interface", keys);
}

void play_press(Play *play, Action action, int value)
{
    static const Screen screens[ACTION_COUNT] = {[ACTION_MENU] = SCREEN_PAUSE,
                                                 [ACTION_HELP] = SCREEN_HELP,
                                                 [ACTION_BRICKS] = SCREEN_BRICKS,
                                                 [ACTION_COLORS] = SCREEN_COLORS,
                                                 [ACTION_PLAYERS] = SCREEN_PLAYERS};
    bool *const switches[ACTION_COUNT] = {[ACTION_FLY] = &play->controls.is_flying,
                                          [ACTION_VIEW] = &play->view.is_third_person,
                                          [ACTION_STATISTICS] = &play->shows_statistics,
                                          [ACTION_TRAFFIC] = &play->shows_traffic,
                                          [ACTION_FULLSCREEN] = &play->wants_fullscreen};
    if (value >= 0)
        play->controls.held[action] |= 1U << value;
    if (action == ACTION_RESPAWN)
        replica_ask(&play->replica, MESSAGE_RESPAWN);
    else if (action == ACTION_CHAT || action == ACTION_COMMAND)
        start_chat(play, action == ACTION_CHAT ? "" : "/");
    else if (action == ACTION_MENU && play->building.placing.drag.is_active)
        placing_cancel(play);
    else if (screens[action])
        toggle_screen(play, screens[action]);
    else if (switches[action])
        *switches[action] = !*switches[action];
    else if (action == ACTION_HIDE)
        toggle_hud(play);
    else if (action == ACTION_SCREENSHOT)
        play->wants_screenshot = true;
    else if (action == ACTION_PAGE && play->screen == SCREEN_PAUSE)
        steer_screen(play, ACTION_FOCUS, value);
    else if (action == ACTION_PAGE)
        play->page += play->screen == SCREEN_BRICKS ? value : 0;
    else if (binding_of(action)->flags & BINDING_IN_FORMS)
        steer_screen(play, action, value);
    else if (binding_of(action)->group != GROUP_MOVING) // those act by being held
        building_press(play, action, value);
    send_input(play);
}

void play_release(Play *play, Action action, int value)
{
    if (value >= 0)
        play->controls.held[action] &= ~(1U << value);
    placing_release(play, action);
    send_input(play);
}

void play_turn(Play *play, float right, float up)
{
    play->controls.yaw = remainderf(play->controls.yaw + right, 2 * PI);
    play->controls.pitch = float_clamp(play->controls.pitch + up, -MAX_PITCH, MAX_PITCH);
}

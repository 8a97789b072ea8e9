#include "client/play.h"

#include "base/words.h"
#include "client/prefab_files.h"
#include "client/screens.h"
#include "formats/save.h"
#include "game/player.h"
#include "platform/clock.h"

#include "world/riding.h"
#include "world/water.h"
#include <inttypes.h>
#include <string.h>

#define MAX_PITCH (PI / 2 - 0.01F)
#define PARTING_NS (2 * NS_PER_SECOND) // that leaving waits for the last answers

Err play_init(Play *play, FILE *log, Error *error)
{
    *play = (Play){.toasts.log = log,
                   .toolbox = toolbox_default(),
                   .preferences = preferences_default(),
                   .pixel_density = 1};
    return ui_init(&play->ui, error);
}

static void forget_world(Play *play)
{
    if (screen_needs_same_world(play->screen))
        play_open(play, SCREEN_PLAYING);
    building_forget_world(play);
    body_view_free(&play->body_view);
    gear_view_free(&play->gear_view);
    lamp_view_free(&play->lamp_view);
    bursts_free(&play->bursts);
    fray_view_free(&play->fray_view);
    hearing_forget_world(&play->hearing);
    play->others.list.count = play->gauge.pulses.count = 0;
    play->statistics.render = (RenderStats){0};
    play->controls.sent = (PlayerInput){.yaw = NAN}; // equal to none, so the next is passed on
}

void play_disconnect(Play *play)
{
    if (play->replica.world)
        carrying_advance(play, true);
    forget_world(play);
    replica_end(&play->replica);
    voice_chat_free(&play->voice);
    play->carrying.is_told = false;
    array_free(&play->fighting.unconfirmed);
    play->fighting = (Fighting){0};
    array_free(&play->gauge.pulses);
    play->gauge = (Gauge){0};
    play->welcomes = 0;
}

void play_free(Play *play)
{
    play_disconnect(play);
    neighbours_free(&play->others);
    hearing_free(&play->hearing);
    matching_free(&play->matching);
    building_free(&play->building);
    array_free(&play->health.remains);
    carrying_free(&play->carrying);
    browsing_free(&play->browsing);
    world_destroy(play->backdrop);
    world_destroy(play->fitting.room);
    joining_free(&play->joining);
    uploading_free(&play->uploading);
    offering_free(play);
    visit_free(&play->visit);
    icons_free(&play->icons);
    ui_free(&play->ui);
}

static float held_axis(const Controls *controls, Way plus, Way minus)
{
    return (float)(controls->held[ACTION_WALK] >> plus & 1) -
           (float)(controls->held[ACTION_WALK] >> minus & 1);
}

typedef struct {
    float yaw, pitch;
} Gaze;

// In follow mode the figure looks at its brick, and not where the camera does.
static Gaze gaze(const Play *play)
{
    const Vec3 way = vec3_sub(play->view.focus, player_eye(&play->player));
    return play->view.distance > 0 ? (Gaze){atan2f(way.y, way.x), atan2f(way.z, hypotf(way.x, way.y))}
                                   : (Gaze){play->controls.yaw, play->controls.pitch};
}

// For wires to read.
static int other_buttons(const Controls *controls)
{
    return (controls->held[ACTION_USE] ? BUTTON_USE : 0) |
           (controls->held[ACTION_DELETE] ? BUTTON_OTHER_USE : 0) |
           (controls->held[ACTION_INTERACT] ? BUTTON_INTERACT : 0) |
           (controls->held[ACTION_TOOLS] ? BUTTON_TOOLS : 0);
}

static void send_input(Play *play)
{
    Controls *controls = &play->controls;
    const bool walks = play->screen == SCREEN_PLAYING && play->view.distance == 0;
    const float *stick = controls->pad.axes;
    PlayerInput input = {
        .forward =
            walks ? float_clamp(held_axis(controls, WAY_FORWARD, WAY_BACK) - stick[SDL_GAMEPAD_AXIS_LEFTY],
                                -1, 1)
                  : 0,
        .right = walks ? float_clamp(held_axis(controls, WAY_RIGHT, WAY_LEFT) + stick[SDL_GAMEPAD_AXIS_LEFTX],
                                     -1, 1)
                       : 0,
        .yaw = gaze(play).yaw,
        .pitch = gaze(play).pitch,
        .buttons = (uint8_t)((controls->held[ACTION_JUMP] ? BUTTON_JUMP : 0) |
                             (controls->held[ACTION_SPRINT] ? BUTTON_SPRINT : 0) |
                             (controls->held[ACTION_CROUCH] ? BUTTON_CROUCH : 0) |
                             (controls->is_flying ? BUTTON_FLY : 0) | other_buttons(controls)),
    };
    if (vitals_are_dead(play->health.own)) // as the server takes it
        input = (PlayerInput){.yaw = input.yaw, .pitch = input.pitch};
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
    if (screen != play->screen)
        play->screen_before = play->screen;
    if (screen == SCREEN_BRICKS || screen == SCREEN_TOOLS || screen == SCREEN_COLORS)
        fighting_stow(play);
    screen_finish(play);
    play->screen = screen;
    play->browsing.opened_at = play->now;
    play->ui.focus = play->ui.focusable_count = 0;
    play->ui.is_typing = false;
    screen_prepare(play);
    building_cancel(play);
    play->controls.pad.moves_pointer = play->pointer.is_held = false;
    play->pointer.has_pointer = false; // until it moves, so that it does not take the focus by chance
    const uint32_t talking = screen_takes_input(screen) ? play->controls.held[ACTION_TALK] : 0;
    memset(play->controls.held, 0, sizeof play->controls.held);
    play->controls.held[ACTION_TALK] = talking;
    hearing_sample(play, (Clip){0});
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
        toasts_note(&play->toasts, "teleported, facing %.4f %.4f, %s", (double)placed.yaw,
                    (double)placed.pitch, controls->is_flying ? "flying" : "on foot");
    }
    const BrickId seat_before = play->player.seat;
    play->player = movement_self(replica->movement, play->now);
    if (play->player.seat != seat_before) {
        building_cancel(play);
        controls->pitch = play->player.seat ? radians(-16) : 0;
        toasts_note(&play->toasts, "%s", play->player.seat ? "sat down" : "got up");
    }
    play_turn(play, viewpoint_ride(&play->view, replica->world, &play->player), 0);
    Vec3 focus;
    float distance;
    if (placing_focus(play, &focus, &distance))
        viewpoint_circle(&play->view, play_ray(play).origin, focus, distance, seconds);
    else
        play->view.distance = 0;
    play->player.yaw = gaze(play).yaw;
    play->player.pitch = gaze(play).pitch;
    figure_advance(&play->figure, &play->player, world_water_level(replica->world), seconds);
    figure_sit(&play->figure, replica->world, &play->player);
    if (play->view.distance > 0)
        figure_follow_gaze(&play->figure, &play->player, seconds);
    viewpoint_advance(&play->view, replica->world, player_eye(&play->player), controls->yaw, controls->pitch,
                      seconds);

    const Vec3 at = play->player.position;
    const bool is_moving = vec3_length(riding_velocity(replica->world, &play->player)) > 0.5F;
    if (place_notes_are_due(&play->place_notes, is_moving, at))
        toasts_note(&play->toasts, "%s %.0f %.0f %.0f", is_moving ? "moving from" : "stopped at",
                    (double)at.x, (double)at.y, (double)at.z);
}

static void follow_arrival(Play *play)
{
    const Replica *replica = &play->replica;
    const bool is_near_whole = mirror_progress(replica->mirror).is_near_whole;
    if (play->welcomes != replica->welcomes) {
        play->welcomes = replica->welcomes;
        play->trip.has_arrived = true;
        play->fitting.is_told = false;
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

static void advance_in_world(Play *play, float seconds)
{
    Replica *replica = &play->replica;
    const int64_t now = play->now;
    environment_advance(&replica->environment, seconds);
    follow_arrival(play);
    follow_player(play, seconds);
    bursts_advance(&play->bursts, replica->world, &play->player, now);
    send_input(play);
    note_others_work(play);
    neighbours_advance(&play->others, replica, &play->toasts, seconds);
    health_advance(play, seconds);
    matching_advance(play);
    fray_view_advance(play, seconds);
    fighting_advance(play, seconds);
    gauge_advance(&play->gauge, replica, play->shows_traffic, now);
    carrying_advance(play, false);
    own_looks_tell(play);
    building_advance(play);
    wiring_advance(play);
    screen_advance(play);
    if (play->screen == SCREEN_LEAVING)
        finish_leaving(play);
}

void play_advance(Play *play, int64_t now)
{
    const float seconds = float_min((float)(now - play->now) / NS_PER_SECOND, 1);
    play->now = now;
    toasts_advance(&play->toasts, now);
    pad_advance(play, seconds);
    fitting_advance(play, seconds);
    if (play->joining.discovery)
        play->joining.found_count = discovery_poll(play->joining.discovery, &play->joining.found);
    replica_receive(&play->replica, &play->toasts, now);
    if (play->replica.failure.code != ERR_NONE)
        return;
    if (play->replica.world)
        advance_in_world(play, seconds);
    visit_advance(play);
    voice_chat_advance(play, seconds);
    hearing_advance(play, seconds);
}

void play_note_frame(Play *play, const RenderStats *stats)
{
    const RenderStats *before = &play->statistics.render;
    if (stats->bricks_left_out > 0 && before->bricks_left_out == 0)
        toasts_show(
            &play->toasts, TONE_BAD,
            _("graphics memory is full, so some bricks are not drawn; they are still there, and are saved"));
    else if (stats->is_coarsened && !before->is_coarsened)
        toasts_show(&play->toasts, TONE_BAD, "%s",
                    _("mesh memory is nearly full, so far bricks have less detail; the graphics settings can "
                      "give it more"));
    if (play->shows_statistics)
        memcpy(play->statistics.pass_ms[play->statistics.graphed++ % GRAPHED_FRAMES], stats->pass_ms,
               sizeof stats->pass_ms);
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
    input.side_step = action == ACTION_SIDEWAYS ? value : 0;
    input.scroll = action == ACTION_SCROLL ? value : 0;
    screens_give(play, input);
}

static void ask_for_screenshot(Play *play, bool is_hdr)
{
    play->wants_screenshot = true;
    play->wants_hdr = is_hdr;
}

// With the hints gone, nothing else would say how to get them back.
static void toggle_hud(Play *play)
{
    char keys[KEYS_TEXT_BYTES];
    keymap_keys(&play->preferences.keymap, ACTION_HIDE, false, keys);
    play->hides_hud = !play->hides_hud;
    if (play->hides_hud)
        toasts_show(&play->toasts, TONE_PLAIN, _("%s shows the interface"), keys);
}

void play_press(Play *play, Action action, int value)
{
    static const Screen screens[ACTION_COUNT] = {
        [ACTION_MENU] = SCREEN_PAUSE,    [ACTION_BACK] = SCREEN_PAUSE,
        [ACTION_TOOLS] = SCREEN_TOOLS,   [ACTION_HISTORY] = SCREEN_HISTORY,
        [ACTION_HELP] = SCREEN_HELP,     [ACTION_BRICKS] = SCREEN_BRICKS,
        [ACTION_COLORS] = SCREEN_COLORS, [ACTION_PLAYERS] = SCREEN_PLAYERS,
        [ACTION_FINDER] = SCREEN_FINDER, [ACTION_ENVIRONMENT] = SCREEN_ENVIRONMENT,
        [ACTION_PHOTO] = SCREEN_PHOTO};
    bool *const switches[ACTION_COUNT] = {[ACTION_FLY] = &play->controls.is_flying,
                                          [ACTION_VIEW] = &play->view.is_third_person,
                                          [ACTION_STATISTICS] = &play->shows_statistics,
                                          [ACTION_TRAFFIC] = &play->shows_traffic,
                                          [ACTION_FULLSCREEN] = &play->wants_fullscreen};
    if (value >= 0)
        play->controls.held[action] |= 1U << value;
    // Help would end what those screens are about.
    if ((action == ACTION_MENU &&
         (building_cancel(play) || (play->screen == SCREEN_PLAYING && connecting_cancel(play)))) ||
        (action == ACTION_HELP && (screen_needs_same_world(play->screen) ||
                                   screen_covers_world(play->screen) || play->screen == SCREEN_PUBLISH)))
        return;
    if (action == ACTION_CONFIRM && play->controls.pad.moves_pointer)
        play_click(play, 1);
    else if (action == ACTION_PLAYERS && matching_has_scores(play))
        play_open(play, SCREEN_SCORES);
    else if (action == ACTION_RESPAWN)
        replica_ask(&play->replica, MESSAGE_RESPAWN);
    else if (action == ACTION_CHAT || action == ACTION_COMMAND)
        start_chat(play, action == ACTION_CHAT ? "" : "/");
    else if (action == ACTION_TALK)
        voice_chat_press(play);
    else if (action == ACTION_GET_UP)
        interacting_get_up(play);
    else if (action == ACTION_BODY_VIEW)
        body_view_next(&play->body_view, &play->toasts);
    else if (action == ACTION_GEAR_VIEW)
        gear_view_toggle(play);
    else if (screens[action] && !(action == ACTION_TOOLS && play->player.seat) &&
             !(action == ACTION_COLORS && fighting_is_armed(play)))
        toggle_screen(play, screens[action]);
    else if (switches[action])
        *switches[action] = !*switches[action];
    else if (action == ACTION_HIDE)
        toggle_hud(play);
    else if (action == ACTION_SCREENSHOT || action == ACTION_HDR_SCREENSHOT)
        ask_for_screenshot(play, action == ACTION_HDR_SCREENSHOT);
    else if (action == ACTION_RENDER_VIEW)
        play->render_view = (play->render_view + 1) % RENDER_VIEW_COUNT;
    else if (binding_of(action)->flags & BINDING_IN_FORMS)
        steer_screen(play, action, value);
    else if (binding_of(action)->group != GROUP_MOVING && // those act by being held
             !vitals_are_dead(play->health.own) && !fighting_press(play, action, value))
        building_press(play, action, value);
    send_input(play);
}

void play_release(Play *play, Action action, int value)
{
    if (value >= 0)
        play->controls.held[action] &= ~(1U << value);
    if (action == ACTION_TOOLS)
        tools_screen_release(play);
    building_release(play, action);
    fighting_release(play, action);
    send_input(play);
}

void play_turn(Play *play, float right, float up)
{
    play->controls.yaw = remainderf(play->controls.yaw + right, 2 * PI);
    play->controls.pitch = float_clamp(play->controls.pitch + up, -MAX_PITCH, MAX_PITCH);
}

void play_look(Play *play, float right, float up)
{
    play_turn(play, right / fighting_zoom(play), up / fighting_zoom(play));
}

const World *play_shown_world(const Play *play)
{
    const Reel *reel = &play->replica.reel;
    if (play->screen == SCREEN_AVATAR)
        return play->fitting.room;
    if (play->screen == SCREEN_TIME_LAPSE && play->browsing.recalling.frame < reel->frames.count)
        return reel->frames.items[play->browsing.recalling.frame].world;
    return play->replica.world ? play->replica.world : play->backdrop;
}

void play_apply_preferences(Play *play)
{
    const int *values = play->preferences.values;
    play->ui.zoom = (float)values[PREFERENCE_INTERFACE_SIZE] / 100;
    play->ui.text_zoom = (float)values[PREFERENCE_TEXT_SIZE] / 100;
    play->wants_fullscreen = values[PREFERENCE_FULLSCREEN];
}

void play_load_preferences(Play *play)
{
    Error error;
    if (preferences_load(&play->preferences, &error) != ERR_NONE)
        toasts_show(&play->toasts, TONE_BAD, _("the default settings are in use, and your file is kept: %s"),
                    error.message);
    if (play->preferences.closet.problem.code)
        toasts_show(&play->toasts, TONE_BAD, _("the usual outfit stands in for one of yours: %s"),
                    play->preferences.closet.problem.message);
    play_apply_preferences(play);
}

void play_save_preferences(Play *play)
{
    Error error;
    if (preferences_save(&play->preferences, &error) != ERR_NONE)
        toasts_show(&play->toasts, TONE_BAD, _("your settings were not saved: %s"), error.message);
}

// What is no save must not cost the player the one that they are in.
static Err take_if_prefab(Play *play, const char *path, bool *is_taken, Error *error)
{
    Format format;
    World *world;
    TRY(format_of_file(path, &format, error));
    if ((format != FORMAT_BRZ && format != FORMAT_BLIF && format != FORMAT_JSON) || !play->replica.world)
        return ERR_NONE;
    TRY(world_load(path, NULL, &world, NULL, error));
    *is_taken = world_about(world)->is_prefab || format == FORMAT_JSON;
    world_destroy(world);
    Prefab *prefab;
    if (!*is_taken)
        return ERR_NONE;
    TRY(prefab_read(path, &prefab, error));
    play_open(play, SCREEN_PLAYING);
    toolbox_borrow(&play->toolbox, carrying_take_prefab(play, prefab));
    return ERR_NONE;
}

void play_open_file(Play *play, const char *path)
{
    bool is_taken = false;
    Error error;
    if (take_if_prefab(play, path, &is_taken, &error) != ERR_NONE) {
        toasts_show(&play->toasts, TONE_BAD, "%s", error.message);
    } else if (!is_taken) {
        snprintf(play->trip.file, sizeof play->trip.file, "%s", path);
        play_leave(play, WISH_OPEN);
    }
}

bool play_is_typing(const Play *play)
{
    return screen_is_form(play->screen) || (play->screen == SCREEN_COLORS && play->ui.is_typing);
}

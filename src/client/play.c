#include "client/play.h"

#include "client/screens.h"
#include "game/player.h"
#include "platform/clock.h"

#include <inttypes.h>
#include <string.h>

#define MAX_PITCH (PI / 2 - 0.01F)

Err play_init(Play *play, FILE *log, Error *error)
{
    *play = (Play){.title = "", .toasts.log = log, .toolbox = toolbox_default(), .pixel_density = 1};
    return ui_init(&play->ui, error);
}

void play_free(Play *play)
{
    replica_end(&play->replica);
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
    play->ui.focus = 0;
    play->pointer.has_pointer = false; // until it moves, so that it does not take the focus by chance
    memset(play->controls.held, 0, sizeof play->controls.held);
    send_input(play);
    toasts_note(&play->toasts, "screen: %s", screen_name(screen));
}

void play_leave(Play *play)
{
    Replica *replica = &play->replica;
    if (!replica->world) {
        play->has_ended = true;
        return;
    }
    replica->save_failure = (Error){0};
    if (replica->has_unsaved_changes || !replica_is_answered(replica))
        replica_ask(replica, MESSAGE_SAVE);
    play_open(play, SCREEN_LEAVING);
}

Ray play_ray(const Play *play)
{
    return viewpoint_ray(&play->view, player_eye(&play->player), play->controls.yaw, play->controls.pitch);
}

Sight play_sight(const Play *play)
{
    const Vec3 feet = play->player.position;
    // Only the hammer finds hidden bricks, which would otherwise catch clicks meant for what shows behind
    // them.
    const uint16_t flags = toolbox_tool(&play->toolbox) == TOOL_HAMMER ? 0 : BRICK_VISIBLE;
    return (Sight){play->replica.world,
                   aim_along(play->replica.world, play_ray(play), TOOL_REACH, flags),
                   {vec3_add(feet, vec3(-PLAYER_RADIUS, -PLAYER_RADIUS, 1)),
                    vec3_add(feet, vec3(PLAYER_RADIUS, PLAYER_RADIUS, player_height(&play->player)))}};
}

static Err use_tool(Play *play, Tool tool, Error *error)
{
    const Sight sight = play_sight(play);
    Edit edit = {0};
    const Err result = toolbox_use(&play->toolbox, tool, &sight, &edit, error);
    if (edit.steps.count > 0) {
        replica_send_edit(&play->replica, &edit);
        play->figure.reaching = 1;
    }
    edit_free(&edit);
    return result;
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

void play_advance(Play *play, int64_t now)
{
    Replica *replica = &play->replica;
    const float seconds = float_min((float)(now - play->now) / NS_PER_SECOND, 1);
    play->now = now;
    toasts_advance(&play->toasts, now);
    replica_receive(replica, &play->toasts, now);
    play->has_ended |= replica->failure.code != ERR_NONE;
    if (!replica->world)
        return;
    follow_player(play, seconds);
    send_input(play);

    const bool is_answered = replica_is_answered(replica);
    if (play->screen == SCREEN_LOADING) {
        play_open(play, SCREEN_PLAYING);
        toasts_note(&play->toasts, "joined: %" PRIu64 " bricks", world_brick_count(replica->world));
    } else if (play->screen == SCREEN_LEAVING) {
        if (replica->save_failure.code != ERR_NONE)
            play_open(play, SCREEN_SAVE_FAILED);
        else
            play->has_ended |= is_answered && !replica->has_unsaved_changes && !replica->is_saving;
    } else if (play->controls.held[ACTION_USE] && toolbox_tool(&play->toolbox) == TOOL_PAINTER &&
               is_answered) {
        use_tool(play, TOOL_PAINTER, NULL); // a stroke may cross the sky without complaint
    }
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

// Width is across the view and height is up, however the piece, or the grid that it would go on, is turned.
static Err resize_piece(const Play *play, Piece *piece, Dimension dimension, int steps, Error *error)
{
    const Sight sight = play_sight(play);
    const Quat grid =
        world_grid_pose(sight.world, sight.aim.is_on_something ? sight.aim.grid : GRID_MAIN).rotation;
    return piece_resize(piece, piece_axis_as_seen(piece, grid, play->controls.yaw, dimension), steps, error);
}

static Err shape_piece(Play *play, Action action, int value, Error *error)
{
    Piece *piece = toolbox_piece(&play->toolbox);
    if (!piece)
        return error_set(error, ERR_INVALID, "take a brick from the quickbar first");
    if (action == ACTION_ROTATE)
        piece_rotate(piece);
    else if (action == ACTION_REORIENT)
        piece_reorient(piece);
    else
        return resize_piece(play, piece, (Dimension)(action - ACTION_WIDTH), value, error);
    return ERR_NONE;
}

static Err build(Play *play, Action action, int value, Error *error)
{
    Toolbox *toolbox = &play->toolbox;
    switch (action) {
    case ACTION_USE:
    case ACTION_DELETE:
        return use_tool(play, action == ACTION_USE ? toolbox_tool(toolbox) : TOOL_HAMMER, error);
    case ACTION_PICK: {
        const Sight sight = play_sight(play);
        return toolbox_pick(toolbox, &sight, error);
    }
    case ACTION_SLOT:
    case ACTION_NEXT_SLOT:
        toolbox_select(toolbox, value + (action == ACTION_SLOT ? 0 : toolbox->selected));
        play->controls.held[ACTION_USE] = 0;
        return ERR_NONE;
    default:
        return shape_piece(play, action, value, error);
    }
}

static void toggle_screen(Play *play, Screen screen)
{
    if (play->screen == SCREEN_HELP && (screen == SCREEN_HELP || screen == SCREEN_PAUSE))
        play_open(play, play->screen_before_help);
    else if (screen == SCREEN_PAUSE)
        play_open(play, play->screen == SCREEN_PLAYING ? SCREEN_PAUSE : SCREEN_PLAYING);
    else
        play_open(play, play->screen == screen ? SCREEN_PLAYING : screen);
}

static void steer_menu(Play *play, int step, bool confirms)
{
    screens_run(play, (UiInput){0}, NULL); // counts the buttons of a screen that no frame has shown yet
    screens_run(play, (UiInput){.focus_step = step, .activated = confirms}, NULL);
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
    static const MessageKind requests[ACTION_COUNT] = {[ACTION_UNDO] = MESSAGE_UNDO,
                                                       [ACTION_REDO] = MESSAGE_REDO,
                                                       [ACTION_SAVE] = MESSAGE_SAVE,
                                                       [ACTION_RESPAWN] = MESSAGE_RESPAWN};
    static const Screen screens[ACTION_COUNT] = {[ACTION_MENU] = SCREEN_PAUSE,
                                                 [ACTION_HELP] = SCREEN_HELP,
                                                 [ACTION_BRICKS] = SCREEN_BRICKS,
                                                 [ACTION_COLORS] = SCREEN_COLORS};
    bool *const switches[ACTION_COUNT] = {[ACTION_FLY] = &play->controls.is_flying,
                                          [ACTION_VIEW] = &play->view.is_third_person,
                                          [ACTION_STATISTICS] = &play->shows_statistics,
                                          [ACTION_FULLSCREEN] = &play->wants_fullscreen};
    Error error;
    if (value >= 0)
        play->controls.held[action] |= 1U << value;
    if (requests[action])
        replica_ask(&play->replica, requests[action]);
    else if (screens[action])
        toggle_screen(play, screens[action]);
    else if (switches[action])
        *switches[action] = !*switches[action];
    else if (action == ACTION_HIDE)
        toggle_hud(play);
    else if (action == ACTION_SCREENSHOT)
        play->wants_screenshot = true;
    else if (action == ACTION_PAGE)
        play->page += play->screen == SCREEN_BRICKS ? value : 0;
    else if (action == ACTION_FOCUS || action == ACTION_CONFIRM)
        steer_menu(play, value, action == ACTION_CONFIRM);
    else if (binding_of(action)->group == GROUP_BUILDING && build(play, action, value, &error) != ERR_NONE)
        toasts_show(&play->toasts, TONE_BAD, "%s", error.message);
    send_input(play);
}

void play_release(Play *play, Action action, int value)
{
    if (value >= 0)
        play->controls.held[action] &= ~(1U << value);
    send_input(play);
}

void play_turn(Play *play, float right, float up)
{
    play->controls.yaw = remainderf(play->controls.yaw + right, 2 * PI);
    play->controls.pitch = float_clamp(play->controls.pitch + up, -MAX_PITCH, MAX_PITCH);
}

#include "rig.h"

#include "base/text.h"
#include "client/window.h"
#include "platform/clock.h"

#include <SDL3/SDL.h>
#include <string.h>

static Rig *open_rig(World *world)
{
    Rig *rig = NEW(Rig);
    rig->folder = scratch_create();
    setenv("XDG_DATA_HOME", rig->folder, 1);
    SDL_SetHintWithPriority(SDL_HINT_VIDEO_DRIVER, "dummy",
                            SDL_HINT_OVERRIDE); // which has a clipboard of its own
    assert_true(SDL_Init(SDL_INIT_VIDEO));
    rig->save_path = text_format("%s/worlds/rig.brdb", rig->folder);
    rig->now = 1000 * NS_PER_SECOND;
    Settings settings = settings_default();
    settings.autosave_seconds = 0;
    assert_ok(
        server_create(world, rig->save_path, &(ServerOptions){.settings = &settings}, &rig->server, &error));
    assert_ok(play_init(&rig->play, NULL, &error));
    rig->play.width = 1280;
    rig->play.height = 720;
    return rig;
}

static Rig *arrive(Rig *rig, Link *link, int ticks)
{
    rig->play.replica = replica_start(link, (Hello){.name = "Tester"}, NULL);
    rig_run(rig, ticks);
    assert_int_equal(rig->play.screen, SCREEN_PLAYING);
    return rig;
}

Rig *rig_start(World *world)
{
    Rig *rig = open_rig(world);
    return arrive(rig, server_connect(rig->server, (Uuid){{1, 2, 3, 4}}), 60);
}

Rig *rig_join(World *world, int round_trip_ms)
{
    Rig *rig = open_rig(world);
    rig->net = simnet_create((SimLink){.delay_ms = round_trip_ms / 2}, 1);
    assert_ok(listener_open(&(ListenerOptions){.bind = "127.0.0.1", .keys = key_pair_from_seed(0)},
                            &rig->listener, &error));
    const DialerOptions options = {.address = {"127.0.0.1", listener_port(rig->listener)},
                                   .keys = key_pair_from_seed(1)};
    Pipe *pipe = NULL;
    assert_ok(dialer_open(&options, &rig->dialer, &pipe, &error));
    return arrive(rig, link_create(pipe, FROM_CLIENT, true), 300);
}

Rig *rig_start_as(void **state, World *world)
{
    if (!*state)
        return rig_start(world);
    Rig *rig = rig_join(world, *(const int *)*state);
    server_command(rig->server, "grantrole Admin Tester"); // so that the world's bricks are theirs to change
    rig_run(rig, 20);
    assert_true(replica_may(&rig->play.replica, PERMISSION_IGNORE_QUOTAS));
    return rig;
}

void rig_stop(Rig *rig)
{
    assert_int_equal(world_content_hash(rig->play.replica.world, NULL),
                     world_content_hash(server_world(rig->server), NULL));
    assert_ok(server_close(rig->server, NULL, &error));
    play_free(&rig->play);
    if (rig->net) {
        dialer_close(rig->dialer);
        listener_close(rig->listener);
        simnet_destroy(rig->net);
    }
    window_close(&(Window){0});
    shot_free(&rig->shot);
    array_free(&rig->events);
    scratch_remove(rig->folder);
    free(rig->save_path);
    free(rig);
}

static void carry_packets(Rig *rig, int64_t nanoseconds)
{
    if (!rig->net)
        return;
    dialer_pump(rig->dialer, simnet_now(rig->net));
    simnet_advance(rig->net, nanoseconds);
    listener_pump(rig->listener, simnet_now(rig->net));
    Pipe *pipe;
    for (Peer peer; listener_accept(rig->listener, &pipe, &peer);)
        server_accept(rig->server, pipe, peer);
}

void rig_run(Rig *rig, int ticks)
{
    for (int i = 0; i < ticks; i++) {
        for (size_t at = 0; at < rig->events.count; at++)
            play_handle_event(&rig->play, &rig->events.items[at]);
        rig->events.count = 0;
        carry_packets(rig, NS_PER_SECOND / TICKS_PER_SECOND);
        server_tick(rig->server);
        carry_packets(rig, 0);
        server_wait_for_save(rig->server);
        rig->now += NS_PER_SECOND / TICKS_PER_SECOND;
        play_advance(&rig->play, rig->now);
    }
}

void rig_settle(Rig *rig)
{
    for (int i = 0; rig->events.count > 0 || rig->play.building.waiting.count > 0 ||
                    !replica_is_answered(&rig->play.replica);
         i++) {
        assert_true(i < 1000);
        rig_run(rig, 1);
    }
    rig_run(rig, 3);
}

static void add_key(Rig *rig, SDL_Scancode scancode, SDL_Keymod modifiers, bool is_down)
{
    array_push(&rig->events, (SDL_Event){.key = {.type = is_down ? SDL_EVENT_KEY_DOWN : SDL_EVENT_KEY_UP,
                                                 .timestamp = (Uint64)rig->now,
                                                 .scancode = scancode,
                                                 .key = SDL_GetKeyFromScancode(scancode, SDL_KMOD_NONE, true),
                                                 .mod = modifiers}});
}

void rig_key(Rig *rig, SDL_Scancode scancode, bool is_down)
{
    add_key(rig, scancode, SDL_KMOD_NONE, is_down);
}

void rig_tap(Rig *rig, SDL_Scancode scancode, SDL_Keymod modifiers)
{
    add_key(rig, scancode, modifiers, true);
    add_key(rig, scancode, modifiers, false);
}

void rig_click(Rig *rig, uint8_t button, float x, float y)
{
    SDL_Event event = {.button = {.type = SDL_EVENT_MOUSE_BUTTON_DOWN, .button = button, .x = x, .y = y}};
    array_push(&rig->events, event);
    event.type = SDL_EVENT_MOUSE_BUTTON_UP;
    array_push(&rig->events, event);
}

void rig_turn(Rig *rig, float right, float down)
{
    array_push(&rig->events,
               (SDL_Event){.motion = {.type = SDL_EVENT_MOUSE_MOTION, .xrel = right, .yrel = down}});
}

bool rig_shows_toast(const Rig *rig, const char *words)
{
    for (int i = 0; i < rig->play.toasts.count; i++)
        if (strstr(rig->play.toasts.items[i].text, words))
            return true;
    return false;
}

void rig_look_at(Rig *rig, Vec3 point)
{
    Play *play = &rig->play;
    const Vec3 way = vec3_sub(point, play_ray(play).origin);
    play_turn(play, atan2f(way.y, way.x) - play->controls.yaw,
              atan2f(way.z, hypotf(way.x, way.y)) - play->controls.pitch);
}

void rig_button(Rig *rig, bool is_down)
{
    const SDL_EventType type = is_down ? SDL_EVENT_MOUSE_BUTTON_DOWN : SDL_EVENT_MOUSE_BUTTON_UP;
    array_push(&rig->events, (SDL_Event){.button = {.type = type, .button = SDL_BUTTON_LEFT}});
    rig_run(rig, 1);
}

void rig_drag_to(Rig *rig, Vec3 point)
{
    rig_look_at(rig, point);
    rig_run(rig, TICKS_PER_SECOND / 4);
}

void rig_type(Rig *rig, const char *text)
{
    array_push(&rig->events, (SDL_Event){.text = {.type = SDL_EVENT_TEXT_INPUT, .text = text}});
    rig_run(rig, 1);
}

void rig_press(Rig *rig, SDL_Scancode scancode, SDL_Keymod modifiers)
{
    rig_tap(rig, scancode, modifiers);
    add_key(rig, SDL_SCANCODE_UNKNOWN, SDL_KMOD_NONE, false); // the modifiers come up too
    rig_settle(rig);
}

void rig_use_at(Rig *rig, Vec3 point, SDL_Keymod modifiers)
{
    rig_look_at(rig, point);
    add_key(rig, SDL_SCANCODE_UNKNOWN, modifiers, false);
    rig_click(rig, SDL_BUTTON_LEFT, 0, 0);
    add_key(rig, SDL_SCANCODE_UNKNOWN, SDL_KMOD_NONE, false);
    rig_settle(rig);
}

typedef struct {
    const char *words;
    bool is_whole; // the line must be no more than that
    Rect found;    // the last one, which is drawn on top
} Search;

static void look_through(void *context, Rect rect, const char *text, bool is_shortened)
{
    (void)is_shortened;
    Search *search = context;
    if (search->is_whole ? strcmp(text, search->words) == 0 : strstr(text, search->words) != NULL)
        search->found = rect;
}

static Rect find_text(Rig *rig, Search search)
{
    rig->play.ui.reader = (UiReader){look_through, &search};
    shot_compose(&rig->shot, &rig->play);
    rig->play.ui.reader = (UiReader){0};
    return search.found;
}

void rig_choose(Rig *rig, const char *label)
{
    const Rect rect = find_text(rig, (Search){.words = label, .is_whole = true});
    if (rect.width == 0)
        fail_msg("the screen '%s' does not show '%s'", screen_name(rig->play.screen), label);
    const float scale = rig->play.ui.scale;
    rig_click(rig, SDL_BUTTON_LEFT, scale * (rect.x + rect.width / 2), scale * (rect.y + rect.height / 2));
    rig_settle(rig);
}

void rig_take_tool(Rig *rig, Tool tool)
{
    rig_press(rig, SDL_SCANCODE_Q, SDL_KMOD_NONE);
    while (rig->play.ui.focus != (int)tool)
        rig_press(rig, SDL_SCANCODE_DOWN, SDL_KMOD_NONE);
    rig_press(rig, SDL_SCANCODE_RETURN, SDL_KMOD_NONE);
    assert_int_equal(toolbox_tool(&rig->play.toolbox), tool);
}

void rig_fly_to(Rig *rig, Vec3 feet)
{
    char line[96];
    snprintf(line, sizeof line, "tp Tester %.0f %.0f %.0f", (double)feet.x, (double)feet.y, (double)feet.z);
    if (!rig->play.controls.is_flying)
        rig_tap(rig, SDL_SCANCODE_F, SDL_KMOD_NONE);
    rig_run(rig, 30);
    server_command(rig->server, line);
    rig_run(rig, 60);
    assert_true(vec3_length(vec3_sub(rig->play.player.position, feet)) < 1); // and they have not fallen
}

bool rig_shows_text(Rig *rig, const char *words)
{
    return find_text(rig, (Search){.words = words}).width > 0;
}

uint64_t rig_bricks(Rig *rig)
{
    rig_settle(rig);
    return world_brick_count(server_world(rig->server));
}

uint64_t rig_hash(Rig *rig)
{
    rig_settle(rig);
    return world_content_hash(server_world(rig->server), NULL);
}

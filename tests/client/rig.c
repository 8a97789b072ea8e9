#include "rig.h"

#include "base/text.h"
#include "platform/clock.h"

#include <string.h>

Rig *rig_start(World *world)
{
    Rig *rig = NEW(Rig);
    rig->folder = scratch_create();
    rig->save_path = text_format("%s/worlds/rig.brdb", rig->folder);
    rig->now = 1000 * NS_PER_SECOND;
    Settings settings = settings_default();
    settings.autosave_seconds = 0;
    assert_ok(
        server_create(world, rig->save_path, &(ServerOptions){.settings = &settings}, &rig->server, &error));
    assert_ok(play_init(&rig->play, NULL, &error));
    rig->play.width = 1280;
    rig->play.height = 720;
    rig->play.replica =
        replica_start(server_connect(rig->server, (Uuid){{1, 2, 3, 4}}), (Hello){.name = "Tester"}, NULL);
    rig_run(rig, 60);
    assert_int_equal(rig->play.screen, SCREEN_PLAYING);
    return rig;
}

void rig_stop(Rig *rig)
{
    assert_int_equal(world_content_hash(rig->play.replica.world, NULL),
                     world_content_hash(server_world(rig->server), NULL));
    assert_ok(server_close(rig->server, NULL, &error));
    play_free(&rig->play);
    shot_free(&rig->shot);
    array_free(&rig->events);
    scratch_remove(rig->folder);
    free(rig->save_path);
    free(rig);
}

void rig_run(Rig *rig, int ticks)
{
    for (int i = 0; i < ticks; i++) {
        for (size_t at = 0; at < rig->events.count; at++)
            play_handle_event(&rig->play, &rig->events.items[at]);
        rig->events.count = 0;
        server_tick(rig->server);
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

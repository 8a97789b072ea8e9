#include "client/client.h"

#include "base/text.h"
#include "base/words.h"
#include "client/language.h"
#include "client/sound_devices.h"
#include "client/stage.h"
#include "client/travel.h"
#include "client/x11.h"
#include "platform/clock.h"
#include "platform/file.h"

#include <inttypes.h>
#include <signal.h>
#include <time.h>

#define MILLISECOND (NS_PER_SECOND / 1000)
#define QUICK_LOAD_NS (150 * MILLISECOND)  // a file refused by then never shows a window
#define ALERT_NS NS_PER_SECOND             // after anything happens, look for changes at the display's rate
#define IDLE_WAIT_NS (100 * MILLISECOND)   // and from then on, this often
#define COMPANY_WAIT_NS (25 * MILLISECOND) // or this often, where others may change things
#define VOICE_WAIT_NS (4 * MILLISECOND)    // or this often, while anybody may be speaking

// Counts from one moment to another, for rates.
typedef struct {
    int64_t time;
    uint64_t frames, tick;
} Tally;

typedef struct {
    Jobs *jobs;
    Travel *travel;
    Window window;
    Stage *stage;
    SoundDevices sound;
    Tongue tongue;
    Play play;
    Shot shot;

    uint32_t greeted; // of the replica's welcomes
    bool is_pointer_captured, is_fullscreen, is_typing;

    bool is_drawing, needs_frame;
    uint64_t drawn_hash, frames;
    int64_t next_frame_at, active_at;
    char *screenshot_path; // of the frame being drawn
    Tally since_joining, since_last_rates;
} Client;

static void follow_typing(Client *client)
{
    Play *play = &client->play;
    SDL_Window *handle = client->window.handle;
    // Only then, or an input method would swallow the keys that walk.
    if (client->is_typing != play_is_typing(play)) {
        client->is_typing = !client->is_typing;
        (client->is_typing ? SDL_StartTextInput : SDL_StopTextInput)(handle);
        toasts_note(&play->toasts, "typing: %s", client->is_typing ? "on" : "off");
    }
    const float scale = play->ui.scale / play->pixel_density;
    const Rect caret = play->ui.caret;
    if (client->is_typing && play->ui.is_typing)
        SDL_SetTextInputArea(
            handle,
            &(SDL_Rect){(int)(caret.x * scale), (int)(caret.y * scale), 1, (int)(caret.height * scale)}, 0);
}

// Makes the window follow the game, and the game the window.
static void follow_window(Client *client)
{
    Play *play = &client->play;
    SDL_Window *handle = client->window.handle;
    SDL_GetWindowSizeInPixels(handle, &play->width, &play->height);
    play->pixel_density = SDL_GetWindowPixelDensity(handle);
    if (client->is_fullscreen != play->wants_fullscreen)
        SDL_SetWindowFullscreen(handle, client->is_fullscreen = play->wants_fullscreen);
    const bool wants_pointer = play->screen == SCREEN_PLAYING && SDL_GetKeyboardFocus() == handle;
    if (client->is_pointer_captured != wants_pointer) {
        // So that it comes back in the middle, where the pie of tools is.
        if (!wants_pointer && play->screen == SCREEN_TOOLS)
            SDL_WarpMouseInWindow(handle, (float)play->width / play->pixel_density / 2,
                                  (float)play->height / play->pixel_density / 2);
        SDL_SetWindowRelativeMouseMode(handle, client->is_pointer_captured = wants_pointer);
        toasts_note(&play->toasts, "pointer: %s", wants_pointer ? "captured" : "free");
    }
    follow_typing(client);
}

static void take_events(Client *client)
{
    Play *play = &client->play;
    SDL_Event polled, *event = &polled;
    while (!play->has_ended && !play->wish && SDL_PollEvent(event)) {
        // A pointer that only passes over the window must not turn the view.
        if (event->type == SDL_EVENT_MOUSE_MOTION && play->screen == SCREEN_PLAYING &&
            !client->is_pointer_captured)
            continue;
        play_handle_event(play, event);
        window_follow_gamepads(event);
        client->active_at = play->now;
        // The desktop may have done this without being asked.
        if (event->type == SDL_EVENT_WINDOW_ENTER_FULLSCREEN ||
            event->type == SDL_EVENT_WINDOW_LEAVE_FULLSCREEN)
            client->is_fullscreen = play->wants_fullscreen = event->type == SDL_EVENT_WINDOW_ENTER_FULLSCREEN;
        client->needs_frame |= event->type == SDL_EVENT_WINDOW_EXPOSED;
    }
}

// A free name in the user's folder, from the date and time. NULL after saying why there is none.
static char *name_screenshot(Play *play)
{
    char *folder = user_data_path("screenshots"), *path = NULL, stamp[32];
    const time_t now = (time_t)clock_unix_seconds();
    struct tm parts;
    strftime(stamp, sizeof stamp, "%Y-%m-%d_%H-%M-%S", localtime_r(&now, &parts));
    Error error;
    if (folder_make(folder, &error) == ERR_NONE)
        path = text_format("%s/%s.%s", folder, stamp, play->wants_hdr ? "hdr" : "png");
    else
        toasts_show(&play->toasts, TONE_BAD, _("no screenshot: %s: %s"), folder, error.message);
    for (int copy = 2; path && file_exists(path); copy++) {
        free(path);
        path = text_format("%s/%s_%d.%s", folder, stamp, copy, play->wants_hdr ? "hdr" : "png");
    }
    free(folder);
    return path;
}

static void finish_frame(Client *client, const FrameReport *report)
{
    Play *play = &client->play;
    if (!client->shot.is_world_covered)
        play_note_frame(play, &report->stats);
    play->statistics.frame_milliseconds = (float)report->duration / MILLISECOND;
    client->frames++;
    if (report->photo_samples != play->photographing.samples && report->photo_samples)
        toasts_note(&play->toasts, "photo: %d samples", report->photo_samples);
    play->photographing.samples = report->photo_samples;
    play->photographing.failure = report->photo_failure;
    client->needs_frame |= !client->shot.is_world_covered && !report->stats.is_settled;
    if (report->screenshot_failure.code != ERR_NONE)
        toasts_show(&play->toasts, TONE_BAD, _("no screenshot: %s"), report->screenshot_failure.message);
    else if (client->screenshot_path)
        toasts_show(&play->toasts, TONE_GOOD, _("screenshot saved to %s"), client->screenshot_path);
    free(client->screenshot_path);
    client->screenshot_path = NULL;
}

static void start_frame(Client *client)
{
    Play *play = &client->play;
    // A little under the period, so that where the display sets the pace this never gets in its way.
    const int64_t period = window_refresh_period(&client->window) * 49 / 50;
    client->next_frame_at = SDL_max(client->next_frame_at + period, play->now);
    shot_compose(&client->shot, play);
    if (client->shot.hash == client->drawn_hash && !client->needs_frame && !icons_are_wanted(&play->icons) &&
        !play->wants_screenshot && !play->shows_statistics && !stage_has_news(client->stage)) {
        client->next_frame_at = play->now + period;
        return;
    }
    client->needs_frame = icons_are_wanted(&play->icons);
    client->screenshot_path = play->wants_screenshot ? name_screenshot(play) : NULL;
    play->wants_screenshot = false;
    client->drawn_hash = client->shot.hash;
    client->active_at = play->now;
    client->is_drawing = true;
    stage_show(client->stage, play, &client->shot, client->screenshot_path);
}

static Tally tally(const Client *client)
{
    const Movement *movement = client->play.replica.movement;
    return (Tally){client->play.now, client->frames, movement ? movement_server_tick(movement) : 0};
}

static void greet(Client *client)
{
    const Replica *replica = &client->play.replica;
    client->greeted = replica->welcomes;
    char *title = replica->world ? text_format("%s - Brickyard", replica->title) : text_copy("Brickyard");
    text_make_printable(title);
    SDL_SetWindowTitle(client->window.handle, title);
    free(title);
    client->since_joining = client->since_last_rates = tally(client);
}

static void measure_rates(Client *client)
{
    const Tally before = client->since_last_rates, now = tally(client);
    const float seconds = (float)(now.time - before.time) / NS_PER_SECOND;
    if (seconds < 2)
        return;
    client->play.statistics.frames_per_second = (float)(now.frames - before.frames) / seconds;
    client->play.statistics.updates_per_second = (float)(now.tick - before.tick) / seconds;
    client->since_last_rates = now;
}

static void sleep_until_needed(const Client *client, bool can_draw)
{
    const int64_t now = clock_now();
    if (client->play.wish || client->play.replica.is_behind)
        return;
    // While a slow frame is drawn, the view must still keep up with the player, for the next click's sake.
    int64_t wait = client->is_drawing ? NS_PER_SECOND / TICKS_PER_SECOND : client->next_frame_at - now;
    const bool has_company = client->play.trip.is_remote || client->play.hosting.port;
    if (!client->is_drawing && (!can_draw || now - client->active_at > ALERT_NS))
        wait = has_company ? COMPANY_WAIT_NS : IDLE_WAIT_NS;
    if (voice_chat_is_busy(&client->play))
        wait = SDL_min(wait, VOICE_WAIT_NS);
    if (wait > 0)
        SDL_WaitEventTimeout(NULL, (Sint32)((wait + MILLISECOND - 1) / MILLISECOND));
}

static Err run(Client *client, Error *error)
{
    Play *play = &client->play;
    while (!play->has_ended) {
        play_advance(play, clock_now());
        TRY(travel_advance(client->travel, play, error));
        if (client->greeted != play->replica.welcomes)
            greet(client);
        take_events(client);
        follow_window(client);
        language_follow(&client->tongue, play->preferences.texts[TEXT_LANGUAGE].text);
        sound_devices_follow(&client->sound, play);
        measure_rates(client);

        FrameReport report;
        if (client->is_drawing && stage_is_free(client->stage, &report)) {
            client->is_drawing = false;
            finish_frame(client, &report);
        }
        const bool can_draw = window_can_be_seen(&client->window) && play->width > 0 && play->height > 0;
        if (can_draw && !client->is_drawing && play->now >= client->next_frame_at && !play->has_ended)
            start_frame(client);
        sleep_until_needed(client, can_draw);
    }
    const Tally first = client->since_joining, last = tally(client);
    toasts_note(&play->toasts, "played %.2f s: %" PRIu64 " updates, %" PRIu64 " frames",
                (double)(last.time - first.time) / NS_PER_SECOND, last.tick - first.tick,
                last.frames - first.frames);
    return ERR_NONE;
}

static void save_and_exit(void *display, void *travel)
{
    (void)display;
    Error outcome;
    travel_rescue(travel, &outcome);
    fprintf(stderr, "brickyard: the display has gone; %s\n", outcome.message);
    _Exit(EXIT_FAILURE); // exit() would take the graphics driver apart under the thread that draws
}

static Err load_until(Client *client, int64_t deadline, Error *error)
{
    while (!client->play.replica.link && clock_now() < deadline) {
        TRY(travel_advance(client->travel, &client->play, error));
        clock_sleep_until(clock_now() + 5 * MILLISECOND);
    }
    return ERR_NONE;
}

static Err open_and_run(Client *client, const ClientOptions *options, Error *error)
{
    Play *play = &client->play;
    TRY(play_init(play, options->log, error));
    play_advance(play, clock_now());
    play_load_preferences(play);
    language_follow(&client->tongue, play->preferences.texts[TEXT_LANGUAGE].text);
    play->hosting.bind = options->bind;
    play->joining.search_target = options->search_target;
    play->wish =
        options->server ? WISH_JOIN : (options->path || options->is_fresh ? WISH_GO_HOME : WISH_MENU);
    if (options->server)
        play->trip = (Trip){.address = *options->server, .hello = options->hello};
    // Anything else waits for the window, because starting anew puts the old world aside.
    if (options->path)
        TRY(load_until(client, clock_now() + QUICK_LOAD_NS, error));

    client->is_fullscreen = play->wants_fullscreen |= options->is_fullscreen;
    Error cause;
    if (window_open(&client->window, options->width, options->height, client->is_fullscreen, &cause) !=
        ERR_NONE) {
        if (options->path) // what is wrong with the file matters more
            TRY(load_until(client, INT64_MAX, error));
        return error_set(error, cause.code, "%s", cause.message);
    }
    x11_on_loss(client->window.handle, save_and_exit, client->travel);
    TRY(stage_open(&client->window, client->jobs, &client->stage, error));
    play->preferences.driver_preset = stage_preset(client->stage);
    client->since_joining = client->since_last_rates = tally(client);
    return run(client, error);
}

// SDL turns SIGTERM and SIGINT into an event. Losing the terminal should save just as they do.
static void quit_on_hangup(int number)
{
    (void)number;
    raise(SIGTERM);
}

Err client_play(const ClientOptions *options, char **saved_to, Error *error)
{
    if (signal(SIGHUP, quit_on_hangup) == SIG_IGN)
        signal(SIGHUP, SIG_IGN);
    *saved_to = NULL;
    const Tongue tongue = language_start();
    audio_start_quietly();
    Client *client = NEW(Client);
    client->tongue = tongue;
    client->jobs = jobs_create(0);
    client->travel = travel_create(client->jobs, options->path, options->is_fresh);
    Err result = open_and_run(client, options, error);

    // Saving comes first, while a second signal still does no harm.
    Error save_failure;
    if (travel_finish(client->travel, &client->play, saved_to, &save_failure) != ERR_NONE)
        result = error_set(error, save_failure.code, "%s", save_failure.message);
    sound_devices_close(&client->sound);
    if (client->stage)
        stage_close(client->stage);
    if (client->window.handle)
        window_close(&client->window);
    travel_destroy(client->travel);
    shot_free(&client->shot);
    play_free(&client->play);
    jobs_destroy(client->jobs);
    free(client->screenshot_path);
    free(client);
    return result;
}

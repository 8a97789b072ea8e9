#include "client/travel.h"

#include "base/text.h"
#include "base/words.h"
#include "client/host.h"
#include "client/server_cache.h"
#include "game/starter.h"
#include "net/dialer_thread.h"
#include "net/known_servers.h"
#include "platform/file.h"
#include "platform/thread.h"
#include "server/keeping/places.h"

#include <string.h>

struct Travel {
    Jobs *jobs;
    char *home;
    bool is_fresh, was_home_saved;
    int trips;         // that were begun; going to the menu counts
    char *former_home; // while another is being opened
    char *scratch;     // the file that is open instead of their home, or NULL

    Mutex *mutex; // held to change `host`, for travel_rescue()'s sake
    Host *host;

    DialerThread *dialer;
    Pipe *pipe; // until the handshake has ended
    bool is_key_known;
};

Travel *travel_create(Jobs *jobs, const char *home, bool is_fresh)
{
    Travel *travel = NEW(Travel);
    *travel = (Travel){
        .jobs = jobs, .home = home ? text_copy(home) : NULL, .is_fresh = is_fresh, .mutex = mutex_create()};
    return travel;
}

static Err close_home(Travel *travel, Error *error)
{
    char *saved_to = NULL;
    mutex_lock(travel->mutex);
    const Err result = host_stop(travel->host, &saved_to, error);
    host_destroy(travel->host);
    travel->host = NULL;
    mutex_unlock(travel->mutex);
    if (travel->scratch) {
        char *folder = path_folder(travel->scratch);
        folder_remove(folder);
        free(folder);
        free(saved_to);
        free(travel->scratch);
        travel->scratch = NULL;
    } else if (saved_to) { // which for another program's file is a copy
        char *last = last_world_recall();
        if (last && travel->home && strcmp(last, travel->home) == 0 && strcmp(last, saved_to) != 0)
            last_world_remember(saved_to);
        free(last);
        free(travel->home);
        travel->home = saved_to;
        travel->was_home_saved = true;
    }
    return result;
}

static Err depart(Travel *travel, Play *play, Error *error)
{
    // The server reads what is left in the link before it saves.
    const Err result = travel->host ? close_home(travel, error) : ERR_NONE;
    play_disconnect(play);
    if (travel->pipe)
        pipe_close(travel->pipe, NULL);
    dialer_thread_stop(travel->dialer);
    travel->pipe = NULL;
    travel->dialer = NULL;
    play->hosting.port = 0;
    play->trip.is_scratch = false;
    return result;
}

Err travel_finish(Travel *travel, Play *play, char **saved_to, Error *error)
{
    const Err result = depart(travel, play, error);
    *saved_to = travel->was_home_saved ? text_copy(travel->home) : NULL;
    return result;
}

void travel_destroy(Travel *travel)
{
    mutex_destroy(travel->mutex);
    free(travel->former_home);
    free(travel->home);
    free(travel);
}

void travel_rescue(Travel *travel, Error *outcome)
{
    mutex_lock(travel->mutex); // for good
    if (!travel->host)
        error_record(outcome, ERR_NONE, "the server keeps what you built");
    else if (host_stop(travel->host, NULL, outcome) == ERR_NONE)
        error_record(outcome, ERR_NONE, "your world is saved");
}

static void name_home(const Travel *travel, Play *play)
{
    snprintf(play->trip.place, sizeof play->trip.place, "%s",
             travel->home ? path_file_name(travel->home) : _("your world"));
}

static void start_home(Travel *travel, Play *play)
{
    name_home(travel, play);
    mutex_lock(travel->mutex);
    travel->host = host_start(travel->scratch ? travel->scratch : travel->home,
                              (ServerOptions){.jobs = travel->jobs, .fresh_starter = travel->is_fresh});
    mutex_unlock(travel->mutex);
    travel->is_fresh = false;
    play->loaded = 0;
    play_open(play, SCREEN_LOADING);
}

static Err enter_home(Travel *travel, Play *play, Error *error)
{
    Link *link;
    const char *title;
    TRY(host_connect(travel->host, &link, &title, error));
    play->replica = replica_start(link, local_hello(), NULL);
    if (travel->former_home)
        last_world_remember(travel->home);
    free(travel->former_home);
    travel->former_home = NULL;
    if (host_warning(travel->host))
        toasts_show(&play->toasts, TONE_BAD, "%s", host_warning(travel->host));
    return ERR_NONE;
}

static Err dial(Travel *travel, Play *play, Error *error)
{
    Trip *trip = &play->trip;
    DialerOptions options = {.address = trip->address};
    snprintf(trip->place, sizeof trip->place, "%.259s", address_text(&trip->address).text);
    play_open(play, SCREEN_CONNECTING);
    TRY(local_keys(&options.keys, error));
    TRY(known_server_find(&trip->address, &options.has_expected_key, &options.expected_key, error));
    travel->is_key_known = options.has_expected_key;
    trip->known_key = options.expected_key;
    return dialer_thread_start(&options, &travel->dialer, &travel->pipe, error);
}

// The hello waits for this, since the folder of kept chunks goes by the server's key.
static void finish_handshake(Travel *travel, Play *play, DialerStatus status)
{
    Trip *trip = &play->trip;
    const bool is_connected = status.state == DIALER_CONNECTED;
    trip->has_key_changed = status.state == DIALER_KEY_CHANGED;
    trip->server_key = status.server_key;
    Error error;
    if (is_connected && !travel->is_key_known) {
        if (known_server_remember(&trip->address, &status.server_key, &error) == ERR_NONE)
            toasts_note(&play->toasts, "remembered the key %s", key_fingerprint(&status.server_key).text);
        else
            toasts_show(&play->toasts, TONE_BAD, _("the server's key is not remembered: %s"), error.message);
    }
    char *cache = is_connected ? server_cache_open(&status.server_key) : NULL;
    play->replica = replica_start(link_create(travel->pipe, FROM_CLIENT, true), trip->hello, cache);
    travel->pipe = NULL;
    free(cache);
}

static Err set_out(Travel *travel, Play *play, Wish wish, Error *error)
{
    Trip *trip = &play->trip;
    Error unsaved;
    if (depart(travel, play, &unsaved) != ERR_NONE) // the player has been asked
        toasts_show(&play->toasts, TONE_BAD, "%s", unsaved.message);
    travel->trips++;
    world_destroy(play->backdrop);
    play->backdrop = wish == WISH_MENU ? starter_world_create(travel->jobs) : NULL;
    play->replica.is_all_changed = true;
    trip->is_remote = wish == WISH_JOIN || wish == WISH_TRUST_AND_JOIN;
    trip->has_key_changed = trip->has_arrived = false;
    if (wish == WISH_TRUST_AND_JOIN)
        TRY(known_server_remember(&trip->address, &trip->server_key, error));
    if (trip->is_remote)
        return dial(travel, play, error);
    trip->is_scratch = wish == WISH_PREVIEW;
    travel->scratch = trip->is_scratch ? text_copy(trip->file) : NULL;
    if (wish != WISH_OPEN)
        *trip->file = 0;
    if (wish == WISH_MENU) {
        travel->home = travel->home ? travel->home : last_world_recall();
        name_home(travel, play);
        play_open(play, SCREEN_MAIN);
        return ERR_NONE;
    }
    if (wish == WISH_OPEN) {
        free(travel->former_home);
        travel->former_home = travel->home ? travel->home : text_copy("");
        travel->home = text_copy(trip->file);
        travel->was_home_saved = false;
    }
    start_home(travel, play);
    return ERR_NONE;
}

static void open_to_others(Travel *travel, Play *play)
{
    Hosting *hosting = &play->hosting;
    hosting->problem = (Error){0};
    if (host_open_to_others(travel->host, &hosting->settings, hosting->bind, hosting->wished_port,
                            &hosting->problem) != ERR_NONE) {
        toasts_note(&play->toasts, "not hosting: %s", hosting->problem.message);
        return;
    }
    hosting_note_start(hosting, host_port(travel->host), host_fingerprint(travel->host));
    toasts_show(&play->toasts, TONE_GOOD, _("hosting on port %u"), hosting->port);
}

static Err grant(Travel *travel, Play *play, Wish wish, Error *error)
{
    if (wish >= WISH_MENU && wish <= WISH_TRUST_AND_JOIN)
        return set_out(travel, play, wish, error);
    if (wish == WISH_CANCEL)
        return depart(travel, play, error);
    if (wish == WISH_HOST && travel->host) {
        open_to_others(travel, play);
    } else if (wish == WISH_STOP_HOSTING && travel->host) {
        host_close_to_others(travel->host);
        play->hosting.port = 0;
        toasts_show(&play->toasts, TONE_PLAIN, _("your world is closed to others"));
    }
    return ERR_NONE;
}

static Err go_on(Travel *travel, Play *play, Error *error)
{
    const Wish wish = play->wish;
    play->wish = WISH_NONE;
    TRY(grant(travel, play, wish, error));
    if (travel->host && !play->replica.link && host_has_loaded(travel->host, &play->loaded))
        TRY(enter_home(travel, play, error));
    const DialerStatus status = travel->pipe ? dialer_thread_status(travel->dialer) : (DialerStatus){0};
    if (status.state != DIALER_CONNECTING)
        finish_handshake(travel, play, status);
    *error = play->replica.failure;
    return error->code;
}

// A refusal is only a sentence, so that is all there is to go by.
static bool asks_for_password(const Error *reason)
{
    return strstr(reason->message, "needs a password") || strstr(reason->message, "password is wrong");
}

Err travel_advance(Travel *travel, Play *play, Error *error)
{
    Trip *trip = &play->trip;
    Error reason = {0}, unsaved;
    if (go_on(travel, play, &reason) == ERR_NONE)
        return ERR_NONE;
    const bool is_first = travel->trips == 1 && !trip->has_arrived;
    const bool needs_password = !trip->has_arrived && trip->is_remote && asks_for_password(&reason) &&
                                !(is_first && *trip->hello.password);
    if (is_first && !needs_password && !trip->has_key_changed) {
        *error = reason;
        if (trip->is_remote)
            error_prefix(error, _("cannot join %s"), trip->place);
        return error->code;
    }
    if (depart(travel, play, &unsaved) != ERR_NONE)
        toasts_show(&play->toasts, TONE_BAD, "%s", unsaved.message);
    if (travel->former_home) { // the one that failed is no home to go back to
        free(travel->home);
        travel->home = *travel->former_home ? text_copy(travel->former_home) : NULL;
        free(travel->former_home);
        travel->former_home = NULL;
    }
    trip->failure = reason;
    toasts_note(&play->toasts, "disconnected: %s", reason.message);
    play_open(play, trip->has_key_changed ? SCREEN_KEY_CHANGED
                                          : (needs_password ? SCREEN_PASSWORD : SCREEN_DISCONNECTED));
    return ERR_NONE;
}

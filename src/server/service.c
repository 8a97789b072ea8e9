#include "server/service.h"

#include "base/integer.h"
#include "base/text.h"
#include "net/listener_thread.h"
#include "net/server_list.h"
#include "platform/clock.h"
#include "platform/pacer.h"
#include "server/settings_file.h"

#include <assert.h>
#include <string.h>

enum {
    LEAST_SEATS = 100, // a port cannot grow, so a small server starts with room to raise max_players
    SPARE_PEERS = 16,  // so that a full server can say so itself, and admit moderators
};

struct Service {
    ServerOptions options; // it owns `data_folder`, and `settings` points below
    Settings settings;     // the server's, as of the last step
    Server *server;
    ListenerThread *listener;
    int32_t seats; // the most players that the listener has room for
    KeyPair keys;  // the port's
    Announcer *announcer;
    GalleryUrl announced_to; // empty once it has been retired
    Pacer pacer;
    uint64_t steps;
};

Service *service_create(const ServerOptions *options)
{
    Service *service = NEW(Service);
    service->options = options ? *options : (ServerOptions){0};
    service->settings = service->options.settings ? *service->options.settings : settings_default();
    service->options.settings = &service->settings;
    if (service->options.data_folder)
        service->options.data_folder = text_copy(service->options.data_folder);
    service->options.cpu_clock = clock_thread_cpu;
    service->options.start_time = clock_unix_seconds();
    return service;
}

static Err begin_pacing(Service *service, Err result)
{
    service->pacer = pacer_start(TICKS_PER_SECOND, clock_now());
    return result;
}

Err service_load(Service *service, const char *path, Error *error)
{
    assert(!service->server);
    return begin_pacing(service, server_open(path, &service->options, &service->server, error));
}

Err service_adopt(Service *service, World *world, const char *save_path, Error *error)
{
    assert(!service->server);
    return begin_pacing(service, server_create(world, save_path, &service->options, &service->server, error));
}

Server *service_server(const Service *service)
{
    return service->server;
}

static void log_line(const Service *service, const char *topic, const char *line)
{
    if (service->options.log.write)
        service->options.log.write(service->options.log.context, topic, line);
}

// Settings

static void write_settings(const Service *service, const Settings *now)
{
    char *path = text_format("%s/" SETTINGS_FILE_NAME, service->options.data_folder);
    Error error;
    if (settings_write_changes(path, &service->settings, now, &error) != ERR_NONE) {
        error_prefix(&error, "the change will be forgotten when the server stops");
        log_line(service, "Settings", error.message);
    }
    free(path);
}

static bool is_same(const Settings *a, const Settings *b)
{
    for (size_t i = 0; i < setting_count(); i++)
        if (setting_differs(setting_at(i), a, b))
            return false;
    return true;
}

static void follow_settings(Service *service)
{
    const Settings *now = server_settings(service->server);
    if (is_same(&service->settings, now))
        return;
    if (service->listener && now->max_players != service->settings.max_players &&
        now->max_players > service->seats)
        log_line(service, "Settings", "the new max_players takes effect when hosting next starts");
    if (service->options.data_folder)
        write_settings(service, now);
    service->settings = *now;
}

// The port

static void log_for_listener(void *service, const char *line)
{
    log_line(service, "Net", line);
}

static ServerInfo describe(const Service *service, const Settings *settings)
{
    ServerInfo info = {.players = service->server ? (uint16_t)server_player_count(service->server) : 0,
                       .most_players = (uint16_t)settings->max_players,
                       .has_password = settings->password[0] != 0};
    size_t length = strnlen(settings->name, sizeof info.name - 1);
    while (length && (settings->name[length] & 0xc0) == 0x80) // not in the middle of a character
        length--;
    memcpy(info.name, settings->name, length);
    return info;
}

Err service_listen_with(Service *service, const Settings *settings, const char *bind, uint16_t port,
                        const KeyPair *keys, Error *error)
{
    assert(!service->listener);
    service->seats = int_max(settings->max_players, LEAST_SEATS);
    const ListenerOptions options = {
        .bind = bind,
        .port = port,
        .keys = *keys,
        .most_peers = (uint32_t)service->seats + SPARE_PEERS,
        .limits = {.peers_per_address = (uint32_t)settings->peers_per_address,
                   .connections_per_minute = (uint32_t)settings->connections_per_minute},
        .info = describe(service, settings),
        .is_unlisted = !settings->is_on_lan_list,
        .log = log_for_listener,
        .log_context = service,
    };
    ListenerThread *listener;
    TRY(listener_thread_start(&options, &listener, error));
    if (service->server) {
        server_set_settings(service->server, settings);
        follow_settings(service);
    }
    service->listener = listener;
    service->keys = *keys;
    return ERR_NONE;
}

Err service_listen(Service *service, const char *bind, uint16_t port, const KeyPair *keys, Error *error)
{
    const Settings settings = service->server ? *server_settings(service->server) : service->settings;
    return service_listen_with(service, &settings, bind, port, keys, error);
}

void service_stop_listening(Service *service)
{
    announcer_stop(service->announcer);
    service->announcer = NULL;
    listener_thread_stop(service->listener);
    service->listener = NULL;
}

uint16_t service_port(const Service *service)
{
    return service->listener ? listener_thread_port(service->listener) : 0;
}

int64_t service_port_cpu(const Service *service)
{
    return service->listener ? listener_thread_cpu(service->listener) : 0;
}

static void admit(Service *service)
{
    if (!service->listener)
        return;
    Pipe *pipe;
    Peer peer;
    while (listener_thread_accept(service->listener, &pipe, &peer))
        server_accept(service->server, pipe, peer);
}

// A change of gallery waits for the old entry to go, but holds up no tick.
static void follow_gallery(Service *service)
{
    GalleryUrl wished = {""};
    (void)!gallery_url_parse(service->settings.gallery, &wished, NULL);
    if (service->announcer && announcer_has_ended(service->announcer)) {
        announcer_stop(service->announcer);
        service->announcer = NULL;
    }
    if (!service->announcer && *wished.text) {
        service->announcer = announcer_start(service->announced_to = wished, &service->keys);
    } else if (service->announcer && strcmp(wished.text, service->announced_to.text) != 0) {
        announcer_retire(service->announcer);
        *service->announced_to.text = 0;
    }
}

static void announce(Service *service, const ServerInfo *info)
{
    follow_gallery(service);
    if (!service->announcer || !*service->announced_to.text)
        return;
    Announcement announcement = {.port = service_port(service),
                                 .players = info->players,
                                 .most_players = info->most_players,
                                 .has_password = info->has_password};
    memcpy(announcement.name, info->name, sizeof announcement.name);
    snprintf(announcement.mode, sizeof announcement.mode, "%s", server_mode_name(service->server));
    announcer_update(service->announcer, &announcement);
    Error news;
    if (!announcer_take_news(service->announcer, &news))
        return;
    char *line = news.code ? text_format("is not listed: %s", news.message)
                           : text_format("is listed at %s", service->announced_to.text);
    log_line(service, "Gallery", line);
    free(line);
}

static void transmit(Service *service)
{
    if (!service->listener)
        return;
    const ServerInfo info = describe(service, &service->settings);
    listener_thread_flush(service->listener, &info, service_deadline(service));
    if (service->steps % (TICKS_PER_SECOND / 2) == 0)
        announce(service, &info);
}

// Time

int service_take_due(Service *service)
{
    return pacer_take(&service->pacer, clock_now());
}

int64_t service_deadline(const Service *service)
{
    return pacer_deadline(&service->pacer);
}

void service_step(Service *service)
{
    // Every time: catching up makes ticks outrun the clock, which would then seem to go back.
    server_set_time(service->server, clock_unix_seconds());
    admit(service);
    server_tick(service->server);
    follow_settings(service);
    transmit(service);
    service->steps++;
}

uint64_t service_step_count(const Service *service)
{
    return service->steps;
}

Err service_close(Service *service, char **saved_to, Error *error)
{
    Err result = ERR_NONE;
    if (service->server) {
        follow_settings(service);
        admit(service);
        result = server_close(service->server, saved_to, error);
    } else if (saved_to) {
        *saved_to = NULL;
    }
    service_stop_listening(service);
    free((char *)service->options.data_folder);
    free(service);
    return result;
}

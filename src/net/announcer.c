#include "net/gallery_items.h"
#include "net/pipe.h"
#include "net/server_list.h"
#include "platform/clock.h"
#include "platform/thread.h"

#define RENEWAL_NS (60 * NS_PER_SECOND)
#define SOONEST_NS (5 * NS_PER_SECOND) // after a change

struct Announcer {
    GalleryUrl url;
    KeyPair keys;
    Thread *thread;
    atomic_bool is_retired, has_ended;
    Mutex *mutex; // for the rest
    Condition *changed;
    Announcement latest;
    bool has_changed, has_news, has_tried;
    Error outcome;
};

static Error announce(const Announcer *announcer, const Announcement *what)
{
    Error outcome = {0};
    // The gallery lists the address that this comes from, and games reach servers by IPv4.
    const GalleryLink link = {announcer->url, &announcer->keys, .is_cancelled = &announcer->is_retired,
                              .most_seconds = 20, .needs_ipv4 = true};
    (void)!gallery_ask(&link, "PUT", "/servers",
                       json_pack("{so so si si si sb si}", "name", json_of_printable(what->name), "mode",
                                 json_of_printable(what->mode), "port", what->port, "players", what->players,
                                 "max_players", what->most_players, "password", what->has_password,
                                 "protocol", PROTOCOL_VERSION),
                       NULL, &outcome);
    return outcome;
}

static void keep_listed(void *context)
{
    Announcer *announcer = context;
    int64_t last = clock_now() - SOONEST_NS;
    mutex_lock(announcer->mutex);
    while (!announcer->is_retired) {
        const int64_t due = last + (announcer->has_changed ? SOONEST_NS : RENEWAL_NS);
        if (clock_now() < due) {
            condition_wait_until(announcer->changed, announcer->mutex, due);
            continue;
        }
        const Announcement what = announcer->latest;
        announcer->has_changed = false;
        mutex_unlock(announcer->mutex);
        const Error outcome = announce(announcer, &what);
        last = clock_now();
        mutex_lock(announcer->mutex);
        announcer->has_news |=
            !announcer->has_tried || strcmp(outcome.message, announcer->outcome.message) != 0;
        announcer->has_tried = true;
        announcer->outcome = outcome;
    }
    mutex_unlock(announcer->mutex);
    if (announcer->has_tried) // if this fails, the entry expires
        (void)!gallery_ask(&(GalleryLink){announcer->url, &announcer->keys, .most_seconds = 2}, "DELETE",
                           "/servers", NULL, NULL, NULL);
    announcer->has_ended = true;
}

Announcer *announcer_start(GalleryUrl url, const KeyPair *keys)
{
    Announcer *announcer = NEW(Announcer);
    *announcer = (Announcer){url, *keys, .mutex = mutex_create(), .changed = condition_create()};
    announcer->thread = thread_start(keep_listed, announcer);
    return announcer;
}

void announcer_update(Announcer *announcer, const Announcement *announcement)
{
    mutex_lock(announcer->mutex);
    if (memcmp(announcement, &announcer->latest, sizeof *announcement) != 0) {
        announcer->latest = *announcement;
        announcer->has_changed = true;
        condition_wake_all(announcer->changed);
    }
    mutex_unlock(announcer->mutex);
}

bool announcer_take_news(Announcer *announcer, Error *out)
{
    mutex_lock(announcer->mutex);
    const bool has_news = announcer->has_news;
    if (has_news)
        *out = announcer->outcome;
    announcer->has_news = false;
    mutex_unlock(announcer->mutex);
    return has_news;
}

void announcer_retire(Announcer *announcer)
{
    mutex_lock(announcer->mutex);
    announcer->is_retired = true;
    condition_wake_all(announcer->changed);
    mutex_unlock(announcer->mutex);
}

bool announcer_has_ended(const Announcer *announcer)
{
    return announcer->has_ended;
}

void announcer_stop(Announcer *announcer)
{
    if (!announcer)
        return;
    announcer_retire(announcer);
    thread_join(announcer->thread);
    condition_destroy(announcer->changed);
    mutex_destroy(announcer->mutex);
    free(announcer);
}

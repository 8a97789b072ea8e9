// net/server_list.h: the servers that have announced themselves to a gallery.
#pragma once

#include "net/discovery.h"
#include "net/gallery_link.h"

enum { SERVER_LIST_MOST = 100 };

// It has no padding, so two can be compared as bytes.
typedef struct {
    char name[64], mode[64]; // the second is empty while they build freely
    int32_t port, players, most_players, has_password;
} Announcement;

typedef struct {
    FoundServer server;
    char mode[64];
    int ping; // milliseconds; negative: it has not answered
} ListedServer;
typedef ARRAY(ListedServer) ListedServers;

// Fetches the fullest, and knocks at each that can be joined. It waits up to a second for their answers.
MUST_USE Err server_list_fetch(const GalleryLink *link, ListedServers *out, Error *error);

// A thread that keeps a server on a gallery's list.
typedef struct Announcer Announcer;
Announcer *announcer_start(GalleryUrl url, const KeyPair *keys);
void announcer_update(Announcer *announcer,
                      const Announcement *announcement); // it never waits for the gallery
// True once after being listed, with ERR_NONE, and once after each new kind of failure.
bool announcer_take_news(Announcer *announcer, Error *out);
// It takes the server off the list, in two seconds at most. The first only begins that.
void announcer_retire(Announcer *announcer);
bool announcer_has_ended(const Announcer *announcer);
void announcer_stop(Announcer *announcer); // may be NULL

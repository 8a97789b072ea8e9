// client/gallery/chores.h: all waiting for a gallery, and all reading of what it sends, is done beside the
// game.
#pragma once

#include "formats/exhibit.h"
#include "net/gallery_items.h"
#include "net/server_list.h"
#include "platform/thread.h"
#include "render/picture.h"
#include "tools/prefab.h"

typedef struct Play Play;
typedef struct Chore Chore;

// A new chore cancels the one before it in its lane, but for the last two lanes.
typedef enum { LANE_PAGE, LANE_ITEM, LANE_TRANSFER, LANE_SERVERS, LANE_DEED, LANE_PICTURE } Lane;

struct Chore {
    Lane lane;
    Err (*work)(Chore *chore, Error *error);  // on a thread of its own
    void (*finish)(Play *play, Chore *chore); // on the game's, unless it was cancelled
    GalleryLink link;
    KeyPair keys;
    Error failure;

    // What those two are given and yield. The chore owns whatever is left in them.
    GalleryItem item;
    GalleryQuery query;
    GalleryPage page;
    GalleryComments comments;
    ListedServers servers;
    const char *method;
    char *path;
    json_t *body;
    Buffer file, thumbnail;
    Exhibit exhibit;
    Prefab *prefab;
    Picture picture;

    Thread *thread;
    _Atomic float fraction;
    atomic_bool is_cancelled, is_done;
};
typedef ARRAY(Chore *) Chores;

// Fill it in, and then start it. With no address set, or no keys to sign with, it fails without any work.
Chore *chore_create(const Play *play, Lane lane, Err (*work)(Chore *, Error *),
                    void (*finish)(Play *, Chore *));
void chore_sign(Chore *chore);
void chore_start(Chores *chores, Chore *chore); // takes it

void chores_advance(Chores *chores, Play *play);
void chores_cancel(Chores *chores, Lane lane);
int chores_in(const Chores *chores, Lane lane);         // that are not cancelled
float chores_fraction(const Chores *chores, Lane lane); // 1 if there is none
void chores_free(Chores *chores);                       // cancels them, and waits

// client/gallery/visit.h: what the player sees of a gallery, and does there. Nothing is sent before they open
// it.
#pragma once

#include "client/gallery/chores.h"
#include "client/save_files.h"
#include "ui/field.h"
#include "ui/list.h"

enum { GALLERY_COLUMNS = 6, GALLERY_ROWS = 2 };
typedef enum { SORT_HOT, SORT_TOP, SORT_NEW, SORT_OWN, SORT_COUNT } Sorting;

typedef struct {
    uint64_t key;
    Picture picture; // it has no pixels until they have come
} Thumbnail;

// What is about to be published.
typedef struct {
    GalleryItem former; // of which it is a new version; all zero: none
    ExhibitKind kind;
    SaveFiles sources;
    List list;
    Field title, description, tags;
    Exhibit exhibit;
    Buffer file, thumbnail; // the first is empty until it has been read
    bool has_own_title;     // so it no longer follows the choice
} Offering;

// All zero is fresh.
typedef struct {
    Chores chores;
    Error problem;
    ARRAY(Thumbnail) thumbnails;

    Field address, search;
    bool asks_address;
    int kind; // one more than a ExhibitKind; zero: all
    Sorting sorting;
    ARRAY(GalleryCursor) trail; // where each page up to this one begins
    GalleryPage page;

    KeyText own_key;
    GalleryItem item;
    GalleryComments comments;
    List comment_list;
    Field remark;
    bool asks_to_delete;
    char taken_mode[GALLERY_TITLE_BYTES + 16]; // the folder that this item has become
    GalleryItem previewed;                     // while they are on its scratch map
    Prefab *for_quickbar;                      // once they are in a world

    Offering offering;
    ListedServers servers;
    List server_list;

} Visit;

void visit_advance(Play *play);
void visit_free(Visit *visit);
bool visit_has_address(const Play *play);
MUST_USE Err visit_set_address(Play *play, const char *text, Error *error); // an empty one forgets it

void visit_search(Play *play); // from the first page
void visit_turn_page(Play *play, int step);
void visit_open_item(Play *play, const GalleryItem *item);
void visit_vote(Play *play, int vote);
void visit_comment(Play *play); // these two send the remark
void visit_report(Play *play);
void visit_delete_comment(Play *play, int64_t id);
void visit_delete_item(Play *play);
void visit_fetch_servers(Play *play);

// thumbnails.c. One that is missing is fetched for a later pass.
void thumbnail_show(Play *play, Rect square, const GalleryItem *item);
void thumbnail_show_png(Ui *ui, Rect square, Bytes png);
void thumbnails_free(Visit *visit);

// taking.c
void visit_take(Play *play);
void visit_preview(Play *play);

// offering.c
void offering_begin(Play *play, const GalleryItem *former); // may be NULL
void offering_list(Play *play, ExhibitKind kind);
void offering_choose(Play *play); // the one that its list has chosen
void offering_publish(Play *play);
void offering_free(Play *play);

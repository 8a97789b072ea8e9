// net/gallery_items.h: what a gallery holds, as its clients see it. Every text has been made one printable
// line.
#pragma once

#include "net/gallery_link.h"

// The lengths are bytes.
enum {
    GALLERY_FILE_BYTES = 32 << 20,
    GALLERY_PICTURE_BYTES = 512 << 10,
    GALLERY_TITLE_BYTES = 100,
    GALLERY_NAME_BYTES = 64,
    GALLERY_TEXT_BYTES = 1000, // of a description, a comment or a reason
    GALLERY_TAGS = 8,
    GALLERY_TAG_BYTES = 24,
    GALLERY_CURSOR_BYTES = 48,
};

typedef struct {
    char name[GALLERY_NAME_BYTES + 1];
    KeyText key;
} GalleryAuthor;

typedef struct {
    int64_t id, version, bytes, bricks, scripts, score, downloads, comments, updated_at;
    int64_t own_vote; // only from gallery_look_up(), with keys
    char kind[16], title[GALLERY_TITLE_BYTES + 1], description[GALLERY_TEXT_BYTES + 1];
    char tags[GALLERY_TAGS * (GALLERY_TAG_BYTES + 2)]; // with commas
    GalleryAuthor author;
    KeyText sha256;
    bool has_thumbnail;
} GalleryItem;

typedef struct {
    char text[GALLERY_CURSOR_BYTES]; // empty: the start, or no more
} GalleryCursor;

// Texts may be NULL.
typedef struct {
    const char *words, *kind, *tag, *author, *order;
    int count;
    GalleryCursor cursor;
} GalleryQuery;

typedef struct {
    ARRAY(GalleryItem) items;
    GalleryCursor next;
} GalleryPage;

// `out` starts all zero, and the caller frees its items even after a failure.
MUST_USE Err gallery_search(const GalleryLink *link, GalleryQuery query, GalleryPage *out, Error *error);
// Version zero is the latest.
MUST_USE Err gallery_look_up(const GalleryLink *link, int64_t id, int64_t version, GalleryItem *out,
                             Error *error);
// Refuses a file of another size or hash than the item says.
MUST_USE Err gallery_download(const GalleryLink *link, const GalleryItem *item, Buffer *out, Error *error);
MUST_USE Err gallery_thumbnail(const GalleryLink *link, const GalleryItem *item, Buffer *out, Error *error);

// Texts that are NULL are left out.
typedef struct {
    int64_t id; // of which it is a new version; zero: it is a new item
    const char *kind, *title, *description, *author;
    const char *tags; // with commas or blanks
    Bytes file, thumbnail;
} GalleryOffer;
MUST_USE Err gallery_publish(const GalleryLink *link, const GalleryOffer *offer, GalleryItem *out,
                             Error *error);

typedef struct {
    int64_t id;
    GalleryAuthor author;
    char text[GALLERY_TEXT_BYTES + 1];
} GalleryComment;
typedef ARRAY(GalleryComment) GalleryComments;
// Appends the latest hundred.
MUST_USE Err gallery_comments(const GalleryLink *link, int64_t id, GalleryComments *out, Error *error);

json_t *gallery_item_json(const GalleryItem *item);
// Of an answer. What is absent, or of another type, is empty or zero.
void answer_text(const json_t *object, const char *key, char *out, size_t room);
int64_t answer_number(const json_t *object, const char *key);
json_t *json_of_printable(const char *text); // NULL gives NULL

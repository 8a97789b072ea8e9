// net/gallery_link.h: requests to a gallery. Each waits for its answer, so a game makes them on other
// threads.
//
// A gallery is untrusted: an answer's size and time are bounded, and no redirection is followed.
#pragma once

#include "base/progress.h"
#include "net/signature.h"

#include <jansson.h>

#define GALLERY_API "/api/v1"

typedef struct {
    char text[128]; // such as https://example.org:8443, with no final slash
} GalleryUrl;
// As people type it: without a scheme it is https, or for this machine http. It looks nothing up.
MUST_USE Err gallery_url_parse(const char *text, GalleryUrl *out, Error *error);

// Only the first is needed.
typedef struct {
    GalleryUrl url;
    const KeyPair *keys; // that sign each request
    Progress progress;
    const atomic_bool *is_cancelled;
    int most_seconds; // zero: an hour, for as long as bytes keep coming
    bool needs_ipv4;
} GalleryLink;

// `path` follows GALLERY_API. It takes `body`. That and `out`, an object to json_decref(), may be NULL.
MUST_USE Err gallery_ask(const GalleryLink *link, const char *method, const char *path, json_t *body,
                         json_t **out, Error *error);
// `out` starts empty, and is so after a failure.
MUST_USE Err gallery_fetch(const GalleryLink *link, const char *path, size_t most, Buffer *out, Error *error);

char *url_escaped(const char *text); // the caller frees it

// gallery/gallery.h: the sharing service. It answers on threads of its own until it is stopped.
#pragma once

#include "base/error.h"

#include <stdbool.h>
#include <stdint.h>

// The texts must outlive the gallery.
typedef struct {
    const char *database;   // as for gallery/database.h
    const char *bind;       // an IPv4 or IPv6 address
    uint16_t port;          // zero: any that is free
    const char *moderators; // their keys, in lower case, with anything between; may be NULL
    const char *host;       // the only one for which writes may be signed; NULL: any
    bool is_behind_proxy;   // whose X-Forwarded-For tells where a request is from
    int patience_seconds;
    const char *checker;           // the program that, given --check KIND FILE, calls inspection_main()
    void (*log)(const char *line); // a printable one, from any thread
} GalleryOptions;

typedef struct Gallery Gallery;

MUST_USE Err gallery_start(const GalleryOptions *options, Gallery **out, Error *error);
uint16_t gallery_port(const Gallery *gallery);
void gallery_stop(Gallery *gallery);

// The child process that reads an upload. Returns its exit status.
int inspection_main(const char *kind, const char *path);

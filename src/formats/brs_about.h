// formats/brs_about.h: what a .brs says about itself, kept in a world as the newer formats keep it.
#pragma once

#include "world/about.h"
#include "world/catalog.h"

typedef enum { BRS_PREVIEW_NONE, BRS_PREVIEW_PNG, BRS_PREVIEW_JPEG, BRS_PREVIEW_KIND_COUNT } BrsPreview;

// It owns its texts, which may be NULL, and borrows the picture.
typedef struct {
    char *map, *author, *description;
    Uuid author_id;
    uint64_t saved_at; // ticks of 100 ns since the year 1, UTC; zero: unknown
    BrsPreview preview_kind;
    Bytes preview;
} BrsAbout;

void brs_about_store(const BrsAbout *from, About *to);
BrsAbout brs_about_fetch(const About *from);
void brs_about_free(BrsAbout *about);

// How many of the world's carried files hold something that a .brs has no place for.
size_t brs_about_count_dropped(const About *about);

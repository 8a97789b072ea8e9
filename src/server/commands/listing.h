// server/commands/listing.h: answers with a list, on as few lines as read well.
#pragma once

#include "server/commands/command.h"

// Set the first two, and leave the rest zero.
typedef struct {
    const Call *call;
    const char *title;
    char line[256];
    size_t count;
} Listing;

void listing_add(Listing *listing, const char *format, ...) PRINTF_LIKE(2, 3);
void listing_end(Listing *listing, const char *if_empty); // NULL: an empty one is not shown

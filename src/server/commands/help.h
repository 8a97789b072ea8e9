// server/commands/help.h: what to tell someone who does not know a command.
#pragma once

#include "server/commands/command.h"

// Records that the line starts with no command's name, and which of the caller's commands comes closest.
void help_with_unknown(const Call *call, const char *line, Error *error);

// Answers with a list, on as few lines as read well.
typedef struct {
    const Call *call;
    const char *title;
    char line[256];
    size_t count;
} Listing;

void listing_add(Listing *listing, const char *format, ...) PRINTF_LIKE(2, 3);
void listing_end(Listing *listing, const char *if_empty); // NULL: an empty one is not shown

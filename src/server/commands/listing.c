#include "server/commands/listing.h"

#include <stdarg.h>
#include <stdio.h>

enum { LISTING_MOST = 200 };

static void listing_flush(Listing *listing)
{
    call_answer(listing->call, "%s: %s", listing->title, listing->line);
    listing->line[0] = 0;
}

void listing_add(Listing *listing, const char *format, ...)
{
    if (++listing->count > LISTING_MOST)
        return;
    char item[sizeof listing->line - 2];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(item, sizeof item, format, arguments);
    va_end(arguments);
    if (strlen(listing->line) + strlen(item) >= sizeof item)
        listing_flush(listing);
    const size_t length = strlen(listing->line);
    snprintf(listing->line + length, sizeof listing->line - length, "%s%s", length ? ", " : "", item);
}

void listing_end(Listing *listing, const char *if_empty)
{
    if (listing->count)
        listing_flush(listing);
    else if (if_empty)
        call_answer(listing->call, "%s: %s", listing->title, if_empty);
    if (listing->count > LISTING_MOST)
        call_answer(listing->call, "and %zu more", listing->count - LISTING_MOST);
}

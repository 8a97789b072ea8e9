// net/transport/lookup.h: finds a host's IPv4 address in the background, since a resolver may take many
// seconds.
#pragma once

#include <stdint.h>

typedef struct Lookup Lookup;

typedef enum { LOOKUP_WAITING, LOOKUP_FOUND, LOOKUP_FAILED } LookupResult;

Lookup *lookup_start(const char *name); // a number is found at once, with no thread
LookupResult lookup_result(const Lookup *lookup, uint32_t *host);
void lookup_release(Lookup *lookup); // does not wait. May be NULL

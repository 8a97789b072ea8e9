// server/player_name.h: what a player may be called, and when two names could be taken for each other.
#pragma once

#include "net/company.h"

typedef struct {
    Uuid id;
    char name[NAME_MAX_BYTES + 1];
} Named;

// Trimmed, with single plain spaces, nothing invisible, and none of the marks that divide a log line or a
// command. It may come out empty.
void name_clean(const char *wanted, char out[NAME_MAX_BYTES + 1]);
// Cuts the name, between characters, so that the suffix fits after it.
void name_with_suffix(const char *name, const char *suffix, char out[NAME_MAX_BYTES + 1]);

// The same for names that differ only in letter case, spaces, added accents, or letters that look alike.
uint64_t name_likeness(const char *name);

// These ignore letter case in Latin, Greek and Cyrillic.
bool name_starts_with(const char *name, const char *start);
bool name_equal(const char *a, const char *b);

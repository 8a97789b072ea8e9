// world/uuid.h: comparing, printing, parsing and indexing the ids of players.
#pragma once

#include "base/map.h"
#include "world/catalog.h"

#include <string.h>

static inline bool uuid_equal(Uuid a, Uuid b)
{
    return memcmp(&a, &b, sizeof a) == 0;
}

static inline bool uuid_is_zero(Uuid id)
{
    return uuid_equal(id, (Uuid){0});
}

static inline Uuid uuid_public(void)
{
    return (Uuid){{UINT32_MAX, UINT32_MAX, UINT32_MAX, UINT32_MAX}};
}

// The public owner's, or zero, which saves give to bricks that have no owner.
static inline bool uuid_is_nobody(Uuid id)
{
    return uuid_is_zero(id) || uuid_equal(id, uuid_public());
}

typedef struct {
    char text[37];
} UuidText;

UuidText uuid_text(Uuid id); // 8-4-4-4-12 digits, as Brickadia writes them
// 32 hexadecimal digits of either case, with or without the dashes.
bool uuid_parse(const char *text, Uuid *out);

// Numbers ids in the order of adding, so that an array beside it can hold their values. All zero is empty.
typedef struct {
    ARRAY(Uuid) ids;
    Map by_hash;
} UuidIndex;

uint32_t uuid_index_find(const UuidIndex *index, Uuid id); // MAP_NONE when absent
uint32_t uuid_index_add(UuidIndex *index, Uuid id);        // finds it, or adds it
void uuid_index_free(UuidIndex *index);

// formats/tree/names.h: a list of texts in which one is found in constant time. All zero is empty.
#pragma once

#include "base/map.h"
#include "base/memory.h"

typedef struct {
    ARRAY(char *) texts;
    Map by_hash;
} Names;

uint32_t names_find(const Names *names, const char *text); // its first row; MAP_NONE when absent
uint32_t names_add(Names *names, const char *text);        // finds it, or appends a copy
uint32_t names_append(Names *names, const char *text);     // even if it is there already
void names_free(Names *names);

static inline uint32_t names_count(const Names *names)
{
    return (uint32_t)names->texts.count;
}

static inline const char *names_at(const Names *names, size_t row)
{
    return names->texts.items[row];
}

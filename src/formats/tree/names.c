#include "formats/tree/names.h"

#include "base/hash.h"
#include "base/text.h"

#include <string.h>

// Texts whose hashes collide take the next free key.
static uint32_t probe(const Names *names, const char *text, uint64_t *key)
{
    for (*key = hash_text(text);; ++*key) {
        const uint32_t row = map_get(&names->by_hash, *key);
        if (row == MAP_NONE || strcmp(names_at(names, row), text) == 0)
            return row;
    }
}

uint32_t names_find(const Names *names, const char *text)
{
    uint64_t key;
    return probe(names, text, &key);
}

uint32_t names_add(Names *names, const char *text)
{
    const uint32_t row = names_find(names, text);
    return row != MAP_NONE ? row : names_append(names, text);
}

uint32_t names_append(Names *names, const char *text)
{
    uint64_t key;
    const uint32_t row = names_count(names);
    if (probe(names, text, &key) == MAP_NONE)
        map_put(&names->by_hash, key, row);
    array_push(&names->texts, text_copy(text));
    return row;
}

void names_free(Names *names)
{
    for (size_t i = 0; i < names->texts.count; i++)
        free(names->texts.items[i]);
    array_free(&names->texts);
    map_free(&names->by_hash);
}

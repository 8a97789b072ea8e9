#include "world/uuid.h"

#include "base/hash.h"

#include <ctype.h>
#include <stdio.h>

UuidText uuid_text(Uuid id)
{
    const uint32_t *words = id.words;
    UuidText out;
    snprintf(out.text, sizeof out.text, "%08x-%04x-%04x-%04x-%04x%08x", words[0], words[1] >> 16,
             words[1] & 0xffff, words[2] >> 16, words[2] & 0xffff, words[3]);
    return out;
}

bool uuid_parse(const char *text, Uuid *out)
{
    Uuid id = {0};
    for (int digit = 0; digit < 32; digit++, text++) {
        if (*text == '-' && digit >= 8 && digit <= 20 && digit % 4 == 0)
            text++;
        const int letter = tolower((unsigned char)*text);
        if (!isxdigit(letter))
            return false;
        uint32_t *word = &id.words[digit / 8];
        *word = *word << 4 | (uint32_t)(isdigit(letter) ? letter - '0' : letter - 'a' + 10);
    }
    if (!*text)
        *out = id;
    return !*text;
}

// Ids whose hashes collide take the following keys.
static uint32_t probe(const UuidIndex *index, Uuid id, uint64_t *key)
{
    for (*key = hash_bytes(&id, sizeof id);; ++*key) {
        const uint32_t at = map_get(&index->by_hash, *key);
        if (at == MAP_NONE || uuid_equal(index->ids.items[at], id))
            return at;
    }
}

uint32_t uuid_index_find(const UuidIndex *index, Uuid id)
{
    uint64_t key;
    return probe(index, id, &key);
}

uint32_t uuid_index_add(UuidIndex *index, Uuid id)
{
    uint64_t key;
    uint32_t at = probe(index, id, &key);
    if (at == MAP_NONE) {
        at = (uint32_t)index->ids.count;
        map_put(&index->by_hash, key, at);
        array_push(&index->ids, id);
    }
    return at;
}

void uuid_index_free(UuidIndex *index)
{
    array_free(&index->ids);
    map_free(&index->by_hash);
}

#include "base/memory.h"

#include <stdio.h>
#include <string.h>

static void *or_exit(void *memory)
{
    if (!memory) {
        fputs("brickyard: out of memory\n", stderr);
        _Exit(1);
    }
    return memory;
}

void *mem_alloc(size_t count, size_t size)
{
    return or_exit(calloc(count ? count : 1, size ? size : 1));
}

void *mem_resize(void *memory, size_t count, size_t size)
{
    return or_exit(reallocarray(memory, count ? count : 1, size ? size : 1));
}

void *mem_copy(const void *memory, size_t count, size_t size)
{
    void *copy = mem_resize(NULL, count, size);
    if (count)
        memcpy(copy, memory, count * size);
    return copy;
}

void *array_grow(void *items, size_t *capacity, size_t wanted, size_t size)
{
    const size_t doubled = *capacity < 4 ? 8 : *capacity * 2;
    *capacity = wanted > doubled ? wanted : doubled;
    return mem_resize(items, *capacity, size);
}

void *few_room(void *items, size_t count, size_t size)
{
    size_t room = 1;
    while (room < count)
        room *= 2;
    return mem_resize(items, room, size);
}

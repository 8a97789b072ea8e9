// base/memory.h: allocation and growable arrays.
//
// Running out of memory ends the process with a message, so these never return NULL. The other half of
// that bargain is the caller's: a count from a file or a packet is checked before it sizes anything.
#pragma once

#include <stddef.h>
#include <stdlib.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

__attribute__((returns_nonnull)) void *mem_alloc(size_t count, size_t size); // zeroed; free() it
__attribute__((returns_nonnull)) void *mem_resize(void *memory, size_t count, size_t size); // not zeroed
__attribute__((returns_nonnull)) void *mem_copy(const void *memory, size_t count, size_t size);

#define NEW(Type) ((Type *)mem_alloc(1, sizeof(Type)))
#define NEW_ARRAY(Type, count) ((Type *)mem_alloc(count, sizeof(Type)))

// A growable array; all zero is empty. The macros evaluate `array`, a pointer, more than once.
#define ARRAY(Type) \
    struct { \
        Type *items; \
        size_t count, capacity; \
    }

__attribute__((returns_nonnull)) void *array_grow(void *items, size_t *capacity, size_t wanted, size_t size);

// Makes room for `total` items in all.
#define array_reserve(array, total) \
    ((array)->items && (total) <= (array)->capacity \
         ? (void)0 \
         : (void)((array)->items = \
                      array_grow((array)->items, &(array)->capacity, total, sizeof *(array)->items)))

// The value must not read array->count: the order of the two is unspecified.
#define array_push(array, ...) \
    (array_reserve(array, (array)->count + 1), (void)((array)->items[(array)->count++] = (__VA_ARGS__)))

// Takes constant time by moving the last item into the gap.
#define array_remove_unordered(array, index) \
    ((void)((array)->items[index] = (array)->items[--(array)->count]))

#define array_copy(to, from) \
    ((to)->items = mem_copy((from)->items, (from)->count, sizeof *(from)->items), \
     (void)((to)->count = (to)->capacity = (from)->count))

#define array_sort(array, compare) \
    ((array)->count > 1 ? qsort((array)->items, (array)->count, sizeof *(array)->items, compare) : (void)0)

#define array_free(array) \
    (free((array)->items), (array)->items = NULL, (void)((array)->count = (array)->capacity = 0))

// Three-way comparison, for qsort.
#define COMPARE(a, b) (((a) > (b)) - ((a) < (b)))

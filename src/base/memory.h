// base/memory.h: allocation and growable arrays.
//
// Running out of memory ends the process with a message, so these never return NULL. The other half of
// that bargain is the caller's: a count from a file or a packet is checked before it sizes anything.
#pragma once

#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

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

#define array_end(array) \
    ((array)->count ? (array)->items + (array)->count : (array)->items) // NULL + 0 is undefined
#define array_free(array) \
    (free((array)->items), (array)->items = NULL, (void)((array)->count = (array)->capacity = 0))

// Three-way comparison, for qsort.
#define COMPARE(a, b) (((a) > (b)) - ((a) < (b)))

// A growable array in half the room, for lists that there are millions of. Its room is its count, rounded up
// to a power of two, or more. array_sort() and array_remove_unordered() work on it too.
#define FEW(Type) \
    struct __attribute__((packed, aligned(4))) { \
        __typeof__(Type) *items; \
        uint32_t count; \
    }

__attribute__((returns_nonnull)) void *few_room(void *items, size_t count, size_t size);

#define few_push(few, ...) \
    ((few)->count & ((few)->count - 1) \
         ? (void)0 \
         : (void)((few)->items = few_room((few)->items, (size_t)(few)->count + 1, sizeof *(few)->items)), \
     (void)((few)->items[(few)->count++] = (__VA_ARGS__)))

// `from` may be an ARRAY.
#define few_copy(to, from) \
    ((to)->count = (uint32_t)(from)->count, \
     (void)((to)->items = (to)->count ? memcpy(few_room(NULL, (to)->count, sizeof *(to)->items), \
                                               (from)->items, (to)->count * sizeof *(to)->items) \
                                      : NULL))

#define few_free(few) (free((few)->items), (few)->items = NULL, (void)((few)->count = 0))

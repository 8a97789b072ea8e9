#include "world/id_table.h"

#include "world/limits.h"

#include <stdatomic.h>
#include <string.h>

enum { PAGE_IDS = 4096 };

struct IdPage {
    atomic_uint references;
    uint32_t used;
    uint32_t slots[PAGE_IDS];
};

static void release_page(IdPage *page)
{
    if (page && atomic_fetch_sub(&page->references, 1) == 1)
        free(page);
}

static size_t range_of(BrickId id)
{
    return id >= LIMIT_BRICK_IDS;
}

static size_t page_of(BrickId id)
{
    return (id - range_of(id) * LIMIT_BRICK_IDS) / PAGE_IDS;
}

uint32_t id_table_get(const IdTable *table, BrickId id)
{
    const IdPageList *pages = &table->ranges[range_of(id)];
    const IdPage *page = page_of(id) < pages->count ? pages->items[page_of(id)] : NULL;
    return page ? page->slots[id % PAGE_IDS] : 0;
}

static IdPage *private_page(IdTable *table, BrickId id)
{
    IdPageList *pages = &table->ranges[range_of(id)];
    const size_t index = page_of(id);
    while (pages->count <= index)
        array_push(pages, NULL);
    IdPage *shared = pages->items[index];
    if (shared && shared->references == 1)
        return shared;
    IdPage *page = NEW(IdPage);
    page->references = 1;
    if (shared) {
        page->used = shared->used;
        memcpy(page->slots, shared->slots, sizeof page->slots);
        release_page(shared);
    }
    return pages->items[index] = page;
}

void id_table_set(IdTable *table, BrickId id, uint32_t slot)
{
    const uint32_t old = id_table_get(table, id);
    if (old == slot)
        return;
    IdPage *page = private_page(table, id);
    page->slots[id % PAGE_IDS] = slot;
    page->used += !old;
    page->used -= !slot;
    if (!page->used) {
        release_page(page);
        table->ranges[range_of(id)].items[page_of(id)] = NULL;
    }
}

void id_table_set_all(IdTable *table, const BrickId *ids, size_t count, uint32_t slot)
{
    for (size_t i = 0; i < count;) {
        const size_t index = ids[i] / PAGE_IDS;
        IdPage *page = private_page(table, ids[i]);
        for (; i < count && ids[i] / PAGE_IDS == index; i++) {
            page->used += !page->slots[ids[i] % PAGE_IDS];
            page->slots[ids[i] % PAGE_IDS] = slot;
        }
    }
}

IdTable id_table_copy(const IdTable *table)
{
    IdTable copy;
    for (size_t range = 0; range < COUNT_OF(copy.ranges); range++) {
        IdPageList *pages = &copy.ranges[range];
        array_copy(pages, &table->ranges[range]);
        for (size_t i = 0; i < pages->count; i++)
            if (pages->items[i])
                atomic_fetch_add(&pages->items[i]->references, 1);
    }
    return copy;
}

void id_table_free(IdTable *table)
{
    for (size_t range = 0; range < COUNT_OF(table->ranges); range++) {
        for (size_t i = 0; i < table->ranges[range].count; i++)
            release_page(table->ranges[range].items[i]);
        array_free(&table->ranges[range]);
    }
}

#include "world/id_table.h"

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

uint32_t id_table_get(const IdTable *table, BrickId id)
{
    const IdPage *page = id / PAGE_IDS < table->count ? table->items[id / PAGE_IDS] : NULL;
    return page ? page->slots[id % PAGE_IDS] : 0;
}

static IdPage *private_page(IdTable *table, size_t index)
{
    while (table->count <= index)
        array_push(table, NULL);
    IdPage *shared = table->items[index];
    if (shared && shared->references == 1)
        return shared;
    IdPage *page = NEW(IdPage);
    page->references = 1;
    if (shared) {
        page->used = shared->used;
        memcpy(page->slots, shared->slots, sizeof page->slots);
        release_page(shared);
    }
    return table->items[index] = page;
}

void id_table_set(IdTable *table, BrickId id, uint32_t slot)
{
    const uint32_t old = id_table_get(table, id);
    if (old == slot)
        return;
    IdPage *page = private_page(table, id / PAGE_IDS);
    page->slots[id % PAGE_IDS] = slot;
    page->used += !old;
    page->used -= !slot;
    if (!page->used) {
        release_page(page);
        table->items[id / PAGE_IDS] = NULL;
    }
}

void id_table_set_all(IdTable *table, const BrickId *ids, size_t count, uint32_t slot)
{
    for (size_t i = 0; i < count;) {
        const size_t index = ids[i] / PAGE_IDS;
        IdPage *page = private_page(table, index);
        for (; i < count && ids[i] / PAGE_IDS == index; i++) {
            page->used += !page->slots[ids[i] % PAGE_IDS];
            page->slots[ids[i] % PAGE_IDS] = slot;
        }
    }
}

IdTable id_table_copy(const IdTable *table)
{
    IdTable copy;
    array_copy(&copy, table);
    for (size_t i = 0; i < copy.count; i++)
        if (copy.items[i])
            atomic_fetch_add(&copy.items[i]->references, 1);
    return copy;
}

void id_table_free(IdTable *table)
{
    for (size_t i = 0; i < table->count; i++)
        release_page(table->items[i]);
    array_free(table);
}

#include "server/lists.h"

static UuidIndex copy_index(const UuidIndex *index)
{
    UuidIndex copy = {.by_hash = map_copy(&index->by_hash)};
    array_copy(&copy.ids, &index->ids);
    return copy;
}

Lists lists_copy(const Lists *lists)
{
    Lists copy = *lists;
    array_copy(&copy.bans, &lists->bans);
    copy.banned = copy_index(&lists->banned);
    copy.allowed = copy_index(&lists->allowed);
    array_copy(&copy.names.names, &lists->names.names);
    copy.names.index = copy_index(&lists->names.index);
    copy.names.players_by_likeness = map_copy(&lists->names.players_by_likeness);
    return copy;
}

bool lists_are_unsaved(const Lists *lists)
{
    return memchr(lists->is_unsaved, true, sizeof lists->is_unsaved) != NULL;
}

void lists_free(Lists *lists)
{
    array_free(&lists->bans);
    uuid_index_free(&lists->banned);
    uuid_index_free(&lists->allowed);
    name_cache_free(&lists->names);
}

// The others keep their order.
static void remove_id(UuidIndex *index, Uuid id)
{
    UuidIndex rest = {0};
    for (size_t i = 0; i < index->ids.count; i++)
        if (!uuid_equal(index->ids.items[i], id))
            uuid_index_add(&rest, index->ids.items[i]);
    uuid_index_free(index);
    *index = rest;
}

const Ban *lists_find_ban(const Lists *lists, Uuid id)
{
    const uint32_t index = uuid_index_find(&lists->banned, id);
    return index == MAP_NONE ? NULL : &lists->bans.items[index];
}

void lists_put_ban(Lists *lists, const Ban *ban)
{
    const uint32_t index = uuid_index_add(&lists->banned, ban->id);
    if (index == lists->bans.count)
        array_push(&lists->bans, *ban);
    else
        lists->bans.items[index] = *ban;
    lists->is_unsaved[LIST_BANS] = true;
}

void lists_remove_ban(Lists *lists, Uuid id)
{
    const uint32_t index = uuid_index_find(&lists->banned, id);
    if (index == MAP_NONE)
        return;
    Ban *ban = &lists->bans.items[index];
    memmove(ban, ban + 1, (--lists->bans.count - index) * sizeof *ban);
    remove_id(&lists->banned, id);
    lists->is_unsaved[LIST_BANS] = true;
}

bool lists_allow(const Lists *lists, Uuid id)
{
    return uuid_index_find(&lists->allowed, id) != MAP_NONE;
}

void lists_set_allowed(Lists *lists, Uuid id, bool is_allowed)
{
    if (is_allowed)
        uuid_index_add(&lists->allowed, id);
    else
        remove_id(&lists->allowed, id);
    lists->is_unsaved[LIST_ALLOWED] = true;
}

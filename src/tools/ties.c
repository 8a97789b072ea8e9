#include "tools/ties.h"

void ties_add(Ties *ties, uint32_t from, uint32_t to)
{
    const Tie tie = {to, map_get(&ties->first, from)};
    map_put(&ties->first, from, (uint32_t)ties->list.count);
    array_push(&ties->list, tie);
}

static const Tie *tie_at(const Ties *ties, uint32_t index)
{
    return index < ties->list.count ? &ties->list.items[index] : NULL;
}

const Tie *ties_from(const Ties *ties, uint32_t from)
{
    return tie_at(ties, map_get(&ties->first, from));
}

const Tie *ties_next(const Ties *ties, const Tie *tie)
{
    return tie_at(ties, tie->next);
}

void ties_free(Ties *ties)
{
    array_free(&ties->list);
    map_free(&ties->first);
}

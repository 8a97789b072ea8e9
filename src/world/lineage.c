#include "world/lineage.h"

#include "base/hash.h"
#include "world/edit.h"
#include "world/survey.h"

enum { IS_AWAY = 1 }; // the rest of a home is a hash of the place

static uint32_t home_of(const Brick *brick)
{
    const uint64_t hash = hash_join(hash_bytes(&brick->position, sizeof brick->position),
                                    (uint64_t)brick->kind << 8 | brick->orientation);
    return (uint32_t)(hash >> 34) << 1;
}

uint32_t lineage_holders(const Lineage *lineage, uint32_t entity_index)
{
    const uint32_t count = map_get(&lineage->holders, entity_index);
    return count == MAP_NONE ? 0 : count;
}

static void count_holder(Lineage *lineage, uint32_t entity_index, int sign)
{
    const uint32_t count = lineage_holders(lineage, entity_index) + (uint32_t)sign;
    if (count)
        map_put(&lineage->holders, entity_index, count);
    else
        map_remove(&lineage->holders, entity_index);
}

Lineage lineage_of(const World *world)
{
    Lineage lineage = {0};
    array_push(&lineage.batches, (IdRange){1, world_next_brick_id(world)});
    AttachmentList attachments = world_attachments(world);
    for (size_t i = 0; i < attachments.count; i++)
        count_holder(&lineage, attachments.items[i].entity, 1);
    array_free(&attachments);
    return lineage;
}

void lineage_free(Lineage *lineage)
{
    array_free(&lineage->batches);
    map_free(&lineage->homes);
    map_free(&lineage->holders);
    driven_free(&lineage->driven);
}

static int compare_to_range(const void *key, const void *item)
{
    const BrickId id = *(const BrickId *)key;
    const IdRange *range = item;
    return id < range->first ? -1 : id >= range->end;
}

static uint32_t batch_of(const Lineage *lineage, BrickId id)
{
    const IdRange *range =
        bsearch(&id, lineage->batches.items, lineage->batches.count, sizeof *range, compare_to_range);
    return range ? (uint32_t)(range - lineage->batches.items) + 1 : 0;
}

static void note_place(Lineage *lineage, const BrickDelta *brick)
{
    uint32_t home = map_get(&lineage->homes, brick->id);
    if (home == MAP_NONE && !(brick->before.exists && batch_of(lineage, brick->id)))
        return;
    home = home == MAP_NONE ? home_of(&brick->before.brick) : home & ~(uint32_t)IS_AWAY;
    map_put(&lineage->homes, brick->id, home == home_of(&brick->after.brick) ? home : home | IS_AWAY);
}

void lineage_note(Lineage *lineage, const Delta *delta, bool is_batch)
{
    IdRange added = {0};
    driven_note_edit(&lineage->driven, delta);
    for (size_t i = 0; i < delta->bricks.count; i++) {
        const BrickDelta *brick = &delta->bricks.items[i];
        if ((brick->before.exists || lineage->homes.count) &&
            brick_takes_new_space(&brick->before, &brick->after))
            note_place(lineage, brick);
        if (!brick->before.exists)
            added = (IdRange){added.first ? added.first : brick->id, brick->id + 1};
        for (size_t at = 0; brick->after.fittings && at < attachment_count(brick->after.fittings); at++)
            count_holder(lineage, attachment_at(brick->after.fittings, at), 1);
        for (size_t at = 0; brick->before.fittings && at < attachment_count(brick->before.fittings); at++)
            count_holder(lineage, attachment_at(brick->before.fittings, at), -1);
    }
    if (is_batch && added.first >= lineage->batches.items[lineage->batches.count - 1].end)
        array_push(&lineage->batches, added);
}

uint32_t lineage_batch(const Lineage *lineage, BrickId id, const Brick *brick)
{
    const uint32_t batch = batch_of(lineage, id), home = batch ? map_get(&lineage->homes, id) : MAP_NONE;
    if (home == MAP_NONE)
        return batch;
    return (brick ? (home & ~(uint32_t)IS_AWAY) == home_of(brick) : !(home & IS_AWAY)) ? batch : 0;
}

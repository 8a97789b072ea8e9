#include "world/changes.h"

#include "base/hash.h"

enum { BLOCK = 256 }; // units; changes within one block are reported as one box

void changes_add(ChangeGatherer *changes, GridId grid, Box box)
{
    ChangeList *list = changes->list;
    if (!list)
        return;
    const Int3 block = int3(int_floor_div(box.min.x, BLOCK), int_floor_div(box.min.y, BLOCK),
                            int_floor_div(box.min.z, BLOCK));
    if (changes->latest && list->items[changes->latest - 1].grid == grid &&
        int3_equal(block, changes->latest_block)) {
        Change *latest = &list->items[changes->latest - 1];
        latest->box = box_union(latest->box, box);
        return;
    }
    changes->latest_block = block;
    const uint64_t key = hash_join(grid, int3_key(block));
    const uint32_t index = map_get(&changes->by_block, key);
    if (index < list->count && list->items[index].grid == grid) {
        list->items[index].box = box_union(list->items[index].box, box);
        changes->latest = index + 1;
        return;
    }
    map_put(&changes->by_block, key, (uint32_t)list->count);
    array_push(list, (Change){grid, box});
    changes->latest = list->count;
}

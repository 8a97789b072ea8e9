#include "physics/shared_colliders.h"

#include "base/hash.h"

enum { FEW_COLLIDERS = 64 };

void shared_colliders_free(SharedColliders *shared)
{
    for (size_t i = 0; i < shared->list.count; i++)
        collider_release(shared->list.items[i].collider);
    array_free(&shared->list);
    map_free(&shared->places);
}

// A collider comes after those that it holds, so going backwards frees those too.
static void sweep(SharedColliders *shared)
{
    SharedCollider *all = shared->list.items;
    for (size_t i = shared->list.count; i-- > 0;)
        if (!collider_is_shared(all[i].collider)) {
            collider_release(all[i].collider);
            map_remove(&shared->places, all[i].key);
            all[i].collider = NULL;
        }
    shared->kept = 0;
    for (size_t i = 0; i < shared->list.count; i++)
        if (all[i].collider) {
            map_put(&shared->places, all[i].key, (uint32_t)shared->kept);
            all[shared->kept++] = all[i];
        }
    shared->list.count = shared->kept;
}

static Collider *find(const SharedColliders *shared, uint64_t key)
{
    const uint32_t at = map_get(&shared->places, key);
    return at < shared->list.count ? collider_retain(shared->list.items[at].collider) : NULL;
}

static Collider *keep(SharedColliders *shared, uint64_t key, Collider *collider)
{
    if (!collider)
        return NULL;
    map_put(&shared->places, key, (uint32_t)shared->list.count);
    array_push(&shared->list, (SharedCollider){key, collider_retain(collider)});
    if (shared->list.count > shared->kept + shared->kept / 4 + FEW_COLLIDERS)
        sweep(shared);
    return collider;
}

// A key may have the address of a collider, since what is kept under it holds that.
Collider *shared_compound(SharedColliders *shared, const ColliderPart *parts, size_t count)
{
    uint64_t key = count;
    for (size_t i = 0; i < count; i++)
        key = hash_join(hash_join(key, parts[i].collider ? (uintptr_t)parts[i].collider
                                                         : hash_bytes(&parts[i].half, sizeof(Vec3))),
                        hash_bytes(&parts[i].pose, sizeof(Pose)));
    Collider *found = find(shared, key);
    return found ? found : keep(shared, key, collider_compound(parts, count));
}

Collider *shared_with_centre(SharedColliders *shared, const Collider *collider, Vec3 centre)
{
    const uint64_t key = hash_join((uintptr_t)collider, hash_bytes(&centre, sizeof centre));
    Collider *found = find(shared, key);
    if (found)
        return found;
    Collider *made = collider_with_centre(collider, centre);
    return made == collider ? made : keep(shared, key, made);
}

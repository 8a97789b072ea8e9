#include "world/delta.h"

#include "base/map.h"

#include <string.h>

static const Fittings no_fittings;

static const Fittings *or_none(const Fittings *fittings)
{
    return fittings ? fittings : &no_fittings;
}

// Floats count as equal only if they are saved alike.
static bool same_bits(const void *a, const void *b, size_t size)
{
    return memcmp(a, b, size) == 0;
}

static bool same_data(const Blob *a, const Blob *b)
{
    return a == b || bytes_equal(blob_bytes(a), blob_bytes(b));
}

bool component_equal(const Component *a, const Component *b)
{
    return a && b ? a->type == b->type && same_data(a->data, b->data) : a == b;
}

static bool same_components(const Fittings *a, const Fittings *b)
{
    if (a->components.count != b->components.count)
        return false;
    for (size_t i = 0; i < a->components.count; i++)
        if (!component_equal(&a->components.items[i], fittings_find(b, a->components.items[i].type)))
            return false;
    return true;
}

static bool same_attachments(const Fittings *a, const Fittings *b)
{
    return a->chip_grid == b->chip_grid && a->joints.count == b->joints.count &&
           (!a->joints.count || same_bits(a->joints.items, b->joints.items, a->joints.count * sizeof(Joint)));
}

static int compare_wires(const void *a, const void *b)
{
    return memcmp(a, b, sizeof(Wire));
}

void wires_missing_from(const Fittings *fittings, const Fittings *other, WireList *out)
{
    fittings = or_none(fittings);
    if (fittings == other || !fittings->wires.count)
        return;
    // Sorted, as a brick may have thousands. Each of the other's answers for one, so that a double counts.
    WireList sorted;
    array_copy(&sorted, &or_none(other)->wires);
    array_sort(&sorted, compare_wires);
    size_t *taken = NEW_ARRAY(size_t, sorted.count + 1);
    for (size_t i = 0; i < fittings->wires.count; i++) {
        const Wire *wire = &fittings->wires.items[i];
        size_t first = 0;
        for (size_t end = sorted.count; first < end;) {
            const size_t middle = (first + end) / 2;
            if (compare_wires(&sorted.items[middle], wire) < 0)
                first = middle + 1;
            else
                end = middle;
        }
        const size_t at = first + taken[first];
        if (at < sorted.count && compare_wires(&sorted.items[at], wire) == 0)
            taken[first]++;
        else
            array_push(out, *wire);
    }
    free(taken);
    array_free(&sorted);
}

static bool same_wires(const Fittings *a, const Fittings *b)
{
    if (a->wires.count != b->wires.count)
        return false;
    WireList extra = {0};
    wires_missing_from(a, b, &extra);
    const bool is_same = !extra.count;
    array_free(&extra);
    return is_same;
}

bool brick_takes_new_space(const BrickState *before, const BrickState *after)
{
    return after->exists &&
           (!before->exists || !int3_equal(before->brick.position, after->brick.position) ||
            before->brick.kind != after->brick.kind || before->brick.orientation != after->brick.orientation);
}

unsigned brick_differences(const BrickState *a, const BrickState *b)
{
    unsigned aspects = a->exists == b->exists ? 0 : ASPECT_EXISTENCE;
    if (aspects && !a->fittings && !b->fittings)
        return aspects;
    if (a->exists && b->exists) {
        if (brick_takes_new_space(a, b))
            aspects |= ASPECT_PLACE;
        if (!same_bits(&a->brick.traits, &b->brick.traits, sizeof(Traits)))
            aspects |= ASPECT_PAINT;
    }
    const Fittings *first = or_none(a->exists ? a->fittings : NULL),
                   *second = or_none(b->exists ? b->fittings : NULL);
    if (first == second)
        return aspects;
    return aspects | (same_components(first, second) ? 0 : ASPECT_COMPONENTS) |
           (same_attachments(first, second) ? 0 : ASPECT_ATTACHMENTS) |
           (same_wires(first, second) ? 0 : ASPECT_WIRES);
}

bool entity_equal(const Entity *a, const Entity *b)
{
    if (!a || !b)
        return a == b;
    return a->type == b->type && a->owner == b->owner && a->original_owner == b->original_owner &&
           same_bits(&a->pose, &b->pose, sizeof a->pose) && poses_equal(entity_home(a), entity_home(b)) &&
           same_bits(&a->velocity, &b->velocity, sizeof(Vec3)) &&
           same_bits(&a->angular_velocity, &b->angular_velocity, sizeof(Vec3)) &&
           a->is_frozen == b->is_frozen && a->is_asleep == b->is_asleep &&
           a->colors_are_linear == b->colors_are_linear &&
           same_bits(a->colors, b->colors, sizeof a->colors) &&
           same_bits(&a->life_span, &b->life_span, sizeof(float)) && a->spawn_instance == b->spawn_instance &&
           same_data(a->data, b->data);
}

size_t fittings_bytes(const Fittings *fittings)
{
    fittings = or_none(fittings);
    size_t bytes = fittings->wires.count * sizeof(Wire) + fittings->joints.count * sizeof(Joint);
    for (size_t i = 0; i < fittings->components.count; i++)
        bytes += sizeof(Component) + blob_bytes(fittings->components.items[i].data).size;
    return bytes;
}

Delta *delta_create(void)
{
    Delta *delta = NEW(Delta);
    *delta = (Delta){.references = 1, .bytes = sizeof *delta};
    return delta;
}

Delta *delta_retain(Delta *delta)
{
    delta->references++;
    return delta;
}

static void free_entity(Entity *entity)
{
    if (entity)
        blob_release(entity->data);
    free(entity);
}

void delta_release(Delta *delta)
{
    if (!delta || --delta->references)
        return;
    for (size_t i = 0; i < delta->bricks.count; i++) {
        fittings_release(delta->bricks.items[i].before.fittings);
        fittings_release(delta->bricks.items[i].after.fittings);
    }
    for (size_t i = 0; i < delta->entities.count; i++) {
        free_entity(delta->entities.items[i].before);
        free_entity(delta->entities.items[i].after);
    }
    array_free(&delta->bricks);
    array_free(&delta->entities);
    array_free(&delta->holders);
    free(delta);
}

static void retain_state(BrickState *state)
{
    if (!state->exists)
        *state = (BrickState){0};
    else if (state->fittings)
        fittings_retain(state->fittings);
}

static size_t bytes_held(const Fittings *fittings)
{
    return fittings
               ? sizeof *fittings + fittings_bytes(fittings) + fittings->listeners.count * sizeof(BrickId)
               : 0;
}

static TallyKind tally_of(unsigned aspects, bool is_there)
{
    if (aspects & ASPECT_EXISTENCE)
        return is_there ? TALLY_ADDED : TALLY_REMOVED;
    if (aspects & ASPECT_PLACE)
        return TALLY_MOVED;
    return aspects & ASPECT_PAINT ? TALLY_PAINTED : TALLY_FITTED;
}

static void count_holding(Delta *delta, const BrickState *state, int sign)
{
    if (!state->exists)
        return;
    const OwnerId owner = state->brick.traits.owner;
    if (!delta->holders.count || delta->holders.items[delta->holders.count - 1].owner != owner) {
        array_push(&delta->holders, (DeltaHolder){.owner = owner});
        delta->bytes += sizeof(DeltaHolder);
    }
    DeltaHolder *holder = &delta->holders.items[delta->holders.count - 1];
    holder->bricks += sign;
    if (state->fittings) {
        holder->components += sign * (int64_t)state->fittings->components.count;
        holder->data_bytes += sign * (int64_t)fittings_bytes(state->fittings);
    }
}

void delta_add_brick(Delta *delta, const BrickDelta *brick)
{
    const unsigned aspects = brick_differences(&brick->before, &brick->after);
    if (!aspects)
        return;
    delta->tally.of[tally_of(aspects, brick->after.exists)]++;
    count_holding(delta, &brick->before, -1);
    count_holding(delta, &brick->after, 1);
    array_reserve(&delta->bricks, delta->bricks.count + 1);
    BrickDelta *copy = &delta->bricks.items[delta->bricks.count++];
    *copy = *brick;
    retain_state(&copy->before);
    retain_state(&copy->after);
    delta->bytes += sizeof *copy;
    if (copy->before.fittings != copy->after.fittings)
        delta->bytes += bytes_held(copy->before.fittings) + bytes_held(copy->after.fittings);
}

static Entity *copy_entity(Delta *delta, const Entity *entity)
{
    if (!entity)
        return NULL;
    delta->bytes += sizeof *entity + blob_bytes(blob_retain(entity->data)).size;
    return mem_copy(entity, 1, sizeof *entity);
}

void delta_add_entity(Delta *delta, uint32_t index, const Entity *before, const Entity *after)
{
    if (entity_equal(before, after))
        return;
    delta->tally.of[tally_of(before && after ? ASPECT_PLACE : ASPECT_EXISTENCE, after)]++;
    const EntityDelta copy = {index, copy_entity(delta, before), copy_entity(delta, after)};
    array_push(&delta->entities, copy);
}

void delta_trim(Delta *delta)
{
    if (!delta->bricks.count) {
        array_free(&delta->bricks);
        return;
    }
    delta->holders.capacity = delta->holders.count;
    delta->holders.items = mem_resize(delta->holders.items, delta->holders.count, sizeof(DeltaHolder));
    delta->bricks.capacity = delta->bricks.count;
    delta->bricks.items = mem_resize(delta->bricks.items, delta->bricks.count, sizeof(BrickDelta));
}

static int compare_to_id(const void *id, const void *brick)
{
    return COMPARE(*(const BrickId *)id, ((const BrickDelta *)brick)->id);
}

const BrickDelta *delta_find(const Delta *delta, BrickId id)
{
    return delta->bricks.count
               ? bsearch(&id, delta->bricks.items, delta->bricks.count, sizeof(BrickDelta), compare_to_id)
               : NULL;
}

// These two borrow from the deltas until the end.

static void fold_bricks(Delta *folded, Delta *const *deltas, size_t count)
{
    ARRAY(BrickDelta) net = {0};
    Map latest = {0};
    for (size_t i = 0; i < count; i++) {
        for (size_t row = 0; row < deltas[i]->bricks.count; row++) {
            const BrickDelta *brick = &deltas[i]->bricks.items[row];
            const uint32_t at = map_get(&latest, brick->id);
            if (at < net.count && !brick_differences(&net.items[at].after, &brick->before)) {
                net.items[at].after = brick->after;
            } else {
                map_put(&latest, brick->id, (uint32_t)net.count);
                array_push(&net, *brick);
            }
        }
    }
    for (size_t i = 0; i < net.count; i++)
        delta_add_brick(folded, &net.items[i]);
    map_free(&latest);
    array_free(&net);
}

static void fold_entities(Delta *folded, Delta *const *deltas, size_t count)
{
    ARRAY(EntityDelta) net = {0};
    Map latest = {0};
    for (size_t i = 0; i < count; i++) {
        for (size_t row = 0; row < deltas[i]->entities.count; row++) {
            const EntityDelta *entity = &deltas[i]->entities.items[row];
            const uint32_t at = map_get(&latest, entity->index);
            if (at < net.count && entity_equal(net.items[at].after, entity->before)) {
                net.items[at].after = entity->after;
            } else {
                map_put(&latest, entity->index, (uint32_t)net.count);
                array_push(&net, *entity);
            }
        }
    }
    for (size_t i = 0; i < net.count; i++)
        delta_add_entity(folded, net.items[i].index, net.items[i].before, net.items[i].after);
    map_free(&latest);
    array_free(&net);
}

Delta *delta_fold(Delta *const *deltas, size_t count)
{
    Delta *folded = delta_create();
    folded->is_folded = true;
    fold_bricks(folded, deltas, count);
    fold_entities(folded, deltas, count);
    delta_trim(folded);
    return folded;
}

// New bricks have the highest ids. Of those that go, the first few are looked at, since their neighbours'
// wires change too.
const BrickDelta *delta_telling_brick(const Delta *delta)
{
    enum { LOOKED_AT = 16 };
    for (size_t i = 0; i < delta->bricks.count && i < LOOKED_AT; i++)
        if (delta->bricks.items[i].before.exists != delta->bricks.items[i].after.exists)
            return &delta->bricks.items[i];
    return delta->bricks.count ? &delta->bricks.items[delta->bricks.count - 1] : NULL;
}

#include "client/reel.h"

enum { MOST_BOXES = 32, CELL_BYTES = 64 << 10, BYTES_TO_A_BRICK = 37, BRICKS_TO_A_BYTE_OF_INDEX = 8 };

void reel_free(Reel *reel)
{
    for (size_t i = 0; i < reel->frames.count; i++) {
        world_destroy(reel->frames.items[i].world);
        array_free(&reel->frames.items[i].changes);
    }
    array_free(&reel->frames);
    array_free(&reel->pending);
    *reel = (Reel){0};
}

// Past a few, a grid's boxes grow instead.
static void merge(ChangeList *into, const ChangeList *changes)
{
    for (size_t i = 0; i < changes->count; i++) {
        const Change *change = &changes->items[i];
        size_t at = into->count < MOST_BOXES ? 0 : into->count;
        while (at > 0 && into->items[at - 1].grid != change->grid)
            at--;
        if (at > 0)
            into->items[at - 1].box = box_union(into->items[at - 1].box, change->box);
        else
            array_push(into, *change);
    }
}

void reel_note(Reel *reel, const ChangeList *changes)
{
    if (reel->frames.count)
        merge(&reel->pending, changes);
}

// The first and the last stay.
static void thin(Reel *reel)
{
    size_t kept = 1;
    for (size_t i = 1; i < reel->frames.count; i++) {
        ReelFrame *frame = &reel->frames.items[i];
        if ((reel->frames.count - i) % 2) {
            reel->frames.items[kept++] = *frame;
            continue;
        }
        merge(&frame[1].changes, &frame->changes);
        frame[1].bytes = frame[1].bytes > frame->bytes ? frame[1].bytes : frame->bytes;
        world_destroy(frame->world);
        array_free(&frame->changes);
    }
    reel->frames.count = kept;
}

static size_t bytes_of(const Reel *reel)
{
    size_t bytes = 0;
    for (size_t i = 0; i < reel->frames.count; i++)
        bytes += reel->frames.items[i].bytes;
    return bytes;
}

void reel_record(Reel *reel, const World *world, bool is_last)
{
    const bool has_changed = reel->seen_revision != world_revision(world);
    reel->seen_revision = world_revision(world);
    if (reel->is_held ||
        (reel->frames.count &&
         !(reel->pending.count && (is_last || (has_changed && ++reel->passed >> reel->thinnings)))))
        return;
    const uint64_t count = world_brick_count(world);
    const uint64_t before =
        reel->frames.count ? world_brick_count(reel->frames.items[reel->frames.count - 1].world) : count;
    const size_t bytes = reel->pending.count * CELL_BYTES + count / BRICKS_TO_A_BYTE_OF_INDEX +
                         (count > before ? count - before : before - count) * BYTES_TO_A_BRICK;
    array_push(&reel->frames, (ReelFrame){world_copy(world), reel->pending, bytes});
    reel->pending = (ChangeList){0};
    reel->passed = 0;
    reel->thinnings += reel->frames.count > REEL_MAX_FRAMES;
    if (reel->frames.count > REEL_MAX_FRAMES || bytes_of(reel) > REEL_MAX_BYTES)
        thin(reel);
}

void reel_differences(const Reel *reel, size_t a, size_t b, ChangeList *out)
{
    for (size_t i = (a < b ? a : b) + 1; i <= (a < b ? b : a); i++)
        merge(out, i < reel->frames.count ? &reel->frames.items[i].changes : &reel->pending);
}

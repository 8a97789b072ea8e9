#include "net/belongings.h"

#include "world/history.h"
#include "world/limits.h"

void encode_inventory(Buffer *out, const Inventory *inventory)
{
    for (int slot = 0; slot < INVENTORY_SLOTS; slot++) {
        const Item *item = &inventory->items[slot];
        write_varint(out, item->kind);
        if (item->kind == ITEM_NONE)
            continue;
        encode_printable(out, item->name, ITEM_NAME_BYTES - 1);
        encode_int3(out, item->half);
        write_varint(out, item->orientation);
    }
    write_varint(out, (uint64_t)inventory->selected);
}

static bool has_fitting_size(const Item *item)
{
    const Shape *shape = item->kind == ITEM_BRICK ? shape_find(item->name) : NULL;
    if (int3_equal(item->half, int3(0, 0, 0)))
        return !shape || !shape->step.x;
    return item->kind == ITEM_BRICK && item->half.x > 0 && item->half.y > 0 && item->half.z > 0 &&
           (!shape || shape_allows_size(shape, item->half));
}

void decode_inventory(Decoder *decoder, Inventory *out)
{
    *out = (Inventory){0};
    for (Item *item = out->items; item < out->items + INVENTORY_SLOTS; item++) {
        item->kind = (ItemKind)decode_number(decoder, ITEM_KIND_COUNT - 1, "an item's kind");
        if (item->kind == ITEM_NONE)
            continue;
        decode_printable_into(decoder, item->name, sizeof item->name, "an item's name");
        item->half = decode_int3(decoder, LIMIT_HALF_EXTENT, "an item's size");
        item->orientation =
            (Orientation)decode_number(decoder, ORIENTATION_COUNT - 1, "an item's orientation");
        decoder_require(decoder, *item->name && has_fitting_size(item), "an item");
    }
    out->selected = (int)decode_number(decoder, INVENTORY_SLOTS - 1, "the chosen slot");
}

bool inventories_equal(const Inventory *a, const Inventory *b)
{
    Buffer first = {0}, second = {0};
    encode_inventory(&first, a);
    encode_inventory(&second, b);
    const bool is_equal = bytes_equal(buffer_bytes(&first), buffer_bytes(&second));
    array_free(&first);
    array_free(&second);
    return is_equal;
}

void encode_timeline(Buffer *out, const Timeline *timeline)
{
    write_varint(out, timeline->steps.count);
    for (size_t i = 0; i < timeline->steps.count; i++)
        for (int kind = 0; kind < TALLY_COUNT; kind++)
            write_varint(out, timeline->steps.items[i].of[kind]);
    write_varint(out, timeline->done);
}

void decode_timeline(Decoder *decoder, Timeline *out)
{
    for (uint32_t left = decode_count(decoder, TALLY_COUNT, 2 * HISTORY_DEPTH, "the number of steps"); left;
         left--) {
        DeltaTally step;
        for (int kind = 0; kind < TALLY_COUNT; kind++)
            step.of[kind] = decode_number(decoder, UINT32_MAX, "a step");
        array_push(&out->steps, step);
    }
    out->done = decode_number(decoder, (uint32_t)out->steps.count, "the present step");
}

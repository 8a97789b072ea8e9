#include "client/carrying.h"

#include "base/text.h"
#include "base/words.h"
#include "client/play.h"
#include "client/prefab_files.h"
#include "platform/clock.h"

#include <string.h>

#define TELLING_NS (NS_PER_SECOND / 4)

void carrying_free(Carrying *carrying)
{
    for (size_t i = 0; i < carrying->prefabs.count; i++)
        prefab_destroy(carrying->prefabs.items[i]);
    for (size_t i = 0; i < carrying->assets.count; i++)
        free(carrying->assets.items[i]);
    array_free(&carrying->prefabs);
    array_free(&carrying->assets);
}

void carrying_keep_asset(Carrying *carrying, Piece *piece)
{
    for (size_t i = 0; i < carrying->assets.count; i++) {
        if (strcmp(carrying->assets.items[i], piece->asset) == 0) {
            piece->asset = carrying->assets.items[i];
            return;
        }
    }
    char *copy = text_copy(piece->asset);
    array_push(&carrying->assets, copy);
    piece->asset = copy;
}

Piece carrying_take_prefab(Play *play, Prefab *prefab)
{
    // The server would refuse the whole for the sake of a few.
    Prefab *untangled = replica_may(&play->replica, PERMISSION_LOAD_BRICKS) ? NULL : prefab_untangled(prefab);
    if (untangled) {
        const uint64_t lost = world_brick_count(prefab->world) - world_brick_count(untangled->world);
        toasts_show(&play->toasts, TONE_PLAIN,
                    PLURAL("%d brick that overlaps another is left out",
                           "%d bricks that overlap others are left out", lost),
                    (int)lost);
        prefab_destroy(prefab);
        prefab = untangled;
    }
    array_push(&play->carrying.prefabs, prefab);
    return piece_of_prefab(prefab);
}

static void drop_unused_prefabs(Play *play)
{
    Carrying *carrying = &play->carrying;
    if (play->building.waiting.count || play->building.placing.drag.is_active)
        return;
    if (play->toolbox.selected != TEMPORARY_SLOT)
        play->toolbox.slots[TEMPORARY_SLOT] = (Slot){0};
    for (size_t i = carrying->prefabs.count; i--;) {
        bool is_used = false;
        for (int slot = 0; slot < INVENTORY_SLOTS; slot++)
            is_used |= play->toolbox.slots[slot].piece.prefab == carrying->prefabs.items[i];
        if (is_used)
            continue;
        prefab_destroy(carrying->prefabs.items[i]);
        array_remove_unordered(&carrying->prefabs, i);
    }
}

static Item item_of(const Slot *slot)
{
    const Piece *piece = &slot->piece;
    Item item = {.kind = slot->tool != TOOL_PLACER ? ITEM_TOOL : (piece->prefab ? ITEM_PREFAB : ITEM_BRICK)};
    const char *name =
        item.kind == ITEM_TOOL ? tool_key(slot->tool) : (piece->prefab ? piece->prefab->file : piece->asset);
    const bool has_size = item.kind == ITEM_BRICK && piece->is_resizable;
    // What a file held may be of a size that no server takes.
    if (!*name || strlen(name) >= sizeof item.name ||
        (has_size && (piece->shape ? !shape_allows_size(piece->shape, piece->half)
                                   : !piece->half.x || !piece->half.y || !piece->half.z)) ||
        (item.kind == ITEM_BRICK && !has_size && piece->shape && piece->shape->step.x))
        return (Item){0};
    snprintf(item.name, sizeof item.name, "%s", name);
    if (slot->tool == TOOL_DRAFTER)
        snprintf(item.name, sizeof item.name, "%s:%s", name, slot->pattern.key);
    item.half = has_size ? piece->half : int3(0, 0, 0);
    item.orientation = item.kind == ITEM_TOOL ? 0 : piece->orientation;
    return item;
}

static Inventory inventory_of(const Toolbox *toolbox)
{
    Inventory inventory = {.selected = toolbox->selected};
    for (int slot = 0; slot < QUICKBAR_SLOTS + (toolbox->selected == TEMPORARY_SLOT); slot++)
        inventory.items[slot] = item_of(&toolbox->slots[slot]);
    return inventory;
}

static bool slot_of(Play *play, const Item *item, Slot *out)
{
    *out = (Slot){0};
    Prefab *prefab;
    Error error;
    if (item->kind == ITEM_BRICK) {
        const bool has_size = item->half.x > 0;
        out->piece = (Piece){item->name, shape_find(item->name),
                             has_size ? item->half : shape_fixed_size(item->name), has_size, .prefab = NULL};
        carrying_keep_asset(&play->carrying, &out->piece);
    } else if (item->kind == ITEM_PREFAB && prefab_open(item->name, &prefab, &error) == ERR_NONE) {
        out->piece = carrying_take_prefab(play, prefab);
    } else if (item->kind == ITEM_PREFAB) {
        toasts_show(&play->toasts, TONE_BAD, _("a prefab has left your quickbar: %s"), error.message);
    }
    out->piece.orientation = item->orientation;
    for (Tool tool = TOOL_PLACER + 1; item->kind == ITEM_TOOL && tool < TOOL_COUNT; tool++)
        out->tool = strcmp(tool_key(tool), item->name) == 0 ? tool : out->tool;
    if (item->kind == ITEM_TOOL && text_starts_with(item->name, "drafter:") &&
        pattern_named(&play->replica.store.packs, strchr(item->name, ':') + 1, &out->pattern))
        out->tool = TOOL_DRAFTER;
    if (out->tool == TOOL_DRAFTER && !*out->pattern.key)
        out->pattern = pattern_default();
    return out->tool != TOOL_PLACER || out->piece.asset;
}

static void take_inventory(Play *play, const Inventory *inventory)
{
    Toolbox *toolbox = &play->toolbox;
    building_cancel(play);
    toolbox_select(toolbox, 0);
    // Last the chosen one, which so stays chosen. What cannot be had keeps what it was.
    for (int i = 1; i <= INVENTORY_SLOTS; i++) {
        const int slot = (inventory->selected + INVENTORY_SLOTS - i) % INVENTORY_SLOTS;
        Slot content;
        if (slot_of(play, &inventory->items[slot], &content))
            toolbox_put(toolbox, slot, content);
    }
}

void carrying_advance(Play *play, bool at_once)
{
    Carrying *carrying = &play->carrying;
    Replica *replica = &play->replica;
    // Permissions come with the roster, and they decide what becomes of a prefab.
    if (replica->inventory && replica->roster.fellows.count) {
        take_inventory(play, replica->inventory);
        free(replica->inventory);
        replica->inventory = NULL;
        carrying->is_told = false;
    }
    drop_unused_prefabs(play);
    if (replica->inventory || !replica->roster.fellows.count ||
        (!at_once && play->now - carrying->told_at < TELLING_NS))
        return;
    Inventory inventory = inventory_of(&play->toolbox);
    if (carrying->is_told && !inventories_equal(&inventory, &carrying->told)) {
        link_send(replica->link, &(Message){.kind = MESSAGE_ARRANGE, .inventory = &inventory}, NULL);
        carrying->told_at = play->now;
    }
    carrying->told = inventory;
    carrying->is_told = true;
}

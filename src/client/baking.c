#include "client/play.h"
#include "wires/fitted.h"

#include <string.h>

void baking_free(Baking *baking)
{
    world_destroy(baking->world);
    selection_free(&baking->selection);
    baking->world = NULL;
}

static BakedList list_stateful(const World *world, const Part *part)
{
    BakedList list = {0};
    Map has_state = {0}; // by the name of a type
    PlaceList places = part_places(world, part);
    for (size_t i = 0; i < places.count && list.count < BAKE_MOST_BRICKS; i++) {
        const Fittings *fittings = cell_fittings(places.items[i].cell, places.items[i].row);
        bool is_wanted = false;
        for (size_t j = 0; fittings && j < fittings->components.count; j++) {
            const Name type = fittings->components.items[j].type;
            if (map_get(&has_state, type) == MAP_NONE) {
                const Gate *gate = gate_find(catalog_text(world_catalog(world), type));
                map_put(&has_state, type, gate && gate_has_state(gate) && gate->role != ROLE_ROUTE);
            }
            is_wanted |= map_get(&has_state, type) == 1;
        }
        if (is_wanted)
            array_push(&list, (Baked){.brick = places.items[i].cell->ids[places.items[i].row]});
    }
    array_free(&places);
    map_free(&has_state);
    return list;
}

bool baking_start(Play *play, BakePurpose purpose)
{
    Baking *baking = &play->wiring.baking;
    const Selection *selection = &play->building.selecting.selector.all;
    baking_free(baking);
    Message message = {.kind = MESSAGE_BAKE,
                       .request = ++baking->request,
                       .baked = list_stateful(play->replica.world, &selection->part)};
    if (message.baked.count) {
        link_send(play->replica.link, &message, NULL);
        baking->world = world_copy(play->replica.world);
        baking->purpose = purpose;
        selection_merge(&baking->selection, selection);
    }
    message_free(&message);
    return baking->world;
}

static Err put_state(World *world, const BakedList *list, Error *error)
{
    Edit edit = {0};
    for (size_t i = 0; i < list->count; i++) {
        const Baked *baked = &list->items[i];
        const bool follows_on = edit.steps.count && edit.steps.items[edit.steps.count - 1].id == baked->brick;
        Fittings *fittings = fittings_copy(follows_on ? edit.steps.items[edit.steps.count - 1].fittings
                                                      : fittings_of(world, baked->brick));
        for (size_t j = 0; j < fittings->components.count; j++) {
            Component *component = &fittings->components.items[j];
            if (strcmp(catalog_text(world_catalog(world), component->type), baked->type) != 0)
                continue;
            blob_release(component->data);
            component->data = blob_retain(baked->data);
            edit_fit(&edit, baked->brick, fittings);
        }
        fittings_release(fittings);
    }
    const Err result = world_apply(world, &edit, &(EditOptions){.allow_overlaps = true}, error);
    edit_free(&edit);
    return result;
}

void baking_take(Play *play, const Message *message)
{
    Baking *baking = &play->wiring.baking;
    if (!baking->world || message->request != baking->request)
        return;
    Error error;
    Err result = ERR_NONE;
    // A microchip takes the gates' place, so it must be made of the world as it is now.
    if (baking->purpose == BAKE_FOR_MICROCHIP) {
        world_destroy(baking->world);
        baking->world = world_copy(play->replica.world);
    }
    if (message->baked.count || baking->purpose == BAKE_FOR_MICROCHIP) {
        result = put_state(baking->world, &message->baked, &error);
        result = result ? result : selecting_take_baked(play, baking, &error);
    }
    building_report(play, result, &error);
    baking_free(baking);
}

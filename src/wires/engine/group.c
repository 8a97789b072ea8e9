// Gathers boolean gates and latches into blocks.
//
// A path that leaves the logic for another kind of gate, or another owner, comes back at a later stage. So
// the logic of one stage can run as one, and no block feeds itself by way of another node.
#include "wires/engine/plan.h"

// Larger blocks run faster. Smaller ones are quicker to compile again, and more of them rest.
enum { BLOCK_GATES = 1 << 15, BLOCK_WEIGHT = 48000 };

static void assign_stages(Plan *plan)
{
    Item *items = plan->items.items;
    for (size_t i = 0; i < plan->items.count; i++) {
        plan_prefetch(plan, plan->order, i, plan->items.count);
        Item *item = &items[plan->order[i]];
        item->stage = item->kind == ITEM_LOGIC;
        for (uint32_t at = item->first_link; item->kind != ITEM_OFF && at < links_end(plan, plan->order[i]);
             at++) {
            const Link *link = &plan->links.items[at];
            if (link->is_late || link->item == NO_INDEX)
                continue;
            const Item *source = &items[link->item];
            const bool stays =
                source->kind == ITEM_LOGIC && (item->kind != ITEM_LOGIC || item->owner == source->owner);
            if (source->stage + !stays > item->stage)
                item->stage = source->stage + !stays;
        }
    }
}

// The logic gate whose block a buffer can be a latch of; NO_INDEX if it cannot be one.
static uint32_t latched_gate(const Plan *plan, uint32_t index)
{
    const Item *item = &plan->items.items[index];
    if (item->kind != ITEM_GATE || item->setup->gate->role != ROLE_BUFFER || !item->is_alone ||
        links_end(plan, index) != item->first_link + 1)
        return NO_INDEX;
    const Link *link = &plan->links.items[item->first_link];
    const Signal *waits = item->setup->inputs, *memory = item->state->cells,
                 *output = gate_state_outputs(item->state);
    const bool takes_a_tick =
                   ticks_of_wait(&waits[BUFFER_WAIT]) == 1 && ticks_of_wait(&waits[BUFFER_ZERO_WAIT]) == 1,
               holds_bools =
                   output->type == SIGNAL_BOOL &&
                   (!memory[BUFFER_IS_PENDING].integer ||
                    (memory[BUFFER_PENDING].type == SIGNAL_BOOL && memory[BUFFER_LEFT].integer <= 1));
    if (!takes_a_tick || !holds_bools || link->port != BUFFER_INPUT || link->item == NO_INDEX)
        return NO_INDEX;
    const Item *source = &plan->items.items[link->item];
    return source->kind == ITEM_LOGIC && source->owner == item->owner ? link->item : NO_INDEX;
}

static uint32_t root_of(uint32_t *parents, uint32_t item)
{
    while (parents[item] != item)
        item = parents[item] = parents[parents[item]];
    return item;
}

// Logic that is not connected stays apart, so that each part rests by itself.
static void join_connected(const Plan *plan, uint32_t *parents)
{
    const Item *items = plan->items.items;
    for (uint32_t i = 0; i < plan->items.count; i++)
        parents[i] = i;
    for (uint32_t i = 0; i < plan->items.count; i++)
        for (uint32_t at = items[i].first_link; items[i].kind == ITEM_LOGIC && at < links_end(plan, i);
             at++) {
            uint32_t source = plan->links.items[at].item;
            if (source != NO_INDEX && items[source].kind != ITEM_LOGIC)
                source = items[source].group;
            if (source != NO_INDEX && items[source].stage == items[i].stage &&
                items[source].owner == items[i].owner) {
                const uint32_t root = root_of(parents, source);
                parents[root_of(parents, i)] = root;
            }
        }
}

static void place_gate(Plan *plan, uint32_t index, uint32_t *open_group)
{
    const Group *open = *open_group == NO_INDEX ? NULL : &plan->groups.items[*open_group];
    if (!open || open->gates.count >= BLOCK_GATES || open->weight >= BLOCK_WEIGHT) {
        *open_group = (uint32_t)plan->groups.count;
        array_push(&plan->groups, (Group){.weight = 1});
    }
    Item *item = &plan->items.items[index];
    Group *group = &plan->groups.items[*open_group];
    item->group = *open_group;
    item->member = (uint16_t)group->gates.count;
    array_push(&group->gates, index);
    group->weight++;
    for (uint32_t at = item->first_link; at < links_end(plan, index); at++) {
        const uint32_t source = plan->links.items[at].item;
        group->weight += source == NO_INDEX || plan->items.items[source].kind != ITEM_LOGIC ||
                         plan->items.items[source].group != item->group;
    }
}

void plan_group(Plan *plan)
{
    const size_t count = plan->items.count;
    Item *items = plan->items.items;
    assign_stages(plan);
    // Until it is placed, a latch's group is the gate that it reads.
    for (uint32_t i = 0; i < count; i++)
        items[i].group = latched_gate(plan, i);
    uint32_t *parents = NEW_ARRAY(uint32_t, count), *open_groups = NEW_ARRAY(uint32_t, count);
    join_connected(plan, parents);
    for (size_t i = 0; i < count; i++)
        open_groups[i] = NO_INDEX;
    for (size_t i = 0; i < count; i++) {
        plan_prefetch(plan, plan->order, i, count);
        if (items[plan->order[i]].kind == ITEM_LOGIC)
            place_gate(plan, plan->order[i], &open_groups[root_of(parents, plan->order[i])]);
    }
    for (uint32_t i = 0; i < count; i++) {
        if (items[i].kind == ITEM_LOGIC || items[i].group == NO_INDEX)
            continue;
        items[i].group = items[items[i].group].group;
        Group *group = &plan->groups.items[items[i].group];
        if (group->weight >= LOGIC_MAX_VALUES)
            continue;
        items[i].kind = ITEM_LATCH;
        items[i].member = (uint16_t)group->latches.count;
        array_push(&group->latches, i);
        group->weight++;
    }
    free(parents);
    free(open_groups);
}

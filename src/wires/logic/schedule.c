#include "wires/logic/schedule.h"

typedef struct {
    uint64_t key;
    uint32_t table;
    uint32_t operands[TABLE_INPUTS]; // bits, in ascending order
    uint16_t truth;
} Placed;

// Returns how many there are. An input has level 0.
static uint32_t assign_levels(const TableList *list, uint32_t input_count, uint32_t *levels)
{
    uint32_t highest = 0;
    for (size_t i = 0; i < list->tables.count; i++) {
        const Table *table = &list->tables.items[i];
        uint32_t level = 0;
        for (int j = 0; j < table->input_count; j++)
            level = levels[table->inputs[j]] > level ? levels[table->inputs[j]] : level;
        levels[input_count + i] = ++level;
        highest = level > highest ? level : highest;
    }
    return highest;
}

// The operands that it lacks repeat its last, and make no difference.
static Placed placed_of(const TableList *list, uint32_t index, const uint32_t *bits)
{
    const Table *table = &list->tables.items[index];
    Placed placed = {.table = index, .truth = table->truth};
    for (int i = 0; i < TABLE_INPUTS; i++)
        placed.operands[i] = i < table->input_count || !i ? bits[table->inputs[i]] : placed.operands[i - 1];
    for (int i = 1; i < TABLE_INPUTS; i++)
        for (int at = i; at && placed.operands[at - 1] > placed.operands[at]; at--) {
            const uint32_t larger = placed.operands[at - 1];
            placed.operands[at - 1] = placed.operands[at];
            placed.operands[at] = larger;
            placed.truth = truth_with_inputs_exchanged(placed.truth, at - 1);
        }
    for (int i = 0; i < TABLE_INPUTS; i++)
        placed.key = placed.key << 16 | placed.operands[i] / (2 * LANES);
    return placed;
}

static int compare_placed(const void *first, const void *second)
{
    const Placed *a = first, *b = second;
    return a->key != b->key ? COMPARE(a->key, b->key) : COMPARE(a->table, b->table);
}

bool schedule_tables(const TableList *list, uint32_t input_count, uint32_t output_count, uint32_t most_levels,
                     Schedule *out)
{
    const uint32_t count = (uint32_t)list->tables.count, first_word = (input_count + LANES - 1) / LANES;
    uint32_t *bits = NEW_ARRAY(uint32_t, input_count + count); // by value: at first its level
    *out = (Schedule){.levels = assign_levels(list, input_count, bits)};
    if (out->levels > most_levels) {
        free(bits);
        return false;
    }
    uint32_t *ends = NEW_ARRAY(uint32_t, out->levels + 2), *order = NEW_ARRAY(uint32_t, count);
    for (uint32_t i = 0; i < count; i++)
        ends[bits[input_count + i] + 1]++;
    for (uint32_t level = 1; level <= out->levels; level++)
        ends[level + 1] += ends[level];
    for (uint32_t i = 0; i < count; i++)
        order[ends[bits[input_count + i]]++] = i;
    for (uint32_t i = 0; i < input_count; i++)
        bits[i] = i;
    ARRAY(Placed) row = {0};
    for (uint32_t level = 1; level <= out->levels; level++) {
        row.count = 0;
        for (uint32_t i = ends[level - 1]; i < ends[level]; i++)
            array_push(&row, placed_of(list, order[i], bits));
        array_sort(&row, compare_placed);
        for (uint32_t i = 0; i < row.count; i++) {
            if (i % LANES == 0)
                array_push(&out->batches, (ScheduledBatch){0});
            ScheduledBatch *batch = &out->batches.items[out->batches.count - 1];
            for (int j = 0; j < TABLE_INPUTS; j++)
                batch->operands[j][batch->count] = row.items[i].operands[j];
            batch->truths[batch->count] = row.items[i].truth;
            bits[input_count + row.items[i].table] =
                (first_word + (uint32_t)out->batches.count - 1) * LANES + batch->count++;
        }
    }
    out->outputs = NEW_ARRAY(uint32_t, output_count);
    for (uint32_t i = 0; i < output_count; i++)
        out->outputs[i] = bits[list->outputs[i]];
    array_free(&row);
    free(order);
    free(ends);
    free(bits);
    return true;
}

void schedule_free(Schedule *schedule)
{
    array_free(&schedule->batches);
    free(schedule->outputs);
}

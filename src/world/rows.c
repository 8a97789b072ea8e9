#include "world/rows.h"

enum {
    KEY_BITS = 33,
    INDEX_BITS = 64 - KEY_BITS,
    DIGIT_BITS = 11,
    DIGITS = KEY_BITS / DIGIT_BITS,
    DIGIT_VALUES = 1 << DIGIT_BITS,
    FEW_ROWS = 256, // below this, clearing a radix sort's counters costs more than comparing
};

// Six bits, with two zeros after each: so in octal, the digits of the binary number.
// clang-format off
#define SPREAD_2(n) (n), (n) + 01, (n) + 010, (n) + 011
#define SPREAD_4(n) SPREAD_2(n), SPREAD_2((n) + 0100), SPREAD_2((n) + 01000), SPREAD_2((n) + 01100)
static const uint16_t spread_six[64] = {SPREAD_4(0), SPREAD_4(010000), SPREAD_4(0100000), SPREAD_4(0110000)};
// clang-format on

static inline uint64_t spread(uint16_t offset)
{
    return spread_six[offset % 64] | (uint64_t)spread_six[offset / 64] << 18;
}

// Where a centre lies along the chunk's Z-order curve.
static inline uint64_t key_of(const Placement *placement)
{
    const uint16_t *offset = placement->offset;
    return spread(offset[0]) << 2 | spread(offset[1]) << 1 | spread(offset[2]);
}

// For low < high: the least key that lies in high's half of the smallest aligned block around both.
// Dividing there keeps cells box-shaped.
static uint64_t boundary_between(uint64_t low, uint64_t high)
{
    const int top_bit = 63 - __builtin_clzll(low ^ high);
    return high >> top_bit << top_bit;
}

static size_t first_at_or_after(const Row *rows, size_t count, uint64_t key)
{
    size_t low = 0, high = count;
    while (low < high) {
        const size_t middle = (low + high) / 2;
        if (key_of(&rows[middle].placement) < key)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static int compare_words(const void *a, const void *b)
{
    return COMPARE(*(const uint64_t *)a, *(const uint64_t *)b);
}

static size_t digit_of(uint64_t word, unsigned digit)
{
    return word >> (INDEX_BITS + digit * DIGIT_BITS) & (DIGIT_VALUES - 1);
}

// Sorts by the key in each word's high bits, keeping the order of equals. Returns `words` or `spare`.
static uint64_t *radix_sort(uint64_t *words, uint64_t *spare, size_t count)
{
    uint32_t starts[DIGITS][DIGIT_VALUES] = {0};
    for (size_t i = 0; i < count; i++)
        for (unsigned digit = 0; digit < DIGITS; digit++)
            starts[digit][digit_of(words[i], digit)]++;
    for (unsigned digit = 0; digit < DIGITS; digit++) {
        for (uint32_t value = 0, start = 0; value < DIGIT_VALUES; value++) {
            const uint32_t run = starts[digit][value];
            starts[digit][value] = start;
            start += run;
        }
        for (size_t i = 0; i < count; i++)
            spare[starts[digit][digit_of(words[i], digit)]++] = words[i];
        uint64_t *sorted = spare;
        spare = words;
        words = sorted;
    }
    return words;
}

static void sort_rows(RowList *rows)
{
    const size_t count = rows->count;
    uint64_t *words = mem_resize(NULL, count, 2 * sizeof *words), *order = words;
    for (size_t i = 0; i < count; i++)
        words[i] = key_of(&rows->items[i].placement) << INDEX_BITS | i;
    if (count < FEW_ROWS)
        qsort(words, count, sizeof *words, compare_words);
    else
        order = radix_sort(words, words + count, count);

    Row *sorted = mem_resize(NULL, count, sizeof *sorted);
    for (size_t i = 0; i < count; i++)
        sorted[i] = rows->items[order[i] & ((UINT64_C(1) << INDEX_BITS) - 1)];
    free(words);
    free(rows->items);
    *rows = (RowList){sorted, count, count};
}

static void measure_cell(Cell *cell, const Catalog *catalog)
{
    // Which of a brick's own axes lies along each of the grid's. Reading extents by it is quicker than
    // orient_extents().
    uint8_t own_axes[ORIENTATION_COUNT][3];
    for (int orientation = 0; orientation < ORIENTATION_COUNT; orientation++)
        for (uint8_t axis = 0; axis < 3; axis++)
            own_axes[orientation][orientation_axes[orientation][axis] / 2] = axis;

    for (uint32_t group = 0; group < cell_group_count(cell); group++) {
        Box bounds = box_empty();
        for (uint32_t row = group * CELL_GROUP, end = cell_group_end(cell, group); row < end; row++) {
            const Placement *placement = &cell->placements[row];
            const Kind *kind = catalog_kind(catalog, placement->kind);
            const int32_t *half = kind->half.axis;
            cell->part_count += !kind->is_box && shape_is_part(kind->shape);
            const uint8_t *own = own_axes[placement->orientation];
            const Int3 offset = int3(placement->offset[0], placement->offset[1], placement->offset[2]);
            bounds = box_union(bounds, box_around(offset, int3(half[own[0]], half[own[1]], half[own[2]])));
        }
        cell->group_bounds[group] =
            (Box){int3_add(cell->origin, bounds.min), int3_add(cell->origin, bounds.max)};
        cell->bounds = box_union(cell->bounds, cell->group_bounds[group]);
    }
}

static bool are_too_many(const Catalog *catalog, const Row *rows, size_t count)
{
    size_t weight = count;
    for (size_t i = 0; i < count && weight <= CELL_CAPACITY; i++) {
        const Kind *kind = catalog_kind(catalog, rows[i].placement.kind);
        weight += !kind->is_box && shape_is_part(kind->shape) ? PART_WEIGHT : 0;
    }
    return weight > CELL_CAPACITY;
}

static void pack_rows(const Catalog *catalog, Int3 origin, const Row *rows, size_t count, CellList *out)
{
    if (count == 0)
        return;
    const uint64_t low = key_of(&rows[0].placement), high = key_of(&rows[count - 1].placement);
    if (low != high && are_too_many(catalog, rows, count)) {
        const size_t left = first_at_or_after(rows, count, boundary_between(low, high));
        pack_rows(catalog, origin, rows, left, out);
        pack_rows(catalog, origin, rows + left, count - left, out);
        return;
    }

    Cell *cell = cell_allocate(origin, count);
    for (uint32_t row = 0; row < cell->count; row++) {
        cell->ids[row] = rows[row].id;
        cell->placements[row] = rows[row].placement;
        cell->traits[row] = rows[row].traits;
        if (rows[row].fittings)
            array_push(&cell->fitted, (FittedRow){row, fittings_retain(rows[row].fittings)});
    }
    measure_cell(cell, catalog);
    array_push(out, cell);
}

static bool comes_before(const Cell *cell, uint32_t row, uint64_t key, BrickId id)
{
    const uint64_t other = key_of(&cell->placements[row]);
    return other < key || (other == key && cell->ids[row] < id);
}

// The first row, from `low` on, that does not come before `change`. When there are many changes it is near.
static uint32_t place_in_cell(const Cell *cell, uint32_t low, const Row *change)
{
    const uint64_t key = key_of(&change->placement);
    uint32_t high = low;
    for (uint32_t step = 1; high < cell->count && comes_before(cell, high, key, change->id); step *= 2) {
        low = high + 1;
        high = high + step < cell->count ? high + step : cell->count;
    }
    while (low < high) {
        const uint32_t middle = (low + high) / 2;
        if (comes_before(cell, middle, key, change->id))
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static void unpack_rows(const Cell *cell, uint32_t from, uint32_t to, RowList *out)
{
    for (uint32_t row = from; row < to; row++)
        out->items[out->count++] = (Row){cell->placements[row], cell->traits[row], cell->ids[row], false,
                                         cell->fitted.count ? cell_fittings(cell, row) : NULL};
}

static CellList merge_into_cell(const Catalog *catalog, const Cell *cell, const Row *changes, size_t count)
{
    RowList merged = {0};
    array_reserve(&merged, cell->count + count);
    uint32_t done = 0;
    for (size_t i = 0; i < count; i++) {
        const Row *change = &changes[i];
        const uint32_t place = done < cell->count ? place_in_cell(cell, done, change) : done;
        if (place > done)
            unpack_rows(cell, done, place, &merged);
        const bool replaces = place < cell->count && cell->ids[place] == change->id &&
                              key_of(&cell->placements[place]) == key_of(&change->placement);
        done = place + replaces;
        if (!change->is_removal)
            merged.items[merged.count++] = *change;
    }
    unpack_rows(cell, done, cell->count, &merged);

    CellList cells = {0};
    pack_rows(catalog, cell->origin, merged.items, merged.count, &cells);
    array_free(&merged);
    return cells;
}

// One past the greatest key that belongs in cell `index`.
static uint64_t end_key_of(const CellList *cells, size_t index)
{
    if (index + 1 == cells->count)
        return UINT64_MAX;
    const Cell *cell = cells->items[index], *next = cells->items[index + 1];
    return boundary_between(key_of(&cell->placements[cell->count - 1]), key_of(&next->placements[0]));
}

static size_t cell_for_key(const CellList *cells, uint64_t key)
{
    size_t low = 0, high = cells->count - 1;
    while (low < high) {
        const size_t middle = (low + high) / 2;
        if (end_key_of(cells, middle) <= key)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

ReplacementList rows_merge(const Catalog *catalog, Int3 origin, const CellList *cells, RowList *changes)
{
    sort_rows(changes);
    ReplacementList replacements = {0};
    for (size_t first = 0; first < changes->count;) {
        const Row *rows = changes->items + first;
        Replacement replacement = {.first_row = first, .row_count = changes->count - first};
        if (cells->count) {
            replacement.old_index = cell_for_key(cells, key_of(&rows->placement));
            replacement.row_count =
                first_at_or_after(rows, replacement.row_count, end_key_of(cells, replacement.old_index));
            replacement.cells =
                merge_into_cell(catalog, cells->items[replacement.old_index], rows, replacement.row_count);
        } else {
            pack_rows(catalog, origin, rows, replacement.row_count, &replacement.cells);
        }
        array_push(&replacements, replacement);
        first += replacement.row_count;
    }
    return replacements;
}

// Arrays. Each gate takes Exec and its array first, and has ExecOut first.
#include "wires/gates/lists.h"

#include <string.h>

enum { THE_ARRAY = 1, FIRST, SECOND, THIRD };

Signal item_for(SignalType *type, const Signal *value)
{
    if (*type == SIGNAL_NONE)
        *type = value->type == SIGNAL_EXEC   ? SIGNAL_BOOL
                : value->type == SIGNAL_ENUM ? SIGNAL_INT
                                             : value->type;
    return *type == SIGNAL_OBJECT && value->type == SIGNAL_ASSET ? signal_copy(value)
                                                                 : signal_convert(value, *type);
}

void array_splice(GateRun *run, GateState *array, size_t at, size_t removed, const Signal *items,
                  size_t count, size_t stride)
{
    SignalList *list = &array->list, added = {0};
    const size_t after = list->count - at - removed;
    size_t weight = array->weight;
    for (size_t i = 0; i < removed; i++)
        weight -= signal_weight(&list->items[at + i]);
    if (array->item_type == SIGNAL_NONE && count && items->type == SIGNAL_NONE)
        array->item_type = SIGNAL_FLOAT;
    // One from a file may be past the limit already. Stopping early must mean that it is refused.
    const size_t most = array->weight > LIST_MAX_BYTES ? array->weight : LIST_MAX_BYTES;
    for (size_t i = 0; i < count && weight <= most; i++) {
        const Signal item =
            i && !stride ? signal_copy(added.items) : item_for(&array->item_type, &items[i * stride]);
        weight += signal_weight(&item);
        array_push(&added, item);
    }
    if (!run_reweigh(run, array, weight)) {
        signal_list_free(&added);
        return;
    }
    for (size_t i = 0; i < removed; i++)
        signal_release(&list->items[at + i]);
    array_reserve(list, at + count + after + 1);
    if (count != removed)
        memmove(list->items + at + count, list->items + at + removed, after * sizeof(Signal));
    for (size_t i = 0; i < added.count; i++)
        list->items[at + i] = added.items[i];
    list->count = at + count + after;
    array_free(&added);
    run_spend(run, (removed + count) / 4 + (count != removed ? after / 64 : 0));
}

static bool is_within(const GateState *array, const Signal *index)
{
    return (uint64_t)index->integer < array->list.count;
}

static Signal zero_of(const GateState *array)
{
    return signal_convert(&(Signal){0}, array->item_type);
}

static void swap(Signal *a, Signal *b)
{
    const Signal first = *a;
    *a = *b;
    *b = first;
}

static int compare_items(const Signal *a, const Signal *b)
{
    int order = a->text || b->text ? strcmp(signal_text(a), signal_text(b)) : COMPARE(a->integer, b->integer);
    for (int i = 0; i < 4 && !order; i++)
        order = COMPARE(a->parts[i], b->parts[i]);
    return COMPARE(order, 0);
}

static void push(GateRun *run, GateState *array)
{
    array_splice(run, array, array->list.count, 0, &run->in[FIRST], 1, 0);
}

static void pop(GateRun *run, GateState *array)
{
    const size_t count = array->list.count;
    run_give(run, 1, count ? signal_copy(&array->list.items[count - 1]) : zero_of(array));
    run_give(run, 2, signal_bool(!count));
    if (count)
        array_splice(run, array, count - 1, 1, NULL, 0, 0);
}

static void get(GateRun *run, GateState *array)
{
    const bool is_there = is_within(array, &run->in[FIRST]);
    run_give(run, 1, is_there ? signal_copy(&array->list.items[run->in[FIRST].integer]) : zero_of(array));
    run_give(run, 2, signal_bool(!is_there));
}

static void set(GateRun *run, GateState *array)
{
    if (is_within(array, &run->in[FIRST]))
        array_splice(run, array, (size_t)run->in[FIRST].integer, 1, &run->in[SECOND], 1, 0);
}

static void insert(GateRun *run, GateState *array)
{
    const bool fits = (uint64_t)run->in[FIRST].integer <= array->list.count;
    if (fits)
        array_splice(run, array, (size_t)run->in[FIRST].integer, 0, &run->in[SECOND], 1, 0);
    run_give(run, 1, signal_bool(!fits));
}

static void remove_at(GateRun *run, GateState *array)
{
    const bool is_there = is_within(array, &run->in[FIRST]);
    if (is_there)
        array_splice(run, array, (size_t)run->in[FIRST].integer, 1, NULL, 0, 0);
    run_give(run, 1, signal_bool(!is_there));
}

static void exchange(GateRun *run, GateState *array)
{
    const bool are_there = is_within(array, &run->in[FIRST]) && is_within(array, &run->in[SECOND]);
    if (are_there)
        swap(&array->list.items[run->in[FIRST].integer], &array->list.items[run->in[SECOND].integer]);
    run_give(run, 1, signal_bool(!are_there));
}

static void measure(GateRun *run, GateState *array)
{
    run_give(run, 1, signal_int((int64_t)array->list.count));
}

static void clear(GateRun *run, GateState *array)
{
    array_splice(run, array, 0, array->list.count, NULL, 0, 0);
}

static void fill(GateRun *run, GateState *array)
{
    array_splice(run, array, 0, array->list.count, &run->in[FIRST], array->list.count, 0);
}

static void resize(GateRun *run, GateState *array)
{
    const size_t count = array->list.count,
                 size = run->in[FIRST].integer > 0 ? (size_t)run->in[FIRST].integer : 0;
    if (size < count)
        array_splice(run, array, size, count - size, NULL, 0, 0);
    else
        array_splice(run, array, count, 0, &run->in[SECOND], size - count, 0);
}

static void append(GateRun *run, GateState *array)
{
    const GateState *source = run_linked(run, FIRST);
    if (source)
        array_splice(run, array, array->list.count, 0, source->list.items, source->list.count, 1);
}

static void copy(GateRun *run, GateState *array)
{
    const GateState *source = run_linked(run, FIRST);
    if (source)
        array_splice(run, array, 0, array->list.count, source->list.items, source->list.count, 1);
}

static void slice(GateRun *run, GateState *array)
{
    const GateState *source = run_linked(run, FIRST);
    const uint64_t start = (uint64_t)run->in[SECOND].integer, count = (uint64_t)run->in[THIRD].integer;
    const bool fits = source && start <= source->list.count && count <= source->list.count - start;
    if (fits)
        array_splice(run, array, 0, array->list.count, count ? source->list.items + start : NULL, count, 1);
    run_give(run, 1, signal_bool(!fits));
}

// For the gates that go through it all.
static bool may_scan(GateRun *run, const GateState *array)
{
    return run_spend(run, array->weight / 64);
}

static void find(GateRun *run, GateState *array)
{
    SignalType type = array->item_type;
    Signal wanted = item_for(&type, &run->in[FIRST]);
    size_t at = may_scan(run, array) ? 0 : array->list.count;
    while (at < array->list.count && !signals_are_identical(&array->list.items[at], &wanted))
        at++;
    run_give(run, 1, signal_int(at < array->list.count ? (int64_t)at : -1));
    run_give(run, 2, signal_bool(at < array->list.count));
    signal_release(&wanted);
}

static void reverse(GateRun *run, GateState *array)
{
    for (size_t i = 0, half = may_scan(run, array) ? array->list.count / 2 : 0; i < half; i++)
        swap(&array->list.items[i], &array->list.items[array->list.count - 1 - i]);
}

static void shuffle(GateRun *run, GateState *array)
{
    for (size_t left = may_scan(run, array) ? array->list.count : 0; left > 1; left--)
        swap(&array->list.items[left - 1], &array->list.items[run_random(run, 0) % left]);
}

static Signal total_of(GateRun *run, const GateState *array)
{
    Signal total =
        signal_convert(&(Signal){0}, signal_part_count(array->item_type) ? array->item_type : SIGNAL_INT);
    for (size_t i = 0, count = run_spend(run, array->list.count / 2) ? array->list.count : 0; i < count; i++)
        total = signals_added(&total, &array->list.items[i]);
    return total;
}

static void sum(GateRun *run, GateState *array)
{
    run_give(run, 1, total_of(run, array));
}

static void average(GateRun *run, GateState *array)
{
    Signal mean = total_of(run, array);
    if (mean.type == SIGNAL_INT)
        mean = signal_float((double)mean.integer);
    for (int i = 0; i < 4 && array->list.count; i++)
        mean.parts[i] /= (double)array->list.count;
    run_give(run, 1, mean);
    run_give(run, 2, signal_bool(!array->list.count));
}

static void give_extreme(GateRun *run, const GateState *array, int order)
{
    const Signal *best = NULL;
    for (size_t i = 0, count = may_scan(run, array) ? array->list.count : 0; i < count; i++)
        if (!best || compare_items(&array->list.items[i], best) == order)
            best = &array->list.items[i];
    run_give(run, 1, best ? signal_copy(best) : zero_of(array));
    run_give(run, 2, signal_bool(!best));
}

static void least(GateRun *run, GateState *array)
{
    give_extreme(run, array, -1);
}

static void greatest(GateRun *run, GateState *array)
{
    give_extreme(run, array, 1);
}

typedef struct {
    const Signal *item;
    int direction;
} Rank;

// Equal items keep their order.
static int compare_ranks(const void *first, const void *second)
{
    const Rank *a = first, *b = second;
    const int order = compare_items(a->item, b->item) * a->direction;
    return order ? order : COMPARE(a->item, b->item);
}

// Puts all the arrays, which are as long as each other, in the order of the first.
static void sort_together(GateRun *run, GateState *const *arrays, size_t array_count, bool descends)
{
    const size_t count = arrays[0]->list.count;
    if (count < 2 || !run_spend(run, arrays[0]->weight / 8 + count * array_count / 4))
        return;
    Signal *keys = mem_copy(arrays[0]->list.items, count, sizeof(Signal));
    Rank *ranks = NEW_ARRAY(Rank, count);
    for (size_t i = 0; i < count; i++)
        ranks[i] = (Rank){&keys[i], descends ? -1 : 1};
    qsort(ranks, count, sizeof *ranks, compare_ranks);
    for (size_t a = 0; a < array_count; a++) {
        Signal *unsorted = mem_copy(arrays[a]->list.items, count, sizeof(Signal));
        for (size_t i = 0; i < count; i++)
            arrays[a]->list.items[i] = unsorted[ranks[i].item - keys];
        free(unsorted);
    }
    free(ranks);
    free(keys);
}

static void sort(GateRun *run, GateState *array)
{
    sort_together(run, &array, 1, run->in[FIRST].integer);
}

static void sort_several(GateRun *run, GateState *array)
{
    GateState *arrays[GATE_MAX_INPUTS] = {array};
    size_t count = 1;
    bool are_alike = true;
    for (int port = SECOND; run->gate->inputs[port].name; port++) {
        GateState *other = run_linked(run, port);
        for (size_t i = 0; i < count; i++)
            other = other == arrays[i] ? NULL : other;
        if (other) {
            are_alike &= other->list.count == array->list.count;
            arrays[count++] = other;
        }
    }
    if (are_alike)
        sort_together(run, arrays, count, run->in[FIRST].integer);
    run_give(run, 1, signal_bool(are_alike));
}

// With no array wired, a gate works on an empty one that nothing keeps.
static void operate(GateRun *run, void (*operation)(GateRun *, GateState *))
{
    GateState *array = run_linked(run, THE_ARRAY), none = {0};
    operation(run, array ? array : &none);
    if (!array) {
        run_reweigh(run, &none, 0);
        signal_list_free(&none.list);
    }
    run_fire(run, 0);
}

// clang-format off
#define OPERATION(name) ON_EXEC(on_##name) { operate(run, name); }
OPERATION(push) OPERATION(pop) OPERATION(get) OPERATION(set) OPERATION(insert) OPERATION(remove_at) OPERATION(exchange)
OPERATION(measure) OPERATION(clear) OPERATION(fill) OPERATION(resize) OPERATION(append) OPERATION(copy) OPERATION(slice)
OPERATION(find) OPERATION(reverse) OPERATION(shuffle) OPERATION(sum) OPERATION(average) OPERATION(least) OPERATION(greatest)
OPERATION(sort) OPERATION(sort_several)

#define TAKES(...) {EXEC_IN, PORT("ArrayVarRef", ARRAY), __VA_ARGS__}
#define YIELDS(...) {EXEC_OUT, __VA_ARGS__}
#define VALUE PORT("Value", ANY)
#define INDEX PORT("Index", INT)
#define SOURCE PORT("SourceRef", ARRAY)
#define IS_OUTSIDE PORT("bOutOfBounds", BOOL)
#define IS_EMPTY PORT("bIsEmpty", BOOL)
#define OTHER(number) PORT("ArrayVarRef" #number, ARRAY)
#define DATA(name) .data_type = "WireGraph_Exec_ArrayVar_" name

const Gate array_gates[] = {
    {"ArrayVar", "Holds a list of values of one type, counted from 0.", .outputs = {PORT("ArrayVarRef", ARRAY)}, .role = ROLE_STATEFUL, .type = PSEUDO("ArrayVar")},
    {"Exec_ArrayVar_Push", "Adds an item at the end.", TAKES(VALUE), YIELDS(), DOES(.exec = on_push)},
    {"Exec_ArrayVar_Pop", "Takes the last item off.", TAKES(), YIELDS(VALUE, IS_EMPTY), DOES(.exec = on_pop)},
    {"Exec_ArrayVar_Get", "Reads an item.", TAKES(INDEX), YIELDS(VALUE, IS_OUTSIDE), DOES(.exec = on_get)},
    {"Exec_ArrayVar_SetAtIndex", "Replaces an item, if there is one.", TAKES(INDEX, VALUE), YIELDS(), DOES(.exec = on_set), DATA("ElementOp")},
    {"Exec_ArrayVar_Insert", "Puts an item in before another, or at the end.", TAKES(INDEX, VALUE), YIELDS(IS_OUTSIDE), DOES(.exec = on_insert)},
    {"Exec_ArrayVar_RemoveAtIndex", "Takes an item out.", TAKES(INDEX), YIELDS(IS_OUTSIDE), DOES(.exec = on_remove_at)},
    {"Exec_ArrayVar_Swap", "Exchanges two items.", TAKES(PORT("IndexA", INT), PORT("IndexB", INT)), YIELDS(IS_OUTSIDE), DOES(.exec = on_exchange)},
    {"Exec_ArrayVar_GetLength", "Counts the items.", TAKES(), YIELDS(PORT("Length", INT)), DOES(.exec = on_measure)},
    {"Exec_ArrayVar_Clear", "Empties it.", TAKES(), YIELDS(), DOES(.exec = on_clear), DATA("Base")},
    {"Exec_ArrayVar_Fill", "Sets every item.", TAKES(VALUE), YIELDS(), DOES(.exec = on_fill), DATA("Push")},
    {"Exec_ArrayVar_Resize", "Cuts it to a size, or pads it with the value.", TAKES(PORT("Size", INT), VALUE), YIELDS(), DOES(.exec = on_resize)},
    {"Exec_ArrayVar_Append", "Adds another's items at the end.", TAKES(SOURCE), YIELDS(), DOES(.exec = on_append), DATA("DualRef")},
    {"Exec_ArrayVar_CopyFrom", "Makes it a copy of another.", TAKES(SOURCE), YIELDS(), DOES(.exec = on_copy), DATA("DualRef")},
    {"Exec_ArrayVar_Slice", "Makes it a copy of a part of another.", TAKES(SOURCE, PORT("Start", INT), PORT("Count", INT)), YIELDS(IS_OUTSIDE), DOES(.exec = on_slice)},
    {"Exec_ArrayVar_Find", "Where a value first is, or -1.", TAKES(VALUE), YIELDS(INDEX, PORT("bFound", BOOL)), DOES(.exec = on_find)},
    {"Exec_ArrayVar_Reverse", "Turns it round.", TAKES(), YIELDS(), DOES(.exec = on_reverse), DATA("Base")},
    {"Exec_ArrayVar_Shuffle", "Puts it in a random order.", TAKES(), YIELDS(), DOES(.exec = on_shuffle), .memory = {PORT("Seed", INT)}, DATA("Base")},
    {"Exec_ArrayVar_Sum", "Adds the items up.", TAKES(), YIELDS(VALUE), DOES(.exec = on_sum)},
    {"Exec_ArrayVar_Average", "The mean of the items.", TAKES(), YIELDS(VALUE, IS_EMPTY), DOES(.exec = on_average)},
    {"Exec_ArrayVar_Min", "The least item.", TAKES(), YIELDS(VALUE, IS_EMPTY), DOES(.exec = on_least), DATA("MinMax")},
    {"Exec_ArrayVar_Max", "The greatest item.", TAKES(), YIELDS(VALUE, IS_EMPTY), DOES(.exec = on_greatest), DATA("MinMax")},
    {"Exec_ArrayVar_Sort", "Sorts it. Equal items keep their order.", TAKES(PORT("bDescending", BOOL)), YIELDS(), DOES(.exec = on_sort)},
    {"Exec_ArrayVar_SortMultiple", "Sorts it, and moves the items of others alike, if all are as long.",
     TAKES(PORT("bDescending", BOOL), OTHER(2), OTHER(3), OTHER(4), OTHER(5), OTHER(6), OTHER(7), OTHER(8)),
     YIELDS(PORT("bSuccess", BOOL)), DOES(.exec = on_sort_several)},
    {0},
};
// clang-format on

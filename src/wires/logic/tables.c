#include "wires/logic/tables.h"

#include <stdbool.h>
#include <string.h>

// Each gate keeps its few cheapest cuts, by area flow: a table costs one, shared among those who read it. So
// does each level that it is deep.
enum { CUTS_KEPT = 3 };

#define READING_COST 0.1F

typedef struct {
    uint16_t inputs[TABLE_INPUTS + 1]; // values of the netlist, ascending, and then the number of values
    uint16_t truth;
    float cost;
} Cut;

typedef struct {
    Cut cuts[CUTS_KEPT]; // the cheapest first
    uint32_t cut_count;
} Choices;

// What reading a value costs.
typedef struct {
    float share, level;
} Price;

typedef struct {
    Choices *choices;
    Price *prices; // and one for no value
    uint16_t none;
} Mapping;

static const uint16_t input_truths[TABLE_INPUTS] = {0xaaaa, 0xcccc, 0xf0f0, 0xff00};

static int input_count(const Mapping *mapping, const Cut *cut)
{
    int count = 0;
    for (int i = 0; i < TABLE_INPUTS; i++)
        count += cut->inputs[i] != mapping->none;
    return count;
}

// False if there are too many. It has no branches, as they could not be predicted.
static bool join_inputs(const Cut *a, const Cut *b, Cut *joined)
{
    int i = 0, j = 0;
    for (int at = 0; at < TABLE_INPUTS; at++) {
        const uint16_t first = a->inputs[i], second = b->inputs[j];
        joined->inputs[at] = first < second ? first : second;
        i += first <= second;
        j += second <= first;
    }
    joined->inputs[TABLE_INPUTS] = a->inputs[TABLE_INPUTS];
    return (a->inputs[i] < b->inputs[j] ? a->inputs[i] : b->inputs[j]) == a->inputs[TABLE_INPUTS];
}

uint16_t truth_with_inputs_exchanged(unsigned truth, int input)
{
    const unsigned up = input_truths[input] & ~(unsigned)input_truths[input + 1], shift = 1U << input;
    return (uint16_t)((truth & ~(up | up << shift)) | (truth & up) << shift | (truth >> shift & up));
}

// The same function, of the inputs of `wider`.
static unsigned truth_over(const Cut *cut, const Cut *wider)
{
    unsigned truth = cut->truth;
    // Where it lacks an input, those from there on move up by one.
    for (int at = 0, from = 0; at + 1 < TABLE_INPUTS; at++) {
        const bool has_it = cut->inputs[from] == wider->inputs[at];
        unsigned moved = truth;
        for (int input = TABLE_INPUTS - 2; input >= at; input--)
            moved = truth_with_inputs_exchanged(moved, input);
        truth = has_it ? truth : moved;
        from += has_it;
    }
    return truth;
}

static Price price_of(const Mapping *mapping, const Cut *cut)
{
    Price sum = {1, 0};
    for (int i = 0; i < TABLE_INPUTS; i++) {
        const Price price = mapping->prices[cut->inputs[i]];
        sum = (Price){sum.share + price.share, price.level > sum.level ? price.level : sum.level};
    }
    return (Price){sum.share, sum.level + 1};
}

static void keep_if_cheap(Choices *choices, const Cut *cut)
{
    uint32_t at = choices->cut_count;
    while (at && choices->cuts[at - 1].cost > cut->cost)
        at--;
    if (at == CUTS_KEPT || (at && memcmp(choices->cuts[at - 1].inputs, cut->inputs, sizeof cut->inputs) == 0))
        return;
    choices->cut_count += choices->cut_count < CUTS_KEPT;
    for (uint32_t i = choices->cut_count - 1; i > at; i--)
        choices->cuts[i] = choices->cuts[i - 1];
    choices->cuts[at] = *cut;
}

// An inverter, or any gate of one input, is no value of its own: its readers fold it in.
static Cut itself(const Mapping *mapping, uint16_t value)
{
    const Choices *choices = &mapping->choices[value];
    const uint16_t none = mapping->none;
    return choices->cut_count && choices->cuts[0].inputs[1] == none
               ? choices->cuts[0]
               : (Cut){{value, none, none, none, none}, input_truths[0], 0};
}

static void choose_for_gate(Mapping *mapping, uint32_t value, LogicGate gate, uint32_t readers)
{
    enum { SIDE = CUTS_KEPT + 1 };
    const Choices *a = &mapping->choices[gate.a], *b = &mapping->choices[gate.b];
    const Cut whole_a = itself(mapping, gate.a), whole_b = itself(mapping, gate.b);
    const bool is_unary = gate.a == gate.b;
    Cut joined[SIDE * SIDE];
    int count = 0;
    for (int j = 0; j <= (is_unary && readers > 1 ? 0 : (int)a->cut_count); j++)
        for (int k = is_unary ? j : 0; k <= (is_unary ? j : (int)b->cut_count); k++) {
            joined[count].truth = (uint16_t)(j * SIDE + k); // for now, which two it joins
            count +=
                join_inputs(j ? &a->cuts[j - 1] : &whole_a, k ? &b->cuts[k - 1] : &whole_b, &joined[count]);
        }
    Choices *choices = &mapping->choices[value];
    for (int i = 0; i < count; i++) {
        const Price price = price_of(mapping, &joined[i]);
        joined[i].cost = price.share + price.level;
        keep_if_cheap(choices, &joined[i]);
    }
    for (Cut *cut = choices->cuts; cut < choices->cuts + choices->cut_count; cut++) {
        const int j = cut->truth / SIDE, k = cut->truth % SIDE;
        const unsigned x = truth_over(j ? &a->cuts[j - 1] : &whole_a, cut),
                       y = truth_over(k ? &b->cuts[k - 1] : &whole_b, cut), table = gate.table;
        cut->truth = (uint16_t)((-(table & 1) & ~x & ~y) | (-(table >> 1 & 1) & ~x & y) |
                                (-(table >> 2 & 1) & x & ~y) | (-(table >> 3) & x & y));
    }
    // To merge a shared gate is to repeat it, which pays for its cheapest cut at most.
    if (readers > 1)
        choices->cut_count = 1;
    const Price price = price_of(mapping, &choices->cuts[0]);
    mapping->prices[value] =
        (Price){price.share / (float)(readers ? readers : 1) + READING_COST, price.level};
}

// Which values the outputs need, with the cheapest cuts.
static void mark_used(const LogicNetlist *netlist, const Mapping *mapping, uint32_t *is_used)
{
    memset(is_used, 0, mapping->none * sizeof *is_used);
    for (uint32_t i = 0; i < netlist->output_count; i++)
        is_used[netlist->outputs[i]] = true;
    for (uint32_t value = mapping->none; value-- > netlist->input_count;)
        for (int i = 0; i < TABLE_INPUTS; i++)
            is_used[mapping->choices[value].cuts[0].inputs[i]] |= is_used[value];
}

// Those who read an inverter count as readers of what it inverts.
static void count_readers(const LogicNetlist *netlist, uint32_t *readers)
{
    for (uint32_t i = 0; i < netlist->output_count; i++)
        readers[netlist->outputs[i]]++;
    for (uint32_t i = netlist->gate_count; i--;) {
        const LogicGate gate = netlist->gates[i];
        readers[gate.a] += gate.a == gate.b ? readers[netlist->input_count + i] : 1;
        readers[gate.b] += gate.a != gate.b;
    }
}

TableList tables_of(const LogicNetlist *netlist)
{
    const uint32_t count = netlist->input_count + netlist->gate_count;
    Mapping mapping = {NEW_ARRAY(Choices, count), NEW_ARRAY(Price, count + 1), (uint16_t)count};
    uint32_t *places = NEW_ARRAY(uint32_t, count + 1);
    count_readers(netlist, places);
    for (uint32_t value = 0; value < count; value++) {
        if (value < netlist->input_count)
            mapping.prices[value].share = READING_COST;
        else
            choose_for_gate(&mapping, value, netlist->gates[value - netlist->input_count], places[value]);
    }
    mark_used(netlist, &mapping, places);
    places[count] = 0;
    TableList list = {.outputs = NEW_ARRAY(uint16_t, netlist->output_count)};
    for (uint32_t value = 0; value < count; value++) {
        if (value < netlist->input_count) {
            places[value] = value;
        } else if (places[value]) {
            const Cut *cut = &mapping.choices[value].cuts[0];
            Table table = {.truth = cut->truth, .input_count = (uint16_t)input_count(&mapping, cut)};
            for (int i = 0; i < TABLE_INPUTS; i++)
                table.inputs[i] = (uint16_t)places[cut->inputs[i]];
            places[value] = netlist->input_count + (uint32_t)list.tables.count;
            array_push(&list.tables, table);
        }
    }
    for (uint32_t i = 0; i < netlist->output_count; i++)
        list.outputs[i] = (uint16_t)places[netlist->outputs[i]];
    free(places);
    free(mapping.choices);
    free(mapping.prices);
    return list;
}

void table_list_free(TableList *list)
{
    array_free(&list->tables);
    free(list->outputs);
}

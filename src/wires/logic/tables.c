// Each gate keeps its few cheapest cuts, by area flow: a table costs one, shared among those who read it.
#include "wires/logic/tables.h"

#include <stdbool.h>
#include <string.h>

enum { CUTS_KEPT = 3 };

typedef struct {
    Table table; // over values of the netlist, in ascending order
    float flow;
} Cut;

typedef struct {
    Cut cuts[CUTS_KEPT]; // the cheapest first
    uint32_t cut_count;
    float share; // of its cost, that each reader bears
} Choices;

static const uint16_t input_truths[TABLE_INPUTS] = {0xaaaa, 0xcccc, 0xf0f0, 0xff00};

// False if there are too many.
static bool join_inputs(const Table *a, const Table *b, Table *joined)
{
    *joined = (Table){0};
    for (int i = 0, j = 0; i < a->input_count || j < b->input_count;) {
        if (joined->input_count == TABLE_INPUTS)
            return false;
        const uint32_t first = i < a->input_count ? a->inputs[i] : UINT32_MAX,
                       second = j < b->input_count ? b->inputs[j] : UINT32_MAX;
        joined->inputs[joined->input_count++] = (uint16_t)(first < second ? first : second);
        i += first <= second;
        j += second <= first;
    }
    return true;
}

uint16_t truth_with_inputs_exchanged(unsigned truth, int input)
{
    const unsigned up = input_truths[input] & ~(unsigned)input_truths[input + 1], shift = 1U << input;
    return (uint16_t)((truth & ~(up | up << shift)) | (truth & up) << shift | (truth >> shift & up));
}

// The same function, of the inputs of `wider`.
static unsigned truth_over(const Table *table, const Table *wider)
{
    unsigned truth = table->truth;
    for (int from = table->input_count - 1, to = wider->input_count - 1; from >= 0; from--) {
        while (wider->inputs[to] != table->inputs[from])
            to--;
        for (int at = from; at < to && at + 1 < TABLE_INPUTS; at++)
            truth = truth_with_inputs_exchanged(truth, at);
    }
    return truth;
}

static void keep_if_cheap(Choices *choices, const Table *a, const Table *b, uint8_t gate, const Choices *all)
{
    Cut cut = {.flow = 1};
    if (!join_inputs(a, b, &cut.table))
        return;
    for (int i = 0; i < cut.table.input_count; i++)
        cut.flow += all[cut.table.inputs[i]].share + 0.1F; // reading an input costs too
    uint32_t at = choices->cut_count;
    while (at && choices->cuts[at - 1].flow > cut.flow)
        at--;
    if (at == CUTS_KEPT ||
        (at && memcmp(choices->cuts[at - 1].table.inputs, cut.table.inputs, sizeof cut.table.inputs) == 0))
        return;
    const unsigned x = truth_over(a, &cut.table), y = truth_over(b, &cut.table);
    cut.table.truth = (uint16_t)((gate & 1 ? ~x & ~y : 0) | (gate & 2 ? ~x & y : 0) |
                                 (gate & 4 ? x & ~y : 0) | (gate & 8 ? x & y : 0));
    choices->cut_count += choices->cut_count < CUTS_KEPT;
    for (uint32_t i = choices->cut_count - 1; i > at; i--)
        choices->cuts[i] = choices->cuts[i - 1];
    choices->cuts[at] = cut;
}

// An inverter, or any gate of one input, is no value of its own: its readers fold it in.
static Table itself(const Choices *all, uint16_t value)
{
    const Choices *choices = &all[value];
    return choices->cut_count && choices->cuts[0].table.input_count <= 1
               ? choices->cuts[0].table
               : (Table){{value}, input_truths[0], 1};
}

static void choose_cuts(const LogicNetlist *netlist, Choices *all, const uint32_t *readers)
{
    for (uint32_t i = 0; i < netlist->gate_count; i++) {
        const LogicGate gate = netlist->gates[i];
        const Choices *a = &all[gate.a], *b = &all[gate.b];
        const Table whole_a = itself(all, gate.a), whole_b = itself(all, gate.b);
        const uint32_t value = netlist->input_count + i;
        Choices *choices = &all[value];
        choices->cut_count = 0;
        if (gate.a == gate.b && whole_a.input_count <= 1 && readers[value] > 1) {
            keep_if_cheap(choices, &whole_a, &whole_a, gate.table, all);
        } else {
            for (uint32_t j = 0; j <= a->cut_count; j++)
                for (uint32_t k = gate.a == gate.b ? j : 0; k <= (gate.a == gate.b ? j : b->cut_count); k++)
                    keep_if_cheap(choices, j ? &a->cuts[j - 1].table : &whole_a,
                                  k ? &b->cuts[k - 1].table : &whole_b, gate.table, all);
        }
        choices->share = choices->cuts[0].flow / (float)(readers[value] ? readers[value] : 1);
    }
}

// How many tables and outputs read each value, with the cheapest cuts.
static void count_uses(const LogicNetlist *netlist, const Choices *all, uint32_t *uses)
{
    const uint32_t count = netlist->input_count + netlist->gate_count;
    memset(uses, 0, count * sizeof *uses);
    for (uint32_t i = 0; i < netlist->output_count; i++)
        uses[netlist->outputs[i]]++;
    for (uint32_t value = count; value-- > netlist->input_count;)
        for (int i = 0; uses[value] && i < all[value].cuts[0].table.input_count; i++)
            uses[all[value].cuts[0].table.inputs[i]]++;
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
    Choices *all = NEW_ARRAY(Choices, count);
    uint32_t *places = NEW_ARRAY(uint32_t, count);
    count_readers(netlist, places);
    choose_cuts(netlist, all, places);
    count_uses(netlist, all, places);

    TableList list = {.outputs = NEW_ARRAY(uint16_t, netlist->output_count)};
    for (uint32_t value = 0; value < count; value++) {
        if (value < netlist->input_count) {
            places[value] = value;
        } else if (places[value]) {
            Table table = all[value].cuts[0].table;
            for (int i = 0; i < table.input_count; i++)
                table.inputs[i] = (uint16_t)places[table.inputs[i]];
            places[value] = netlist->input_count + (uint32_t)list.tables.count;
            array_push(&list.tables, table);
        }
    }
    for (uint32_t i = 0; i < netlist->output_count; i++)
        list.outputs[i] = (uint16_t)places[netlist->outputs[i]];
    free(places);
    free(all);
    return list;
}

void table_list_free(TableList *list)
{
    array_free(&list->tables);
    free(list->outputs);
}

// Turns covers into a graph of ANDs and XORs, in which equal terms are one, and that into gates.
#include "formats/netlist/netlist.h"

// Twice a term's number, plus one if it is inverted. Term 0 is false.
typedef uint32_t Literal;
enum { LITERAL_FALSE, LITERAL_TRUE };
#define UNSEEN UINT32_MAX
#define UNDER_WAY (UINT32_MAX - 1)

typedef struct {
    enum { TERM_GIVEN, TERM_AND, TERM_XOR } kind;
    Literal a, b;
    uint32_t readers[2]; // of it, and of its inverse
    uint32_t parts[2];   // that give those
} Term;

typedef ARRAY(Literal) LiteralList;

typedef struct {
    const Netlist *netlist;
    Literal *literals; // by signal
    ARRAY(Term) terms;
    Map term_places;
    LiteralList factors, products;
    PartList *parts;
} Synthesis;

static Literal add_term(Synthesis *synthesis, Term term)
{
    term.parts[0] = term.parts[1] = NO_PART;
    array_push(&synthesis->terms, term);
    return 2 * ((Literal)synthesis->terms.count - 1);
}

// AND has its smaller literal first, and XOR its larger.
static Literal shared_term(Synthesis *synthesis, Term term)
{
    const uint64_t key = (uint64_t)term.a << 32 | term.b;
    if (map_get(&synthesis->term_places, key) == MAP_NONE)
        map_put(&synthesis->term_places, key, add_term(synthesis, term));
    return map_get(&synthesis->term_places, key);
}

static Literal and_of(Synthesis *synthesis, Literal a, Literal b)
{
    const Literal low = a < b ? a : b, high = a < b ? b : a;
    if (low == LITERAL_FALSE || low == (high ^ 1))
        return LITERAL_FALSE;
    return low == LITERAL_TRUE || low == high
               ? high
               : shared_term(synthesis, (Term){.kind = TERM_AND, .a = low, .b = high});
}

static Literal xor_of(Synthesis *synthesis, Literal a, Literal b)
{
    const Literal low = (a < b ? a : b) & ~1U, high = (a < b ? b : a) & ~1U;
    return low == LITERAL_FALSE || low == high
               ? a ^ b
               : shared_term(synthesis, (Term){.kind = TERM_XOR, .a = high, .b = low}) ^ ((a ^ b) & 1);
}

// As a balanced tree. It empties the list.
static Literal and_of_all(Synthesis *synthesis, LiteralList *list)
{
    for (size_t at = 0; at + 1 < list->count; at += 2) {
        const Literal both = and_of(synthesis, list->items[at], list->items[at + 1]);
        array_push(list, both);
    }
    const Literal all = list->count ? list->items[list->count - 1] : LITERAL_TRUE;
    list->count = 0;
    return all;
}

// Bit 2a + b: whether a row of a cover of two operands matches.
static unsigned table_of(const char *const *rows, uint32_t count)
{
    unsigned table = 0;
    for (uint32_t i = 0; i < count; i++)
        table |= (rows[i][0] == '-'   ? 15U
                  : rows[i][0] == '1' ? 12U
                                      : 3U) &
                 (rows[i][1] == '-'   ? 15U
                  : rows[i][1] == '1' ? 10U
                                      : 5U);
    return table;
}

static Literal literal_of_cover(Synthesis *synthesis, const NetlistSignal *cover)
{
    const Netlist *netlist = synthesis->netlist;
    if (!cover->row_count)
        return LITERAL_FALSE;
    const char *const *rows = netlist->rows.items + cover->first_row;
    const uint32_t *operands = netlist->operands.items, first = cover->first_operand;
    const unsigned table = cover->operand_count == 2 ? table_of(rows, cover->row_count) : 0;
    if (table == 6 || table == 9)
        return xor_of(synthesis, synthesis->literals[operands[first]],
                      synthesis->literals[operands[first + 1]]) ^
               ((table == 6) != cover->is_set);
    for (uint32_t row = 0; row < cover->row_count; row++) {
        for (uint32_t i = 0; i < cover->operand_count; i++)
            if (rows[row][i] != '-')
                array_push(&synthesis->factors,
                           synthesis->literals[operands[first + i]] ^ (rows[row][i] == '0'));
        const Literal product = and_of_all(synthesis, &synthesis->factors);
        array_push(&synthesis->products, product ^ 1);
    }
    return and_of_all(synthesis, &synthesis->products) ^ cover->is_set;
}

// Depth first. A signal is on the stack twice: to be opened, and once its operands are known.
static Err resolve(Synthesis *synthesis, uint32_t root, LiteralList *stack, Error *error)
{
    const Netlist *netlist = synthesis->netlist;
    for (array_push(stack, 2 * root); stack->count;) {
        const uint32_t entry = stack->items[--stack->count], index = entry / 2;
        const NetlistSignal *signal = &netlist->signals.items[index];
        if (entry & 1) {
            synthesis->literals[index] = literal_of_cover(synthesis, signal);
        } else if (synthesis->literals[index] == UNDER_WAY) {
            return error_set(error, ERR_CORRUPT, "line %u: '%.80s' is on a cycle that has no latch",
                             signal->line, signal->name);
        } else if (signal->driver == UNDRIVEN) {
            return error_set(error, ERR_CORRUPT, "line %u: nothing drives '%.80s'", signal->line,
                             signal->name);
        } else if (synthesis->literals[index] == UNSEEN) {
            synthesis->literals[index] = UNDER_WAY;
            array_push(stack, entry | 1);
            for (uint32_t i = signal->operand_count; i--;)
                array_push(stack, 2 * netlist->operands.items[signal->first_operand + i]);
        }
    }
    return ERR_NONE;
}

static uint32_t add_part(Synthesis *synthesis, Stock stock, uint32_t a, uint32_t b)
{
    array_push(synthesis->parts, (NetlistPart){.stock = stock, .sources = {a, b}});
    return (uint32_t)synthesis->parts->count - 1;
}

static void add_given(Synthesis *synthesis, uint32_t index, Stock stock)
{
    const NetlistSignal *signal = &synthesis->netlist->signals.items[index];
    const Literal literal = synthesis->literals[index] = add_term(synthesis, (Term){.kind = TERM_GIVEN});
    synthesis->terms.items[literal / 2].parts[0] = (uint32_t)synthesis->parts->count;
    array_push(synthesis->parts, (NetlistPart){stock, {NO_PART, NO_PART}, signal->name, signal->is_set});
}

static bool is_ready(const Synthesis *synthesis, Literal literal)
{
    return synthesis->terms.items[literal / 2].parts[literal & 1] != NO_PART;
}

// A gate with no wires is a constant.
static uint32_t part_giving(Synthesis *synthesis, Literal literal)
{
    uint32_t *parts = synthesis->terms.items[literal / 2].parts;
    if (!is_ready(synthesis, literal))
        parts[literal & 1] = literal == LITERAL_FALSE
                                 ? add_part(synthesis, STOCK_OR, NO_PART, NO_PART)
                                 : add_part(synthesis, STOCK_NOT,
                                            literal == LITERAL_TRUE ? NO_PART : parts[~literal & 1], NO_PART);
    return parts[literal & 1];
}

// It takes the form that needs the fewest inverters.
static void build_term(Synthesis *synthesis, Term *term)
{
    const bool has_a = is_ready(synthesis, term->a), has_b = is_ready(synthesis, term->b);
    if (term->kind == TERM_XOR) {
        term->parts[has_a != has_b] = add_part(synthesis, STOCK_XOR, part_giving(synthesis, term->a ^ !has_a),
                                               part_giving(synthesis, term->b ^ !has_b));
        return;
    }
    const bool inverts = term->readers[1] > term->readers[0],
               of_inverses =
                   !(has_a && has_b) && is_ready(synthesis, term->a ^ 1) && is_ready(synthesis, term->b ^ 1);
    const uint32_t a = part_giving(synthesis, term->a ^ of_inverses),
                   b = part_giving(synthesis, term->b ^ of_inverses);
    term->parts[inverts] = add_part(synthesis,
                                    of_inverses ? (inverts ? STOCK_OR : STOCK_NOR)
                                    : inverts   ? STOCK_NAND
                                                : STOCK_AND,
                                    a, b);
}

static void count_reader(Synthesis *synthesis, Literal literal)
{
    synthesis->terms.items[literal / 2].readers[literal & 1]++;
}

// `roots` are what the latches read, and then the outputs.
static void build_parts(Synthesis *synthesis, const LiteralList *roots)
{
    const Netlist *netlist = synthesis->netlist;
    const size_t latches = roots->count - netlist->outputs.count;
    Term *terms = synthesis->terms.items;
    for (size_t i = 0; i < roots->count; i++)
        count_reader(synthesis, synthesis->literals[roots->items[i]]);
    for (size_t i = synthesis->terms.count; i--;)
        if (terms[i].kind != TERM_GIVEN && terms[i].readers[0] + terms[i].readers[1]) {
            count_reader(synthesis, terms[i].a);
            count_reader(synthesis, terms[i].b);
        }
    for (size_t i = 0; i < synthesis->terms.count; i++)
        if (terms[i].kind != TERM_GIVEN && terms[i].readers[0] + terms[i].readers[1])
            build_term(synthesis, &terms[i]);
    for (size_t i = 0; i < roots->count; i++) {
        uint32_t source = part_giving(synthesis, synthesis->literals[roots->items[i]]);
        // Behind a boolean gate, a buffer holds bools only, and runs as part of the logic.
        if (i < latches && synthesis->parts->items[source].stock > STOCK_NOT)
            source = add_part(synthesis, STOCK_OR, source, NO_PART);
        if (i < latches)
            synthesis->parts->items[netlist->inputs.count + i].sources[0] = source;
    }
    for (size_t i = latches; i < roots->count; i++) {
        const uint32_t pin = add_part(synthesis, STOCK_OUTPUT_PIN,
                                      part_giving(synthesis, synthesis->literals[roots->items[i]]), NO_PART);
        synthesis->parts->items[pin].label = netlist->signals.items[roots->items[i]].name;
    }
}

Err netlist_synthesise(const Netlist *netlist, PartList *out, Error *error)
{
    Synthesis synthesis = {
        .netlist = netlist, .literals = NEW_ARRAY(Literal, netlist->signals.count), .parts = out};
    LiteralList roots = {0}, stack = {0};
    add_term(&synthesis, (Term){.kind = TERM_GIVEN});
    for (size_t i = 0; i < netlist->signals.count; i++)
        synthesis.literals[i] = UNSEEN;
    for (size_t i = 0; i < netlist->inputs.count; i++)
        add_given(&synthesis, netlist->inputs.items[i], STOCK_INPUT_PIN);
    for (uint32_t i = 0; i < netlist->signals.count; i++) {
        if (netlist->signals.items[i].driver != BY_LATCH)
            continue;
        add_given(&synthesis, i, STOCK_BUFFER);
        array_push(&roots, netlist->operands.items[netlist->signals.items[i].first_operand]);
    }
    for (size_t i = 0; i < netlist->outputs.count; i++)
        array_push(&roots, netlist->outputs.items[i]);
    Err result = ERR_NONE;
    for (size_t i = 0; i < roots.count && !result; i++)
        result = resolve(&synthesis, roots.items[i], &stack, error);
    if (!result)
        build_parts(&synthesis, &roots);
    free(synthesis.literals);
    array_free(&synthesis.terms);
    map_free(&synthesis.term_places);
    array_free(&synthesis.factors);
    array_free(&synthesis.products);
    array_free(&roots);
    array_free(&stack);
    return result;
}

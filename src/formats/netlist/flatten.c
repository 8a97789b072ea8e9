// Reads the statements of the first model, and of each that it uses, into signals.
#include "base/hash.h"
#include "formats/drops.h"
#include "formats/netlist/flattener.h"
#include "formats/refusals.h"
#include "world/limits.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>

enum {
    USE_BYTES = 128,       // of memory, roughly, up to the end of synthesis
    LETTERS_PER_USE = 256, // a long word is read again at each use of its model
};

// One use of a model.
typedef struct {
    uint32_t number, depth;
    uint32_t at; // its next statement
} Scope;

typedef struct {
    const char *const *items;
    size_t count;
} Words;

static Words words_at(const Flattener *flattener, uint32_t index)
{
    const Script *script = flattener->script;
    if (index >= script->statements.count)
        return (Words){NULL, 0};
    return (Words){script->words.items + script->statements.items[index].first_word,
                   script->statements.items[index].word_count};
}

static bool is_command(Words words, const char *name)
{
    return words.count && strcasecmp(words.items[0], name) == 0;
}

static uint64_t key_of(uint32_t scope, const char *name, size_t size)
{
    return hash_join(hash_bytes(name, size), scope);
}

static uint32_t signal_named(Flattener *flattener, const Scope *scope, const char *name)
{
    const uint64_t key = key_of(scope->number, name, strlen(name));
    if (map_get(&flattener->signal_places, key) == MAP_NONE)
        map_put(&flattener->signal_places, key, new_signal(flattener, name));
    return map_get(&flattener->signal_places, key);
}

static Err check_undriven(const Flattener *flattener, uint32_t index)
{
    const NetlistSignal *signal = &flattener->netlist->signals.items[index];
    return signal->driver
               ? REFUSE(flattener, "'%.80s' is driven already, in line %u", signal->name, signal->line)
               : ERR_NONE;
}

static Err read_pins(Flattener *flattener, const Scope *scope, Words words, bool are_inputs)
{
    Netlist *netlist = flattener->netlist;
    for (size_t i = 1; i < words.count && !scope->depth; i++) {
        const uint32_t signal = signal_named(flattener, scope, words.items[i]);
        if (strlen(words.items[i]) >= LIMIT_NAME_BYTES)
            return REFUSE(flattener, "a pin's name is longer than %d bytes", LIMIT_NAME_BYTES - 1);
        if (are_inputs) {
            TRY(check_undriven(flattener, signal));
            netlist->signals.items[signal].driver = BY_INPUT;
            netlist->signals.items[signal].line = flattener->line;
            array_push(&netlist->inputs, signal);
        } else {
            array_push(&netlist->outputs, signal);
        }
    }
    return ERR_NONE;
}

static Err read_row(Flattener *flattener, NetlistSignal *cover, Words row)
{
    const size_t count = cover->operand_count;
    const char *pattern = count ? row.items[0] : "", *value = row.items[row.count - 1];
    if (row.count != 1 + (size_t)(count > 0) || strlen(pattern) != count || strspn(pattern, "01-") != count ||
        (strcmp(value, "0") != 0 && strcmp(value, "1") != 0))
        return count ? REFUSE(flattener, "a row of '%.80s' must be %zu of 0, 1 and -, a blank, and 0 or 1",
                              cover->name, count)
                     : REFUSE(flattener, "the value of '%.80s' must be 0 or 1", cover->name);
    if (cover->row_count && cover->is_set != (*value == '1'))
        return REFUSE(flattener, "the rows of '%.80s' must all give 0, or all 1", cover->name);
    cover->is_set = *value == '1';
    cover->row_count++;
    array_push(&flattener->netlist->rows, pattern);
    flattener->size += count + 1;
    return ERR_NONE;
}

static Err read_names(Flattener *flattener, Scope *scope, Words words)
{
    if (words.count < 2)
        return REFUSE(flattener, ".names has no output");
    const uint32_t output = signal_named(flattener, scope, words.items[words.count - 1]);
    TRY(check_undriven(flattener, output));
    uint32_t *operands = NEW_ARRAY(uint32_t, words.count);
    for (size_t i = 2; i < words.count; i++)
        operands[i - 2] = signal_named(flattener, scope, words.items[i - 1]);
    drive_by_cover(flattener, output, operands, words.count - 2, (const char *[2]){0});
    free(operands);
    for (Words row; (row = words_at(flattener, scope->at)).count && row.items[0][0] != '.';) {
        flattener->line = flattener->script->statements.items[scope->at++].line;
        TRY(read_row(flattener, &flattener->netlist->signals.items[output], row));
    }
    return ERR_NONE;
}

static bool is_among(const char *word, const char *blank_separated)
{
    char padded[32];
    return snprintf(padded, sizeof padded, " %s ", word) < (int)sizeof padded &&
           strcasestr(blank_separated, padded);
}

// A first value that does not matter, or is not known, is zero.
static Err read_latch(Flattener *flattener, const Scope *scope, Words words)
{
    if (words.count < 3 || words.count > 6)
        return REFUSE(flattener, ".latch takes an input and an output, then perhaps a type and a clock, and "
                                 "perhaps a first value");
    const char *type = words.count > 4 ? words.items[3] : "re",
               *first = words.count % 2 ? "0" : words.items[words.count - 1];
    if (!is_among(type, " re fe ah al as "))
        return REFUSE(flattener, "a latch's type is re, fe, ah, al or as, and not '%.40s'", type);
    if (!is_among(first, " 0 1 2 3 "))
        return REFUSE(flattener, "a latch's first value is 0, 1, 2 or 3, and not '%.40s'", first);
    const uint32_t control = words.count > 4 && strcmp(words.items[4], "NIL") != 0
                                 ? signal_named(flattener, scope, words.items[4])
                                 : NO_SIGNAL;
    const bool is_transparent = control != NO_SIGNAL && is_among(type, " ah al ");
    const Register cell = {signal_named(flattener, scope, words.items[1]),
                           signal_named(flattener, scope, words.items[2]),
                           is_transparent ? control : NO_SIGNAL,
                           NO_SIGNAL,
                           is_among(type, " ah "),
                           .is_transparent = is_transparent,
                           .is_set = *first == '1'};
    TRY(check_undriven(flattener, cell.q));
    if (control != NO_SIGNAL && !is_transparent)
        array_push(&flattener->clocks, control);
    drive_by_register(flattener, &cell);
    return ERR_NONE;
}

static Err read_connection(Flattener *flattener, const Scope *scope, Words words)
{
    if (words.count != 3)
        return REFUSE(flattener, ".conn takes two signals");
    const uint32_t from = signal_named(flattener, scope, words.items[1]),
                   to = signal_named(flattener, scope, words.items[2]);
    TRY(check_undriven(flattener, to));
    drive_by_cover(flattener, to, &from, 1, (const char *[2]){"1"});
    return ERR_NONE;
}

static Err read_cell(Flattener *flattener, const Scope *scope, Words words)
{
    const char *name = words.items[1], *letters = cell_ports(name);
    if (!letters)
        return REFUSE(flattener, "there is no model '%.80s'. In Yosys, run synth -flatten and dffunmap first",
                      name);
    CellPorts ports;
    memset(&ports, 0xff, sizeof ports);
    for (size_t i = 2; i < words.count; i++) {
        if (words.items[i][1] != '=' || !strchr(letters, words.items[i][0]))
            return REFUSE(flattener, "%s has no port for '%.80s'", name, words.items[i]);
        ports.of[words.items[i][0] - 'A'] = signal_named(flattener, scope, words.items[i] + 2);
    }
    for (const char *letter = letters; *letter; letter++)
        if (ports.of[*letter - 'A'] == NO_SIGNAL)
            return REFUSE(flattener, "port %c of %s is not connected", *letter, name);
    TRY(check_undriven(flattener, ports.of[letters[strlen(letters) - 1] - 'A']));
    drive_by_cell(flattener, name, &ports);
    return ERR_NONE;
}

static Err read_model(Flattener *flattener, Scope *scope);

static Err read_instance(Flattener *flattener, const Scope *scope, Words words)
{
    if (words.count < 2)
        return REFUSE(flattener, "%s names no model", words.items[0]);
    for (size_t i = 2; i < words.count; i++)
        if (!strchr(words.items[i] + 1, '=') || words.items[i][strlen(words.items[i]) - 1] == '=')
            return REFUSE(flattener, "'%.80s' must be a port, =, and a signal", words.items[i]);
    Scope inner = {++flattener->instances, scope->depth + 1,
                   map_get(&flattener->models, key_of(0, words.items[1], strlen(words.items[1])))};
    if (inner.at == MAP_NONE)
        return read_cell(flattener, scope, words);
    if (inner.depth > LIMIT_NESTING)
        return REFUSE(flattener, "'%.80s' is inside itself, or more than %d deep", words.items[1],
                      LIMIT_NESTING);
    for (size_t i = 2; i < words.count; i++) {
        const char *equals = strchr(words.items[i] + 1, '=');
        const uint32_t signal = signal_named(flattener, scope, equals + 1);
        map_put(&flattener->signal_places,
                key_of(inner.number, words.items[i], (size_t)(equals - words.items[i])), signal);
    }
    return read_model(flattener, &inner);
}

static Err read_statement(Flattener *flattener, Scope *scope, Words words)
{
    if (is_command(words, ".inputs") || is_command(words, ".outputs"))
        return read_pins(flattener, scope, words, is_command(words, ".inputs"));
    if (is_command(words, ".names"))
        return read_names(flattener, scope, words);
    if (is_command(words, ".latch"))
        return read_latch(flattener, scope, words);
    if (is_command(words, ".conn"))
        return read_connection(flattener, scope, words);
    if (is_command(words, ".subckt") || is_command(words, ".gate"))
        return read_instance(flattener, scope, words);
    if (is_among(words.items[0], " .attr .param .cname .clock .cycle .clock_event .area .delay .wire "
                                 ".wire_load_slope .input_arrival .default_input_arrival .output_required "
                                 ".default_output_required .input_drive .default_input_drive .output_load "
                                 ".default_output_load .max_input_load .default_max_input_load "))
        return ERR_NONE;
    return REFUSE(flattener, "'%.80s' is %s", words.items[0],
                  words.items[0][0] == '.' ? "not a command that we know"
                                           : "neither a command nor a row of .names");
}

static Err read_model(Flattener *flattener, Scope *scope)
{
    // What follows .exdc only says which values do not matter.
    for (Words words; (words = words_at(flattener, scope->at)).count &&
                      !is_among(words.items[0], " .end .model .exdc ");) {
        flattener->line = flattener->script->statements.items[scope->at++].line;
        for (size_t i = 0; i < words.count; i++)
            flattener->size += 1 + strlen(words.items[i]) / LETTERS_PER_USE;
        if (flattener->size > NETLIST_MAX_SIZE)
            return error_set(flattener->error, ERR_LIMIT,
                             "line %u: the netlist has more than %d signals and uses of them",
                             flattener->line, NETLIST_MAX_SIZE);
        TRY(format_check_memory(flattener->size * USE_BYTES, flattener->memory_bytes, flattener->error));
        TRY(read_statement(flattener, scope, words));
    }
    return ERR_NONE;
}

// Yosys renames a signal with a cover of one row.
static uint32_t without_aliases(const Netlist *netlist, uint32_t index)
{
    for (int steps = 0; steps < LIMIT_NESTING; steps++) {
        const NetlistSignal *signal = &netlist->signals.items[index];
        if (signal->driver == BY_COVER && signal->operand_count == 1)
            index = netlist->operands.items[signal->first_operand];
    }
    return index;
}

static void warn_of_clocks(const Flattener *flattener, LoadReport *report)
{
    const Netlist *netlist = flattener->netlist;
    for (size_t i = 0; i < flattener->clocks.count; i++) {
        const uint32_t clock = without_aliases(netlist, flattener->clocks.items[i]);
        if (netlist->signals.items[clock].driver > BY_INPUT ||
            clock != without_aliases(netlist, flattener->clocks.items[0])) {
            load_report_warn(report,
                             "every latch steps once a tick, though '%.80s' is a gated or a second clock",
                             netlist->signals.items[clock].name);
            return;
        }
    }
}

Err netlist_flatten(const Script *script, uint64_t memory_bytes, Netlist *out, LoadReport *report,
                    Error *error)
{
    *out = (Netlist){.name = ""};
    Flattener flattener = {.script = script, .netlist = out, .memory_bytes = memory_bytes, .error = error};
    const Words first = words_at(&flattener, 0);
    if (!first.count)
        return error_set(error, ERR_UNSUPPORTED, "it has nothing but comments");
    for (uint32_t i = 0; i < script->statements.count; i++) {
        const Words words = words_at(&flattener, i);
        if (is_command(words, ".model") && words.count > 1)
            map_put(&flattener.models, key_of(0, words.items[1], strlen(words.items[1])), i + 1);
    }
    Scope top = {.at = is_command(first, ".model")};
    out->name = top.at && first.count > 1 ? first.items[1] : "";
    flattener.line = script->statements.items[0].line;
    Err result = read_model(&flattener, &top);
    if (!result && !out->outputs.count && !out->inputs.count)
        result = REFUSE(&flattener, "the model ends, and has neither .inputs nor .outputs");
    if (!result)
        warn_of_clocks(&flattener, report);
    map_free(&flattener.models);
    map_free(&flattener.signal_places);
    array_free(&flattener.clocks);
    return result;
}

void netlist_free(Netlist *netlist)
{
    array_free(&netlist->signals);
    array_free(&netlist->operands);
    array_free(&netlist->inputs);
    array_free(&netlist->outputs);
    array_free(&netlist->rows);
}

// Registers, and the cells that Yosys leaves in a netlist, as covers and latches.
#include "base/text.h"
#include "formats/netlist/flattener.h"

#include <string.h>

uint32_t new_signal(Flattener *flattener, const char *name)
{
    array_push(&flattener->netlist->signals, (NetlistSignal){.name = name, .line = flattener->line});
    flattener->size++;
    return (uint32_t)flattener->netlist->signals.count - 1;
}

void drive_by_cover(Flattener *flattener, uint32_t signal, const uint32_t *operands, size_t count,
                    const char *rows[2])
{
    Netlist *netlist = flattener->netlist;
    NetlistSignal *driven = &netlist->signals.items[signal];
    *driven = (NetlistSignal){driven->name,
                              flattener->line,
                              BY_COVER,
                              true,
                              (uint32_t)netlist->operands.count,
                              (uint32_t)count,
                              (uint32_t)netlist->rows.count,
                              0};
    for (size_t i = 0; i < count; i++)
        array_push(&netlist->operands, operands[i]);
    for (; driven->row_count < 2 && rows[driven->row_count]; driven->row_count++)
        array_push(&netlist->rows, rows[driven->row_count]);
    flattener->size += 1 + count;
}

static void drive_by_latch(Flattener *flattener, uint32_t signal, uint32_t next, bool is_set)
{
    drive_by_cover(flattener, signal, &next, 1, (const char *[2]){0});
    flattener->netlist->signals.items[signal].driver = BY_LATCH;
    flattener->netlist->signals.items[signal].is_set = is_set;
}

static uint32_t helper_of(Flattener *flattener, const Register *cell)
{
    return new_signal(flattener, flattener->netlist->signals.items[cell->q].name);
}

static uint32_t with_reset(Flattener *flattener, const Register *cell, uint32_t value)
{
    if (cell->reset == NO_SIGNAL)
        return value;
    const uint32_t result = helper_of(flattener, cell);
    drive_by_cover(flattener, result, (uint32_t[]){cell->reset, value}, 2,
                   cell->reset_value ? (const char *[2]){cell->reset_level ? "1-" : "0-", "-1"}
                                     : (const char *[2]){cell->reset_level ? "01" : "11"});
    return result;
}

void drive_by_register(Flattener *flattener, const Register *cell)
{
    const uint32_t held = helper_of(flattener, cell);
    uint32_t next = cell->reset_needs_enable ? with_reset(flattener, cell, cell->d) : cell->d;
    if (cell->enable != NO_SIGNAL) {
        const uint32_t chosen = helper_of(flattener, cell);
        drive_by_cover(flattener, chosen, (uint32_t[]){cell->enable, next, held}, 3,
                       cell->enable_level ? (const char *[2]){"11-", "0-1"}
                                          : (const char *[2]){"01-", "1-1"});
        next = chosen;
    }
    next = cell->reset_needs_enable ? next : with_reset(flattener, cell, next);
    drive_by_latch(flattener, held, next, cell->is_set);
    const uint32_t shown = cell->is_transparent     ? next
                           : cell->reset_is_instant ? with_reset(flattener, cell, held)
                                                    : held;
    drive_by_cover(flattener, cell->q, &shown, 1, (const char *[2]){"1"});
}

typedef struct {
    const char *name; // of a register: up to its letters
    const char *ports;
    const char *rows[2];
    // What each letter of a register's name sets: the level of its Clock, Enable or Reset, or the reset's
    // Value.
    const char *letters;
} LibraryCell;

static const LibraryCell cells[] = {
    {"$_BUF_", "AY", {"1"}, ""},
    {"$_NOT_", "AY", {"0"}, ""},
    {"$_AND_", "ABY", {"11"}, ""},
    {"$_NAND_", "ABY", {"0-", "-0"}, ""},
    {"$_OR_", "ABY", {"1-", "-1"}, ""},
    {"$_NOR_", "ABY", {"00"}, ""},
    {"$_XOR_", "ABY", {"10", "01"}, ""},
    {"$_XNOR_", "ABY", {"00", "11"}, ""},
    {"$_ANDNOT_", "ABY", {"10"}, ""},
    {"$_ORNOT_", "ABY", {"1-", "-0"}, ""},
    {"$_MUX_", "ABSY", {"1-0", "-11"}, ""},
    {"$_NMUX_", "ABSY", {"0-0", "-01"}, ""},
    {"$_FF_", "DQ", {0}, ""},
    {"$_DFF_", "CDQ", {0}, "C"},
    {"$_DFF_", "CDRQ", {0}, "CRV"},
    {"$_DFFE_", "CDEQ", {0}, "CE"},
    {"$_DFFE_", "CDERQ", {0}, "CRVE"},
    {"$_SDFF_", "CDRQ", {0}, "CRV"},
    {"$_SDFFE_", "CDERQ", {0}, "CRVE"},
    {"$_SDFFCE_", "CDERQ", {0}, "CRVE"},
    {"$_DLATCH_", "DEQ", {0}, "E"},
    {"$_DLATCH_", "DERQ", {0}, "ERV"},
};

static const LibraryCell *cell_named(const char *name)
{
    for (const LibraryCell *cell = cells; cell < cells + COUNT_OF(cells); cell++) {
        const size_t letters = strlen(cell->letters), stem = strlen(cell->name);
        if (text_starts_with(name, cell->name) && strspn(name + stem, "PN01") == letters &&
            strcmp(name + stem + letters, letters ? "_" : "") == 0)
            return cell;
    }
    return NULL;
}

const char *cell_ports(const char *name)
{
    const LibraryCell *cell = cell_named(name);
    return cell ? cell->ports : NULL;
}

static bool is_high(const LibraryCell *cell, const char *name, char letter)
{
    const char *at = strchr(cell->letters, letter);
    return at && strchr("P1", name[strlen(cell->name) + (size_t)(at - cell->letters)]);
}

void drive_by_cell(Flattener *flattener, const char *name, const CellPorts *ports)
{
    const LibraryCell *cell = cell_named(name);
    const uint32_t *of = ports->of;
    if (cell->rows[0]) {
        drive_by_cover(flattener, of['Y' - 'A'], (uint32_t[]){of[0], of['B' - 'A'], of['S' - 'A']},
                       strlen(cell->ports) - 1, (const char *[2]){cell->rows[0], cell->rows[1]});
        return;
    }
    if (strchr(cell->ports, 'C'))
        array_push(&flattener->clocks, of['C' - 'A']);
    drive_by_register(flattener,
                      &(Register){of['D' - 'A'], of['Q' - 'A'], of['E' - 'A'], of['R' - 'A'],
                                  is_high(cell, name, 'E'), is_high(cell, name, 'R'),
                                  is_high(cell, name, 'V'), .reset_is_instant = !strstr(name, "SDFF"),
                                  .reset_needs_enable = strstr(name, "DFFCE"),
                                  .is_transparent = strstr(name, "LATCH")});
}

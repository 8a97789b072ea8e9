// formats/netlist/netlist.h: the stages from a BLIF file's text to a microchip.
#pragma once

#include "base/map.h"
#include "formats/save.h"
#include "world/stock_gates.h"

enum { NETLIST_MAX_SIZE = 1 << 25 }; // signals, and their uses in rows, with all models expanded

// statements.c: lines, without comments and with those that are continued joined.

typedef struct {
    uint32_t line, first_word, word_count; // one word at least
} Statement;

typedef struct {
    char *text; // which the words are in
    ARRAY(const char *) words;
    ARRAY(Statement) statements;
} Script;

Script script_of(Bytes bytes);
void script_free(Script *script);

// flatten.c: one flat list of signals.

typedef enum { UNDRIVEN, BY_INPUT, BY_COVER, BY_LATCH } Driver;

typedef struct {
    const char *name; // the script's
    uint32_t line;    // of its driver, or until it has one of its first use
    Driver driver;
    bool is_set; // a cover's value where a row matches, or a latch's first
    uint32_t first_operand, operand_count;
    uint32_t first_row, row_count; // each has a 0, 1 or - for each operand
} NetlistSignal;

typedef struct {
    const char *name;
    ARRAY(NetlistSignal) signals;
    ARRAY(uint32_t) operands, inputs, outputs;
    ARRAY(const char *) rows;
} Netlist;

// netlist_free() it whatever happens. `memory_bytes` is as in LoadOptions.
MUST_USE Err netlist_flatten(const Script *script, uint64_t memory_bytes, Netlist *out, LoadReport *report,
                             Error *error);
void netlist_free(Netlist *netlist);

// synthesis.c: gates.

#define NO_PART UINT32_MAX

typedef struct {
    Stock stock;
    uint32_t sources[2]; // parts
    const char *label;   // of a pin
    bool is_set;         // of a buffer
} NetlistPart;

// The input pins, the buffers, the gates in order, and the output pins.
typedef ARRAY(NetlistPart) PartList;
MUST_USE Err netlist_synthesise(const Netlist *netlist, PartList *out, Error *error);

// placement.c

MUST_USE Err netlist_place(const char *name, const PartList *parts, Jobs *jobs, World **out, Error *error);

// formats/brs_fittings.h: the component and wire sections of a .brs. For the brs_*.c files only.
#pragma once

#include "formats/brs_pieces.h"
#include "formats/save.h"
#include "world/builder.h"

#define OLD_PREFIX "BCD_"
#define NEW_PREFIX "Component_"
// Version 10 has a switch where today's component names a sound.
#define SOUND_SWITCH "bPlayInteractSound"
#define SOUND_FIELD "InteractSound"
#define USUAL_SOUND "OBA_UI_Goal_Tune_Cue" // the commonest in real saves

typedef struct {
    Builder *builder; // holds the file's bricks, and no others
    LoadReport *report;
    uint32_t brick_count;
    size_t data_bytes;
    ARRAY(Name) types; // the file's components in order, under today's names; array_free() it
} BrsFittings;

MUST_USE Err brs_read_components(BrsFittings *load, BrsSection *section, Error *error);
MUST_USE Err brs_read_wires(BrsFittings *load, BrsSection *section, Error *error); // after the components

// A brick of the file being written.
typedef struct {
    uint32_t number;
    const Fittings *fittings;
} BrsFitted;
typedef ARRAY(BrsFitted) BrsFittedList;

// Appends the section's content for version 10, and lists the components that do not fit.
void brs_write_components(const Catalog *catalog, const BrsFittedList *fitted, uint32_t brick_count,
                          Buffer *out, DropList *drops);

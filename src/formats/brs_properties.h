// formats/brs_properties.h: the types of a .brs component's properties. For the brs_*.c files only.
#pragma once

#include "formats/brs_pieces.h"
#include "world/value.h"

typedef struct BrsType BrsType;
struct BrsType {
    const char *name;
    ValueKind kind; // of the value, or of its parts
    // Puts the next value into the open struct. False if the bits hold none.
    bool (*read)(const BrsType *type, BitReader *bits, ValueWriter *writer, const char *field);
    void (*write)(BitWriter *bits, Value value); // NULL for those that version 10 lacks
};

const BrsType *brs_type_find(const char *name); // NULL when unknown

// formats/tree/record.h: reads the root struct of a .mps file as columns, by name, straight from its bytes.
//
// The first fault latches in the record, and what is read after it is zero: check once, after a run of calls.
#pragma once

#include "formats/tree/mps.h"

typedef struct {
    const Schema *schema;
    const Type *root;
    Bytes *fields; // one for each member of the root
    bool *is_used; // the same: whether anything has asked for it
    Bytes rest;    // what follows the root
    Err result;
    Error fault;
} Record;

// Borrows both. record_close() it whatever happens.
MUST_USE Err record_open(Record *record, const Schema *schema, const char *root, Bytes bytes, Error *error);
MUST_USE Err record_check(const Record *record, Error *error);
MUST_USE Err record_expect_end(const Record *record, Error *error);
void record_close(Record *record);

bool record_has(Record *record, const char *field);
// For a field that is kept some other way, or that holds nothing worth keeping.
void record_ignore(Record *record, const char *field);
// Whether that member of the root holds something that nothing has asked for or ignored.
bool record_is_unread(const Record *record, size_t member);

int64_t record_integer(Record *record, const char *field, int64_t absent); // or a bool
Bytes record_flags(Record *record, const char *field, Bytes absent);

static inline bool flag_at(Bytes flags, size_t index)
{
    return index / 8 < flags.size && flags.data[index / 8] >> index % 8 & 1;
}

typedef enum { AS_INTEGER, AS_REAL, AS_TEXT } ScalarSort;

typedef union {
    int64_t integer;
    float real;
    Bytes text;
} Scalar;

enum { COLUMN_MAX_LEAVES = 40 };

// One of the values that an element is made of.
typedef struct {
    const Member *member;
    ValueKind kind;
    uint16_t offset; // in a flat element
    int16_t slot;    // among the wanted ones; -1: it is skipped
} Leaf;

typedef struct {
    MpsReader in;
    uint32_t count;  // zero when the field is absent
    uint32_t stride; // of a flat array; else zero
    ScalarSort sort;
    uint32_t leaf_count;
    Leaf leaves[COLUMN_MAX_LEAVES];
} Column;

// `wanted` names the parts of an element in the order in which to yield them, such as "Row Chunk.X Chunk.Y".
// It is empty when the elements are plain numbers or texts.
void column_open(Column *column, Record *record, const char *field, ScalarSort sort, const char *wanted);
// Opens one that must have `count` rows or more. If `is_optional` it may have none instead.
void column_open_beside(Column *column, Record *record, const char *field, ScalarSort sort,
                        const char *wanted, size_t count, bool is_optional);

// Call these at most `count` times in all, unless that is zero: then they leave `out` alone, or yield
// `absent`.
void column_next(Column *column, Scalar *out);
int64_t column_next_integer(Column *column, int64_t absent);
Vec3 column_next_vec3(Column *column);
Quat column_next_quat(Column *column);

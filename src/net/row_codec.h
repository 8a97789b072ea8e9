// net/row_codec.h: catalog rows as bytes.
//
// A row is spelt out where a writer first uses it, and is a small number from then on. So the bytes mean the
// same to any catalog. A writer and its reader may last for one message, or for many that arrive in order.
#pragma once

#include "base/map.h"
#include "net/decoder.h"
#include "world/catalog.h"

typedef enum { FROM_CLIENT, FROM_SERVER } Sender;

typedef enum { ROW_NAME, ROW_KIND, ROW_MATERIAL, ROW_PHYSICAL_MATERIAL, ROW_OWNER, ROW_TABLE_COUNT } RowTable;

enum { CLIENT_MAX_ROWS = 1 << 14 }; // of each table, in one message

// Set the first three, and leave the rest zero.
typedef struct {
    Buffer *out;
    const Catalog *catalog;
    Sender sender;
    Map numbers[ROW_TABLE_COUNT]; // of the rows that were spelt out
} RowWriter;

typedef struct {
    Decoder *decoder;
    Catalog *catalog;
    Sender sender;
    // A catalog never shrinks, so this counts down the rows that the sender may add. NULL: any number.
    uint32_t *allowance;
    Error unwelcome; // why a row was left out, though it was well formed. It has read as row zero
    ARRAY(uint32_t) rows[ROW_TABLE_COUNT]; // by number
} RowReader;

// A client's owners do not travel, and read as OWNER_PUBLIC. Its materials must be known already.
void row_write(RowWriter *writer, RowTable table, uint32_t row);
uint32_t row_read(RowReader *reader, RowTable table);

// These forget the rows, and leave the rest as it is.
void row_writer_free(RowWriter *writer);
void row_reader_free(RowReader *reader);

void encode_uuid(Buffer *out, Uuid id);
Uuid decode_uuid(Decoder *decoder);

// net/row_codec.h: catalog rows in a message. Private to net.
//
// A row is spelt out where the message first uses it, and is a small number from then on. So a message means
// the same to any catalog.
#pragma once

#include "net/decoder.h"

#include "base/map.h"
#include "net/message.h"

typedef enum { ROW_NAME, ROW_KIND, ROW_MATERIAL, ROW_PHYSICAL_MATERIAL, ROW_OWNER, ROW_TABLE_COUNT } RowTable;

// A catalog never shrinks, so this bounds what one message of a client can make it keep.
enum { CLIENT_MAX_ROWS = 1 << 14 }; // of each table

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
    ARRAY(uint32_t) rows[ROW_TABLE_COUNT]; // by number
} RowReader;

// A client's owners do not travel, and read as OWNER_PUBLIC. Its materials must be known already.
void row_write(RowWriter *writer, RowTable table, uint32_t row);
uint32_t row_read(RowReader *reader, RowTable table);

void row_writer_free(RowWriter *writer);
void row_reader_free(RowReader *reader);

void encode_uuid(Buffer *out, Uuid id);
Uuid decode_uuid(Decoder *decoder);

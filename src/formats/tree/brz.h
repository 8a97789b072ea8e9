// formats/tree/brz.h: the .brz container: an index and then the blobs, in one piece.
#pragma once

#include "formats/tree/tree.h"

#include <stdio.h>

#define BRZ_MAGIC "BRZ"
enum { BRZ_VERSION = 0 };

// The tree borrows the bytes. tree_close() it whatever happens.
MUST_USE Err brz_open(Bytes bytes, Tree *out, Error *error);
MUST_USE Err brz_open_what_is_left(Bytes bytes, Tree *out, Error *error); // files past a cut are damaged

// Gathers packed files in memory, because the index comes first.
typedef struct BrzWriter BrzWriter;

BrzWriter *brz_writer_create(void);
void brz_writer_destroy(BrzWriter *writer);
TreeSink brz_writer_sink(BrzWriter *writer);
void brz_writer_write(const BrzWriter *writer, FILE *stream); // check the stream for errors afterwards

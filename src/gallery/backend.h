// gallery/backend.h: what database.c needs of each kind of database.
#pragma once

#include "base/bytes.h"
#include "base/error.h"

#include <jansson.h>

typedef struct {
    const char *sql;
    const json_t *values;
    const Bytes *last_value; // may be NULL
    json_t *rows;            // appended to, unless there is the next
    Buffer *bytes;
} Statement;

typedef struct {
    Err (*connect)(const char *place, void **out, Error *error);
    void (*disconnect)(void *connection);
    bool (*is_alive)(void *connection);
    Err (*run)(void *connection, const Statement *statement, Error *error);
    const char *begin[3]; // it ends with NULL
} Backend;

extern const Backend sqlite_backend, postgres_backend;

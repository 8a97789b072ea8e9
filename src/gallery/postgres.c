#include "base/text.h"
#include "gallery/backend.h"

#include <libpq-fe.h>

enum { TYPE_TEXT = 25 };

static Err complain(const PGconn *connection, Error *error)
{
    const char *message = PQerrorMessage(connection);
    return error_set(error, ERR_IO, "PostgreSQL: %.*s", (int)strcspn(message, "\n"), message);
}

static Err connect_to(const char *place, void **out, Error *error)
{
    PQconninfoOption *parsed = PQconninfoParse(place, NULL);
    if (!parsed) // libpq's own message would quote the password
        return error_set(error, ERR_INVALID, "the database's address is like postgresql://USER@HOST/NAME");
    PQconninfoFree(parsed);
    // A copy that hangs in a transaction would hold up the writes of all the others.
    PGconn *connection = PQconnectdbParams(
        (const char *[]){"connect_timeout", "options", "dbname", "client_encoding", NULL},
        (const char *[]){"10", "-c client_min_messages=warning -c idle_in_transaction_session_timeout=30s",
                         place, "UTF8", NULL},
        true);
    if (PQstatus(connection) != CONNECTION_OK) {
        const Err result = complain(connection, error);
        PQfinish(connection);
        return result;
    }
    *out = connection;
    return ERR_NONE;
}

static void disconnect(void *connection)
{
    PQfinish(connection);
}

// The first read takes a server's farewell, and the second finds that it has gone.
static bool is_alive(void *connection)
{
    for (int i = 0; i < 2; i++)
        PQconsumeInput(connection);
    return PQstatus(connection) == CONNECTION_OK && PQtransactionStatus(connection) == PQTRANS_IDLE;
}

static void take_row(const PGresult *answer, int index, const Statement *statement)
{
    if (statement->bytes) {
        write_bytes(statement->bytes, PQgetvalue(answer, index, 0), (size_t)PQgetlength(answer, index, 0));
        return;
    }
    json_t *row = json_object();
    for (int i = 0; i < PQnfields(answer); i++) {
        const char *text = PQgetvalue(answer, index, i);
        json_object_set_new_nocheck(row, PQfname(answer, i),
                                    PQftype(answer, i) == TYPE_TEXT ? json_string(text)
                                                                    : json_integer(strtoll(text, NULL, 10)));
    }
    json_array_append_new(statement->rows, row);
}

static Err run(void *connection, const Statement *statement, Error *error)
{
    const size_t count = json_array_size(statement->values);
    char **texts = NEW_ARRAY(char *, count + 1);
    int *sizes = NEW_ARRAY(int, count + 1), *are_binary = NEW_ARRAY(int, count + 1);
    for (size_t i = 0; i < count; i++) {
        const json_t *value = json_array_get(statement->values, i);
        texts[i] =
            json_is_string(value) ? text_copy(json_string_value(value)) : json_dumps(value, JSON_ENCODE_ANY);
    }
    if (statement->last_value) {
        texts[count] = (char *)statement->last_value->data;
        sizes[count] = (int)statement->last_value->size;
        are_binary[count] = true;
    }
    PGresult *answer = PQexecParams(connection, statement->sql, (int)count + are_binary[count], NULL,
                                    (const char *const *)texts, sizes, are_binary, statement->bytes != NULL);
    const bool is_done =
        PQresultStatus(answer) == PGRES_TUPLES_OK || PQresultStatus(answer) == PGRES_COMMAND_OK;
    for (int i = 0; is_done && i < PQntuples(answer); i++)
        take_row(answer, i, statement);
    PQclear(answer);
    for (size_t i = 0; i < count; i++)
        free(texts[i]);
    free(texts);
    free(sizes);
    free(are_binary);
    return is_done ? ERR_NONE : complain(connection, error);
}

const Backend postgres_backend = {
    connect_to,
    disconnect,
    is_alive,
    run,
    {"BEGIN ISOLATION LEVEL READ COMMITTED", "SELECT pg_advisory_xact_lock(1114794851)"}};

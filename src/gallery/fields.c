// Reads what a request's body and query say.
#include "base/text.h"
#include "gallery/request.h"

#include <errno.h>
#include <sodium.h>

#define BLANKS " \t\r\n"

// Ends of lines become \n, or spaces, and tabs spaces. The caller frees it.
static char *tidied(const char *text, bool has_lines)
{
    text += text_starts_with(text, "\xef\xbb\xbf") ? 3 : 0;
    char *copy = text_copy(text), *end = copy;
    for (text += strspn(text, BLANKS); *text; text++)
        if (*text != '\r' || text[1] != '\n')
            *end++ = (char)(!strchr(BLANKS, *text) ? *text : has_lines && strchr("\r\n", *text) ? '\n' : ' ');
    while (end > copy && strchr(BLANKS, end[-1]))
        end--;
    *end = 0;
    return copy;
}

static bool is_printable(const char *text)
{
    char *line = tidied(text, false), *mended = text_copy(line);
    text_make_printable(mended);
    const bool is_same = strcmp(line, mended) == 0;
    free(line);
    free(mended);
    return is_same;
}

Err body_text(const Request *request, const char *key, size_t most, unsigned manner, const char **out,
              Error *error)
{
    json_t *value = json_object_get(request->body, key);
    if (value && !json_is_string(value))
        return error_set(error, ERR_INVALID, "%s must be a text", key);
    if (value) {
        char *text = tidied(json_string_value(value), manner & TEXT_HAS_LINES);
        json_string_set(value, text);
        free(text);
        *out = json_string_value(value);
        if (strlen(*out) > most)
            return error_set(error, ERR_INVALID, "%s may have at most %zu bytes", key, most);
        if (!is_printable(*out))
            return error_set(error, ERR_INVALID, "%s may have no control characters", key);
    }
    return manner & TEXT_NEEDED && !**out ? error_set(error, ERR_INVALID, "%s must not be empty", key)
                                          : ERR_NONE;
}

static Err refuse_number(const char *key, json_int_t least, json_int_t most, Error *error)
{
    return error_set(error, ERR_INVALID, "%s must be a whole number from %lld to %lld", key, least, most);
}

Err body_number(const Request *request, const char *key, json_int_t least, json_int_t most, json_int_t *out,
                Error *error)
{
    const json_t *value = json_object_get(request->body, key);
    *out = value ? json_integer_value(value) : *out;
    return (value && !json_is_integer(value)) || *out < least || *out > most
               ? refuse_number(key, least, most, error)
               : ERR_NONE;
}

Err body_base64(const Request *request, const char *key, size_t most, Buffer *out, Error *error)
{
    const json_t *value = json_object_get(request->body, key);
    if (!value)
        return ERR_NONE;
    const size_t length = json_string_length(value);
    array_reserve(out, length / 4 * 3 + 3);
    if (!json_is_string(value) ||
        sodium_base642bin(out->items, out->capacity, json_string_value(value), length, BLANKS, &out->count,
                          NULL, sodium_base64_VARIANT_ORIGINAL) != 0)
        return error_set(error, ERR_INVALID, "%s must be Base64", key);
    return out->count > most ? error_set(error, ERR_LIMIT, "%s may have at most %zu KiB", key, most >> 10)
                             : ERR_NONE;
}

const char *query_text(const Request *request, const char *key)
{
    return row_text(request->query, key);
}

Err query_number(const Request *request, const char *key, json_int_t least, json_int_t most, json_int_t *out,
                 Error *error)
{
    const char *text = query_text(request, key);
    if (!*text)
        return ERR_NONE;
    char *end;
    errno = 0;
    *out = strtoll(text, &end, 10);
    return errno || *end || *out < least || *out > most ? refuse_number(key, least, most, error) : ERR_NONE;
}

void reply_with_page(Request *request, const char *key, json_t *rows, json_int_t limit)
{
    const bool has_more = json_array_remove(rows, (size_t)limit) == 0;
    request->reply.json =
        json_pack("{sO so}", key, rows, "next",
                  has_more ? json_sprintf("%lld", row_number(json_array_get(rows, (size_t)limit - 1), "id"))
                           : json_null());
}

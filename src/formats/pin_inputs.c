#include "formats/pin_inputs.h"

#include "base/encoding.h"
#include "base/text.h"

#include <string.h>

static Err read_line(const char *line, size_t size, size_t pin_count, PinInputs *out, Error *error)
{
    const size_t first = out->bits.count;
    for (const char *at = line; at < line + size && *at != '#';) {
        const char *letter = at;
        const uint32_t character = text_next(&at);
        if (character == '0' || character == '1')
            array_push(&out->bits, character == '1');
        else if (character != ' ' && character != '\t')
            return error_set(error, ERR_CORRUPT, "'%.*s' is neither 0 nor 1", (int)(at - letter), letter);
    }
    const size_t count = out->bits.count - first;
    if (count && count != pin_count)
        return error_set(error, ERR_CORRUPT, "it has %zu value%s, and the circuit has %zu input pin%s", count,
                         count == 1 ? "" : "s", pin_count, pin_count == 1 ? "" : "s");
    out->ticks += count > 0;
    return ERR_NONE;
}

Err pin_inputs_read(Bytes bytes, size_t pin_count, PinInputs *out, Error *error)
{
    *out = (PinInputs){0};
    char *text = text_from_file(bytes);
    Err result = ERR_NONE;
    size_t number = 0;
    for (const char *line = text; *line && !result;) {
        const size_t size = strcspn(line, "\r\n");
        number++;
        result = read_line(line, size, pin_count, out, error);
        line += size + (line[size] != 0) + (line[size] == '\r' && line[size + 1] == '\n');
    }
    free(text);
    if (result) {
        error_prefix(error, "line %zu", number);
        array_free(&out->bits);
        out->ticks = 0;
    }
    return result;
}

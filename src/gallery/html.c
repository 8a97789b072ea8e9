#include "gallery/html.h"

#include "net/gallery_link.h"

#include <stdarg.h>
#include <time.h>

static void write_escaped(Buffer *out, const char *text)
{
    for (char code[8]; *text; text++)
        if (strchr("<>&\"'", *text))
            write_bytes(out, code, (size_t)snprintf(code, sizeof code, "&#%d;", *text));
        else
            write_u8(out, (uint8_t)*text);
}

static void write_number(Buffer *out, json_int_t number, char manner)
{
    char text[48] = "";
    struct tm parts;
    if (manner != 'd')
        snprintf(text, sizeof text, "%lld", number);
    else if (gmtime_r(&(time_t){number}, &parts))
        strftime(text, sizeof text, "%Y-%m-%d", &parts);
    for (const char *at = text; *at; at++) {
        write_u8(out, (uint8_t)*at);
        if (manner == 'c' && *at != '-' && at[1] && strlen(at + 1) % 3 == 0)
            write_u8(out, ',');
    }
}

void html(Buffer *out, const char *markup, ...)
{
    va_list values;
    va_start(values, markup);
    for (; *markup; markup += *markup == '{' ? 3 : 1) {
        if (*markup != '{') {
            write_u8(out, (uint8_t)*markup);
        } else if (markup[1] == 't') {
            write_escaped(out, va_arg(values, const char *));
        } else if (markup[1] == 'u') {
            char *escaped = url_escaped(va_arg(values, const char *));
            write_escaped(out, escaped);
            free(escaped);
        } else {
            write_number(out, va_arg(values, json_int_t), markup[1]);
        }
    }
    va_end(values);
}

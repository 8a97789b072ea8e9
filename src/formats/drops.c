#include "formats/drops.h"

#include "base/text.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>

void drop_count(DropList *drops, const char *before, uint64_t count, const char *noun, const char *after)
{
    if (drops && count)
        array_push(drops,
                   text_format("%s%" PRIu64 " %s%s%s", before, count, noun, count == 1 ? "" : "s", after));
}

void load_report_warn(LoadReport *report, const char *format, ...)
{
    char line[sizeof(Error)];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    text_make_printable(line);
    array_push(&report->warnings, text_copy(line));
}

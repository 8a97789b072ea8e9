#include "base/error.h"

#include "base/text.h"

#include <stdarg.h>
#include <stdio.h>

void error_record(Error *error, Err code, const char *format, ...)
{
    if (!error)
        return;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
    text_make_printable(error->message);
    error->code = code;
}

void error_prefix(Error *error, const char *format, ...)
{
    if (!error)
        return;
    const Error cause = *error;
    char context[sizeof cause.message / 2]; // a long path must not push the cause out
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(context, sizeof context, format, arguments);
    va_end(arguments);
    error_record(error, cause.code, "%s: %s", context, cause.message);
}

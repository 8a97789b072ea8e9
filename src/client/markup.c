#include "client/markup.h"

#include "base/text.h"

#include <stdio.h>
#include <string.h>

enum { MOST_OPEN = 16 };

typedef struct {
    SpanList spans;
    Span styles[MOST_OPEN];
    int depth, line;
    bool is_open; // the last span takes more text
} Markup;

static void open_tag(Markup *markup, const char *tag)
{
    Span style = markup->styles[markup->depth];
    const char *value = tag + strcspn(tag, "=>");
    value += strspn(value, "=\"#");
    char code[8];
    snprintf(code, sizeof code, "#%.*s", (int)(strspn(value, "0123456789abcdefABCDEF") < 6 ? 3 : 6), value);
    Rgb color;
    style.is_bold |= text_starts_with(tag, "<b>");
    if (text_starts_with(tag, "<color") && rgb_parse(code, &color))
        style.color = color;
    if (text_starts_with(tag, "<size"))
        style.size = (float)int_min(int_max((int)(strtol(value, NULL, 10) % 1000), 1), 200);
    if (markup->depth + 1 < MOST_OPEN)
        markup->styles[++markup->depth] = style;
}

// Returns its length, or zero if there is none.
static size_t take_tag(Markup *markup, const char *at)
{
    static const char *const openers[] = {"<b>",     "<i>",    "<u>",    "<code>",
                                          "<color=", "<size=", "<font=", "<link="};
    const size_t length = *at == '<' ? strcspn(at + 1, "<>") + 2 : 1;
    if (*at == '\n' || text_starts_with(at, "<br>")) {
        markup->line++;
        return length;
    }
    if (*at != '<' || at[length - 1] != '>')
        return 0;
    if (at[1] == '/') {
        markup->depth -= markup->depth > 0;
        return length;
    }
    for (size_t i = 0; i < COUNT_OF(openers); i++)
        if (text_starts_with(at, openers[i])) {
            open_tag(markup, at);
            return length;
        }
    return 0;
}

SpanList markup_read(const char *text, Rgb color)
{
    Markup markup = {.styles[0].color = color};
    for (size_t size = 0; *text && markup.spans.count < MARKUP_MOST_SPANS;) {
        const size_t tag = take_tag(&markup, text);
        markup.is_open &= !tag && size + 4 < SPAN_BYTES;
        text += tag;
        if (tag)
            continue;
        if (!markup.is_open) {
            markup.styles[markup.depth].line = markup.line;
            array_push(&markup.spans, markup.styles[markup.depth]);
            markup.is_open = true;
            size = 0;
        }
        const uint32_t character = text_next(&text);
        size += character == '\r'
                    ? 0
                    : text_encode(character, markup.spans.items[markup.spans.count - 1].text + size);
    }
    for (size_t i = 0; i < markup.spans.count; i++)
        text_make_printable(markup.spans.items[i].text);
    return markup.spans;
}

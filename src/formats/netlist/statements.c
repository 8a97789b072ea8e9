#include "base/encoding.h"
#include "formats/netlist/netlist.h"

#include <string.h>

#define BLANKS " \t\f\v"

// Returns whether it goes on in the next.
static bool add_line(Script *script, char *line, uint32_t number, bool is_continued)
{
    size_t size = strcspn(line, "#");
    while (size && strchr(BLANKS, line[size - 1]))
        size--;
    const bool goes_on = size && line[size - 1] == '\\';
    line[size - goes_on] = 0;
    for (char *word; (word = strsep(&line, BLANKS));) {
        if (!*word)
            continue;
        if (!is_continued)
            array_push(&script->statements, (Statement){number, (uint32_t)script->words.count, 0});
        is_continued = true;
        array_push(&script->words, word);
        script->statements.items[script->statements.count - 1].word_count++;
    }
    return goes_on && is_continued;
}

Script script_of(Bytes bytes)
{
    Script script = {.text = text_from_file(bytes)};
    bool is_continued = false;
    uint32_t number = 1;
    for (char *line = script.text; *line; number++) {
        char *end = line + strcspn(line, "\r\n"),
             *next = end + (*end != 0) + (*end == '\r' && end[1] == '\n');
        *end = 0;
        is_continued = add_line(&script, line, number, is_continued);
        line = next;
    }
    return script;
}

void script_free(Script *script)
{
    free(script->text);
    array_free(&script->words);
    array_free(&script->statements);
}

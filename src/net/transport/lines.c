#include "net/transport/lines.h"

#include "base/encoding.h"
#include "base/text.h"
#include "platform/file.h"

#include <string.h>

enum { MOST_FILE_BYTES = 4 << 20 };

static const char blanks[] = " \t";

static Line line_of(const char *text)
{
    Line line = {.text = text_copy(text)};
    text += strspn(text, blanks);
    if (!*text || *text == '#')
        return line;
    size_t length = strlen(text);
    while (strchr(blanks, text[length - 1]))
        length--;
    line.word = text_from_bytes(text, length);
    char *gap = line.word + strcspn(line.word, blanks);
    line.rest = gap + strspn(gap, blanks);
    *gap = 0;
    return line;
}

static void line_free(Line *line)
{
    free(line->text);
    free(line->word);
}

static void split(char *text, Lines *out)
{
    while (*text) {
        char *end = text + strcspn(text, "\r\n");
        char *next = end + (text_starts_with(end, "\r\n") ? 2 : *end != 0);
        *end = 0;
        lines_add(out, text);
        text = next;
    }
}

// Text ends at a zero character, so what follows one would be lost at the next write.
static bool has_zero_character(Bytes file)
{
    const bool is_wide = file.size >= 2 && file.data[0] >= 0xfe && (file.data[0] ^ file.data[1]) == 1;
    for (size_t at = 0; at + is_wide < file.size; at += 1 + (size_t)is_wide) {
        if (!file.data[at] && !file.data[at + is_wide])
            return true;
    }
    return false;
}

Err lines_read(const char *path, Lines *out, Error *error)
{
    *out = (Lines){0};
    Buffer file = {0};
    Err result = file_read(path, MOST_FILE_BYTES, &file, error);
    if (result == ERR_NONE && has_zero_character(buffer_bytes(&file)))
        result = error_set(error, ERR_CORRUPT, "it is damaged, or not text");
    if (result == ERR_NONE) {
        char *text = text_from_file(buffer_bytes(&file));
        split(text, out);
        free(text);
    }
    array_free(&file);
    return result;
}

Err lines_write(const char *path, const Lines *lines, Error *error)
{
    NewFile file;
    TRY(new_file_begin(path, &file, error));
    for (size_t i = 0; i < lines->count; i++)
        fprintf(file.stream, "%s\n", lines->items[i].text);
    return new_file_commit(&file, error);
}

void lines_free(Lines *lines)
{
    for (size_t i = 0; i < lines->count; i++)
        line_free(&lines->items[i]);
    array_free(lines);
}

void lines_add(Lines *lines, const char *text)
{
    array_push(lines, line_of(text));
}

void lines_replace(Lines *lines, size_t index, const char *text)
{
    Line *line = &lines->items[index];
    line_free(line);
    if (text)
        *line = line_of(text);
    else
        memmove(line, line + 1, (--lines->count - index) * sizeof *line);
}

#include "server/settings_file.h"

#include "base/format_version.h"
#include "base/text.h"
#include "net/transport/lines.h"
#include "platform/file.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static const char *const blanks[] = {" ", "\t", "\xc2\xa0"}; // the last comes with text from a web page

// A line that sets something.
typedef struct {
    const Setting *setting;
    size_t line;       // from zero
    size_t start, end; // of the value in it, with its quotes
} Entry;

typedef struct {
    const char *path;
    Log log;
    Lines lines;
    ARRAY(Entry) entries;
    Settings settings;
} Sheet;

static size_t blank_at(const char *text)
{
    for (size_t i = 0; i < COUNT_OF(blanks); i++)
        if (text_starts_with(text, blanks[i]))
            return strlen(blanks[i]);
    return 0;
}

static const char *past_blanks(const char *text)
{
    while (blank_at(text))
        text += blank_at(text);
    return text;
}

static size_t trimmed_length(const char *text, size_t length)
{
    const char *end = text;
    for (const char *at = past_blanks(text); at < text + length; at = past_blanks(end))
        end = at + 1;
    return (size_t)(end - text);
}

static bool is_comment_or_blank(const char *text)
{
    text = past_blanks(text);
    return !*text || *text == '#' || *text == ';' || text_starts_with(text, "//");
}

// Reads "text", in which \" and \\ stand for one character. Returns its length in the line, or zero if the
// value is anything else, such as "Ada's" place.
static size_t read_quoted(const char *text, char *out)
{
    size_t at = 1;
    if (*text != '"')
        return 0;
    for (; text[at] && text[at] != '"'; at++) {
        at += text[at] == '\\' && (text[at + 1] == '"' || text[at + 1] == '\\');
        *out++ = text[at];
    }
    *out = 0;
    return text[at] && is_comment_or_blank(text + at + 1) ? at + 1 : 0;
}

// `out` has room for all of `text`. A bare text keeps its # and ;, which names and passwords do hold.
static size_t read_value(const Setting *setting, const char *text, char *out)
{
    size_t length = read_quoted(text, out);
    if (length)
        return length;
    length = trimmed_length(text, strcspn(text, setting->type == SETTING_TEXT ? "" : "#;"));
    memcpy(out, text, length);
    out[length] = 0;
    return length;
}

static void warn(const Sheet *sheet, size_t line, Error *warning)
{
    error_prefix(warning, "%s: line %zu", sheet->path, line + 1);
    if (sheet->log.write)
        sheet->log.write(sheet->log.context, "Settings", warning->message);
}

static Entry *find_entry(const Sheet *sheet, const Setting *setting)
{
    for (size_t i = 0; i < sheet->entries.count; i++)
        if (sheet->entries.items[i].setting == setting)
            return &sheet->entries.items[i];
    return NULL;
}

static void add_entry(Sheet *sheet, Entry entry)
{
    Entry *earlier = find_entry(sheet, entry.setting);
    if (!earlier) {
        array_push(&sheet->entries, entry);
        return;
    }
    Error warning;
    error_record(&warning, ERR_INVALID, "%s is set again, so line %zu does not count", entry.setting->key,
                 earlier->line + 1);
    warn(sheet, entry.line, &warning);
    *earlier = entry;
}

// Nothing tells "Ada # checked" from "Build # Chill", so the host is told which it was taken for.
static void warn_of_seeming_comment(const Sheet *sheet, Entry entry, const char *written)
{
    if (entry.setting->type != SETTING_TEXT || *written == '"')
        return;
    for (const char *mark = strpbrk(written, "#;"); mark; mark = strpbrk(mark + 1, "#;")) {
        if ((mark == written || blank_at(mark - 1)) && blank_at(mark + 1)) {
            Error warning;
            error_record(&warning, ERR_INVALID,
                         "the %c and what follows it are part of the %s: put the text in quotes to end it",
                         *mark, entry.setting->key);
            warn(sheet, entry.line, &warning);
            return;
        }
    }
}

static Err read_line(Sheet *sheet, size_t index, Error *error)
{
    const char *line = sheet->lines.items[index].text, *first = past_blanks(line);
    const char *sign = strchr(first, '=');
    if (is_comment_or_blank(first) || (*first == '[' && strchr(first, ']')))
        return ERR_NONE;
    if (!sign || sign == first)
        return error_set(error, ERR_CORRUPT, "write a setting as 'key = value', or start a comment with #");

    if (text_starts_with(first, "format_version")) // the first version has no such line
        return format_check_version(strtoull(sign + 1, NULL, 10), 1, error);

    Error warning;
    char *key = text_from_bytes(first, trimmed_length(first, (size_t)(sign - first)));
    Entry entry = {setting_find(key, &warning), index, (size_t)(past_blanks(sign + 1) - line), 0};
    free(key);
    if (!entry.setting) {
        warn(sheet, index, &warning);
        return ERR_NONE;
    }
    char *value = text_copy(line);
    entry.end = entry.start + read_value(entry.setting, line + entry.start, value);
    const Err result = settings_set(&sheet->settings, entry.setting->key, value, error);
    free(value);
    warn_of_seeming_comment(sheet, entry, line + entry.start);
    add_entry(sheet, entry);
    return result;
}

static Err sheet_read(Sheet *sheet, Error *error)
{
    Err result = lines_read(sheet->path, &sheet->lines, error);
    for (size_t i = 0; i < sheet->lines.count && result == ERR_NONE; i++)
        if ((result = read_line(sheet, i, error)) != ERR_NONE)
            error_prefix(error, "line %zu", i + 1);
    return result;
}

static Err sheet_finish(Sheet *sheet, Err result, Error *error)
{
    if (result != ERR_NONE)
        error_prefix(error, "%s", sheet->path);
    lines_free(&sheet->lines);
    array_free(&sheet->entries);
    return result;
}

Err settings_read(const char *path, Settings *settings, Log log, Error *error)
{
    // The first pass is silent, so that a refusal is all that is said.
    Sheet trial = {.path = path, .settings = *settings}, sheet = trial;
    TRY(sheet_finish(&trial, sheet_read(&trial, error), error));
    sheet.log = log;
    TRY(sheet_finish(&sheet, sheet_read(&sheet, error), error));
    *settings = sheet.settings;
    return ERR_NONE;
}

// Writing

// Texts are always quoted, so that they keep their blanks and a comment can follow. The caller frees it.
static char *written_value(const Setting *setting, const Settings *settings)
{
    const SettingText value = setting_value(setting, settings);
    if (setting->type != SETTING_TEXT)
        return text_copy(value.text);
    char escaped[2 * sizeof value.text], *end = escaped;
    for (const char *at = value.text; *at; at++) {
        if (*at == '"' || *at == '\\')
            *end++ = '\\';
        *end++ = *at;
    }
    return text_format("\"%.*s\"", (int)(end - escaped), escaped);
}

static void add_line(Lines *lines, char *taken)
{
    lines_add(lines, taken);
    free(taken);
}

static void add_setting(Lines *lines, const Setting *setting, const Settings *settings)
{
    char *value = written_value(setting, settings);
    lines_add(lines, "");
    if (setting->type == SETTING_NUMBER)
        add_line(lines, text_format("# %s (%s)", setting->help, setting_range(setting).text));
    else
        add_line(lines, text_format("# %s", setting->help));
    add_line(lines, text_format("%s = %s", setting->key, value));
    free(value);
}

static void add_all(Lines *lines, const Settings *settings)
{
    lines_add(lines, "# The settings of a Brickyard server, which reads them when it starts.");
    lines_add(lines, "# While it runs, the command 'set KEY VALUE' changes one, there and here.");
    for (size_t i = 0; i < setting_count(); i++) {
        const Setting *setting = setting_at(i);
        if (!i || strcmp(setting->section, setting_at(i - 1)->section) != 0) {
            lines_add(lines, "");
            add_line(lines, text_format("[%s]", setting->section));
        }
        add_setting(lines, setting, settings);
    }
}

// A new file takes its mode from the one that it replaces.
static Err make_empty_and_private(const char *path, Error *error)
{
    char *folder = text_from_bytes(path, (size_t)(path_file_name(path) - path));
    const Err result = folder_make(*folder ? folder : ".", error);
    free(folder);
    TRY(result);
    const int descriptor = open(path, O_WRONLY | O_CREAT | O_CLOEXEC, S_IRUSR | S_IWUSR);
    if (descriptor < 0)
        return error_set(error, ERR_IO, "cannot write it: %s", strerror(errno));
    close(descriptor);
    return ERR_NONE;
}

Err settings_create(const char *path, const Settings *settings, Error *error)
{
    if (file_exists(path))
        return ERR_NONE;
    Sheet sheet = {.path = path};
    add_all(&sheet.lines, settings);
    Err result = make_empty_and_private(path, error);
    if (result == ERR_NONE && (result = lines_write(path, &sheet.lines, error)) != ERR_NONE)
        unlink(path);
    return sheet_finish(&sheet, result, error);
}

static void change(Sheet *sheet, const Setting *setting, const Settings *settings)
{
    const Entry *entry = find_entry(sheet, setting);
    if (!entry) {
        add_setting(&sheet->lines, setting, settings);
        return;
    }
    const char *old = sheet->lines.items[entry->line].text;
    char *value = written_value(setting, settings);
    char *line = text_format("%.*s%s%s", (int)entry->start, old, value, old + entry->end);
    lines_replace(&sheet->lines, entry->line, line);
    free(line);
    free(value);
}

static void hide_from_others(const char *path)
{
    struct stat status;
    if (stat(path, &status) == 0)
        chmod(path, status.st_mode & (S_IRWXU | S_IRWXG));
}

Err settings_write_changes(const char *path, const Settings *before, const Settings *after, Error *error)
{
    if (!file_exists(path))
        return settings_create(path, after, error);
    Sheet sheet = {.path = path};
    const Err result = sheet_read(&sheet, error);
    bool is_changed = false;
    for (size_t i = 0; i < setting_count() && result == ERR_NONE; i++) {
        if (!setting_differs(setting_at(i), before, after))
            continue;
        change(&sheet, setting_at(i), after);
        is_changed = true;
        if (setting_at(i)->is_secret)
            hide_from_others(path);
    }
    return sheet_finish(&sheet, is_changed ? lines_write(path, &sheet.lines, error) : result, error);
}

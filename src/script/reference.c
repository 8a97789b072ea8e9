// The API's chapters, and the two texts that are made from their rows.
#include "base/text.h"
#include "script/state.h"

#include <ctype.h>
#include <stdarg.h>

static const Chapter chapters[] = {{"Tasks, events and vectors", basic_bindings},
                                   {"Bricks", brick_bindings},
                                   {"Components and wires", wire_bindings},
                                   {"Entities and prefabs", entity_bindings},
                                   {"Players", player_bindings},
                                   {"Bots", bot_bindings},
                                   {"Rounds, teams and scores", match_bindings},
                                   {"Chat and the screen", screen_bindings},
                                   {"Stored data", store_bindings}};

const Chapter *chapter_at(size_t index)
{
    return index < COUNT_OF(chapters) ? &chapters[index] : NULL;
}

// With `is_cell`, bars are escaped as a table needs.
PRINTF_LIKE(3, 4)
static void put(Buffer *out, bool is_cell, const char *format, ...)
{
    char text[1024];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    for (const char *at = text; *at; at++)
        write_bytes(out, is_cell && *at == '|' ? "\\|" : at, is_cell && *at == '|' ? 2 : 1);
}

static bool is_a_field(const Binding *row)
{
    return isupper((unsigned char)*row->name) && strchr(row->name, '.');
}

static void put_row(Buffer *out, const char *name, const char *takes, const char *gives, const char *help)
{
    put(out, false, "| `");
    put(out, true, takes ? "%s(%s)`" : "%s`%s", name, takes ? takes : "");
    put(out, false, " | ");
    put(out, true, *gives ? "`%s`" : "%s", gives);
    put(out, false, " | %s |\n", help);
}

char *script_reference(void)
{
    Buffer out = {0};
    put(&out, false,
        "# The Lua API\n\nThis page is generated from the rows in `src/script/`. [Scripting](scripting.md) "
        "is the guide.\n");
    for (size_t i = 0; i < COUNT_OF(chapters); i++) {
        put(&out, false, "\n## %s\n\n| Name | Gives | Does |\n|---|---|---|\n", chapters[i].title);
        for (const Binding *row = chapters[i].rows; row->name; row++)
            put_row(&out, row->name, is_a_field(row) ? NULL : row->takes, row->gives, row->help);
    }
    put(&out, false, "\n## Events\n\n| Name | Its handler gets | When |\n|---|---|---|\n");
    for (const EventRow *row = event_rows; row->name; row++)
        put_row(&out, row->name, NULL, row->takes, row->help);
    write_u8(&out, 0);
    return (char *)out.items;
}

// Up to the next comma that is in no brackets.
static int item_length(const char *list)
{
    int length = 0;
    for (int depth = 0; list[length] && (depth || list[length] != ','); length++)
        depth += strchr("(<", list[length]) ? 1 : strchr(")>", list[length]) ? -1 : 0;
    return length;
}

static const char *next_item(const char *list)
{
    list += item_length(list);
    return list + strspn(list, ", ");
}

static void define_function(Buffer *out, const Binding *row)
{
    put(out, false, "\n---%s\n", row->help);
    for (const char *item = row->takes; *item; item = next_item(item)) {
        const int name = (int)strcspn(item, ":");
        put(out, false, "---@param %.*s%.*s\n", name, item, item_length(item) - name - 1, item + name + 1);
    }
    for (const char *item = row->gives; *item; item = next_item(item))
        put(out, false, "---@return %.*s\n", item_length(item), item);
    put(out, false, "function %s(", row->name);
    for (const char *item = row->takes; *item; item = next_item(item))
        put(out, false, "%s%.*s", item == row->takes ? "" : ", ", (int)strcspn(item, "?:"), item);
    put(out, false, ") end\n");
}

// A class with its fields, or a table of functions.
static void define_holder(Buffer *out, const char *prefix)
{
    const int length = (int)strlen(prefix) - 1;
    if (!isupper((unsigned char)*prefix)) {
        put(out, false, "\n%.*s = {}\n", length, prefix);
        return;
    }
    put(out, false, "\n---@class %.*s\n", length, prefix);
    for (size_t i = 0; i < COUNT_OF(chapters); i++)
        for (const Binding *row = chapters[i].rows; row->name; row++)
            if (text_starts_with(row->name, prefix))
                put(out, false, "---@field %s %s %s\n", row->name + length + 1, row->gives, row->help);
    if (strcmp(prefix, "Vector.") == 0)
        put(out, false,
            "---@operator add(Vector): Vector\n---@operator sub(Vector): Vector\n---@operator unm: Vector\n"
            "---@operator mul(number): Vector\n---@operator div(number): Vector\n");
    put(out, false, "local %.*s = {}\n", length, prefix);
}

char *script_definitions(void)
{
    Buffer out = {0};
    char seen[512] = " ";
    put(&out, false,
        "---@meta\n-- Brickyard's API, for the Lua language server. It is generated from the rows in "
        "src/script/.\n\n"
        "---@alias Color string|integer\n---@class Task\n\n---@alias Event\n");
    for (const EventRow *row = event_rows; row->name; row++)
        put(&out, false, "---| \"%s\" # (%s) %s\n", row->name, row->takes, row->help);
    for (size_t i = 0; i < COUNT_OF(chapters); i++)
        for (const Binding *row = chapters[i].rows; row->name; row++) {
            char holder[32];
            snprintf(holder, sizeof holder, " %.*s.", (int)strcspn(row->name, ".:"), row->name);
            if (strpbrk(row->name, ".:") && !strstr(seen, holder)) {
                snprintf(seen + strlen(seen), sizeof seen - strlen(seen), "%s", holder);
                define_holder(&out, holder + 1);
            }
            if (!is_a_field(row))
                define_function(&out, row);
        }
    write_u8(&out, 0);
    return (char *)out.items;
}

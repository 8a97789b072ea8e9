#include "apps/brickyard/census.h"
#include "apps/brickyard/commands.h"
#include "apps/brickyard/open.h"

#include <stdio.h>
#include <string.h>

enum { LABEL_WIDTH = 20, COUNT_WIDTH = 11 };

typedef struct {
    char text[sizeof "9,223,372,036,854,775,807"];
} Numeral;

// With commas between thousands. `number` is not negative.
static Numeral numeral_of(json_int_t number)
{
    char digits[sizeof(Numeral)];
    const int length = snprintf(digits, sizeof digits, "%lld", number);
    Numeral numeral = {0};
    for (int i = 0, at = 0; i < length; i++) {
        if (i && (length - i) % 3 == 0)
            numeral.text[at++] = ',';
        numeral.text[at++] = digits[i];
    }
    return numeral;
}

// A text of several lines keeps them.
static void print_text(const char *label, const json_t *value)
{
    for (const char *line = json_string_value(value); *line; line += strspn(line, "\r\n"), label = "") {
        const size_t length = strcspn(line, "\r\n");
        console_print_text("%-*s%.*s", LABEL_WIDTH, label, (int)length, line);
        putchar('\n');
        line += length;
    }
}

static json_int_t item_of(const json_t *census, const char *key, size_t index)
{
    return json_integer_value(json_array_get(json_object_get(census, key), index));
}

static void print_centres(const json_t *census)
{
    if (json_is_null(json_object_get(census, "position_min")))
        return;
    printf("%-*s", LABEL_WIDTH, "Brick centres");
    for (size_t axis = 0; axis < 3; axis++)
        printf("%c %lld to %lld%s", "xyz"[axis], item_of(census, "position_min", axis),
               item_of(census, "position_max", axis), axis < 2 ? ", " : "\n");
}

static void print_table(const char *title, json_t *counts)
{
    if (json_object_size(counts))
        printf("\n%s\n", title);
    for (void *at = json_object_iter(counts); at; at = json_object_iter_next(counts, at)) {
        console_print_text("%*s  %s", COUNT_WIDTH,
                           numeral_of(json_integer_value(json_object_iter_value(at))).text,
                           json_object_iter_key(at));
        putchar('\n');
    }
}

static void print_census(const json_t *census)
{
    static const struct {
        const char *label, *key;
    } counts[] = {{"Bricks", "bricks"},
                  {"  on the main grid", "main_grid_bricks"},
                  {"  as stand-ins", "stand_ins"},
                  {"Grids", "grids"},
                  {"Entities", "entities"},
                  {"Components", "components"},
                  {"Wires", "wires"},
                  {"Owners", "owners"},
                  {"Embedded prefabs", "embedded_prefabs"}},
      tables[] = {{"Brick assets", "brick_assets"},
                  {"Materials", "materials"},
                  {"Components", "component_types"},
                  {"Entities", "entity_types"}};

    printf("%-*s.%s", LABEL_WIDTH, "Format", json_string_value(json_object_get(census, "format")));
    const json_t *version = json_object_get(census, "format_version");
    if (json_is_integer(version))
        printf(", version %lld", json_integer_value(version));
    putchar('\n');
    print_text("Name", json_object_get(census, "name"));
    print_text("Description", json_object_get(census, "description"));
    for (size_t i = 0; i < COUNT_OF(counts); i++)
        printf("%-*s%s\n", LABEL_WIDTH, counts[i].label,
               numeral_of(json_integer_value(json_object_get(census, counts[i].key))).text);
    print_centres(census);
    print_text("Content hash", json_object_get(census, "content_hash"));
    for (size_t i = 0; i < COUNT_OF(tables); i++)
        print_table(tables[i].label, json_object_get(census, tables[i].key));
}

static int run_info(const Call *call)
{
    OpenSave save;
    const int status = open_save(call, &save);
    if (status != STATUS_OK)
        return status;
    json_t *census = census_take(save.world, &save.report, save.jobs);
    if (call_option(call, "json"))
        console_print_json(json_incref(census));
    else
        print_census(census);
    json_decref(census);
    close_save(&save);
    return STATUS_OK;
}

const Command info_command = {
    .name = "info",
    .operands = {"FILE"},
    .summary = "Says what a save holds.",
    .details = "FILE is a .brs, .brz or .brdb, whatever its name.",
    .options = {{"json", NULL, "Prints one JSON object.", 0}, OPTION_REVISION},
    .run = run_info,
};

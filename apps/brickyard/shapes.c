// `brickyard shapes`: the shape table as text, as JSON or as a picture.
#include "apps/brickyard/commands.h"
#include "client/shape_sheet.h"
#include "world/shape.h"

#include <stdio.h>

static bool is_resizable(const Shape *shape)
{
    return shape->step.x > 0;
}

static json_t *json_of_int3(Int3 value)
{
    return json_pack("[i,i,i]", value.x, value.y, value.z);
}

static void print_json(void)
{
    json_t *rows = json_array();
    for (size_t i = 0; i < shape_count(); i++) {
        const Shape *shape = shape_at(i);
        json_array_append_new(rows, json_pack("{s:s,s:s,s:b,s:o,s:o}", "asset", shape->asset, "title",
                                              shape->title, "resizable", is_resizable(shape), "half_extents",
                                              json_of_int3(shape->size), "step",
                                              is_resizable(shape) ? json_of_int3(shape->step) : json_null()));
    }
    console_print_json(rows);
}

static void print_table(void)
{
    printf("%-44s %-34s %s\n", "Asset", "Title", "Half extents");
    for (size_t i = 0; i < shape_count(); i++) {
        const Shape *shape = shape_at(i);
        printf("%-44s %-34s %d %d %d", shape->asset, shape->title, shape->size.x, shape->size.y,
               shape->size.z);
        if (is_resizable(shape))
            printf(" or more, in steps of %d %d %d", shape->step.x, shape->step.y, shape->step.z);
        printf("\n");
    }
}

static Err write_sheet(const char *path, Error *error)
{
    Picture picture;
    TRY(shape_sheet_draw(&picture, error));
    const Err result = picture_write_png(&picture, path, error);
    free(picture.pixels);
    return result;
}

static int shapes(const Call *call)
{
    const char *sheet = call_option(call, "output");
    Error error;
    if (sheet && write_sheet(sheet, &error) != ERR_NONE)
        return console_fail(&error);
    if (call_option(call, "json"))
        print_json();
    else if (!sheet)
        print_table();
    return STATUS_OK;
}

const Command shapes_command = {
    .name = "shapes",
    .summary = "Lists the brick shapes, or draws them all.",
    .options = {{"json", NULL, "Prints a JSON array.", 0},
                {"output", "SHEET.png", "Draws a labelled sheet instead. It needs no display.", 'o'}},
    .run = shapes,
};

// brickyard diff: what was added, removed and changed, by owner.
#include "world/diff.h"
#include "apps/brickyard/commands.h"
#include "apps/brickyard/open.h"
#include "base/text.h"
#include "formats/environment_file.h"
#include "formats/mode_file.h"
#include "game/zones.h"
#include "world/uuid.h"

#include <inttypes.h>

static const char *const difference_keys[DIFFERENCE_COUNT] = {"added", "removed", "changed"};

// The others hold what the simulation or a writer makes.
static bool is_authored(const char *path)
{
    return text_starts_with(path, MODE_FOLDER) || text_starts_with(path, SCRIPTS_FOLDER) ||
           strcmp(path, ENVIRONMENT_PATH) == 0 || strcmp(path, MINIGAME_PATH) == 0 ||
           strcmp(path, ZONES_PATH) == 0;
}

static json_t *differing_files(const World *before, const World *after)
{
    json_t *list = json_array();
    for (int is_later = 0; is_later < 2; is_later++) {
        const About *own = world_about(is_later ? after : before),
                    *other = world_about(is_later ? before : after);
        for (const CarriedFile *file = own->files.items; file < array_end(&own->files); file++) {
            if (!is_authored(file->path))
                continue;
            const CarriedFile *twin = about_find_file(other, file->path);
            if (!twin || (is_later && !bytes_equal(blob_bytes(twin->content), blob_bytes(file->content))))
                json_array_append_new(list, json_pack("{so ss}", "path", json_of_text(file->path), "change",
                                                      difference_keys[twin       ? DIFFERENCE_CHANGED
                                                                      : is_later ? DIFFERENCE_ADDED
                                                                                 : DIFFERENCE_REMOVED]));
        }
    }
    return list;
}

static json_t *json_of_counts(const uint64_t *counts)
{
    json_t *object = json_object();
    for (Difference each = 0; each < DIFFERENCE_COUNT; each++)
        json_object_set_new(object, difference_keys[each], json_integer((json_int_t)counts[each]));
    return object;
}

static void print_json(const WorldDiff *diff, json_t *files)
{
    json_t *owners = json_array();
    for (const OwnerDiff *row = diff->items; row < array_end(diff); row++)
        json_array_append_new(owners,
                              json_pack("{ss so so so}", "id", uuid_text(row->owner->id).text, "name",
                                        json_of_text(row->owner->name), "bricks", json_of_counts(row->bricks),
                                        "entities", json_of_counts(row->entities)));
    console_print_json(json_pack("{so sO}", "owners", owners, "files", files));
}

static void print_row(const uint64_t *counts, const char *what, const Owner *owner)
{
    if (!(counts[0] | counts[1] | counts[2]))
        return;
    console_print_text("%10" PRIu64 " %10" PRIu64 " %10" PRIu64 "  %s of %s", counts[0], counts[1], counts[2],
                       what, owner->name);
    putchar('\n');
}

static void print_table(const WorldDiff *diff, const json_t *files)
{
    if (diff->count)
        printf("%10s %10s %10s\n", "Added", "Removed", "Changed");
    for (const OwnerDiff *row = diff->items; row < array_end(diff); row++) {
        print_row(row->bricks, "bricks", row->owner);
        print_row(row->entities, "entities", row->owner);
    }
    for (size_t i = 0; i < json_array_size(files); i++) {
        const json_t *file = json_array_get(files, i);
        console_print_text("%s: %s", json_string_value(json_object_get(file, "change")),
                           json_string_value(json_object_get(file, "path")));
        putchar('\n');
    }
}

static int compare(const Call *call, const World *before, const World *after)
{
    WorldDiff diff = world_diff(before, after);
    json_t *files = differing_files(before, after);
    if (call_option(call, "json"))
        print_json(&diff, files);
    else
        print_table(&diff, files);
    const bool differs = diff.count || json_array_size(files);
    json_decref(files);
    array_free(&diff);
    return differs ? STATUS_FAILED : STATUS_OK;
}

static int run_diff(const Call *call)
{
    LoadOptions earlier = {0}, later = {0};
    if (!call_integer(call, "from", 1, INT32_MAX, &earlier.revision) ||
        !call_integer(call, "to", 1, INT32_MAX, &later.revision))
        return STATUS_WRONG_CALL;
    if (!call->operands[1] && !earlier.revision)
        return call_refuse(call, "give a second file, or --from with a revision of this one");
    OpenSave before, after;
    if (open_save_with(call->operands[0], earlier, &before) != STATUS_OK)
        return STATUS_FAILED;
    int status = open_save_with(call->operands[call->operands[1] != NULL], later, &after);
    if (status == STATUS_OK) {
        status = compare(call, before.world, after.world);
        close_save(&after);
    }
    close_save(&before);
    return status;
}

const Command diff_command = {
    .name = "diff",
    .operands = {"A", "[B]"},
    .summary = "Tells what was added, removed and changed, by owner.",
    .details =
        "It compares two saves of any formats, or two revisions of one. The status is 1 if they differ.",
    .options = {{"from", "N", "That revision of A, not the latest.", 0},
                {"to", "N", "That revision of B, or of A if there is no B.", 0},
                {"json", NULL, "Prints one JSON object.", 0}},
    .run = run_diff,
};

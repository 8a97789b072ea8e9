// The commands for worlds and saved builds. They check their words and queue a task, which answers later.
#include "base/text.h"
#include "server/commands/command.h"
#include "server/keeping/places.h"
#include "server/keeping/plans.h"
#include "server/keeping/state.h"
#include "server/keeping/transfers.h"

#include <strings.h>

// `name` may be NULL.
static Err queue(const Call *call, const char *name, Task task, Error *error)
{
    if (name)
        TRY(save_name_check(name, error));
    task.name = name ? text_copy(name) : NULL;
    task.caller = call->caller;
    return tasks_add(call->server, task, error);
}

static Err queue_for_world(const Call *call, const TaskStep *plan, Error *error)
{
    return queue(call, call->arguments[0].text,
                 (Task){.steps = plan, .permission = PERMISSION_WORLD_COMMANDS}, error);
}

static Err save(Call *call, Error *error)
{
    return keeper_save_for(call->server, call->caller, error);
}

static Err list_worlds(Call *call, Error *error)
{
    return queue_for_world(call, plan_list_saves, error);
}

static Err load_world(Call *call, Error *error)
{
    return queue_for_world(call, plan_load_world, error);
}

static Err save_as(Call *call, Error *error)
{
    return queue_for_world(call, plan_save_as, error);
}

static Err new_world(Call *call, Error *error)
{
    const char *map = call->arguments[1].text;
    TRY(queue_for_world(call, plan_new_world, error));
    if (map && strcasecmp(map, "Plate") != 0)
        call_answer(call, "there is one map, so the world gets the plate");
    return ERR_NONE;
}

static Err list_revisions(Call *call, Error *error)
{
    return queue_for_world(call, plan_list_revisions, error);
}

static Err queue_numbered(const Call *call, const TaskStep *plan, const char *name, int64_t number,
                          Error *error)
{
    if (number < 1)
        return error_set(error, ERR_INVALID, "they are counted from 1");
    return queue(call, name, (Task){.steps = plan, .permission = PERMISSION_WORLD_COMMANDS, .number = number},
                 error);
}

static Err load_revision(Call *call, Error *error)
{
    return queue_numbered(call, plan_load_revision, NULL, call->arguments[0].number, error);
}

static Err load_revision_of(Call *call, Error *error)
{
    return queue_numbered(call, plan_load_revision, call->arguments[0].text, call->arguments[1].number,
                          error);
}

static Err load_autosave(Call *call, Error *error)
{
    const Argument *back = &call->arguments[0];
    return queue_numbered(call, plan_load_autosave, NULL, back->text ? back->number : 1, error);
}

static Err add_save(const Call *call, bool is_build, Error *error)
{
    return queue(call, call->arguments[0].text,
                 (Task){.steps = plan_add_bricks,
                        .permission = PERMISSION_LOAD_BRICKS,
                        .is_build = is_build,
                        .loading.offset = call->arguments[1].position,
                        .is_quiet = call->arguments[2].number},
                 error);
}

static Err load_additive(Call *call, Error *error)
{
    return add_save(call, false, error);
}

static Err load_bricks(Call *call, Error *error)
{
    return add_save(call, true, error);
}

static Err list_builds(Call *call, Error *error)
{
    return queue(call, NULL,
                 (Task){.steps = plan_list_saves, .permission = PERMISSION_LOAD_BRICKS, .is_build = true},
                 error);
}

static Err save_bricks(Call *call, Error *error)
{
    return queue(call, call->arguments[0].text,
                 (Task){.steps = plan_save_bricks, .permission = PERMISSION_WORLD_COMMANDS, .is_build = true},
                 error);
}

static Err save_region(Call *call, Error *error)
{
    const Int3 half = call->arguments[2].position;
    if (half.x <= 0 || half.y <= 0 || half.z <= 0)
        return error_set(error, ERR_INVALID, "the region's extents must be above zero");
    return queue(call, call->arguments[0].text,
                 (Task){.steps = plan_save_region,
                        .permission = PERMISSION_WORLD_COMMANDS,
                        .is_build = true,
                        .region = box_around(call->arguments[1].position, half)},
                 error);
}

static Err download(Call *call, Error *error)
{
    return transfers_ask_download(call->server, call->client, error);
}

static void offer_saves(const char *folder, Suggestions *suggestions)
{
    FolderListing names = save_list(folder);
    for (size_t i = 0; i < names.count; i++) {
        char *stem = path_stem(names.items[i]);
        suggest(suggestions, stem);
        free(stem);
    }
    folder_listing_free(&names);
}

static void offer_worlds(const Server *server, Suggestions *suggestions)
{
    offer_saves(server->keeper->worlds, suggestions);
}

static void offer_builds(const Server *server, Suggestions *suggestions)
{
    offer_saves(server->keeper->builds, suggestions);
}

// clang-format off
#define WORLD {"WORLD", ARGUMENT_WORD, .offer = offer_worlds}
#define NAME TAKES("NAME", ARGUMENT_WORD)

static const Command rows[] = {
    {"save|BR.World.Save", PERMISSION_SAVE, COMMAND_LOGGED, save, "Saves the world now, as a revision that is never thinned.", {{0}}},
    {"saveas|BR.World.SaveAs", PERMISSION_WORLD_COMMANDS, COMMAND_LOGGED, save_as,
     "Saves a copy of the world under a new name, or gives an uploaded world its file.", {NAME}},
    {"worlds", PERMISSION_WORLD_COMMANDS, 0, list_worlds, "Lists the saved worlds.", {{0}}},
    {"loadworld|BR.World.Load", PERMISSION_WORLD_COMMANDS, COMMAND_LOGGED, load_world,
     "Saves this world, and takes everyone to another.", {WORLD}},
    {"newworld|BR.World.CreateEmpty", PERMISSION_WORLD_COMMANDS, COMMAND_LOGGED, new_world,
     "Saves this world, and takes everyone to a new, empty one.", {NAME, MAY_TAKE("MAP", ARGUMENT_WORD)}},
    {"revisions|BR.World.ListRevisions", PERMISSION_WORLD_COMMANDS, 0, list_revisions,
     "Lists a world's revisions.", {{"WORLD", ARGUMENT_WORD, .is_optional = true, .offer = offer_worlds}}},
    {"loadrevision|BR.World.LoadRevision", PERMISSION_WORLD_COMMANDS, COMMAND_LOGGED, load_revision,
     "Takes this world back to a revision. The later ones stay in its history.",
     {TAKES("NUMBER", ARGUMENT_NUMBER)}},
    {"loadrevision|BR.World.LoadRevision", PERMISSION_WORLD_COMMANDS, COMMAND_LOGGED, load_revision_of,
     "Takes everyone to a revision of that world.", {WORLD, TAKES("NUMBER", ARGUMENT_NUMBER)}},
    {"loadautosave", PERMISSION_WORLD_COMMANDS, COMMAND_LOGGED, load_autosave,
     "Takes this world back to its latest autosave, or by that many.", {MAY_TAKE("COUNT", ARGUMENT_NUMBER)}},
    {"BR.World.LoadAdditive", PERMISSION_LOAD_BRICKS, COMMAND_LOGGED | COMMAND_EDITS, load_additive,
     "Adds another world's bricks to this one, moved by X Y Z.",
     {WORLD, MAY_TAKE("X Y Z", ARGUMENT_POSITION), MAY_TAKE("QUIET", ARGUMENT_FLAG)}},
    {"builds", PERMISSION_LOAD_BRICKS, 0, list_builds, "Lists the saved builds.", {{0}}},
    {"Bricks.Load", PERMISSION_LOAD_BRICKS, COMMAND_LOGGED | COMMAND_EDITS, load_bricks,
     "Adds a saved build, moved by X Y Z. Brickadia's further arguments are ignored.",
     {{"BUILD", ARGUMENT_WORD, .offer = offer_builds}, MAY_TAKE("X Y Z", ARGUMENT_POSITION),
      MAY_TAKE("QUIET", ARGUMENT_FLAG), MAY_TAKE("IGNORED", ARGUMENT_TEXT)}},
    {"Bricks.Save", PERMISSION_WORLD_COMMANDS, COMMAND_LOGGED, save_bricks, "Saves all bricks as a build.", {NAME}},
    {"Bricks.SaveRegion", PERMISSION_WORLD_COMMANDS, COMMAND_LOGGED, save_region,
     "Saves the bricks in a box as a build. The box has that centre and those half extents.",
     {NAME, TAKES("CX CY CZ", ARGUMENT_POSITION), TAKES("EX EY EZ", ARGUMENT_POSITION)}},
    {"download", PERMISSION_DOWNLOAD_WORLD, COMMAND_LOGGED | COMMAND_IN_GAME, download,
     "Sends you the world as a .brz.", {{0}}},
};
// clang-format on

const CommandGroup world_commands = {"Worlds", rows, COUNT_OF(rows)};

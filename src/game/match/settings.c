// Changes of the mode, and taking them back.
#include "formats/mode_file.h"
#include "game/records.h"

void match_load(Game *game)
{
    Error error;
    game->mode_problem = mode_read(game->world, &game->mode, &error) ? error : (Error){0};
    game->mode_revision++;
}

static void follow_files(Game *game, bool restarts)
{
    const int teams = game->mode.team_count;
    const bool was_on = game->mode.is_on;
    match_load(game);
    game->file_changes++;
    game->looks_revision++;
    game->records->match.is_unbalanced = true;
    if (restarts || teams != game->mode.team_count || was_on != game->mode.is_on)
        match_restart_mode(game);
}

// Takes the bundle.
static void remember(Game *game, About bundle)
{
    Match *match = &game->records->match;
    if (match->earlier.count == MODE_MOST_UNDONE) {
        about_free(&match->earlier.items[0]);
        memmove(match->earlier.items, match->earlier.items + 1, --match->earlier.count * sizeof(About));
    }
    array_push(&match->earlier, bundle);
}

Err game_set_mode(Game *game, const Member *actor, const Mode *mode, Error *error)
{
    TRY(member_check(game, actor, PERMISSION_MODE, error));
    TRY(mode_check(mode, error));
    if (game->mode_problem.code)
        return error_set(error, ERR_DENIED,
                         "this world's mode does not read, and is kept until another is used: %s",
                         game->mode_problem.message);
    remember(game, bundle_of_world(game->world));
    mode_write(game->world, mode);
    follow_files(game, false);
    return ERR_NONE;
}

Err game_put_bundle(Game *game, const Member *actor, const About *bundle, Error *error)
{
    TRY(member_check(game, actor, PERMISSION_MODE, error));
    About before = bundle_of_world(game->world);
    const Err result = bundle_put(game->world, bundle, error);
    if (result) {
        about_free(&before);
        return result;
    }
    remember(game, before);
    follow_files(game, true);
    return ERR_NONE;
}

Err game_undo_mode(Game *game, const Member *actor, Error *error)
{
    Match *match = &game->records->match;
    TRY(member_check(game, actor, PERMISSION_MODE, error));
    if (!match->earlier.count)
        return error_set(error, ERR_MISSING, "no change of the mode is left to undo");
    About *bundle = &match->earlier.items[--match->earlier.count];
    const Err result = bundle_put(game->world, bundle, error);
    about_free(bundle);
    if (!result)
        follow_files(game, true);
    return result;
}

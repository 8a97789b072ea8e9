// brickyard/open.h: opens the save that a command's first operand names, and writes a game's.
#pragma once

#include "apps/common/command.h"
#include "formats/save.h"
#include "game/game.h"

// For the table of a command that calls open_save().
#define OPTION_REVISION \
    { \
        "revision", "N", "Opens that revision of a .brdb, not the latest.", 0 \
    }

typedef struct {
    Jobs *jobs;
    World *world;
    LoadReport report;
} OpenSave;

// Shows progress, and says what went wrong or was amiss. Returns a STATUS_; after STATUS_OK, close_save().
int open_save(const Call *call, OpenSave *out);
int open_save_with(const char *path, LoadOptions options,
                   OpenSave *out); // a salvage leaves the warnings unsaid
void close_save(OpenSave *save);

MUST_USE Err check_replaceable(const char *path, Error *error); // not a world that a game is saving to
// With its state, in the format that the path names. It says what that drops.
MUST_USE Err save_game(Game *game, const char *path, Jobs *jobs, Error *error);

// By identity, so that links and other spellings of a path count.
bool is_same_file(const char *first_path, const char *second_path);

// server/saver.h: journals a world's edits, decides when it is saved, and saves it off the tick.
#pragma once

#include "game/game.h"
#include "server/save_target.h"
#include "server/server.h"

typedef struct Saver Saver;

// Takes the target, and borrows the options, whose settings may change. The world counts as saved as it is.
Saver *saver_create(const World *world, SaveTarget target, const ServerOptions *options);
// Saves unsaved changes first. If that fails, the journal stays, the worlds folder is tried,
// and the error says how that went. `saved_to` is as for server_close().
MUST_USE Err saver_close(Saver *saver, Game *game, char **saved_to, Error *error);
// Saves nothing. `is_saved` is as for journal_close().
void saver_destroy(Saver *saver, bool is_saved);

// Makes the journal's folder now instead of at the first edit.
MUST_USE Err saver_open_journal(Saver *saver, Error *error);
void saver_note_deed(Saver *saver, const Deed *deed, Bytes encoded); // as journal_add_deed()
void saver_note_zones(Saver *saver, Bytes zones);
const Error *saver_fault(const Saver *saver); // as journal_fault()

// Asks for a save, which starts in the next saver_tick() that may start one. The description must last.
MUST_USE Err saver_request(Saver *saver, const char *description, Error *error);

typedef enum { SAVER_QUIET, SAVER_TURNED, SAVER_STARTED, SAVER_ENDED } SaverNews; // of saver_status()

// Once a tick.
SaverNews saver_tick(Saver *saver, Game *game, bool may_start);
// A SAVE_STATUS message that borrows its text until the next saver_tick().
Message saver_status(const Saver *saver);
// A line for the log, about the save that has just ended. The caller frees it.
char *saver_report(const Saver *saver);

bool saver_has_target(const Saver *saver);
bool saver_is_running(const Saver *saver);
bool saver_is_settled(const Saver *saver);    // nothing is unsaved, being saved or asked for
const char *saver_folder(const Saver *saver); // as path_folder()
const char *saver_file(const Saver *saver);   // while no save is running. NULL until there is one
void saver_wait(Saver *saver);
bool saver_is_journalling(Saver *saver); // see journal_is_writing()

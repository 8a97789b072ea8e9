// server/saver.h: decides when a world is saved, and saves it off the tick.
#pragma once

#include "net/message.h"
#include "server/save_target.h"

typedef struct Saver Saver;

// Takes the target. The world counts as saved as it is now. A negative interval turns autosave off.
Saver *saver_create(const World *world, SaveTarget target, int32_t autosave_ticks, Jobs *jobs);
// Saves unsaved changes first. If that fails it tries the user's worlds folder, and the error says how that
// went. `saved_to` is as for server_close().
MUST_USE Err saver_close(Saver *saver, char **saved_to, Error *error);

// Asks for a save, which starts in the next saver_tick() that finds none running.
MUST_USE Err saver_request(Saver *saver, Error *error);

// Once a tick. True when saver_status() has news.
bool saver_tick(Saver *saver);
// A SAVE_STATUS message that borrows its text until the next saver_tick().
Message saver_status(const Saver *saver);

void saver_wait(Saver *saver);

// server/clerk.h: keeps the rules and the lists in the Server folder of the data folder.
#pragma once

#include "server/lists.h"
#include "server/state.h"

typedef struct Clerk Clerk;

// Reads the files into `server->rules` and `lists`, and borrows both. Without a data folder the clerk is
// NULL, for which the functions below do nothing.
MUST_USE Err clerk_open(const Server *server, Lists *lists, Clerk **out, Error *error);
void clerk_close(Clerk *clerk);                      // saves, and logs a failure
MUST_USE Err clerk_read(Clerk *clerk, Error *error); // again. The clerk is not NULL

void clerk_tick(Clerk *clerk); // has a worker write what has changed, at most once a second
// Returns when all is on disk. After a failure the changes stay in force, and are tried again.
MUST_USE Err clerk_save(Clerk *clerk, Error *error);

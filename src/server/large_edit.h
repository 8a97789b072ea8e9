// server/large_edit.h: runs one large edit, undo or redo at a time beside the tick, by game/staging.h.
//
// It takes effect in the first tick after its thread is done and it has been judged, and ends once
// the journal has it.
#pragma once

#include "game/staging.h"
#include "server/state.h"

// Takes the staging, and the request's packed edit.
void large_edit_start(Server *server, Client *author, Message *request, Staging *staging);
Bytes large_edit_record(const Server *server);         // for the journal, while it is committed; else empty
const Client *large_edit_author(const Server *server); // NULL while there is none
void large_edit_wait(const Server *server);            // for its thread, if there is one

typedef struct {
    Client *author;
    Message request; // only its kind and number
    Ending ending;
} LargeEditEnd;

// Once a tick. True when it has just ended. `has_waited`: for its thread, as a replay then does too.
bool large_edit_advance(Server *server, bool has_waited, LargeEditEnd *out);

// server/identity.h: who the person at this computer is. It is all in their data folder.
#pragma once

#include "net/keys.h"
#include "net/message.h"

// From `player.key`, which the first call makes. A damaged file is left as it is. The error names it.
MUST_USE Err local_keys(KeyPair *out, Error *error);
// The id that follows from those keys, on every server and in single player. Without keys it is a fixed one,
// which nobody can have over a network.
Uuid local_id(void);

// With the name that they last chose, or else their login name, and no password.
Hello local_hello(void);
// Remembers it, less the blanks around it. Refuses what a HELLO cannot carry.
MUST_USE Err local_set_name(const char *name, Error *error);

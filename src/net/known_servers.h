// net/known_servers.h: the server keys that a client remembers, and its favourites.
//
// They are `known-servers.txt` and `favourites.txt` in the user's data folder. Each call reads the file anew,
// and a change keeps its other lines, so people may edit them and several games may run. A file with a line
// that makes no sense fails every call, with its path and that line's number, and is left as it is.
#pragma once

#include "net/address.h"
#include "net/keys.h"

MUST_USE Err known_server_find(const Address *address, bool *is_known, PublicKey *out, Error *error);
MUST_USE Err known_server_remember(const Address *address, const PublicKey *key, Error *error); // or replaces

typedef struct {
    char name[64]; // printable. The address, if it was given none
    Address address;
} Favourite;

typedef ARRAY(Favourite) Favourites; // array_free() it

MUST_USE Err favourites_load(Favourites *out, Error *error);                         // empty on failure
MUST_USE Err favourites_add(const char *name, const Address *address, Error *error); // or renames
MUST_USE Err favourites_remove(const Address *address, Error *error);

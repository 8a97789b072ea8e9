// client/server_cache.h: the folders, under XDG_CACHE_HOME, in which the worlds of servers are kept.
#pragma once

#include "net/keys.h"

enum { SERVER_CACHE_KEPT = 5 };

// That server's folder, for the caller to free, or NULL if it cannot be made. Those of all but the servers
// last visited are deleted.
char *server_cache_open(const PublicKey *key);

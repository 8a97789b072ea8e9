// client/host.h: a server in this process, on a thread of its own. It loads, and then ticks 60 times a second
// whatever the window is doing.
#pragma once

#include "server/server.h"

typedef struct Host Host;

// As for server_open(); `path` must outlive the host. Returns at once.
Host *host_start(const char *path, ServerOptions options);

// False while it loads, with `fraction` saying how far it is.
bool host_has_loaded(const Host *host, float *fraction);
// Waits for the load. Hands over the one link, and lends the world's title.
MUST_USE Err host_connect(Host *host, Link **link, const char **title, Error *error);

// As server_close(). Any thread may call it; a later call waits for the first, and does nothing more.
MUST_USE Err host_stop(Host *host, char **saved_to, Error *error);
void host_destroy(Host *host); // once it has stopped

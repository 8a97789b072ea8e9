// client/host.h: a server in this process, on a thread of its own. It loads, and then ticks 60 times a second
// whatever the window is doing. It has no socket until it is opened to others.
//
// Its key, settings, roles and bans are in `hosting/` in the user's data folder, which is made when needed.
#pragma once

#include "server/identity.h"
#include "server/server.h"

typedef struct Host Host;

// As for server_open(); `path` must outlive the host. Returns at once. The data folder is always the one
// above, and NULL settings mean host_last_settings().
Host *host_start(const char *path, ServerOptions options);

// False while it loads, with `fraction` saying how far it is.
bool host_has_loaded(const Host *host, float *fraction);
// Waits for the load. Hands over the one link, and lends the world's title.
MUST_USE Err host_connect(Host *host, Link **link, const char **title, Error *error);
// Once connected: a line for the player if their key or a file in `hosting/` is unusable, and otherwise NULL.
const char *host_warning(const Host *host);

// What was last hosted with, or else the defaults.
Settings host_last_settings(void);
// Once connected. `bind` and `port` are as in net/listener.h. If it is open already, only the settings
// change. They are remembered. On failure nothing changes.
MUST_USE Err host_open_to_others(Host *host, const Settings *settings, const char *bind, uint16_t port,
                                 Error *error);
// Sends the others away, which takes two seconds if one does not answer. It need not be open.
void host_close_to_others(Host *host);
// These never wait. They are for the thread that opens and closes.
uint16_t host_port(const Host *host);       // zero: not open to others
KeyText host_fingerprint(const Host *host); // of the key that others see; empty if not open

// As server_close(). Any thread may call it; a later call waits for the first, and does nothing more.
MUST_USE Err host_stop(Host *host, char **saved_to, Error *error);
void host_destroy(Host *host); // once it has stopped

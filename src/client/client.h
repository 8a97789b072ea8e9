// client/client.h: the game in a window, from opening a world to the last save.
//
// Three threads share the work. The main one takes input as it comes and prepares each frame; client/stage.h
// draws, at the display's rate or as fast as it can; client/host.h updates, 60 times a second. A frame that
// would look like the last one is not drawn.
#pragma once

#include "net/address.h"
#include "net/message.h"

#include <stdbool.h>
#include <stdio.h>

typedef struct {
    const char *path;  // NULL: the main menu
    bool is_fresh;     // with no path: a new starter world instead
    int width, height; // zero: to suit the display
    bool is_fullscreen;
    const Address *server; // to join instead, or NULL
    Hello hello;           // for that
    const char *bind;      // the address to host on; NULL: all
    Address search_target; // of the LAN list; with no host, the whole local network
    FILE *log;             // gets a line for each thing that happens; may be NULL
} ClientOptions;

// Call it on the main thread. `saved_to` receives the file that was last saved to, or NULL; free() it.
MUST_USE Err client_play(const ClientOptions *options, char **saved_to, Error *error);

// brickyard-server/daemon.h: hosts a world until it is told to stop.
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    const char *data_folder;
    bool bars_scripts;
    const char *world; // a file, or the name of a world in the data folder. NULL: the default one
    const char *bind;  // NULL: every interface
    uint16_t port;
    const char *name;           // for this run alone; NULL: that of the settings
    const char *const *ignored; // flags that mean nothing here, for the log. It ends with NULL
    const char *recording_path; // may be NULL
} DaemonOptions;

// Returns a STATUS_, having said what went wrong. It takes over signals, so call it before there are threads.
int daemon_run(const DaemonOptions *options);

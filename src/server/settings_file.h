// server/settings_file.h: settings as lines of `key = value`, which a host edits.
//
// A line that starts with # or ; is a comment, and [sections] are only headings. A comment may also follow a
// number, a switch or a "quoted text". Errors and warnings name the file and the line.
#pragma once

#include "server/server.h"

#define SETTINGS_FILE_NAME "settings.ini" // in a server's data folder

// Changes those of `settings` that the file names, or on failure none. Unknown and repeated keys are logged.
MUST_USE Err settings_read(const char *path, Settings *settings, Log log, Error *error);

// Writes every setting with its help, for the owner's eyes alone, unless the file is there. Makes its folder.
MUST_USE Err settings_create(const char *path, const Settings *settings, Error *error);

// Rewrites the values that differ between the two, and nothing else that the file holds by now. It makes a
// missing file, and leaves one alone that settings_read() would refuse.
MUST_USE Err settings_write_changes(const char *path, const Settings *before, const Settings *after,
                                    Error *error);

// server/commands/help.h: what to tell someone who does not know a command.
#pragma once

#include "server/commands/command.h"

// Records that the line starts with no command's name, and which of the caller's commands comes closest.
void help_with_unknown(const Call *call, const char *line, Error *error);

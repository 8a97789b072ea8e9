// brickyard/commands.h: the commands, one to a file. main.c lists them.
#pragma once

#include "apps/brickyard/command.h"
#include "apps/brickyard/console.h"

extern const Command bench_command;
extern const Command convert_command;
extern const Command info_command;
extern const Command play_command;
extern const Command render_command;
extern const Command revisions_command;
extern const Command shapes_command;

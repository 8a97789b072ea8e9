// brickyard/commands.h: the commands, one to a file. main.c lists them.
#pragma once

#include "apps/common/command.h"
#include "apps/common/console.h"

extern const Command bench_command;
extern const Command convert_command;
extern const Command check_command;
extern const Command diff_command;
extern const Command repair_command;
extern const Command gallery_command;
extern const Command info_command;
extern const Command join_command;
extern const Command play_command;
extern const Command render_command;
extern const Command revisions_command;
extern const Command new_command;
extern const Command run_command;
extern const Command shapes_command;

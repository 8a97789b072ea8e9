// server/keeping/plans.h: the steps of each task, and what of a Task they read.
#pragma once

#include "server/keeping/tasks.h"

extern const TaskStep plan_list_saves[];
extern const TaskStep plan_list_revisions[]; // name, or NULL for the open world

extern const TaskStep plan_load_world[];    // name
extern const TaskStep plan_new_world[];     // name
extern const TaskStep plan_load_revision[]; // name or NULL, number
extern const TaskStep plan_load_autosave[]; // number: 1 is the latest
extern const TaskStep plan_load_upload[];   // name, bytes

extern const TaskStep plan_save_as[];     // name
extern const TaskStep plan_save_bricks[]; // name
extern const TaskStep plan_save_region[]; // name, region
extern const TaskStep plan_add_bricks[];  // name, loading, is_quiet
extern const TaskStep plan_download[];

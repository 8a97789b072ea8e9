// server/keeping/tasks.h: world commands and transfers, which take turns with each other and with saves, so
// that only one of them at a time touches the server's files. A task is a list of steps; plans.c has those.
#pragma once

#include "game/moderation.h"
#include "platform/folder.h"
#include "server/keeping/background.h"
#include "server/session.h"

typedef struct Task Task;

// One of these, and none at the end of a list. A failure ends the task, and is shown to its caller.
typedef struct {
    Err (*on_tick)(Server *server, Task *task, Error *error);
    Err (*off_tick)(Task *task, Error *error);
    bool saves_old_world; // and no edit is taken from then until the task ends
} TaskStep;

// It owns all that it points to but its steps.
struct Task {
    const TaskStep *steps;
    Uuid caller;
    Permission permission; // checked again before each step
    // What was asked for.
    char *name;
    bool is_build; // the name is in the folder of builds, not that of worlds
    int64_t number;
    Box region;
    Loading loading;
    bool is_quiet;
    Buffer bytes;

    // The queue sets these when its turn comes.
    ServerOptions options; // without settings
    const char *folder;
    char *open_file, *open_title; // of the server's world. The first may be NULL
    uint64_t brick_limit;

    // What steps leave for later ones.
    char *path;
    World *world;
    uint64_t written_bricks;
    FileClaim *claim;
    Session session;
    FolderListing lines; // answers, which the caller gets once the step has ended
};

typedef struct {
    ARRAY(Task *) tasks; // the first is under way
    size_t step;         // of that one
    Task *running;       // the background's, as the array may move meanwhile
    Background background;
    bool is_replacing_world, has_asked_to_save, has_just_ended;
} TaskQueue;

// Takes what the task points to, also when too many are waiting.
MUST_USE Err tasks_add(Server *server, Task task, Error *error);
size_t tasks_count(const Server *server, const TaskStep *steps); // of that plan, waiting or under way
void tasks_tick(Server *server);
void tasks_note_failed_save(Server *server, const char *cause);

#define task_answer(task, ...) array_push(&(task)->lines, text_format(__VA_ARGS__))

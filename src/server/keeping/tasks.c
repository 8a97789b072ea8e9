#include "server/keeping/tasks.h"

#include "base/text.h"
#include "server/keeping/state.h"

enum { MOST_TASKS = 64, MOST_TASKS_OF_A_PLAYER = 4 };

static void task_free(Task *task)
{
    free(task->name);
    array_free(&task->bytes);
    free(task->open_file);
    free(task->open_title);
    free(task->path);
    world_destroy(task->world);
    file_claim_release(task->claim);
    session_free(&task->session);
    folder_listing_free(&task->lines);
}

Err tasks_add(Server *server, Task task, Error *error)
{
    if (tape_is_replaying(server->tape)) { // what came of it is on the tape
        task_free(&task);
        return ERR_NONE;
    }
    TaskQueue *queue = &server->keeper->tasks;
    size_t theirs = 0;
    for (size_t i = 0; i < queue->tasks.count; i++)
        theirs += uuid_equal(queue->tasks.items[i]->caller, task.caller);
    if (queue->tasks.count >= MOST_TASKS ||
        (theirs >= MOST_TASKS_OF_A_PLAYER && !uuid_is_zero(task.caller))) {
        task_free(&task);
        return error_set(error, ERR_LIMIT,
                         "too many world commands are waiting: try again when they are done");
    }
    array_push(&queue->tasks, mem_copy(&task, 1, sizeof task));
    return ERR_NONE;
}

size_t tasks_count(const Server *server, const TaskStep *steps)
{
    const TaskQueue *queue = &server->keeper->tasks;
    size_t count = 0;
    for (size_t i = 0; i < queue->tasks.count; i++)
        count += queue->tasks.items[i]->steps == steps;
    return count;
}

static void end_task(Server *server, const Error *failure)
{
    TaskQueue *queue = &server->keeper->tasks;
    Task *task = queue->tasks.items[0];
    if (failure)
        keeper_answer(server, task->caller, LINE_ERROR, "%s", failure->message);
    task_free(task);
    free(task);
    memmove(queue->tasks.items, queue->tasks.items + 1, --queue->tasks.count * sizeof(Task *));
    queue->step = 0;
    queue->is_replacing_world = queue->has_asked_to_save = false;
    queue->has_just_ended = true;
}

static void end_step(Server *server, Task *task, Err result, const Error *error)
{
    for (size_t i = 0; i < task->lines.count; i++)
        keeper_answer(server, task->caller, LINE_ANSWER, "%s", task->lines.items[i]);
    folder_listing_free(&task->lines);
    const TaskStep *next = &task->steps[++server->keeper->tasks.step];
    if (result || !(next->on_tick || next->off_tick || next->saves_old_world))
        end_task(server, result ? error : NULL);
}

void tasks_note_failed_save(Server *server, const char *cause)
{
    const TaskQueue *queue = &server->keeper->tasks;
    if (!queue->is_replacing_world || !queue->tasks.items[0]->steps[queue->step].saves_old_world)
        return;
    Error failure;
    error_record(&failure, ERR_IO, "this world stays, because it could not be saved: %s", cause);
    end_task(server, &failure);
}

static void begin_task(const Server *server, Task *task)
{
    const Keeper *keeper = server->keeper;
    const ServerOptions *options = &server->options;
    task->options = (ServerOptions){
        .jobs = options->jobs, .data_folder = options->data_folder, .is_dedicated = options->is_dedicated};
    task->folder = task->is_build ? keeper->builds : keeper->worlds;
    task->open_file = saver_file(keeper->saver) ? text_copy(saver_file(keeper->saver)) : NULL;
    task->open_title = text_copy(keeper_title(keeper));
    task->brick_limit = (uint64_t)server->settings.brick_limit;
}

static Err run_step(void *context, Error *error)
{
    const TaskQueue *queue = context;
    return queue->running->steps[queue->step].off_tick(queue->running, error);
}

// False when it has to wait.
static bool take_step(Server *server, Task *task)
{
    TaskQueue *queue = &server->keeper->tasks;
    const TaskStep *step = &task->steps[queue->step];
    Error error = {0};
    Err result = ERR_NONE;
    if (!queue->step)
        begin_task(server, task);
    if (!queue->is_replacing_world) // which is past turning back
        result = rules_check(server->rules, task->caller, task->permission, &error);
    if (!result && step->off_tick) {
        queue->running = task;
        background_start(&queue->background, run_step, queue);
        return false;
    }
    if (!result && step->saves_old_world) {
        queue->is_replacing_world = true;
        Saver *saver = server->keeper->saver;
        // Once only: while anything moves, a world is never quite saved.
        const bool asks = !queue->has_asked_to_save && !saver_is_settled(saver);
        queue->has_asked_to_save = true;
        if (asks && !(result = saver_request(saver, "Saved on leaving", &error)))
            return false;
    }
    end_step(server, task, result || !step->on_tick ? result : step->on_tick(server, task, &error), &error);
    return true;
}

void tasks_tick(Server *server)
{
    TaskQueue *queue = &server->keeper->tasks;
    if (background_collect(&queue->background))
        end_step(server, queue->running, queue->background.result, &queue->background.error);
    // A new task waits a tick, so that a save gets its turn between two.
    while (queue->tasks.count && !queue->background.is_out && !saver_is_running(server->keeper->saver) &&
           !queue->has_just_ended && take_step(server, queue->tasks.items[0]))
        continue;
    queue->has_just_ended = false;
}

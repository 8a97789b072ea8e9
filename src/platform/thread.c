#include "platform/thread.h"

#include "base/memory.h"
#include "platform/clock.h"

#include <pthread.h>
#include <sched.h>
#include <stdio.h>

struct Thread {
    pthread_t handle;
    void (*run)(void *context);
    void *context;
};

struct Mutex {
    pthread_mutex_t handle;
};

struct Condition {
    pthread_cond_t handle;
};

int processor_count(void)
{
    cpu_set_t allowed;
    return sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed) : 1;
}

static void *thread_main(void *argument)
{
    const Thread *thread = argument;
    thread->run(thread->context);
    return NULL;
}

Thread *thread_start(void (*run)(void *context), void *context)
{
    Thread *thread = NEW(Thread);
    thread->run = run;
    thread->context = context;
    if (pthread_create(&thread->handle, NULL, thread_main, thread) != 0) {
        fputs("brickyard: the system refused to start a thread\n", stderr);
        _Exit(1);
    }
    return thread;
}

void thread_join(Thread *thread)
{
    pthread_join(thread->handle, NULL);
    free(thread);
}

Mutex *mutex_create(void)
{
    Mutex *mutex = NEW(Mutex);
    pthread_mutex_init(&mutex->handle, NULL);
    return mutex;
}

void mutex_destroy(Mutex *mutex)
{
    pthread_mutex_destroy(&mutex->handle);
    free(mutex);
}

void mutex_lock(Mutex *mutex)
{
    pthread_mutex_lock(&mutex->handle);
}

void mutex_unlock(Mutex *mutex)
{
    pthread_mutex_unlock(&mutex->handle);
}

Condition *condition_create(void)
{
    Condition *condition = NEW(Condition);
    pthread_cond_init(&condition->handle, NULL);
    return condition;
}

void condition_destroy(Condition *condition)
{
    pthread_cond_destroy(&condition->handle);
    free(condition);
}

void condition_wait(Condition *condition, Mutex *held)
{
    pthread_cond_wait(&condition->handle, &held->handle);
}

void condition_wait_until(Condition *condition, Mutex *held, int64_t deadline)
{
    const struct timespec time = {deadline / NS_PER_SECOND, deadline % NS_PER_SECOND};
    pthread_cond_clockwait(&condition->handle, &held->handle, CLOCK_MONOTONIC, &time);
}

void condition_wake_all(Condition *condition)
{
    pthread_cond_broadcast(&condition->handle);
}

void condition_wake_one(Condition *condition)
{
    pthread_cond_signal(&condition->handle);
}

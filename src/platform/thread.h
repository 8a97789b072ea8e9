// platform/thread.h: threads and locks. Failing to make one ends the process, like running out of memory.
#pragma once

#include <stdint.h>

typedef struct Thread Thread;
typedef struct Mutex Mutex;
typedef struct Condition Condition;

int processor_count(void);

Thread *thread_start(void (*run)(void *context), void *context);
void thread_join(Thread *thread); // also frees it

Mutex *mutex_create(void);
void mutex_destroy(Mutex *mutex);
void mutex_lock(Mutex *mutex);
void mutex_unlock(Mutex *mutex);

Condition *condition_create(void);
void condition_destroy(Condition *condition);
void condition_wait(Condition *condition, Mutex *held); // may wake early: wait in a loop
void condition_wait_until(Condition *condition, Mutex *held, int64_t deadline); // as from clock_now()
void condition_wake_all(Condition *condition);
void condition_wake_one(Condition *condition);

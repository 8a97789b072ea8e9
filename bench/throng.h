// bench/throng.h: up to a hundred scripted players on a real server, over loopback, with its ticks timed by
// phase.
#pragma once

#include "bench/bench.h"
#include "bench/scripted_player.h"
#include "platform/pacer.h"
#include "platform/thread.h"
#include "server/service.h"

enum { PLAYERS = 100 };

// They stand still from PHASE_SETTLING on.
typedef enum { PHASE_EMPTY, PHASE_JOINING, PHASE_PLAYING, PHASE_SPEAKING, PHASE_SETTLING, PHASE_OVER } Phase;

typedef ARRAY(double) TimeList;

typedef struct {
    Service *service; // its thread's, until that ends
    Thread *thread;
    uint16_t port;
    _Atomic Phase phase;
    // The port's thread between two ticks; and that plus the second.
    TimeList tick_ms[PHASE_OVER], port_ms[PHASE_OVER], both_ms[PHASE_OVER];
    ScriptedPlayer players[PLAYERS];
    int count, wanted;
    Pacer pacer;
    // Called on the server's thread before each tick of PHASE_PLAYING, outside its time. May be NULL.
    void (*direct)(Server *server, void *context);
    void *context;
} Throng;

// The benchmark's world, or else a town of a million bricks, as it will stand.
MUST_USE Err throng_world(const Bench *bench, World **out, Error *error);
// Takes the world, hosts a save of it in a temporary folder, has all join, and calls `measure`.
MUST_USE Err throng_run(Bench *bench, World *world, int players,
                        void (*measure)(Throng *run, Bench *bench, void *context), void *context,
                        Error *error);
void throng_tick(Throng *run, int ticks);
void throng_halt(Throng *run); // the server, after which its times and its world can be read
double percentile(TimeList *times, size_t percent);
double mean_of(const TimeList *times);

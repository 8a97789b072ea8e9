// client/outing.h: a server and some moving players, in one process or over a simulated network.
#pragma once

#include "client/movement.h"
#include "net/dialer.h"
#include "net/input_sender.h"
#include "net/listener.h"
#include "net/mirror.h"
#include "platform/clock.h"
#include "server/state.h"
#include "support/bricks.h"
#include "support/simnet.h"
#include "support/test.h"

enum { OUTING_MOST_WALKERS = 100 };

#define ROUGH_LINK (&(SimLink){.delay_ms = 200, .jitter_ms = 40, .loss = 0.1, .duplication = 0.01})
#define SMOOTH_LINK (&(SimLink){.delay_ms = 15})

typedef struct {
    Link *link;
    Dialer *dialer;
    SimSocket socket;
    Mirror *mirror;
    PlayerId id;
    uint64_t permissions;
    Movement *movement; // NULL for an extra, who predicts nothing and sends `input` each tick
    bool is_extra;
    InputSender sender;
    PlayerInput input;

    bool is_stalled;
    double clock_drift; // by how much its clock runs fast
    int64_t now;        // by that clock
    uint32_t glimpses;  // that it has been sent
    float worst_correction;
} Walker;

typedef struct {
    SimNet *net; // NULL: all are hosts
    Listener *listener;
    Server *server;
    int64_t ticks;
    Walker walkers[OUTING_MOST_WALKERS];
    int count;
} Outing;

Outing *outing_start(World *world, const SimLink *link, uint64_t seed); // takes the world; `link` may be NULL
void outing_end(Outing *outing);

Walker *outing_add(Outing *outing, bool is_extra);
void outing_gather(Outing *outing);  // runs until all have the world and stand still
Walker *outing_join(Outing *outing); // both of those
void outing_run(Outing *outing, int ticks);

Member *member_of(const Outing *outing, const Walker *walker); // as the server has them
void put_at(const Outing *outing, const Walker *walker, Vec3 feet);
Vec3 shown_self(const Walker *walker);
OtherPlayer shown_other(const Walker *viewer, const Walker *other); // all zero while they are unknown
float distance_between(Vec3 a, Vec3 b);

// Changes the keys now and then, and turns as a hand on a mouse does.
void wander(PlayerInput *input, Random *random, int64_t tick);

#define assert_below(value, limit) \
    do { \
        if (!((double)(value) < (double)(limit))) \
            fail_msg("%s is %g, and should be below %g", #value, (double)(value), (double)(limit)); \
    } while (0)

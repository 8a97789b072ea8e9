// client/manipulating.h: the manipulator's keys. The server does the moving.
#pragma once

#include "client/bindings.h"
#include "tools/toolbox.h"
#include "world/handling.h"

typedef struct Play Play;
typedef struct Intent Intent;

// All zero is idle.
typedef struct {
    EntityAim held;
    uint32_t refusals; // of the replica's, when it was grabbed
    uint32_t marked;   // the entity that awaits its joint
} Manipulating;

void manipulating_send(Play *play, Handling handling);
bool manipulating_press(Play *play, Action action, int value); // true if it has taken it
void manipulating_release(Play *play, Action action);
bool manipulating_cancel(Play *play); // lets go. Returns whether something was held or marked
void manipulating_advance(Play *play);
MUST_USE Err manipulating_carry_out(Play *play, const Intent *intent, Error *error);
bool is_on_a_joint(const World *world, uint32_t entity_index);

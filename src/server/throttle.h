// server/throttle.h: keeps one client from taking more than its share of the server, and measures that share.
// It counts messages, bytes and steps, never time, so that a tick stays repeatable.
#pragma once

#include "server/state.h"

typedef struct Allowances Allowances; // those that outlast a connection

Allowances *allowances_create(void);
void allowances_destroy(Allowances *allowances);

Throttle *throttle_create(Server *server, const Client *client);
void throttle_destroy(Throttle *throttle);

// Once a tick, before the client is served. Fails, with the reason, for one that is flooding.
MUST_USE Err throttle_tick(Server *server, Client *client, Error *error);
// Lets a member send what their permissions call for. Each tick does it again.
void throttle_set_limits(const Server *server, Client *client);

uint32_t *throttle_rows(const Client *client); // that they may still add to the catalog; NULL: any number
// False while the client has used up its share of messages, which then wait.
bool throttle_has_room(const Client *client);
void throttle_note_message(Client *client);

// These count what they allow, whether or not it then applies.
MUST_USE Err throttle_allow_steps(const Server *server, Client *client, size_t steps, Error *error);
MUST_USE Err throttle_allow_respawn(Client *client, Error *error);

bool throttle_allow_recall(const Server *server, Client *client); // a long answer to a short question
void throttle_note_changes(Client *client, size_t bricks);        // that applied
void throttle_note_time(Client *client, int64_t nanoseconds);

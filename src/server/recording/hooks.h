// server/recording/hooks.h: where the server's parts meet its tape with more than a number or some bytes.
// Without a tape they only do what the server would anyway.
#pragma once

#include "game/moderation.h"
#include "server/recording/cargo.h"
#include "server/state.h"

// These enter a step, which the caller leaves.
MUST_USE Err recording_start(Server *server, const World *world, Error *error); // if the options ask for it
void recording_enter_arrival(const Server *server, Peer peer);
void recording_enter_settings(const Server *server, const Settings *settings);

void recording_end_tick(Server *server); // notes a digest each second, or compares it
void recording_stop(Server *server);     // notes and logs the state's hash

// As link_receive().
LinkResult recording_receive(const Server *server, Client *client, Catalog *catalog, Message *out,
                             Error *error);
// After files that a command names have been read into these.
MUST_USE Err recording_pass_files(const Server *server, Err live, About *files, Error *error);
void recording_pass_lists(Server *server); // the roles, bans and names, after an import

// A replay runs no task. These stand for the two that change the game.
void recording_note_world(const Server *server, const Session *session);
void recording_note_bricks(const Server *server, Uuid caller, const World *world, const Loading *loading);
void recording_replay_tasks(Server *server);

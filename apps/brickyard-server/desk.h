// brickyard-server/desk.h: where the host sits: commands come in from standard input, and the log goes out to
// standard output and a file. It is for the server's thread, which it never makes wait.
#pragma once

#include "server/server.h"

typedef struct Desk Desk;

// Call it before there are other threads. What is logged is held back until desk_begin(), so that a start
// that fails says only why.
MUST_USE Err desk_open(const char *log_folder, Desk **out, Error *error);
void desk_begin(Desk *desk);
// False if standard output has stalled: the process must then end with _Exit().
bool desk_close(Desk *desk);

Log desk_log(Desk *desk);
void desk_say(Desk *desk, const char *topic, const char *format, ...) PRINTF_LIKE(3, 4);

// Before each tick: runs some of the commands that have come.
void desk_serve(Desk *desk, Server *server, uint64_t tick);

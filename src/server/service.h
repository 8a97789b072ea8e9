// server/service.h: runs a Server in real time, with or without a UDP port. One thread at a time uses it.
//
//     Service *service = service_create(&options);
//     service_listen(service, NULL, 7777, &keys, &error); // first, so that a port in use costs no load
//     service_load(service, path, &error);
//     while (running) {
//         for (int due = service_take_due(service); due > 0; due--)
//             service_step(service);
//         clock_sleep_until(service_deadline(service));
//     }
//     service_close(service, NULL, &error);
#pragma once

#include "net/keys.h"
#include "server/server.h"

#define SERVER_KEY_FILE_NAME "server.key" // in a server's data folder

typedef struct Service Service;

// It has no server and no socket yet. It copies the options, which may be NULL, and supplies the clocks.
// Settings that change while it runs are written to the settings file in their data folder.
Service *service_create(const ServerOptions *options);
// As server_close(), if there is a server. Then it tells the clients why, for two seconds at most, closes the
// port and frees the service.
MUST_USE Err service_close(Service *service, char **saved_to, Error *error);

// As server_open() and server_create(). One of them must succeed before the first step, and only once.
MUST_USE Err service_load(Service *service, const char *path, Error *error);
MUST_USE Err service_adopt(Service *service, World *world, const char *save_path, Error *error);
Server *service_server(const Service *service); // NULL until then

// `bind` and `port` are as in net/listener.h. It must not be listening already.
MUST_USE Err service_listen(Service *service, const char *bind, uint16_t port, const KeyPair *keys,
                            Error *error);
// The same for a running server, which takes the settings if the port opens.
MUST_USE Err service_listen_with(Service *service, const Settings *settings, const char *bind, uint16_t port,
                                 const KeyPair *keys, Error *error);
// Sends away all who came through the port, for two seconds at most. The world goes on.
void service_stop_listening(Service *service);
uint16_t service_port(const Service *service);    // zero: not listening
int64_t service_port_cpu(const Service *service); // the nanoseconds that the port's thread has used

int service_take_due(Service *service);           // how many steps to make now
int64_t service_deadline(const Service *service); // of the next, on the scale of clock_now()
// One whole tick: admits, ticks, and has the port's thread send. It never sleeps.
void service_step(Service *service);
uint64_t service_step_count(const Service *service);

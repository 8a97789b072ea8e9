// server/recording/cargo.h: worlds, files and settings as a recording holds them.
#pragma once

#include "net/decoder.h"
#include "server/session.h"

// With its ids, and the edits that a journal adds to it.
void cargo_encode_world(const World *world, const Recovery *recovery, const char *title, Jobs *jobs,
                        Buffer *out);
void cargo_decode_world(Decoder *decoder, Jobs *jobs, Session *out); // session_free() it, whatever happens

void cargo_encode_files(const About *files, Buffer *out);
About cargo_decode_files(Decoder *decoder); // about_free() it

// Those of a data folder that bear on the game: roles, bans, names, inventories and approved scripts.
void cargo_encode_data_folder(const char *folder, Buffer *out);
void cargo_decode_data_folder(Decoder *decoder, const char *folder); // writes them there

void cargo_encode_settings(const Settings *settings, Buffer *out);
Settings cargo_decode_settings(Decoder *decoder);

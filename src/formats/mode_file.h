// formats/mode_file.h: a game mode as files: its settings, scripts and microchips. docs/modes.md describes
// them.
#pragma once

#include "world/mode.h"
#include "world/world.h"

// In a world's tree. A mode's folder on a disk holds the same as the first.
#define MODE_FOLDER "World/0/Brickyard/Mode/"
#define SCRIPTS_FOLDER "World/0/Brickyard/Scripts/"
#define MODE_FILE "mode.json"
#define MODE_CHIPS "chips/"
#define PLAYER_CHIPS "player-chips/"
#define MINIGAME_PATH "World/0/Minigame.bp"

enum { MODE_VERSION = 1, MODE_MOST_FILES = 64, MODE_MOST_FILE_BYTES = 1 << 20 };

MUST_USE Err mode_parse(Bytes bytes, Mode *out, Error *error);
char *mode_print(const Mode *mode);                                // free() it
MUST_USE Err minigame_parse(Bytes bytes, Mode *out, Error *error); // Brickadia's

// Ours, or else Brickadia's, or else the default, which is also what a failure leaves.
MUST_USE Err mode_read(const World *world, Mode *out, Error *error);
void mode_write(World *world, const Mode *mode);

// A bundle is an About with only files, whose paths are as in a mode's folder. about_free() it.
MUST_USE Err bundle_read_folder(const char *folder, About *out, Error *error);
MUST_USE Err bundle_write_folder(const About *bundle, const char *folder, Error *error);
About bundle_of_world(const World *world);
// In place of the world's. It fails, and changes nothing, if the settings do not read.
MUST_USE Err bundle_put(World *world, const About *bundle, Error *error);

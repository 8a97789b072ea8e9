// client/prefab_files.h: prefabs as .brz files or schematics, and as text for the clipboard.
#pragma once

#include "formats/save.h"
#include "game/garage.h"
#include "tools/prefab.h"

#define CLIPBOARD_PREFIX "brickyard-prefab:" // and then a .brz in Base64
#define THUMBNAIL_PATH "Meta/Thumbnail.png"

MUST_USE Err prefab_read(const char *whole_path, Prefab **out, Error *error); // any save will do
MUST_USE Err prefab_open(const char *file, Prefab **out, Error *error);       // from the player's folder
// The name by which that opens a built-in machine. No file of theirs has it. Returns `out`.
const char *prefab_stock_file(StockMachine machine, char out[ITEM_NAME_BYTES]);
// Into that folder, and it then knows its file. A name that is taken is refused.
MUST_USE Err prefab_save(Prefab *prefab, const char *name, Format format, Error *error);

MUST_USE Err prefab_to_text(Prefab *prefab, char **out, Error *error); // the caller frees it
// Blanks and line ends in it do not count. A schematic, the path of a save, or its file: address, will do
// too.
MUST_USE Err prefab_from_text(const char *text, Prefab **out, Error *error);

// formats/tree/load.h: makes a world from a save's tree of files.
#pragma once

#include "formats/save.h"
#include "formats/tree/tables.h"
#include "formats/tree/tree.h"

// Errors name the file inside the tree.
MUST_USE Err tree_load(Tree *tree, const LoadOptions *options, World **out, LoadReport *report, Error *error);

// Reads the name tables alone. tables_free() them whatever happens.
MUST_USE Err tree_load_tables(Tree *tree, Tables *out, Error *error);

// formats/tree/salvage.h: loads a tree around the files of it that are damaged.
#pragma once

#include "formats/tree/load.h"

// As tree_load(), and lists the damage in the report. The tree should keep its past, if it has any.
MUST_USE Err tree_salvage(Tree *tree, const LoadOptions *options, World **out, LoadReport *report,
                          Error *error);

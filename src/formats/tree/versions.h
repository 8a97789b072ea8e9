// formats/tree/versions.h: refuses a tree in which a newer release has written one of Brickyard's own files.
//
// Their readers pass over a version that they do not know, so the next save would replace it.
#pragma once

#include "formats/tree/tree.h"

// Loading checks each chunk's side data as it comes to it, and so needs no `with_chunks`. A file that cannot
// be read is left for its reader to report. Errors name the file.
MUST_USE Err tree_check_versions(Tree *tree, bool with_chunks, Error *error);

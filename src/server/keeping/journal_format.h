// server/keeping/journal_format.h: the bytes of the edit journal, and of the mark that ties a saved world to
// it. docs/saving.md has the layout. Stored files hold it, so a change, also to net/edit_codec.h, needs a new
// version. Reading checks everything.
#pragma once

#include "game/deed.h"
#include "world/numbering.h"

#define SAVE_MARK_PATH "World/0/Brickyard/Journal.bin"

enum { JOURNAL_VERSION = 1 };

// Which state of which world.
typedef struct {
    Uuid world;
    uint64_t edit;   // the number of the last that it holds
    uint64_t state;  // names its checkpoint. Worlds that went different ways have different ones
    uint64_t source; // the hash of the foreign file that it is a copy of; zero: none
} SaveMark;

void save_mark_encode(const SaveMark *mark, Buffer *out);
bool save_mark_decode(Bytes bytes, SaveMark *out);

// What a save leaves out and the edits after it rely on: ids, and references to bricks that undo may restore.
void checkpoint_encode(const World *world, const SaveMark *mark, Buffer *out);
// For the world as it was loaded from that state. After a failure its ids may be any.
MUST_USE Err checkpoint_restore(Bytes bytes, uint64_t state, World *world, SaveMark *out, Error *error);

// A segment is a head, and then entries that are numbered from `first`.
void segment_encode_head(Uuid world, uint64_t first, Buffer *out);
MUST_USE Err entry_encode_deed(const Deed *deed, bool with_inverse, const Catalog *catalog, Buffer *out,
                               Error *error);
void entry_encode_zones(Bytes zones, Buffer *out);

// It owns all that it points to.
typedef struct {
    bool is_zones;
    Buffer zones;
    // The rest is a deed's.
    DeedKind kind;
    Uuid author;
    char *name;
    int64_t time;
    Edit edit, inverse; // the second may have been left out
} JournalEntry;

void journal_entry_free(JournalEntry *entry);

// `rest` starts at the head, and these move past what they accept. ERR_TRUNCATED says that the writer died
// there, and any other failure that the bytes are damaged.
MUST_USE Err segment_read_head(Reader *rest, Uuid *world, uint64_t *first, Error *error);
MUST_USE Err segment_read_entry(Reader *rest, Catalog *catalog, JournalEntry *out, Error *error);

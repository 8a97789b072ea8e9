// server/keeping/journal.h: writes each edit down as it is made, so that a crash between saves loses none.
//
// The tick's thread uses it. The functions that say so are for the thread of the one save that is running.
// Its errors name no path, since players read them.
#pragma once

#include "platform/file_claim.h"
#include "server/keeping/recovery.h"

typedef struct Journal Journal;

// For a world in the state that `mark` names; a zero identity is made up. It has no folder yet.
// `keeps_history`: recent edits stay after a save, for rollback after a crash.
Journal *journal_create(const World *world, SaveMark mark, bool keeps_history);
// Goes on with the one that was recovered, and takes the claim on its folder.
Journal *journal_resume(const char *world_path, FileClaim *claim, const Recovery *recovery,
                        bool keeps_history);
// `is_saved`: the world's file holds every edit, so the folder goes. May be NULL.
void journal_close(Journal *journal, bool is_saved);

// Makes and claims the folder. ERR_DENIED when there is one. No save may be running.
MUST_USE Err journal_open(Journal *journal, const char *world_path, Error *error);
// Of the world that it lies beside; NULL while it has no folder. A running save may change it.
const char *journal_home(const Journal *journal);
bool journal_is_open(const Journal *journal);

// Any thread may do this for a deed beforehand.
MUST_USE Err journal_encode_deed(const Deed *deed, bool keeps_history, const Catalog *catalog, Buffer *out,
                                 Error *error);
// These count the edit, also when they cannot write it. `encoded` may be empty. If it is not, another
// thread writes it, and it must last for as long as journal_is_writing().
void journal_add_deed(Journal *journal, const Deed *deed, const Catalog *catalog, Bytes encoded);
void journal_add_zones(Journal *journal, Bytes zones);
bool journal_is_writing(Journal *journal);
void journal_wait(Journal *journal); // until it is not
uint64_t journal_last_edit(const Journal *journal);
void journal_tick(Journal *journal); // flushes about once a second, on another thread

// Why a crash would now lose edits, or NULL. It lasts until a save has made up for them.
const Error *journal_fault(const Journal *journal);
void journal_fail(Journal *journal, const Error *cause);

typedef struct {
    SaveMark mark;
    uint64_t first_kept; // the segments before this edit can go once the save has committed
} JournalCut;

// When the world is copied for a save, and after that save has ended well and with its checkpoint.
JournalCut journal_cut(Journal *journal, int64_t now);
void journal_note_saved(Journal *journal, const JournalCut *cut);

// The save's thread calls these: before it commits, if its file has a new path, and after it has committed.
MUST_USE Err journal_checkpoint(Journal *journal, const World *world, const JournalCut *cut, Error *error);
MUST_USE Err journal_move(Journal *journal, const char *world_path, Error *error);
void journal_trim(Journal *journal, const JournalCut *cut);

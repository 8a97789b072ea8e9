// server/chunk_log.h: for each chunk, which of its bricks have changed lately, and the chunk packed for
// sending. All clients share it: each needs to remember only how far into a chunk's log it has come.
#pragma once

#include "base/map.h"
#include "net/chunk_codec.h"

typedef struct {
    JobGroup job;
    uint64_t position; // in the log, when its cells were taken
    Catalog *catalog;
    CellList cells;
    PackedChunk packed; // once the job is done
} Packing;

typedef struct {
    GridId grid;
    Int3 index;
    Box bounds; // of its bricks, or of the last that it had
    uint32_t brick_count;
    uint64_t start;     // the position of ids.items[0]; what came before is forgotten
    ARRAY(BrickId) ids; // of the bricks that changed, with repeats
    Packing *packing;   // the latest; may be NULL
} ChunkLog;

// Logs are only added, so an index lasts.
typedef struct {
    const World *world;
    Jobs *jobs;
    ARRAY(ChunkLog) logs;
    Map by_place;
    ARRAY(Packing *) running;
} ChunkLogs;

ChunkLogs chunk_logs_create(const World *world, Jobs *jobs); // with one for each chunk of the world
void chunk_logs_free(ChunkLogs *logs);

// After an edit. Appends the index of each log that grew, once.
typedef ARRAY(uint32_t) ChunkIndexList;
void chunk_logs_note(ChunkLogs *logs, const MarkList *marks, ChunkIndexList *grown);

static inline uint64_t chunk_log_end(const ChunkLog *log)
{
    return log->start + log->ids.count;
}

// Whether a client that has come as far as `position` is better served by patches than by the whole chunk.
bool chunk_log_can_patch(const ChunkLog *log, uint64_t position);

// NULL until a packing is done; it lasts until the next call of chunk_log_pack().
const Packing *chunk_log_packing(const ChunkLog *log);
// Starts a new one, unless the workers are busy enough.
void chunk_log_pack(ChunkLogs *logs, ChunkLog *log);

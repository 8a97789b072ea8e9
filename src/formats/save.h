// formats/save.h: opens and writes save files of every format. Errors are one line that names the file.
#pragma once

#include "base/progress.h"
#include "world/world.h"

typedef enum {
    FORMAT_BRS,
    FORMAT_BRZ,
    FORMAT_BRDB,
    FORMAT_GLB,
    FORMAT_BLIF,
    FORMAT_JSON,
    FORMAT_COUNT
} Format;

const char *format_name(Format format); // its extension, without the dot
// By extension, in any letter case. For output only: input is told by its content.
bool format_of_path(const char *path, Format *out);

// By its first bytes. Errors name the file.
MUST_USE Err format_of_file(const char *path, Format *out, Error *error);

typedef struct {
    Jobs *jobs;
    int64_t revision; // of a .brdb; zero: the latest
    // A file that would need more, by an estimate, is refused. Zero: all that this process can have for a
    // .brz or .brdb, and any amount for the rest.
    uint64_t memory_bytes;
    Progress progress;
    bool salvages; // what is whole of a damaged save, at its latest revision
} LoadOptions;

// A name that the file spells otherwise than the world does, such as BCD_PointLight.
typedef struct {
    Name name, as_spelt;
} Spelling;

// One line for each kind of thing that a format could not hold, such as "103 wires".
typedef ARRAY(char *) DropList;
void drop_list_free(DropList *drops);

typedef enum {
    REMEDY_NONE,
    REMEDY_OLDER,    // an earlier version of it stands in
    REMEDY_REBUILT,  // from the rest
    REMEDY_NEEDLESS, // only earlier revisions have it
} Remedy;

// One file inside a save. The texts are printable.
typedef struct {
    char *path, *cause;
    Remedy remedy;
    int64_t saved_at; // of that earlier version, in Unix seconds
} Damage;
typedef ARRAY(Damage) DamageList;

// What was true of the file rather than of the world.
typedef struct {
    Format format;
    int format_version;  // -1 for a .brdb or a .blif, which have none
    uint32_t owner_rows; // as stored
    bool is_ours;        // the latest state of a .brdb that only Brickyard wrote: it may be saved into
    ARRAY(Spelling) spellings;
    ARRAY(char *) warnings; // what was amiss, though the file opened
    DropList drops;         // what the world has no place for, so that no file written from it has
    DamageList damage;      // that a salvage has met
} LoadReport;

void load_report_free(LoadReport *report);

// `options` and `report` may be NULL.
MUST_USE Err world_load(const char *path, const LoadOptions *options, World **out, LoadReport *report,
                        Error *error);

// The same from memory, so its errors name no file.
MUST_USE Err world_load_bytes(Bytes bytes, const LoadOptions *options, World **out, LoadReport *report,
                              Error *error);

typedef struct {
    Jobs *jobs;
    Progress progress;
    DropList *drops; // appended to; may be NULL
} WriteOptions;

// Makes or replaces the file, whole or not at all. `options` may be NULL.
MUST_USE Err world_write(const World *world, const char *path, Format format, const WriteOptions *options,
                         Error *error);
// A .brz in memory. `out` is empty before, and after a failure.
MUST_USE Err world_write_brz(const World *world, const WriteOptions *options, Buffer *out, Error *error);

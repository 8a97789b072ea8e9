#include "server/keeping/recovery.h"

#include "base/text.h"
#include "platform/file.h"
#include "server/keeping/journal_folder.h"
#include "world/uuid.h"

#include <errno.h>
#include <inttypes.h>
#include <unistd.h>

enum { MOST_DEEDS_REWOUND = 20000 }; // each is applied three times, which the start waits for

typedef struct {
    const char *world_path;
    Recovery *out;
    World *trial;   // has taken the unsaved entries so far
    uint64_t saved; // the number of the world's last edit
    uint64_t next;  // that of the entry to come
    char *aside;    // the folder for damaged segments, once there is one
} Reading;

static Err apply(World *world, Edit *edit, Error *error)
{
    return world_apply(world, edit, &(EditOptions){.allow_overlaps = true}, error);
}

static void forget_first_entries(Recovery *recovery, size_t count)
{
    if (!count)
        return;
    for (size_t i = 0; i < count; i++)
        journal_entry_free(&recovery->entries.items[i]);
    recovery->entries.count -= count;
    memmove(recovery->entries.items, recovery->entries.items + count,
            recovery->entries.count * sizeof(JournalEntry));
}

static Err try_entry(World *world, JournalEntry *entry, Error *error)
{
    if (!entry->is_zones)
        return apply(world, &entry->edit, error);
    Zones zones = {0};
    const Err result =
        entry->zones.count ? zones_decode(buffer_bytes(&entry->zones), &zones, error) : ERR_NONE;
    zones_free(&zones);
    return result;
}

static Err take_entry(Reading *reading, Reader *rest, Segment *segment, Error *error)
{
    Recovery *out = reading->out;
    Reader after = *rest;
    JournalEntry entry;
    TRY(segment_read_entry(&after, world_catalog(reading->trial), &entry, error));
    const bool is_unsaved = reading->next > reading->saved;
    if (is_unsaved && try_entry(reading->trial, &entry, error) != ERR_NONE) {
        journal_entry_free(&entry);
        error_prefix(error, "an edit does not fit the world");
        return ERR_CORRUPT;
    }
    if (!is_unsaved && out->entries.count == 2 * (size_t)MOST_DEEDS_REWOUND)
        forget_first_entries(out, MOST_DEEDS_REWOUND);
    array_push(&out->entries, entry);
    out->unsaved_count += is_unsaved;
    segment->latest = entry.is_zones ? segment->latest : entry.time;
    reading->next++;
    *rest = after;
    return ERR_NONE;
}

// Counts in `segment->bytes` what is sound, which is nothing unless an entry is.
static Err read_segment(Reading *reading, Bytes bytes, Segment *segment, Error *error)
{
    Reader rest = reader_of(bytes);
    Uuid world;
    uint64_t first;
    TRY(segment_read_head(&rest, &world, &first, error));
    if (!uuid_equal(world, reading->out->mark.world) || first != segment->first)
        return error_set(error, ERR_CORRUPT, "a part of it belongs elsewhere");
    if (first != reading->next) {
        if (reading->out->unsaved_count || first > reading->saved + 1)
            return error_set(error, ERR_CORRUPT, "the edits before number %" PRIu64 " are missing", first);
        forget_first_entries(reading->out, reading->out->entries.count); // the save bridges the gap
        reading->next = first;
    }
    while (reader_left(&rest)) {
        TRY(take_entry(reading, &rest, segment, error));
        segment->bytes = bytes.size - reader_left(&rest);
    }
    return ERR_NONE;
}

static Err keep_a_copy(Reading *reading, const char *path, Bytes bytes, const Error *cause, Error *error)
{
    if (!reading->aside) {
        reading->aside = journal_aside_path(reading->world_path);
        reading->out->damage = text_format("The journal is damaged: %s. What could not be used is kept in %s",
                                           cause->message, reading->aside);
        TRY(folder_make(reading->aside, error));
    }
    char *copy = text_format("%s/%s", reading->aside, path_file_name(path));
    const Err result = file_write(copy, bytes, error);
    free(copy);
    return result;
}

static Err keep_what_is_sound(Reading *reading, const char *path, Bytes bytes, uint64_t first, Error *error)
{
    Segment segment = {.first = first};
    Error cause = {0};
    const Err result = read_segment(reading, bytes, &segment, &cause);
    if (result == ERR_UNSUPPORTED && !segment.bytes) // a later release wrote it
        return error_set(error, result, "%s", cause.message);
    if (result && result != ERR_TRUNCATED)
        TRY(keep_a_copy(reading, path, bytes, &cause, error));
    if (segment.bytes)
        array_push(&reading->out->segments, segment);
    if (segment.bytes ? result && truncate(path, (off_t)segment.bytes) != 0 : unlink(path) != 0)
        return error_set(error, ERR_IO, "cannot cut it short: %s", strerror(errno));
    return ERR_NONE;
}

static Err read_segments(Reading *reading, Error *error)
{
    SegmentNumbers numbers = journal_segments(reading->world_path);
    Err result = ERR_NONE;
    for (size_t i = 0; i < numbers.count && !result; i++) {
        char *path = segment_path(reading->world_path, numbers.items[i]);
        Buffer bytes = {0};
        result = file_read(path, SIZE_MAX, &bytes, error);
        result = result ? result
                        : keep_what_is_sound(reading, path, buffer_bytes(&bytes), numbers.items[i], error);
        if (result)
            error_prefix(error, "%s", path);
        array_free(&bytes);
        free(path);
    }
    array_free(&numbers);
    if (reading->next <= reading->saved) // they do not lead up to the save
        forget_first_entries(reading->out, reading->out->entries.count);
    return result;
}

static bool leads_back(const World *past, JournalEntry *entries, size_t count, const World *present,
                       Jobs *jobs)
{
    World *trial = world_copy(past);
    size_t done = 0;
    while (done < count && try_entry(trial, &entries[done], NULL) == ERR_NONE)
        done++;
    const bool does = done == count && world_content_hash(trial, jobs) == world_content_hash(present, jobs);
    world_destroy(trial);
    return does;
}

// The ledger learns of a deed only by applying it, so the saved ones are first taken back, as far as that
// goes.
static void rewind_saved_entries(Recovery *recovery, World **world, Jobs *jobs)
{
    JournalEntry *entries = recovery->entries.items;
    const size_t saved = recovery->entries.count - recovery->unsaved_count;
    World *past = world_copy(*world);
    size_t first = saved;
    for (; first && saved - first < MOST_DEEDS_REWOUND; first--) {
        JournalEntry *entry = &entries[first - 1];
        if (!entry->is_zones &&
            (!entry->inverse.steps.count || apply(past, &entry->inverse, NULL) != ERR_NONE))
            break;
    }
    const bool is_sound = first < saved && leads_back(past, entries + first, saved - first, *world, jobs);
    world_destroy(is_sound ? *world : past);
    *world = is_sound ? past : *world;
    forget_first_entries(recovery, is_sound ? first : saved);
}

static Err restore_ids(const char *world_path, uint64_t state, World *world, SaveMark *out, Error *error)
{
    char *path = checkpoint_path(world_path, state);
    Buffer bytes = {0};
    Err result = ERR_NONE;
    if (!file_exists(path))
        result = error_set(error, ERR_INVALID, "it belongs to another world, or to another save of this one");
    else if ((result = file_read(path, SIZE_MAX, &bytes, error)) != ERR_NONE ||
             (result = checkpoint_restore(buffer_bytes(&bytes), state, world, out, error)) == ERR_UNSUPPORTED)
        error_prefix(error, "%s", path);
    else if (result)
        result = ERR_INVALID;
    array_free(&bytes);
    free(path);
    return result;
}

Err recovery_prepare(const char *world_path, uint64_t state, World **world, Jobs *jobs, Recovery *out,
                     Error *error)
{
    *out = (Recovery){0};
    TRY(restore_ids(world_path, state, *world, &out->mark, error));
    Reading reading = {world_path, out, world_copy(*world), out->mark.edit, 0, NULL};
    const Err result = read_segments(&reading, error);
    world_destroy(reading.trial);
    free(reading.aside);
    if (result) {
        recovery_free(out);
        return result;
    }
    out->mark.edit += out->unsaved_count;
    rewind_saved_entries(out, world, jobs);
    return ERR_NONE;
}

Err recovery_replay(const Recovery *recovery, Game *game, Error *error)
{
    for (size_t i = 0; i < recovery->entries.count; i++) {
        const JournalEntry *entry = &recovery->entries.items[i];
        const Deed deed = {.kind = entry->kind,
                           .author = entry->author,
                           .name = entry->name,
                           .time = entry->time,
                           .edit = &entry->edit};
        TRY(entry->is_zones ? game_reset_zones(game, NULL, buffer_bytes(&entry->zones), error)
                            : game_replay(game, &deed, error));
    }
    return ERR_NONE;
}

void recovery_free(Recovery *recovery)
{
    forget_first_entries(recovery, recovery->entries.count);
    array_free(&recovery->entries);
    array_free(&recovery->segments);
    free(recovery->damage);
    *recovery = (Recovery){0};
}

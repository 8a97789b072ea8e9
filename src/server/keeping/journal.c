#include "server/keeping/journal.h"

#include "base/hash.h"
#include "base/text.h"
#include "platform/appender.h"
#include "platform/clock.h"
#include "platform/file.h"
#include "server/keeping/background.h"
#include "server/keeping/journal_folder.h"
#include "world/uuid.h"

#include <errno.h>
#include <sys/random.h>
#include <sys/stat.h>

enum {
    KEPT_SECONDS = 2 * 3600,
    KEPT_BYTES = 32 << 20,
};

typedef ARRAY(Appender *) AppenderList;

struct Journal {
    Mutex *lock; // held to change `home`, and by the tick to read it while a save may be running
    char *home;
    FileClaim *claim;
    SaveMark mark; // its `edit` is the latest
    uint64_t salt; // makes this session's states its own
    bool keeps_history;
    Buffer first_checkpoint; // until it is written

    SegmentList segments;
    Appender *segment; // the last, while it takes more
    bool has_gap;      // an edit since the last cut is not written, so no later one is worth writing
    Error fault;

    bool is_unflushed;
    int ticks_to_flush;
    AppenderList finished; // to be flushed and closed
    struct {
        Background background;
        Bytes record; // borrowed
    } large;          // while it is out, it alone may use `segment`
    struct {
        Background background;
        AppenderList finished;
        Appender *segment;
    } flush;
};

static uint64_t random_word(void)
{
    uint64_t word = 0;
    return getentropy(&word, sizeof word) == 0 ? word : hash_u64((uint64_t)clock_now());
}

static Journal *allocate(SaveMark mark, bool keeps_history)
{
    Journal *journal = NEW(Journal);
    *journal = (Journal){
        .lock = mutex_create(), .mark = mark, .salt = random_word(), .keeps_history = keeps_history};
    return journal;
}

Journal *journal_create(const World *world, SaveMark mark, bool keeps_history)
{
    if (uuid_is_zero(mark.world))
        for (size_t i = 0; i < COUNT_OF(mark.world.words); i++)
            mark.world.words[i] = (uint32_t)random_word();
    Journal *journal = allocate(mark, keeps_history);
    checkpoint_encode(world, &mark, &journal->first_checkpoint);
    return journal;
}

Journal *journal_resume(const char *world_path, FileClaim *claim, const Recovery *recovery,
                        bool keeps_history)
{
    Journal *journal = allocate(recovery->mark, keeps_history);
    journal->home = text_copy(world_path);
    journal->claim = claim;
    array_copy(&journal->segments, &recovery->segments);
    return journal;
}

bool journal_is_writing(Journal *journal)
{
    Background *background = &journal->large.background;
    if (background_collect(background) && background->result)
        journal_fail(journal, &background->error);
    return background->is_out;
}

void journal_wait(Journal *journal)
{
    background_wait(&journal->large.background);
    journal_is_writing(journal);
}

static void finish_segment(Journal *journal)
{
    journal_wait(journal);
    if (journal->segment)
        array_push(&journal->finished, journal->segment);
    journal->segment = NULL;
}

static void let_go_of_folder(Journal *journal)
{
    finish_segment(journal);
    journal->segments.count = 0;
    file_claim_release(journal->claim);
    free(journal->home);
    journal->claim = NULL;
    journal->home = NULL;
}

static Err flush_and_close(AppenderList *appenders, bool flushes, Error *error)
{
    Err result = ERR_NONE;
    for (size_t i = 0; i < appenders->count; i++) {
        if (flushes && !result)
            result = appender_flush(appenders->items[i], error);
        appender_close(appenders->items[i]);
    }
    array_free(appenders);
    return result;
}

void journal_close(Journal *journal, bool is_saved)
{
    if (!journal)
        return;
    background_wait(&journal->flush.background);
    finish_segment(journal);
    flush_and_close(&journal->finished, !is_saved, NULL);
    if (journal->home && (is_saved || !journal->segments.count))
        journal_folder_remove(journal->home);
    let_go_of_folder(journal);
    array_free(&journal->segments);
    array_free(&journal->first_checkpoint);
    mutex_destroy(journal->lock);
    free(journal);
}

// Unflushed, as this is on the tick. Until the checkpoint is whole there is no segment to depend on it.
static Err write_first_checkpoint(Journal *journal, Error *error)
{
    char *path = checkpoint_path(journal->home, journal->mark.state);
    Appender *file = NULL;
    const Err result = appender_create(path, &file, error);
    free(path);
    TRY(result);
    array_push(&journal->finished, file);
    TRY(appender_write(file, buffer_bytes(&journal->first_checkpoint), error));
    array_free(&journal->first_checkpoint);
    return ERR_NONE;
}

Err journal_open(Journal *journal, const char *world_path, Error *error)
{
    char *folder = journal_folder_path(world_path);
    Err result = ERR_NONE;
    if (mkdir(folder, 0777) != 0)
        result = error_set(error, errno == EEXIST ? ERR_DENIED : ERR_IO, "%s", strerror(errno));
    else if (!(journal->claim = file_claim(folder)))
        result = error_set(error, ERR_DENIED, "another game has it");
    free(folder);
    TRY(result);
    journal->home = text_copy(world_path);
    if (journal->first_checkpoint.count && (result = write_first_checkpoint(journal, error)) != ERR_NONE) {
        journal_folder_remove(journal->home);
        let_go_of_folder(journal);
    }
    return result;
}

const char *journal_home(const Journal *journal)
{
    return journal->home;
}

bool journal_is_open(const Journal *journal)
{
    return journal->claim != NULL;
}

const Error *journal_fault(const Journal *journal)
{
    return journal->fault.code ? &journal->fault : NULL;
}

void journal_fail(Journal *journal, const Error *cause)
{
    if (!journal->fault.code)
        error_record(&journal->fault, ERR_IO, "the journal of edits cannot be written: %s", cause->message);
    journal->has_gap = true;
}

static Err start_segment(Journal *journal, Error *error)
{
    if (!journal->claim)
        return error_set(error, ERR_IO, "it has no folder");
    mutex_lock(journal->lock);
    char *path = segment_path(journal->home, journal->mark.edit);
    Err result = appender_create(path, &journal->segment, error);
    mutex_unlock(journal->lock);
    free(path);
    TRY(result);
    array_push(&journal->segments, (Segment){.first = journal->mark.edit});
    Buffer head = {0};
    segment_encode_head(journal->mark.world, journal->mark.edit, &head);
    result = appender_write(journal->segment, buffer_bytes(&head), error);
    array_free(&head);
    return result;
}

static Err write_large(void *context, Error *error)
{
    const Journal *journal = context;
    return appender_write(journal->segment, journal->large.record, error);
}

static Err append(Journal *journal, Bytes record, bool is_large, int64_t time, Error *error)
{
    if (!journal->segment)
        TRY(start_segment(journal, error));
    Segment *segment = &journal->segments.items[journal->segments.count - 1];
    segment->bytes += record.size;
    segment->latest = time > segment->latest ? time : segment->latest;
    journal->is_unflushed = true;
    if (!is_large)
        return appender_write(journal->segment, record, error);
    journal->large.record = record;
    background_start(&journal->large.background, write_large, journal);
    return ERR_NONE;
}

Err journal_encode_deed(const Deed *deed, bool keeps_history, const Catalog *catalog, Buffer *out,
                        Error *error)
{
    return entry_encode_deed(deed, keeps_history && deed->inverse->steps.count <= DEED_MOST_STEPS_INVERTED,
                             catalog, out, error);
}

void journal_add_deed(Journal *journal, const Deed *deed, const Catalog *catalog, Bytes encoded)
{
    journal_wait(journal);
    journal->mark.edit++;
    if (journal->has_gap)
        return;
    Buffer record = {0};
    Error cause;
    if ((!encoded.size &&
         journal_encode_deed(deed, journal->keeps_history, catalog, &record, &cause) != ERR_NONE) ||
        append(journal, encoded.size ? encoded : buffer_bytes(&record), encoded.size, deed->time, &cause) !=
            ERR_NONE)
        journal_fail(journal, &cause);
    array_free(&record);
}

void journal_add_zones(Journal *journal, Bytes zones)
{
    journal_wait(journal);
    journal->mark.edit++;
    if (journal->has_gap)
        return;
    Buffer record = {0};
    Error cause;
    entry_encode_zones(zones, &record);
    if (append(journal, buffer_bytes(&record), false, 0, &cause) != ERR_NONE)
        journal_fail(journal, &cause);
    array_free(&record);
}

uint64_t journal_last_edit(const Journal *journal)
{
    return journal->mark.edit;
}

static Err run_flush(void *context, Error *error)
{
    Journal *journal = context;
    TRY(flush_and_close(&journal->flush.finished, true, error));
    return journal->flush.segment ? appender_flush(journal->flush.segment, error) : ERR_NONE;
}

void journal_tick(Journal *journal)
{
    Background *background = &journal->flush.background;
    if (background_collect(background) && background->result)
        journal_fail(journal, &background->error);
    journal->ticks_to_flush -= journal->ticks_to_flush > 0;
    if (background->is_out || journal_is_writing(journal) || journal->ticks_to_flush ||
        !(journal->is_unflushed || journal->finished.count))
        return;
    journal->ticks_to_flush = TICKS_PER_SECOND;
    journal->is_unflushed = false;
    journal->flush.finished = journal->finished;
    journal->finished = (AppenderList){0};
    journal->flush.segment = journal->segment;
    background_start(background, run_flush, journal);
}

static uint64_t first_edit_to_keep(const Journal *journal, int64_t now)
{
    uint64_t first = journal->mark.edit + 1, bytes = 0;
    for (size_t i = journal->segments.count; journal->keeps_history && i-- > 0;) {
        const Segment *segment = &journal->segments.items[i];
        bytes += segment->bytes;
        if (bytes > KEPT_BYTES || (segment->latest && segment->latest < now - KEPT_SECONDS))
            break;
        first = segment->first;
    }
    return first;
}

JournalCut journal_cut(Journal *journal, int64_t now)
{
    if (journal->home && !journal_exists(journal->home)) // someone has deleted it
        let_go_of_folder(journal);
    finish_segment(journal);
    journal->has_gap = false;
    JournalCut cut = {journal->mark, first_edit_to_keep(journal, now)};
    cut.mark.state = hash_join(journal->salt, cut.mark.edit);
    return cut;
}

void journal_note_saved(Journal *journal, const JournalCut *cut)
{
    size_t kept = 0;
    for (size_t i = 0; i < journal->segments.count; i++)
        if (journal->segments.items[i].first >= cut->first_kept)
            journal->segments.items[kept++] = journal->segments.items[i];
    journal->segments.count = kept;
    if (!journal->has_gap)
        journal->fault = (Error){0};
}

Err journal_checkpoint(Journal *journal, const World *world, const JournalCut *cut, Error *error)
{
    if (!journal->home)
        return error_set(error, ERR_IO, "it has no folder");
    Buffer bytes = {0};
    checkpoint_encode(world, &cut->mark, &bytes);
    char *path = checkpoint_path(journal->home, cut->mark.state);
    const Err result = file_write(path, buffer_bytes(&bytes), error);
    free(path);
    array_free(&bytes);
    return result;
}

Err journal_move(Journal *journal, const char *world_path, Error *error)
{
    if (!journal->home || strcmp(journal->home, world_path) == 0)
        return ERR_NONE;
    char *from = journal_folder_path(journal->home), *to = journal_folder_path(world_path);
    Err result = ERR_NONE;
    mutex_lock(journal->lock);
    if (rename(from, to) == 0) {
        free(journal->home);
        journal->home = text_copy(world_path);
    } else {
        result = error_set(error, ERR_IO, "cannot move the journal of edits: %s", strerror(errno));
    }
    mutex_unlock(journal->lock);
    free(to);
    free(from);
    return result;
}

void journal_trim(Journal *journal, const JournalCut *cut)
{
    if (journal->home)
        journal_folder_trim(journal->home, cut->first_kept, cut->mark.state);
}

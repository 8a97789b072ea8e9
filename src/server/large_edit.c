#include "server/large_edit.h"

#include "server/keeper.h"
#include "server/keeping/background.h"
#include "server/keeping/journal.h"
#include "server/throttle.h"

struct LargeEdit {
    Client *author;
    MessageKind kind;
    uint32_t request;
    Staging *staging;
    Background background;
    PackedEdit packed;
    uint32_t rows_lent, rows_left; // of the author's allowance, if they have one
    bool has_allowance;
    Catalog *catalog;
    bool keeps_history;
    Buffer record;
    bool is_done; // but perhaps for the writing of that
};

static Err work(void *context, Error *error)
{
    LargeEdit *edit = context;
    if (edit->packed.bytes.count) {
        Edit unpacked = {0};
        Error failure = {0};
        (void)!edit_unpack(&edit->packed, edit->catalog, edit->has_allowance ? &edit->rows_left : NULL,
                           &unpacked, &failure);
        array_free(&edit->packed.bytes);
        staging_take_edit(edit->staging, unpacked, &failure);
    }
    Deed deed;
    // If that fails, the journal tries for itself and reports it.
    if (staging_work(edit->staging, edit->keeps_history, &deed) &&
        journal_encode_deed(&deed, edit->keeps_history, edit->catalog, &edit->record, error) != ERR_NONE)
        array_free(&edit->record);
    return ERR_NONE;
}

void large_edit_start(Server *server, Client *author, Message *request, Staging *staging)
{
    LargeEdit *edit = server->large_edit = NEW(LargeEdit);
    *edit = (LargeEdit){author,
                        request->kind,
                        request->request,
                        staging,
                        .catalog = world_catalog(server->game->world),
                        .keeps_history = server->options.is_dedicated};
    edit->packed = request->packed;
    request->packed = (PackedEdit){0};
    uint32_t *allowance = throttle_rows(author);
    edit->has_allowance = allowance;
    edit->rows_lent = edit->rows_left = allowance ? *allowance : 0;
    background_start(&edit->background, work, edit);
}

Bytes large_edit_record(const Server *server)
{
    return server->large_edit ? buffer_bytes(&server->large_edit->record) : (Bytes){0};
}

const Client *large_edit_author(const Server *server)
{
    return server->large_edit ? server->large_edit->author : NULL;
}

void large_edit_wait(const Server *server)
{
    if (server->large_edit)
        background_wait(&server->large_edit->background);
}

// Whether it has ended. Meanwhile a part of its draft is judged. A replay goes at the recorded pace.
static bool await_worker(const Server *server, LargeEdit *edit)
{
    enum { WORKS, WAS_JUDGED, HAS_ENDED };

    if (!tape_is_replaying(server->tape))
        return tape_number(server->tape, SOURCE_WORKER,
                           background_collect(&edit->background) ? HAS_ENDED
                                                                 : staging_judge(edit->staging)) == HAS_ENDED;
    const uint64_t recorded = tape_number(server->tape, SOURCE_WORKER, 0);
    if (recorded != WORKS)
        background_wait(&edit->background);
    if (recorded == WAS_JUDGED)
        staging_judge(edit->staging);
    return recorded >= HAS_ENDED && background_collect(&edit->background);
}

bool large_edit_advance(Server *server, bool has_waited, LargeEditEnd *out)
{
    LargeEdit *edit = server->large_edit;
    if (!edit)
        return false;
    if (edit->background.is_out &&
        !(has_waited ? background_collect(&edit->background) : await_worker(server, edit)))
        return false;
    const StageStep step = edit->is_done ? STAGE_DONE : staging_advance(edit->staging);
    edit->is_done = step == STAGE_DONE;
    if (step == STAGE_WORK)
        background_start(&edit->background, work, edit);
    if (!edit->is_done || tape_number(server->tape, SOURCE_WORKER, keeper_is_journalling(server->keeper)))
        return false;
    uint32_t *allowance = throttle_rows(edit->author);
    const uint32_t used = edit->rows_lent - edit->rows_left;
    if (allowance)
        *allowance -= used < *allowance ? used : *allowance;
    *out = (LargeEditEnd){
        edit->author, {.kind = edit->kind, .request = edit->request}, staging_end(edit->staging)};
    array_free(&edit->record);
    free(edit);
    server->large_edit = NULL;
    return true;
}

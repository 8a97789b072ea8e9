#include "client/gallery/chores.h"

#include "client/play.h"
#include "server/identity.h"

enum { QUICK_SECONDS = 30 };

static void note_fraction(void *chore, float fraction)
{
    ((Chore *)chore)->fraction = float_clamp(fraction, 0, 0.99F); // reading it is still to come
}

Chore *chore_create(const Play *play, Lane lane, Err (*work)(Chore *, Error *),
                    void (*finish)(Play *, Chore *))
{
    Chore *chore = NEW(Chore);
    *chore = (Chore){lane, work, finish,
                     .link = {.progress = {note_fraction, chore},
                              .is_cancelled = &chore->is_cancelled,
                              .most_seconds = lane == LANE_TRANSFER ? 0 : QUICK_SECONDS}};
    const char *address = play->preferences.texts[TEXT_GALLERY].text;
    if (*address)
        (void)!gallery_url_parse(address, &chore->link.url, &chore->failure);
    return chore;
}

void chore_sign(Chore *chore)
{
    if (local_keys(&chore->keys, &chore->failure) == ERR_NONE)
        chore->link.keys = &chore->keys;
}

static void run(void *context)
{
    Chore *chore = context;
    if (!chore->failure.code)
        chore->failure.code = chore->work(chore, &chore->failure);
    chore->is_done = true;
}

void chore_start(Chores *chores, Chore *chore)
{
    if (chore->lane < LANE_DEED)
        chores_cancel(chores, chore->lane);
    array_push(chores, chore);
    chore->thread = thread_start(run, chore);
}

static void destroy(Chore *chore)
{
    thread_join(chore->thread);
    array_free(&chore->page.items);
    array_free(&chore->comments);
    array_free(&chore->servers);
    free(chore->path);
    json_decref(chore->body);
    array_free(&chore->file);
    array_free(&chore->thumbnail);
    exhibit_free(&chore->exhibit);
    prefab_destroy(chore->prefab);
    free(chore->picture.pixels);
    free(chore);
}

void chores_advance(Chores *chores, Play *play)
{
    for (size_t i = chores->count; i--;) {
        Chore *chore = chores->items[i];
        if (!chore->is_done)
            continue;
        array_remove_unordered(chores, i);
        if (!chore->is_cancelled)
            chore->finish(play, chore);
        destroy(chore);
    }
}

void chores_cancel(Chores *chores, Lane lane)
{
    for (size_t i = 0; i < chores->count; i++)
        if (chores->items[i]->lane == lane)
            chores->items[i]->is_cancelled = true;
}

int chores_in(const Chores *chores, Lane lane)
{
    int count = 0;
    for (size_t i = 0; i < chores->count; i++)
        count += chores->items[i]->lane == lane && !chores->items[i]->is_cancelled;
    return count;
}

float chores_fraction(const Chores *chores, Lane lane)
{
    for (size_t i = 0; i < chores->count; i++)
        if (chores->items[i]->lane == lane && !chores->items[i]->is_cancelled)
            return chores->items[i]->fraction;
    return 1;
}

void chores_free(Chores *chores)
{
    for (size_t i = 0; i < chores->count; i++)
        chores->items[i]->is_cancelled = true;
    while (chores->count)
        destroy(chores->items[--chores->count]);
    array_free(chores);
}

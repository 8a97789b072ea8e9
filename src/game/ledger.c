#include "game/ledger.h"

#include <stdio.h>

enum { MINUTE = 60, LONGEST_FOLD = 10 * MINUTE, CROWDED_SHARE_DIVISOR = 64, LARGE_DELTA_BYTES = 1 << 20 };

static size_t share_of(const Ledger *ledger)
{
    return ledger->share ? ledger->share : LEDGER_SHARE;
}

static size_t bytes_of(const LedgerEntry *entry)
{
    return sizeof *entry + entry->delta->bytes;
}

static LedgerAccount *open_account(Ledger *ledger, Uuid author)
{
    const uint32_t at = uuid_index_add(&ledger->authors, author);
    if (at >= ledger->accounts.count)
        array_push(&ledger->accounts, (LedgerAccount){0});
    return &ledger->accounts.items[at];
}

static void count(Ledger *ledger, const LedgerEntry *entry)
{
    ledger->bytes += bytes_of(entry);
    open_account(ledger, entry->author)->bytes += bytes_of(entry);
}

// It stays in the list, without a delta, until compact().
static void drop(Ledger *ledger, LedgerEntry *entry)
{
    ledger->bytes -= bytes_of(entry);
    open_account(ledger, entry->author)->bytes -= bytes_of(entry);
    if (entry->delta->bytes > LARGE_DELTA_BYTES)
        array_push(&ledger->refuse, entry->delta);
    else
        delta_release(entry->delta);
    entry->delta = NULL;
}

static void compact(Ledger *ledger)
{
    size_t kept = 0;
    for (size_t i = 0; i < ledger->entries.count; i++)
        if (ledger->entries.items[i].delta)
            ledger->entries.items[kept++] = ledger->entries.items[i];
    ledger->entries.count = kept;
}

static void close_empty_accounts(Ledger *ledger)
{
    UuidIndex authors = {0};
    for (size_t i = 0; i < ledger->accounts.count; i++)
        if (ledger->accounts.items[i].bytes)
            ledger->accounts.items[uuid_index_add(&authors, ledger->authors.ids.items[i])] =
                ledger->accounts.items[i];
    ledger->accounts.count = authors.ids.count;
    uuid_index_free(&ledger->authors);
    ledger->authors = authors;
}

void ledger_free(Ledger *ledger)
{
    for (size_t i = 0; i < ledger->entries.count; i++)
        delta_release(ledger->entries.items[i].delta);
    array_free(&ledger->entries);
    while (ledger->refuse.count)
        delta_release(ledger->refuse.items[--ledger->refuse.count]);
    array_free(&ledger->refuse);
    array_free(&ledger->accounts);
    uuid_index_free(&ledger->authors);
    *ledger = (Ledger){0};
}

typedef ARRAY(LedgerEntry *) EntryList;

// Into the last of them. Empties the list.
static void fold_run(Ledger *ledger, EntryList *run)
{
    if (run->count > 1) {
        Delta **deltas = NEW_ARRAY(Delta *, run->count);
        LedgerEntry *last = run->items[run->count - 1], folded = *last;
        for (size_t i = 0; i < run->count; i++) {
            deltas[i] = run->items[i]->delta;
            folded.is_work |= run->items[i]->is_work;
            folded.is_sheddable &= run->items[i]->is_sheddable;
            folded.touches_others |= run->items[i]->touches_others;
        }
        folded.delta = delta_fold(deltas, run->count);
        free((void *)deltas);
        for (size_t i = 0; i < run->count; i++)
            drop(ledger, run->items[i]);
        *last = folded;
        count(ledger, last);
    }
    run->count = 0;
}

// Makes one entry of the author's deeds in each span of that many seconds.
static void fold(Ledger *ledger, Uuid author, int64_t span)
{
    EntryList run = {0};
    for (size_t i = 0; i < ledger->entries.count; i++) {
        LedgerEntry *entry = &ledger->entries.items[i];
        if (!uuid_equal(entry->author, author))
            continue;
        if (run.count && run.items[0]->time / span != entry->time / span)
            fold_run(ledger, &run);
        array_push(&run, entry);
    }
    fold_run(ledger, &run);
    array_free(&run);
    compact(ledger);
}

static bool is_spare(const LedgerEntry *entry, int64_t now)
{
    return entry->is_sheddable || (!entry->touches_others && entry->time < now - LEDGER_SURE_AGE);
}

static void tidy_account(Ledger *ledger, Uuid author, int64_t now, size_t share)
{
    LedgerAccount *account = open_account(ledger, author);
    const bool should_fold = account->unfolded_bytes >= share / 4;
    if (!should_fold && account->tidied_at == now)
        return;
    account->tidied_at = now;
    if (should_fold) {
        account->unfolded_bytes = 0;
        fold(ledger, author, MINUTE);
        if (account->bytes > share / 2)
            fold(ledger, author, LONGEST_FOLD);
    }
    for (size_t i = 0; i < ledger->entries.count && account->bytes > share / 4 * 3; i++)
        if (uuid_equal(ledger->entries.items[i].author, author) && is_spare(&ledger->entries.items[i], now))
            drop(ledger, &ledger->entries.items[i]);
    compact(ledger);
}

Err ledger_admit(Ledger *ledger, Uuid author, int64_t now, Error *error)
{
    const bool is_crowded = ledger->bytes > LEDGER_SHARES * share_of(ledger);
    const size_t share = share_of(ledger) / (is_crowded ? CROWDED_SHARE_DIVISOR : 1);
    const uint32_t at = uuid_index_find(&ledger->authors, author);
    if (at == MAP_NONE || ledger->accounts.items[at].bytes < share)
        return ERR_NONE;
    tidy_account(ledger, author, now, share);
    if (ledger->accounts.items[at].bytes < share)
        return ERR_NONE;
    return error_set(error, ERR_LIMIT, "you have changed too much of late: wait a while");
}

static void tidy(Ledger *ledger, int64_t now)
{
    const size_t budget = LEDGER_SHARES * share_of(ledger);
    const bool is_full = ledger->bytes > budget;
    for (size_t i = 0; i < ledger->entries.count; i++) {
        LedgerEntry *entry = &ledger->entries.items[i];
        if (entry->time < now - LEDGER_AGE ||
            (is_full && ledger->bytes > budget / 4 * 3 && is_spare(entry, now)))
            drop(ledger, entry);
    }
    for (size_t i = 0; i < ledger->entries.count && ledger->bytes > 2 * budget; i++)
        if (ledger->entries.items[i].delta)
            drop(ledger, &ledger->entries.items[i]);
    compact(ledger);
    close_empty_accounts(ledger);
    ledger->tidied_at = now;
    ledger->bytes_when_tidied = ledger->bytes;
}

void ledger_expire(Ledger *ledger, int64_t now)
{
    if (ledger->refuse.count)
        delta_release(ledger->refuse.items[--ledger->refuse.count]);
    if (now / MINUTE != ledger->tidied_at / MINUTE)
        tidy(ledger, now);
}

void ledger_add(Ledger *ledger, LedgerEntry entry, const char *name)
{
    if (delta_is_empty(entry.delta))
        return;
    delta_retain(entry.delta);
    array_push(&ledger->entries, entry);
    count(ledger, &entry);
    LedgerAccount *account = open_account(ledger, entry.author);
    snprintf(account->name, sizeof account->name, "%s", name ? name : "");
    account->latest = entry.time;
    account->unfolded_bytes += bytes_of(&entry);
    const size_t share = share_of(ledger);
    if (ledger->bytes > LEDGER_SHARES * share && ledger->bytes > ledger->bytes_when_tidied + share / 4)
        tidy(ledger, entry.time);
}

static bool is_among(const LedgerEntry *entry, Uuid player, int64_t since)
{
    return entry->time >= since && uuid_equal(entry->author, player);
}

void ledger_revert(const Ledger *ledger, Uuid player, int64_t since, Revert *revert)
{
    size_t first = 0;
    while (first < ledger->entries.count && !is_among(&ledger->entries.items[first], player, since))
        first++;
    for (size_t i = ledger->entries.count; i-- > first;) {
        const LedgerEntry *entry = &ledger->entries.items[i];
        if (uuid_equal(entry->author, player))
            revert_take(revert, entry->delta);
        else if (entry->is_work)
            revert_spare(revert, entry->delta);
    }
}

void ledger_note_rollback(Ledger *ledger, Uuid player, int64_t since)
{
    for (size_t i = 0; i < ledger->entries.count; i++)
        if (is_among(&ledger->entries.items[i], player, since))
            ledger->entries.items[i].is_work = false;
}

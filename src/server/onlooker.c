#include "server/onlooker.h"

enum {
    BUDGET_BITS = 280 * 8, // for the others in one snapshot
    ID_BITS = 5,           // about
    REFRESH_TICKS = 10 * TICKS_PER_SECOND,
    LONGEST_INTERVAL_TICKS = TICKS_PER_SECOND / 2, // that distance alone leads to
    SWERVE_STEPS = 60 / GLIMPSE_SPEED_STEP,
};

// Units. Where the budget is short, a player's share falls with their distance, between NEAR and FAR.
#define NEAR 150.0F
#define FAR 2500.0F
#define DISTANCE_PER_TICK 400.0F // of the shortest interval
#define GHOST_SIGHT 2000.0F

// What was last sent of one player.
struct Sighting {
    PlayerId id;
    uint64_t tick;
    bool is_known, is_look_known; // unless word comes that it was lost
    bool has_ghost;
    uint8_t teleports;
    Int3 velocity;
    uint32_t body_revision, ghost_revision, look_revision;
    uint32_t snapshot, look_snapshot; // that carried them; zero once their fate is known
    GhostNews chosen_with;
    bool is_chosen;
};

struct Candidate {
    float priority;
    uint32_t index;
    GhostNews ghost_news;
};

void appearance_update(Appearance *appearance, const Glimpse *glimpse)
{
    const Glimpse *before = &appearance->glimpse;
    const bool is_new_look = !ghost_looks_equal(&before->ghost, &glimpse->ghost);
    appearance->body_revision += !glimpse_bodies_equal(before, glimpse);
    appearance->look_revision += is_new_look;
    appearance->ghost_revision += is_new_look || !ghost_places_equal(&before->ghost, &glimpse->ghost);
    appearance->glimpse = *glimpse;
}

void onlooker_free(Onlooker *onlooker)
{
    array_free(&onlooker->sightings);
    array_free(&onlooker->candidates);
}

void onlooker_forget(Onlooker *onlooker)
{
    onlooker->sightings.count = 0;
}

void onlooker_take_receipt(Onlooker *onlooker, Receipt receipt)
{
    const uint32_t age = (onlooker->sent - receipt.newest) % (1U << RECEIPT_NUMBER_BITS);
    if (!receipt.heard || age >= onlooker->sent - onlooker->newest_heard)
        return;
    const uint32_t ahead = onlooker->sent - age - onlooker->newest_heard;
    onlooker->heard = (ahead < 64 ? onlooker->heard << ahead : 0) | receipt.heard;
    onlooker->newest_heard += ahead;
}

SnapshotFate onlooker_fate(const Onlooker *onlooker, uint32_t snapshot)
{
    const uint32_t age = onlooker->newest_heard - snapshot;
    return snapshot > onlooker->newest_heard        ? FATE_OPEN
           : age < 64 && onlooker->heard >> age & 1 ? FATE_HEARD
                                                    : FATE_LOST;
}

// True once, when it turns out so.
static bool was_lost(const Onlooker *onlooker, uint32_t *snapshot)
{
    const SnapshotFate fate = *snapshot ? onlooker_fate(onlooker, *snapshot) : FATE_OPEN;
    *snapshot = fate == FATE_OPEN ? *snapshot : 0;
    return fate == FATE_LOST;
}

// Leaves one sighting for each of `everyone`, at the same index. Newcomers have the highest ids.
static void line_up(Onlooker *onlooker, const Appearance *everyone, size_t count)
{
    array_reserve(&onlooker->sightings, count);
    Sighting *items = onlooker->sightings.items;
    size_t old = 0;
    for (size_t i = 0; i < count; i++) {
        const PlayerId id = everyone[i].glimpse.id;
        while (old < onlooker->sightings.count && items[old].id != id)
            old++;
        if (old >= onlooker->sightings.count)
            items[i] = (Sighting){.id = id};
        else if (old != i)
            items[i] = items[old];
    }
    onlooker->sightings.count = count;
}

static GhostNews ghost_news_for(const Sighting *sighting, const Appearance *other, float distance)
{
    if (!other->glimpse.ghost.shape || distance > GHOST_SIGHT)
        return GHOST_HIDDEN;
    return sighting->is_look_known && sighting->look_revision == other->look_revision ? GHOST_PLACE
                                                                                      : GHOST_WHOLE;
}

// How wrong the client's picture is likely to be. Zero: it is right.
static float urgency_of(const Sighting *sighting, const Appearance *other, GhostNews ghost_news)
{
    const Glimpse *glimpse = &other->glimpse;
    if (sighting->teleports != glimpse->teleports)
        return 8;
    const Int3 swerve = int3_sub(glimpse->velocity, sighting->velocity);
    if (!sighting->is_known || abs(swerve.x) + abs(swerve.y) + abs(swerve.z) > SWERVE_STEPS)
        return 1.5F;
    if (sighting->body_revision != other->body_revision)
        return int3_equal(glimpse->velocity, int3(0, 0, 0)) ? 0.75F : 1;
    const bool is_ghost_stale = ghost_news == GHOST_HIDDEN
                                    ? sighting->has_ghost
                                    : ghost_news == GHOST_WHOLE || !sighting->has_ghost ||
                                          sighting->ghost_revision != other->ghost_revision;
    return is_ghost_stale ? 0.75F : 0;
}

static void consider(Onlooker *onlooker, uint32_t index, const Appearance *other, const Glimpse *viewer,
                     uint64_t tick)
{
    Sighting *sighting = &onlooker->sightings.items[index];
    sighting->is_known &= !was_lost(onlooker, &sighting->snapshot);
    sighting->is_look_known &= !was_lost(onlooker, &sighting->look_snapshot);
    const float distance =
        vec3_length(vec3_of(int3_sub(other->glimpse.position, viewer->position))) / GLIMPSE_STEPS_PER_UNIT;
    const float waited = sighting->tick ? (float)(tick - sighting->tick) : REFRESH_TICKS;
    if (waited < float_min(distance / DISTANCE_PER_TICK, LONGEST_INTERVAL_TICKS))
        return;
    const GhostNews ghost_news = ghost_news_for(sighting, other, distance);
    const float urgency = urgency_of(sighting, other, ghost_news);
    if (urgency == 0 && waited < REFRESH_TICKS)
        return;
    const float priority = waited * float_max(urgency, 0.1F) / float_clamp(distance, NEAR, FAR);
    array_push(&onlooker->candidates, (Candidate){priority, index, ghost_news});
}

// The candidates form a heap, since only the first few are wanted.
static void sift_down(Candidate *items, size_t count, size_t at)
{
    const Candidate sinking = items[at];
    for (size_t child; (child = 2 * at + 1) < count; at = child) {
        child += child + 1 < count && items[child + 1].priority > items[child].priority;
        if (items[child].priority <= sinking.priority)
            break;
        items[at] = items[child];
    }
    items[at] = sinking;
}

static Candidate take_most_pressing(Onlooker *onlooker)
{
    const Candidate taken = onlooker->candidates.items[0];
    array_remove_unordered(&onlooker->candidates, 0);
    sift_down(onlooker->candidates.items, onlooker->candidates.count, 0);
    return taken;
}

static Glimpse glimpse_with(const Appearance *appearance, GhostNews ghost_news)
{
    Glimpse glimpse = appearance->glimpse;
    glimpse.ghost_news = ghost_news;
    return glimpse;
}

static void spend_budget(Onlooker *onlooker, const Glimpse *viewer, const Appearance *everyone)
{
    for (size_t i = onlooker->candidates.count / 2; i--;)
        sift_down(onlooker->candidates.items, onlooker->candidates.count, i);
    size_t bits = 0;
    for (int chosen = 0; chosen < GLIMPSES_MAX && onlooker->candidates.count; chosen++) {
        const Candidate candidate = take_most_pressing(onlooker);
        const Glimpse glimpse = glimpse_with(&everyone[candidate.index], candidate.ghost_news);
        bits += ID_BITS + glimpse_bits(&glimpse, viewer);
        if (bits > BUDGET_BITS)
            break;
        onlooker->sightings.items[candidate.index].is_chosen = true;
        onlooker->sightings.items[candidate.index].chosen_with = candidate.ghost_news;
    }
    onlooker->candidates.count = 0;
}

static void show(Sighting *sighting, const Appearance *other, Players *snapshot)
{
    array_push(&snapshot->others, glimpse_with(other, sighting->chosen_with));
    sighting->is_chosen = false;
    sighting->is_known = true;
    sighting->tick = snapshot->tick;
    sighting->snapshot = snapshot->number;
    sighting->has_ghost = sighting->chosen_with != GHOST_HIDDEN;
    sighting->teleports = other->glimpse.teleports;
    sighting->velocity = other->glimpse.velocity;
    sighting->body_revision = other->body_revision;
    sighting->ghost_revision = other->ghost_revision;
    if (sighting->chosen_with == GHOST_WHOLE) {
        sighting->is_look_known = true;
        sighting->look_revision = other->look_revision;
        sighting->look_snapshot = snapshot->number;
    }
}

void onlooker_choose(Onlooker *onlooker, const Appearance *self, const Appearance *everyone, size_t count,
                     Players *snapshot)
{
    snapshot->number = ++onlooker->sent;
    line_up(onlooker, everyone, count);
    for (size_t i = 0; i < count; i++)
        if (everyone[i].glimpse.id != self->glimpse.id)
            consider(onlooker, (uint32_t)i, &everyone[i], &self->glimpse, snapshot->tick);
    spend_budget(onlooker, &self->glimpse, everyone);
    snapshot->others.count = 0;
    for (size_t i = 0; i < count; i++)
        if (onlooker->sightings.items[i].is_chosen)
            show(&onlooker->sightings.items[i], &everyone[i], snapshot);
}

#include "server/body_feed.h"

enum { KEPT_TICKS = 6, LARGE_SIDE = 300, LONGEST_INTERVAL_TICKS = TICKS_PER_SECOND / 2 };

// Units. Where the budget is short, a body's share falls with its distance, between NEAR and FAR.
#define NEAR 300.0F
#define FAR 4000.0F
#define DISTANCE_PER_TICK 600.0F // of the shortest interval
#define COARSER_AT 700.0F        // and again at twice that

// A train's shape is told no oftener, and its parts go as bodies for as long, while that is on its way.
enum { TELLING_TICKS = TICKS_PER_SECOND / 2, MOST_TOLD = 1 << 16 };

struct BodyDebt {
    Stirring body;
    bool is_stale; // it has moved since it was sent
    uint64_t sent_at;
    uint32_t rest_snapshot; // that carried its resting pose, until that one's fate is known
    // The state that differences are from, and the next, once it is known to have come.
    uint32_t base_snapshot, next_snapshot;
    uint32_t sends, base_send, next_send;
    BodySteps base, next;
};

struct BodyCandidate {
    float priority, distance;
    uint32_t assembly, debt;
    bool is_in_a_train; // so it goes as that
};

void stirrings_free(Stirrings *stirrings)
{
    array_free(&stirrings->recent);
    map_free(&stirrings->places);
    map_free(&stirrings->ever_moved);
}

static void stir(Stirrings *stirrings, const Game *game, uint32_t index, uint64_t tick)
{
    if (map_get(&stirrings->places, index) == MAP_NONE) {
        const Grid *grid = world_grid(game->world, index);
        const Box box = grid && grid_brick_count(grid) ? grid_bounds(grid) : (Box){0};
        const Int3 size = int3_sub(box.max, box.min);
        map_put(&stirrings->places, index, (uint32_t)stirrings->recent.count);
        map_put(&stirrings->ever_moved, index, 0);
        array_push(
            &stirrings->recent,
            (Stirring){.index = index, .is_large = int_max(size.x, int_max(size.y, size.z)) > LARGE_SIDE});
    }
    Stirring *stirring = &stirrings->recent.items[map_get(&stirrings->places, index)];
    BodyFacts facts;
    stirring->assembly = machines_facts(game->machines, index, &facts) ? facts.assembly : index;
    const Entity *first = world_entity(game->world, stirring->assembly);
    stirring->anchor = first ? first->pose.position : vec3(0, 0, 0);
    stirring->tick = tick;
}

void stirrings_follow_tick(Stirrings *stirrings, const Game *game)
{
    const EntityList *moved = machines_moved(game->machines);
    for (size_t i = 0; i < moved->count; i++)
        stir(stirrings, game, moved->items[i], game->tick);
    for (size_t i = stirrings->recent.count; i-- > 0;) {
        if (stirrings->recent.items[i].tick + KEPT_TICKS > game->tick)
            continue;
        map_remove(&stirrings->places, stirrings->recent.items[i].index);
        array_remove_unordered(&stirrings->recent, i);
        if (i < stirrings->recent.count)
            map_put(&stirrings->places, stirrings->recent.items[i].index, (uint32_t)i);
    }
}

void stirrings_follow_edit(Stirrings *stirrings, const Game *game, const Delta *delta)
{
    for (size_t i = 0; i < delta->entities.count; i++)
        if (delta->entities.items[i].after &&
            map_get(&stirrings->ever_moved, delta->entities.items[i].index) != MAP_NONE)
            stir(stirrings, game, delta->entities.items[i].index, game->tick + 1);
}

void body_feed_free(BodyFeed *feed)
{
    array_free(&feed->debts);
    map_free(&feed->places);
    array_free(&feed->candidates);
    array_free(&feed->told);
    map_free(&feed->told_places);
    array_free(&feed->to_tell);
    feed->gathered_at = 0;
}

void body_feed_gather(BodyFeed *feed, const Stirrings *stirrings, uint64_t tick)
{
    for (size_t i = 0; i < stirrings->recent.count; i++) {
        const Stirring *body = &stirrings->recent.items[i];
        if (body->tick <= feed->gathered_at)
            continue;
        uint32_t place = map_get(&feed->places, body->index);
        if (place == MAP_NONE) {
            map_put(&feed->places, body->index, place = (uint32_t)feed->debts.count);
            array_push(&feed->debts,
                       (BodyDebt){.sent_at = tick > TICKS_PER_SECOND ? tick - TICKS_PER_SECOND : 0});
        }
        BodyDebt *debt = &feed->debts.items[place];
        debt->body = *body;
        debt->is_stale = true;
    }
    feed->gathered_at = tick;
}

// Returns whether the client is known to have it at rest.
static bool take_receipts(BodyDebt *debt, const Onlooker *onlooker)
{
    const SnapshotFate next = debt->next_snapshot ? onlooker_fate(onlooker, debt->next_snapshot) : FATE_OPEN,
                       rest = debt->rest_snapshot ? onlooker_fate(onlooker, debt->rest_snapshot) : FATE_OPEN;
    if (next == FATE_HEARD) {
        debt->base = debt->next;
        debt->base_snapshot = debt->next_snapshot;
        debt->base_send = debt->next_send;
    }
    debt->next_snapshot = next == FATE_OPEN ? debt->next_snapshot : 0;
    debt->rest_snapshot = rest == FATE_OPEN ? debt->rest_snapshot : 0;
    debt->is_stale |= rest == FATE_LOST;
    return rest == FATE_HEARD && !debt->is_stale;
}

// The bodies of one machine share its first one's priority, so they travel together.
static void list_candidates(BodyFeed *feed, const Game *game, const PlayerState *viewer,
                            const Onlooker *onlooker, bool takes_all)
{
    for (size_t i = feed->debts.count; i-- > 0;) {
        if (!take_receipts(&feed->debts.items[i], onlooker) &&
            world_entity(game->world, feed->debts.items[i].body.index))
            continue;
        map_remove(&feed->places, feed->debts.items[i].body.index);
        array_remove_unordered(&feed->debts, i);
        if (i < feed->debts.count)
            map_put(&feed->places, feed->debts.items[i].body.index, (uint32_t)i);
    }
    BodyFacts ridden = {.assembly = 0};
    machines_facts(game->machines, viewer->carrier, &ridden);
    feed->candidates.count = 0;
    for (uint32_t i = 0; i < feed->debts.count; i++) {
        const BodyDebt *debt = &feed->debts.items[i];
        const uint32_t first = map_get(&feed->places, debt->body.assembly);
        const BodyDebt *leader = first == MAP_NONE || feed->debts.items[first].sent_at > debt->sent_at
                                     ? debt
                                     : &feed->debts.items[first];
        const float distance = takes_all || debt->body.assembly == ridden.assembly
                                   ? 0
                                   : vec3_length(vec3_sub(debt->body.anchor, viewer->position));
        const float waited = (float)(game->tick - leader->sent_at);
        if (debt->is_stale && waited >= float_min(distance / DISTANCE_PER_TICK, LONGEST_INTERVAL_TICKS))
            array_push(&feed->candidates,
                       (BodyCandidate){waited / (distance > 0 ? float_clamp(distance, NEAR, FAR) : 1),
                                       distance, debt->body.assembly, i, false});
    }
}

static int compare_candidates(const void *first, const void *second)
{
    const BodyCandidate *a = first, *b = second;
    return a->priority != b->priority   ? COMPARE(b->priority, a->priority)
           : a->assembly != b->assembly ? COMPARE(a->assembly, b->assembly)
                                        : COMPARE(a->debt, b->debt);
}

static const BodySteps *baseline_of(const BodyDebt *debt)
{
    static const BodySteps zero;
    return debt->base_snapshot && debt->sends - debt->base_send < BODY_BASELINES - 1 ? &debt->base : &zero;
}

static BodyNews news_of(const BodyDebt *debt, const Entity *entity, float distance, uint32_t snapshot)
{
    const bool is_still = vec3_length(entity->velocity) == 0 && vec3_length(entity->angular_velocity) == 0;
    BodyNews news = {entity->index, entity->is_asleep || (entity->is_frozen && is_still),
                     .exact = entity->pose};
    news.coarseness =
        (uint8_t)(distance == 0         ? 0
                  : debt->body.is_large ? 1
                                        : 1 + (distance > COARSER_AT) + (distance > 2 * COARSER_AT));
    news.age = baseline_of(debt) == &debt->base ? snapshot - debt->base_snapshot : 0;
    const BodySteps wanted = body_steps_of(entity_motion(entity));
    body_news_aim(&news, baseline_of(debt), &wanted);
    return news;
}

static void take_as_sent(BodyDebt *debt, const BodyNews *news, const Players *snapshot)
{
    if (!news->rests && !debt->next_snapshot) {
        debt->next = body_news_result(news, baseline_of(debt));
        debt->next_snapshot = snapshot->number;
        debt->next_send = debt->sends;
    }
    debt->sends += news->rests ? 2 : 1; // a client adds a sample of its own where a rest ends
    debt->sent_at = snapshot->tick;
    debt->rest_snapshot = news->rests ? snapshot->number : 0;
    debt->is_stale = !news->rests;
}

// Whether the client can follow that train by its freedoms. If not, it is to be told its shape.
static bool knows_train(BodyFeed *feed, const TrainShape *shape, uint64_t tick, bool is_remote)
{
    if (feed->told.count >= MOST_TOLD) {
        feed->told.count = 0;
        map_free(&feed->told_places);
    }
    const uint32_t key = train_shape_key(shape);
    if (map_get(&feed->told_places, key) >= feed->told.count) {
        map_put(&feed->told_places, key, (uint32_t)feed->told.count);
        array_push(&feed->told, (ToldTrain){0});
    }
    ToldTrain *told = &feed->told.items[map_get(&feed->told_places, key)];
    const bool has_come = !is_remote || tick >= told->tick + TELLING_TICKS;
    if (told->serial == shape->serial)
        return has_come;
    if (has_come || !told->serial) {
        *told = (ToldTrain){shape->serial, tick};
        array_push(&feed->to_tell, shape);
    }
    return !is_remote;
}

static TrainNews news_of_train(const TrainState *train)
{
    TrainNews news = {train_shape_key(train->shape), (uint16_t)train->shape->serial,
                      .count = (uint8_t)train->shape->freedoms.count};
    for (int i = 0; i < news.count; i++) {
        news.amounts[i] = train->amounts[i];
        news.speeds[i] = train->speeds[i];
    }
    return news;
}

static int compare_news(const void *a, const void *b)
{
    return COMPARE(((const BodyNews *)a)->index, ((const BodyNews *)b)->index);
}

void body_feed_choose(BodyFeed *feed, const Game *game, const PlayerState *viewer, const Onlooker *onlooker,
                      size_t budget, Players *snapshot)
{
    list_candidates(feed, game, viewer, onlooker, budget == SIZE_MAX);
    if (budget != SIZE_MAX)
        array_sort(&feed->candidates, compare_candidates);
    BodyCandidate *candidates = feed->candidates.items;
    BodyNewsList *bodies = &snapshot->bodies;
    TrainNewsList *trains = &snapshot->trains;
    bodies->count = trains->count = feed->to_tell.count = 0;
    uint32_t highest = 0;
    struct {
        size_t candidates, bodies, trains;
    } taken = {0}, whole_machines = {0};
    for (size_t i = 0, bits = 0; i < feed->candidates.count; i++) {
        const BodyDebt *debt = &feed->debts.items[candidates[i].debt];
        const Entity *entity = world_entity(game->world, debt->body.index);
        whole_machines = i && candidates[i].assembly == candidates[i - 1].assembly ? whole_machines : taken;
        TrainState train;
        candidates[i].is_in_a_train = !entity->is_asleep &&
                                      machines_train(game->machines, entity->index, &train) &&
                                      train.shape->freedoms.count <= TRAIN_MOST_SENT_FREEDOMS &&
                                      knows_train(feed, train.shape, game->tick, budget != SIZE_MAX);
        if (!candidates[i].is_in_a_train) {
            const BodyNews news = news_of(debt, entity, candidates[i].distance, snapshot->number);
            bits += budget == SIZE_MAX ? 0 : body_news_bits(&news);
            highest = news.index > highest ? news.index : highest;
            array_push(bodies, news);
        } else if (train_shape_key(train.shape) == entity->index) {
            const TrainNews news = news_of_train(&train);
            bits += train_news_bits(&news) + 1;
            array_push(trains, news);
        }
        if (bits + (bodies->count ? body_index_bits(bodies->count, highest) : 0) > budget) {
            taken = whole_machines.candidates ? whole_machines : taken;
            break;
        }
        taken.candidates = i + 1;
        taken.bodies = bodies->count;
        taken.trains = trains->count;
    }
    bodies->count = taken.bodies;
    trains->count = taken.trains;
    for (size_t i = 0, body = 0; i < taken.candidates; i++) {
        BodyDebt *debt = &feed->debts.items[candidates[i].debt];
        if (candidates[i].is_in_a_train) // the client's samples of it will push any baseline out
            *debt = (BodyDebt){debt->body, .is_stale = true, .sent_at = snapshot->tick};
        else
            take_as_sent(debt, &bodies->items[body++], snapshot);
    }
    array_sort(bodies, compare_news);
}

#include "game/census.h"

#include "world/survey.h"

struct Census {
    const Catalog *catalog;
    ARRAY(uint32_t) holder_by_row; // for the catalog's owners so far
    UuidIndex index;               // as the world has them, with no regard to links
    HolderList holders;            // in the index's order
    Holdings total;
};

static Uuid id_of_row(const Catalog *catalog, OwnerId owner)
{
    const Uuid id = catalog_owner(catalog, owner)->id;
    return uuid_is_nobody(id) ? uuid_public() : id;
}

Uuid owner_resolve(const Catalog *catalog, const Rules *rules, OwnerId owner)
{
    return rules_resolve(rules, id_of_row(catalog, owner));
}

static void add(Holdings *sum, const Holdings *more, int sign)
{
    for (QuotaKind kind = 0; kind < QUOTA_KIND_COUNT; kind++)
        sum->of[kind] += sign * more->of[kind];
    sum->data_bytes += sign * more->data_bytes;
}

static Holdings of_fittings(const Fittings *fittings)
{
    return (Holdings){.of[QUOTA_COMPONENTS] = fittings ? (int64_t)fittings->components.count : 0,
                      .data_bytes = (int64_t)fittings_bytes(fittings)};
}

static Holdings of_entity(const Entity *entity)
{
    return (Holdings){.of[QUOTA_ENTITIES] = 1, .data_bytes = (int64_t)blob_bytes(entity->data).size};
}

typedef void Count(void *context, OwnerId owner, const Holdings *holdings, int sign);

static void count_entity(const Entity *entity, int sign, Count *count, void *context)
{
    if (!entity)
        return;
    const Holdings holdings = of_entity(entity);
    count(context, entity->owner, &holdings, sign);
}

static void count_delta(const Delta *delta, Count *count, void *context)
{
    for (size_t i = 0; i < delta->holders.count; i++) {
        const DeltaHolder *holder = &delta->holders.items[i];
        const Holdings gained = {
            .of = {[QUOTA_BRICKS] = holder->bricks, [QUOTA_COMPONENTS] = holder->components},
            .data_bytes = holder->data_bytes};
        count(context, holder->owner, &gained, 1);
    }
    for (size_t i = 0; i < delta->entities.count; i++) {
        count_entity(delta->entities.items[i].before, -1, count, context);
        count_entity(delta->entities.items[i].after, 1, count, context);
    }
}

static Holder *open_holder(UuidIndex *index, HolderList *holders, Uuid id, const char *name)
{
    const uint32_t at = uuid_index_add(index, id);
    if (at >= holders->count)
        array_push(holders, (Holder){.id = id, .name = name});
    return &holders->items[at];
}

static const char *name_of_row(const Catalog *catalog, OwnerId row)
{
    const Owner *owner = catalog_owner(catalog, uuid_is_nobody(id_of_row(catalog, row)) ? OWNER_PUBLIC : row);
    return *owner->display_name ? owner->display_name : owner->name;
}

// A row names its owner only once something has it, since a client can add rows of any name to the catalog.
static void count_in_census(void *context, OwnerId owner, const Holdings *holdings, int sign)
{
    Census *census = context;
    while (census->holder_by_row.count <= owner)
        array_push(&census->holder_by_row, MAP_NONE);
    uint32_t *at = &census->holder_by_row.items[owner];
    if (*at == MAP_NONE) {
        Holder *holder =
            open_holder(&census->index, &census->holders, id_of_row(census->catalog, owner), NULL);
        holder->name = name_of_row(census->catalog, owner);
        *at = (uint32_t)(holder - census->holders.items);
    }
    add(&census->holders.items[*at].holdings, holdings, sign);
    add(&census->total, holdings, sign);
}

static void count_cell(Census *census, const Cell *cell)
{
    for (uint32_t row = 0, end = 0; row < cell->count; row = end) {
        while (end < cell->count && cell->traits[end].owner == cell->traits[row].owner)
            end++;
        count_in_census(census, cell->traits[row].owner, &(Holdings){.of[QUOTA_BRICKS] = end - row}, 1);
    }
    for (size_t i = 0; i < cell->fitted.count; i++) {
        const Holdings holdings = of_fittings(cell->fitted.items[i].fittings);
        count_in_census(census, cell->traits[cell->fitted.items[i].row].owner, &holdings, 1);
    }
}

Census *census_create(const World *world)
{
    Census *census = NEW(Census);
    census->catalog = world_catalog(world);
    CellList cells = world_cells(world);
    for (size_t i = 0; i < cells.count; i++)
        count_cell(census, cells.items[i]);
    array_free(&cells);
    for (size_t i = 0; i < world_entity_count(world); i++)
        count_entity(world_entity_at(world, i), 1, count_in_census, census);
    return census;
}

void census_destroy(Census *census)
{
    array_free(&census->holder_by_row);
    uuid_index_free(&census->index);
    array_free(&census->holders);
    free(census);
}

void census_note(Census *census, const Delta *delta)
{
    count_delta(delta, count_in_census, census);
}

Holdings census_of(const Census *census, const Rules *rules, Uuid player)
{
    player = uuid_is_nobody(player) ? uuid_public() : rules_resolve(rules, player);
    UuidList accounts = rules_linked(rules, player);
    array_push(&accounts, player);
    Holdings sum = {0};
    for (size_t i = 0; i < accounts.count; i++) {
        const uint32_t at = uuid_index_find(&census->index, accounts.items[i]);
        if (at != MAP_NONE)
            add(&sum, &census->holders.items[at].holdings, 1);
    }
    array_free(&accounts);
    return sum;
}

Holdings census_total(const Census *census)
{
    return census->total;
}

static int compare_holders(const void *a, const void *b)
{
    const Holder *first = a, *second = b;
    const int order = COMPARE(second->holdings.of[QUOTA_BRICKS], first->holdings.of[QUOTA_BRICKS]);
    return order ? order : memcmp(&first->id, &second->id, sizeof(Uuid));
}

HolderList census_list(const Census *census, const Rules *rules)
{
    UuidIndex index = {0};
    HolderList list = {0};
    for (size_t i = 0; i < census->holders.count; i++) {
        const Holder *account = &census->holders.items[i];
        if (!account->holdings.of[QUOTA_BRICKS] && !account->holdings.of[QUOTA_ENTITIES])
            continue;
        Holder *holder = open_holder(&index, &list, rules_resolve(rules, account->id), account->name);
        if (uuid_equal(holder->id, account->id))
            holder->name = account->name;
        add(&holder->holdings, &account->holdings, 1);
    }
    uuid_index_free(&index);
    array_sort(&list, compare_holders);
    return list;
}

typedef struct {
    const Catalog *catalog;
    const Rules *rules;
    UuidIndex index;
    HolderList list;
    Holder *latest; // neighbours mostly share their owner
    OwnerId latest_row;
} Gains;

static void count_gain(void *context, OwnerId owner, const Holdings *holdings, int sign)
{
    Gains *gains = context;
    if (!gains->latest || owner != gains->latest_row)
        gains->latest =
            open_holder(&gains->index, &gains->list, owner_resolve(gains->catalog, gains->rules, owner),
                        name_of_row(gains->catalog, owner));
    gains->latest_row = owner;
    add(&gains->latest->holdings, holdings, sign);
}

HolderList census_gains(const Catalog *catalog, const Rules *rules, const Delta *delta)
{
    Gains gains = {.catalog = catalog, .rules = rules};
    count_delta(delta, count_gain, &gains);
    uuid_index_free(&gains.index);
    return gains.list;
}

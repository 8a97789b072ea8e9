// The edits that gates ask for: spawning, destroying, freezing and tagging. They are the console's, and are
// journalled, since players' later edits may name what they made.
#include "base/hash.h"
#include "formats/save.h"
#include "game/records.h"
#include "world/graft.h"
#include "world/lift.h"

#include <string.h>

enum {
    MOST_SPAWNED_BRICKS = EDIT_LARGE_STEPS,
    MOST_TEMPLATE_BYTES = 1 << 20,
    MOST_TEMPLATES = 64,
    MOST_EXEMPT_ENTITIES = 8192,
    INSTANCE_MASK = (1 << INSTANCE_BITS) - 1
};

void spawning_forget_templates(Spawning *spawning)
{
    for (size_t i = 0; i < spawning->templates.count; i++)
        world_destroy(spawning->templates.items[i]);
    array_free(&spawning->templates);
    map_free(&spawning->template_of_path);
}

void spawning_free(Spawning *spawning)
{
    for (size_t i = 0; i < spawning->chores.count; i++)
        signal_release(&spawning->chores.items[i].text);
    spawning_forget_templates(spawning);
    array_free(&spawning->chores);
    array_free(&spawning->mortals);
    map_free(&spawning->told);
}

static void warn_once(Game *game, uint64_t whose, OwnerId owner, const char *text)
{
    const uint64_t key = hash_join(hash_text(text), whose);
    if (map_get(&game->records->spawning.told, key) != MAP_NONE || !game->wire_listener.warn)
        return;
    map_put(&game->records->spawning.told, key, 0);
    game->wire_listener.warn(game->wire_listener.context, owner, text);
}

void spawning_warn_of(Game *game, OwnerId owner, const char *text)
{
    warn_once(game, owner, owner, text);
}

void spawning_warn(Game *game, BrickId spawner, OwnerId owner, Error *cause)
{
    error_prefix(cause, "a spawner made nothing");
    // Only a missing template is one spawner's own fault. Of a limit, many would all say the same.
    warn_once(game, cause->code == ERR_MISSING ? (uint64_t)spawner << 16 : owner, owner, cause->message);
}

void spawning_note(Game *game, const Entity *entity)
{
    if (entity->spawn_instance && entity->life_span > 0)
        array_push(&game->records->spawning.mortals,
                   (Mortal){entity->index,
                            game->tick + (uint64_t)(float_min(entity->life_span, 1e6F) * TICKS_PER_SECOND)});
}

// Frees the edit.
static Err commit(Game *game, Edit *edit, DeedKind kind, Error *error)
{
    return game_carry_out(game, (Act){NULL, kind, .warrant = PERMISSION_LOAD_BRICKS}, edit, error);
}

// Frees the list.
static void destroy(Game *game, EntityList *doomed)
{
    Edit edit = {0};
    if (doomed->count)
        edit_remove_entities(game->world, doomed, &edit);
    (void)!commit(game, &edit, DEED_CLEAR, NULL);
    array_free(doomed);
}

// Those whose instance has those bits. A microchip's inside has none, and goes with its brick.
static void destroy_spawned(Game *game, uint32_t instance, uint32_t mask, OwnerId owner)
{
    EntityList doomed = {0};
    for (size_t i = 0; i < world_entity_count(game->world); i++) {
        const Entity *entity = world_entity_at(game->world, i);
        if (entity->spawn_instance && (entity->spawn_instance & mask) == instance && entity->owner == owner)
            array_push(&doomed, entity->index);
    }
    destroy(game, &doomed);
}

void spawning_destroy(Game *game, uint32_t instance, bool with_all_of_its_spawner)
{
    destroy_spawned(game, instance, with_all_of_its_spawner ? ~(uint32_t)INSTANCE_MASK : UINT32_MAX,
                    OWNER_PUBLIC);
}

void spawning_clear(Game *game)
{
    EntityList doomed = {0};
    for (size_t i = 0; i < world_entity_count(game->world); i++) {
        const Entity *entity = world_entity_at(game->world, i);
        if (entity->spawn_instance && (entity->spawn_instance & ~(uint32_t)INSTANCE_MASK) != SPAWNER_OF_MODE)
            array_push(&doomed, entity->index);
    }
    destroy(game, &doomed);
}

// Makes room within the limit, and returns an instance that is free.
static uint32_t next_instance(Game *game, const Chore *chore)
{
    for (;;) {
        Map alive = {0};
        const Entity *oldest = NULL;
        for (size_t i = 0; i < world_entity_count(game->world); i++) {
            const Entity *entity = world_entity_at(game->world, i);
            if ((entity->spawn_instance & ~(uint32_t)INSTANCE_MASK) != chore->spawner ||
                entity->owner != chore->owner)
                continue;
            map_put(&alive, entity->spawn_instance, 0);
            oldest = !oldest || entity->index < oldest->index ? entity : oldest;
        }
        uint32_t instance = chore->spawner;
        while (map_get(&alive, instance) != MAP_NONE)
            instance++;
        const bool has_room = !oldest || ((chore->limit <= 0 || (int64_t)alive.count < chore->limit) &&
                                          alive.count < INSTANCE_MASK);
        const size_t entities = world_entity_count(game->world);
        map_free(&alive);
        if (!has_room)
            destroy_spawned(game, oldest->spawn_instance, UINT32_MAX, chore->owner);
        if (has_room || entities == world_entity_count(game->world))
            return instance;
    }
}

static const World *embedded_prefab(Game *game, const char *path)
{
    Spawning *spawning = &game->records->spawning;
    const uint32_t known = map_get(&spawning->template_of_path, hash_text(path));
    const CarriedFile *file = about_find_file(world_about(game->world), path);
    if (known < spawning->templates.count)
        return spawning->templates.items[known];
    World *world = NULL;
    if (!file || blob_bytes(file->content).size > MOST_TEMPLATE_BYTES ||
        spawning->templates.count >= MOST_TEMPLATES)
        return NULL;
    if (world_load_bytes(blob_bytes(file->content), &(LoadOptions){.memory_bytes = LIMIT_BLOB_BYTES}, &world,
                         NULL, NULL) ||
        world_brick_count(world) > MOST_SPAWNED_BRICKS || world_settle(world, NULL)) {
        world_destroy(world);
        world = NULL;
    }
    map_put(&spawning->template_of_path, hash_text(path), (uint32_t)spawning->templates.count);
    array_push(&spawning->templates, world);
    return world;
}

// A player's kind of edit. `origin` is the pose in it that goes to the spawner.
static Err copy_template(Game *game, const Chore *chore, Edit *edit, Pose *origin, Error *error)
{
    const Shift none = shift_by(int3(0, 0, 0));
    if (!world_entity(game->world, chore->entity)) {
        const World *prefab = embedded_prefab(game, signal_text(&chore->text));
        if (!prefab)
            return error_set(error, ERR_MISSING,
                             "it has no template, and no embedded prefab of at most %d bricks",
                             MOST_SPAWNED_BRICKS);
        *origin = pose_identity();
        TRY(world_paste(game->world, prefab, GRID_MAIN, none, edit, error));
        return edit_lift(game->world, edit, GRID_MAIN, &(Pose){.rotation = quat_identity()}, error);
    }
    *origin = world_grid_pose(game->world, chore->entity);
    const Grid *grid = world_grid(game->world, chore->entity);
    World *copy = NULL;
    if (!grid || grid_brick_count(grid) <= MOST_SPAWNED_BRICKS)
        TRY(world_extract_part(game->world,
                               &(Part){GRID_MAIN, .entities = {(uint32_t[]){chore->entity}, 1, 1}}, none,
                               &copy, error));
    const Err result =
        !copy || world_brick_count(copy) > MOST_SPAWNED_BRICKS
            ? error_set(error, ERR_LIMIT, "its template has more than %d bricks", MOST_SPAWNED_BRICKS)
            : world_paste(game->world, copy, GRID_MAIN, none, edit, error);
    world_destroy(copy);
    return result;
}

static Err check_quotas(const Game *game, OwnerId owner, const Edit *edit, Error *error)
{
    const Uuid player = owner_resolve(world_catalog(game->world), game->rules, owner);
    Holdings held = census_of(game->census, game->rules, player);
    for (size_t i = 0; i < edit->steps.count; i++) {
        const Step *step = &edit->steps.items[i];
        held.of[QUOTA_BRICKS] += step->kind == STEP_ADD;
        held.of[QUOTA_ENTITIES] += step->kind == STEP_PUT_ENTITY;
        held.of[QUOTA_COMPONENTS] += step->fittings ? step->fittings->components.count : 0;
    }
    // A spawner needs no hand at it, so its entities count even for those who may ignore quotas.
    const bool is_exempt = uuid_is_nobody(player) ||
                           permissions_have(rules_permissions(game->rules, player), PERMISSION_IGNORE_QUOTAS);
    for (QuotaKind kind = 0; kind < QUOTA_KIND_COUNT; kind++) {
        const int64_t most = !is_exempt               ? rules_quota(game->rules, player, kind)
                             : kind == QUOTA_ENTITIES ? MOST_EXEMPT_ENTITIES
                                                      : INT64_MAX;
        if (held.of[kind] > most)
            return error_set(error, ERR_LIMIT, "its owner may have at most %lld %s", (long long)most,
                             quota_name(kind));
    }
    return ERR_NONE;
}

static Err spawn(Game *game, const Chore *chore, Edit *edit, uint32_t *made, Error *error)
{
    Pose origin;
    TRY(copy_template(game, chore, edit, &origin, error));
    const uint32_t instance = next_instance(game, chore);
    TRY(check_quotas(game, chore->owner, edit, error));
    for (uint32_t i = 0, name = EDIT_FIRST_NAME; i < edit->steps.count; i++)
        if (edit->steps.items[i].kind == STEP_ADD)
            edit->steps.items[i].id = name++;
    number_new_things(game->world, edit);
    const Pose change = pose_mul(chore->pose, pose_inverse(origin));
    uint32_t first = 0;
    for (Step *step = edit->steps.items; step < array_end(&edit->steps); step++) {
        step->brick.traits.owner = step->brick.traits.original_owner = chore->owner;
        Entity *entity = step->entity;
        if (!entity)
            continue;
        const bool is_chip = strcmp(catalog_text(world_catalog(game->world), entity->type), CHIP_ENTITY) == 0;
        entity_set_motion(entity,
                          (EntityMotion){pose_mul(change, entity_pose(entity)), .velocity = chore->velocity});
        entity->has_strayed = false;
        entity->owner = entity->original_owner = chore->owner;
        entity->is_frozen = is_chip ? entity->is_frozen : chore->flag;
        entity->spawn_instance = is_chip ? 0 : instance;
        entity->life_span = is_chip ? 0 : chore->lifetime;
        first = first ? first : entity->index;
    }
    TRY(commit(game, edit, DEED_LOAD, error));
    if (chore->component)
        circuit_tell_of_spawn(game->circuit, chore->brick, chore->component, first);
    *made = instance;
    return ERR_NONE;
}

uint32_t spawning_make(Game *game, const Chore *chore)
{
    Edit edit = {0};
    Error error;
    uint32_t instance = 0;
    if (spawn(game, chore, &edit, &instance, &error) != ERR_NONE)
        spawning_warn(game, chore->brick, chore->owner, &error);
    edit_free(&edit);
    return instance;
}

static void change_entity(Game *game, const Chore *chore, Entity entity)
{
    Blob *data = chore->kind == ERRAND_SET_TAG && strcmp(entity_tag(&entity), signal_text(&chore->text)) != 0
                     ? entity_data_with(world_catalog(game->world), &entity, "EntityTag",
                                        value_text(signal_text(&chore->text)))
                     : NULL;
    const bool toggles = chore->kind == ERRAND_SET_FROZEN && entity.is_frozen != chore->flag;
    if (!data && !toggles)
        return;
    entity.data = data ? data : entity.data;
    entity.is_frozen ^= toggles;
    Edit edit = {0};
    edit_put_entity(&edit, &entity);
    blob_release(data);
    (void)!commit(game, &edit, DEED_LOAD, NULL);
}

static void do_chore(Game *game, const Chore *chore)
{
    const Entity *entity = world_entity(game->world, chore->entity);
    EntityList alone = {0};
    if (chore->kind == ERRAND_SPAWN)
        spawning_make(game, chore);
    else if (chore->kind == ERRAND_DESTROY_ALL)
        destroy_spawned(game, chore->spawner, ~(uint32_t)INSTANCE_MASK, chore->owner);
    else if (entity && chore->kind == ERRAND_DESTROY_PREFAB)
        destroy_spawned(game, entity->spawn_instance, UINT32_MAX, entity->owner);
    else if (entity && chore->kind == ERRAND_DESTROY && entity->spawn_instance)
        array_push(&alone, entity->index);
    else if (entity)
        change_entity(game, chore, *entity);
    destroy(game, &alone);
}

void spawning_tick(Game *game)
{
    Spawning *spawning = &game->records->spawning;
    if (game->is_staging || game->holds_wires)
        return;
    EntityList expired = {0};
    for (size_t i = spawning->mortals.count; i-- > 0;) {
        const Mortal mortal = spawning->mortals.items[i];
        const bool is_there = world_entity(game->world, mortal.entity);
        if (is_there && mortal.ends_at <= game->tick)
            array_push(&expired, mortal.entity);
        if (!is_there || mortal.ends_at <= game->tick)
            array_remove_unordered(&spawning->mortals, i);
    }
    destroy(game, &expired);
    for (size_t i = 0; i < spawning->chores.count; i++) {
        do_chore(game, &spawning->chores.items[i]);
        signal_release(&spawning->chores.items[i].text);
    }
    spawning->chores.count = 0;
}

// Applies what wires and devices do to bricks. Each brick is changed once in a tick, with the latest values.
#include "base/color.h"
#include "base/hash.h"
#include "game/records.h"
#include "game/wiring.h"
#include "wires/gates/device.h"
#include "wires/signal_value.h"
#include "world/component_types.h"
#include "world/survey.h"

#include "game/noises.h"
#include "world/parts/part.h"
#include <string.h>

static void hold(Game *game, PropertyEffect effect)
{
    WireEffects *held = &game->records->wire_effects;
    const uint64_t key = hash_join(hash_join(effect.brick, effect.component), effect.port);
    const uint32_t place = map_get(&held->places, key);
    if (place != MAP_NONE) {
        signal_replace(&held->properties.items[place].value, effect.value);
        return;
    }
    map_put(&held->places, key, (uint32_t)held->properties.count);
    array_push(&held->properties, effect);
}

void wire_effects_hold(Game *game, const PropertyEffect *effect)
{
    PropertyEffect copy = *effect;
    copy.value = signal_cut(&effect->value, WIRES_MOST_TEXT_BYTES);
    hold(game, copy);
}

// With no port, it stands for the device's looks.
void wire_effects_show_device(Game *game, Device device)
{
    const Tap tap =
        circuit_tap(game->circuit, game->world,
                    (Outlet){device.brick, device.component, device.gate->outputs[DEVICE_IS_ON].name});
    hold(game, (PropertyEffect){device.brick, device.component, 0, circuit_read(game->circuit, tap)});
}

// With no component, it puts the brick back as it was built. The wires that it still has then set it anew.
void wire_effects_follow(Game *game, const Delta *delta)
{
    const Driven *driven = &game->records->lineage.driven;
    for (size_t i = 0; driven->bricks.count && i < delta->bricks.count; i++) {
        const BrickDelta *brick = &delta->bricks.items[i];
        if (brick->after.exists && driven_find(driven, brick->id) &&
            brick_differences(&brick->before, &brick->after) & ASPECT_WIRES)
            hold(game, (PropertyEffect){.brick = brick->id});
    }
}

static void change_looks(Catalog *catalog, Brick *brick, bool is_on)
{
    static const char *const pairs[][2] = {{"B_Button", "B_Button_Pressed"},
                                           {"B_Button_Square", "B_Button_Square_Pressed"},
                                           {"B_Switch_Test", "B_Switch_Flipped"}};
    const char *asset = catalog_text(catalog, catalog_kind(catalog, brick->kind)->asset);
    KindId kind;
    for (size_t i = 0; i < COUNT_OF(pairs); i++)
        if (strcmp(asset, pairs[i][!is_on]) == 0 &&
            catalog_add_kind(catalog, pairs[i][is_on], NULL, &kind, NULL) == ERR_NONE)
            brick->kind = kind;
}

// The property changer's field of that port goes to the brick.
static void change_traits(Traits *traits, Value fields, const char *port)
{
    static const struct {
        const char *field;
        uint16_t flags;
    } switches[] = {
        {"bVisibility", BRICK_VISIBLE},
        {"bCollisionEnabled", BRICK_STOPS_ALL & ~BRICK_STOPS_TOOL},
        {"bCollisionEnabled_Player", BRICK_STOPS_PLAYER},
        {"bCollisionEnabled_Player1", BRICK_STOPS_PLAYER1},
        {"bCollisionEnabled_Player2", BRICK_STOPS_PLAYER2},
        {"bCollisionEnabled_Player3", BRICK_STOPS_PLAYER3},
        {"bCollisionEnabled_Weapon", BRICK_STOPS_WEAPON},
        {"bCollisionEnabled_Interaction", BRICK_STOPS_INTERACTION},
        {"bCollisionEnabled_Physics", BRICK_STOPS_PHYSICS},
    };
    const int64_t number = value_as_integer(value_field(fields, port));
    for (size_t i = 0; i < COUNT_OF(switches); i++)
        if (strcmp(port, switches[i].field) == 0)
            traits->flags =
                (uint16_t)(number ? traits->flags | switches[i].flags : traits->flags & ~switches[i].flags);
    if (strcmp(port, "Material") == 0 && number >= 0 && number < MATERIAL_BUILT_IN_COUNT)
        traits->material = (MaterialId)number;
    if (strcmp(port, "MaterialAlpha") == 0)
        traits->intensity = (uint8_t)(((uint8_t)number * INTENSITY_MAX + 127) / 255);
    if (strncmp(port, "Color", strlen("Color")) == 0) {
        const Value color = value_field(fields, "Color");
        traits->color = (Rgb){(uint8_t)value_as_integer(value_field(color, "R")),
                              (uint8_t)value_as_integer(value_field(color, "G")),
                              (uint8_t)value_as_integer(value_field(color, "B"))};
        traits->flags &= (uint16_t)~BRICK_LINEAR_COLOR;
    }
}

// Returns whether the fittings have changed.
static bool take_effect(Catalog *catalog, const PropertyEffect *effect, Brick *brick, Fittings *fittings)
{
    Component *component = (Component *)fittings_find(fittings, effect->component);
    if (!component)
        return false;
    if (!effect->port) {
        change_looks(catalog, brick, effect->value.integer);
        return false;
    }
    const char *port = catalog_text(catalog, effect->port);
    Blob *data = data_with_signal(component->data, port, &effect->value);
    if (data) {
        blob_release(component->data);
        component->data = data;
    }
    if (strcmp(catalog_text(catalog, effect->component), PROPERTY_CHANGER) == 0)
        change_traits(&brick->traits, value_of(component->data), port);
    return data;
}

static int compare_effects(const void *first, const void *second)
{
    const PropertyEffect *a = first, *b = second;
    return a->brick != b->brick           ? COMPARE(a->brick, b->brick)
           : a->component != b->component ? COMPARE(a->component, b->component)
                                          : COMPARE(a->port, b->port);
}

// Returns whether anything will collide differently.
static bool plan_edit(const Game *game, const PropertyEffect *effect, const PropertyEffect *end, Edit *edit)
{
    const World *world = game->world;
    bool changes_collision = false;
    while (effect < end) {
        const BrickId id = effect->brick;
        const BrickState before = world_brick_state(world, id, NULL);
        const BrickState *built = effect->component ? NULL : driven_find(&game->records->lineage.driven, id);
        Brick brick = before.brick;
        brick.traits = (built ? built : &before)->brick.traits;
        Fittings *fittings = fittings_copy((built ? built : &before)->fittings);
        bool is_refitted = built;
        for (; effect < end && effect->brick == id; effect++)
            is_refitted |= take_effect(world_catalog(world), effect, &brick, fittings);
        if (brick.kind != before.brick.kind ||
            memcmp(&brick.traits, &before.brick.traits, sizeof(Traits)) != 0)
            edit_change(edit, id, &brick);
        if (is_refitted)
            edit_fit(edit, id, fittings);
        changes_collision |= (brick.traits.flags ^ before.brick.traits.flags) & BRICK_STOPS_ALL;
        changes_collision |=
            brick_is_part(world_catalog(world), &brick) &&
            leaves_open(world_catalog(world), fittings) != leaves_open(world_catalog(world), before.fittings);
        fittings_release(fittings);
    }
    return changes_collision;
}

static void cue_doors(Game *game, const Delta *delta)
{
    const Catalog *catalog = world_catalog(game->world);
    for (const BrickDelta *each = delta->bricks.items; each < array_end(&delta->bricks); each++)
        if (brick_is_part(catalog, &each->after.brick) &&
            leaves_open(catalog, each->before.fittings) != leaves_open(catalog, each->after.fittings))
            game_cue(game, cue_of(SOUND_DOOR, pose_apply(world_grid_pose(game->world, each->grid),
                                                         vec3_of(each->after.brick.position))));
}

void wire_effects_forget(WireEffects *held)
{
    for (size_t i = 0; i < held->properties.count; i++)
        signal_release(&held->properties.items[i].value);
    array_free(&held->properties);
    map_free(&held->places);
}

void wire_effects_apply(Game *game)
{
    WireEffects *held = &game->records->wire_effects;
    if (game->is_staging || !held->properties.count)
        return;
    array_sort(&held->properties, compare_effects);
    Edit edit = {0};
    Effects effects = {0};
    const bool changes_collision =
        plan_edit(game, held->properties.items, held->properties.items + held->properties.count, &edit);
    const EditOptions options = {.allow_overlaps = true,
                                 .delta = &effects.delta,
                                 .changes = &effects.changes,
                                 .marks = &effects.marks};
    const uint64_t revision = world_revision(game->world);
    if (edit.steps.count && world_apply(game->world, &edit, &options, NULL) == ERR_NONE && effects.delta) {
        if (changes_collision) {
            physics_world_changed(game->physics, &effects.changes);
            walks_follow_changes(game, &effects.changes);
            cue_doors(game, effects.delta);
        }
        if (moves_spawn_point(world_catalog(game->world), effects.delta))
            game->spawn = (Spawn){0};
        machines_world_changed(game->machines, &effects.changes, true);
        census_note(game->census, effects.delta);
        driven_note_wires(&game->records->lineage.driven, effects.delta);
        if (game->wire_listener.changed)
            game->wire_listener.changed(game->wire_listener.context, &effects.marks);
    }
    game->driven_revisions += world_revision(game->world) - revision;
    game->state_revision += edit.steps.count && circuit_counts(game->circuit).ticks >
                                                    game->records->first_wire_tick + WAKING_TICKS;
    effects_free(&effects);
    edit_free(&edit);
    wire_effects_forget(held);
}

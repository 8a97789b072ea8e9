#include "tools/applicator.h"

#include "base/text.h"
#include "base/words.h"
#include "world/cue.h"
#include "world/mechanisms.h"
#include "world/outfit_fields.h"
#include "world/survey.h"
#include "world/weapon_assets.h"

#include <string.h>

bool component_can_be_added(const ComponentType *type)
{
    // The others come with their bricks.
    return (text_starts_with(type->name, "Component_") && !mechanism_of_component(type->name) &&
            !strstr(type->name, "_Cannon")) ||
           strstr(type->name, "ExplosionSpawner") || strcmp(type->name, WEIGHT_COMPONENT) == 0;
}

Blob *component_fresh(const char *type)
{
    ValueWriter writer = {0};
    value_begin(&writer, NULL, value_struct(""));
    if (strcmp(type, "Component_ItemSpawn") == 0) {
        value_put(&writer, "PickupClass", arms_asset_value(ARMS_PICKUP, "BP_ItemPickup_Pistol"));
        value_put(&writer, "PickupOffsetDirection", value_integer(VALUE_U8, SIDE_Z_POS));
    } else if (strstr(type, "AudioEmitter")) {
        const bool loops = strcmp(type, AUDIO_EMITTER) == 0;
        value_put(&writer, "AudioDescriptor",
                  value_asset(VALUE_OBJECT, sound_asset_type(loops ? PLAYED_LOOPING : PLAYED_ONCE),
                              sound_name(loops ? SOUND_CALM_TUNE : SOUND_CHIME).text));
    }
    value_end(&writer);
    Blob *given = value_finish(&writer), *made = component_make(type, value_of(given));
    blob_release(given);
    return made;
}

static const Preset presets[] = {
    {"Component_PointLight",
     N_("Candle"),
     {{"Brightness", "6"}, {"Radius", "60"}, {"Color", "#ffb060"}, {"bUseBrickColor", "0"}}},
    {"Component_PointLight",
     N_("Room lamp"),
     {{"Brightness", "30"}, {"Radius", "250"}, {"Color", "#ffe8c8"}, {"bUseBrickColor", "0"}}},
    {"Component_SpotLight",
     N_("Street lamp"),
     {{"Brightness", "80"},
      {"Radius", "400"},
      {"OuterConeAngle", "70"},
      {"Color", "#ffd9a0"},
      {"bUseBrickColor", "0"}}},
    {"Component_SpotLight",
     N_("Headlight"),
     {{"Rotation.Pitch", "0"},
      {"Brightness", "120"},
      {"Radius", "900"},
      {"InnerConeAngle", "15"},
      {"OuterConeAngle", "30"}}},
    {"Component_BotSpawn",
     N_("Villager"),
     {{"BotName", "Villager"}, {"MovementAmount", "0.6"}, {"RunSpeed", "0.6"}}},
    {"Component_BotSpawn",
     N_("Guard"),
     {{"BotName", "Guard"}, {"BotWeapon", "Assault rifle"}, {"bCanTargetBots", "0"}}},
    {"Component_BotSpawn",
     N_("Sniper"),
     {{"BotName", "Sniper"},
      {"BotWeapon", "Sniper rifle"},
      {"GunSkill", "0.85"},
      {"AggroRange", "3000"},
      {"MovementAmount", "0"},
      {"AttackMovementAmount", "0"}}},
    {"Component_BotSpawn",
     N_("Zombie"),
     {{"BotName", "Zombie"},
      {"BotWeapon", "Claws"},
      {"Agression", "1"},
      {"RunSpeed", "0.8"},
      {"bCanTargetBots", "0"},
      {"bBackVision", "1"}}},
};

const Preset *preset_at(size_t index)
{
    return index < COUNT_OF(presets) ? &presets[index] : NULL;
}

Blob *preset_make(const Preset *preset)
{
    Blob *data = component_make(preset->type, value_of(NULL)), *changed;
    for (size_t i = 0; i < COUNT_OF(preset->values) && preset->values[i][0]; i++) {
        if (component_set(data, preset->values[i][0], preset->values[i][1], &changed, NULL) != ERR_NONE)
            continue;
        blob_release(data);
        data = changed;
    }
    return data;
}

static Err open_fittings(const World *world, BrickId id, const char *type, Name *name, Fittings **out,
                         Error *error)
{
    const BrickState state = world_brick_state(world, id, NULL);
    if (!state.exists)
        return error_set(error, ERR_MISSING, _("that brick is no longer there"));
    TRY(catalog_add_name(world_catalog(world), type, name, error));
    *out = fittings_copy(state.fittings);
    return ERR_NONE;
}

Err applicator_put(const World *world, BrickId id, const char *type, Blob *data, Edit *edit, Error *error)
{
    Component component = {.data = data};
    Fittings *fittings;
    TRY(open_fittings(world, id, type, &component.type, &fittings, error));
    Component *old = (Component *)fittings_find(fittings, component.type);
    if (!component_equal(old, &component)) {
        blob_retain(data);
        if (old) {
            blob_release(old->data);
            *old = component;
        } else {
            few_push(&fittings->components, component);
        }
        edit_fit(edit, id, fittings);
    }
    fittings_release(fittings);
    return ERR_NONE;
}

// Of those that end in `fittings`, which are brick `target`'s. Returns whether there were any.
static bool cut_wires(Fittings *fittings, BrickId target, BrickId id, Name component)
{
    const size_t before = fittings->wires.count;
    fittings->wires.count = 0;
    for (size_t i = 0; i < before; i++) {
        const Wire wire = fittings->wires.items[i];
        if (!(target == id && wire.target_component == component) &&
            !(wire.source == id && wire.source_component == component))
            fittings->wires.items[fittings->wires.count++] = wire;
    }
    return fittings->wires.count != before;
}

Err applicator_remove(const World *world, BrickId id, const char *type, Edit *edit, Error *error)
{
    Name name;
    Fittings *fittings;
    TRY(open_fittings(world, id, type, &name, &fittings, error));
    const Component *old = fittings_find(fittings, name);
    for (size_t i = 0; old && i < fittings->listeners.count; i++) {
        const BrickId listener = fittings->listeners.items[i];
        Fittings *theirs = fittings_copy(world_brick_state(world, listener, NULL).fittings);
        if (listener != id && cut_wires(theirs, listener, id, name))
            edit_fit(edit, listener, theirs);
        fittings_release(theirs);
    }
    if (old) {
        blob_release(old->data);
        array_remove_unordered(&fittings->components, old - fittings->components.items);
        cut_wires(fittings, id, id, name);
        edit_fit(edit, id, fittings);
    }
    fittings_release(fittings);
    return ERR_NONE;
}

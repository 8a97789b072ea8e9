#include "wires/equip.h"

#include "base/text.h"
#include "wires/gate_fields.h"
#include "wires/gate_names.h"
#include "world/component_types.h"
#include "world/cue.h"
#include "world/mechanisms.h"
#include "world/stock_gates.h"

#include <string.h>

const Gate *gate_of_asset(const char *asset)
{
    static const char *const devices[][2] = {{"B_Button", "Button"},
                                             {"B_Switch_", "Switch"},
                                             {"BP_ZoneProjector", "Internal_AttachedZone"},
                                             {"B_2x2F_Target", "Target"},
                                             {"B_1x1_SoundEmitter", "OneShotAudioEmitter"},
                                             {"B_2x2_Cannon", "Internal_ProjectileSpawner_Cannon"},
                                             {"B_Bot_Spawn_Point", "BotSpawn"},
                                             {"B_DestinationPoint", "Internal_TeleportDestination"}};
    for (size_t i = 0; i < COUNT_OF(devices); i++)
        if (text_starts_with(asset, devices[i][0]))
            return gate_with_key(devices[i][1]);
    for (size_t family = 0; text_starts_with(asset, "B_1x1_") && family < gate_family_count(); family++)
        for (const Gate *gate = gate_family_at(family)->gates; gate->key; gate++)
            if (strcmp(gate_asset(gate).text, asset) == 0)
                return gate;
    return NULL;
}

// Its type is zero if that brick has none.
static Err component_for(Catalog *catalog, KindId kind, Component *out, Error *error)
{
    const char *asset = catalog_text(catalog, catalog_kind(catalog, kind)->asset);
    const Gate *gate = gate_of_asset(asset);
    *out = (Component){0};
    const Mechanism *mechanism = mechanism_of_asset(asset);
    const char *built_in = mechanism                                     ? mechanism->component
                           : text_ends_with_any_case(asset, "F_Speaker") ? AUDIO_EMITTER
                                                                         : NULL;
    if (built_in) {
        Name type;
        TRY(catalog_add_name(catalog, built_in, &type, error));
        *out = (Component){type, component_make(built_in, value_of(NULL))};
        return ERR_NONE;
    }
    if (!gate && strcmp(asset, "B_1x1_Microchip") != 0)
        return ERR_NONE;
    const GateName type = gate ? gate_component_type(gate) : (GateName){"Component_Internal_Microchip"};
    Name name;
    TRY(catalog_add_name(catalog, type.text, &name, error));
    *out = (Component){name, !gate                            ? stock_gate_data(STOCK_MICROCHIP, "", false)
                             : component_type_find(type.text) ? component_make(type.text, value_of(NULL))
                                                              : gate_make_data(gate, NULL)};
    return ERR_NONE;
}

static Err add_inside(const World *world, const Step *chip, GridId name, Edit *edit, Error *error)
{
    const Pose pose = {pose_apply(world_grid_pose(world, chip->grid), vec3_of(chip->brick.position)),
                       quat_identity()};
    Entity entity;
    TRY(microchip_entity(world_catalog(world), name, pose,
                         (Box){{{-20, -20, 0}}, {{20, 20, 2 * GATE_HALF_HEIGHT}}}, &entity, error));
    edit_put_entity(edit, &entity);
    blob_release(entity.data);
    return ERR_NONE;
}

Err equip_new_bricks(const World *world, Edit *edit, Error *error)
{
    Catalog *catalog = world_catalog(world);
    Component component = {0};
    Err result = ERR_NONE;
    for (uint32_t i = 0, count = (uint32_t)edit->steps.count; i < count && !result; i++) {
        const Step step = edit->steps.items[i];
        if (!i || step.brick.kind != edit->steps.items[i - 1].brick.kind) {
            blob_release(component.data);
            result = component_for(catalog, step.brick.kind, &component, error);
        }
        if (!component.type)
            continue;
        Fittings *fittings = fittings_copy(NULL);
        few_push(&fittings->components, (Component){component.type, blob_retain(component.data)});
        if (stock_is(catalog, component.type, STOCK_MICROCHIP))
            result = add_inside(world, &step, fittings->chip_grid = EDIT_FIRST_NAME + i, edit, error);
        edit_fit(edit, EDIT_FIRST_NAME + i, fittings);
        fittings_release(fittings);
    }
    blob_release(component.data);
    return result;
}

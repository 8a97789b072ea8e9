#include "world/weapon_assets.h"

#include "base/text.h"
#include "base/words.h"

#include <stdio.h>

static const struct {
    const char *type, *prefix, *reference, *fields[3];
} kinds[] = {
    [ARMS_ITEM] = {"BRItemBase", "Weapon_", "ItemReference", {"Item", "ItemType", "BotWeapon"}},
    [ARMS_PICKUP] = {"BRPickupBase", "BP_ItemPickup_", "PickupReference", {"PickupClass"}},
    [ARMS_PROJECTILE] = {"BRWeaponProjectile",
                         "Projectile_",
                         "ProjectileReference",
                         {"ProjectileClass", "ProjectileType", "ProjectileOverride"}},
    [ARMS_RESOURCE] = {"BrickyardAmmunition", "Ammo_", "WeaponResourceReference", {"Resource"}},
};

ArmsAsset arms_asset_of_field(const char *struct_type, const char *field)
{
    for (ArmsAsset kind = ARMS_ITEM; kind <= ARMS_RESOURCE; kind++) {
        if (strcmp(field, "Asset") == 0 && strstr(struct_type, kinds[kind].reference))
            return kind;
        for (size_t i = 0; i < COUNT_OF(kinds[kind].fields) && kinds[kind].fields[i]; i++)
            if (strcmp(field, kinds[kind].fields[i]) == 0)
                return kind;
    }
    return ARMS_NO_ASSET;
}

Value arms_asset_value(ArmsAsset kind, const char *name)
{
    return value_asset(kind == ARMS_RESOURCE ? VALUE_OBJECT : VALUE_CLASS, kinds[kind].type, name);
}

AssetName goods_asset(ArmsAsset kind, Goods goods)
{
    AssetName name = {""};
    if (goods.weapon)
        snprintf(name.text, sizeof name.text, "%s%s", kinds[kind].prefix, weapon_at(goods.weapon)->key);
    else if (goods.ammo)
        snprintf(name.text, sizeof name.text, "%s%s",
                 kind == ARMS_PICKUP ? "BP_AmmoPickup_" : kinds[ARMS_RESOURCE].prefix,
                 ammo_kind(goods.ammo)->key);
    return name;
}

Goods goods_of_asset(ArmsAsset kind, const char *name)
{
    if (kind == ARMS_RESOURCE || (kind == ARMS_PICKUP && text_has_words(name, "ammo")))
        return (Goods){.ammo = ammo_nearest(name)};
    return (Goods){weapon_nearest(name), AMMO_NONE};
}

Goods goods_in_field(Value data, const char *field)
{
    const Value asset = value_field(data, field);
    return value_kind_is_asset(asset.kind) ? goods_of_asset(arms_asset_of_field(data.type, field), asset.text)
                                           : (Goods){0};
}

static bool is_of_kind(ArmsAsset kind, Goods goods)
{
    const Weapon *weapon = weapon_at(goods.weapon);
    if (goods.ammo)
        return kind == ARMS_PICKUP || kind == ARMS_RESOURCE;
    return !weapon ||
           (kind == ARMS_PROJECTILE ? weapon->strike == STRIKE_BULLET || weapon->strike == STRIKE_PROJECTILE
                                    : kind != ARMS_RESOURCE);
}

Goods goods_step(ArmsAsset kind, Goods goods, int step)
{
    const int last_weapon = weapon_end() - 1, count = last_weapon + AMMO_COUNT;
    int place = goods.ammo ? last_weapon + (int)goods.ammo : goods.weapon;
    do {
        place = (place + (step < 0 ? count - 1 : 1)) % count;
        goods = place > last_weapon ? (Goods){.ammo = (Ammo)(place - last_weapon)}
                                    : (Goods){(WeaponId)place, AMMO_NONE};
    } while (!is_of_kind(kind, goods));
    return goods;
}

const char *goods_title(Goods goods)
{
    return goods.weapon ? _(weapon_at(goods.weapon)->title)
           : goods.ammo ? _(ammo_kind(goods.ammo)->title)
                        : _("None");
}

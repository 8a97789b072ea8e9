// world/weapon_assets.h: how components and wires name weapons and ammunition.
#pragma once

#include "world/value.h"
#include "world/weapons.h"

typedef enum { ARMS_NO_ASSET, ARMS_ITEM, ARMS_PICKUP, ARMS_PROJECTILE, ARMS_RESOURCE } ArmsAsset;

// A weapon, or else a box of ammunition, or neither.
typedef struct {
    WeaponId weapon;
    Ammo ammo;
} Goods;

typedef struct {
    char text[48];
} AssetName;

ArmsAsset arms_asset_of_field(const char *struct_type, const char *field);
Value arms_asset_value(ArmsAsset kind, const char *name); // borrows the name, which may be empty
AssetName goods_asset(ArmsAsset kind, Goods goods);
Goods goods_of_asset(ArmsAsset kind, const char *name);
Goods goods_in_field(Value data, const char *field);
Goods goods_step(ArmsAsset kind, Goods goods, int step); // round those of that kind, and none
const char *goods_title(Goods goods);                    // translated

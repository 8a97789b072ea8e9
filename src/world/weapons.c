#include "world/weapons.h"

#include "base/memory.h"
#include "base/text.h"
#include "base/words.h"

#include <ctype.h>

enum {
    DARK = 0x30343f,
    GREY = 0x687080,
    STEEL = 0xc4cad4,
    WOOD = 0xa86c38,
    WALNUT = 0x6e4226,
    BRASS = 0xe0b040,
    OLIVE = 0x5e7a3a,
    SAND = 0xd0b078,
    RED = 0xd8342c,
    ORANGE = 0xf58220,
    BLUE = 0x3068c8,
    WHITE = 0xf0f0ec,
    CYAN = 0x40e0ff,
    LIME = 0x80ff50,
    PINK = 0xff50c8,
    FLAME = 0xffd070
};
enum { LONGEST_NAME = 128 };

// clang-format off
static const AmmoKind ammunition[AMMO_COUNT] = {
    [AMMO_NONE] =      {"", "", 0, 0, 0},
    [AMMO_ARROWS] =    {"Arrows", N_("Arrows"), WOOD, 12, 60},
    [AMMO_POWDER] =    {"BlackPowder", N_("Black powder"), DARK, 10, 40},
    [AMMO_EXPLOSIVE] = {"Explosive", N_("Explosives"), ORANGE, 6, 24},
    [AMMO_LIGHT] =     {"Light", N_("Light rounds"), BRASS, 72, 360},
    [AMMO_MEDIUM] =    {"Medium", N_("Medium rounds"), OLIVE, 60, 300},
    [AMMO_HEAVY] =     {"Heavy", N_("Heavy rounds"), GREY, 10, 40},
    [AMMO_MAGNUM] =    {"Magnum", N_("Magnum rounds"), STEEL, 18, 60},
    [AMMO_PLASMA] =    {"Plasma", N_("Plasma"), LIME, 12, 48},
    [AMMO_PULSE] =     {"Pulse", N_("Pulse cells"), CYAN, 80, 320},
    [AMMO_SHELLS] =    {"Shotgun", N_("Shotgun shells"), RED, 16, 64},
};

#define B(...) UPRIGHT_BIT(HAND, __VA_ARGS__)
#define T(...) TIPPED_BIT(HAND, __VA_ARGS__)
#define METAL BIT_METAL
#define GLOWS BIT_GLOWS
#define PAIR BIT_PAIRED
#define TUBE(color, flags, from, to, y, z, radius) \
    T(color, BIT_ROUND | (flags), ((from) + (to)) / 2, y, z, radius, radius, ((to) - (from)) / 2, 90, 0)
#define POST(color, flags, from, to, radius) B(color, BIT_ROUND | (flags), 0, 0, ((from) + (to)) / 2, radius, radius, ((to) - (from)) / 2)
#define GRIP(color) T(color, 0, 0, 0, 2, 4, 3, 11, 10, 0)
#define STOCK(color) T(color, 0, -22, 0, 12, 13, 3, 6, -8, 0)
#define SIGHT(x, z) B(DARK, 0, x, 0, z, 1, 1, 2)
#define SCOPE(from, to) TUBE(DARK, 0, from, to, 0, 27, 4), TUBE(CYAN, GLOWS, (from) - 1, (to) + 1, 0, 27, 2)
#define ARROW FIGURE_BITS(TUBE(WOOD, 0, -60, 0, 0, 0, 1), T(STEEL, METAL, 0, 0, 0, 3, 1, 3, 45, 0), B(RED, 0, -54, 0, 0, 6, 1, 4))
#define ROCKET(color) FIGURE_BITS(TUBE(WHITE, 0, -36, 0, 0, 0, 6), TUBE(color, 0, 0, 10, 0, 0, 4), B(color, 0, -32, 0, 0, 5, 11, 1), \
    B(color, 0, -32, 0, 0, 5, 1, 11), TUBE(FLAME, GLOWS, -56, -36, 0, 0, 4))
#define SHELL(color, flags, radius) FIGURE_BITS(TUBE(color, flags, -(radius), radius, 0, 0, radius), POST(color, flags, -(radius), radius, radius))
#define TWO_HANDS .needs_both_hands = true
#define AUTOMATIC .is_automatic = true

// Each begins: key, title, kin, strike, damage, interval, reach, ammunition, magazine, reload, spread, kick.
static const Weapon weapons[] = {
    {0},
    {"Knife", N_("Knife"), "knife dagger tanto", STRIKE_BLOW, 26, 16, 44,
     .bits = FIGURE_BITS(POST(DARK, 0, -8, 10, 3), B(BRASS, METAL, 0, 0, 11, 6, 3, 1), B(STEEL, METAL, 0, 0, 24, 4, 1, 12), T(STEEL, METAL, 0, 0, 36, 3, 1, 3, 45, 0))},
    {"Sword", N_("Sword"), "sword sabre saber katana blade machete axe", STRIKE_BLOW, 45, 32, 62, .shove = 90,
     .bits = FIGURE_BITS(POST(WALNUT, 0, -10, 10, 3), POST(BRASS, METAL, -16, -10, 4), B(BRASS, METAL, 0, 0, 12, 13, 3, 2), B(STEEL, METAL, 0, 0, 48, 4, 1, 34),
                         T(STEEL, METAL, 0, 0, 82, 3, 1, 3, 45, 0))},
    {"Spear", N_("Spear"), "spear pike halberd lance trident staff", STRIKE_BLOW, 38, 40, 96, .shove = 60, TWO_HANDS,
     .bits = FIGURE_BITS(TUBE(WOOD, 0, -40, 96, 0, 2, 2), TUBE(RED, 0, 84, 96, 0, 2, 4), B(STEEL, METAL, 104, 0, 2, 9, 1, 4), T(STEEL, METAL, 113, 0, 2, 3, 1, 3, 45, 0))},
    {"Mallet", N_("Mallet"), "mallet hammer mace club baseballbat crowbar shovel", STRIKE_BLOW, 55, 55, 58, .shove = 380,
     .bits = FIGURE_BITS(POST(WOOD, 0, -12, 52, 3), TUBE(RED, 0, -16, 16, 0, 58, 11), TUBE(BRASS, 0, -20, 20, 0, 58, 9))},
    {"Claws", N_("Claws"), "claw fist zombie", STRIKE_BLOW, 18, 22, 42, AUTOMATIC,
     .bits = FIGURE_BITS(B(OLIVE, 0, 6, 0, 4, 5, 9, 7), T(WHITE, 0, 22, 0, 9, 13, 1, 2, -8, 0), T(WHITE, PAIR, 20, 6, 8, 11, 1, 2, -8, 0),
                         T(WHITE, 0, 39, 0, 8, 6, 1, 1, 30, 0), T(WHITE, PAIR, 35, 6, 7, 6, 1, 1, 30, 0))},

    {"Bow", N_("Bow"), "bow arrow", STRIKE_PROJECTILE, 70, 20, 2500, AMMO_ARROWS, 1, 18, 0, 0.3F, .charge = 45, TWO_HANDS,
     .missile = {2200, 0.6F, .life = 240, ARROW},
     .bits = FIGURE_BITS(B(WALNUT, 0, 2, 0, 4, 3, 2, 12), T(WOOD, 0, -3, 0, 34, 2, 2, 19, -16, 0), T(WOOD, 0, -3, 0, -26, 2, 2, 19, 16, 0),
                         T(WOOD, 0, -13, 0, 58, 1, 2, 9, -38, 0), T(WOOD, 0, -13, 0, -50, 1, 2, 9, 38, 0), B(WHITE, BIT_ROUND, -18, 0, 4, 1, 1, 61),
                         TUBE(SAND, 0, -18, 40, -3, 12, 1), T(STEEL, METAL, 40, -3, 12, 3, 1, 3, 45, 0))},
    {"Crossbow", N_("Crossbow"), "crossbow", STRIKE_PROJECTILE, 75, 20, 3000, AMMO_ARROWS, 1, 85, 0, 1.2F, .zoom = 2, TWO_HANDS,
     .missile = {3200, 0.3F, .life = 180, ARROW},
     .bits = FIGURE_BITS(GRIP(WALNUT), STOCK(WALNUT), B(WOOD, 0, 20, 0, 15, 30, 3, 3), B(STEEL, METAL, 46, 0, 18, 2, 16, 1), B(STEEL, METAL | PAIR, 42, 23, 18, 2, 8, 1),
                         B(WHITE, 0, 36, 0, 19, 1, 30, 1), TUBE(SAND, 0, 8, 56, 0, 20, 1), B(RED, 0, 12, 0, 22, 4, 1, 2))},

    {"Pistol", N_("Pistol"), "pistol derringer handgun bullet", STRIKE_BULLET, 20, 10, 3000, AMMO_LIGHT, 12, 70, 0.5F, 0.9F, .glow = FLAME,
     .bits = FIGURE_BITS(GRIP(DARK), B(GREY, 0, 11, 0, 17, 17, 4, 4), B(DARK, 0, 10, 0, 12, 14, 3, 2), TUBE(STEEL, METAL, 28, 32, 0, 17, 2), SIGHT(25, 22))},
    {"Revolver", N_("Revolver"), "revolver magnum highpower", STRIKE_BULLET, 42, 28, 4000, AMMO_MAGNUM, 6, 120, 0.2F, 3, .shove = 40, .glow = FLAME,
     .bits = FIGURE_BITS(T(WALNUT, 0, -2, 0, 2, 4, 3, 11, 20, 0), B(STEEL, METAL, 6, 0, 16, 11, 2, 6), TUBE(GREY, 0, 3, 15, 0, 16, 6), TUBE(STEEL, METAL, 16, 44, 0, 19, 3),
                         SIGHT(41, 23), T(DARK, 0, -6, 0, 22, 1, 1, 4, -35, 0))},
    {"Flintlock", N_("Flintlock"), "flintlock flintlockpistol musket", STRIKE_BULLET, 80, 20, 2500, AMMO_POWDER, 1, 130, 1.2F, 6, .shove = 160, .glow = WHITE,
     .bits = FIGURE_BITS(T(WALNUT, 0, -3, 0, 3, 4, 3, 12, 30, 0), TUBE(BRASS, METAL, -14, -6, 0, -8, 4), B(WALNUT, 0, 17, 0, 13, 18, 3, 3), TUBE(GREY, METAL, 2, 50, 0, 17, 3),
                         TUBE(BRASS, METAL, 30, 34, 0, 15, 5), T(BRASS, METAL, 0, 0, 22, 2, 1, 5, -25, 0))},

    {"SubmachineGun", N_("Submachine gun"), "submachine smg machinepistol uzi", STRIKE_BULLET, 11, 4, 2000, AMMO_LIGHT, 32, 90, 2.2F, 0.35F, .glow = FLAME, AUTOMATIC,
     .bits = FIGURE_BITS(GRIP(DARK), B(BLUE, 0, 10, 0, 17, 21, 4, 6), B(DARK, 0, 19, 0, -1, 3, 2, 13), TUBE(DARK, 0, 31, 43, 0, 18, 3), SIGHT(28, 24), B(STEEL, METAL, -20, 0, 17, 10, 1, 1),
                         B(STEEL, METAL, -30, 0, 13, 1, 2, 6))},
    {"AssaultRifle", N_("Assault rifle"), "rifle bullpup assault carbine", STRIKE_BULLET, 17, 6, 5000, AMMO_MEDIUM, 30, 115, 1, 0.5F, .glow = FLAME, AUTOMATIC, TWO_HANDS,
     .bits = FIGURE_BITS(GRIP(DARK), STOCK(OLIVE), B(DARK, 0, 8, 0, 17, 19, 4, 5), B(OLIVE, 0, 39, 0, 17, 13, 4, 4), T(GREY, 0, 20, 0, 2, 4, 2, 11, -18, 0),
                         TUBE(GREY, METAL, 52, 72, 0, 18, 2), B(GREY, 0, 6, 0, 24, 10, 1, 2), SIGHT(54, 23))},
    {"SemiAutoRifle", N_("Marksman rifle"), "semiauto marksman lever service battlerifle", STRIKE_BULLET, 34, 17, 7000, AMMO_MEDIUM, 10, 120, 0.15F, 1.6F, .zoom = 2.2F, .glow = FLAME, TWO_HANDS,
     .bits = FIGURE_BITS(GRIP(WOOD), STOCK(WOOD), B(WOOD, 0, 24, 0, 14, 34, 3, 4), TUBE(GREY, METAL, -4, 84, 0, 19, 2), B(DARK, 0, 16, 0, 7, 5, 2, 4), SCOPE(2, 22), SIGHT(80, 22))},
    {"SniperRifle", N_("Sniper rifle"), "sniper antimateriel boltaction railgun", STRIKE_BULLET, 90, 75, 12000, AMMO_HEAVY, 4, 160, 0, 5, .shove = 180, .zoom = 5, .glow = WHITE, TWO_HANDS,
     .bits = FIGURE_BITS(GRIP(DARK), STOCK(SAND), B(SAND, 0, 20, 0, 16, 30, 4, 5), TUBE(DARK, 0, 50, 100, 0, 18, 2), B(GREY, 0, 102, 0, 18, 5, 4, 3), B(DARK, 0, 16, 0, 6, 6, 2, 5),
                         SCOPE(-4, 34), T(GREY, PAIR, 58, 4, 10, 1, 1, 11, -70, 0))},
    {"Minigun", N_("Minigun"), "minigun machinegun gatling lmg", STRIKE_BULLET, 10, 3, 4000, AMMO_MEDIUM, 120, 220, 3, 0.15F, .heat = 6, .glow = ORANGE, AUTOMATIC, TWO_HANDS,
     .bits = FIGURE_BITS(GRIP(DARK), B(BRASS, 0, 10, 0, 14, 17, 9, 9), TUBE(GREY, METAL | PAIR, 26, 82, 4, 18, 2), TUBE(GREY, METAL | PAIR, 26, 82, 4, 10, 2),
                         TUBE(DARK, 0, 44, 48, 0, 14, 9), TUBE(DARK, 0, 72, 76, 0, 14, 9), B(OLIVE, 0, 16, 0, -3, 9, 7, 8))},

    {"PumpShotgun", N_("Pump shotgun"), "shotgun pellet", STRIKE_BULLET, 11, 48, 1100, AMMO_SHELLS, 6, 150, 4, 4, 7, .shove = 22, .glow = FLAME, TWO_HANDS,
     .bits = FIGURE_BITS(GRIP(DARK), STOCK(DARK), B(GREY, 0, 6, 0, 16, 16, 4, 5), TUBE(GREY, METAL, 20, 72, 0, 19, 3), TUBE(DARK, 0, 20, 64, 0, 13, 2), TUBE(ORANGE, 0, 32, 54, 0, 12, 5), SIGHT(69, 23))},
    {"HuntingShotgun", N_("Double barrel"), "huntingshotgun doublebarrel supershotgun", STRIKE_BULLET, 13, 14, 900, AMMO_SHELLS, 2, 110, 5.5F, 5, 7, .shove = 30, .glow = FLAME, TWO_HANDS,
     .bits = FIGURE_BITS(GRIP(WALNUT), STOCK(WALNUT), B(STEEL, METAL, 2, 0, 16, 11, 5, 4), TUBE(GREY, METAL | PAIR, 12, 74, 3, 18, 3), B(WALNUT, 0, 28, 0, 13, 15, 4, 3))},
    {"Blunderbuss", N_("Blunderbuss"), "blunderbuss", STRIKE_BULLET, 17, 20, 600, AMMO_POWDER, 1, 140, 9, 8, 7, .shove = 70, .glow = WHITE, TWO_HANDS,
     .bits = FIGURE_BITS(GRIP(WOOD), STOCK(WOOD), B(WOOD, 0, 14, 0, 13, 24, 4, 3), TUBE(BRASS, METAL, 0, 48, 0, 18, 4), TUBE(BRASS, METAL, 48, 56, 0, 18, 6),
                         TUBE(BRASS, METAL, 56, 62, 0, 18, 9), TUBE(DARK, 0, 59, 63, 0, 18, 7), T(GREY, METAL, -2, 0, 23, 2, 1, 5, -25, 0))},

    {"RayGun", N_("Ray gun"), "raygun laser zapper beam", STRIKE_BULLET, 7, 4, 1200, .heat = 11, .glow = PINK, AUTOMATIC,
     .bits = FIGURE_BITS(GRIP(DARK), TUBE(RED, 0, -8, 16, 0, 18, 7), TUBE(STEEL, METAL, 16, 38, 0, 18, 2), TUBE(PINK, GLOWS, 20, 22, 0, 18, 6), TUBE(PINK, GLOWS, 27, 29, 0, 18, 5),
                         TUBE(PINK, GLOWS, 36, 42, 0, 18, 3), T(BRASS, 0, -2, 0, 26, 7, 1, 3, 20, 0))},
    {"PulseCarbine", N_("Pulse carbine"), "pulse pulsecarbine pulserifle", STRIKE_BULLET, 21, 8, 4000, AMMO_PULSE, 40, 100, 0.4F, 0.3F, .heat = 17, .glow = CYAN, AUTOMATIC, TWO_HANDS,
     .bits = FIGURE_BITS(GRIP(DARK), STOCK(WHITE), B(WHITE, 0, 14, 0, 17, 24, 5, 6), B(CYAN, GLOWS, 16, 0, 17, 14, 6, 1), B(DARK, 0, 50, 0, 22, 13, 3, 1), B(DARK, 0, 50, 0, 12, 13, 3, 1),
                         TUBE(CYAN, GLOWS, 38, 56, 0, 17, 2))},
    {"PlasmaCannon", N_("Plasma cannon"), "plasma", STRIKE_PROJECTILE, 85, 30, 2500, AMMO_PLASMA, 4, 130, 0, 3, .charge = 60, .shove = 260, .glow = LIME, TWO_HANDS,
     .missile = {900, 0, 60, .life = 200, SHELL(LIME, GLOWS, 14)},
     .bits = FIGURE_BITS(GRIP(DARK), TUBE(DARK, 0, -18, 14, 0, 20, 9), TUBE(LIME, GLOWS, 14, 46, 0, 20, 5), TUBE(WHITE, 0, 20, 24, 0, 20, 9), TUBE(WHITE, 0, 32, 36, 0, 20, 9),
                         TUBE(DARK, 0, 44, 56, 0, 20, 10), B(STEEL, METAL | PAIR, 60, 7, 20, 7, 1, 3))},

    {"Grenade", N_("Grenade"), "grenade bomb dynamite", STRIKE_PROJECTILE, 130, 45, 700, AMMO_NONE, 3, .charge = 30, .shove = 520,
     .missile = {800, 1, 130, 0.4F, .life = 140},
     .bits = FIGURE_BITS(B(OLIVE, BIT_ROUND, 6, 0, 12, 8, 8, 8), B(OLIVE, BIT_ROUND, 6, 0, 12, 6, 6, 11), B(BRASS, 0, 6, 0, 25, 3, 3, 3), T(STEEL, METAL, -2, 0, 18, 1, 2, 10, 20, 0))},
    {"GrenadeLauncher", N_("Grenade launcher"), "grenadelauncher impactgrenade mortar", STRIKE_PROJECTILE, 90, 45, 1100, AMMO_EXPLOSIVE, 4, 170, 0.5F, 3.5F, .shove = 420, TWO_HANDS,
     .missile = {1150, 1, 95, .life = 300, SHELL(ORANGE, 0, 7)},
     .bits = FIGURE_BITS(GRIP(DARK), STOCK(SAND), TUBE(DARK, 0, 6, 28, 0, 14, 11), B(SAND, 0, 14, 0, 26, 22, 3, 2), B(SAND, 0, -2, 0, 17, 8, 4, 8), TUBE(GREY, 0, 28, 56, 0, 19, 6),
                         TUBE(ORANGE, 0, 50, 54, 0, 19, 7))},
    {"TwinCannon", N_("Twin cannon"), "cannon", STRIKE_PROJECTILE, 55, 16, 2000, AMMO_EXPLOSIVE, 2, 110, 0.8F, 3, .shove = 340, TWO_HANDS,
     .missile = {1700, 0.5F, 70, .life = 300, SHELL(DARK, 0, 10)},
     .bits = FIGURE_BITS(GRIP(DARK), B(BLUE, 0, 2, 0, 18, 14, 13, 7), TUBE(DARK, PAIR, 14, 58, 7, 18, 6), TUBE(BRASS, METAL | PAIR, 54, 62, 7, 18, 7))},
    {"RocketLauncher", N_("Rocket launcher"), "rocket bazooka launcher", STRIKE_PROJECTILE, 120, 40, 4000, AMMO_EXPLOSIVE, 1, 130, 0, 4, .shove = 600, .glow = FLAME, TWO_HANDS,
     .missile = {1100, 0, 120, .life = 300, ROCKET(RED)},
     .bits = FIGURE_BITS(GRIP(DARK), TUBE(OLIVE, 0, -34, 56, 3, 20, 8), TUBE(DARK, 0, 52, 60, 3, 20, 10), TUBE(DARK, 0, -40, -32, 3, 20, 10), TUBE(RED, 0, 60, 70, 3, 20, 5), B(DARK, 0, 24, -7, 28, 3, 2, 4))},
    {"HomingMissile", N_("Homing missile"), "homing missile guided seeker missilelauncher", STRIKE_PROJECTILE, 100, 40, 5000, AMMO_EXPLOSIVE, 1, 170, 0, 2, .shove = 520, .zoom = 1.8F, .glow = FLAME, TWO_HANDS,
     .missile = {1000, 0, 100, 0, 5000, 480, ROCKET(BLUE)},
     .bits = FIGURE_BITS(GRIP(DARK), B(WHITE, 0, 10, 3, 21, 44, 8, 8), B(BLUE, 0, 44, 3, 21, 5, 9, 9), B(BLUE, 0, -26, 3, 21, 5, 9, 9), TUBE(DARK, 0, 52, 58, 3, 21, 6),
                         B(DARK, 0, 20, -10, 25, 3, 6, 6), B(LIME, GLOWS, 17, -10, 25, 1, 4, 4))},

    {"Syringe", N_("Syringe"), "syringe stim potion medkit heal", STRIKE_HEALING, 50, 45, 0, AMMO_NONE, 2, .glow = LIME,
     .bits = FIGURE_BITS(POST(LIME, GLOWS, 4, 26, 4), POST(WHITE, 0, 26, 30, 5), B(WHITE, 0, 0, 0, 3, 8, 4, 1), POST(WHITE, 0, -12, 2, 2), POST(STEEL, METAL, 30, 44, 1))},
    {"Bandage", N_("Bandage"), "bandage", STRIKE_HEALING, 25, 150, 0, AMMO_NONE, 5, .glow = WHITE,
     .bits = FIGURE_BITS(B(WHITE, BIT_ROUND, 6, 0, 16, 9, 9, 8), B(RED, 0, 6, 0, 16, 10, 2, 5), B(RED, 0, 6, 0, 16, 10, 5, 2), B(WHITE, 0, 16, 8, 16, 9, 1, 7))},
};
// clang-format on

WeaponId weapon_end(void)
{
    return COUNT_OF(weapons);
}

const Weapon *weapon_at(WeaponId weapon)
{
    return weapon && weapon < weapon_end() ? &weapons[weapon] : NULL;
}

const AmmoKind *ammo_kind(Ammo ammo)
{
    return &ammunition[ammo];
}

typedef struct {
    char text[LONGEST_NAME];
} Letters;

static Letters letters_of(const char *name)
{
    Letters letters = {{0}};
    for (size_t size = 0; *name && size + 1 < LONGEST_NAME; name++)
        if (isalpha((unsigned char)*name))
            letters.text[size++] = (char)tolower((unsigned char)*name);
    return letters;
}

WeaponId weapon_nearest(const char *name)
{
    const Letters letters = letters_of(name);
    WeaponId nearest = 0;
    size_t best = 0;
    for (WeaponId id = 1; id < weapon_end() && *name; id++) {
        const size_t by_key = text_longest_word(letters.text, letters_of(weapons[id].key).text),
                     by_kin = text_longest_word(letters.text, weapons[id].kin),
                     score = by_key > by_kin ? by_key : by_kin;
        nearest = score > best ? id : nearest;
        best = score > best ? score : best;
    }
    return nearest;
}

Ammo ammo_nearest(const char *name)
{
    const Letters letters = letters_of(name);
    for (Ammo ammo = AMMO_NONE + 1; ammo < AMMO_COUNT; ammo++)
        if (strstr(letters.text, letters_of(ammunition[ammo].key).text))
            return ammo;
    return text_longest_word(letters.text, "arrow")    ? AMMO_ARROWS
           : text_longest_word(letters.text, "powder") ? AMMO_POWDER
           : text_longest_word(letters.text, "shell")  ? AMMO_SHELLS
                                                       : AMMO_NONE;
}

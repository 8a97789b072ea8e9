#include "world/wardrobe.h"

#include "base/memory.h"
#include "base/words.h"

#include <strings.h>

enum {
    SKIN = DYE_SKIN,
    HAIR = DYE_HAIR,
    HAT = DYE_HAT,
    TOP = DYE_TOP,
    LEGS = DYE_BOTTOM,
    SHOE = DYE_SHOES,
    TRIM = DYE_TRIM
};
enum {
    DARK = 0x20222c,
    WHITE = 0xf8f8f4,
    CHEEK = 0xee8a78,
    STEEL = 0xc4cad4,
    GOLD = 0xffc82e,
    LEATHER = 0x6b3f22,
    NEON = 0x50e8ff
};
enum { TWO = BIT_PAIRED, ROD = BIT_ROUND, TALL = BIT_TALL, GLOW = BIT_GLOWS, METAL = BIT_METAL };

// clang-format off
#define B UPRIGHT_BIT
#define T TIPPED_BIT
#define GARMENT(key, title, ...) {key, title, FIGURE_BITS(__VA_ARGS__)}
#define NOTHING {"none", N_("None"), (const FigureBit[]){{0}}}

// The head is a block of 23 x 25 x 22 either way from a height of 25.
#define EYES B(HEAD, DARK, TWO, 23, 11, 29, 1, 3, 5), B(HEAD, WHITE, TWO, 24, 11, 31, 1, 1, 1)
#define CHEEKS B(HEAD, CHEEK, TWO, 23, 18, 19, 1, 3, 2)
#define SMILE B(HEAD, DARK, 0, 23, 0, 12, 1, 6, 1), B(HEAD, DARK, TWO, 23, 7, 14, 1, 2, 1)
static const Garment faces[] = {
    GARMENT("smile", N_("Smile"), EYES, CHEEKS, SMILE),
    GARMENT("grin", N_("Grin"), EYES, B(HEAD, DARK, 0, 23, 0, 13, 1, 10, 4), B(HEAD, WHITE, 0, 24, 0, 15, 1, 8, 1)),
    GARMENT("calm", N_("Calm"), EYES, B(HEAD, DARK, 0, 23, 0, 13, 1, 6, 1)),
    GARMENT("wink", N_("Wink"), B(HEAD, DARK, 0, 23, 11, 29, 1, 3, 5), B(HEAD, DARK, 0, 23, -11, 28, 1, 5, 1), CHEEKS, SMILE),
    GARMENT("surprised", N_("Surprised"), EYES, B(HEAD, HAIR, TWO, 23, 11, 39, 1, 5, 1), T(HEAD, DARK, ROD, 23, 0, 12, 5, 4, 1, 90, 0)),
    GARMENT("stern", N_("Stern"), EYES, T(HEAD, DARK, TWO, 24, 11, 36, 1, 7, 2, 0, 18), B(HEAD, DARK, 0, 23, 0, 13, 1, 5, 1), B(HEAD, DARK, TWO, 23, 6, 11, 1, 2, 1)),
    GARMENT("sleepy", N_("Sleepy"), B(HEAD, DARK, TWO, 23, 11, 27, 1, 5, 1), CHEEKS, B(HEAD, DARK, 0, 23, 0, 12, 1, 2, 2)),
    GARMENT("lashes", N_("Lashes"), EYES, T(HEAD, DARK, TWO, 23, 16, 34, 1, 3, 1, 0, 30), CHEEKS, B(HEAD, 0xc8384c, 0, 23, 0, 12, 1, 5, 2)),
    GARMENT("freckles", N_("Freckles"), EYES, SMILE, B(HEAD, 0xb06840, TWO, 23, 14, 20, 1, 1, 1), B(HEAD, 0xb06840, TWO, 23, 19, 21, 1, 1, 1), B(HEAD, 0xb06840, TWO, 23, 17, 17, 1, 1, 1)),
    GARMENT("robot", N_("Robot"), B(HEAD, DARK, 0, 23, 0, 29, 1, 20, 7), B(HEAD, NEON, TWO | GLOW, 24, 10, 29, 1, 4, 3), B(HEAD, STEEL, METAL, 23, 0, 12, 1, 10, 3)),
};

#define NAPE B(HEAD, HAIR, 0, -15, 0, 32, 10, 26, 15)
#define CROWN B(HEAD, HAIR, TALL, 0, 0, 47, 26, 27, 5)
static const Garment hairs[] = {
    GARMENT("short", N_("Short"), NAPE, CROWN),
    NOTHING,
    GARMENT("long", N_("Long"), CROWN, B(HEAD, HAIR, 0, -22, 0, 16, 6, 28, 30), B(HEAD, HAIR, TWO, -4, 27, 24, 14, 3, 22)),
    GARMENT("bob", N_("Bob"), CROWN, B(HEAD, HAIR, 0, -6, 0, 28, 21, 29, 18), B(HEAD, HAIR, 0, 23, 0, 42, 2, 26, 4)),
    GARMENT("ponytail", N_("Ponytail"), NAPE, CROWN, B(HEAD, TRIM, 0, -28, 0, 36, 3, 5, 5), T(HEAD, HAIR, ROD, -36, 0, 20, 7, 7, 20, 18, 0)),
    GARMENT("twin_tails", N_("Twin tails"), NAPE, CROWN, B(HEAD, TRIM, TWO, -10, 28, 38, 5, 3, 5), T(HEAD, HAIR, TWO | ROD, -10, 37, 22, 7, 7, 19, 0, 15)),
    GARMENT("bun", N_("Bun"), NAPE, CROWN, B(HEAD, TRIM, ROD | TALL, -8, 0, 53, 9, 9, 2), B(HEAD, HAIR, ROD | TALL, -8, 0, 62, 12, 12, 7)),
    GARMENT("mohawk", N_("Mohawk"), B(HEAD, HAIR, TALL, 0, 0, 55, 24, 4, 10), B(HEAD, HAIR, 0, -27, 0, 34, 5, 4, 13)),
    GARMENT("curls", N_("Curls"), NAPE, B(HEAD, HAIR, ROD | TALL, -4, 0, 53, 36, 37, 12), B(HEAD, HAIR, ROD | TALL, -4, 0, 68, 27, 28, 4), B(HEAD, HAIR, ROD, -14, 0, 32, 22, 33, 11)),
    GARMENT("spikes", N_("Spikes"), NAPE, CROWN, T(HEAD, HAIR, TALL, 14, 0, 53, 8, 6, 8, 45, 0), T(HEAD, HAIR, TALL | TWO, 0, 15, 53, 8, 6, 8, 45, 0), T(HEAD, HAIR, TALL, -14, 0, 53, 8, 6, 8, 45, 0)),
};

// Those before "none" cover the top of the head.
static const Garment hats[] = {
    GARMENT("brick", N_("Brick"), B(HEAD, HAT, 0, 5, 0, 46, 33, 29, 2), B(HEAD, HAT, 0, 0, 0, 55, 25, 26, 7), B(HEAD, HAT, TWO | ROD, 12, 13, 65, 8, 8, 3), B(HEAD, HAT, TWO | ROD, -12, 13, 65, 8, 8, 3)),
    GARMENT("cap", N_("Cap"), B(HEAD, HAT, 0, 0, 0, 50, 26, 27, 8), B(HEAD, TRIM, 0, 36, 0, 44, 12, 23, 2), B(HEAD, TRIM, ROD, 0, 0, 59, 4, 4, 2)),
    GARMENT("top_hat", N_("Top hat"), B(HEAD, HAT, ROD, 0, 0, 48, 39, 39, 2), B(HEAD, HAT, ROD, 0, 0, 68, 24, 24, 19), B(HEAD, TRIM, ROD, 0, 0, 54, 25, 25, 4)),
    GARMENT("beanie", N_("Beanie"), B(HEAD, TRIM, 0, 0, 0, 45, 27, 28, 5), B(HEAD, HAT, 0, 0, 0, 55, 23, 24, 6), B(HEAD, WHITE, ROD, 0, 0, 66, 8, 8, 6)),
    GARMENT("ranger", N_("Ranger"), B(HEAD, HAT, ROD, 0, 0, 48, 48, 40, 2), T(HEAD, HAT, TWO, 0, 42, 52, 22, 8, 2, 0, 35), B(HEAD, HAT, ROD, 0, 0, 59, 25, 23, 10), B(HEAD, TRIM, ROD, 0, 0, 53, 26, 24, 3)),
    GARMENT("helmet", N_("Helmet"), B(HEAD, STEEL, METAL, 0, 0, 47, 27, 29, 8), B(HEAD, STEEL, METAL, -8, 0, 24, 20, 30, 17), B(HEAD, STEEL, METAL, 26, 0, 32, 2, 3, 9), B(HEAD, HAT, 0, -4, 0, 63, 22, 3, 8)),
    GARMENT("wizard", N_("Wizard"), B(HEAD, HAT, ROD, 0, 0, 48, 44, 44, 2), B(HEAD, TRIM, ROD, 0, 0, 53, 27, 27, 3), B(HEAD, HAT, ROD, 0, 0, 60, 24, 24, 7), B(HEAD, HAT, ROD, -2, 0, 73, 16, 16, 7), T(HEAD, HAT, ROD, -7, 0, 87, 8, 8, 10, -20, 0)),
    GARMENT("chef", N_("Chef"), B(HEAD, WHITE, ROD, 0, 0, 56, 25, 25, 10), B(HEAD, WHITE, ROD, 0, 0, 73, 33, 33, 8), B(HEAD, HAT, ROD, 0, 0, 49, 26, 26, 3)),
    GARMENT("viking", N_("Horns"), B(HEAD, STEEL, METAL, 0, 0, 50, 26, 27, 8), B(HEAD, HAT, 0, 0, 0, 43, 27, 28, 3), T(HEAD, WHITE, TWO | ROD, 0, 34, 53, 6, 6, 10, 0, -70), T(HEAD, WHITE, TWO | ROD, 0, 44, 65, 4, 4, 11, 0, -10)),
    NOTHING,
    GARMENT("crown", N_("Crown"), B(HEAD, GOLD, ROD | METAL, 0, 0, 53, 22, 22, 6), T(HEAD, GOLD, METAL, 19, 0, 60, 2, 6, 6, 0, 45), T(HEAD, GOLD, METAL, -19, 0, 60, 2, 6, 6, 0, 45), T(HEAD, GOLD, METAL | TWO, 0, 19, 60, 6, 2, 6, 45, 0), B(HEAD, TRIM, 0, 22, 0, 56, 2, 3, 2)),
    GARMENT("cat_ears", N_("Cat ears"), T(HEAD, HAT, TWO, 4, 15, 51, 3, 10, 10, 0, 45), T(HEAD, CHEEK, TWO, 6, 15, 52, 2, 6, 6, 0, 45)),
    GARMENT("headphones", N_("Headphones"), B(HEAD, DARK, 0, 0, 0, 53, 5, 31, 2), B(HEAD, DARK, TWO, 0, 30, 42, 5, 2, 12), T(HEAD, HAT, TWO | ROD, 0, 31, 25, 12, 12, 5, 0, 90)),
};

static const Garment extras[] = {
    NOTHING,
    GARMENT("glasses", N_("Glasses"), B(HEAD, TRIM, 0, 25, 0, 36, 1, 26, 1), B(HEAD, TRIM, TWO, 25, 11, 22, 1, 8, 1), B(HEAD, TRIM, TWO, 25, 4, 29, 1, 1, 7), B(HEAD, TRIM, TWO, 25, 18, 29, 1, 1, 7), B(HEAD, TRIM, TWO, 12, 26, 36, 13, 1, 1)),
    GARMENT("shades", N_("Shades"), B(HEAD, DARK, TWO, 25, 11, 29, 1, 9, 6), B(HEAD, DARK, 0, 25, 0, 34, 1, 26, 2), B(HEAD, DARK, TWO, 12, 26, 34, 13, 1, 2)),
    GARMENT("eyepatch", N_("Eyepatch"), B(HEAD, DARK, 0, 25, 11, 28, 1, 7, 7), B(HEAD, DARK, 0, 0, 0, 37, 25, 27, 1)),
    GARMENT("moustache", N_("Moustache"), T(HEAD, HAIR, TWO, 25, 7, 18, 2, 8, 2, 0, -14)),
    GARMENT("beard", N_("Beard"), B(HEAD, HAIR, 0, 18, 0, 3, 9, 22, 6), B(HEAD, HAIR, TWO, 16, 20, 14, 10, 6, 7), B(HEAD, HAIR, 0, 23, 0, -7, 4, 13, 5), B(HEAD, HAIR, 0, 25, 0, 19, 2, 15, 2)),
    GARMENT("scarf", N_("Scarf"), B(BODY, TRIM, 0, 0, 0, 60, 22, 24, 5), B(BODY, TRIM, 0, 21, 11, 43, 2, 6, 13)),
    GARMENT("snout", N_("Snout"), B(HEAD, SKIN, 0, 29, 0, 17, 7, 10, 6), B(HEAD, DARK, 0, 36, 0, 21, 2, 4, 3)),
};

// The trunk is 17 x 27 either way, and reaches from the hips to a height of 60.
#define SHIRT B(BODY, TOP, 0, 0, 0, 38, 17, 27, 22)
#define SHORT_SLEEVES B(ARM, TOP, 0, 0, 0, -10, 10, 8, 17)
#define LONG_SLEEVES B(ARM, TOP, 0, 0, 0, -17, 10, 8, 24)
static const Garment tops[] = {
    GARMENT("overalls", N_("Overalls"), SHIRT, SHORT_SLEEVES, B(BODY, LEGS, 0, 0, 0, 22, 18, 28, 4), B(BODY, LEGS, 0, 0, 0, 33, 18, 17, 8), B(BODY, LEGS, TWO, 0, 13, 51, 18, 4, 10), B(BODY, GOLD, TWO, 18, 13, 39, 1, 3, 3)),
    GARMENT("t_shirt", N_("T-shirt"), SHIRT, SHORT_SLEEVES, B(BODY, TRIM, 0, 17, 0, 38, 1, 11, 6), B(BODY, TRIM, TWO, 17, 5, 46, 1, 3, 2)),
    GARMENT("stripes", N_("Stripes"), SHIRT, LONG_SLEEVES, B(BODY, TRIM, 0, 0, 0, 26, 18, 28, 3), B(BODY, TRIM, 0, 0, 0, 38, 18, 28, 3), B(BODY, TRIM, 0, 0, 0, 50, 18, 28, 3), B(ARM, TRIM, 0, 0, 0, -10, 11, 9, 3), B(ARM, TRIM, 0, 0, 0, -26, 11, 9, 3)),
    GARMENT("hoodie", N_("Hoodie"), SHIRT, LONG_SLEEVES, B(BODY, TOP, 0, -17, 0, 58, 12, 22, 8), B(BODY, TOP, 0, 18, 0, 27, 2, 15, 6), B(BODY, WHITE, TWO, 17, 6, 51, 1, 1, 8)),
    GARMENT("suit", N_("Suit"), SHIRT, LONG_SLEEVES, B(BODY, WHITE, 0, 17, 0, 48, 1, 8, 12), B(BODY, TRIM, 0, 18, 0, 46, 1, 3, 13), T(BODY, TOP, TWO, 18, 9, 47, 1, 3, 14, 0, -14), B(ARM, WHITE, 0, 0, 0, -41, 9, 7, 2)),
    GARMENT("vest", N_("Safety vest"), SHIRT, LONG_SLEEVES, B(BODY, TRIM, TWO, 0, 16, 40, 19, 12, 21), B(BODY, STEEL, TWO | METAL, 0, 17, 32, 20, 12, 3)),
    GARMENT("apron", N_("Apron"), SHIRT, SHORT_SLEEVES, B(BODY, WHITE, 0, 20, 0, 10, 1, 22, 20), B(BODY, WHITE, 0, 18, 0, 40, 2, 14, 11), B(BODY, WHITE, TWO, 0, 11, 55, 18, 2, 6), B(BODY, TRIM, 0, 21, 0, 12, 1, 9, 6)),
    GARMENT("armour", N_("Armour"), SHIRT, LONG_SLEEVES, B(BODY, STEEL, METAL, 0, 0, 42, 20, 26, 19), B(ARM, STEEL, METAL, 0, 2, 1, 13, 11, 9), B(ARM, STEEL, METAL, 0, 0, -35, 11, 9, 7), T(BODY, TRIM, 0, 20, 0, 43, 1, 8, 8, 0, 45)),
    GARMENT("tank_top", N_("Tank top"), B(BODY, TOP, 0, 0, 0, 33, 17, 27, 17), B(BODY, SKIN, 0, 0, 0, 55, 16, 26, 5), B(BODY, TOP, TWO, 0, 16, 55, 17, 4, 6)),
};

#define HIPS B(BODY, LEGS, 0, 0, 0, 8, 18, 28, 10)
#define BELT B(BODY, SHOE, 0, 0, 0, 14, 19, 29, 4), B(BODY, STEEL, 0, 19, 0, 14, 1, 6, 5)
#define TROUSERS B(LEG, LEGS, 0, 0, 0, -20, 14, 12, 26)
static const Garment bottoms[] = {
    GARMENT("trousers", N_("Trousers"), HIPS, BELT, TROUSERS),
    GARMENT("shorts", N_("Shorts"), HIPS, B(LEG, LEGS, 0, 0, 0, -8, 15, 13, 14), B(LEG, WHITE, 0, 0, 0, -42, 12, 10, 4)),
    GARMENT("skirt", N_("Skirt"), HIPS, B(BODY, LEGS, 0, 0, 0, -4, 22, 32, 9), B(BODY, LEGS, 0, 0, 0, -16, 26, 36, 4), B(BODY, TRIM, 0, 0, 0, -21, 27, 37, 2)),
    GARMENT("boots", N_("Tall boots"), HIPS, BELT, TROUSERS, B(LEG, SHOE, 0, 0, 0, -37, 15, 13, 11), B(LEG, TRIM, 0, 0, 0, -25, 16, 14, 2)),
    GARMENT("cargo", N_("Cargo"), HIPS, BELT, TROUSERS, B(LEG, LEGS, 0, 0, 13, -18, 8, 3, 8), B(LEG, DARK, 0, 15, 0, -28, 2, 8, 6)),
};

static const Garment backs[] = {
    GARMENT("pouch", N_("Pouch"), B(BODY, LEATHER, 0, -21, 15, 8, 3, 8, 9)),
    NOTHING,
    GARMENT("backpack", N_("Backpack"), B(BODY, TRIM, 0, -28, 0, 36, 11, 20, 20), B(BODY, LEATHER, 0, -41, 0, 28, 3, 13, 9), B(BODY, LEATHER, TWO, 0, 19, 46, 21, 3, 16)),
    GARMENT("cape", N_("Cape"), T(BODY, TRIM, 0, -30, 0, 14, 2, 30, 48, 12, 0), B(BODY, TRIM, 0, 0, 0, 60, 21, 22, 2), B(BODY, GOLD, METAL, 21, 0, 58, 1, 4, 4)),
    GARMENT("wings", N_("Wings"), T(BODY, TRIM, TWO, -23, 38, 60, 2, 36, 8, 0, 28), T(BODY, WHITE, TWO, -24, 34, 45, 2, 30, 7, 0, 10), T(BODY, WHITE, TWO, -23, 27, 32, 2, 22, 6, 0, -10)),
    GARMENT("jetpack", N_("Jetpack"), B(BODY, STEEL, TWO | ROD | METAL, -30, 12, 36, 11, 11, 20), B(BODY, TRIM, TWO | ROD, -30, 12, 59, 8, 8, 3), B(BODY, DARK, TWO | ROD, -30, 12, 12, 8, 8, 4), B(BODY, NEON, TWO | ROD | GLOW, -30, 12, 6, 5, 5, 2)),
    GARMENT("tail", N_("Tail"), T(BODY, HAIR, ROD, -32, 0, 8, 6, 6, 16, -70, 0), T(BODY, HAIR, ROD, -50, 0, 24, 9, 9, 14, -25, 0), T(BODY, WHITE, ROD, -58, 0, 41, 6, 6, 5, -25, 0)),
    GARMENT("shield", N_("Shield"), T(BODY, STEEL, ROD | METAL, -23, 0, 34, 30, 30, 2, 90, 0), T(BODY, TRIM, ROD, -24, 0, 34, 26, 26, 3, 90, 0), T(BODY, GOLD, ROD | METAL, -27, 0, 34, 8, 8, 3, 90, 0)),
    GARMENT("key", N_("Wind-up key"), T(BODY, GOLD, ROD | METAL, -30, 0, 38, 4, 4, 14, 90, 0), T(BODY, GOLD, ROD | METAL, -50, 0, 50, 12, 12, 2, 0, 90), T(BODY, GOLD, ROD | METAL, -50, 0, 26, 12, 12, 2, 0, 90)),
};

static const FigureBit *const bare = FIGURE_BITS(
    B(HEAD, SKIN, ROD, 0, 0, 0, 11, 11, 4), B(HEAD, SKIN, 0, 0, 0, 25, 23, 25, 22), B(HEAD, SKIN, TWO, 0, 26, 23, 4, 2, 5),
    B(ARM, SKIN, 0, 0, 0, -18, 7, 6, 24), B(ARM, SKIN, 0, 0, 0, -48, 9, 7, 7),
    B(LEG, SKIN, 0, 0, 0, -22, 11, 9, 25), B(LEG, SHOE, 0, 4, 0, -53, 19, 13, 7));

#define RACK(list) {list, (int)COUNT_OF(list)}
static const struct {
    const Garment *garments;
    int count;
} racks[WORN_COUNT] = {RACK(faces), RACK(hairs), RACK(hats), RACK(extras), RACK(tops), RACK(bottoms), RACK(backs)};
// clang-format on

const FigureBit *figure_bare(void)
{
    return bare;
}

int garment_count(Worn worn)
{
    return racks[worn].count;
}

const Garment *garment_at(Worn worn, int index)
{
    return &racks[worn].garments[index];
}

int garment_find(Worn worn, const char *key)
{
    for (int i = 0; i < racks[worn].count; i++)
        if (strcasecmp(racks[worn].garments[i].key, key) == 0)
            return i;
    return -1;
}

bool outfit_has_hat(const Outfit *outfit)
{
    return outfit->garments[WORN_HAT] < garment_find(WORN_HAT, "none");
}

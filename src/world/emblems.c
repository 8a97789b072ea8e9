#include "world/emblems.h"

#include "base/memory.h"
#include "world/weapons.h"

#include <string.h>
#include <strings.h>

enum { GOLD = 0xf0b820, RED = 0xe03030, DARK = 0x202838, PALE = 0xe8ecf4 };

// clang-format off
#define BAR(color, x, z, half_x, half_z, pitch) TIPPED_BIT(HAND, color, 0, x, 0, z, half_x, 1, half_z, pitch, 0)
#define DISC(color, x, z, radius) TIPPED_BIT(HAND, color, BIT_ROUND, x, 0, z, radius, radius, radius, 0, 90)

static const struct {
    const char *name;
    const FigureBit *bits;
} emblems[] = {
    {"heart", FIGURE_BITS(DISC(RED, -7, 7, 10), DISC(RED, 7, 7, 10), BAR(RED, 0, 0, 10, 10, 45), BAR(RED, 0, -8, 1, 6, 0))},
    {"key", FIGURE_BITS(BAR(GOLD, 6, 0, 12, 2, 0), BAR(GOLD, 16, -5, 2, 4, 0), BAR(GOLD, 9, -4, 2, 3, 0), DISC(GOLD, -10, 0, 10), DISC(DARK, -11, 0, 4),
                        BAR(GOLD, -10, -11, 1, 1, 0), BAR(GOLD, -10, 11, 1, 1, 0))},
    {"coin", FIGURE_BITS(DISC(GOLD, 0, 0, 16), DISC(0xc88810, 0, 0, 11), BAR(GOLD, 0, 0, 2, 7, 0))},
    {"star", FIGURE_BITS(BAR(GOLD, 0, 0, 11, 11, 0), BAR(GOLD, 0, 0, 11, 11, 45), BAR(GOLD, 0, 0, 1, 15, 0))},
    {"flag", FIGURE_BITS(BAR(PALE, -12, 0, 2, 17, 0), BAR(RED, 2, 8, 12, 8, 0))},
    {"clock", FIGURE_BITS(DISC(PALE, 0, 0, 16), BAR(DARK, 0, 5, 1, 6, 0), BAR(DARK, 4, 0, 5, 1, 0))},
};
// clang-format on

const FigureBit *icon_bits(const char *name)
{
    for (size_t i = 0; i < COUNT_OF(emblems); i++)
        if (strcmp(emblems[i].name, name) == 0)
            return emblems[i].bits;
    for (WeaponId id = 1; id < weapon_end(); id++)
        if (strcasecmp(weapon_at(id)->key, name) == 0)
            return weapon_at(id)->bits;
    return NULL;
}

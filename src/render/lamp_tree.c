#include "render/lamp_tree.h"

#include <immintrin.h>
#include <string.h>

#define WIDE __attribute__((target("avx2,bmi2")))
enum { LANES = 8, MOST_LEVELS = 11, KEY_BITS = 10 };

typedef float Floats __attribute__((vector_size(32), aligned(4)));
typedef int32_t Counts __attribute__((vector_size(32), aligned(4)));

typedef struct {
    Floats x, y, z, radius; // an unused lane is at NaN
} Group;

typedef struct {
    Floats min[3], max[3];
} Node;

struct LampTree {
    uint32_t count, group_count;
    uint32_t *order; // of each lane, in the list
    Group *groups;
    Node *levels[MOST_LEVELS]; // the first has the groups' boxes
    int level_count;
};

// Each item is a key over a lamp's number. Free the result.
WIDE static uint64_t *along_curve(const LampList *lamps)
{
    Bounds bounds = {{{INFINITY, INFINITY, INFINITY}}, {{-INFINITY, -INFINITY, -INFINITY}}};
    for (size_t i = 0; i < lamps->count; i++)
        bounds = (Bounds){vec3_min(bounds.min, lamps->items[i].position),
                          vec3_max(bounds.max, lamps->items[i].position)};
    const Vec3 size = vec3_sub(bounds.max, bounds.min);
    const float scale = ((1 << KEY_BITS) - 1) / float_max(float_max(size.x, size.y), float_max(size.z, 1));
    uint64_t *from = mem_resize(NULL, lamps->count, sizeof *from),
             *to = mem_resize(NULL, lamps->count, sizeof *to);
    uint32_t starts[3][1 << KEY_BITS] = {{0}};
    for (uint32_t i = 0; i < lamps->count; i++) {
        uint32_t key = 0;
        for (int axis = 0; axis < 3; axis++)
            key |=
                _pdep_u32((uint32_t)((lamps->items[i].position.axis[axis] - bounds.min.axis[axis]) * scale),
                          0x09249249U << axis);
        for (int digit = 0; digit < 3; digit++)
            starts[digit][key >> digit * KEY_BITS & ((1 << KEY_BITS) - 1)]++;
        from[i] = (uint64_t)key << 32 | i;
    }
    for (int digit = 0; digit < 3; digit++) {
        for (uint32_t i = 0, sum = 0; i < 1 << KEY_BITS; i++)
            starts[digit][i] = (sum += starts[digit][i]);
        for (size_t i = lamps->count; i-- > 0;)
            to[--starts[digit][from[i] >> (32 + digit * KEY_BITS) & ((1 << KEY_BITS) - 1)]] = from[i];
        uint64_t *const sorted = to;
        to = from;
        from = sorted;
    }
    free(to);
    return from;
}

// These pass over NaN, and give an infinity if all are.
WIDE static inline float least_of(Floats values)
{
    __m256 lanes = _mm256_min_ps(values, _mm256_set1_ps(INFINITY));
    lanes = _mm256_min_ps(lanes, _mm256_permute2f128_ps(lanes, lanes, 1));
    lanes = _mm256_min_ps(lanes, _mm256_permute_ps(lanes, 0x4e));
    return _mm256_min_ps(lanes, _mm256_permute_ps(lanes, 0xb1))[0];
}

WIDE static inline float most_of(Floats values)
{
    return -least_of(-values);
}

WIDE static void add_levels(LampTree *tree)
{
    for (uint32_t count = tree->group_count; count > 1 || !tree->level_count;
         count = (count + LANES - 1) / LANES) {
        const Node *below = tree->level_count ? tree->levels[tree->level_count - 1] : NULL;
        const uint32_t room = count / LANES + 1;
        Node *nodes = tree->levels[tree->level_count++] = mem_resize(NULL, room, sizeof(Node));
        for (uint32_t i = 0; i < room * LANES; i++)
            for (int axis = 0; axis < 3; axis++) {
                float least = INFINITY, most = -INFINITY;
                if (i < count && below) {
                    least = least_of(below[i].min[axis]);
                    most = most_of(below[i].max[axis]);
                } else if (i < count) {
                    const Group *group = &tree->groups[i];
                    const Floats at = axis == 0   ? group->x
                                      : axis == 1 ? group->y
                                                  : group->z,
                                 reach = group->radius + 2; // past rounding
                    least = least_of(at - reach);
                    most = most_of(at + reach);
                }
                nodes[i / LANES].min[axis][i % LANES] = least;
                nodes[i / LANES].max[axis][i % LANES] = most;
            }
    }
}

LampTree *lamp_tree_create(const LampList *lamps)
{
    LampTree *tree = NEW(LampTree);
    tree->count = (uint32_t)lamps->count;
    tree->group_count = (tree->count + LANES - 1) / LANES;
    tree->order = mem_resize(NULL, tree->count, sizeof *tree->order);
    tree->groups = mem_resize(NULL, tree->group_count, sizeof(Group));
    if (tree->group_count)
        memset(&tree->groups[tree->group_count - 1], 0xff, sizeof(Group));
    uint64_t *sorted = along_curve(lamps);
    for (uint32_t i = 0; i < tree->count; i++) {
        const Lamp *lamp = &lamps->items[tree->order[i] = (uint32_t)sorted[i]];
        Group *group = &tree->groups[i / LANES];
        group->x[i % LANES] = lamp->position.x;
        group->y[i % LANES] = lamp->position.y;
        group->z[i % LANES] = lamp->position.z;
        group->radius[i % LANES] = lamp->radius;
    }
    free(sorted);
    add_levels(tree);
    return tree;
}

void lamp_tree_destroy(LampTree *tree)
{
    for (int i = 0; i < tree->level_count; i++)
        free(tree->levels[i]);
    free(tree->groups);
    free(tree->order);
    free(tree);
}

// Through the groups from `first` on whose boxes meet some bounds.
typedef struct {
    const LampTree *tree;
    Bounds bounds;
    uint32_t first, node;
    int level;
    unsigned masks[MOST_LEVELS]; // of the lanes that are left at each level
} Walk;

WIDE static inline void enter(Walk *walk, int level, uint32_t index)
{
    const Node *node = &walk->tree->levels[level][index];
    const Vec3 min = walk->bounds.min, max = walk->bounds.max;
    const Counts meets = (node->min[0] <= max.x) & (node->max[0] >= min.x) & (node->min[1] <= max.y) &
                         (node->max[1] >= min.y) & (node->min[2] <= max.z) & (node->max[2] >= min.z);
    const uint32_t first = walk->first >> 3 * level;
    walk->masks[level] =
        (unsigned)_mm256_movemask_ps((__m256)meets) & (first / LANES == index ? ~0U << first % LANES : ~0U);
    walk->level = level;
    walk->node = index;
}

WIDE static inline bool next_group(Walk *walk, uint32_t *out)
{
    while (walk->level < walk->tree->level_count) {
        unsigned *mask = &walk->masks[walk->level];
        if (!*mask) {
            walk->level++;
            walk->node /= LANES;
            continue;
        }
        *out = walk->node * LANES + (uint32_t)__builtin_ctz(*mask);
        *mask &= *mask - 1;
        if (!walk->level)
            return true;
        enter(walk, walk->level - 1, *out);
    }
    return false;
}

WIDE static inline Counts meeting(const Group *group, float x, float y, float z, float radius)
{
    const Floats dx = group->x - x, dy = group->y - y, dz = group->z - z, reach = group->radius + radius;
    return dx * dx + dy * dy + dz * dz < reach * reach;
}

WIDE void lamp_tree_visit(const LampTree *tree, Vec3 point, void (*visit)(void *context, uint32_t lamp),
                          void *context)
{
    Walk walk = {tree, {point, point}, .first = 0};
    enter(&walk, tree->level_count - 1, 0);
    for (uint32_t group; next_group(&walk, &group);)
        for (unsigned mask = (unsigned)_mm256_movemask_ps(
                 (__m256)meeting(&tree->groups[group], point.x, point.y, point.z, 0));
             mask; mask &= mask - 1)
            visit(context, tree->order[group * LANES + (uint32_t)__builtin_ctz(mask)]);
}

// Each pair of groups is tested once, and counts for both.
WIDE void lamp_tree_count_overlaps(const LampTree *tree, uint32_t *out)
{
    Counts *counts = NEW_ARRAY(Counts, tree->group_count);
    for (uint32_t i = 0; i < tree->group_count; i++) {
        const Group *own = &tree->groups[i];
        Walk walk = {tree, .first = i};
        for (int axis = 0; axis < 3; axis++) {
            walk.bounds.min.axis[axis] = tree->levels[0][i / LANES].min[axis][i % LANES];
            walk.bounds.max.axis[axis] = tree->levels[0][i / LANES].max[axis][i % LANES];
        }
        enter(&walk, tree->level_count - 1, 0);
        Counts mine[LANES] = {{0}};
        for (uint32_t other; next_group(&walk, &other);) {
            Counts theirs = {0};
#pragma GCC unroll 8
            for (int lane = 0; lane < LANES; lane++) {
                const Counts meets = meeting(&tree->groups[other], own->x[lane], own->y[lane], own->z[lane],
                                             own->radius[lane]);
                mine[lane] -= meets;
                theirs -= meets;
            }
            if (other != i)
                counts[other] += theirs;
        }
        __m256i halves[2];
        for (int half = 0; half < 2; half++)
            halves[half] = _mm256_hadd_epi32(
                _mm256_hadd_epi32((__m256i)mine[4 * half], (__m256i)mine[4 * half + 1]),
                _mm256_hadd_epi32((__m256i)mine[4 * half + 2], (__m256i)mine[4 * half + 3]));
        const Counts total = counts[i] + (Counts)_mm256_permute2x128_si256(halves[0], halves[1], 0x20) +
                             (Counts)_mm256_permute2x128_si256(halves[0], halves[1], 0x31);
        for (uint32_t lane = 0; lane < LANES && i * LANES + lane < tree->count; lane++)
            out[tree->order[i * LANES + lane]] = (uint32_t)total[lane] - 1; // not itself
    }
    free(counts);
}

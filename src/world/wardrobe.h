// world/wardrobe.h: the toy figure and all that it can wear, as blocks and rods on its bones. Pure.
#pragma once

#include "base/vector.h"
#include "world/outfit.h"

typedef enum {
    BONE_BODY,
    BONE_HEAD,
    BONE_ARM,
    BONE_LEG,
    BONE_HAND,
    BONE_COUNT
} Bone; // the hand is the right one

// Bits are modelled this many times too large, so that whole numbers give fine detail.
#define FIGURE_MODEL_SCALE 4.0F

enum {
    BIT_PAIRED = 1 << 0, // it has an image on the left, as all of arms and legs have
    BIT_ROUND = 1 << 1,  // about its Z
    BIT_TALL = 1 << 2,   // a hat hides it
    BIT_GLOWS = 1 << 3,
    BIT_METAL = 1 << 4,
};

// The figure faces +X. A bone's origin is at the hips, the neck, the shoulder, the hip, or in the fist.
typedef struct {
    Bone bone;
    uint32_t color; // a Dye, or any larger number as rgb_hex() takes it
    unsigned flags;
    Int3 centre, half; // a list ends with one of no size
    int pitch, roll;   // degrees: its top tips forward, and to the left
} FigureBit;

typedef struct {
    const char *key;   // in files: never renamed
    const char *title; // not yet translated
    const FigureBit *bits;
} Garment;

const FigureBit *figure_bare(void);
// The first of each kind is the usual one. Their numbers travel, so a change needs a new PROTOCOL_VERSION.
int garment_count(Worn worn);
const Garment *garment_at(Worn worn, int index);
int garment_find(Worn worn, const char *key); // in any letter case; -1 when absent
bool outfit_has_hat(const Outfit *outfit);    // that covers the top of the head

// clang-format off
#define FIGURE_BITS(...) (const FigureBit[]){__VA_ARGS__, {0}}
#define TIPPED_BIT(bone, color, flags, x, y, z, half_x, half_y, half_z, pitch, roll) \
    {BONE_##bone, color, flags, {{x, y, z}}, {{half_x, half_y, half_z}}, pitch, roll}
#define UPRIGHT_BIT(...) TIPPED_BIT(__VA_ARGS__, 0, 0)
// clang-format on

// formats/brs_sample.h: a small .brs of any version, spelt out from the format's description without the
// product's writer. It has three bricks; as far as the version can say so:
//   1. a 2x4 at (10, -20, 6), glowing at intensity 7, of its own colour 0x102030, owned by "Zoë", with a lamp
//   2. a round at (-70000, 0, 300), on its side, invisible, of a see-through palette colour, owned by a name
//   in
//      UTF-16, with a gate that has a property of every type
//   3. a public microbrick that stops weapons and physics alone, with such a gate, wired from brick 2
#pragma once

#include "base/bytes.h"

enum { SAMPLE_BRICKS = 3 };
#define SAMPLE_WIDE_NAME "建築家 🧱"
#define SAMPLE_BIG_INTEGER INT64_C(-9007199254740993)

// Zero gives a sound file.
typedef struct {
    int version;
    int layout;               // the documented version that it is laid out as; zero: its own
    int extra_declared;       // bricks that the header counts and the file lacks
    int missing_colors;       // of the palette's two
    bool has_wide_index;      // an index into a short palette still takes a bit
    uint32_t third_owner;     // in place of the public one
    int32_t third_x;          // of brick 3
    uint32_t third_growth;    // added to its half extents
    const char *unknown_type; // of one more property of the gate
} BrsSample;

Buffer brs_sample(BrsSample sample);

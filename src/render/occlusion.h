// render/occlusion.h: leaves out each quad that nearer ones hide, or that falls between the centres of
// pixels. It works on the GPU, and changes no pixel.
//
// The first round draws the quads that showed in the last frame. Every run, and every quad of those that
// pass, is then tested against that depth, and the second round draws what shows and was left out. So nothing
// is ever a frame late.
#pragma once

#include "render/programs.h"
#include "render/quad_draws.h"

typedef struct {
    GLuint draws, indices;
    size_t index_bytes, most_index_bytes;
    GLuint memory;                        // a count of quads, then which quads showed last
    GLuint tally;                         // a copy of that count which can be read without waiting
    const volatile uint32_t *quads_drawn; // the tally's bytes, of the last frame that the GPU has finished
    GLuint pyramid;
    int width, height, levels;
} Occlusion;

Occlusion occlusion_create(void);
void occlusion_destroy(Occlusion *occlusion);

// Both take draws that were listed without joining, and give what to submit. See-through quads wait for the
// second round. The first returns false if there are too many quads to handle.
bool occlusion_first_round(Occlusion *occlusion, const GLuint *programs, const QuadDraws *draws,
                           Commands *out);
Commands occlusion_second_round(Occlusion *occlusion, const GLuint *programs, const QuadDraws *draws,
                                GLuint depth);

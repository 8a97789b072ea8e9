#include "render/sky_textures.h"

#include "base/hash.h"
#include "base/memory.h"
#include "render/bindings.h"
#include "render/shades.h"

enum { PATTERN_SIZE = 256, BILLOW_SIZE = 64 };

// From 0 to 1. It repeats with `cells` to a side, and `at` is in those.
static float smooth_noise(Vec3 at, int cells, int dimensions)
{
    float sum = 0;
    for (int corner = 0; corner < 1 << dimensions; corner++) {
        uint64_t key = (uint64_t)cells;
        float weight = 1;
        for (int axis = 0; axis < dimensions; axis++) {
            const int far = corner >> axis & 1, cell = (int)at.axis[axis];
            const float share = shade_step(0, 1, at.axis[axis] - (float)cell);
            key = key << 8 | (uint64_t)((cell + far) % cells);
            weight *= far ? share : 1 - share;
        }
        sum += weight * (float)(hash_u64(key) >> 40) / (1 << 24);
    }
    return sum;
}

static GLuint noise_texture(int size, int dimensions, int first_cells, int octaves)
{
    const int count = size * size * (dimensions == 3 ? size : 1);
    float *values = NEW_ARRAY(float, (size_t)count);
    for (int i = 0; i < count; i++) {
        const Vec3 at =
            vec3_scale(vec3_of(int3(i % size, i / size % size, i / size / size)), 1 / (float)size);
        values[i] = 0.5F;
        for (int octave = 0; octave < octaves; octave++)
            values[i] += (smooth_noise(vec3_scale(at, (float)(first_cells << octave)), first_cells << octave,
                                       dimensions) -
                          0.5F) *
                         0.55F * powf(dimensions == 3 ? 0.65F : 0.52F, (float)octave);
    }
    GLuint texture;
    glCreateTextures(dimensions == 3 ? GL_TEXTURE_3D : GL_TEXTURE_2D, 1, &texture);
    glTextureParameteri(texture, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    if (dimensions == 3) {
        glTextureStorage3D(texture, 1, GL_R16, size, size, size);
        glTextureSubImage3D(texture, 0, 0, 0, 0, size, size, size, GL_RED, GL_FLOAT, values);
    } else {
        glTextureStorage2D(texture, 1, GL_R16, size, size);
        glTextureSubImage2D(texture, 0, 0, 0, size, size, GL_RED, GL_FLOAT, values);
    }
    free(values);
    return texture;
}

void sky_textures_bind(SkyTextures *textures, const Environment *environment, bool with_billows)
{
    // While time passes, a few seconds of it go by between two tables.
    Environment stepped = *environment;
    stepped.time = roundf(stepped.time * 500) / 500;
    if (!textures->table || !environments_equal(&stepped, &textures->sky.environment)) {
        textures->table = textures->table
                              ? textures->table
                              : gl_texture_create(GL_RGBA32F, SKY_TABLE_SIZE, SKY_TABLE_SIZE, GL_LINEAR);
        sky_make(&textures->sky, &stepped);
        glTextureSubImage2D(textures->table, 0, 0, 0, SKY_TABLE_SIZE, SKY_TABLE_SIZE, GL_RGB, GL_FLOAT,
                            textures->sky.table);
    }
    textures->pattern = textures->pattern ? textures->pattern : noise_texture(PATTERN_SIZE, 2, 9, 5);
    if (with_billows && !textures->billows)
        textures->billows = noise_texture(BILLOW_SIZE, 3, 4, 4);
    glBindTextureUnit(UNIT_SKY, textures->table);
    glBindTextureUnit(UNIT_CLOUD_PATTERN, textures->pattern);
    glBindTextureUnit(UNIT_BILLOWS, textures->billows);
}

void sky_textures_destroy(SkyTextures *textures)
{
    glDeleteTextures(3, (GLuint[]){textures->table, textures->pattern, textures->billows});
}

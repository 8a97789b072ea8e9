#include "render/occlusion.h"

#include "render/bindings.h"

enum { LANES = 8, MEMORY_SLOTS = 1 << 18, GROUP_TEXELS = 8 }; // as in the shaders
enum { MOST_GROUPS_IN_ROW = 65535, MOST_INDEX_BYTES = 1 << 29 };

_Static_assert(RUN_MAX_QUADS <= LANES * 32, "a lane's quads are the bits of one word");

typedef struct {
    DrawCommand rounds[2];
    uint32_t quad_count;
    Bounds bounds;
    uint32_t drawn_first[LANES];
} SievedDraw;

Occlusion occlusion_create(void)
{
    GLint64 most_bytes;
    glGetInteger64v(GL_MAX_SHADER_STORAGE_BLOCK_SIZE, &most_bytes);
    Occlusion occlusion = {.most_index_bytes =
                               most_bytes < MOST_INDEX_BYTES ? (size_t)most_bytes : MOST_INDEX_BYTES};
    glCreateBuffers(1, &occlusion.draws);
    glCreateBuffers(1, &occlusion.indices);
    glCreateBuffers(1, &occlusion.memory);
    glNamedBufferStorage(occlusion.memory, sizeof(uint32_t) * (1 + MEMORY_SLOTS * LANES), NULL, 0);
    glClearNamedBufferData(occlusion.memory, GL_R32UI, GL_RED_INTEGER, GL_UNSIGNED_INT, NULL);

    const GLbitfield always_mapped = GL_MAP_READ_BIT | GL_MAP_PERSISTENT_BIT | GL_MAP_COHERENT_BIT;
    glCreateBuffers(1, &occlusion.tally);
    glNamedBufferStorage(occlusion.tally, sizeof(uint32_t), &(uint32_t){0}, always_mapped);
    occlusion.quads_drawn = glMapNamedBufferRange(occlusion.tally, 0, sizeof(uint32_t), always_mapped);
    return occlusion;
}

void occlusion_destroy(Occlusion *occlusion)
{
    glDeleteBuffers(4, (GLuint[]){occlusion->draws, occlusion->indices, occlusion->memory, occlusion->tally});
    glDeleteTextures(1, &occlusion->pyramid);
}

// Its top level is at most 2 x 2, and its size halves exactly all the way there.
static void resize_pyramid(Occlusion *occlusion, int width, int height)
{
    if (occlusion->width == width && occlusion->height == height)
        return;
    occlusion->width = width;
    occlusion->height = height;
    occlusion->levels = 1;
    while (int_max(width, height) > 2 << occlusion->levels)
        occlusion->levels++;
    const int coarsest = 1 << occlusion->levels;
    glDeleteTextures(1, &occlusion->pyramid);
    glCreateTextures(GL_TEXTURE_2D, 1, &occlusion->pyramid);
    glTextureStorage2D(occlusion->pyramid, occlusion->levels, GL_R32F,
                       int_ceil_div(width, coarsest) * coarsest / 2,
                       int_ceil_div(height, coarsest) * coarsest / 2);
    glTextureParameteri(occlusion->pyramid, GL_TEXTURE_MIN_FILTER, GL_NEAREST_MIPMAP_NEAREST);
}

static void build_pyramid(const Occlusion *occlusion, GLuint program, GLuint depth)
{
    glUseProgram(program);
    for (int level = 0, width = occlusion->width, height = occlusion->height; level < occlusion->levels;
         level++) {
        glBindTextureUnit(UNIT_INPUT, level ? occlusion->pyramid : depth);
        glBindImageTexture(0, occlusion->pyramid, level, GL_FALSE, 0, GL_WRITE_ONLY, GL_R32F);
        glUniform2i(0, width, height);
        glUniform1i(1, level ? level - 1 : 0);
        width = int_ceil_div(width, 2);
        height = int_ceil_div(height, 2);
        glDispatchCompute((GLuint)int_ceil_div(width, GROUP_TEXELS),
                          (GLuint)int_ceil_div(height, GROUP_TEXELS), 1);
        glMemoryBarrier(GL_TEXTURE_FETCH_BARRIER_BIT);
    }
}

// Every draw starts empty, with room for the indices of all its quads.
static void upload_draws(const Occlusion *occlusion, const QuadDraws *draws)
{
    SievedDraw *sieved = mem_resize(NULL, draws->commands.count, sizeof *sieved);
    uint32_t first_index = 0;
    for (size_t i = 0; i < draws->commands.count; i++) {
        DrawCommand command = draws->commands.items[i];
        const uint32_t quad_count = command.index_count / 6;
        command.index_count = 0;
        command.first_index = first_index;
        sieved[i] = (SievedDraw){{command, command}, quad_count, draws->bounds.items[i], {0}};
        first_index += quad_count * 6;
    }
    glNamedBufferData(occlusion->draws, (GLsizeiptr)(draws->commands.count * sizeof *sieved), sieved,
                      GL_STREAM_DRAW);
    free(sieved);
}

static void sieve(const Occlusion *occlusion, GLuint program, const QuadDraws *draws, CommandRange range)
{
    if (!range.count)
        return;
    glUseProgram(program);
    glUniform2ui(1, (GLuint)range.first, (GLuint)range.count);
    glBindBuffersBase(
        GL_SHADER_STORAGE_BUFFER, 0, 4,
        (GLuint[]){occlusion->draws, draws->frames_buffer, occlusion->indices, occlusion->memory});
    const int rows = int_ceil_div((int)range.count, MOST_GROUPS_IN_ROW);
    glDispatchCompute((GLuint)int_ceil_div((int)range.count, rows), (GLuint)rows, 1);
}

static Commands commands_of_round(const Occlusion *occlusion, size_t round)
{
    glMemoryBarrier(GL_COMMAND_BARRIER_BIT | GL_ELEMENT_ARRAY_BARRIER_BIT | GL_SHADER_STORAGE_BARRIER_BIT |
                    GL_BUFFER_UPDATE_BARRIER_BIT);
    return (Commands){occlusion->draws, occlusion->indices, round * sizeof(DrawCommand), sizeof(SievedDraw)};
}

bool occlusion_first_round(Occlusion *occlusion, const GLuint *programs, const QuadDraws *draws,
                           Commands *out)
{
    const size_t needed = draws->quads_listed * 6 * sizeof(uint16_t), most = occlusion->most_index_bytes;
    if (needed > most || draws->commands.count * sizeof(SievedDraw) > most)
        return false;
    if (needed > occlusion->index_bytes) {
        occlusion->index_bytes = needed + needed / 4 < most ? needed + needed / 4 : most;
        glNamedBufferData(occlusion->indices, (GLsizeiptr)occlusion->index_bytes, NULL, GL_DYNAMIC_COPY);
    }
    resize_pyramid(occlusion, draws->view.pixels[0], draws->view.pixels[1]);
    upload_draws(occlusion, draws);
    glClearNamedBufferSubData(occlusion->memory, GL_R32UI, 0, sizeof(uint32_t), GL_RED_INTEGER,
                              GL_UNSIGNED_INT, NULL);
    sieve(occlusion, programs[PROGRAM_FIRST_ROUND], draws,
          (CommandRange){0, draws->ranges[BATCH_SEE_THROUGH][0].first});
    *out = commands_of_round(occlusion, 0);
    return true;
}

Commands occlusion_second_round(Occlusion *occlusion, const GLuint *programs, const QuadDraws *draws,
                                GLuint depth)
{
    build_pyramid(occlusion, programs[PROGRAM_DEPTH_PYRAMID], depth);
    glBindTextureUnit(UNIT_INPUT, occlusion->pyramid);
    const Matrix projection = view_projection(&draws->view);
    for (QuadFormat format = 0; format < QUAD_FORMAT_COUNT; format++) {
        const GLuint program = programs[PROGRAM_SECOND_ROUND_BOX + format];
        glProgramUniformMatrix4fv(program, UNIFORM_PROJECTION, 1, GL_FALSE, projection.at[0]);
        glProgramUniform1i(program, 2, occlusion->levels);
        for (Batch batch = 0; batch < BATCH_COUNT; batch++)
            sieve(occlusion, program, draws, draws->ranges[batch][format]);
    }
    const Commands commands = commands_of_round(occlusion, 1);
    glCopyNamedBufferSubData(occlusion->memory, occlusion->tally, 0, 0, sizeof(uint32_t));
    return commands;
}

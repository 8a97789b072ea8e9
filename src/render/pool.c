#include "render/pool.h"

#include "render/bindings.h"

#include <string.h>

enum { TEXEL_BYTES = 16, FIRST_CAPACITY = 1 << 16, MOST_TEXELS = 1 << 27 };

// Keeps the contents. False if the driver cannot hold that many.
static bool grow(TexelBuffer *texels, uint64_t wanted, uint32_t most)
{
    if (wanted > most)
        return false;
    const uint64_t roomy = wanted + texels->capacity / 6;
    const uint32_t capacity = roomy < most ? (uint32_t)roomy : most;
    GLuint buffer;
    GLint64 size = 0;
    glCreateBuffers(1, &buffer);
    glNamedBufferStorage(buffer, (GLsizeiptr)capacity * TEXEL_BYTES, NULL, GL_DYNAMIC_STORAGE_BIT);
    glGetNamedBufferParameteri64v(buffer, GL_BUFFER_SIZE, &size);
    if (size == 0 || glGetError() == GL_OUT_OF_MEMORY) {
        glDeleteBuffers(1, &buffer);
        return false;
    }
    if (texels->buffer)
        glCopyNamedBufferSubData(texels->buffer, buffer, 0, 0, (GLsizeiptr)texels->capacity * TEXEL_BYTES);
    else
        glCreateTextures(GL_TEXTURE_BUFFER, 1, &texels->texture);
    glTextureBuffer(texels->texture, GL_RGBA32UI, buffer);
    glDeleteBuffers(1, &texels->buffer);
    texels->buffer = buffer;
    texels->capacity = capacity;
    return true;
}

static void remove_gap(Pool *pool, size_t index)
{
    memmove(pool->gaps.items + index, pool->gaps.items + index + 1,
            (--pool->gaps.count - index) * sizeof(Gap));
}

static void add_gap(Pool *pool, Gap gap)
{
    size_t index = 0;
    while (index < pool->gaps.count &&
           pool->gaps.items[index].first + pool->gaps.items[index].count < gap.first)
        index++;
    while (index < pool->gaps.count && pool->gaps.items[index].first <= gap.first + gap.count) {
        const Gap beside = pool->gaps.items[index];
        gap = (Gap){beside.first < gap.first ? beside.first : gap.first, gap.count + beside.count};
        remove_gap(pool, index);
    }
    array_push(&pool->gaps, gap);
    memmove(pool->gaps.items + index + 1, pool->gaps.items + index,
            (pool->gaps.count - 1 - index) * sizeof(Gap));
    pool->gaps.items[index] = gap;
}

static bool make_room(Pool *pool, uint32_t count)
{
    const uint32_t old_capacity = pool->quads.capacity;
    if (!grow(&pool->quads, (uint64_t)old_capacity + count, pool->most_quads))
        return false;
    add_gap(pool, (Gap){old_capacity, pool->quads.capacity - old_capacity});
    return true;
}

static bool take_room(Pool *pool, uint32_t count, uint32_t *first)
{
    for (size_t i = 0; i < pool->gaps.count; i++) {
        Gap *gap = &pool->gaps.items[i];
        if (gap->count < count)
            continue;
        *first = gap->first;
        *gap = (Gap){gap->first + count, gap->count - count};
        if (!gap->count)
            remove_gap(pool, i);
        return true;
    }
    return make_room(pool, count) && take_room(pool, count, first);
}

Pool pool_create(uint64_t most_bytes, const Packs *packs)
{
    GLint most;
    glGetIntegerv(GL_MAX_TEXTURE_BUFFER_SIZE, &most);
    Pool pool = {.models = models_create(packs), .most_texels = (uint32_t)int_min(most, MOST_TEXELS)};
    pool.most_quads =
        most_bytes / TEXEL_BYTES < pool.most_texels ? (uint32_t)(most_bytes / TEXEL_BYTES) : pool.most_texels;
    make_room(&pool, FIRST_CAPACITY);
    grow(&pool.corners, FIRST_CAPACITY, pool.most_texels);
    return pool;
}

void pool_destroy(Pool *pool)
{
    glDeleteBuffers(2, (GLuint[]){pool->quads.buffer, pool->corners.buffer});
    glDeleteTextures(3, (GLuint[]){pool->quads.texture, pool->corners.texture, pool->skins});
    array_free(&pool->gaps);
    models_destroy(pool->models);
}

static uint32_t box_quads_in(const Mesh *mesh)
{
    uint32_t count = 0;
    for (size_t i = 0; i < mesh->runs.count; i++)
        if (mesh->runs.items[i].format == QUAD_BOX)
            count += mesh->runs.items[i].count;
    return count;
}

bool pool_upload(Pool *pool, Mesh *mesh)
{
    if (!pool->most_texels)
        return true;
    if (mesh->quad_count && !take_room(pool, mesh->texel_count, &mesh->pool_first)) {
        mesh_free(mesh);
        return false;
    }
    if (mesh->quad_count)
        glNamedBufferSubData(pool->quads.buffer, (GLintptr)mesh->pool_first * TEXEL_BYTES,
                             (GLsizeiptr)mesh->texel_count * TEXEL_BYTES, mesh->quads);
    free(mesh->quads);
    mesh->quads = NULL;
    pool->texel_count += mesh->quad_count ? mesh->texel_count : 0;
    pool->quad_count += mesh->quad_count;
    pool->box_quad_count += box_quads_in(mesh);
    return true;
}

void pool_release(Pool *pool, Mesh *mesh)
{
    if (mesh->quad_count && pool->most_texels) {
        add_gap(pool, (Gap){mesh->pool_first, mesh->texel_count});
        pool->texel_count -= mesh->texel_count;
        pool->quad_count -= mesh->quad_count;
        pool->box_quad_count -= box_quads_in(mesh);
    }
    mesh_free(mesh);
}

static void send_skins(Pool *pool)
{
    enum { LEVELS = 9, MORE_ROOM = 8, ANISOTROPY = 8 };
    const Skins *skins = models_skins(pool->models);
    const uint32_t count = skins_count(skins);
    if (count == pool->skins_sent)
        return;
    if (count > pool->skin_room) {
        pool->skins_sent = 0;
        pool->skin_room = count + MORE_ROOM;
        glDeleteTextures(1, &pool->skins);
        glCreateTextures(GL_TEXTURE_2D_ARRAY, 1, &pool->skins);
        glTextureStorage3D(pool->skins, LEVELS, GL_RGBA8, SKIN_SIZE, SKIN_SIZE, 2 * (GLsizei)pool->skin_room);
        glTextureParameteri(pool->skins, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
        if (!gl_is_software() && epoxy_has_gl_extension("GL_EXT_texture_filter_anisotropic"))
            glTextureParameterf(pool->skins, GL_TEXTURE_MAX_ANISOTROPY_EXT, ANISOTROPY);
    }
    for (; pool->skins_sent < count; pool->skins_sent++)
        glTextureSubImage3D(pool->skins, 0, 0, 0, 2 * (GLint)pool->skins_sent, SKIN_SIZE, SKIN_SIZE, 2,
                            GL_RGBA, GL_UNSIGNED_BYTE, skins_at(skins, pool->skins_sent + 1)->layers);
    glGenerateTextureMipmap(pool->skins);
}

void pool_bind(Pool *pool)
{
    Buffer corners = {0};
    models_take_corners(pool->models, &corners);
    const uint32_t total = pool->corner_texels + (uint32_t)(corners.count / TEXEL_BYTES);
    // Without room, the shader reads zeros for the new models, and they draw nothing.
    if (corners.count && (total <= pool->corners.capacity || grow(&pool->corners, total, pool->most_texels)))
        glNamedBufferSubData(pool->corners.buffer, (GLintptr)pool->corner_texels * TEXEL_BYTES,
                             (GLsizeiptr)corners.count, corners.items);
    pool->corner_texels = total;
    array_free(&corners);
    send_skins(pool);
    glBindTextureUnit(UNIT_SKINS, pool->skins);
    glBindTextureUnit(UNIT_QUADS, pool->quads.texture);
    glBindTextureUnit(UNIT_CORNERS, pool->corners.texture);
}

uint64_t pool_bytes(const Pool *pool)
{
    return ((uint64_t)pool->quads.capacity + pool->corners.capacity) * TEXEL_BYTES +
           pool->skin_room * sizeof(Skin) * 4 / 3;
}

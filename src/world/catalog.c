#include "world/catalog.h"

#include "base/hash.h"
#include "base/map.h"
#include "base/text.h"
#include "platform/thread.h"
#include "world/parts/modelling.h"
#include "world/uuid.h"

#include <assert.h>
#include <string.h>

enum { PAGE_ROWS = 1024 };
// Of about 100 bytes each. Real worlds need a hundredth of this; past it, further shapes act as their boxes.
enum { MOST_FACES = 1 << 23 };

// Rows lie in pages that never move, which is what lets readers go without the lock.
typedef struct {
    void **pages;
    atomic_uint count;
    uint32_t limit;
    size_t row_size;
    const char *what;
    Map by_hash; // rows whose hashes collide take the following keys
} Table;

typedef struct {
    char *text;
    uint64_t hash;
} NameRow;

struct Catalog {
    atomic_uint references;
    atomic_size_t face_count; // in all geometries made so far
    Mutex *mutex;             // held to add rows
    Table names, kinds, materials, physical_materials, owners;
};

static void table_init(Table *table, size_t row_size, uint32_t limit, const char *what)
{
    table->pages = NEW_ARRAY(void *, limit / PAGE_ROWS + 1);
    table->row_size = row_size;
    table->limit = limit;
    table->what = what;
}

static void table_free(Table *table)
{
    for (uint32_t first = 0; first < table->count; first += PAGE_ROWS)
        free(table->pages[first / PAGE_ROWS]);
    free(table->pages);
    map_free(&table->by_hash);
}

static void *table_row(const Table *table, uint32_t index)
{
    return (char *)table->pages[index / PAGE_ROWS] + index % PAGE_ROWS * table->row_size;
}

typedef struct {
    uint64_t hash;
    const void *row;
    bool (*equal)(const void *a, const void *b);
    void (*adopt)(void *row); // replaces what a new row borrows with copies; may be NULL
} Wanted;

// MAP_NONE when absent; `key` then receives the one to enter it under.
static uint32_t find(const Table *table, Wanted wanted, uint64_t *key)
{
    uint32_t row;
    for (*key = wanted.hash; (row = map_get(&table->by_hash, *key)) != MAP_NONE; ++*key)
        if (wanted.equal(table_row(table, row), wanted.row))
            break;
    return row;
}

static uint32_t look_up(Catalog *catalog, const Table *table, Wanted wanted)
{
    uint64_t key;
    mutex_lock(catalog->mutex);
    const uint32_t row = find(table, wanted, &key);
    mutex_unlock(catalog->mutex);
    return row;
}

static Err find_or_add(Table *table, Wanted wanted, uint32_t *out, Error *error)
{
    uint64_t key;
    if ((*out = find(table, wanted, &key)) != MAP_NONE)
        return ERR_NONE;

    *out = table->count;
    if (*out == table->limit)
        return error_set(error, ERR_LIMIT, "a world holds at most %u %s", table->limit, table->what);
    if (*out % PAGE_ROWS == 0)
        table->pages[*out / PAGE_ROWS] = mem_alloc(PAGE_ROWS, table->row_size);
    memcpy(table_row(table, *out), wanted.row, table->row_size);
    if (wanted.adopt)
        wanted.adopt(table_row(table, *out));
    map_put(&table->by_hash, key, *out);
    table->count++;
    return ERR_NONE;
}

static Err intern(Catalog *catalog, Table *table, Wanted wanted, uint32_t *out, Error *error)
{
    mutex_lock(catalog->mutex);
    const Err result = find_or_add(table, wanted, out, error);
    mutex_unlock(catalog->mutex);
    return result;
}

static bool same_name(const void *a, const void *b)
{
    return strcmp(((const NameRow *)a)->text, ((const NameRow *)b)->text) == 0;
}

static void adopt_name(void *row)
{
    NameRow *name = row;
    name->text = text_copy(name->text);
}

Err catalog_add_name(Catalog *catalog, const char *text, Name *out, Error *error)
{
    if (strlen(text) > LIMIT_NAME_BYTES)
        return error_set(error, ERR_LIMIT, "a name is longer than %d bytes: %.40s...", LIMIT_NAME_BYTES,
                         text);
    const NameRow row = {(char *)text, hash_text(text)};
    return intern(catalog, &catalog->names, (Wanted){row.hash, &row, same_name, adopt_name}, out, error);
}

static bool same_kind(const void *a, const void *b)
{
    const Kind *first = a, *second = b;
    return first->asset == second->asset && first->is_resizable == second->is_resizable &&
           int3_equal(first->half, second->half);
}

static uint64_t kind_hash(const char *asset, Int3 half)
{
    return hash_join(hash_text(asset), int3_key(half));
}

Err catalog_add_kind(Catalog *catalog, const char *asset, const Int3 *half, KindId *out, Error *error)
{
    Kind kind = {
        .half = half ? *half : shape_fixed_size(asset), .is_resizable = half, .shape = shape_find(asset)};
    for (int axis = 0; axis < 3; axis++)
        if (kind.half.axis[axis] < 0 || kind.half.axis[axis] > LIMIT_HALF_EXTENT)
            return error_set(error, ERR_LIMIT, "a brick's half extent is %d, and must be from 0 to %d",
                             kind.half.axis[axis], LIMIT_HALF_EXTENT);
    TRY(catalog_add_name(catalog, asset, &kind.asset, error));
    kind.hash = kind_hash(asset, kind.half);
    const Wanted wanted = {kind.hash, &kind, same_kind, NULL};
    if (asset_is_form(asset) && half && (*out = look_up(catalog, &catalog->kinds, wanted)) != MAP_NONE)
        return ERR_NONE;
    Shape *own = asset_is_form(asset) && half ? form_shape_of_asset(asset, *half) : NULL;
    kind.shape = own ? own : kind.shape;
    kind.is_box = !kind.shape || kind.shape->is_box;
    const Err result = intern(catalog, &catalog->kinds, wanted, out, error);
    if (result || catalog_kind(catalog, *out)->shape != own) // another thread may have been first
        free(own);
    return result;
}

static Name look_up_name(Catalog *catalog, const char *text)
{
    const NameRow row = {(char *)text, hash_text(text)};
    return look_up(catalog, &catalog->names, (Wanted){row.hash, &row, same_name, NULL});
}

bool catalog_has_name(Catalog *catalog, const char *text)
{
    return look_up_name(catalog, text) != MAP_NONE;
}

bool catalog_has_kind(Catalog *catalog, const char *asset, const Int3 *half)
{
    const Kind kind = {.half = half ? *half : shape_fixed_size(asset),
                       .asset = look_up_name(catalog, asset),
                       .is_resizable = half};
    const Wanted wanted = {kind_hash(asset, kind.half), &kind, same_kind, NULL};
    return look_up(catalog, &catalog->kinds, wanted) != MAP_NONE;
}

static bool same_material(const void *a, const void *b)
{
    return *(const Name *)a == *(const Name *)b;
}

static Err add_material(Catalog *catalog, Table *table, const char *text, MaterialId *out, Error *error)
{
    Name name;
    uint32_t row;
    TRY(catalog_add_name(catalog, text, &name, error));
    TRY(intern(catalog, table, (Wanted){name, &name, same_material, NULL}, &row, error));
    *out = (MaterialId)row;
    return ERR_NONE;
}

Err catalog_add_material(Catalog *catalog, const char *name, MaterialId *out, Error *error)
{
    return add_material(catalog, &catalog->materials, name, out, error);
}

Err catalog_add_physical_material(Catalog *catalog, const char *name, MaterialId *out, Error *error)
{
    return add_material(catalog, &catalog->physical_materials, name, out, error);
}

static bool same_owner(const void *a, const void *b)
{
    // Their texts are rows of the name table, so equal ones are the same pointer.
    const Owner *first = a, *second = b;
    return uuid_equal(first->id, second->id) && first->name == second->name &&
           first->display_name == second->display_name;
}

Err catalog_add_owner(Catalog *catalog, Uuid id, const char *name, const char *display_name, OwnerId *out,
                      Error *error)
{
    if (uuid_equal(id, uuid_public()) && strcmp(name, "PUBLIC") == 0)
        display_name = name;
    Name first, second;
    TRY(catalog_add_name(catalog, name, &first, error));
    TRY(catalog_add_name(catalog, display_name, &second, error));
    const Owner owner = {
        .id = id,
        .name = catalog_text(catalog, first),
        .display_name = catalog_text(catalog, second),
        .hash = hash_join(hash_join(hash_bytes(&id, sizeof id), hash_text(name)), hash_text(display_name)),
    };
    uint32_t row;
    TRY(intern(catalog, &catalog->owners, (Wanted){owner.hash, &owner, same_owner, NULL}, &row, error));
    *out = (OwnerId)row;
    return ERR_NONE;
}

static Err add_built_in_rows(Catalog *catalog)
{
    static const char *const materials[MATERIAL_BUILT_IN_COUNT] = {
        [MATERIAL_PLASTIC] = "BMC_Plastic",
        [MATERIAL_GLASS] = "BMC_Glass",
        [MATERIAL_TRANSLUCENT] = "BMC_TranslucentPlastic",
        [MATERIAL_GLOW] = "BMC_Glow",
        [MATERIAL_METALLIC] = "BMC_Metallic",
        [MATERIAL_HOLOGRAM] = "BMC_Hologram",
    };
    Name name;
    MaterialId material;
    OwnerId owner;
    TRY(catalog_add_name(catalog, "", &name, NULL));
    for (size_t i = 0; i < COUNT_OF(materials); i++)
        TRY(catalog_add_material(catalog, materials[i], &material, NULL));
    TRY(catalog_add_physical_material(catalog, "BPMC_Default", &material, NULL));
    return catalog_add_owner(catalog, uuid_public(), "PUBLIC", "PUBLIC", &owner, NULL);
}

Catalog *catalog_create(void)
{
    Catalog *catalog = NEW(Catalog);
    catalog->references = 1;
    catalog->mutex = mutex_create();
    table_init(&catalog->names, sizeof(NameRow), LIMIT_NAMES, "distinct names");
    table_init(&catalog->kinds, sizeof(Kind), LIMIT_KINDS, "distinct brick shapes and sizes");
    table_init(&catalog->materials, sizeof(Name), LIMIT_MATERIALS, "materials");
    table_init(&catalog->physical_materials, sizeof(Name), LIMIT_MATERIALS, "physical materials");
    table_init(&catalog->owners, sizeof(Owner), LIMIT_OWNERS, "owners");
    const Err result = add_built_in_rows(catalog);
    assert(result == ERR_NONE);
    (void)result;
    return catalog;
}

Catalog *catalog_retain(Catalog *catalog)
{
    atomic_fetch_add(&catalog->references, 1);
    return catalog;
}

void catalog_release(Catalog *catalog)
{
    if (!catalog || atomic_fetch_sub(&catalog->references, 1) != 1)
        return;
    for (Name name = 0; name < catalog->names.count; name++)
        free(((NameRow *)table_row(&catalog->names, name))->text);
    for (KindId kind = 0; kind < catalog->kinds.count; kind++) {
        const Kind *row = table_row(&catalog->kinds, kind);
        geometry_destroy(row->geometry);
        if (shape_is_part(row->shape))
            free((Shape *)row->shape);
    }
    table_free(&catalog->names);
    table_free(&catalog->kinds);
    table_free(&catalog->materials);
    table_free(&catalog->physical_materials);
    table_free(&catalog->owners);
    mutex_destroy(catalog->mutex);
    free(catalog);
}

uint32_t catalog_name_count(const Catalog *catalog)
{
    return catalog->names.count;
}

uint32_t catalog_kind_count(const Catalog *catalog)
{
    return catalog->kinds.count;
}

uint32_t catalog_material_count(const Catalog *catalog)
{
    return catalog->materials.count;
}

uint32_t catalog_physical_material_count(const Catalog *catalog)
{
    return catalog->physical_materials.count;
}

uint32_t catalog_owner_count(const Catalog *catalog)
{
    return catalog->owners.count;
}

const char *catalog_text(const Catalog *catalog, Name name)
{
    return ((const NameRow *)table_row(&catalog->names, name))->text;
}

uint64_t catalog_text_hash(const Catalog *catalog, Name name)
{
    return ((const NameRow *)table_row(&catalog->names, name))->hash;
}

const Kind *catalog_kind(const Catalog *catalog, KindId kind)
{
    return table_row(&catalog->kinds, kind);
}

const Geometry *catalog_geometry(const Catalog *catalog, KindId kind)
{
    Kind *row = table_row(&catalog->kinds, kind);
    Geometry *geometry = row->geometry;
    if (geometry)
        return geometry;
    // Two threads may both make it; the first to finish wins.
    Geometry *made = shape_geometry(catalog->face_count < MOST_FACES ? row->shape : NULL, row->half);
    ((Catalog *)catalog)->face_count += made->faces[DETAIL_FULL].count;
    if (atomic_compare_exchange_strong(&row->geometry, &geometry, made))
        return made;
    geometry_destroy(made);
    return geometry;
}

Name catalog_material(const Catalog *catalog, MaterialId material)
{
    return *(const Name *)table_row(&catalog->materials, material);
}

Name catalog_physical_material(const Catalog *catalog, MaterialId material)
{
    return *(const Name *)table_row(&catalog->physical_materials, material);
}

const Owner *catalog_owner(const Catalog *catalog, OwnerId owner)
{
    return table_row(&catalog->owners, owner);
}

Box brick_box(const Catalog *catalog, const Brick *brick)
{
    return box_around(brick->position,
                      orient_extents(brick->orientation, catalog_kind(catalog, brick->kind)->half));
}

Err brick_check(const Catalog *catalog, const Brick *brick, Error *error)
{
    const Traits *traits = &brick->traits;
    if (brick->orientation >= ORIENTATION_COUNT)
        return error_set(error, ERR_INVALID, "a brick's orientation is %u, and must be below 24",
                         brick->orientation);
    if (brick->kind >= catalog->kinds.count)
        return error_set(error, ERR_INVALID, "a brick names a shape that does not exist");
    if (traits->material >= catalog->materials.count ||
        traits->physical_material >= catalog->physical_materials.count)
        return error_set(error, ERR_INVALID, "a brick names a material that does not exist");
    if (traits->owner >= catalog->owners.count || traits->original_owner >= catalog->owners.count)
        return error_set(error, ERR_INVALID, "a brick names an owner that does not exist");
    if (traits->flags & ~BRICK_ALL_FLAGS)
        return error_set(error, ERR_INVALID, "a brick has unknown flags");
    for (int axis = 0; axis < 3; axis++)
        if (brick->position.axis[axis] < -LIMIT_COORDINATE || brick->position.axis[axis] > LIMIT_COORDINATE)
            return error_set(error, ERR_LIMIT, "a brick's coordinate is %d, and the limit is %d either way",
                             brick->position.axis[axis], LIMIT_COORDINATE);
    return ERR_NONE;
}

#include "tools/entities.h"

#include "base/text.h"
#include "base/words.h"
#include "world/shape.h"
#include "world/survey.h"
#include "world/value_path.h"

#include "world/component_types.h"
#include <stdio.h>
#include <string.h>

#define SCALE_STEP 0.125
#define MOST_SCALE 16.0

static const char *type_of(const World *world, const Entity *entity)
{
    return catalog_text(world_catalog(world), entity->type);
}

static Vec3 round_half(const World *world, const Entity *entity)
{
    return vec3_scale(vec3_of(entity_half(type_of(world, entity))), entity_scale(entity));
}

// How far the ray goes to a ball, or to a cylinder along Z. Negative if it misses, or starts inside.
static float distance_to_round(Ray ray, Vec3 half)
{
    const float z = half.x == half.z ? 1 : 0;
    const Vec3 from = vec3(ray.origin.x, ray.origin.y, ray.origin.z * z),
               way = vec3(ray.direction.x, ray.direction.y, ray.direction.z * z);
    const float a = float_max(vec3_dot(way, way), 1e-12F), middle = -vec3_dot(from, way) / a;
    const Vec3 nearest = vec3_add_scaled(from, way, middle);
    const float room = half.x * half.x - vec3_dot(nearest, nearest);
    if (room < 0)
        return -1;
    const float climb = copysignf(float_max(fabsf(ray.direction.z), 1e-9F), ray.direction.z),
                low = (-half.z - ray.origin.z) / climb, high = (half.z - ray.origin.z) / climb;
    const float enters = float_max(middle - sqrtf(room / a), float_min(low, high)),
                leaves = float_min(middle + sqrtf(room / a), float_max(low, high));
    return enters <= leaves ? enters : -1;
}

EntityAim aim_at_entity(const World *world, Ray ray, const Aim *aim)
{
    EntityAim found = {.distance = aim->is_on_something ? aim->distance : TOOL_REACH};
    const Entity *carrier = aim->id ? world_entity(world, aim->grid) : NULL;
    if (carrier && strcmp(type_of(world, carrier), CHIP_ENTITY) != 0)
        found = (EntityAim){carrier->index, false, aim->distance, aim->point};
    for (size_t i = 0; i < world_entity_count(world); i++) {
        const Entity *entity = world_entity_at(world, i);
        const Vec3 half = round_half(world, entity);
        if (half.x == 0)
            continue;
        const Ray own = ray_in_grid(world, entity->index, ray);
        const float distance = distance_to_round(own, half);
        if (distance > 0 && distance < found.distance)
            found = (EntityAim){entity->index, true, distance,
                                vec3_add_scaled(own.origin, own.direction, distance)};
    }
    return found.index ? found : (EntityAim){0};
}

Box entity_box(const World *world, const Entity *entity)
{
    const Grid *grid = world_grid(world, entity->index);
    const Vec3 half = round_half(world, entity);
    return grid && grid_brick_count(grid) ? grid_bounds(grid)
                                          : box_enclosing((Bounds){vec3_scale(half, -1), half});
}

void entity_title(const World *world, const Entity *entity, char out[ENTITY_TITLE_BYTES])
{
    const Grid *grid = world_grid(world, entity->index);
    const Int3 half = entity_half(type_of(world, entity));
    const uint64_t bricks = grid ? grid_brick_count(grid) : 0;
    if (*entity_tag(entity))
        snprintf(out, ENTITY_TITLE_BYTES, "%.100s", entity_tag(entity));
    else if (half.x)
        snprintf(out, ENTITY_TITLE_BYTES, "%s", half.x == half.z ? _("Ball") : _("Wheel"));
    else if (strcmp(type_of(world, entity), CHIP_ENTITY) == 0)
        snprintf(out, ENTITY_TITLE_BYTES, "%s", _("Microchip"));
    else
        snprintf(out, ENTITY_TITLE_BYTES, PLURAL("Grid of %d brick", "Grid of %d bricks", bricks),
                 (int)bricks);
    text_make_printable(out);
}

static int compare_holders(const void *first, const void *second)
{
    const Attachment *a = first, *b = second;
    return a->grid != b->grid ? COMPARE(a->grid, b->grid) : COMPARE(b->entity, a->entity);
}

static void add_branch(const World *world, const AttachmentList *ties, const Map *first_ties, uint32_t root,
                       Map *listed, EntityRows *out)
{
    EntityRows waiting = {0};
    array_push(&waiting, (EntityRow){root, 0});
    while (waiting.count) {
        const EntityRow row = waiting.items[--waiting.count];
        if (map_get(listed, row.index) != MAP_NONE || !world_entity(world, row.index))
            continue;
        map_put(listed, row.index, 0);
        array_push(out, row);
        for (size_t i = map_get(first_ties, row.index); i < ties->count && ties->items[i].grid == row.index;
             i++)
            array_push(&waiting, (EntityRow){ties->items[i].entity, row.depth + 1});
    }
    array_free(&waiting);
}

void entity_tree(const World *world, EntityRows *out)
{
    AttachmentList ties = world_attachments(world);
    array_sort(&ties, compare_holders);
    Map first_ties = {0}, held = {0}, listed = {0};
    for (size_t i = ties.count; i-- > 0;) {
        map_put(&first_ties, ties.items[i].grid, (uint32_t)i);
        if (world_entity(world, ties.items[i].grid))
            map_put(&held, ties.items[i].entity, 0);
    }
    out->count = 0;
    for (int takes_loops = 0; takes_loops < 2; takes_loops++)
        for (size_t i = 0; i < world_entity_count(world); i++)
            if (takes_loops || map_get(&held, world_entity_at(world, i)->index) == MAP_NONE)
                add_branch(world, &ties, &first_ties, world_entity_at(world, i)->index, &listed, out);
    map_free(&first_ties);
    map_free(&held);
    map_free(&listed);
    array_free(&ties);
}

Blob *entity_settings(const World *world, const Entity *entity)
{
    Entity whole = *entity;
    whole.data = component_make(type_of(world, entity), value_of(entity->data));
    if (value_field(value_of(whole.data), "CollisionChannel").kind == VALUE_NONE)
        entity_set_field(world_catalog(world), &whole, "CollisionChannel", value_integer(VALUE_I32, 0));
    return whole.data;
}

void entity_put_settings(const Entity *entity, Blob *settings, Edit *edit)
{
    Entity changed = *entity;
    // Brickadia has no such field, so it is kept only while it says something.
    const Value channel = value_field(value_of(settings), "CollisionChannel");
    changed.data = channel.kind != VALUE_NONE && !value_as_integer(channel)
                       ? value_replace(settings, "CollisionChannel", (Value){0})
                       : blob_retain(settings);
    if (!entity_equal(&changed, entity))
        edit_put_entity(edit, &changed);
    blob_release(changed.data);
}

void entity_repaint(const Entity *entity, Paint paint, Edit *edit)
{
    Entity painted = *entity;
    entity_paint(&painted, paint.color, paint.is_linear);
    if (!entity_equal(&painted, entity))
        edit_put_entity(edit, &painted);
}

Err entity_resize(const World *world, const Entity *entity, int steps, Edit *edit, Error *error)
{
    const double scale = (round(entity_scale(entity) / SCALE_STEP) + steps) * SCALE_STEP;
    if (steps > 0 ? scale > MOST_SCALE : scale < SCALE_STEP)
        return error_set(error, ERR_LIMIT, steps > 0 ? _("it gets no larger") : _("it gets no smaller"));
    Entity resized = *entity;
    resized.data = entity_data_with(world_catalog(world), entity, "Scale", value_real(VALUE_F64, scale));
    edit_put_entity(edit, &resized);
    blob_release(resized.data);
    return ERR_NONE;
}

const char *entity_state_title(const Entity *entity)
{
    return entity->is_frozen ? _("frozen") : entity->is_asleep ? _("asleep") : _("awake");
}

#include "world/cue.h"

#include "base/text.h"
#include "world/fields.h"
#include "world/survey.h"

#include <stdio.h>

Cue cue_of(SoundId sound, Vec3 at)
{
    const float range = sound_at(sound)->range;
    return (Cue){sound_name(sound), .at = at, .volume = 1, .pitch = 1, .inner = range / 12, .range = range};
}

Cue cue_of_fields(Value fields, const char *sound_field)
{
    Cue cue = {.volume = field_number(fields, "VolumeMultiplier", 1, 0, CUE_MOST_VOLUME),
               .pitch = field_number(fields, "PitchMultiplier", 1, CUE_LEAST_PITCH, CUE_MOST_PITCH),
               .inner = field_number(fields, "InnerRadius", 15, 0, CUE_MOST_RANGE),
               .range = field_number(fields, "MaxDistance", 400, 1, CUE_MOST_RANGE),
               .is_flat = !field_flag(fields, "bSpatialization", true)};
    snprintf(cue.sound.text, sizeof cue.sound.text, "%s", field_words(fields, sound_field));
    return cue;
}

static float within(float value, float least, float most)
{
    return value >= least ? float_min(value, most) : least; // also what is not a number
}

void cue_clamp(Cue *cue)
{
    text_make_printable(cue->sound.text);
    cue->volume = within(cue->volume, 0, CUE_MOST_VOLUME);
    cue->pitch = within(cue->pitch, CUE_LEAST_PITCH, CUE_MOST_PITCH);
    cue->inner = within(cue->inner, 0, CUE_MOST_RANGE);
    cue->range = within(cue->range, 0, CUE_MOST_RANGE);
    for (int axis = 0; axis < 3; axis++)
        cue->at.axis[axis] = within(cue->at.axis[axis], -LIMIT_COORDINATE, LIMIT_COORDINATE);
}

// A larger brick has a deeper voice.
static Cue cue_of_work(const World *world, GridId grid, const BrickState *before, const BrickState *after)
{
    const Brick *brick = &(after->exists ? after : before)->brick;
    const unsigned aspects = brick_differences(before, after);
    Cue cue = cue_of(!before->exists          ? SOUND_PLACE
                     : !after->exists         ? SOUND_REMOVE
                     : aspects & ASPECT_PLACE ? SOUND_RESIZE
                     : aspects & ASPECT_PAINT ? SOUND_PAINT
                                              : SOUND_FIT,
                     pose_apply(world_grid_pose(world, grid), vec3_of(brick->position)));
    const float size = vec3_length(vec3_of(catalog_kind(world_catalog(world), brick->kind)->half));
    if (aspects & ASPECT_EXISTENCE)
        cue.pitch = float_clamp(powf(20 / float_max(size, 1), 0.2F), 0.65F, 1.3F);
    return cue;
}

static Cue cue_of_entity(const Entity *before, const Entity *after)
{
    if (!before && !after)
        return (Cue){0};
    return cue_of(!before  ? SOUND_PLACE
                  : !after ? SOUND_REMOVE
                           : SOUND_FIT,
                  (after ? after : before)->pose.position);
}

Cue cue_of_edit(const World *world, const Edit *edit)
{
    const Step *step = edit->steps.items;
    if (step->entity) {
        const Entity *present = world_entity(world, step->entity->index);
        return step->kind == STEP_PUT_ENTITY ? cue_of_entity(present, step->entity)
               : present                     ? cue_of_entity(present, NULL)
                                             : (Cue){0};
    }
    GridId grid = step->grid;
    const BrickState before =
                         step->kind == STEP_ADD ? (BrickState){0} : world_brick_state(world, step->id, &grid),
                     after = {step->kind != STEP_REMOVE, step->kind == STEP_FIT ? before.brick : step->brick,
                              before.fittings};
    return before.exists || step->kind == STEP_ADD ? cue_of_work(world, grid, &before, &after) : (Cue){0};
}

Cue cue_of_delta(const World *world, const Delta *delta)
{
    const BrickDelta *brick = delta_telling_brick(delta);
    return brick ? cue_of_work(world, brick->grid, &brick->before, &brick->after)
           : delta->entities.count
               ? cue_of_entity(delta->entities.items[0].before, delta->entities.items[0].after)
               : (Cue){0};
}

bool brick_whereabouts(const World *world, BrickId brick, Vec3 *out)
{
    GridId grid;
    const BrickState state = world_brick_state(world, brick, &grid);
    if (state.exists)
        *out = pose_apply(world_grid_pose(world, grid), vec3_of(state.brick.position));
    return state.exists;
}

#include "client/body_view.h"

#include "base/words.h"

#include <stdio.h>
#include <stdlib.h>

void body_view_next(BodyView *view, Toasts *toasts)
{
    static const char *const titles[BODY_VIEW_COUNT] = {
        N_("entities and colliders are hidden"),
        N_("red entities are awake, green ones asleep and blue ones frozen"),
        N_("centres of mass are yellow, and inertia is pink")};
    view->mode = (view->mode + 1) % BODY_VIEW_COUNT;
    toasts_show(toasts, TONE_PLAIN, "%s", _(titles[view->mode]));
}

void body_view_free(BodyView *view)
{
    for (size_t i = 0; i < view->known.count; i++) {
        array_free(&view->known.items[i]->parts);
        free(view->known.items[i]);
    }
    array_free(&view->known);
}

const ShownCollider *body_view_collider(BodyView *view, Physics *physics, const Entity *entity)
{
    if (view->revision != world_revision(physics_world(physics)))
        body_view_free(view);
    view->revision = world_revision(physics_world(physics));
    for (size_t i = 0; i < view->known.count; i++)
        if (view->known.items[i]->index == entity->index)
            return view->known.items[i];
    ShownCollider *shown = NEW(ShownCollider);
    physics_maker(physics)->extents.count = 0;
    *shown = (ShownCollider){entity->index, .facts = entity_facts(physics, entity)};
    array_copy(&shown->parts, &physics_maker(physics)->extents);
    snprintf(shown->text, sizeof shown->text,
             PLURAL("%.1f kg, %u part", "%.1f kg, %u parts", shown->facts.parts),
             (double)shown->facts.mass.kilograms, shown->facts.parts);
    array_push(&view->known, shown);
    return shown;
}

#include "world/parts/pack.h"

#include "world/parts/props.h"

#include <stdio.h>
#include <strings.h>

void pack_release(Pack *pack)
{
    if (!pack || atomic_fetch_sub(&pack->references, 1) != 1)
        return;
    for (size_t i = 0; i < pack->props.count; i++)
        geometry_destroy(pack->props.items[i].faces);
    for (size_t i = 0; i < pack->surfaces.count; i++)
        blob_release(pack->surfaces.items[i].png);
    for (Composition *each = pack->compositions.items; each < array_end(&pack->compositions); each++) {
        for (size_t i = 0; i < each->ingredients.count; i++) {
            free(each->ingredients.items[i].type);
            blob_release(each->ingredients.items[i].data);
        }
        array_free(&each->ingredients);
    }
    for (size_t i = 0; i < pack->sounds.count; i++)
        array_free(&pack->sounds.items[i].samples);
    array_free(&pack->sounds);
    array_free(&pack->props);
    array_free(&pack->surfaces);
    array_free(&pack->compositions);
    blob_release(pack->bundle);
    free(pack);
}

Err packs_add(Packs *packs, Pack *pack, Error *error)
{
    Err result = packs->count < PACKS_MOST
                     ? ERR_NONE
                     : error_set(error, ERR_LIMIT, "at most %d packs are used at once", PACKS_MOST);
    for (int i = 0; i < packs->count; i++)
        if (strcmp(packs->items[i]->name, pack->name) == 0)
            result = error_set(error, ERR_INVALID, "another pack is called %s already", pack->name);
    if (result)
        pack_release(pack);
    else
        packs->items[packs->count++] = pack;
    return result;
}

Packs packs_copy(const Packs *packs)
{
    for (int i = 0; packs && i < packs->count; i++)
        atomic_fetch_add(&packs->items[i]->references, 1);
    return packs ? *packs : (Packs){0};
}

void packs_free(Packs *packs)
{
    while (packs->count)
        pack_release(packs->items[--packs->count]);
}

bool packs_equal(const Packs *a, const Packs *b)
{
    bool are_equal = a->count == b->count;
    for (int i = 0; i < a->count && are_equal; i++)
        are_equal = memcmp(&a->items[i]->hash, &b->items[i]->hash, sizeof(PackHash)) == 0;
    return are_equal;
}

const PackProp *packs_prop(const Packs *packs, const char *name)
{
    for (int i = 0; i < packs->count; i++)
        for (const PackProp *prop = packs->items[i]->props.items; prop < array_end(&packs->items[i]->props);
             prop++)
            if (strcmp(prop->label.name, name) == 0)
                return prop;
    return NULL;
}

const PackSurface *packs_surface(const Packs *packs, const char *name)
{
    for (int i = 0; i < packs->count; i++)
        for (const PackSurface *surface = packs->items[i]->surfaces.items;
             surface < array_end(&packs->items[i]->surfaces); surface++)
            if (strcmp(surface->label.name, name) == 0)
                return surface;
    return NULL;
}

const PackSound *packs_sound(const Packs *packs, const char *name)
{
    for (int i = 0; i < packs->count; i++)
        for (const PackSound *sound = packs->items[i]->sounds.items;
             sound < array_end(&packs->items[i]->sounds); sound++)
            if (strcasecmp(sound->label.name, name) == 0)
                return sound;
    return NULL;
}

const Composition *packs_composition(const Packs *packs, const char *name)
{
    for (int i = 0; i < packs->count; i++)
        for (const Composition *each = packs->items[i]->compositions.items;
             each < array_end(&packs->items[i]->compositions); each++)
            if (strcmp(each->label.name, name) == 0)
                return each;
    return NULL;
}

const Composition *pack_composition_of(const Pack *pack, const char *prop)
{
    for (const Composition *each = pack->compositions.items; each < array_end(&pack->compositions); each++)
        if (strcmp(each->prop, prop) == 0)
            return each;
    return NULL;
}

Form prop_form(const Packs *packs, const char *name)
{
    Form form = form_preset(FORM_PROP);
    const int stock = stock_prop_find(name);
    const PackProp *packed = packs_prop(packs, name);
    snprintf(form.prop, sizeof form.prop, "%s", name);
    snprintf(form.surface, sizeof form.surface, "%s",
             stock == STOCK_PROP_NONE ? "" : stock_prop_surface(stock));
    form.size = stock != STOCK_PROP_NONE ? stock_prop_size(stock) : packed ? packed->size : form.size;
    return form;
}

Err composition_fittings(const Composition *composition, Catalog *catalog, Fittings **out, Error *error)
{
    *out = fittings_copy(NULL);
    for (const Ingredient *each = composition->ingredients.items; each < array_end(&composition->ingredients);
         each++) {
        Name type;
        TRY(catalog_add_name(catalog, each->type, &type, error));
        few_push(&(*out)->components, (Component){type, blob_retain(each->data)});
    }
    return ERR_NONE;
}

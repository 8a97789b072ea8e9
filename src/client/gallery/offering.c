// Choosing one of the player's own things, and publishing it.
#include "base/text.h"
#include "base/words.h"
#include "client/screens.h"
#include "formats/packs.h"
#include "formats/save.h"
#include "server/identity.h"
#include "server/keeping/places.h"
#include "server/save_target.h"

static const char *root_of(ExhibitKind kind)
{
    return kind == EXHIBIT_WORLD  ? WORLDS_FOLDER
           : kind == EXHIBIT_MODE ? "modes"
           : kind == EXHIBIT_PACK ? PACKS_FOLDER
                                  : PREFABS_FOLDER;
}

static void drop_exhibit(Play *play)
{
    Offering *offering = &play->visit.offering;
    play->icons.model = NULL;
    exhibit_free(&offering->exhibit);
    array_free(&offering->file);
    array_free(&offering->thumbnail);
}

void offering_free(Play *play)
{
    drop_exhibit(play);
    save_files_free(&play->visit.offering.sources);
}

// A world goes as a .brz, which is smaller and leaves its history at home.
static Err read_source(Chore *chore, Error *error)
{
    const ExhibitKind kind = chore->exhibit.kind;
    Exhibit *exhibit = &chore->exhibit;
    if (kind == EXHIBIT_WORLD) {
        TRY(world_load(chore->path, NULL, &exhibit->world, NULL, error));
        world_take_mark(exhibit->world);
        TRY(world_write_brz(exhibit->world, NULL, &chore->file, error));
    } else {
        if (chore->path)
            TRY(exhibit_read_path(chore->path, GALLERY_FILE_BYTES, &chore->file, error));
        TRY(exhibit_open(buffer_bytes(&chore->file), kind, exhibit, error));
    }
    return exhibit_is_built(kind) ? world_settle(exhibit->world, error) : ERR_NONE;
}

static void take_source(Play *play, Chore *chore)
{
    Offering *offering = &play->visit.offering;
    if ((play->visit.problem = chore->failure).code || play->screen != SCREEN_PUBLISH)
        return;
    offering->exhibit = chore->exhibit;
    offering->file = chore->file;
    chore->exhibit = (Exhibit){0};
    chore->file = (Buffer){0};
    play->icons.model = &offering->exhibit;
    play->icons.models_png = &offering->thumbnail;
}

void offering_choose(Play *play)
{
    Offering *offering = &play->visit.offering;
    drop_exhibit(play);
    chores_cancel(&play->visit.chores, LANE_TRANSFER);
    play->visit.problem = (Error){0};
    if (!offering->sources.count)
        return;
    const char *source = offering->sources.items[offering->list.chosen].path;
    Chore *chore = chore_create(play, LANE_TRANSFER, read_source, take_source);
    chore->exhibit.kind = offering->kind;
    if (offering->kind == EXHIBIT_OUTFIT)
        exhibit_write_outfit((Outfit[]){own_looks(play).outfit}, &chore->file);
    else
        chore->path = save_file_path(root_of(offering->kind), source);
    chore_start(&play->visit.chores, chore);
    char *stem = path_stem(source);
    if (!offering->has_own_title)
        field_set(&offering->title, offering->kind == EXHIBIT_OUTFIT ? "" : stem);
    free(stem);
}

void offering_list(Play *play, ExhibitKind kind)
{
    Offering *offering = &play->visit.offering;
    SaveFiles *sources = &offering->sources;
    offering->kind = kind;
    offering->list = (List){0};
    save_files_free(sources);
    if (kind == EXHIBIT_OUTFIT) {
        array_push(sources, (SaveFile){.path = text_copy(_("The outfit that you wear"))});
    } else if (exhibit_is_built(kind)) {
        save_files_search(root_of(kind), "", sources);
    } else {
        save_files_list(root_of(kind), "", sources); // folders come first
        while (sources->count && !array_end(sources)[-1].is_folder)
            free(sources->items[--sources->count].path);
        for (size_t i = 0; i < sources->count; i++)
            sources->items[i].path[strlen(sources->items[i].path) - 1] = 0;
    }
    offering_choose(play);
}

void offering_begin(Play *play, const GalleryItem *former)
{
    Offering *offering = &play->visit.offering;
    offering_free(play);
    *offering = (Offering){.former = former ? *former : (GalleryItem){0},
                           .title.most_bytes = GALLERY_TITLE_BYTES,
                           .description.most_bytes = GALLERY_TEXT_BYTES,
                           .has_own_title = former};
    field_set(&offering->title, offering->former.title);
    field_set(&offering->description, offering->former.description);
    field_set(&offering->tags, offering->former.tags);
    play_open(play, SCREEN_PUBLISH);
    offering_list(play, former             ? exhibit_kind_find(former->kind)
                        : play->visit.kind ? (ExhibitKind)(play->visit.kind - 1)
                                           : EXHIBIT_PREFAB);
}

static Err publish(Chore *chore, Error *error)
{
    const GalleryItem wished = chore->item;
    // One that is not changed keeps its lines, which a field has made one.
    const GalleryOffer offer = {wished.id,
                                wished.kind,
                                wished.title,
                                chore->path,
                                wished.author.name,
                                wished.tags,
                                buffer_bytes(&chore->file),
                                buffer_bytes(&chore->thumbnail)};
    return gallery_publish(&chore->link, &offer, &chore->item, error);
}

static void finish_publishing(Play *play, Chore *chore)
{
    play->visit.problem = chore->failure;
    if (!chore->failure.code)
        toasts_show(&play->toasts, TONE_GOOD, _("%s is published"), chore->item.title);
    else if (play->screen != SCREEN_PUBLISH)
        toasts_show(&play->toasts, TONE_BAD, "%s", chore->failure.message);
    if (!chore->failure.code && play->screen == SCREEN_PUBLISH)
        visit_open_item(play, &chore->item);
}

void offering_publish(Play *play)
{
    const Offering *offering = &play->visit.offering;
    if (!offering->file.count || chores_in(&play->visit.chores, LANE_TRANSFER))
        return;
    Chore *chore = chore_create(play, LANE_TRANSFER, publish, finish_publishing);
    GalleryItem *item = &chore->item;
    chore_sign(chore);
    item->id = offering->former.id;
    snprintf(item->kind, sizeof item->kind, "%s", exhibit_kind_name(offering->kind).key);
    snprintf(item->title, sizeof item->title, "%.*s", GALLERY_TITLE_BYTES, offering->title.text);
    snprintf(item->tags, sizeof item->tags, "%.*s", (int)sizeof item->tags - 1, offering->tags.text);
    snprintf(item->author.name, sizeof item->author.name, "%s", local_hello().name);
    if (strcmp(offering->description.text, offering->former.description) != 0)
        chore->path = text_copy(offering->description.text);
    array_copy(&chore->file, &offering->file);
    array_copy(&chore->thumbnail, &offering->thumbnail);
    play->visit.problem = (Error){0};
    chore_start(&play->visit.chores, chore);
}

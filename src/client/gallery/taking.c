// Downloading an item: into the player's own folders, or onto a scratch map.
#include "base/text.h"
#include "base/words.h"
#include "client/prefab_files.h"
#include "client/screens.h"
#include "formats/packs.h"
#include "platform/file.h"
#include "server/keeping/places.h"
#include "server/save_target.h"

#include <errno.h>

static Err download(Chore *chore, Error *error)
{
    const ExhibitKind kind = exhibit_kind_find(chore->item.kind);
    if (kind == EXHIBIT_KIND_COUNT)
        return error_set(error, ERR_UNSUPPORTED, "%s", _("it needs a newer version of Brickyard"));
    TRY(gallery_download(&chore->link, &chore->item, &chore->file, error));
    TRY(exhibit_open(buffer_bytes(&chore->file), kind, &chore->exhibit, error));
    if (chore->exhibit.world)
        world_take_mark(chore->exhibit.world);
    return chore->is_cancelled ? ERR_DENIED : ERR_NONE;
}

// The title, as a name that is no path. The caller frees it.
static char *name_of(const GalleryItem *item)
{
    char *name = text_copy(*item->title ? item->title : item->kind);
    for (char *at = name; *at; at++)
        if (strchr("/\\", *at) || (at == name && *at == '.'))
            *at = '_';
    return name;
}

static Err choose_path(Chore *chore, const char *root, const char *name, const char *extension, Error *error)
{
    char *folder = user_data_path(root);
    const char *dot = *extension ? "." : "";
    chore->path = text_format("%s/%s%s%s", folder, name, dot, extension);
    for (int number = 2; file_exists(chore->path); number++) {
        free(chore->path);
        chore->path = text_format("%s/%s %d%s%s", folder, name, number, dot, extension);
    }
    const Err result = folder_make(folder, error);
    free(folder);
    return result;
}

static Err store_prefab(Chore *chore, const char *name, Error *error)
{
    World *world = chore->exhibit.world;
    TRY(world_settle(world, error));
    chore->exhibit.world = NULL;
    TRY(prefab_create(world, &chore->prefab, error));
    // The catalog lists no netlists.
    const bool is_kept = strcmp(chore->exhibit.extension, format_name(FORMAT_BLIF)) != 0;
    TRY(choose_path(chore, PREFABS_FOLDER, name, is_kept ? chore->exhibit.extension : format_name(FORMAT_BRZ),
                    error));
    snprintf(chore->prefab->file, sizeof chore->prefab->file, "%s", path_file_name(chore->path));
    return is_kept ? file_write(chore->path, buffer_bytes(&chore->file), error)
                   : world_write(chore->prefab->world, chore->path, FORMAT_BRZ, NULL, error);
}

// Worlds know a pack by its own name, so a second one would only be refused.
static Err store_pack(Chore *chore, Error *error)
{
    const char *name = chore->exhibit.pack->name;
    char *present = save_file_path(PACKS_FOLDER, name);
    const bool has_one = file_exists(present);
    free(present);
    if (has_one)
        return error_set(error, ERR_DENIED, _("you have a pack called %s already"), name);
    TRY(choose_path(chore, PACKS_FOLDER, name, "", error));
    return exhibit_write_folder(&chore->exhibit, chore->path, error);
}

static Err store(Chore *chore, const char *name, Error *error)
{
    const Exhibit *exhibit = &chore->exhibit;
    if (exhibit->kind == EXHIBIT_WORLD) {
        char *path;
        TRY(world_settle(exhibit->world, error));
        TRY(save_file_create("", name, exhibit->world, &path, error));
        chore->path = path;
    } else if (exhibit->kind == EXHIBIT_MODE) {
        TRY(choose_path(chore, "modes", name, "", error));
        return exhibit_write_folder(exhibit, chore->path, error);
    } else if (exhibit->kind != EXHIBIT_OUTFIT) {
        return exhibit->pack ? store_pack(chore, error) : store_prefab(chore, name, error);
    }
    return ERR_NONE;
}

// Even freeing a large world takes long.
static Err let_go(Chore *chore, Err result)
{
    world_destroy(chore->exhibit.world);
    chore->exhibit.world = NULL;
    return result;
}

static Err take(Chore *chore, Error *error)
{
    TRY(download(chore, error));
    char *name = name_of(&chore->item);
    const Err result = store(chore, name, error);
    free(name);
    return let_go(chore, result);
}

// In a free place if there is one, so that none of their own is lost.
static void wear(Play *play, Outfit outfit)
{
    Closet *closet = &play->preferences.closet;
    for (int i = 0; i < CLOSET_OUTFITS && closet->outfits[closet->worn].is_own; i++)
        closet->worn = closet->outfits[i].is_own ? closet->worn : i;
    play_open(play, SCREEN_AVATAR); // which can undo it
    fitting_wear(play, outfit);
}

static bool has_failed(Play *play, const Chore *chore)
{
    play->visit.problem = chore->failure;
    if (chore->failure.code && play->screen != SCREEN_ITEM)
        toasts_show(&play->toasts, TONE_BAD, "%s", chore->failure.message);
    return chore->failure.code;
}

static void hand_over_prefab(Play *play, Chore *chore, bool is_waiting)
{
    prefab_destroy(play->visit.for_quickbar);
    play->visit.for_quickbar = chore->prefab;
    chore->prefab = NULL;
    toasts_show(&play->toasts, TONE_GOOD, _("%s is in your quickbar and your catalog"), chore->item.title);
    if (is_waiting && play->trip.is_scratch)
        play_leave(play, WISH_GO_HOME);
    else if (is_waiting && play->replica.world)
        play_open(play, SCREEN_PLAYING);
}

static void finish_taking(Play *play, Chore *chore)
{
    if (has_failed(play, chore))
        return;
    Visit *visit = &play->visit;
    const bool is_waiting = play->screen == SCREEN_ITEM && visit->item.id == chore->item.id;
    if (chore->prefab) {
        hand_over_prefab(play, chore, is_waiting);
    } else if (chore->exhibit.kind == EXHIBIT_OUTFIT) {
        wear(play, chore->exhibit.outfit);
    } else if (chore->exhibit.kind == EXHIBIT_PACK) {
        toasts_show(&play->toasts, TONE_GOOD, _("%s will be in the catalog of the next world that you open"),
                    chore->item.title);
    } else if (chore->exhibit.kind == EXHIBIT_MODE) {
        snprintf(visit->taken_mode, sizeof visit->taken_mode, "%s",
                 is_waiting ? path_file_name(chore->path) : "");
        toasts_show(&play->toasts, TONE_GOOD, _("%s is among your game modes"), path_file_name(chore->path));
    } else {
        toasts_show(&play->toasts, TONE_GOOD, _("%s is among your worlds"), chore->item.title);
    }
}

// A folder of its own, which client/travel.h removes when they leave.
static Err lay_out(Chore *chore, Error *error)
{
    TRY(download(chore, error));
    if (!exhibit_is_built(chore->exhibit.kind))
        return error_set(error, ERR_INVALID, "%s", _("only a build can be walked through"));
    char *cache = user_cache_path("previews"), *folder = text_format("%s/XXXXXX", cache);
    Err result = world_settle(chore->exhibit.world, error);
    result = result ? result : folder_make(cache, error);
    if (!result && !mkdtemp(folder))
        result = error_set(error, ERR_IO, "%s: %s", cache, strerror(errno));
    chore->path = world_path_in(folder, chore->item.title);
    result = result ? result : world_write(chore->exhibit.world, chore->path, FORMAT_BRDB, NULL, error);
    free(folder);
    free(cache);
    return let_go(chore, result);
}

static void finish_preview(Play *play, Chore *chore)
{
    if (has_failed(play, chore))
        return;
    if (play->screen != SCREEN_ITEM) { // they have thought better of it
        char *folder = path_folder(chore->path);
        folder_remove(folder);
        free(folder);
        return;
    }
    play->visit.previewed = chore->item;
    snprintf(play->trip.file, sizeof play->trip.file, "%s", chore->path);
    play_leave(play, WISH_PREVIEW);
}

static void begin(Play *play, Err (*work)(Chore *, Error *), void (*finish)(Play *, Chore *))
{
    Chore *chore = chore_create(play, LANE_TRANSFER, work, finish);
    chore->item = play->visit.item;
    chore_sign(chore); // an author may have their hidden item
    play->visit.problem = (Error){0};
    chore_start(&play->visit.chores, chore);
}

void visit_take(Play *play)
{
    begin(play, take, finish_taking);
}

void visit_preview(Play *play)
{
    begin(play, lay_out, finish_preview);
}

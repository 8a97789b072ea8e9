#include "client/applying.h"

#include "base/text.h"
#include "base/words.h"
#include "client/play.h"
#include "platform/file.h"
#include "server/keeping/places.h"
#include "world/survey.h"

static void forget_copies(Applying *applying)
{
    for (size_t i = 0; i < applying->copied.count; i++) {
        free(applying->copied.items[i].type);
        blob_release(applying->copied.items[i].data);
    }
    array_free(&applying->copied);
}

void applying_free(Applying *applying)
{
    forget_copies(applying);
    blob_release(applying->shown);
    array_free(&applying->properties);
    array_free(&applying->fields);
    folder_listing_free(&applying->presets);
}

static Err copy_components(Play *play, const Sight *sight, Error *error)
{
    Applying *applying = &play->building.applying;
    const Fittings *fittings = world_brick_state(sight->world, sight->aim.id, NULL).fittings;
    const size_t count = fittings ? fittings->components.count : 0;
    if (!count)
        return error_set(error, ERR_MISSING, _("that brick has no components"));
    forget_copies(applying);
    for (size_t i = 0; i < count; i++) {
        const Component *component = &fittings->components.items[i];
        array_push(&applying->copied,
                   (CopiedComponent){text_copy(catalog_text(world_catalog(sight->world), component->type)),
                                     blob_retain(component->data)});
    }
    toasts_show(&play->toasts, TONE_GOOD, PLURAL("copied %d component", "copied %d components", count),
                (int)count);
    return ERR_NONE;
}

// One edit for each, since each builds on the last. Their stroke makes them one step of undo.
static Err paste_components(Play *play, BrickId id, Error *error)
{
    const Applying *applying = &play->building.applying;
    if (!applying->copied.count)
        return error_set(error, ERR_MISSING, _("pick the components of another brick first"));
    const EditManner manner = {.stroke = ++play->building.stroke};
    for (size_t i = 0; i < applying->copied.count; i++) {
        Edit edit = {0};
        TRY(applicator_put(play->replica.world, id, applying->copied.items[i].type,
                           applying->copied.items[i].data, &edit, error));
        building_send(play, edit, manner);
    }
    return ERR_NONE;
}

void applying_open_entity(Play *play, uint32_t entity_index)
{
    play_open(play, SCREEN_PLAYING);
    play->building.applying.brick = 0;
    play->building.applying.entity = entity_index;
    play_open(play, SCREEN_COMPONENTS);
}

Err applying_carry_out(Play *play, const Intent *intent, Error *error)
{
    const Action action = intent->action;
    if (action == ACTION_X_RAY)
        play->toolbox.has_x_ray = !play->toolbox.has_x_ray;
    if (action != ACTION_USE && action != ACTION_PICK && action != ACTION_DELETE)
        return ERR_NONE;
    const Sight sight = intent_sight(intent, play->replica.world);
    if (sight.entity.is_round && action == ACTION_USE) {
        applying_open_entity(play, sight.entity.index);
        return ERR_NONE;
    }
    if (!sight.aim.id)
        return error_set(error, ERR_MISSING, _("aim at a brick nearby"));
    if (action == ACTION_PICK)
        return copy_components(play, &sight, error);
    if (action == ACTION_DELETE)
        return paste_components(play, sight.aim.id, error);
    play_open(play, SCREEN_PLAYING); // which applies what was typed for another
    play->building.applying.brick = sight.aim.id;
    play->building.applying.entity = 0;
    play_open(play, SCREEN_COMPONENTS);
    return ERR_NONE;
}

// A type's name comes from a save, so it is checked as the player's own is. The caller frees it.
static Err preset_path(const char *type, const char *name, char **out, Error *error)
{
    TRY(save_name_check(type, error));
    if (name)
        TRY(save_name_check(name, error));
    char *relative = text_format("presets/%s/%s", type, name ? name : "");
    *out = user_data_path(relative);
    free(relative);
    return ERR_NONE;
}

FolderListing presets_list(const char *type)
{
    char *folder;
    if (preset_path(type, NULL, &folder, NULL) != ERR_NONE)
        return (FolderListing){0};
    const FolderListing names = folder_list(folder);
    free(folder);
    return names;
}

Err preset_load(const char *type, const char *name, Blob **out, Error *error)
{
    char *path;
    TRY(preset_path(type, name, &path, error));
    Buffer bytes = {0};
    Err result = file_read(path, LIMIT_VALUE_BYTES, &bytes, error);
    result = result ? result : value_check(buffer_bytes(&bytes), error);
    if (result == ERR_NONE)
        *out = component_make(type, value_of_bytes(buffer_bytes(&bytes)));
    else
        error_prefix(error, "%s", path);
    array_free(&bytes);
    free(path);
    return result;
}

Err preset_save(const char *type, const char *name, const Blob *data, Error *error)
{
    char *path;
    TRY(preset_path(type, name, &path, error));
    char *folder = path_folder(path);
    Err result = file_exists(path) ? error_set(error, ERR_DENIED, _("you have a preset of that name already"))
                                   : folder_make(folder, error);
    result = result ? result : file_write(path, blob_bytes(data), error);
    free(folder);
    free(path);
    return result;
}

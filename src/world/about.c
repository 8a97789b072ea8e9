#include "world/about.h"

#include "base/text.h"

#include <string.h>

About about_copy(const About *about)
{
    About copy = *about;
    copy.name = about->name ? text_copy(about->name) : NULL;
    copy.description = about->description ? text_copy(about->description) : NULL;
    array_copy(&copy.files, &about->files);
    for (size_t i = 0; i < copy.files.count; i++) {
        copy.files.items[i].path = text_copy(about->files.items[i].path);
        blob_retain(copy.files.items[i].content);
    }
    blob_retain(copy.component_schema);
    blob_retain(copy.entity_schema);
    blob_retain(copy.other_global_data);
    blob_retain(copy.main_grid_entity.data);
    return copy;
}

static void release_file(CarriedFile *file)
{
    free(file->path);
    blob_release(file->content);
}

void about_free(About *about)
{
    free(about->name);
    free(about->description);
    for (size_t i = 0; i < about->files.count; i++)
        release_file(&about->files.items[i]);
    array_free(&about->files);
    blob_release(about->component_schema);
    blob_release(about->entity_schema);
    blob_release(about->other_global_data);
    blob_release(about->main_grid_entity.data);
    *about = (About){0};
}

static size_t file_index(const About *about, const char *path)
{
    size_t index = 0;
    while (index < about->files.count && strcmp(about->files.items[index].path, path) != 0)
        index++;
    return index;
}

const CarriedFile *about_find_file(const About *about, const char *path)
{
    const size_t index = file_index(about, path);
    return index < about->files.count ? &about->files.items[index] : NULL;
}

void about_put_file(About *about, const char *path, Bytes content)
{
    const CarriedFile file = {text_copy(path), blob_create(content)};
    about_remove_file(about, file.path);
    array_push(&about->files, file);
}

void about_remove_file(About *about, const char *path)
{
    const size_t index = file_index(about, path);
    if (index < about->files.count) {
        release_file(&about->files.items[index]);
        array_remove_unordered(&about->files, index);
    }
}

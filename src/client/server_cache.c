#include "client/server_cache.h"

#include "base/text.h"
#include "platform/file.h"

#include <dirent.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

typedef struct {
    KeyText name;
    struct timespec visited;
} Kept;

static int latest_first(const void *a, const void *b)
{
    const struct timespec first = ((const Kept *)a)->visited, second = ((const Kept *)b)->visited;
    return first.tv_sec != second.tv_sec ? COMPARE(second.tv_sec, first.tv_sec)
                                         : COMPARE(second.tv_nsec, first.tv_nsec);
}

// It follows no link, and leaves a folder that has folders in it.
static void delete_folder(int root, const char *name)
{
    const int descriptor = openat(root, name, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
    DIR *folder = descriptor >= 0 ? fdopendir(descriptor) : NULL;
    if (!folder)
        return;
    for (const struct dirent *entry; (entry = readdir(folder));)
        unlinkat(descriptor, entry->d_name, 0);
    closedir(folder);
    unlinkat(root, name, AT_REMOVEDIR);
}

static void forget_old_servers(const char *root_path, const PublicKey *present)
{
    DIR *root = opendir(root_path);
    if (!root)
        return;
    ARRAY(Kept) others = {0};
    for (const struct dirent *entry; (entry = readdir(root));) {
        PublicKey key;
        struct stat status;
        if (key_from_text(entry->d_name, &key) && !key_equal(&key, present) &&
            fstatat(dirfd(root), entry->d_name, &status, AT_SYMLINK_NOFOLLOW) == 0)
            array_push(&others, (Kept){key_text(&key), status.st_mtim});
    }
    array_sort(&others, latest_first);
    for (size_t i = SERVER_CACHE_KEPT - 1; i < others.count; i++)
        delete_folder(dirfd(root), others.items[i].name.text);
    array_free(&others);
    closedir(root);
}

char *server_cache_open(const PublicKey *key)
{
    char *root = user_cache_path("servers"), *path = text_format("%s/%s", root, key_text(key).text);
    if (folder_make(path, NULL) == ERR_NONE) {
        utimensat(AT_FDCWD, path, NULL, 0);
        forget_old_servers(root, key);
    } else {
        free(path);
        path = NULL;
    }
    free(root);
    return path;
}

// The readers of a pack's bundle, its manifest and its glTF models.
#include "base/text.h"
#include "formats/pack/files.h"
#include "formats/packs.h"
#include "fuzz/support.h"

#include <string.h>

static void check_bundle(Bytes bundle)
{
    Pack *pack = NULL, *again = NULL;
    Error error = {0};
    if (pack_read_bundle(bundle, &pack, &error) != ERR_NONE)
        return;
    fuzz_require(pack_read_bundle(blob_bytes(pack->bundle), &again, &error) == ERR_NONE,
                 "a pack's own bundle opens", &error);
    for (size_t i = 0; i < pack->props.count; i++) {
        const Form form = prop_form(&(Packs){1, {pack}}, pack->props.items[i].label.name);
        fuzz_require(form_check(&form, &error) == ERR_NONE, "its props can be placed", &error);
    }
    pack_release(again);
    pack_release(pack);
}

static void add_file(PackFiles *files, const char *path, Bytes content)
{
    array_push(&files->files, (PackFile){text_copy(path), blob_create(content)});
}

// As one file of a sound bundle, so that a change of its length does no harm.
static void check_file(Bytes content, const char *path)
{
    static const char manifest[] =
        "{\"pack\":1,\"name\":\"a\",\"props\":[{\"name\":\"a\",\"model\":\"a.glb\"}]}";
    PackFiles files = {0};
    add_file(&files, path, content);
    if (strcmp(path, PACK_MANIFEST) != 0)
        add_file(&files, PACK_MANIFEST, (Bytes){(const uint8_t *)manifest, strlen(manifest)});
    Blob *bundle = pack_files_bundle(&files);
    check_bundle(blob_bytes(bundle));
    blob_release(bundle);
    pack_files_free(&files);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    check_bundle((Bytes){data, size});
    check_file((Bytes){data, size}, PACK_MANIFEST);
    check_file((Bytes){data, size}, "a.glb");
    return 0;
}

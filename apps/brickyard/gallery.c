// brickyard gallery: a gallery from the shell.
#include "apps/brickyard/commands.h"
#include "base/text.h"
#include "client/gallery/portrait.h"
#include "client/preferences.h"
#include "net/gallery_items.h"
#include "platform/file.h"
#include "render/headless.h"
#include "server/identity.h"
#include "server/keeping/places.h"

#include <inttypes.h>

typedef struct {
    const Call *call;
    GalleryLink link;
    int64_t id, version, limit;
    Meter meter;
} Outing;

static Err search(Outing *outing, Error *error)
{
    const Call *call = outing->call;
    const char *const *operands = call->operands;
    char *words = text_format("%s %s %s", operands[1] ? operands[1] : "", operands[2] ? operands[2] : "",
                              operands[3] ? operands[3] : "");
    GalleryPage page = {0};
    const Err result = gallery_search(&outing->link,
                                      (GalleryQuery){words,
                                                     call_option(call, "kind"),
                                                     call_option(call, "tags"),
                                                     NULL,
                                                     call_option(call, "sort"),
                                                     (int)outing->limit,
                                                     {""}},
                                      &page, error);
    json_t *list = json_array();
    for (const GalleryItem *item = page.items.items; !result && item < array_end(&page.items); item++) {
        json_array_append_new(list, gallery_item_json(item));
        if (call_option(call, "json"))
            continue;
        console_print_text("%8" PRId64 "  %-9s %+5" PRId64 "  %s, by %s", item->id, item->kind, item->score,
                           item->title, item->author.name);
        putchar('\n');
    }
    if (!result && call_option(call, "json"))
        console_print_json(json_incref(list));
    else if (!result && !page.items.count)
        console_say("nothing was found");
    json_decref(list);
    array_free(&page.items);
    free(words);
    return result;
}

static Err draw_thumbnail(const Exhibit *exhibit, Buffer *png, Error *error)
{
    Headless *headless;
    Renderer *renderer;
    if (exhibit_is_built(exhibit->kind))
        TRY(world_settle(exhibit->world, error));
    TRY(headless_create(&headless, error));
    const Err result = renderer_create(NULL, &renderer, error);
    if (!result) {
        renderer_set_packs(renderer, &(Packs){exhibit->pack != NULL, {exhibit->pack}});
        portrait_draw(renderer, exhibit, png);
        renderer_destroy(renderer);
    }
    headless_destroy(headless);
    return result;
}

static Err send_exhibit(Outing *outing, const Exhibit *exhibit, Bytes file, Error *error)
{
    const Call *call = outing->call;
    const char *picture = call_option(call, "thumbnail"), *title = call_option(call, "title");
    Buffer png = {0};
    Error problem;
    if (picture && file_read(picture, GALLERY_PICTURE_BYTES, &png, error) != ERR_NONE) {
        error_prefix(error, "%s", picture);
        return error->code;
    }
    if (!picture && draw_thumbnail(exhibit, &png, &problem) != ERR_NONE)
        console_say("warning: it gets no thumbnail: %s", problem.message);
    char *stem = path_stem(call->operands[1]);
    const Hello hello = local_hello();
    const char *usual = exhibit->pack                                          ? exhibit->pack->name
                        : exhibit->kind == EXHIBIT_MODE && *exhibit->mode.name ? exhibit->mode.name
                                                                               : stem;
    GalleryItem item;
    outing->link.progress = meter_start(&outing->meter, "Uploading");
    const Err result =
        gallery_publish(&outing->link,
                        &(GalleryOffer){outing->id, exhibit_kind_name(exhibit->kind).key,
                                        title || outing->id ? title : usual, call_option(call, "description"),
                                        hello.name, call_option(call, "tags"), file, buffer_bytes(&png)},
                        &item, error);
    meter_stop(&outing->meter);
    if (!result && call_option(call, "json"))
        console_print_json(gallery_item_json(&item));
    else if (!result)
        printf("%" PRId64 "\n", item.id);
    free(stem);
    array_free(&png);
    return result;
}

static Err upload(Outing *outing, Error *error)
{
    const char *path = outing->call->operands[1], *kind = call_option(outing->call, "kind");
    Buffer file = {0};
    Exhibit exhibit = {0};
    Err result = exhibit_read_path(path, GALLERY_FILE_BYTES, &file, error);
    if (!result &&
        (result = exhibit_open(buffer_bytes(&file), exhibit_kind_find(kind ? kind : ""), &exhibit, error)))
        error_prefix(error, "%s", path);
    result = result ? result : send_exhibit(outing, &exhibit, buffer_bytes(&file), error);
    exhibit_free(&exhibit);
    array_free(&file);
    return result;
}

static Err unpack(const GalleryItem *item, Bytes file, const char *out, Error *error)
{
    Exhibit exhibit;
    TRY(exhibit_open(file, exhibit_kind_find(item->kind), &exhibit, error));
    char *folder = text_from_bytes(out, strlen(out) - 1);
    const Err result = exhibit_write_folder(&exhibit, folder, error);
    free(folder);
    exhibit_free(&exhibit);
    return result;
}

static Err download(Outing *outing, Error *error)
{
    const char *out = call_option(outing->call, "output");
    GalleryItem item;
    Buffer file = {0};
    TRY(gallery_look_up(&outing->link, outing->id, outing->version, &item, error));
    outing->link.progress = meter_start(&outing->meter, "Downloading");
    Err result = gallery_download(&outing->link, &item, &file, error);
    meter_stop(&outing->meter);
    if (!result && text_ends_with_any_case(out, "/"))
        result = unpack(&item, buffer_bytes(&file), out, error);
    else if (!result && (result = file_write(out, buffer_bytes(&file), error)))
        error_prefix(error, "%s", out);
    array_free(&file);
    return result;
}

static Err send_any(Outing *outing, Error *error)
{
    const char *const *operands = outing->call->operands;
    json_error_t fault;
    json_t *body = operands[3] ? json_loads(operands[3], 0, &fault) : NULL, *answer = NULL;
    if (operands[3] && !body)
        return error_set(error, ERR_INVALID, "the body is no JSON: %s", fault.text);
    TRY(gallery_ask(&outing->link, operands[1], operands[2], body, &answer, error));
    console_print_json(answer);
    return ERR_NONE;
}

static Err print_key(Outing *outing, Error *error)
{
    (void)error;
    puts(signer_of(outing->link.keys).text);
    return ERR_NONE;
}

static const struct {
    const char *name, *form;
    int least, most; // of the operands after it
    bool signs;
    Err (*run)(Outing *outing, Error *error);
} actions[] = {
    {"search", "search [WORDS]", 0, 3, false, search},          {"upload", "upload FILE", 1, 1, true, upload},
    {"download", "download ID -o OUT", 1, 1, false, download},  {"key", "key", 0, 0, true, print_key},
    {"call", "call METHOD /PATH [JSON]", 2, 3, true, send_any},
};

static bool is_well_formed(size_t action, Outing *outing)
{
    const char *const *operands = outing->call->operands;
    int count = 0;
    while (count + 1 < COMMAND_MAX_OPERANDS && operands[count + 1])
        count++;
    if (count < actions[action].least || count > actions[action].most)
        return false;
    if (!count)
        return true;
    if (actions[action].run == send_any)
        return count > 1 && *operands[1] && !operands[1][strspn(operands[1], "ABCDEFGHIJKLMNOPQRSTUVWXYZ")] &&
               *operands[2] == '/';
    char *end;
    return actions[action].run != download || ((outing->id = strtoll(operands[1], &end, 10)) > 0 && !*end &&
                                               call_option(outing->call, "output"));
}

static Err find_url(const Call *call, GalleryUrl *out, Error *error)
{
    if (call_option(call, "url"))
        return gallery_url_parse(call_option(call, "url"), out, error);
    Preferences preferences;
    TRY(preferences_load(&preferences, error));
    return *preferences.texts[TEXT_GALLERY].text
               ? gallery_url_parse(preferences.texts[TEXT_GALLERY].text, out, error)
               : error_set(error, ERR_INVALID, "give --url, or choose a gallery in the game");
}

static int run_gallery(const Call *call)
{
    size_t action = 0;
    while (action < COUNT_OF(actions) && strcmp(actions[action].name, call->operands[0]) != 0)
        action++;
    if (action == COUNT_OF(actions))
        return call_refuse(call, "'%s' is not search, upload, download, key or call", call->operands[0]);
    Outing outing = {call, .limit = 24};
    if (!call_integer(call, "item", 1, INT64_MAX, &outing.id) ||
        !call_integer(call, "version", 1, INT32_MAX, &outing.version) ||
        !call_integer(call, "limit", 1, 100, &outing.limit))
        return STATUS_WRONG_CALL;
    if (!is_well_formed(action, &outing))
        return call_refuse(call, "it takes: %s", actions[action].form);
    if (call_option(call, "kind") && exhibit_kind_find(call_option(call, "kind")) == EXHIBIT_KIND_COUNT)
        return call_refuse(call, "--kind is world, prefab, microchip, mode, outfit or pack");
    KeyPair keys;
    Error error;
    if (actions[action].run != print_key && find_url(call, &outing.link.url, &error) != ERR_NONE)
        return error.code == ERR_INVALID ? call_refuse(call, "%s", error.message) : console_fail(&error);
    outing.link.keys = actions[action].signs ? &keys : NULL;
    if (outing.link.keys && local_keys(&keys, &error) != ERR_NONE)
        return console_fail(&error);
    return actions[action].run(&outing, &error) == ERR_NONE ? STATUS_OK : console_fail(&error);
}

const Command gallery_command = {
    .name = "gallery",
    .operands = {"ACTION", "[A]", "[B]", "[C]"},
    .summary = "Searches a gallery, uploads to it, or downloads.",
    .details =
        "  search [WORDS]            lists items; put more than three words in quotes\n"
        "  upload FILE               publishes a save, or the folder of a mode or a pack, and prints the id\n"
        "  download ID -o OUT        checks its hash. An OUT that ends in / unpacks a mode or a pack\n"
        "  key                       prints the key that signs your changes\n"
        "  call METHOD /PATH [JSON]  makes any request of the API, signed",
    .options = {{"url", "URL", "The gallery. Default: the one that is chosen in the game.", 0},
                {"output", "OUT", "Where a download goes.", 'o'},
                {"version", "N", "Downloads that version, and not the latest.", 0},
                {"kind", "KIND", "world, prefab, microchip, mode, outfit or pack.", 0},
                {"tags", "TAGS", "Of an upload, with commas; or the one to search for.", 0},
                {"sort", "ORDER", "hot, top or new.", 0},
                {"limit", "N", "How many to list. Default: 24.", 0},
                {"title", "TEXT", "Of an upload. Default: the file's name.", 0},
                {"description", "TEXT", "Of an upload.", 0},
                {"thumbnail", "PNG", "Instead of the one that is drawn.", 0},
                {"item", "ID", "Uploads a new version of that item.", 0},
                {"json", NULL, "Prints JSON.", 0}},
    .run = run_gallery,
};

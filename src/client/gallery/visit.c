#include "client/gallery/visit.h"

#include "base/text.h"
#include "base/words.h"
#include "client/screens.h"
#include "server/identity.h"

#include <inttypes.h>

void visit_advance(Play *play)
{
    Visit *visit = &play->visit;
    chores_advance(&visit->chores, play);
    // Not before the server has told what they carry, which would replace it.
    if (!visit->for_quickbar || !play->replica.world || play->trip.is_scratch || !play->carrying.is_told ||
        play->screen != SCREEN_PLAYING)
        return;
    toolbox_hold(&play->toolbox, carrying_take_prefab(play, visit->for_quickbar));
    visit->for_quickbar = NULL;
}

void visit_free(Visit *visit)
{
    chores_free(&visit->chores);
    thumbnails_free(visit);
    array_free(&visit->trail);
    array_free(&visit->page.items);
    array_free(&visit->comments);
    array_free(&visit->servers);
    prefab_destroy(visit->for_quickbar);
}

bool visit_has_address(const Play *play)
{
    return *play->preferences.texts[TEXT_GALLERY].text;
}

Err visit_set_address(Play *play, const char *text, Error *error)
{
    Visit *visit = &play->visit;
    GalleryUrl url = {""};
    if (text[strspn(text, " ")])
        TRY(gallery_url_parse(text, &url, error));
    snprintf(play->preferences.texts[TEXT_GALLERY].text, DEVICE_NAME_BYTES, "%s", url.text);
    play_save_preferences(play);
    for (Lane lane = 0; lane <= LANE_PICTURE; lane++)
        chores_cancel(&visit->chores, lane);
    thumbnails_free(visit);
    visit->page.items.count = visit->servers.count = 0;

    visit->asks_address = false;
    visit_search(play);
    return ERR_NONE;
}

static KeyText own_key(Visit *visit)
{
    KeyPair keys;
    if (!*visit->own_key.text && local_keys(&keys, NULL) == ERR_NONE)
        visit->own_key = signer_of(&keys);
    return visit->own_key;
}

static Err fetch_page(Chore *chore, Error *error)
{
    return gallery_search(&chore->link, chore->query, &chore->page, error);
}

static void take_page(Play *play, Chore *chore)
{
    Visit *visit = &play->visit;
    array_free(&visit->page.items);
    visit->page = chore->page;
    chore->page = (GalleryPage){0};
    if (chore->failure.code)
        visit->problem = chore->failure;
    toasts_note(&play->toasts, "gallery: %zu items", visit->page.items.count);
}

void visit_turn_page(Play *play, int step)
{
    static const char *const orders[SORT_COUNT] = {"hot", "top", "new", "new"};
    Visit *visit = &play->visit;
    if (!visit_has_address(play) || (step && chores_in(&visit->chores, LANE_PAGE)))
        return;
    if (step > 0)
        array_push(&visit->trail, visit->page.next);
    visit->trail.count -= step < 0 && visit->trail.count;
    visit->problem = (Error){0};
    Chore *chore = chore_create(play, LANE_PAGE, fetch_page, take_page);
    chore->path = text_copy(visit->search.text);
    chore->item.author.key = visit->sorting == SORT_OWN ? own_key(visit) : (KeyText){""};
    chore->query = (GalleryQuery){chore->path,
                                  visit->kind ? exhibit_kind_name((ExhibitKind)(visit->kind - 1)).key : NULL,
                                  NULL,
                                  chore->item.author.key.text,
                                  orders[visit->sorting],
                                  GALLERY_COLUMNS * GALLERY_ROWS,
                                  visit->trail.count ? array_end(&visit->trail)[-1] : (GalleryCursor){""}};
    chore_start(&visit->chores, chore);
}

void visit_search(Play *play)
{
    play->visit.trail.count = 0;
    visit_turn_page(play, 0);
}

static Err fetch_item(Chore *chore, Error *error)
{
    const int64_t id = chore->item.id;
    TRY(gallery_look_up(&chore->link, id, 0, &chore->item, error));
    return gallery_comments(&chore->link, id, &chore->comments, error);
}

static void take_item(Play *play, Chore *chore)
{
    Visit *visit = &play->visit;
    if (chore->failure.code) {
        visit->problem = chore->failure;
        return;
    }
    visit->item = chore->item;
    array_free(&visit->comments);
    visit->comments = chore->comments;
    chore->comments = (GalleryComments){0};
}

static void refresh_item(Play *play)
{
    Chore *chore = chore_create(play, LANE_ITEM, fetch_item, take_item);
    chore->item = play->visit.item;
    chore_sign(chore); // for their own vote
    chore_start(&play->visit.chores, chore);
}

void visit_open_item(Play *play, const GalleryItem *item)
{
    Visit *visit = &play->visit;
    own_key(visit);
    visit->item = *item;
    visit->comments.count = 0;
    visit->comment_list = (List){0};
    visit->remark = (Field){.most_bytes = GALLERY_TEXT_BYTES};
    visit->problem = (Error){0};
    visit->asks_to_delete = false;
    *visit->taken_mode = 0;
    refresh_item(play);
    play_open(play, SCREEN_ITEM);
}

static Err send_deed(Chore *chore, Error *error)
{
    return gallery_ask(&chore->link, chore->method, chore->path, json_incref(chore->body), NULL, error);
}

// False if it has failed, or they have gone on to another item.
static bool has_worked(Play *play, const Chore *chore)
{
    if (chore->failure.code)
        play->visit.problem = chore->failure;
    return !chore->failure.code && chore->item.id == play->visit.item.id;
}

static void finish_deed(Play *play, Chore *chore)
{
    if (has_worked(play, chore))
        refresh_item(play);
}

// What they typed stays until it has arrived.
static void finish_comment(Play *play, Chore *chore)
{
    if (has_worked(play, chore))
        field_set(&play->visit.remark, "");
    finish_deed(play, chore);
}

static void finish_report(Play *play, Chore *chore)
{
    if (!chore->failure.code)
        toasts_show(&play->toasts, TONE_GOOD, "%s", _("the moderators have your report"));
    finish_comment(play, chore);
}

static void finish_deletion(Play *play, Chore *chore)
{
    if (has_worked(play, chore) && play->screen == SCREEN_ITEM)
        play_open(play, SCREEN_GALLERY);
}

// It takes the path and the body.
static void begin_deed(Play *play, const char *method, char *path, json_t *body,
                       void (*finish)(Play *, Chore *))
{
    Chore *chore = chore_create(play, LANE_DEED, send_deed, finish);
    chore_sign(chore);
    chore->item = play->visit.item;
    chore->method = method;
    chore->path = path;
    chore->body = body;
    play->visit.problem = (Error){0};
    chore_start(&play->visit.chores, chore);
}

static char *item_path(const Play *play, const char *rest)
{
    return text_format("/items/%" PRId64 "%s", play->visit.item.id, rest);
}

void visit_vote(Play *play, int vote)
{
    begin_deed(play, "PUT", item_path(play, "/vote"), json_pack("{si}", "vote", vote), finish_deed);
}

void visit_comment(Play *play)
{
    if (*play->visit.remark.text && !chores_in(&play->visit.chores, LANE_DEED))
        begin_deed(play, "POST", item_path(play, "/comments"),
                   json_pack("{s:s,s:o}", "text", play->visit.remark.text, "author",
                             json_of_printable(local_hello().name)),
                   finish_comment);
}

void visit_report(Play *play)
{
    if (*play->visit.remark.text)
        begin_deed(play, "POST", item_path(play, "/reports"),
                   json_pack("{ss}", "reason", play->visit.remark.text), finish_report);
    else
        error_record(&play->visit.problem, ERR_INVALID, "%s", _("first type what is wrong with it"));
}

void visit_delete_comment(Play *play, int64_t id)
{
    begin_deed(play, "DELETE", text_format("/comments/%" PRId64, id), NULL, finish_deed);
}

void visit_delete_item(Play *play)
{
    begin_deed(play, "DELETE", item_path(play, ""), NULL, finish_deletion);
}

static Err fetch_servers(Chore *chore, Error *error)
{
    return server_list_fetch(&chore->link, &chore->servers, error);
}

static void take_servers(Play *play, Chore *chore)
{
    array_free(&play->visit.servers);
    play->visit.servers = chore->servers;
    chore->servers = (ListedServers){0};
    play->joining.problem = chore->failure;
}

void visit_fetch_servers(Play *play)
{

    chore_start(&play->visit.chores, chore_create(play, LANE_SERVERS, fetch_servers, take_servers));
}

// The web pages. They show what the API's handlers answer, and need no script.
#include "content.h"
#include "gallery/html.h"
#include "gallery/index.h"
#include "gallery/request.h"

#include <strings.h>

static json_t *take_answer(Request *request)
{
    json_t *answer = request->reply.json;
    request->reply.json = NULL;
    return answer;
}

static Buffer *begin_page(Request *request, const char *title)
{
    Buffer *out = &request->reply.bytes;
    request->reply.type = "text/html; charset=utf-8";
    html(out,
         "<!doctype html>\n<html lang=\"en\"><head><meta charset=\"utf-8\"><meta name=\"viewport\" "
         "content=\"width=device-width, initial-scale=1\">"
         "<title>{t}{t}Brickyard gallery</title><link rel=\"icon\" href=\"data:,\"><link rel=\"stylesheet\" "
         "href=\"/style.css\"></head>\n<body><header>"
         "<a class=\"home\" href=\"/\"><i class=\"brick\"></i>Brickyard gallery</a><form action=\"/\" "
         "role=\"search\">"
         "<input type=\"search\" name=\"q\" value=\"{t}\" placeholder=\"Search builds, tags and people\" "
         "aria-label=\"Search\" maxlength=\"100\">",
         title, *title ? " · " : "", query_text(request, "q"));
    static const char *const kept[] = {"kind", "sort"};
    for (size_t i = 0; i < COUNT_OF(kept); i++)
        if (*query_text(request, kept[i]))
            html(out, "<input type=\"hidden\" name=\"{t}\" value=\"{t}\">", kept[i],
                 query_text(request, kept[i]));
    html(out, "<button>Search</button></form></header>\n<main>");
    return out;
}

static void end_page(Buffer *out)
{
    html(out, "</main>\n<footer>Publish, vote and comment from inside Brickyard: choose Gallery in its "
              "menu.</footer></body></html>\n");
}

// To the present listing, with one argument changed.
static void link_to(Request *request, const char *key, const char *value, const char *style,
                    const char *label)
{
    static const char *const keys[] = {"q", "kind", "tag", "author", "sort"};
    Buffer *out = &request->reply.bytes;
    html(out, "<a class=\"{t}\" href=\"/?{t}={u}", style, key, value);
    for (size_t i = 0; i < COUNT_OF(keys); i++)
        if (strcmp(keys[i], key) != 0 && *query_text(request, keys[i]))
            html(out, "&amp;{t}={u}", keys[i], query_text(request, keys[i]));
    html(out, "\">{t}</a>", label);
}

static void show_filters(Request *request)
{
    static const char *const orders[ORDER_COUNT] = {"Hot", "Top", "New"};
    Buffer *out = &request->reply.bytes;
    const char *sort = *query_text(request, "sort") ? query_text(request, "sort") : order_key(0),
               *tag = query_text(request, "tag");
    html(out, "<div class=\"filters\"><nav aria-label=\"Kind\">");
    for (int i = 0; i <= EXHIBIT_KIND_COUNT; i++) {
        const ExhibitKindName kind = exhibit_kind_name(i ? (ExhibitKind)(i - 1) : EXHIBIT_KIND_COUNT);
        link_to(request, "kind", kind.key, strcasecmp(kind.key, query_text(request, "kind")) == 0 ? "on" : "",
                kind.plural);
    }
    html(out, "</nav><nav aria-label=\"Order\">");
    for (Order order = 0; order < ORDER_COUNT; order++)
        link_to(request, "sort", order_key(order), strcasecmp(order_key(order), sort) == 0 ? "on" : "",
                orders[order]);
    html(out, "</nav></div><nav class=\"tags\" aria-label=\"Tags\">");
    if (*query_text(request, "author"))
        link_to(request, "author", "", "on", "one author");
    if (*tag)
        link_to(request, "tag", "", "on", tag);
    const json_t *tags = index_popular_tags(request->db);
    for (size_t i = 0; i < json_array_size(tags); i++) {
        const char *each = row_text(json_array_get(tags, i), "tag");
        if (strcmp(each, tag) != 0)
            link_to(request, "tag", each, "", each);
    }
    html(out, "</nav>\n");
}

static const char *kind_title(const json_t *item)
{
    return exhibit_kind_name(exhibit_kind_find(row_text(item, "kind"))).title;
}

static void show_picture(Buffer *out, const json_t *item)
{
    if (json_is_true(json_object_get(item, "has_thumbnail")))
        html(out,
             "<div class=\"picture\"><img src=\"" GALLERY_API
             "/items/{n}/thumbnail?version={n}\" alt=\"\" loading=\"lazy\"></div>",
             row_number(item, "id"), row_number(item, "version"));
    else
        html(out, "<div class=\"picture\"><i class=\"brick\"></i></div>");
}

Err front_page(Request *request, Error *error)
{
    TRY(list_items(request, error));
    json_t *page = take_answer(request);
    const json_t *items = json_object_get(page, "items");
    Buffer *out = begin_page(request, query_text(request, "q"));
    show_filters(request);
    html(out, "<div class=\"grid\">");
    for (size_t i = 0; i < json_array_size(items); i++) {
        const json_t *item = json_array_get(items, i);
        html(out, "<a class=\"card\" href=\"/items/{n}\">", row_number(item, "id"));
        show_picture(out, item);
        html(out,
             "<h2 dir=\"auto\">{t}</h2><p>{t} by <bdi>{t}</bdi></p><p><span title=\"Score\">▲ {c}</span> "
             "<span title=\"Downloads\">↓ {c}</span></p></a>\n",
             row_text(item, "title"), kind_title(item), row_text(item, "author"), row_number(item, "score"),
             row_number(item, "downloads"));
    }
    html(out, "</div>");
    if (*row_text(page, "next"))
        link_to(request, "cursor", row_text(page, "next"), "button more",
                json_array_size(items) ? "More" : "Look further");
    else if (!json_array_size(items))
        html(out, "<p class=\"empty\">{t}</p>",
             json_object_size(request->query) ? "Nothing was found." : "Nothing has been published yet.");
    end_page(out);
    json_decref(page);
    return ERR_NONE;
}

// Anybody can take any name, so the start of their key goes with it.
static void show_author(Buffer *out, const json_t *row)
{
    char start[9];
    snprintf(start, sizeof start, "%.8s", row_text(row, "author_key"));
    html(out, "<a href=\"/?author={u}\"><bdi>{t}</bdi></a> <code>{t}</code>", row_text(row, "author_key"),
         row_text(row, "author"), start);
}

static void show_facts(Buffer *out, const json_t *item)
{
    static const char *const counts[][2] = {{"score", "Score"},
                                            {"downloads", "Downloads"},
                                            {"bricks", "Bricks"},
                                            {"entities", "Entities"},
                                            {"scripts", "Scripts"}};
    const json_t *tags = json_object_get(item, "tags");
    html(out, "<div><h1 dir=\"auto\">{t}</h1><p class=\"by\">{t} by ", row_text(item, "title"),
         kind_title(item));
    show_author(out, item);
    html(out, " · version {n}, {d}</p><p class=\"text\" dir=\"auto\">{t}</p><nav class=\"tags\">",
         row_number(item, "version"), row_number(item, "updated_at"), row_text(item, "description"));
    for (size_t i = 0; i < json_array_size(tags); i++)
        html(out, "<a href=\"/?tag={u}\">{t}</a>", json_string_value(json_array_get(tags, i)),
             json_string_value(json_array_get(tags, i)));
    html(out, "</nav><dl>");
    for (size_t i = 0; i < COUNT_OF(counts); i++)
        if (i < 2 || row_number(item, counts[i][0]))
            html(out, "<div><dt>{t}</dt><dd>{c}</dd></div>", counts[i][1], row_number(item, counts[i][0]));
    html(out,
         "</dl><a class=\"button\" download href=\"" GALLERY_API
         "/items/{n}/file?version={n}\">Download <small>.{t}, {c} KiB</small></a></div>",
         row_number(item, "id"), row_number(item, "version"), row_text(item, "format"),
         (row_number(item, "bytes") + 1023) / 1024);
}

static void show_comments(Buffer *out, const json_t *item, const json_t *page)
{
    const json_t *comments = json_object_get(page, "comments");
    html(out, "<section><h2>Comments: {c}</h2>", row_number(item, "comments"));
    for (size_t i = 0; i < json_array_size(comments); i++) {
        const json_t *comment = json_array_get(comments, i);
        html(out, "<div class=\"comment\"><p class=\"by\">");
        show_author(out, comment);
        html(out, " · {d}</p><p class=\"text\" dir=\"auto\">{t}</p></div>\n",
             row_number(comment, "created_at"), row_text(comment, "text"));
    }
    if (*row_text(page, "next"))
        html(out, "<a class=\"button more\" href=\"?cursor={u}\">Older comments</a>", row_text(page, "next"));
    html(out, "</section>");
}

Err item_page(Request *request, Error *error)
{
    json_t *item;
    TRY(item_find(request, &item, error));
    TRY(list_comments(request, error));
    json_t *comments = take_answer(request);
    item_describe(item);
    Buffer *out = begin_page(request, row_text(item, "title"));
    html(out, "<article>");
    show_picture(out, item);
    show_facts(out, item);
    html(out, "</article>\n");
    show_comments(out, item, comments);
    end_page(out);
    json_decref(comments);
    return ERR_NONE;
}

void refusal_page(Request *request, const Error *reason)
{
    Buffer *out = begin_page(request, "");
    html(out, "<p class=\"empty\">Sorry: {t}.</p>", reason->message);
    end_page(out);
}

Err send_style(Request *request, Error *error)
{
    (void)error;
    request->reply = (Reply){.type = "text/css", .is_lasting = true};
    write_bytes(&request->reply.bytes, content_gallery_style_css, strlen(content_gallery_style_css));
    return ERR_NONE;
}

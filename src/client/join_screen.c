// Choosing a server: by its address, from the favourites, or from those on the local network.
#include "base/words.h"
#include "client/dialogs.h"
#include "client/screens.h"
#include "platform/clock.h"
#include "server/identity.h"

#include <string.h>

enum { ROW_HEIGHT = 44, SMALL_BUTTON = 34 };
#define SEARCH_NS (2 * NS_PER_SECOND) // after which no answer means that there is none

static void load_favourites(Joining *joining)
{
    array_free(&joining->favourites);
    (void)!favourites_load(&joining->favourites, &joining->problem);
}

void join_screen_prepare(Play *play)
{
    Joining *joining = &play->joining;
    joining->problem = (Error){0};
    joining->name.most_bytes = NAME_MAX_BYTES;
    if (!*joining->name.text)
        field_set(&joining->name, *play->trip.hello.name ? play->trip.hello.name : local_hello().name);
    if (!*joining->address.text && *play->trip.address.host)
        field_set(&joining->address, address_text(&play->trip.address).text);
    joining->address.anchor = 0;
    if (visit_has_address(play))
        visit_fetch_servers(play);
    load_favourites(joining);
}

static Err join(Play *play, Error *error)
{
    Joining *joining = &play->joining;
    Address address;
    if (!*joining->address.text)
        return error_set(error, ERR_INVALID, _("type an address, or choose a server"));
    TRY(address_parse(joining->address.text, &address, error));
    TRY(local_set_name(joining->name.text, error));
    play->trip.address = address;
    play->trip.hello = local_hello(); // without the password of the last server
    play_leave(play, WISH_JOIN);
    return ERR_NONE;
}

// Returns whether it was opened.
static bool choose(Joining *joining, const ListView *view, const Address *address)
{
    if (view->is_picked || view->is_opened)
        field_set(&joining->address, address_text(address).text);
    return view->is_opened;
}

static void show_server(Ui *ui, Rect row, const char *name, const Address *address, const char *upper,
                        const char *lower)
{
    row = rect_inset(row, 10, 4);
    Rect side = rect_cut_right(&row, *upper ? 110 : 0);
    ui_text(ui, rect_cut_top(&row, 20), name, (TextStyle){14, WEIGHT_BOLD, COLOR_TEXT, ALIGN_LEFT});
    ui_text(ui, row, address_text(address).text, TEXT_SMALL(ALIGN_LEFT));
    ui_text(ui, rect_cut_top(&side, 20), upper, TEXT_BODY(ALIGN_RIGHT));
    ui_text(ui, side, lower, (TextStyle){12, WEIGHT_REGULAR, COLOR_ACCENT, ALIGN_RIGHT});
}

static Err add_favourite(Joining *joining, Error *error)
{
    Address address;
    if (!*joining->address.text)
        return error_set(error, ERR_INVALID, _("type the address to add, or choose a server"));
    TRY(address_parse(joining->address.text, &address, error));
    const char *name = "";
    for (size_t i = 0; i < joining->favourites.count; i++)
        if (address_equal(&joining->favourites.items[i].address, &address))
            name = joining->favourites.items[i].name;
    for (size_t i = 0; i < joining->found_count; i++)
        if (address_equal(&joining->found[i].address, &address))
            name = joining->found[i].info.name;
    return favourites_add(name, &address, error);
}

static bool show_favourites(Play *play, Rect room)
{
    Ui *ui = &play->ui;
    Joining *joining = &play->joining;
    const Favourites *favourites = &joining->favourites;
    ui_caption(ui, &room, _("Favourites"));
    const Rect buttons = rect_cut_bottom(&room, SMALL_BUTTON);
    rect_cut_bottom(&room, BUTTON_GAP);
    const ListView view = ui_list(ui, room, &joining->favourite_list, (int)favourites->count, ROW_HEIGHT,
                                  _("Type an address or choose a server, and add it here."));
    for (int i = view.first; i < view.end; i++)
        show_server(ui, list_row(&view, i), favourites->items[i].name, &favourites->items[i].address, "", "");
    const Favourite *chosen = favourites->count ? &favourites->items[joining->favourite_list.chosen] : NULL;
    const bool is_opened = chosen && choose(joining, &view, &chosen->address);
    const bool adds = ui_button(ui, row_part(buttons, 2, 0), _("Add"));
    const bool removes = chosen && ui_button(ui, row_part(buttons, 2, 1), _("Remove"));
    if (adds || removes) {
        joining->problem = (Error){0};
        if ((adds ? add_favourite(joining, &joining->problem)
                  : favourites_remove(&chosen->address, &joining->problem)) == ERR_NONE)
            load_favourites(joining);
    }
    return is_opened;
}

static Err search(Play *play, Error *error)
{
    Joining *joining = &play->joining;
    if (!joining->discovery)
        joining->discovery = discovery_create();
    discovery_clear(joining->discovery);
    joining->found_count = 0;
    joining->searched_at = play->now;
    if (*joining->search_target.host)
        return discovery_ask(joining->discovery, joining->search_target.host, joining->search_target.port,
                             error);
    TRY(discovery_ask(joining->discovery, DISCOVERY_LOOPBACK, 0, error));
    return discovery_ask(joining->discovery, DISCOVERY_BROADCAST, 0, error);
}

static void show_found(Ui *ui, Rect row, const FoundServer *server)
{
    char players[32];
    snprintf(players, sizeof players, _("%u of %u"), server->info.players, server->info.most_players);
    show_server(ui, row, server->info.name, &server->address, players,
                server->version < PROTOCOL_VERSION   ? _("Older version")
                : server->version > PROTOCOL_VERSION ? _("Newer version")
                : server->info.has_password          ? _("Password")
                                                     : "");
}

static bool show_nearby(Play *play, Rect room)
{
    Ui *ui = &play->ui;
    Joining *joining = &play->joining;
    ui_caption(ui, &room, _("On your network"));
    const Rect button = rect_cut_bottom(&room, SMALL_BUTTON);
    rect_cut_bottom(&room, BUTTON_GAP);
    const ListView view =
        ui_list(ui, room, &joining->found_list, (int)joining->found_count, ROW_HEIGHT,
                !joining->searched_at                          ? _("Nothing is sent until you search.")
                : play->now - joining->searched_at < SEARCH_NS ? _("Searching…")
                                                               : _("No server has answered."));
    for (int i = view.first; i < view.end; i++)
        show_found(ui, list_row(&view, i), &joining->found[i]);
    const bool is_opened =
        joining->found_count && choose(joining, &view, &joining->found[joining->found_list.chosen].address);
    if (ui_button(ui, button, _("Search"))) {
        joining->problem = (Error){0};
        search(play, &joining->problem);
    }
    return is_opened;
}

static void show_listed(Ui *ui, Rect row, const ListedServer *listed)
{
    Rect side = rect_cut_right(&row, 170);
    show_found(ui, row, &listed->server);
    side = rect_inset(side, 10, 4);
    Rect upper = rect_cut_top(&side, 20);
    ping_show(ui, &upper, listed->ping);
    ui_text(ui, side, *listed->mode ? TOLD(listed->mode) : _("Free building"), TEXT_SMALL(ALIGN_RIGHT));
}

static bool show_public(Play *play, Rect room)
{
    Ui *ui = &play->ui;
    Visit *visit = &play->visit;
    ui_caption(ui, &room, _("In the gallery"));
    const Rect button = rect_cut_bottom(&room, SMALL_BUTTON);
    rect_cut_bottom(&room, BUTTON_GAP);
    const ListView view =
        ui_list(ui, room, &visit->server_list, (int)visit->servers.count, ROW_HEIGHT,
                chores_in(&visit->chores, LANE_SERVERS) ? _("Searching…") : _("No server is listed."));
    for (int i = view.first; i < view.end; i++)
        show_listed(ui, list_row(&view, i), &visit->servers.items[i]);
    const bool is_opened =
        visit->servers.count &&
        choose(&play->joining, &view, &visit->servers.items[visit->server_list.chosen].server.address);
    if (ui_button(ui, button, _("Refresh")))
        visit_fetch_servers(play);
    return is_opened;
}

void join_screen(Play *play)
{
    Ui *ui = &play->ui;
    Joining *joining = &play->joining;
    Rect room = ui_dialog(ui, _("Join a server"), visit_has_address(play) ? 1120 : 760, 440);
    Rect footer = footer_row(&room);
    rect_cut_bottom(&room, 10);
    Rect listed = rect_cut_right(&room, visit_has_address(play) ? 480 : 0);
    Rect left = rect_cell(room, 2, 1, 24, 0), right = rect_cell(room, 2, 1, 24, 1);
    bool joins = ui_captioned_field(ui, &left, _("Address"), &joining->address, _("HOST or HOST:PORT")) ==
                 FIELD_ENTERED;
    joins |= ui_captioned_field(ui, &right, _("Your name"), &joining->name, "") == FIELD_ENTERED;
    joins |= show_favourites(play, left);
    joins |= show_nearby(play, right);
    rect_cut_left(&listed, 24);
    joins |= visit_has_address(play) && show_public(play, listed);

    const Rect buttons = rect_cut_right(&footer, right.width);
    problem_show(ui, rect_inset(footer, 2, 0), &joining->problem);
    if (ui_button(ui, row_part(buttons, 2, 0), _("Back")))
        screen_back(play);
    if (ui_button(ui, row_part(buttons, 2, 1), _("Join")) || joins)
        join(play, &joining->problem);
}

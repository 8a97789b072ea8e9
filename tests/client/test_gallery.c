// The gallery's screens, worked by clicks and keys against a real service on loopback.
#include "base/text.h"
#include "client/prefab_files.h"
#include "client/rig.h"
#include "client/screens.h"
#include "client/travel.h"
#include "formats/packs.h"
#include "gallery/gallery.h"
#include "platform/clock.h"
#include "platform/file.h"
#include "render/headless.h"
#include "script/games.h"
#include "server/service.h"

#include <netinet/in.h>
#include <unistd.h>

typedef struct {
    char *folder, *database;
    Gallery *gallery;
    GalleryUrl url;
    KeyPair keys;
} Site;

static void log_nothing(const char *line)
{
    (void)line;
}

static int open_site(void **state)
{
    Site *site = *state = NEW(Site);
    *site = (Site){scratch_create(), .keys = key_pair_from_seed(5)};
    site->database = text_format("%s/gallery.sqlite", site->folder);
    assert_ok(gallery_start(&(GalleryOptions){site->database, "127.0.0.1", .patience_seconds = 50,
                                              .checker = GALLERY_PROGRAM, .log = log_nothing},
                            &site->gallery, &error));
    snprintf(site->url.text, sizeof site->url.text, "127.0.0.1:%u", gallery_port(site->gallery));
    return 0;
}

static int close_site(void **state)
{
    Site *site = *state;
    gallery_stop(site->gallery);
    scratch_remove(site->folder);
    free(site->database);
    free(site);
    return 0;
}

// The limit only keeps a broken test from hanging.
#define await(step, condition) \
    for (const int64_t end = clock_now() + 60 * NS_PER_SECOND; !(condition); \
         step, clock_sleep_until(clock_now() + NS_PER_SECOND / 500)) \
        if (clock_now() > end) \
    fail_msg("never %s", #condition)

static void finish_chores(Rig *rig)
{
    rig_settle(rig);
    await(rig_run(rig, 1), !rig->play.visit.chores.count);
    rig_run(rig, 2);
}

static void choose(Rig *rig, const char *label)
{
    rig_choose(rig, label);
    finish_chores(rig);
}

static void enter(Rig *rig, const char *text)
{
    rig_type(rig, text);
    rig_press(rig, SDL_SCANCODE_RETURN, SDL_KMOD_NONE);
    finish_chores(rig);
}

static Rig *start_at_the_address(void)
{
    Rig *rig = rig_start(world_create());
    rig_press(rig, SDL_SCANCODE_ESCAPE, SDL_KMOD_NONE);
    rig_choose(rig, "Gallery");
    assert_true(rig_shows_text(rig, "Its address") && !rig->play.visit.chores.count);
    return rig;
}

static Rig *start_in(const Site *site)
{
    Rig *rig = start_at_the_address();
    enter(rig, site->url.text);
    return rig;
}

static void publish_chosen(Rig *rig)
{
    Headless *headless;
    Renderer *renderer;
    assert_ok(headless_create(&headless, &error));
    assert_ok(renderer_create(NULL, &renderer, &error));
    rig->play.icons.wanted.count = 0;
    icons_render(&rig->play.icons, renderer, &rig->play.ui.atlas, 0);
    renderer_destroy(renderer);
    headless_destroy(headless);
    choose(rig, "Publish it");
    assert_int_equal(rig->play.screen, SCREEN_ITEM);
    assert_true(rig->play.visit.item.has_thumbnail);
}

TEST(a_car_is_published_from_one_game_and_found_placed_and_driven_in_another)
{
    Rig *rig = start_in(*state);
    Prefab *car;
    assert_ok(prefab_create(garage_build(MACHINE_CAR), &car, &error));
    assert_ok(prefab_save(car, "Red racer", FORMAT_BRZ, &error));
    const uint64_t bricks = world_brick_count(car->world);
    prefab_destroy(car);
    choose(rig, "Publish…");
    rig_choose(rig, "castle, medieval");
    rig_type(rig, "Car, fast");
    publish_chosen(rig);
    assert_true(rig_shows_text(rig, "New version"));
    rig_stop(rig);

    rig = start_in(*state);
    Play *play = &rig->play;
    enter(rig, "boat");
    assert_true(rig_shows_text(rig, "Nothing was found"));
    rig_press(rig, SDL_SCANCODE_A, SDL_KMOD_LCTRL);
    enter(rig, "fast cars");
    choose(rig, "Red racer");
    assert_true(play->visit.thumbnails.items[0].picture.pixels && !rig_shows_text(rig, "New version"));
    choose(rig, "▲");
    rig_choose(rig, "A comment, or why you report it");
    enter(rig, "Nice <3");
    assert_true(play->visit.item.score == 1 && play->visit.item.own_vote == 1 &&
                rig_shows_text(rig, "Nice <3"));
    choose(rig, "Remove");
    assert_int_equal(play->visit.comments.count, 0);
    choose(rig, "Put in the quickbar");
    assert_true(play->screen == SCREEN_PLAYING && play->toolbox.selected < QUICKBAR_SLOTS);
    assert_string_equal(play->carrying.prefabs.items[0]->file, "Red racer.brz");

    rig_use_at(rig, vec3(200, 0, 0), SDL_KMOD_NONE);
    assert_int_equal(rig_bricks(rig), bricks);
    for (int try = 0; try < 40 && !play->player.seat; try++) { // along its middle, for the seat
        rig_fly_to(rig, vec3(200, 0, 70));
        rig_look_at(rig, vec3(200 + (float)(try % 2 ? try : -try), 0, 20));
        rig_run(rig, 2);
        rig_press(rig, SDL_SCANCODE_E, SDL_KMOD_NONE);
        rig_run(rig, 5);
        if (play->screen != SCREEN_PLAYING)
            rig_press(rig, SDL_SCANCODE_ESCAPE, SDL_KMOD_NONE);
    }
    assert_true(play->player.seat);
    const Vec3 start = play->player.position;
    rig_key(rig, SDL_SCANCODE_W, true);
    rig_run(rig, 180);
    assert_true(play->player.seat && vec3_length(vec3_sub(play->player.position, start)) > 500);
    rig_key(rig, SDL_SCANCODE_W, false);
    rig_key(rig, SDL_SCANCODE_SPACE, true);
    rig_run(rig, 400);
    rig_stop(rig);
}

// It takes the file.
static GalleryItem put(const Site *site, const char *title, ExhibitKind kind, Buffer file)
{
    GalleryLink link = {.keys = &site->keys};
    GalleryItem item;
    assert_ok(gallery_url_parse(site->url.text, &link.url, &error));
    assert_ok(gallery_publish(
        &link,
        &(GalleryOffer){
            .kind = exhibit_kind_name(kind).key, .title = title, .author = "Cy", .file = buffer_bytes(&file)},
        &item, &error));
    array_free(&file);
    return item;
}

static Buffer file_of(const char *relative)
{
    char *path = source_path(relative);
    Buffer file = {0};
    assert_ok(exhibit_read_path(path, GALLERY_FILE_BYTES, &file, &error));
    free(path);
    return file;
}

static Buffer boat_file(void)
{
    World *boat = garage_build(MACHINE_BOAT);
    Buffer file = {0};
    assert_ok(world_write_brz(boat, NULL, &file, &error));
    world_destroy(boat);
    return file;
}

static bool has_file(const char *relative)
{
    char *path = user_data_path(relative);
    const bool exists = file_exists(path);
    free(path);
    return exists;
}

static void take(Rig *rig, const char *tab, const char *title, const char *verb)
{
    play_open(&rig->play, SCREEN_GALLERY);
    choose(rig, tab);
    choose(rig, title);
    choose(rig, verb);
}

TEST(each_kind_goes_to_its_place_whatever_its_title_and_can_be_published_again)
{
    const Outfit outfit = outfit_at_random(3);
    Buffer clothes = {0};
    exhibit_write_outfit(&outfit, &clothes);
    put(*state, "Suit", EXHIBIT_OUTFIT, clothes);
    put(*state, "../Harbour", EXHIBIT_WORLD, boat_file());
    put(*state, "Duel", EXHIBIT_MODE, file_of("content/games/deathmatch"));
    put(*state, "Plants", EXHIBIT_PACK, file_of("tests/support/garden"));
    Rig *rig = start_in(*state);
    for (int i = 0; i < 2; i++)
        take(rig, "Worlds", "../Harbour", "Add to your worlds");
    assert_true(has_file("worlds/_._Harbour.brdb") && has_file("worlds/_._Harbour 2.brdb"));
    take(rig, "Outfits", "Suit", "Wear it");
    assert_true(outfits_equal((Outfit[]){own_looks(&rig->play).outfit}, &outfit));
    take(rig, "Packs", "Plants", "Install it");
    assert_true(has_file("packs/garden/gong.wav"));
    choose(rig, "Install it");
    assert_true(rig_shows_text(rig, "already"));
    take(rig, "Game modes", "Duel", "Download it");
    for (int i = 0; i < 2; i++) {
        offering_begin(&rig->play, NULL);
        choose(rig, i ? "Content pack" : "World");
        publish_chosen(rig);
    }
    choose(rig, "New version…");
    publish_chosen(rig);
    assert_true(rig->play.visit.item.version == 2 && strcmp(rig->play.visit.item.kind, "pack") == 0);
    choose(rig, "Delete…");
    choose(rig, "Delete for good");
    choose(rig, "All");
    choose(rig, "Yours");
    assert_int_equal(rig->play.visit.page.items.count, 1);
    choose(rig, "New");
    take(rig, "Game modes", "Duel", "Download it");
    choose(rig, "Play here");
    assert_string_equal(server_mode_name(rig->server), "Team deathmatch");
    server_command(rig->server, "mode off");
    rig_run(rig, 10);
    rig_stop(rig);
}

static void travel_on(Travel *travel, Play *play)
{
    play_advance(play, clock_now());
    assert_ok(travel_advance(travel, play, &error));
}

TEST(an_item_is_walked_through_on_a_scratch_map_that_leaves_nothing)
{
    const Site *site = *state;
    const GalleryItem item = put(site, "Boat", EXHIBIT_PREFAB, boat_file());
    setenv("XDG_DATA_HOME", site->folder, 1);
    setenv("XDG_CACHE_HOME", site->folder, 1);
    Play *play = NEW(Play);
    assert_ok(play_init(play, NULL, &error));
    assert_ok(visit_set_address(play, site->url.text, &error));
    World *bare = world_create();
    char *home, *previews = user_cache_path("previews");
    assert_ok(save_file_create("", "Home", bare, &home, &error));
    Travel *travel = travel_create(NULL, home, false);
    visit_open_item(play, &item);
    visit_preview(play);
    await(travel_on(travel, play), play->screen == SCREEN_PLAYING);
    assert_true(play->trip.is_scratch && (int64_t)world_brick_count(play->replica.world) == item.bricks);
    assert_false(has_file("prefabs") || has_file("last-world"));
    visit_open_item(play, &play->visit.previewed);
    visit_take(play);
    await(travel_on(travel, play), play->carrying.prefabs.count);
    assert_true(!play->trip.is_scratch && strcmp(play->replica.title, "Home") == 0 &&
                has_file("prefabs/Boat.brz"));
    assert_int_equal(rmdir(previews), 0);
    free(home);
    assert_ok(travel_finish(travel, play, &home, &error));
    travel_destroy(travel);
    play_free(play);
    world_destroy(bare);
    free(previews);
    free(home);
    free(play);
}

TEST(a_silent_absent_or_lying_gallery_holds_up_no_tick_and_leaves_no_file)
{
    const int silent = socket(AF_INET, SOCK_STREAM, 0);
    struct sockaddr_in address = {.sin_family = AF_INET, .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    assert_int_equal(bind(silent, (struct sockaddr *)&address, sizeof address) || listen(silent, 8) ||
                         getsockname(silent, (struct sockaddr *)&address, &(socklen_t){sizeof address}),
                     0);
    char *url = text_format("127.0.0.1:%u", ntohs(address.sin_port));
    GalleryItem item = put(*state, "Boat", EXHIBIT_PREFAB, boat_file());
    Rig *rig = start_at_the_address();
    Play *play = &rig->play;
    enter(rig, "ftp://there");
    assert_true(rig_shows_text(rig, "address is like") && !visit_has_address(play));
    assert_ok(visit_set_address(play, url, &error));
    visit_open_item(play, &item);
    rig_choose(rig, "Put in the quickbar");
    rig_run(rig, 60);
    assert_int_equal(chores_in(&play->visit.chores, LANE_TRANSFER), 1);
    rig_choose(rig, "Cancel");
    close(silent);
    finish_chores(rig);
    choose(rig, "Back");
    assert_true(rig_shows_text(rig, "annot reach"));

    assert_ok(visit_set_address(play, ((const Site *)*state)->url.text, &error));
    *item.sha256.text ^= 1;
    play->visit.item = item;
    visit_take(play);
    finish_chores(rig);
    assert_true(rig_shows_toast(rig, "hash differs") && !has_file("prefabs"));
    free(url);
    rig_stop(rig);
}

static void step_and_look(Service *service, Rig *rig)
{
    service_step(service);
    if (!rig->play.visit.chores.count)
        visit_fetch_servers(&rig->play);
    rig_run(rig, 1);
}

TEST(the_browser_shows_a_listed_server_with_its_players_mode_and_ping)
{
    const Site *site = *state;
    Rig *rig = start_in(site);
    Settings settings = settings_default();
    assert_ok(settings_set(&settings, "gallery", site->url.text, &error));
    assert_ok(settings_set(&settings, "name", "Arena", &error));
    assert_refused(settings_set(&settings, "gallery", "a b", &error), ERR_INVALID, "address is like");
    Service *service = service_create(&(ServerOptions){.settings = &settings});
    World *world;
    assert_ok(stock_game_world(stock_game_find("deathrun", NULL), 1, &world, &error));
    assert_ok(service_listen(service, "127.0.0.1", 0, &site->keys, &error));
    assert_ok(service_adopt(service, world, NULL, &error));
    play_open(&rig->play, SCREEN_JOIN);
    const ListedServers *servers = &rig->play.visit.servers;
    await(step_and_look(service, rig), servers->count && servers->items[0].ping >= 0);
    assert_true(rig_shows_text(rig, "0 of 100") && rig_shows_text(rig, "Deathrun") &&
                rig_shows_text(rig, " ms"));
    choose(rig, "Arena");
    assert_int_equal(strtol(strchr(rig->play.joining.address.text, ':') + 1, NULL, 10),
                     service_port(service));
    assert_ok(service_close(service, NULL, &error));
    choose(rig, "Refresh");
    assert_int_equal(servers->count, 0);
    rig_stop(rig);
}

#define AT_A_SITE(test) cmocka_unit_test_setup_teardown(test, open_site, close_site)

int main(void)
{
    const struct CMUnitTest tests[] = {
        AT_A_SITE(a_car_is_published_from_one_game_and_found_placed_and_driven_in_another),
        AT_A_SITE(each_kind_goes_to_its_place_whatever_its_title_and_can_be_published_again),
        AT_A_SITE(an_item_is_walked_through_on_a_scratch_map_that_leaves_nothing),
        AT_A_SITE(a_silent_absent_or_lying_gallery_holds_up_no_tick_and_leaves_no_file),
        AT_A_SITE(the_browser_shows_a_listed_server_with_its_players_mode_and_ping),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

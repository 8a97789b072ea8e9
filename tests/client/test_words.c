// The interface in Spanish: all of it is translated, and all of it fits.
#include "base/text.h"
#include "client/language.h"
#include "client/phrases.h"
#include "client/rig.h"
#include "platform/file.h"
#include "script/games.h"

#include "tools/applicator.h"
#include "wires/gate_fields.h"
#include "wires/gate_names.h"
#include "wires/terminals.h"
#include "world/component_types.h"

#include "base/encoding.h"
#include "base/hash.h"
#include "base/words.h"
#include "client/dialogs.h"
#include "world/value_path.h"
#include <ctype.h>

typedef ARRAY(char *) TextList;

static bool holds(const TextList *list, const char *text)
{
    for (size_t i = 0; i < list->count; i++)
        if (strcmp(list->items[i], text) == 0)
            return true;
    return false;
}

static void add(TextList *list, const char *text)
{
    int letters = 0;
    for (const char *at = text; *at; at++)
        letters += islower((unsigned char)*at) != 0;
    if (letters > 1 && !holds(list, text))
        array_push(list, text_copy(text));
}

static void add_title(TextList *list, const char *title)
{
    Phrase stem;
    title_stem(title, &stem);
    add(list, stem.text);
}

static void free_texts(TextList *list)
{
    while (list->count)
        free(list->items[--list->count]);
    array_free(list);
}

// Takes the data.
static void add_properties(TextList *list, const char *type, Blob *data)
{

    PropertyList properties = {0}, stepped = {0};
    add_title(list, fitting_title(type).text);
    component_properties(data, &properties);
    for (size_t i = 0; i < properties.count; i++) {
        const Property *property = &properties.items[i];
        add_title(list, property->title);
        for (int step = 0; value_at(value_of(data), property->path).kind == VALUE_ENUM && step < 16; step++) {
            Blob *changed = component_step(type, data, property->path, step);
            component_properties(changed, &stepped);
            add_title(list, stepped.items[i].text);
            blob_release(changed);
        }
    }
    array_free(&properties);
    array_free(&stepped);
    blob_release(data);
}

static void add_gates(TextList *list)
{
    for (size_t i = 0; i < gate_family_count(); i++)
        add_title(list, gate_family_at(i)->title);
    for (SignalType type = 0; type <= SIGNAL_ANY; type++)
        add_title(list, signal_type_name(type));
    for (size_t i = 0; i < gate_count(); i++) {
        const Gate *gate = gate_at(i);
        add_title(list, gate_title(gate).text);
        add(list, gate->help);
        for (const Port *port = gate->inputs; port->name; port++)
            add_title(list, port_title(port->name).text);
        for (const Port *port = gate->outputs; port->name; port++)
            add_title(list, port_title(port->name).text);
        if (!component_type_find(gate_component_type(gate).text))
            add_properties(list, gate_component_type(gate).text, gate_make_data(gate, NULL));
    }
}

// Names that are made from Brickadia's identifiers are in no source file, where a translator's tools could
// find them.
TEST(the_list_of_words_from_tables_is_up_to_date)
{
    TextList list = {0};
    add_gates(&list);
    for (size_t i = 0; i < component_type_count(); i++) {
        const ComponentType *type = component_type_at(i);
        const char *last = strrchr(type->name, '_');
        if (!strstr(type->name, "Brickyard"))
            add_title(&list, port_title(last ? last + 1 : type->name).text);
        add_properties(&list, type->name, component_make(type->name, value_of(NULL)));
    }
    Buffer lines = {0}, stored = {0};
    for (size_t i = 0; i < list.count; i++) {
        write_bytes(&lines, list.items[i], strlen(list.items[i]));
        write_u8(&lines, '\n');
    }
    char *path = source_path("po/tables.txt");
    if (getenv("BRICKYARD_UPDATE_DOCS"))
        assert_ok(file_write(path, buffer_bytes(&lines), &error));
    assert_ok(file_read(path, 1 << 20, &stored, &error));
    if (!bytes_equal(buffer_bytes(&lines), buffer_bytes(&stored)))
        fail_msg("po/tables.txt is out of date: run this test with BRICKYARD_UPDATE_DOCS=1");
    free(path);
    array_free(&stored);
    array_free(&lines);
    free_texts(&list);
}

static void speak(Tongue *tongue, const char *code)
{
    language_follow(tongue, code);
    assert_string_equal(_("Language"), strcmp(code, "es") == 0 ? "Idioma" : "Language");
}

TEST(what_a_server_tells_in_english_is_found_by_its_format)
{
    static const char *const pairs[][2] = {
        {"you may change at most 500 bricks at once", "puedes cambiar como mucho 500 ladrillos a la vez"},
        {"you may not place bricks here", "aquí no puedes colocar ladrillos"},
        {"Station 3 of 8: Resizing", "Estación 3 de 8: Estirar"},
        {"there is no weapon like \"Sword\"", "no hay ningún arma como \"Sword\""},
        {"Ada %n%s won", "Ganó Ada %n%s"},
        {"Cleared 2 bricks and 1 entity", "Se quitó: 2 ladrillos y 1 entidad(es)"},
        {"castle.brdb: it is a folder", "castle.brdb: es una carpeta"},
        {"Ada takes the lead.", "Ada se pone en cabeza."},
        {"Ada has found a key.", "Ada ha encontrado una llave."},
        {"Switch: Enabled", "Interruptor: Activo"},
        {"Spawn Offset X", "Desfase al generar X"},
        {"something that nobody has translated", "something that nobody has translated"},
        {"", ""},
    };
    Tongue tongue = language_start();
    for (int is_spanish = 1; is_spanish >= 0; is_spanish--) {
        speak(&tongue, is_spanish ? "es" : "en");
        for (size_t i = 0; i < COUNT_OF(pairs); i++)
            assert_string_equal(TOLD(pairs[i][0]), pairs[i][is_spanish]);
    }
    speak(&tongue, "es");
    Fellow bob = {.entry.name = "Bob"};
    assert_string_not_equal(TOLD("Bob"), "Bob");
    assert_null(strstr(TOLD("Ada joined the game."), "joined"));
    assert_string_equal(phrase_among(&(Roster){.fellows = {&bob, 1, 1}}, "Bob won").text, "Ganó Bob");
    static const char *const pieces[] = {"you may not ", ": ", " is ",    "%s",   "12", "é",
                                         " here",        ", ", "Banned ", " for "};
    Random random = {1};
    for (int round = 0; round < 100; round++) {
        Buffer text = {0};
        for (int left = random_between(&random, 0, 400); left; left--) {
            const char *piece = pieces[random_next(&random) % COUNT_OF(pieces)];
            write_bytes(&text, piece, strlen(piece));
        }
        write_u8(&text, 0);
        Phrase told = phrase_of((const char *)text.items), printable = told;
        text_make_printable(printable.text);
        assert_string_equal(told.text, printable.text);
        assert_true(*told.text || text.count == 1);
        array_free(&text);
    }
    speak(&tongue, "en");
}

typedef struct {
    TextList lines, shortened;
} Reading;

static void read_line(void *context, Rect rect, const char *text, bool is_shortened)
{
    Reading *reading = context;
    (void)rect;
    add(is_shortened ? &reading->shortened : &reading->lines, text);
}

static void compose(Rig *rig)
{
    shot_compose(&rig->shot, &rig->play);
}

static void read_pages(Rig *rig, Screen screen)
{
    Play *play = &rig->play;
    Browsing *browsing = &play->browsing;
    play_open(play, screen);
    for (int page = 0; page < (screen == SCREEN_BRICKS ? 60 : 13); page++) {
        browsing->help_page = page % 5;
        browsing->adjusting.tab = page % 13;
        browsing->shopping.tiles.first = 2 * page;
        play->weathering.page = (EnvironmentPage)(page % PAGE_COUNT);
        play->matching.page = (ModePage)(page % MODE_PAGE_COUNT);
        for (int first = 0; first < (screen == SCREEN_SETTINGS ? 50 : 1); first += 10) {
            browsing->adjusting.rows.first = first;
            compose(rig);
        }
    }
}

static void read_components(Rig *rig)
{
    Play *play = &rig->play;
    for (size_t i = 0; i < component_type_count(); i++) {
        char *line = text_format("lua bricks.add{at = {%zu, 900, 6}, components = {['%s'] = {}}}", 40 * i,
                                 component_type_at(i)->name);
        play->building.applying.brick = world_next_brick_id(server_world(rig->server));
        if (component_can_be_added(component_type_at(i))) {
            server_command(rig->server, line);
            rig_run(rig, 3);
            play_open(play, SCREEN_COMPONENTS);
            for (int first = 0; first < 60; first += 10, compose(rig))
                play->building.applying.rows.first = first;
            play_open(play, SCREEN_PLAYING);
        }
        free(line);
    }
}

static Reading read_interface(void)
{
    Reading reading = {0};
    Rig *rig = rig_start(world_create());
    Play *play = &rig->play;
    play_turn(play, 0, -0.4F);
    rig_click(rig, SDL_BUTTON_LEFT, 0, 0);
    rig_settle(rig);
    play->ui.reader = (UiReader){read_line, &reading};
    for (Screen screen = 0; screen < SCREEN_COUNT; screen++)
        read_pages(rig, screen);
    *play->preferences.texts[TEXT_GALLERY].text = '?'; // which is set, but no address that could be contacted
    static const Screen fuller[] = {SCREEN_GALLERY, SCREEN_JOIN, SCREEN_HOST};
    for (size_t i = 0; i < COUNT_OF(fuller); i++)
        read_pages(rig, fuller[i]);
    *play->preferences.texts[TEXT_GALLERY].text = 0;
    play_open(play, SCREEN_PLAYING);
    for (int each = 0; each < TOOL_COUNT * CONTROL_COUNT; each++) {
        toolbox_take_tool(&play->toolbox, (Tool)(each % TOOL_COUNT));
        play->toolbox.control = (ControlMode)(each / TOOL_COUNT);
        play->shows_statistics = each == 1;
        play->shows_traffic = each == 2;
        rig_run(rig, 1);
        compose(rig);
    }
    read_components(rig);
    for (size_t i = 0; stock_game_at(i); i++) {
        char *line = text_format("mode use %s", stock_game_at(i)->key);
        server_command(rig->server, line);
        for (int second = 0; second < 2; second++, compose(rig))
            rig_run(rig, TICKS_PER_SECOND / 2);
        read_pages(rig, SCREEN_SCORES);
        play_open(play, SCREEN_PLAYING);
        free(line);
    }
    play->ui.reader = (UiReader){0};
    rig_stop(rig);
    return reading;
}

// Whether it has a word that is neither a name, nor a unit, nor the same in Spanish.
static bool needs_translating(const char *line, const char *translation)
{
    static const char names[] =
        " Brickyard Tester rig Ctrl Alt Tab  Keypad Pad "
        "kbit MiB KiB https "
        "Player Everybody Hello World pistol sword "; // these are what fields hold, to be edited
    if (text_starts_with(line, "Bot ") || !line[strspn(line, "#0123456789abcdef-")])
        return false;
    for (size_t length; *line; line += length + (line[length] != 0)) {
        for (length = 0; isalpha((unsigned char)line[length]);)
            length++;
        char *name = text_format(" %.*s ", (int)length, line),
             *same = text_format("msgid \"%.*s\"\nmsgstr \"%.*s\"\n", (int)length, line, (int)length, line);
        const bool is_english = length > 2 && !strstr(names, name) && !strstr(translation, same);
        free(name);
        free(same);
        if (is_english)
            return true;
    }
    return false;
}

// scripts/check_words sees that all which can be extracted is translated. This finds what is shown without
// asking.
TEST(no_line_of_any_screen_bypasses_translation_or_is_cut_short)
{
    Tongue tongue = language_start();
    char *path = source_path("po/es.po");
    Buffer translation = {0};
    assert_ok(file_read(path, 1 << 22, &translation, &error));
    write_u8(&translation, 0);
    speak(&tongue, "en");
    Reading english = read_interface();
    speak(&tongue, "es");
    Reading spanish = read_interface();
    speak(&tongue, "en");
    int faults = 0;
    for (size_t i = 0; i < spanish.lines.count; i++) {
        const char *line = spanish.lines.items[i];
        if (holds(&english.lines, line) && needs_translating(line, (const char *)translation.items) &&
            ++faults)
            print_error("in English: %s\n", line);
    }
    for (size_t i = 0; i < spanish.shortened.count; i++, faults++)
        print_error("cut short: %s\n", spanish.shortened.items[i]);
    assert_true(spanish.lines.count > 1000);
    assert_int_equal(faults, 0);
    TextList *lists[] = {&english.lines, &english.shortened, &spanish.lines, &spanish.shortened};
    for (size_t i = 0; i < COUNT_OF(lists); i++)
        free_texts(lists[i]);
    array_free(&translation);
    free(path);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_list_of_words_from_tables_is_up_to_date),
        cmocka_unit_test(what_a_server_tells_in_english_is_found_by_its_format),
        cmocka_unit_test(no_line_of_any_screen_bypasses_translation_or_is_cut_short),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

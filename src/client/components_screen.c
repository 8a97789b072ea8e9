// The applicator's screen: one brick's switches and components, or an entity's settings. Each change is an
// edit at once.
#include "base/words.h"
#include "client/dialogs.h"
#include "client/phrases.h"
#include "client/screens.h"
#include "world/outfit_fields.h"
#include "world/survey.h"

#include <string.h>

enum { PART_HEIGHT = 30, ROW_HEIGHT = 40, VALUE_WIDTH = 220 };

static BrickState brick_of(Play *play)
{
    Applying *applying = &play->building.applying;
    applying->brick = mirror_true_id(play->replica.mirror, applying->brick);
    return world_brick_state(play->replica.world, applying->brick, NULL);
}

static const char *type_of(const Play *play, const Component *component)
{
    return catalog_text(world_catalog(play->replica.world), component->type);
}

static const Component *find_component(Play *play, const char *type)
{
    const Fittings *fittings = brick_of(play).fittings;
    for (size_t i = 0; fittings && i < fittings->components.count; i++)
        if (strcmp(type_of(play, &fittings->components.items[i]), type) == 0)
            return &fittings->components.items[i];
    return NULL;
}

static const Entity *entity_of(const Play *play)
{
    return world_entity(play->replica.world, play->building.applying.entity);
}

// Of what shows, or NULL. The caller releases it.
static Blob *shown_data(Play *play)
{
    const Component *component = find_component(play, play->building.applying.type);
    return entity_of(play) ? entity_settings(play->replica.world, entity_of(play))
                           : blob_retain(component ? component->data : NULL);
}

// Takes the data.
static void put(Play *play, Blob *data)
{
    Applying *applying = &play->building.applying;
    Edit edit = {0};
    applying->problem = (Error){0};
    if (entity_of(play))
        entity_put_settings(entity_of(play), data, &edit);
    if (entity_of(play) || applicator_put(play->replica.world, applying->brick, applying->type, data, &edit,
                                          &applying->problem) == ERR_NONE)
        building_send(play, edit, (EditManner){.keeps_motion = true});
    blob_release(data);
}

static Err set(Play *play, const char *path, const char *text)
{
    Applying *applying = &play->building.applying;
    Blob *data = shown_data(play), *changed = NULL;
    const Err result = data ? component_set(data, path, text, &changed, &applying->problem) : ERR_NONE;
    blob_release(data);
    if (changed)
        put(play, changed);
    return result;
}

static Err apply_typing(Play *play)
{
    Applying *applying = &play->building.applying;
    const size_t row = applying->typed_in;
    applying->typed_in = 0;
    if (!row)
        return ERR_NONE;
    const Property *property = &applying->properties.items[row - 1];
    const Err result = set(play, property->path, applying->fields.items[row - 1].text);
    if (result != ERR_NONE)
        field_set(&applying->fields.items[row - 1], property->text);
    return result;
}

static void show_type(Play *play, const char *type)
{
    Applying *applying = &play->building.applying;
    apply_typing(play);
    snprintf(applying->type, sizeof applying->type, "%s", type);
    applying->rows = applying->preset_list = (List){0};
    folder_listing_free(&applying->presets);
    applying->presets = presets_list(type);
}

void components_screen_prepare(Play *play)
{
    Applying *applying = &play->building.applying;
    const Fittings *fittings = brick_of(play).fittings;
    applying->problem = (Error){0};
    applying->parts = (List){.first = -1};
    applying->welcomes = play->replica.welcomes;
    applying->preset_name = (Field){.most_bytes = 80};
    show_type(play, entity_of(play) ? catalog_text(world_catalog(play->replica.world), entity_of(play)->type)
                    : fittings && fittings->components.count ? type_of(play, &fittings->components.items[0])
                                                             : "");
}

void components_screen_finish(Play *play)
{
    Applying *applying = &play->building.applying;
    if (!play->replica.world || applying->welcomes != play->replica.welcomes)
        applying->typed_in = 0;
    building_report(play, apply_typing(play), &applying->problem);
}

// The brick itself, the table's types, and then any others that it has.
static void show_parts(Play *play, Rect room)
{
    Ui *ui = &play->ui;
    Applying *applying = &play->building.applying;
    ARRAY(const char *) types = {0};
    array_push(&types, "");
    for (size_t i = 0; i < component_type_count(); i++)
        if (component_can_be_added(component_type_at(i)))
            array_push(&types, component_type_at(i)->name);
    const Fittings *fittings = brick_of(play).fittings;
    for (size_t i = 0; fittings && i < fittings->components.count; i++) {
        const ComponentType *known = component_type_find(type_of(play, &fittings->components.items[i]));
        if (!known || !component_can_be_added(known))
            array_push(&types, type_of(play, &fittings->components.items[i]));
    }
    for (size_t i = 0; i < types.count; i++)
        applying->parts.chosen =
            strcmp(types.items[i], applying->type) == 0 ? (int)i : applying->parts.chosen;
    if (applying->parts.first < 0) // it has just opened
        applying->parts.first = int_max(applying->parts.chosen + 1 - (int)(room.height / PART_HEIGHT) + 1, 0);
    const ListView view = ui_list(ui, room, &applying->parts, (int)types.count, PART_HEIGHT, "");
    for (int i = view.first; i < view.end; i++) {

        const bool is_there = i == 0 || find_component(play, types.items[i]);
        Rect row = rect_inset(list_row(&view, i), 4, 0);
        ui_dot(ui, rect_cut_left(&row, 20), 8, is_there ? COLOR_GOOD : COLOR_RAISED);
        ui_text(ui, row, i ? fitting_title(types.items[i]).text : _("The brick itself"),
                is_there ? TEXT_BODY(ALIGN_LEFT) : TEXT_NOTE(ALIGN_LEFT));
    }
    if (strcmp(types.items[applying->parts.chosen], applying->type) != 0)
        show_type(play, types.items[applying->parts.chosen]);
    array_free(&types);
}

// Returns the room for its value.
static Rect show_row(Ui *ui, Rect *room, int index, const char *title)
{
    Rect row = rect_cut_top(room, ROW_HEIGHT);
    if (index % 2 == 0)
        ui_box(ui, row, (BoxStyle){.color = {170, 195, 255, 14}, .radius = 6});
    row = rect_inset(row, 8, 3);
    const Rect value = rect_cut_right(&row, VALUE_WIDTH);
    ui_text(ui, row, title, TEXT_BODY(ALIGN_LEFT));
    return value;
}

static void show_switches(Play *play, Rect room)
{
    static const struct {
        const char *title;
        uint16_t flags;
    } switches[] = {
        {N_("Visible"), BRICK_VISIBLE},
        {N_("Stops players"),
         BRICK_STOPS_PLAYER | BRICK_STOPS_PLAYER1 | BRICK_STOPS_PLAYER2 | BRICK_STOPS_PLAYER3},
        {N_("Stops moving parts"), BRICK_STOPS_PHYSICS},
        {N_("Stops weapons"), BRICK_STOPS_WEAPON},
        {N_("Stops interaction"), BRICK_STOPS_INTERACTION},
        {N_("Stops teams of channel 0"), BRICK_STOPS_PLAYER},
        {N_("Stops teams of channel 1"), BRICK_STOPS_PLAYER1},
        {N_("Stops teams of channel 2"), BRICK_STOPS_PLAYER2},
        {N_("Stops teams of channel 3"), BRICK_STOPS_PLAYER3},
    };
    Brick brick = brick_of(play).brick;
    for (int i = 0; i < (int)COUNT_OF(switches); i++) {
        bool is_on = brick.traits.flags & switches[i].flags;
        if (!ui_toggle(&play->ui, show_row(&play->ui, &room, i, _(switches[i].title)), &is_on))
            continue;
        brick.traits.flags = (uint16_t)(is_on ? brick.traits.flags | switches[i].flags
                                              : brick.traits.flags & ~switches[i].flags);
        Edit edit = {0};
        edit_change(&edit, play->building.applying.brick, &brick);
        building_send(play, edit, (EditManner){0});
    }
}

// A field keeps what is being typed in it, and its caret if its text is the same.
static void follow_data(Applying *applying, Blob *data)
{
    if (bytes_equal(blob_bytes(data), blob_bytes(applying->shown)))
        return;
    blob_release(applying->shown);
    applying->shown = blob_retain(data);
    const size_t before = applying->properties.count;
    component_properties(data, &applying->properties);
    applying->typed_in = before == applying->properties.count ? applying->typed_in : 0;
    while (applying->fields.count < applying->properties.count)
        array_push(&applying->fields, (Field){0});
    for (size_t i = 0; i < applying->properties.count; i++)
        if (i + 1 != applying->typed_in &&
            strcmp(applying->fields.items[i].text, applying->properties.items[i].text) != 0)
            field_set(&applying->fields.items[i], applying->properties.items[i].text);
}

static void show_sound_stepper(Play *play, Rect rect, const Property *property)
{
    const Packs *packs = &play->replica.store.packs;
    const SoundUse use = property->sound_use;
    const Clip clip = clip_named(packs, property->text, use);
    const int step = stepper_show(
        &play->ui, rect, clip.stock || clip.packed || !*property->text ? clip_title(clip) : property->text,
        false);
    const SoundName next = step ? sound_after(packs, property->text, use, step) : (SoundName){""};
    if (step && apply_typing(play) == ERR_NONE && set(play, property->path, next.text) == ERR_NONE)
        hearing_sample(play, clip_named(packs, next.text, use));
}

static void show_stepper(Play *play, Rect rect, const Property *property)
{
    const int step = stepper_show(&play->ui, rect, TOLD(property->text), property->kind == PROPERTY_LIST);
    Blob *data = step && apply_typing(play) == ERR_NONE ? shown_data(play) : NULL;
    if (data)
        put(play, component_step(play->building.applying.type, data, property->path, step));
    blob_release(data);
}

static void show_field(Play *play, Rect rect, size_t index)
{
    Ui *ui = &play->ui;
    Applying *applying = &play->building.applying;
    Field *field = &applying->fields.items[index];
    Rgb color;
    if (applying->properties.items[index].kind == PROPERTY_COLOR &&
        rgb_parse(applying->properties.items[index].text, &color))
        ui_box(ui, rect_inset(rect_cut_left(&rect, 40), 4, 3),
               (BoxStyle){.color = rgba_of(color, 255), .radius = 6});
    const int stop = ui->focusable_count;
    const bool had_focus = ui->focus == stop && !ui->input.focus_step;
    const FieldEvent event = ui_field(ui, rect, field, "");
    if (ui->focus == stop && !had_focus) { // so that typing replaces it
        field->anchor = 0;
        field->caret = strlen(field->text);
        field->is_dragged = false;
    }
    if (event == FIELD_CHANGED && applying->typed_in != index + 1) {
        apply_typing(play);
        applying->typed_in = index + 1;
    }
    if (applying->typed_in == index + 1 && (event == FIELD_ENTERED || ui->focus != stop))
        apply_typing(play);
}

static void show_properties(Play *play, Rect room, Blob *data)
{
    Ui *ui = &play->ui;
    Applying *applying = &play->building.applying;
    follow_data(applying, data);
    const int count = (int)applying->properties.count, fitting = (int)(room.height / ROW_HEIGHT);
    ui_scroll(ui, &room, &applying->rows, count, fitting);
    if (!count)
        ui_text(ui, room, _("It has nothing to set."), TEXT_NOTE(ALIGN_CENTRE));
    for (int i = applying->rows.first; i < count && i < applying->rows.first + fitting; i++) {
        const Property *property = &applying->properties.items[i];
        const Rect value = show_row(ui, &room, i, TOLD(property->title));
        bool is_on = *property->text == '1';
        if (property->kind == PROPERTY_SWITCH) {
            if (ui_toggle(ui, value, &is_on) && apply_typing(play) == ERR_NONE)
                set(play, property->path, is_on ? "1" : "0");
        } else if (property->kind == PROPERTY_CHOICE || property->kind == PROPERTY_LIST) {
            show_stepper(play, value, property);
        } else if (property->sound_use) {
            show_sound_stepper(play, value, property);
        } else if (property->kind == PROPERTY_FIXED) {
            ui_text(ui, value, property->text, TEXT_NOTE(ALIGN_RIGHT));
        } else {
            show_field(play, value, (size_t)i);
        }
    }
}

static void save_preset(Play *play)
{
    Applying *applying = &play->building.applying;
    if (apply_typing(play) != ERR_NONE)
        return;
    const Component *component = find_component(play, applying->type);
    applying->problem = (Error){0};
    if (!component || preset_save(applying->type, applying->preset_name.text, component->data,
                                  &applying->problem) != ERR_NONE)
        return;
    field_set(&applying->preset_name, "");
    folder_listing_free(&applying->presets);
    applying->presets = presets_list(applying->type);
}

typedef struct {
    const char *title;
    const Preset *preset; // NULL: the player's own, of that name
    bool is_own_outfit;
} Choice;
typedef ARRAY(Choice) ChoiceList;

// The defaults, the table's, and then the player's own.
static ChoiceList choices_for(const Applying *applying, const Preset *defaults)
{
    ChoiceList choices = {0};
    if (component_type_find(applying->type))
        array_push(&choices, (Choice){_(defaults->title), defaults, false});
    if (strcmp(applying->type, OUTFIT_COMPONENT) == 0)
        array_push(&choices, (Choice){_("What I am wearing"), .is_own_outfit = true});
    for (size_t i = 0; preset_at(i); i++)
        if (strcmp(preset_at(i)->type, applying->type) == 0)
            array_push(&choices, (Choice){_(preset_at(i)->title), preset_at(i), false});
    for (size_t i = 0; i < applying->presets.count; i++)
        array_push(&choices, (Choice){applying->presets.items[i], NULL, false});
    return choices;
}

static void take_choice(Play *play, Choice choice)
{
    Applying *applying = &play->building.applying;
    Blob *data;
    applying->typed_in = 0;
    const Looks looks = own_looks(play);
    if (choice.is_own_outfit)
        put(play, outfit_fields(&looks.outfit));
    else if (choice.preset)
        put(play, preset_make(choice.preset));
    else if (preset_load(applying->type, choice.title, &data, &applying->problem) == ERR_NONE)
        put(play, data);
}

static void show_presets(Play *play, Rect room, bool is_there)
{
    Ui *ui = &play->ui;
    Applying *applying = &play->building.applying;
    const Preset defaults = {applying->type, N_("Defaults"), {{0}}};
    ChoiceList choices = choices_for(applying, &defaults);
    ui_caption(ui, &room, _("Presets"));
    Rect naming = rect_cut_bottom(&room, is_there ? 2 * (FIELD_HEIGHT + BUTTON_GAP) : 0);
    const ListView view =
        ui_list(ui, room, &applying->preset_list, (int)choices.count, PART_HEIGHT, _("There are none yet."));
    const bool is_taken = view.is_opened || (view.is_picked && ui->input.clicked);
    for (size_t i = 0; i < choices.count; i++) {
        if ((int)i >= view.first && (int)i < view.end)
            ui_text(ui, rect_inset(list_row(&view, (int)i), 10, 0), choices.items[i].title,
                    TEXT_BODY(ALIGN_LEFT));
        if (is_taken && (int)i == applying->preset_list.chosen)
            take_choice(play, choices.items[i]);
    }
    array_free(&choices);
    if (!is_there)
        return;
    rect_cut_top(&naming, BUTTON_GAP);
    const bool is_entered = ui_field(ui, rect_cut_top(&naming, FIELD_HEIGHT), &applying->preset_name,
                                     _("A name")) == FIELD_ENTERED;
    if (ui_button(ui, rect_cut_bottom(&naming, FIELD_HEIGHT), _("Save as a preset")) || is_entered)
        save_preset(play);
}

static void show_component(Play *play, Rect room, Rect button)
{
    Ui *ui = &play->ui;
    Applying *applying = &play->building.applying;
    const Rect presets = rect_cut_right(&room, 190);
    rect_cut_right(&room, 16);
    const Component *component = find_component(play, applying->type);
    if (component) {
        show_properties(play, room, component->data);
    } else {
        ui_text(ui, rect_moved(rect_centred(room, room.width, 24), 0, -40),
                _("The brick does not have this component."), TEXT_NOTE(ALIGN_CENTRE));
        if (component_type_find(applying->type) &&
            ui_button(ui, rect_centred(room, 200, BUTTON_HEIGHT), _("Add it")))
            put(play, component_fresh(applying->type));
    }
    show_presets(play, presets, component);
    Edit edit = {0};
    if (component && ui_danger_button(ui, button, _("Remove it")) &&
        applicator_remove(play->replica.world, applying->brick, applying->type, &edit, &applying->problem) ==
            ERR_NONE) {
        applying->typed_in = 0;
        building_send(play, edit, (EditManner){0});
    }
}

static void show_entity(Play *play)
{
    Ui *ui = &play->ui;
    char title[ENTITY_TITLE_BYTES];
    snprintf(title, sizeof title, "%s", _("That is no longer there"));
    if (entity_of(play))
        entity_title(play->replica.world, entity_of(play), title);
    Rect room = ui_dialog(ui, title, 560, 7 * ROW_HEIGHT + BUTTON_GAP + BUTTON_HEIGHT + 8);
    Rect footer = footer_row(&room);
    const Rect done = rect_cut_right(&footer, 150);
    rect_cut_bottom(&room, 8);
    Blob *data = shown_data(play);
    if (data)
        show_properties(play, room, data);
    blob_release(data);
    problem_show(ui, footer, &play->building.applying.problem);
    if (ui_button(ui, done, _("Done")))
        screen_back(play);
}

void components_screen(Play *play)
{
    Ui *ui = &play->ui;
    Applying *applying = &play->building.applying;
    if (applying->entity) {
        show_entity(play);
        return;
    }
    const BrickState state = brick_of(play);
    char name[PIECE_NAME_BYTES];
    snprintf(name, sizeof name, "%s", _("That brick is no longer there"));
    if (state.exists) {
        const Piece piece = piece_of_brick(world_catalog(play->replica.world), &state.brick);
        piece_name(&piece, name);
    }
    Rect room = ui_dialog(ui, name, 960, 10 * ROW_HEIGHT + BUTTON_GAP + BUTTON_HEIGHT + 8);
    Rect footer = footer_row(&room);
    rect_cut_bottom(&room, 8);
    const Rect done = rect_cut_right(&footer, 190), parts = rect_cut_left(&room, 220);
    rect_cut_right(&footer, 16);
    rect_cut_left(&room, 16);
    const Rect remove = rect_cut_right(&footer, 150);
    if (state.exists) {
        show_parts(play, parts);
        if (*applying->type)
            show_component(play, room, remove);
        else
            show_switches(play, room);
    }
    problem_show(ui, footer, &applying->problem);
    if (ui_button(ui, done, _("Done")))
        screen_back(play);
}

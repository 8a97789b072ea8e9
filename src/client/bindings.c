#include "client/bindings.h"

#include "base/words.h"
#include "tools/control.h"

#include <assert.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

enum {
    PLAY = BINDING_IN_PLAY,
    MENUS = BINDING_IN_MENUS,
    ANYWHERE = PLAY | MENUS,
    FORMS = BINDING_IN_FORMS,
    PAINTING = BINDING_IN_PAINTING,
    APPLYING = BINDING_IN_APPLYING,
    SELECTING = BINDING_IN_SELECTING,
    STEERING = BINDING_IN_STEERING,
    FOLLOWING = BINDING_IN_FOLLOWING,
    CONNECTING = BINDING_IN_CONNECTING,
    MANIPULATING = BINDING_IN_MANIPULATING,
    REPEATS = BINDING_REPEATS,
};

// Ctrl does not crouch: undoing would then drop a flying builder, and creeping backward would save.
// Walking repeats so that a key held across a menu walks on.
static const Binding bindings[ACTION_COUNT] = {
    [ACTION_WALK] = {"walk",
                     N_("Walk"),
                     GROUP_MOVING,
                     PLAY | REPEATS,
                     {{WAY_FORWARD, N_("forward"), "W"},
                      {WAY_LEFT, N_("left"), "A"},
                      {WAY_BACK, N_("back"), "S"},
                      {WAY_RIGHT, N_("right"), "D"}}},
    [ACTION_JUMP] = {"jump", N_("Jump, or fly up"), GROUP_MOVING, PLAY, {{0, NULL, "Space||Pad A"}}},
    [ACTION_SPRINT] = {"sprint", N_("Sprint"), GROUP_MOVING, PLAY, {{0, NULL, "Left Shift||Pad LS"}}},
    [ACTION_CROUCH] = {"crouch", N_("Crouch, or fly down"), GROUP_MOVING, PLAY, {{0, NULL, "C||Pad B"}}},
    [ACTION_FLY] = {"fly", N_("Fly or land"), GROUP_MOVING, PLAY, {{0, NULL, "F|Space twice|LB+Pad A"}}},
    [ACTION_VIEW] = {"view", N_("First or third person"), GROUP_MOVING, PLAY, {{0, NULL, "V"}}},
    [ACTION_RESPAWN] = {"respawn", N_("Back to the start"), GROUP_MOVING, PLAY, {{0, NULL, "Home"}}},
    [ACTION_USE] =
        {"use", N_("Place, drag, or use the tool"), GROUP_BUILDING, PLAY, {{0, NULL, "Mouse Left||Pad RT"}}},
    [ACTION_DELETE] =
        {"delete", N_("Delete, or next axis"), GROUP_BUILDING, PLAY, {{0, NULL, "Mouse Right||Pad LT"}}},
    [ACTION_PICK] =
        {"pick", N_("Pick a brick or its paint"), GROUP_BUILDING, PLAY, {{0, NULL, "Mouse Middle|I|Pad RS"}}},
    [ACTION_TOOLS] = {"tools", N_("Tools"), GROUP_BUILDING, ANYWHERE, {{0, NULL, "Q||Pad Y"}}},
    [ACTION_BRICKS] = {"catalog", N_("Catalog"), GROUP_BUILDING, ANYWHERE, {{0, NULL, "B||Pad Back"}}},
    [ACTION_COLORS] =
        {"colors", N_("Colours and materials"), GROUP_BUILDING, ANYWHERE, {{0, NULL, "E||LB+Pad Y"}}},
    [ACTION_SLOT] = {"slot",
                     N_("Quickbar slot"),
                     GROUP_BUILDING,
                     ANYWHERE,
                     {{0, "1", "1"},
                      {1, "2", "2"},
                      {2, "3", "3"},
                      {3, "4", "4"},
                      {4, "5", "5"},
                      {5, "6", "6"},
                      {6, "7", "7"},
                      {7, "8", "8"},
                      {8, "9", "9"},
                      {9, "10", "0"}}},
    [ACTION_KEEP] = {"keep",
                     N_("Keep in a slot"),
                     GROUP_BUILDING,
                     PLAY,
                     {{0, "1", "Ctrl+1"},
                      {1, "2", "Ctrl+2"},
                      {2, "3", "Ctrl+3"},
                      {3, "4", "Ctrl+4"},
                      {4, "5", "Ctrl+5"},
                      {5, "6", "Ctrl+6"},
                      {6, "7", "Ctrl+7"},
                      {7, "8", "Ctrl+8"},
                      {8, "9", "Ctrl+9"},
                      {9, "10", "Ctrl+0"}}},
    [ACTION_NEXT_SLOT] = {"next_slot",
                          N_("Next or previous slot"),
                          GROUP_BUILDING,
                          PLAY,
                          {{1, N_("next"), "Wheel Down||Pad RB"},
                           {-1, N_("previous"), "Wheel Up||LB+Pad RB"}}},
    [ACTION_MODE] = {"mode", N_("The tool's next mode"), GROUP_BUILDING, PLAY, {{0, NULL, "J||LB+Pad X"}}},
    [ACTION_ALIGNMENT] = {"alignment", N_("Next grid"), GROUP_BUILDING, PLAY, {{0, NULL, "G||LB+Pad Back"}}},
    [ACTION_OWN_ALIGNMENT] =
        {"own_alignment", N_("A grid of this brick's size"), GROUP_BUILDING, PLAY, {{0, NULL, "Ctrl+G"}}},
    [ACTION_FILL] =
        {"fill", N_("Painter: fill"), GROUP_BUILDING, PAINTING, {{0, NULL, "Ctrl+Mouse Left||LB+Pad RT"}}},
    [ACTION_X_RAY] = {"x_ray",
                      N_("Applicator, connector: X-ray"),
                      GROUP_BUILDING,
                      APPLYING | CONNECTING,
                      {{0, NULL, "R||Pad X"}}},
    [ACTION_UNDO] = {"undo", N_("Undo"), GROUP_BUILDING, PLAY | REPEATS, {{0, NULL, "Ctrl+Z||LB+Pad Left"}}},
    [ACTION_REDO] =
        {"redo", N_("Redo"), GROUP_BUILDING, PLAY | REPEATS, {{0, NULL, "Ctrl+Y|Ctrl+Shift+Z|LB+Pad Right"}}},
    [ACTION_HISTORY] = {"history",
                        N_("History and time-lapse"),
                        GROUP_BUILDING,
                        ANYWHERE,
                        {{0, NULL, "Ctrl+H||LB+Pad Start"}}},
    [ACTION_ROTATE] =
        {"rotate", N_("Rotate; hold to point it"), GROUP_PLACING, PLAY, {{0, NULL, "R||Pad X"}}},
    [ACTION_REORIENT] = {"tip", N_("Tip over"), GROUP_PLACING, PLAY, {{0, NULL, "T"}}},
    [ACTION_UNPOINT] =
        {"unpoint", N_("Turn to suit studs again"), GROUP_PLACING, PLAY, {{0, NULL, "Ctrl+R"}}},
    [ACTION_MIRROR] = {"mirror", N_("Mirror"), GROUP_PLACING, PLAY, {{0, NULL, "M"}}},
    [ACTION_WIDTH] = {"width",
                      N_("Width"),
                      GROUP_PLACING,
                      PLAY | REPEATS,
                      {{-1, N_("less"), "Left|Shift+Left|Pad Left"},
                       {1, N_("more"), "Right|Shift+Right|Pad Right"}}},
    [ACTION_LENGTH] = {"length",
                       N_("Length"),
                       GROUP_PLACING,
                       PLAY | REPEATS,
                       {{-1, N_("less"), "Down|Shift+Down|Pad Down"}, {1, N_("more"), "Up|Shift+Up|Pad Up"}}},
    [ACTION_HEIGHT] = {"height",
                       N_("Height"),
                       GROUP_PLACING,
                       PLAY | REPEATS,
                       {{-1, N_("less"), "PageDown|Shift+PageDown|LB+Pad Down"},
                        {1, N_("more"), "PageUp|Shift+PageUp|LB+Pad Up"}}},
    [ACTION_FLOAT] = {"float", N_("Hold: place in the air"), GROUP_PLACING, PLAY, {{0, NULL, "Z"}}},
    [ACTION_PLANE] = {"plane", N_("Hold: keep to this plane"), GROUP_PLACING, PLAY, {{0, NULL, "X"}}},
    [ACTION_CONTROL] =
        {"control", N_("Mouse, follow or precision"), GROUP_PLACING, PLAY, {{0, NULL, "K||LB+Pad B"}}},
    [ACTION_NUDGE] = {"nudge",
                      N_("Step"),
                      GROUP_PLACING,
                      STEERING | SELECTING | MANIPULATING | REPEATS,
                      {{WAY_FORWARD, N_("forward"), "Up|Keypad 8|Pad Up"},
                       {WAY_LEFT, N_("left"), "Left|Keypad 4|Pad Left"},
                       {WAY_BACK, N_("back"), "Down|Keypad 2|Pad Down"},
                       {WAY_RIGHT, N_("right"), "Right|Keypad 6|Pad Right"},
                       {WAY_UP, N_("up"), "PageUp|Keypad 9|LB+Pad Up"},
                       {WAY_DOWN, N_("down"), "PageDown|Keypad 3|LB+Pad Down"}}},
    [ACTION_LEAD] = {"lead",
                     N_("Follow: step"),
                     GROUP_PLACING,
                     FOLLOWING | REPEATS,
                     {{WAY_FORWARD, N_("forward"), "W"},
                      {WAY_LEFT, N_("left"), "A"},
                      {WAY_BACK, N_("back"), "S"},
                      {WAY_RIGHT, N_("right"), "D"},
                      {WAY_UP, N_("up"), "Space||Pad A"},
                      {WAY_DOWN, N_("down"), "C||Pad B"}}},
    [ACTION_ARCBALL] = {"arcball",
                        N_("Turn as seen"),
                        GROUP_PLACING,
                        PLAY,
                        {{WAY_FORWARD, N_("upward"), "Ctrl+Up"},
                         {WAY_LEFT, N_("left"), "Ctrl+Left"},
                         {WAY_BACK, N_("downward"), "Ctrl+Down"},
                         {WAY_RIGHT, N_("right"), "Ctrl+Right"},
                         {WAY_UP, N_("clockwise"), "Ctrl+PageUp"},
                         {WAY_DOWN, N_("anticlockwise"), "Ctrl+PageDown"}}},
    [ACTION_ADD] = {"select_more",
                    N_("Add to the selection"),
                    GROUP_SELECTING,
                    SELECTING,
                    {{0, NULL, "Shift+Mouse Left||LB+Pad RT"}}},
    [ACTION_SUBTRACT] = {"select_less",
                         N_("Take from it"),
                         GROUP_SELECTING,
                         SELECTING,
                         {{0, NULL, "Ctrl+Mouse Left||LB+Pad LT"}}},
    [ACTION_COPY] = {"copy", N_("Copy"), GROUP_SELECTING, PLAY, {{0, NULL, "Ctrl+C||LB+Pad RS"}}},
    [ACTION_CUT] = {"cut", N_("Cut"), GROUP_SELECTING, PLAY, {{0, NULL, "Ctrl+X"}}},
    [ACTION_PASTE] = {"paste", N_("Paste"), GROUP_SELECTING, PLAY, {{0, NULL, "Ctrl+V||LB+Pad LS"}}},
    [ACTION_ERASE] = {"erase",
                      N_("Delete the selection"),
                      GROUP_SELECTING,
                      SELECTING | MANIPULATING,
                      {{0, NULL, "Delete|Backspace"}}},
    [ACTION_REPAINT] = {"repaint", N_("Repaint it"), GROUP_SELECTING, SELECTING, {{0, NULL, "P"}}},
    [ACTION_PREFAB] = {"prefab", N_("Save as a prefab"), GROUP_SELECTING, PLAY, {{0, NULL, "Ctrl+P"}}},
    [ACTION_MICROCHIP] =
        {"microchip", N_("Make a microchip of it"), GROUP_SELECTING, SELECTING, {{0, NULL, "Ctrl+M"}}},

    [ACTION_INTERACT] =
        {"interact", N_("Press, flip, open or sit"), GROUP_WIRING, BINDING_IN_REACH, {{0, NULL, "E||Pad X"}}},
    [ACTION_MULTI_CONNECT] = {"multi_connect",
                              N_("Connect, and keep hold"),
                              GROUP_WIRING,
                              CONNECTING,
                              {{0, NULL, "Ctrl+Mouse Left||LB+Pad RT"}}},
    [ACTION_PORTS] = {"ports", N_("Search the ports"), GROUP_WIRING, CONNECTING, {{0, NULL, "T||Pad Up"}}},
    [ACTION_PROBE] = {"probe", N_("Probe on or off"), GROUP_WIRING, CONNECTING, {{0, NULL, "P||Pad Down"}}},
    [ACTION_WIRE_PAUSE] =
        {"pause_wires", N_("Pause or run circuits"), GROUP_WIRING, CONNECTING, {{0, NULL, "K||Pad Left"}}},
    [ACTION_WIRE_STEP] =
        {"step_wires", N_("Run them for a tick"), GROUP_WIRING, CONNECTING, {{0, NULL, "L||Pad Right"}}},
    [ACTION_LOOSE] = {"loose", N_("Place loose or fixed"), GROUP_MACHINES, PLAY, {{0, NULL, "L"}}},
    [ACTION_FREEZE] =
        {"freeze", N_("Freeze or thaw"), GROUP_MACHINES, MANIPULATING, {{0, NULL, "Mouse Right||Pad LT"}}},
    [ACTION_ATTACH] =
        {"attach", N_("Attach or detach"), GROUP_MACHINES, MANIPULATING, {{0, NULL, "T||LB+Pad LT"}}},
    [ACTION_SEND_HOME] =
        {"send_home", N_("Send home"), GROUP_MACHINES, MANIPULATING, {{0, NULL, "H||LB+Pad RT"}}},
    [ACTION_GET_UP] = {"get_up", N_("Get up"), GROUP_MACHINES, BINDING_IN_SEAT, {{0, NULL, "F||Pad Y"}}},
    [ACTION_FINDER] = {"finder", N_("Find what moves"), GROUP_MACHINES, ANYWHERE, {{0, NULL, "Ctrl+F"}}},
    [ACTION_BODY_VIEW] =
        {"body_view", N_("Show entities or colliders"), GROUP_MACHINES, PLAY, {{0, NULL, "F6"}}},
    [ACTION_GEAR_VIEW] = {"gear_view", N_("Inspect gears"), GROUP_MACHINES, PLAY, {{0, NULL, "F7"}}},
    [ACTION_WEAPONS] = {"weapons", N_("Weapons or tools"), GROUP_WEAPONS, PLAY, {{0, NULL, "N||LB+Pad LT"}}},
    [ACTION_RELOAD] = {"reload", N_("Reload"), GROUP_WEAPONS, BINDING_IN_FIGHTING, {{0, NULL, "R||Pad X"}}},
    [ACTION_DISCARD] = {"discard",
                        N_("Throw the weapon away"),
                        GROUP_WEAPONS,
                        BINDING_IN_FIGHTING,
                        {{0, NULL, "Delete||Pad Down"}}},
    [ACTION_SAVE] = {"save", N_("Save"), GROUP_GAME, ANYWHERE, {{0, NULL, "Ctrl+S"}}},
    [ACTION_MENU] =
        {"menu", N_("Menu, or back"), GROUP_GAME, ANYWHERE | FORMS, {{0, NULL, "Escape||Pad Start"}}},
    [ACTION_BACK] = {"back", N_("Back, in a menu"), GROUP_GAME, MENUS | FORMS, {{0, NULL, "Mouse 4||Pad B"}}},
    [ACTION_HELP] = {"help", N_("Help"), GROUP_GAME, ANYWHERE | FORMS, {{0, NULL, "F1"}}},
    [ACTION_HIDE] = {"hide", N_("Hide the interface"), GROUP_GAME, PLAY, {{0, NULL, "F2"}}},
    [ACTION_STATISTICS] = {"statistics", N_("Statistics"), GROUP_GAME, ANYWHERE, {{0, NULL, "F3"}}},
    [ACTION_FULLSCREEN] = {"fullscreen", N_("Full screen"), GROUP_GAME, ANYWHERE | FORMS, {{0, NULL, "F11"}}},
    [ACTION_SCREENSHOT] = {"screenshot", N_("Screenshot"), GROUP_GAME, ANYWHERE, {{0, NULL, "F12"}}},
    [ACTION_HDR_SCREENSHOT] =
        {"hdr_screenshot", N_("High-range screenshot"), GROUP_GAME, ANYWHERE, {{0, NULL, "Ctrl+F12"}}},
    [ACTION_PHOTO] = {"photo", N_("Photo mode"), GROUP_GAME, ANYWHERE, {{0, NULL, "F10"}}},
    [ACTION_ENVIRONMENT] = {"environment", N_("Environment"), GROUP_GAME, ANYWHERE, {{0, NULL, "F9"}}},
    [ACTION_RENDER_VIEW] =
        {"render_view", N_("Show lights or clusters"), GROUP_GAME, PLAY, {{0, NULL, "F8"}}},
    [ACTION_FOCUS] = {"focus",
                      N_("Choose in a menu"),
                      GROUP_GAME,
                      MENUS | FORMS | REPEATS,
                      {{-1, N_("up"), "Up||Pad Up"}, {1, N_("down"), "Down||Pad Down"}}},
    [ACTION_SIDEWAYS] = {"sideways",
                         N_("Adjust in a menu"),
                         GROUP_GAME,
                         MENUS | FORMS | REPEATS,
                         {{-1, N_("left"), "Left||Pad Left"}, {1, N_("right"), "Right||Pad Right"}}},
    [ACTION_CONFIRM] =
        {"confirm", N_("Confirm in a menu"), GROUP_GAME, MENUS | FORMS, {{0, NULL, "Return||Pad A"}}},
    [ACTION_CHAT] = {"chat", N_("Chat"), GROUP_TOGETHER, PLAY, {{0, NULL, "Return"}}},
    [ACTION_COMMAND] = {"command", N_("Type a command"), GROUP_TOGETHER, PLAY, {{0, NULL, "/"}}},
    [ACTION_PLAYERS] = {"players", N_("Players"), GROUP_TOGETHER, PLAY, {{0, NULL, "Tab"}}},
    [ACTION_TALK] = {"talk", N_("Hold: talk"), GROUP_TOGETHER, ANYWHERE, {{0, NULL, "Y|Mouse 5"}}},
    [ACTION_TRAFFIC] =
        {"traffic", N_("Show what is sent"), GROUP_TOGETHER, ANYWHERE | FORMS, {{0, NULL, "F4"}}},
    [ACTION_NEXT] = {"next",
                     N_("Complete, or next field"),
                     GROUP_TOGETHER,
                     MENUS | FORMS,
                     {{1, N_("next"), "Tab||Pad RB"}, {-1, N_("previous"), "Shift+Tab||LB+Pad RB"}}},
    [ACTION_SCROLL] = {"scroll",
                       N_("Scroll"),
                       GROUP_TOGETHER,
                       MENUS | FORMS | REPEATS,
                       {{-6, N_("page up"), "PageUp||Pad LT"},
                        {6, N_("page down"), "PageDown||Pad RT"},
                        {1, N_("down"), "Wheel Down"},
                        {-1, N_("up"), "Wheel Up"}}},
};

const Binding *binding_of(Action action)
{
    return &bindings[action];
}

int binding_variant_count(Action action)
{
    int count = 0;
    while (count < BINDING_MAX_VARIANTS && bindings[action].variants[count].defaults)
        count++;
    return count;
}

const char *binding_title(Action action)
{
    return _(bindings[action].title);
}

const char *group_title(Group group)
{
    static const char *const titles[GROUP_COUNT] = {N_("Moving"),    N_("Building"), N_("Placing"),
                                                    N_("Selecting"), N_("Wiring"),   N_("Machines"),
                                                    N_("Weapons"),   N_("Game"),     N_("Together")};
    return _(titles[group]);
}

Keymap keymap_default(void)
{
    Keymap keymap = {0};
    for (Action action = 0; action < ACTION_COUNT; action++) {
        for (int variant = 0; variant < binding_variant_count(action); variant++) {
            char list[KEYS_TEXT_BYTES], *rest = list;
            snprintf(list, sizeof list, "%s", bindings[action].variants[variant].defaults);
            for (int column = 0; rest && column < COLUMN_COUNT; column++) {
                const bool is_known =
                    trigger_parse(strsep(&rest, "|"), &keymap.triggers[action][variant][column]);
                assert(is_known);
                (void)is_known;
            }
        }
    }
    return keymap;
}

static bool find_in(const Keymap *keymap, Trigger trigger, unsigned place, Action *action, int *value)
{
    for (Action each = 0; each < ACTION_COUNT; each++)
        for (int i = 0; i < BINDING_MAX_VARIANTS * COLUMN_COUNT && (bindings[each].flags & place); i++)
            if (trigger_equal(keymap->triggers[each][i / COLUMN_COUNT][i % COLUMN_COUNT], trigger)) {
                *action = each;
                *value = bindings[each].variants[i / COLUMN_COUNT].value;
                return true;
            }
    return false;
}

bool keymap_find(const Keymap *keymap, Trigger trigger, unsigned places, Action *action, int *value)
{
    // Shift also sprints, so it is the first to be overlooked.
    const unsigned tried[] = {trigger.modifiers, trigger.modifiers & ~(unsigned)HELD_SHIFT,
                              trigger.modifiers & HELD_BUMPER};
    for (size_t i = 0; i < COUNT_OF(tried) && trigger.kind != TRIGGER_NONE; i++)
        for (unsigned place = BINDING_IN_REACH; place; place /= 2)
            if (places & place &&
                find_in(keymap, (Trigger){trigger.kind, trigger.code, tried[i]}, place, action, value))
                return true;
    return false;
}

Action keymap_bind(Keymap *keymap, Action action, int variant, int column, Trigger trigger)
{
    Action loser = ACTION_COUNT;
    for (Action each = 0; each < ACTION_COUNT && trigger.kind != TRIGGER_NONE; each++) {
        for (int i = 0; i < BINDING_MAX_VARIANTS * COLUMN_COUNT; i++) {
            Trigger *other = &keymap->triggers[each][i / COLUMN_COUNT][i % COLUMN_COUNT];
            if (!(bindings[each].flags & bindings[action].flags & BINDING_PLACES) ||
                !trigger_equal(*other, trigger))
                continue;
            *other = (Trigger){0};
            loser = each == action ? loser : each;
        }
    }
    keymap->triggers[action][variant][column] = trigger;
    return loser;
}

static Trigger shown_trigger(const Keymap *keymap, Action action, int variant)
{
    const Trigger *row = keymap->triggers[action][variant];
    return keymap->shows_pad ? row[COLUMN_PAD] : row[row[0].kind == TRIGGER_NONE];
}

// A run of chords says what is held once, and the wheel's two directions share a name.
static void append_name(char *keys, const char *separator, Trigger trigger, Trigger *before)
{
    if (trigger.kind == TRIGGER_NONE)
        return;
    const bool is_alike = before->kind == trigger.kind && before->modifiers == trigger.modifiers;
    *before = trigger;
    trigger.modifiers = is_alike ? 0 : trigger.modifiers;
    char name[KEYS_TEXT_BYTES], *last = strrchr(keys, '\t');
    trigger_name(trigger, name);
    if (is_alike && trigger.kind == TRIGGER_WHEEL && !before->modifiers) {
        *(last ? last : keys) = 0;
        snprintf(name, sizeof name, "%s", _("Wheel"));
    }
    SDL_strlcat(keys, *keys ? separator : "", KEYS_TEXT_BYTES);
    SDL_strlcat(keys, name, KEYS_TEXT_BYTES);
}

void keymap_some_keys(const Keymap *keymap, Action action, int first, int end, char out[KEYS_TEXT_BYTES])
{
    const bool is_row = end - first == BINDING_MAX_VARIANTS; // of which the ends will do
    Trigger before = {0};
    *out = 0;
    for (int variant = first; variant < end; variant += is_row ? end - 1 : 1)
        append_name(out, is_row ? " – " : "\t", shown_trigger(keymap, action, variant), &before);
}

void keymap_keys(const Keymap *keymap, Action action, bool all, char out[KEYS_TEXT_BYTES])
{
    const int count = binding_variant_count(action);
    keymap_some_keys(keymap, action, 0, count, out);
    const Trigger *first = keymap->triggers[action][0];
    if (all && count == 1 && !keymap->shows_pad && first[0].kind != TRIGGER_NONE)
        append_name(out, "\t", first[1], &(Trigger){0});
}

void keymap_keys_named(const Keymap *keymap, const char *name, char out[KEYS_TEXT_BYTES])
{
    const size_t length = strcspn(name, ".");
    *out = 0;
    for (Action action = 0; action < ACTION_COUNT; action++) {
        const Binding *binding = &bindings[action];
        if (strlen(binding->key) != length || strncasecmp(binding->key, name, length) != 0)
            continue;
        if (!name[length])
            keymap_keys(keymap, action, false, out);
        for (int i = 0; name[length] && i < binding_variant_count(action); i++)
            if (binding->variants[i].name && strcasecmp(binding->variants[i].name, name + length + 1) == 0)
                keymap_some_keys(keymap, action, i, i + 1, out);
    }
}

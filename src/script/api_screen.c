// The API of what players read and hear: chat, widgets on their screens, and sounds.
#include "game/noises.h"
#include "game/scripting.h"
#include "script/state.h"
#include "world/emblems.h"

static void check_widget_id(lua_State *lua, const Script *script, int index, char *out)
{
    const int length = snprintf(out, WIDGET_WORD_BYTES, "%u:", script->number);
    check_words(lua, index, out + length, WIDGET_WORD_BYTES - (size_t)length);
}

static void read_choices(lua_State *lua, Widget *widget)
{
    if (!lua_istable(lua, -1) || lua_rawlen(lua, -1) < 1 || lua_rawlen(lua, -1) > MOST_CHOICES)
        script_fail(lua, "a dialog has from 1 to %d choices", MOST_CHOICES);
    for (int i = 0, count = (int)lua_rawlen(lua, -1); i < count; i++, lua_pop(lua, 1)) {
        lua_rawgeti(lua, -1, i + 1);
        check_words(lua, lua_gettop(lua), widget->choices[i], sizeof widget->choices[i]);
    }
    widget->kind = WIDGET_DIALOG;
}

static void read_widget(lua_State *lua, int spec, Widget *widget)
{
    allow_keys(lua, spec, " text icon color size x y bar button at radius title choices keys ");
    words_at(lua, spec, "text", widget->text, sizeof widget->text);
    words_at(lua, spec, "title", widget->title, sizeof widget->title);
    words_at(lua, spec, "keys", widget->keys, sizeof widget->keys);
    words_at(lua, spec, "icon", widget->icon, sizeof widget->icon);
    if (*widget->icon && !icon_bits(widget->icon))
        script_fail(lua, "there is no icon \"%s\"", widget->icon);
    if (push_field(lua, spec, "color"))
        widget->color = check_color(lua, -1);
    widget->size = (uint8_t)number_at(lua, spec, "size", widget->size, 8, 96);
    widget->is_placed = push_field(lua, spec, "x") || push_field(lua, spec, "y");
    widget->at =
        vec3((float)number_at(lua, spec, "x", 0.5, 0, 1), (float)number_at(lua, spec, "y", 0.5, 0, 1), 0);
    const float bar = (float)number_at(lua, spec, "bar", NAN, -1e9, 1e9),
                radius = (float)number_at(lua, spec, "radius", -1, 0, LIMIT_BOUNDARY);
    if (vector_at(lua, spec, "at", &widget->at))
        widget->kind = radius >= 0 ? WIDGET_RING : WIDGET_MARKER;
    else
        widget->kind = flag_at(lua, spec, "button", false) ? WIDGET_BUTTON
                       : isnan(bar)                        ? WIDGET_TEXT
                                                           : WIDGET_BAR;
    widget->amount = widget->kind == WIDGET_BAR ? float_clamp(bar, 0, 1) : float_max(radius, 0);
    if (push_field(lua, spec, "choices"))
        read_choices(lua, widget);
}

// The id is at `first`, and then comes a table, a text, or nil to hide it.
static int show_to(lua_State *lua, const Script *script, Member *viewer, int first)
{
    Widget widget = {.color = {255, 255, 255}, .size = 16};
    Error error;
    check_widget_id(lua, script, first, widget.id);
    if (!lua_toboolean(lua, first + 1)) {
        widget_hide(script->game, viewer, widget.id);
        return 0;
    }
    if (lua_istable(lua, first + 1))
        read_widget(lua, first + 1, &widget);
    else
        check_words(lua, first + 1, widget.text, sizeof widget.text);
    if (widget.kind == WIDGET_DIALOG && !viewer)
        script_fail(lua, "a dialog is for one player");
    script_require(lua, widget_show(script->game, viewer, &widget, &error), &error);
    return 0;
}

BINDING(show_all)
{
    return show_to(lua, script, NULL, 1);
}

BINDING(show_one)
{
    Member *member = check_player(lua, 1);
    return member && !member->bot ? show_to(lua, script, member, 2) : 0;
}

static int say_to(lua_State *lua, Script *script, PlayerId listener, int index)
{
    char text[512];
    const ScriptOptions *options = &script->all->options;
    check_words(lua, index, text, sizeof text);
    if (script_take_line(script) && options->chat)
        options->chat(options->context, listener, text);
    return 0;
}

BINDING(say)
{
    return say_to(lua, script, 0, 1);
}

BINDING(tell)
{
    const Member *member = check_player(lua, 1);
    return member && !member->bot ? say_to(lua, script, member->id, 2) : 0;
}

static int play_to(lua_State *lua, const Script *script, PlayerId listener, int first)
{
    Cue cue = {.volume = 1, .pitch = 1, .to = listener};
    check_words(lua, first, cue.sound.text, sizeof cue.sound.text);
    if (!lua_isnoneornil(lua, first + 1)) {
        allow_keys(lua, first + 1, " at volume pitch range ");
        cue.volume = (float)number_at(lua, first + 1, "volume", 1, 0, CUE_MOST_VOLUME);
        cue.pitch = (float)number_at(lua, first + 1, "pitch", 1, 0.1, CUE_MOST_PITCH);
        if (vector_at(lua, first + 1, "at", &cue.at))
            cue.range = (float)number_at(lua, first + 1, "range", 1000, 1, CUE_MOST_RANGE);
        cue.inner = cue.range / 12;
    }
    game_cue(script->game, cue);
    return 0;
}

BINDING(play_all)
{
    return play_to(lua, script, 0, 1);
}

BINDING(play_one)
{
    const Member *member = check_player(lua, 1);
    return member ? play_to(lua, script, member->id, 2) : 0;
}

// clang-format off
#define PART(key, type, help) {"Widget." key, "", type "?", help, .call = NULL}
const Binding screen_bindings[] = {
    {"say", "text: string", "", "Puts a line in everybody's chat.", say, .cost = 500},
    {"show", "id: string, widget?: Widget|string", "", "Puts it on everybody's screen, in place of the one with that id. With nil, takes that off.", show_all, .cost = 200},
    {"Player:tell", "text: string", "", "Puts a line in their chat.", tell, .cost = 200},
    {"Player:show", "id: string, widget?: Widget|string", "", "As `show`, for them alone.", show_one, .cost = 200},
    {"Player:ask", "text: string, choices?: string[], title?: string", "string?", "Opens a dialog, and waits. Gives their choice, or nil if they closed it or left.", .call = NULL},
    {"play", "sound: string, how?: Playing", "", "Plays a [sound](sound.md#the-sounds) once, to everybody.", play_all, .cost = 200},
    {"Player:play", "sound: string, how?: Playing", "", "The same, to them alone.", play_one, .cost = 200},
    {"Playing.at", "", "Vector?", "Where it comes from. Without it: everywhere.", .call = NULL},
    {"Playing.range", "", "number?", "How far from there it is heard. Without it: 1,000 units.", .call = NULL},
    {"Playing.volume", "", "number?", "A multiple, up to 4.", .call = NULL},
    {"Playing.pitch", "", "number?", "A multiple, from 0.1 to 8.", .call = NULL},
    PART("text", "string", "It is never read as markup."),
    PART("icon", "string", "`heart`, `key`, `coin`, `star`, `flag`, `clock`, or a weapon's key."),
    PART("keys", "string", "Shows the player's own keys for a [control](playing.md), by its name in the settings file: `jump`, `walk` or `slot.2`."),
    PART("color", "Color", "Of its text, bar or ring."),
    PART("size", "integer", "Of its text, in points. Without it: 16."),
    PART("x", "number", "With `y`: its middle, as shares of the screen. Without them it is stacked at the left."),
    PART("y", "number", "From the top."),
    PART("bar", "number", "Makes it a bar, so full, from 0 to 1."),
    PART("button", "boolean", "Makes it a button, which fires `press`."),
    PART("at", "Vector", "Makes it a marker, at that place in the world."),
    PART("radius", "number", "With `at`: makes it a ring of light around that place."),
    PART("choices", "string[]", "Makes it a dialog, with up to six buttons, which fires `press`."),
    PART("title", "string", "A dialog's."),
    {0},
};
// clang-format on

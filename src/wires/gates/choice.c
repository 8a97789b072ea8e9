// Gates that pass a value on: chosen, converted, or as it was set.
#include "base/text.h"
#include "wires/gates/families.h"
#include "world/component_types.h"

#include <string.h>

EVALUATOR(choose)
{
    out[0] = signal_copy(&in[in[2].integer]);
    if (gate->outputs[1].name)
        out[1] = signal_copy(&in[!in[2].integer]);
    return true;
}

EVALUATOR(pass)
{
    out[0] = signal_copy(&in[0]);
    return true;
}

EVALUATOR(convert)
{
    out[0] = signal_convert(&in[0], in[1].type == SIGNAL_NONE ? SIGNAL_FLOAT : in[1].type);
    if (in[1].type == SIGNAL_ENUM) {
        blob_release(out[0].text);
        out[0].text = blob_retain(in[1].text);
    }
    return true;
}

EVALUATOR(to_integer)
{
    out[0] = signal_convert(&in[0], SIGNAL_INT);
    return true;
}

EVALUATOR(to_enum)
{
    const EnumType *known = enum_type_find(signal_text(&in[2]));
    int64_t count = 0, number = in[0].integer;
    while (known && known->entries[count + 1]) // the last is the game's MAX
        count++;
    if (count && in[1].integer)
        number = (number % count + count) % count;
    else if (count)
        number = number < 0 ? 0 : (number < count ? number : count - 1);
    out[0] = signal_copy(&in[2]);
    out[0].integer = number;
    return true;
}

// Brickadia names a pickup after its item.
EVALUATOR(to_pickup)
{
    const char *rest = strchr(signal_text(&in[0]), '_');
    char *name = text_format("BP_ItemPickup%s", rest ? rest : "");
    out[0] = signal_string(rest && strlen(name) <= LIMIT_NAME_BYTES ? name : "");
    out[0].type = SIGNAL_ASSET;
    free(name);
    return true;
}

// clang-format off
#define REFERENCE(name, what) {name "Reference", "Gives " what ".", {SETTING("Asset", ASSET, 0)}, {PORT("Value", ASSET)}, .evaluate = pass}

const Gate choice_gates[] = {
    {"Expr_Select", "A, or B if told so.", {PORT("InputA", ANY), PORT("InputB", ANY), PORT("bSelectB", BOOL)}, GIVES(ANY), .evaluate = choose},
    {"Expr_Swap", "A and B, or B and A if told so.",
     {PORT("InputA", ANY), PORT("InputB", ANY), PORT("bSwap", BOOL)}, {PORT("Output", ANY), PORT("OutputB", ANY)}, .evaluate = choose},
    {"Expr_Convert", "As the type of the target, which at first is a float.",
     {PORT("Input", ANY), SETTING("TargetType", ANY, 0)}, GIVES(ANY), .evaluate = convert},
    {"Expr_EnumToInteger", "The number of an enum's entry.", ONE(ANY), GIVES(ANY), .evaluate = to_integer},
    {"Expr_IntegerToEnum", "The entry of that number. Past the ends of a known enum it stops, or wraps.",
     {PORT("Input", INT), PORT("bWrap", BOOL), SETTING("TargetType", ENUM, 0)}, GIVES(ANY), .evaluate = to_enum},
    {"Expr_ItemToPickup", "The pickup that gives an item.", ONE(ASSET), GIVES(ASSET), .evaluate = to_pickup},
    REFERENCE("Audio", "a looping sound"),
    REFERENCE("OneShotAudio", "a short sound"),
    REFERENCE("WheelEngineAudio", "an engine's sound"),
    REFERENCE("BrickAsset", "a kind of brick"),
    REFERENCE("EntityType", "a kind of entity"),
    REFERENCE("Font", "a font"),
    REFERENCE("Item", "a kind of item"),
    REFERENCE("Particle", "a particle effect"),
    REFERENCE("Pickup", "a kind of pickup"),
    REFERENCE("Projectile", "a kind of projectile"),
    REFERENCE("WeaponResource", "a kind of ammunition"),
    {0},
};
// clang-format on

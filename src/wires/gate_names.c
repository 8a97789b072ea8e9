#include "wires/gate_names.h"

#include "base/text.h"

#include "world/component_types.h"
#include <assert.h>
#include <ctype.h>
#include <stdio.h>
#include <string.h>

typedef struct {
    const char *from, *to;
} Renaming;

// Older and newer names, without their prefixes, that are not the key.
static const Renaming other_keys[] = {
    {"GateAddFloat", "Expr_MathAdd"},
    {"GateMultiplyFloat", "Expr_MathMultiply"},
    {"GateBlendFloat", "Expr_MathBlend"},
    {"GateGreaterThanFloat", "Expr_CompareGreater"},
    {"GateNotBool", "Expr_LogicalNOT"},
    {"GateXorBool", "Expr_LogicalXOR"},
    {"GateEdgeDetector", "Expr_EdgeDetector"},
    {"GateTimer", "BufferSeconds"},
    {"Stopwatch", "Timer"},
    {"PlayAudioAt", "Exec_Entity_PlayAudioAt"},
    {"Event_Custom", "CustomEvent"},
    {"Event_CustomGlobal", "CustomEvent_Global"},
    {"Exec_SendCustomEvent", "SendCustomEvent"},
    {"Exec_SendCustomEventGlobal", "SendCustomEvent_Global"},
    {"Expr_DeltaTime", "DeltaTime"},
    {"Expr_FormatDate", "FormatDate"},
    {"Expr_GetUnixEpoch", "GetUnixEpoch"},
    {"Expr_ServerUptime", "ServerUptime"},
    {"Exec_FindPlayer", "FindPlayer"},
    {"Event_ChatCommand", "Exec_ChatCommand"},
    {"Event_WholeGridInteracted", "Exec_WholeGridInteracted"},
    {"Event_WholeGridTargeted", "Exec_WholeGridTargeted"},
    {"SetInventoryEntry", "Exec_Character_SetInventoryEntry"},
    {"Internal_AnimatedButton", "Button"},
    {"Internal_AnimatedSwitch", "Switch"},
    {"Internal_AnimatedPressurePlate", "Touch"},
    {"Internal_AerodynamicSurfaceBase", "Internal_AerodynamicSurface"},
    {"AerodynamicSurface", "Internal_AerodynamicSurface"},
    {"Internal_EntityGate_AddVelocity", "Exec_Entity_AddVelocity"},
    {"Internal_EntityGate_SetVelocity", "Exec_Entity_SetVelocity"},
    {"Internal_Teleport", "Exec_Entity_Teleport"},
    {"Internal_Destination", "Internal_TeleportDestination"},
};

static const Renaming other_ports[] = {
    {"bInput", "Input"},
    {"bOutput", "Output"},
    {"Input", "bInput"},
    {"Output", "bOutput"},
    {"InputA", "bInputA"},
    {"InputB", "bInputB"},
    {"OnDuration", "SecondsToWait"},
    {"OffDuration", "ZeroSecondsToWait"},
    {"Controller", "PlayerState"},
    {"PlayerInput", "PlayerState"},
    {"Player", "Character"},
    {"PlayerInput", "Character"},
    {"PlayerInput", "SittingCharacter"},
    {"ENTITY", "Entity"},
    {"AnchorX", "Anchor.X"},
    {"AnchorY", "Anchor.Y"},
    {"PositionX", "Position.X"},
    {"PositionY", "Position.Y"},
};

// Brickadia gives these gates one struct between them. Each list begins and ends with a blank.
static const Renaming shared_structs[] = {
    {" BitwiseAND BitwiseNAND BitwiseNOR BitwiseOR BitwiseShiftLeft BitwiseShiftRight "
     "BitwiseShiftRightLogical BitwiseXOR ",
     "IntInt_Int"},
    {" BitwiseBitCount BitwiseNOT ", "Int_Int"},
    {" Ceil Floor MathAcos MathAcosh MathAsin MathAsinh MathAtan MathAtanh MathCos MathCosh "
     "MathDegreesToRadians MathExp MathLn MathRadiansToDegrees MathSin MathSinh MathSqrt MathTan MathTanh "
     "Round ",
     "Float_Float"},
    {" CompareEqual CompareNotEqual ", "Compare"},
    {" CompareGreater CompareGreaterOrEqual CompareLess CompareLessOrEqual ", "MathCompare"},
    {" LogicalAND LogicalNAND LogicalNOR LogicalOR LogicalXOR ", "BoolBool_Bool"},
    {" LogicalNOT ", "Bool_Bool"},
    {" MathAbs MathSign ", "PrimMathVariant_PrimMathVariant"},
    {" MathAdd MathDivide MathMax MathMin MathModulo MathModuloFloored MathMultiply MathSubtract ",
     "PrimMathVariantPrimMathVariant_PrimMathVariant"},
    {" MathNegate ", "Variant_Variant"},
    {" VecCrossProduct ", "VecVec_Vec"},
    {" VecDistance VecDistanceSquared VecDotProduct ", "VecVec_Float"},
    {" VecMagnitude VecMagnitudeSquared ", "Vec_Float"},
    {" VecNormalize ", "Vec_Vec"},
    {" VecScale ", "VecFloat_Vec"},
};

static const Renaming other_assets[] = {
    {"Var", "B_1x1_Gate_Variable"},
    {"ArrayVar", "B_1x1_Gate_Variable_Array"},
    {"MapVar", "B_1x1_Gate_Variable_Map"},
    {"Internal_Rerouter", "B_1x1_Reroute_Node"},
    {"Internal_InputSplitter", "B_1x1_Gate_SeatControlSplitter"},
    {"Internal_WheelEngine", "B_1x1_Gate_WheelEngineSlim"},
    {"Internal_WeightBrick", "B_1x1_Gate_WeightBrick"},
    {"Internal_TeleportDestination", "B_DestinationPoint"},
    {"PrefabSpawn", "B_Spawn_Point_Prefab"},
    {"Internal_MicrochipInput", "B_1x1_Gate_MicrochipInput"},
    {"Internal_MicrochipOutput", "B_1x1_Gate_MicrochipOutput"},
};

static const char *renamed(const Renaming *rows, size_t count, const char *name)
{
    for (const Renaming *row = rows; row < rows + count; row++) {
        assert(row->to);
        if (strcmp(row->from, name) == 0)
            return row->to;
    }
    return NULL;
}

static const char *after_prefix(const char *text, const char *prefix)
{
    return text_starts_with(text, prefix) ? text + strlen(prefix) : text;
}

static const char *without_kind(const char *type)
{
    return after_prefix(after_prefix(after_prefix(type, "BrickComponentType_"), "BrickComponent_"),
                        "Component_");
}

static GateName name_of(const char *first, const char *second)
{
    GateName name;
    if (snprintf(name.text, sizeof name.text, "%s%s", first, second) < 0)
        name.text[0] = 0;
    return name;
}

const Gate *gate_with_key(const char *key)
{
    for (size_t family = 0; family < gate_family_count(); family++)
        for (const Gate *gate = gate_family_at(family)->gates; gate->key; gate++)
            if (strcmp(gate->key, key) == 0)
                return gate;
    return NULL;
}

const Gate *gate_find(const char *component_type)
{
    const char *rest = without_kind(component_type);
    if (rest == component_type)
        return NULL;
    const char *key = after_prefix(after_prefix(rest, "WireGraph_"), "WireGraphPseudo_"),
               *other = renamed(other_keys, COUNT_OF(other_keys), key);
    if (text_starts_with(key, "Exec_Controller_"))
        return gate_with_key(name_of("Exec_PlayerState_", after_prefix(key, "Exec_Controller_")).text);
    if (text_starts_with(key, "Event_Gamemode_"))
        return gate_with_key(name_of(name_of("Fake", after_prefix(key, "Event")).text, "Event").text);
    return gate_with_key(other ? other : key);
}

GateName gate_component_type(const Gate *gate)
{
    return gate->type ? name_of(gate->type, "") : name_of("BrickComponentType_WireGraph_", gate->key);
}

GateName gate_data_type(const Gate *gate)
{
    char word[GATE_NAME_BYTES];
    snprintf(word, sizeof word, " %s ", after_prefix(gate->key, "Expr_"));
    for (size_t i = 0; i < COUNT_OF(shared_structs); i++)
        if (strstr(shared_structs[i].from, word))
            return name_of("BrickComponentData_WireGraph_Expr_", shared_structs[i].to);
    const GateName type = gate_component_type(gate);
    const ComponentType *known = gate->role == ROLE_DEVICE ? component_type_find(type.text) : NULL;
    if (known)
        return name_of(known->struct_name, "");
    return name_of("BrickComponentData_", gate->data_type ? gate->data_type : without_kind(type.text));
}

GateName gate_asset(const Gate *gate)
{
    const char *other = renamed(other_assets, COUNT_OF(other_assets), gate->key);
    if (other || gate->role == ROLE_DEVICE)
        return name_of(other ? other : "", "");
    return name_of(gate->type && strstr(gate->type, "Pseudo") ? "B_1x1_Gate_Pseudo_" : "B_1x1_Gate_",
                   gate->key);
}

// Parts the words of a name in camel case.
static GateName spaced(const char *name)
{
    GateName title = {{0}};
    size_t size = 0;
    for (const unsigned char *at = (const unsigned char *)name; *at && size + 2 < sizeof title.text; at++) {
        if (size && islower(at[-1]) && (isupper(*at) || isdigit(*at)))
            title.text[size++] = ' ';
        title.text[size++] = (char)(*at == '_' || *at == '.' ? ' ' : *at);
    }
    return title;
}

GateName gate_title(const Gate *gate)
{
    static const Renaming prefixes[] = {{"Expr_Logical", ""},
                                        {"Expr_Math", ""},
                                        {"Expr_Vec", "Vector "},
                                        {"Expr_Gamemode_", ""},
                                        {"Expr_", ""},
                                        {"Exec_ArrayVar_", "Array "},
                                        {"Exec_MapVar_", "Map "},
                                        {"Exec_Var_", "Variable "},
                                        {"Exec_PlayerState_", ""},
                                        {"Exec_Character_", ""},
                                        {"Exec_Gamemode_", ""},
                                        {"Fake_Gamemode_Controller", "Player "},
                                        {"Fake_Gamemode_", ""},
                                        {"Internal_ProjectileSpawner_", ""},
                                        {"Internal_Brickyard", ""},
                                        {"Internal_Joint_", ""},
                                        {"Internal_WheelEngine", "Engine"},
                                        {"Internal_AerodynamicSurfaceVertical", "Fin"},
                                        {"Internal_AerodynamicSurface", "Wing"},
                                        {"Exec_", ""},
                                        {"Internal_", ""},
                                        {"ArrayVar", "Array"},
                                        {"MapVar", "Map"},
                                        {"Var", "Variable"},
                                        {"Touch", "Pressure Plate"}};
    for (size_t i = 0; i < COUNT_OF(prefixes); i++)
        if (text_starts_with(gate->key, prefixes[i].from))
            return spaced(name_of(prefixes[i].to, gate->key + strlen(prefixes[i].from)).text);
    return spaced(gate->key);
}

GateName port_title(const char *name)
{
    name = after_prefix(name, "RER_");
    return spaced(name + (name[0] == 'b' && isupper((unsigned char)name[1])));
}

static int find_exactly(const Port *ports, const char *name, size_t size)
{
    for (int i = 0; ports[i].name; i++)
        if (strncmp(ports[i].name, name, size) == 0 && !ports[i].name[size])
            return i;
    return -1;
}

int port_find(const Port *ports, const char *name)
{
    int index = find_exactly(ports, name, strlen(name));
    for (size_t i = 0; i < COUNT_OF(other_ports) && index < 0; i++)
        if (strcmp(other_ports[i].from, name) == 0)
            index = find_exactly(ports, other_ports[i].to, strlen(other_ports[i].to));
    return index;
}

const char *signal_part_name(SignalType type, int part)
{
    static const char *const axes[] = {"X", "Y", "Z", "W"}, *const angles[] = {"Pitch", "Yaw", "Roll", ""},
                             *const channels[] = {"R", "G", "B", "A"};
    return (type == SIGNAL_COLOR ? channels : type == SIGNAL_ROTATOR ? angles : axes)[part];
}

size_t port_split(const char *name, int *part)
{
    static const SignalType types[] = {SIGNAL_QUAT, SIGNAL_ROTATOR, SIGNAL_COLOR};
    const char *dot = strrchr(name, '.');
    for (size_t i = 0; dot && i < COUNT_OF(types); i++)
        for (*part = 0; *part < signal_part_count(types[i]); ++*part)
            if (strcmp(dot + 1, signal_part_name(types[i], *part)) == 0)
                return (size_t)(dot - name);
    *part = -1;
    return strlen(name);
}

PortPlace port_locate(const Port *ports, const char *name)
{
    const char *other = renamed(other_ports, COUNT_OF(other_ports), name);
    if (other && strchr(other, '.'))
        name = other;
    PortPlace place;
    const size_t size = port_split(name, &place.part);
    place.index = place.part < 0 ? port_find(ports, name) : find_exactly(ports, name, size);
    return place;
}

// Hundreds of gates share a few models, which are picked by words in their names.
#include "world/models/models.h"

#include "base/text.h"

#include <string.h>

// The first row with a word that the name holds wins.
static const struct {
    const char *asset;
    const char *words[12];
} families[] = {
    {"B_1x1_Gate_Event_ChatCommand", {"Event", "ChatCommand", "WholeGrid", "Detector"}},
    {"B_1x1_Gate_Variable", {"Var", "Constant", "Reference"}},
    {"B_1x1_Gate_Expr_String_Concatenate", {"_String_", "Text", "Message", "Print"}},
    {"B_1x1_Gate_Exec_Entity_Teleport",
     {"Entity", "Character", "Controller", "Player", "Gamemode", "Teleport"}},
    {"B_1x1_Gate_Timer",
     {"Time", "Uptime", "Clock", "Stopwatch", "Buffer", "Queue", "Tween", "Dampen", "Epoch", "Date"}},
    {"B_1x1_Gate_Exec_Branch", {"Exec", "FunctionCall"}},
    {"B_1x1_Gate_Expr_LogicalNAND", {"NAND"}},
    {"B_1x1_Gate_Expr_LogicalAND", {"AND"}},
    {"B_1x1_Gate_Expr_LogicalNOR", {"NOR"}},
    {"B_1x1_Gate_Expr_LogicalXOR", {"XOR"}},
    {"B_1x1_Gate_Expr_LogicalOR", {"OR"}},
    {"B_1x1_Gate_Expr_LogicalNOT", {"NOT"}},
    {"B_1x1_Gate_Expr_CompareGreater", {"Greater"}},
    {"B_1x1_Gate_Expr_CompareLess", {"Less"}},
    {"B_1x1_Gate_Expr_CompareNotEqual", {"NotEqual"}},
    {"B_1x1_Gate_Expr_CompareEqual", {"Equal"}},
    {"B_1x1_Gate_Expr_MakeVector", {"Vec", "Quat", "Rotation"}},
    {"B_1x1_Gate_Expr_MathAdd", {"Add"}},
    {"B_1x1_Gate_Expr_MathSubtract", {"Subtract"}},
    {"B_1x1_Gate_Expr_MathMultiply", {"Multiply"}},
    {"B_1x1_Gate_Expr_MathDivide", {"Divide"}},
    {"B_1x1_Gate_Expr_MathSqrt", {"Math", "Bitwise", "Mod", "Ceil", "Floor", "Round", "Blend", "Remap"}},
};

const char *gate_family(const char *asset)
{
    for (size_t row = 0; row < COUNT_OF(families); row++)
        for (size_t i = 0; i < COUNT_OF(families[row].words) && families[row].words[i]; i++)
            if (strstr(asset, families[row].words[i]))
                return families[row].asset;
    return "B_1x1_Gate_Expr_Select";
}

// Gates with many ports are longer than a stud. Rows match the end of a name.
static const struct {
    int32_t half_x;
    const char *endings[12];
} long_gates[] = {
    {6,
     {"CharacterDied", "CharacterDiedEvent", "JoinedTeam", "JoinedTeamEvent", "ArrayVar_Slice",
      "IncWeaponChamberAmmo", "SetWeaponChamberAmmo", "SetInventoryBrick", "WholeGridTargeted", "Expr_Remap",
      "ProjectileZoneEvent_Entered", "ProjectileZoneEvent_Left"}},
    {7,
     {"CharacterDamaged", "CharacterDamagedEvent", "FiredWeapon", "FiredWeaponEvent",
      "PlayerState_DisplayText", "SpawnExplosion", "SpawnExplosionAt"}},
    {8, {"Controller_DisplayText", "Exec_Sweep", "Exec_SweepSimple"}},
    {9, {"AddInventoryItemAdv", "String_FormatText"}},
    {10,
     {"SortMultiple", "SetInventoryItemAdv", "CustomEvent", "CustomEvent_Global", "QueueSeconds",
      "QueueTicks"}},
};

Int3 gate_size(const char *asset)
{
    for (size_t row = 0; row < COUNT_OF(long_gates); row++)
        for (size_t i = 0; i < COUNT_OF(long_gates[row].endings) && long_gates[row].endings[i]; i++)
            if (text_ends_with_any_case(asset, long_gates[row].endings[i]))
                return int3(long_gates[row].half_x, 5, 2);
    return int3(5, 5, 2);
}

#include "formats/tree/known_types.h"

#include "base/text.h"
#include "world/component_types.h"

#include <string.h>

// A struct is written "A,B:type C:type[] D:type#", where [] is an array and # a flat one. A variant lists its
// alternatives.
static const struct {
    ValueKind kind;
    const char *name, *members;
} known[] = {
    {VALUE_STRUCT, "BRGuid", "A,B,C,D:u32"},
    {VALUE_STRUCT, "IntVector", "X,Y,Z:i32"},
    {VALUE_STRUCT, "Vector3f", "X,Y,Z:f32"},
    {VALUE_STRUCT, "Quat4f", "X,Y,Z,W:f32"},
    {VALUE_STRUCT, "BRSavedBitFlags", "Flags:u8#"},
    {VALUE_STRUCT, "BRSavedChunk3DIndex", "X,Y,Z:i16"},
    {VALUE_STRUCT, "BRSavedBrickColor", "R,G,B,A:u8"},
    {VALUE_STRUCT, "BRSavedPrimaryAssetId", "PrimaryAssetType,PrimaryAssetName:str"},
    {VALUE_STRUCT, "BRSavedGlobalDataSoA",
     "EntityTypeNames,EntityDataClassNames,BasicBrickAssetNames,ProceduralBrickAssetNames,MaterialAssetNames,"
     "ComponentTypeNames,ComponentDataStructNames,ComponentWirePortNames:str[] "
     "ExternalAssetReferences:BRSavedPrimaryAssetId[] GlobalGridEntityTypeIndex:i32"},
    {VALUE_STRUCT, "BRSavedOwnerTableSoA",
     "UserIds:BRGuid# UserNames,DisplayNames:str[] "
     "EntityCounts,BrickCounts,ComponentCounts,WireCounts:u32[]"},
    {VALUE_STRUCT, "BRSavedBrickChunkIndexSoA",
     "Chunk3DIndices:BRSavedChunk3DIndex[] ChunkOffsets:IntVector[] ChunkSizes:i32[] "
     "NumBricks,NumComponents,NumWires:u32[]"},

    {VALUE_STRUCT, "BRSavedBrickSize", "X,Y,Z:u16"},
    {VALUE_STRUCT, "BRSavedBrickSizeCounter", "AssetIndex,NumSizes:u32"},
    {VALUE_STRUCT, "BRSavedRelativeBrickPosition", "X,Y,Z:i16"},
    {VALUE_STRUCT, "BRSavedBrickChunkSoA",
     "ProceduralBrickStartingIndex:u32 BrickSizeCounters:BRSavedBrickSizeCounter[] "
     "BrickSizes:BRSavedBrickSize[] BrickTypeIndices,OwnerIndices,OriginalOwnerIndices:u32[] "
     "RelativePositions:BRSavedRelativeBrickPosition# Orientations:u8# "
     "CollisionFlags_Player,CollisionFlags_Player1,CollisionFlags_Player2,CollisionFlags_Player3,"
     "CollisionFlags_Weapon,CollisionFlags_Interaction,CollisionFlags_Physics,VisibilityFlags:"
     "BRSavedBitFlags "
     "MaterialIndices:u8# ColorsAndAlphas:BRSavedBrickColor# bColorsAreLinear:bool"},

    {VALUE_STRUCT, "BRSavedBrickComponentTypeCounter", "TypeIndex,NumInstances:u32"},
    {VALUE_STRUCT, "BRSavedComponentChunkSoA",
     "ComponentTypeCounters:BRSavedBrickComponentTypeCounter[] "
     "ComponentBrickIndices,JointBrickIndices,JointEntityReferences:u32[] "
     "JointInitialRelativeOffsets:Vector3f# JointInitialRelativeRotations:Quat4f# "
     "MicrochipBrickIndices,MicrochipBrickGridReferences:u32[]"},

    {VALUE_STRUCT, "BRSavedLocalWirePortSource", "BrickIndexInChunk:u32 ComponentTypeIndex,PortIndex:u16"},
    {VALUE_STRUCT, "BRSavedWirePortTarget", "BrickIndexInChunk:u32 ComponentTypeIndex,PortIndex:u16"},
    {VALUE_STRUCT, "BRSavedRemoteWirePortSource",
     "GridPersistentIndex:u32 ChunkIndex:BRSavedChunk3DIndex BrickIndexInChunk:u32 "
     "ComponentTypeIndex,PortIndex:u16"},
    {VALUE_STRUCT, "BRSavedWireChunkSoA",
     "RemoteWireSources:BRSavedRemoteWirePortSource[] LocalWireSources:BRSavedLocalWirePortSource[] "
     "RemoteWireTargets,LocalWireTargets:BRSavedWirePortTarget[] PendingPropagationFlags:BRSavedBitFlags"},

    {VALUE_STRUCT, "BRSavedEntityChunkIndexSoA",
     "NextPersistentIndex:u32 Chunk3DIndices:BRSavedChunk3DIndex[] NumEntities:u32[]"},
    {VALUE_STRUCT, "BrickGridDynamicActor",
     "BouyancyScale,MassScale:f32 bEnableGravity,bUseNewMassCalculation,bReceivesDecals:bool EntityTag:str"},
    {VALUE_STRUCT, "BP_MicrochipBrickGridDynamicActor_C",
     "bCollapsed:bool PlaneCenter,PlaneExtent:IntVector"},
    {VALUE_STRUCT, "BRSavedEntityTypeCounter", "TypeIndex,NumEntities:u32"},
    {VALUE_STRUCT, "BRSavedEntityColors",
     "Color0,Color1,Color2,Color3,Color4,Color5,Color6,Color7:BRSavedBrickColor"},
    {VALUE_STRUCT, "BRSavedEntityChunkSoA",
     "TypeCounters:BRSavedEntityTypeCounter[] PersistentIndices,OwnerIndices,OriginalOwnerIndices:u32[] "
     "Locations:Vector3f# Rotations:Quat4f# "
     "WeldParentFlags,PhysicsLockedFlags,PhysicsSleepingFlags:BRSavedBitFlags WeldParentIndices:u32[] "
     "LinearVelocities,AngularVelocities:Vector3f# ColorsAndAlphas:BRSavedEntityColors# "
     "RemainingLifeSpans:f32# bColorsAreLinear:bool"},

    // For data that does not bring its own definitions.
    {VALUE_STRUCT, "Color", "B,G,R,A:u8"},
    {VALUE_STRUCT, "BRInventoryEntryWeaponResourceAmounts", "Loaded,Reserve:i32"},
    {VALUE_STRUCT, "BRSavedBrickRef",
     "GridPersistentIndex:u32 ChunkIndex:BRSavedChunk3DIndex BrickIndexInChunk:u32"},
    {VALUE_STRUCT, "BRSavedComponentRef", "Brick:BRSavedBrickRef ComponentTypeIndex:u16"},
    {VALUE_STRUCT, "WireGraphExec", ""},
    {VALUE_VARIANT, "WireGraphVariant", "f64 i64 bool weak_object WireGraphExec"},
    {VALUE_VARIANT, "WireGraphPrimMathVariant", "f64 i64"},
    {VALUE_VARIANT, "wire_graph_variant", "f64 i64 bool weak_object WireGraphExec"},
    {VALUE_VARIANT, "wire_graph_prim_math_variant", "f64 i64"},
};

static const struct {
    const char *path, *root;
    const char *first; // the structs that the game declares before the root, in its order
} parts[PART_COUNT] = {
    [PART_GLOBAL_DATA] = {"World/0/GlobalData.schema", "BRSavedGlobalDataSoA", ""},
    [PART_OWNERS] = {"World/0/Owners.schema", "BRSavedOwnerTableSoA", ""},
    [PART_CHUNK_INDEX] = {"World/0/Bricks/ChunkIndexShared.schema", "BRSavedBrickChunkIndexSoA", ""},
    [PART_BRICKS] = {"World/0/Bricks/ChunksShared.schema", "BRSavedBrickChunkSoA",
                     "BRSavedBitFlags BRSavedBrickColor BRSavedBrickSize"},
    [PART_COMPONENTS] = {"World/0/Bricks/ComponentsShared.schema", "BRSavedComponentChunkSoA",
                         "BRSavedBrickComponentTypeCounter Quat4f"},
    [PART_WIRES] = {"World/0/Bricks/WiresShared.schema", "BRSavedWireChunkSoA",
                    "BRSavedBitFlags BRSavedChunk3DIndex BRSavedLocalWirePortSource BRSavedWirePortTarget"},
    [PART_ENTITY_INDEX] = {"World/0/Entities/ChunkIndex.schema", "BRSavedEntityChunkIndexSoA", ""},
    [PART_ENTITIES] = {"World/0/Entities/ChunksShared.schema", "BRSavedEntityChunkSoA",
                       "BrickGridDynamicActor BRSavedBitFlags BRSavedBrickColor BRSavedEntityTypeCounter "
                       "IntVector Quat4f Vector3f BP_MicrochipBrickGridDynamicActor_C BRSavedEntityColors"},
};

const char *part_schema_path(Part part)
{
    return parts[part].path;
}

const char *part_root_struct(Part part)
{
    return parts[part].root;
}

Schema part_schema(Part part)
{
    Schema schema = {.generation = 2};
    char *names = text_format("%s %s", parts[part].first, parts[part].root), *rest = NULL;
    for (char *name = strtok_r(names, " ", &rest); name; name = strtok_r(NULL, " ", &rest))
        known_type_declare(&schema, name);
    free(names);
    return schema;
}

// `group` is an alternative, or fields and their type.
static void add_members(Schema *schema, TypeId id, char *group)
{
    char *colon = strchr(group, ':'), *type = colon ? colon + 1 : group, *rest = NULL;
    char *suffix = type + strcspn(type, "[#");
    Member member = {.form = *suffix == '[' ? FORM_ARRAY : *suffix == '#' ? FORM_FLAT : FORM_ONE};
    *suffix = 0;
    known_type_declare(schema, type);
    member.type = schema_mention(schema, type);
    if (colon)
        *colon = 0;
    for (char *name = strtok_r(group, ",", &rest); name; name = strtok_r(NULL, ",", &rest))
        schema_add_member(schema, id, name, member);
}

static void declare_enum(Schema *schema, TypeId id, const EnumType *type)
{
    schema_declare(schema, id, VALUE_ENUM);
    for (int64_t i = 0; type->entries[i]; i++) {
        char *entry = text_format("%s::%s", type->name, type->entries[i]);
        schema_add_member(schema, id, entry, (Member){.number = i});
        free(entry);
    }
}

bool known_type_declare(Schema *schema, const char *name)
{
    size_t row = 0;
    while (row < COUNT_OF(known) && strcmp(known[row].name, name) != 0)
        row++;
    const EnumType *enum_type = enum_type_find(name);
    if (row == COUNT_OF(known) && !enum_type)
        return false;
    const TypeId id = schema_mention(schema, name);
    if (schema_type(schema, id)->is_defined)
        return true;
    if (enum_type) {
        declare_enum(schema, id, enum_type);
        return true;
    }
    schema_declare(schema, id, known[row].kind);
    char *members = text_copy(known[row].members), *rest = NULL;
    for (char *group = strtok_r(members, " ", &rest); group; group = strtok_r(NULL, " ", &rest))
        add_members(schema, id, group);
    free(members);
    return true;
}

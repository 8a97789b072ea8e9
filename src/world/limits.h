// world/limits.h: what is refused, by name, wherever it comes from. docs/files.md lists them.
#pragma once

enum {
    LIMIT_BRICKS = 100 * 1000 * 1000,
    LIMIT_BRICK_IDS = 1 << 30,  // that a world gives out while it is open. Higher ones are a replica's own
    LIMIT_COORDINATE = 1 << 24, // units, either way
    LIMIT_BOUNDARY = 500000,    // units, either way: moving things stay inside
    LIMIT_HALF_EXTENT = 65535,  // units; what a file can hold
    LIMIT_BLOB_BYTES = 1 << 30, // one unpacked blob or section
    LIMIT_ARCHIVE_BYTES = 0x7fffffff, // a .brs or .brz, which is read whole
    LIMIT_NESTING = 64,               // chips, prefabs, schema types
    // All that a .brz or .brdb unpacks to: this much, plus that many times its own size, plus some for each
    // brick up to a count. Equal chunks share a blob, so a small file may rightly hold many bricks.
    LIMIT_UNPACKED_FREELY = 128 << 20,
    LIMIT_UNPACKED_RATIO = 256,
    LIMIT_UNPACKED_PER_BRICK = 1024,
    LIMIT_UNPACKED_BRICKS_COUNTED = 1 << 22,
    // The bricks of a .brz or .brdb: this many, plus that many for each of its bytes.
    LIMIT_BRICKS_FREELY = 1 << 24,
    LIMIT_BRICKS_PER_BYTE = 1024,
    LIMIT_OWNERS = 65535,
    LIMIT_MATERIALS = 256,
    LIMIT_KINDS = 1 << 22, // distinct pairs of asset and size
    LIMIT_NAMES = 1 << 20,
    LIMIT_NAME_BYTES = 1024,
    LIMIT_COMPONENTS_PER_BRICK = 512,
    LIMIT_VALUE_BYTES = 1 << 24, // the data of one component or entity
};

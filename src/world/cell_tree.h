// world/cell_tree.h: a balanced tree of bounding boxes over one grid's cells. Private to this layer.
#pragma once

#include "world/cell.h"

typedef struct {
    Box bounds;
    uint32_t parent; // in an unused node: the next unused one
    uint32_t children[2];
    int32_t height;   // zero for a leaf
    const Cell *cell; // of a leaf; borrowed
} TreeNode;

// All zero is empty. Node 0 stands for none.
typedef struct {
    ARRAY(TreeNode) nodes;
    uint32_t root, first_unused;
} CellTree;

uint32_t cell_tree_insert(CellTree *tree, const Cell *cell); // returns its leaf
void cell_tree_remove(CellTree *tree, uint32_t leaf);
// For a cell that lies about where the leaf's did.
void cell_tree_replace(CellTree *tree, uint32_t leaf, const Cell *cell);

Box cell_tree_bounds(const CellTree *tree);
void cell_tree_find(const CellTree *tree, Box box, CellList *out);

// Visits the cells that the ray enters within `*reach`, roughly nearest first. `visit` may shorten the reach.
void cell_tree_cast(const CellTree *tree, Ray ray, const float *reach,
                    void (*visit)(void *context, const Cell *cell), void *context);

#include "world/cell_tree.h"

static TreeNode *node_at(const CellTree *tree, uint32_t index)
{
    return &tree->nodes.items[index];
}

static uint32_t add_node(CellTree *tree, TreeNode node)
{
    if (!tree->nodes.count)
        array_push(&tree->nodes, (TreeNode){0});
    const uint32_t reused = tree->first_unused;
    if (!reused) {
        array_push(&tree->nodes, node);
        return (uint32_t)tree->nodes.count - 1;
    }
    tree->first_unused = node_at(tree, reused)->parent;
    *node_at(tree, reused) = node;
    return reused;
}

static void drop_node(CellTree *tree, uint32_t index)
{
    *node_at(tree, index) = (TreeNode){.parent = tree->first_unused};
    tree->first_unused = index;
}

// Puts `successor` where `old` hangs from `parent`.
static void relink(CellTree *tree, uint32_t parent, uint32_t old, uint32_t successor)
{
    node_at(tree, successor)->parent = parent;
    if (parent)
        node_at(tree, parent)->children[node_at(tree, parent)->children[1] == old] = successor;
    else
        tree->root = successor;
}

static void measure(CellTree *tree, uint32_t index)
{
    TreeNode *node = node_at(tree, index);
    const TreeNode *left = node_at(tree, node->children[0]), *right = node_at(tree, node->children[1]);
    node->bounds = box_union(left->bounds, right->bounds);
    node->height = 1 + int_max(left->height, right->height);
}

static int taller_child(const CellTree *tree, const TreeNode *node)
{
    return node_at(tree, node->children[1])->height > node_at(tree, node->children[0])->height;
}

// Where one child is much the taller, its own taller child changes places with the short one.
static void balance(CellTree *tree, uint32_t index)
{
    const TreeNode *node = node_at(tree, index);
    const int side = taller_child(tree, node);
    const uint32_t tall = node->children[side], low = node->children[!side];
    if (node_at(tree, tall)->height < node_at(tree, low)->height + 2)
        return;
    const uint32_t risen = node_at(tree, tall)->children[taller_child(tree, node_at(tree, tall))];
    relink(tree, tall, risen, low);
    relink(tree, index, low, risen);
    measure(tree, tall);
}

static void repair_upward(CellTree *tree, uint32_t index)
{
    for (; index; index = node_at(tree, index)->parent) {
        balance(tree, index);
        measure(tree, index);
    }
}

static double half_surface(Box box)
{
    const double x = box.max.x - box.min.x, y = box.max.y - box.min.y, z = box.max.z - box.min.z;
    return x * y + y * z + z * x;
}

// What hanging `added` somewhere under this node would at least add to the tree's total surface.
static double cost_under(const TreeNode *node, Box added)
{
    const double grown = half_surface(box_union(node->bounds, added));
    return node->height ? grown - half_surface(node->bounds) + half_surface(added) : grown;
}

uint32_t cell_tree_insert(CellTree *tree, const Cell *cell)
{
    const uint32_t leaf = add_node(tree, (TreeNode){.bounds = cell->bounds, .cell = cell});
    if (!tree->root)
        return tree->root = leaf;

    uint32_t sibling = tree->root;
    while (node_at(tree, sibling)->height) {
        const uint32_t *children = node_at(tree, sibling)->children;
        sibling = children[cost_under(node_at(tree, children[1]), cell->bounds) <
                           cost_under(node_at(tree, children[0]), cell->bounds)];
    }
    const uint32_t fork = add_node(tree, (TreeNode){.children = {sibling, leaf}});
    relink(tree, node_at(tree, sibling)->parent, sibling, fork);
    node_at(tree, sibling)->parent = node_at(tree, leaf)->parent = fork;
    repair_upward(tree, fork);
    return leaf;
}

void cell_tree_remove(CellTree *tree, uint32_t leaf)
{
    const uint32_t fork = node_at(tree, leaf)->parent;
    drop_node(tree, leaf);
    if (!fork) {
        tree->root = 0;
        return;
    }
    const TreeNode old = *node_at(tree, fork);
    drop_node(tree, fork);
    relink(tree, old.parent, fork, old.children[old.children[0] == leaf]);
    repair_upward(tree, old.parent);
}

void cell_tree_replace(CellTree *tree, uint32_t leaf, const Cell *cell)
{
    TreeNode *node = node_at(tree, leaf);
    node->cell = cell;
    if (box_equal(node->bounds, cell->bounds))
        return;
    node->bounds = cell->bounds;
    repair_upward(tree, node->parent);
}

Box cell_tree_bounds(const CellTree *tree)
{
    return tree->root ? node_at(tree, tree->root)->bounds : box_empty();
}

static void find_under(const CellTree *tree, uint32_t index, const Box *box, CellList *out)
{
    const TreeNode *node = node_at(tree, index);
    if (!box_touches(node->bounds, *box))
        return;
    if (!node->height) {
        array_push(out, node->cell);
        return;
    }
    find_under(tree, node->children[0], box, out);
    find_under(tree, node->children[1], box, out);
}

void cell_tree_find(const CellTree *tree, Box box, CellList *out)
{
    if (tree->root)
        find_under(tree, tree->root, &box, out);
}

typedef struct {
    const CellTree *tree;
    Ray ray;
    const float *reach;
    void (*visit)(void *context, const Cell *cell);
    void *context;
} Cast;

static float entry_distance(const Cast *cast, uint32_t index)
{
    float distance;
    return ray_enters_box(cast->ray, node_at(cast->tree, index)->bounds, *cast->reach, &distance) ? distance
                                                                                                  : INFINITY;
}

static void cast_under(const Cast *cast, uint32_t index, float distance)
{
    const TreeNode *node = node_at(cast->tree, index);
    if (isinf(distance) || distance > *cast->reach)
        return;
    if (!node->height) {
        cast->visit(cast->context, node->cell);
        return;
    }
    const float distances[2] = {entry_distance(cast, node->children[0]),
                                entry_distance(cast, node->children[1])};
    const int nearer = distances[1] < distances[0];
    cast_under(cast, node->children[nearer], distances[nearer]);
    cast_under(cast, node->children[!nearer], distances[!nearer]);
}

void cell_tree_cast(const CellTree *tree, Ray ray, const float *reach,
                    void (*visit)(void *context, const Cell *cell), void *context)
{
    const Cast cast = {tree, ray, reach, visit, context};
    if (tree->root)
        cast_under(&cast, tree->root, entry_distance(&cast, tree->root));
}

// The broadphase between particles: a tree over points, edges and faces, eight to a node.
//
// Each simplex has a box that its corners are expected to stay in. When one leaves it, only that
// box grows, and only the pairs that this adds are searched for. So a calm scene costs one search,
// and a few fast particles cost little more.
#ifndef WEFT_COLLISION_SIMPLEX_TREE_H
#define WEFT_COLLISION_SIMPLEX_TREE_H

#include "base/block.h"
#include "base/box.h"
#include "base/memory.h"
#include "base/sort.h"
#include "filters/filter.h"

typedef struct simplex {
    uint32_t slots[3]; // the last corner is repeated to fill them
    uint32_t corners;
    uint32_t owner;
    filter_bits filter;
    float radius;
} simplex;

typedef struct wide_boxes {
    _Alignas(32) float min[3][BLOCK];
    float max[3][BLOCK];
} wide_boxes;

typedef struct leaf {
    wide_boxes boxes; // of the corners' centres
    float radius[BLOCK];
    wide_boxes before; // the boxes before they last grew
    uint32_t slots[3][BLOCK];
    uint32_t corners;     // the most of any lane
    uint32_t used, grown; // a bit for each lane
} leaf;

// A region is the work of one task: so many simplices in a row, which lie close together.
enum { REGION_SIZE = 1024, MOST_TREE_LEVELS = 10 };

typedef struct simplex_tree {
    ARRAY(simplex) given, simplices; // the caller's, and the same in the tree's order
    ARRAY(keyed) order;
    ARRAY(leaf) leaves;
    // Lane k of node n in level 0 bounds leaf 8n + k with its radii, and so on up to the root.
    ARRAY(wide_boxes) nodes;
    uint32_t levels, first_node[MOST_TREE_LEVELS + 1];
} simplex_tree;

INLINE uint32_t region_count(const simplex_tree *tree) {
    return (tree->simplices.count + REGION_SIZE - 1) / REGION_SIZE;
}

// The particles in the present substep, and how far ahead a box is to last.
typedef struct forecast {
    const quad *position, *previous, *displacement;
    // Boxes drift with the particles' mean motion, which then makes them no larger.
    vec3 drift;       // m in a substep
    uint32_t elapsed; // substeps since the boxes were new
    uint32_t left;    // substeps that they should last, with this one
    float margin;     // m: the most that a box is grown beyond its forecast
    bool is_new;      // forget the present boxes
} forecast;

// Gets the simplex at `first`, and a bit for each one from `others` on that it newly meets. False
// ends the search.
typedef bool pair_receiver(void *context, uint32_t first, uint32_t others, uint32_t bits);

bool wf_simplex_tree_reserve(simplex_tree *tree, heap *heap, size_t simplices);

// Orders the given simplices along a space-filling curve with cells of this size.
void wf_simplex_tree_sort(simplex_tree *tree, const quad *position, float cell);
void wf_simplex_tree_fill_region(simplex_tree *tree, uint32_t region);

// Brings the levels above the first up to date, after boxes have grown.
void wf_simplex_tree_refit(simplex_tree *tree);

void wf_simplex_tree_release(simplex_tree *tree, heap *heap);

#endif

// Bounding volume hierarchies, stored depth first. A search needs no stack: it steps to the next
// node on a hit and to `skip` on a miss. Trees laid end to end are searched as one.
#ifndef WEFT_BASE_BOX_TREE_H
#define WEFT_BASE_BOX_TREE_H

#include "base/box.h"
#include "base/sort.h"

#define NO_ITEM UINT32_MAX

typedef struct box_node {
    box bounds;
    uint32_t skip; // the first node after this one's subtree
    uint32_t item; // NO_ITEM unless this is a leaf
} box_node;

// Appends the 2·count - 1 nodes of a tree at `first` and returns their end. `centres` is
// reordered, and its items index `bounds`.
uint32_t wf_build_box_tree(box_node *nodes, uint32_t first, placed *centres, uint32_t count,
                           const box *bounds);

// The next item from node `*cursor` on whose bounds overlap `region`, or NO_ITEM.
INLINE uint32_t next_overlap(const box_node *nodes, uint32_t node_count, box region,
                             uint32_t *cursor) {
    while (*cursor < node_count) {
        const box_node *node = &nodes[*cursor];
        bool hit = boxes_overlap(node->bounds, region);
        *cursor = hit ? *cursor + 1 : node->skip;
        if (hit && node->item != NO_ITEM) {
            return node->item;
        }
    }
    return NO_ITEM;
}

// Visits those items, in an ARRAY of nodes from `first` on.
#define EACH_OVERLAP(item, nodes, first, region)                                                   \
    for (uint32_t item##_cursor = (first), item = 0;                                               \
         ((item) = next_overlap((nodes)->items, (nodes)->count, region, &item##_cursor)) !=        \
         NO_ITEM;)

#endif

#include "base/box_tree.h"

uint32_t wf_build_box_tree(box_node *nodes, uint32_t first, placed *centres, uint32_t count,
                           const box *bounds) {
    if (count == 0) {
        return first;
    }
    if (count == 1) {
        nodes[first] = (box_node){bounds[centres->item], first + 1, centres->item};
        return first + 1;
    }
    uint32_t lower = count / 2;
    wf_split(centres, count, lower);
    uint32_t second = wf_build_box_tree(nodes, first + 1, centres, lower, bounds);
    uint32_t end = wf_build_box_tree(nodes, second, centres + lower, count - lower, bounds);
    nodes[first] =
        (box_node){box_union(nodes[first + 1].bounds, nodes[second].bounds), end, NO_ITEM};
    return end;
}

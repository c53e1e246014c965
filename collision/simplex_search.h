// Keeping a simplex tree's boxes, and finding its pairs. For kernels only.
#ifndef WEFT_COLLISION_SIMPLEX_SEARCH_H
#define WEFT_COLLISION_SIMPLEX_SEARCH_H

#include "base/lanes.h"
#include "collision/simplex_tree.h"

// Grows the boxes of a region that corners have left, and returns whether there were any.
bool KERNEL(grow_boxes)(simplex_tree *tree, uint32_t region, const forecast *forecast);

// Reports each pair that the region's grown boxes bring within reach, once across all regions.
void KERNEL(find_pairs)(const simplex_tree *tree, uint32_t region, bool are_all_new,
                        pair_receiver *receive, void *context);

#endif

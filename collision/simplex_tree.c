#include "collision/simplex_tree.h"

static uint32_t blocks_for(size_t count) {
    return (uint32_t)((count + BLOCK - 1) / BLOCK);
}

bool wf_simplex_tree_reserve(simplex_tree *tree, heap *heap, size_t simplices) {
    size_t leaves = blocks_for(simplices);
    return RESERVE(heap, &tree->given, simplices) && RESERVE(heap, &tree->simplices, simplices) &&
           RESERVE(heap, &tree->order, 2 * simplices) && RESERVE(heap, &tree->leaves, leaves) &&
           RESERVE(heap, &tree->nodes, leaves / (BLOCK - 1) + MOST_TREE_LEVELS);
}

// Puts two zeros after each of the low 21 bits.
static uint64_t spread_bits(uint64_t bits) {
    bits &= 0x1FFFFF;
    bits = (bits | bits << 32) & 0x1F00000000FFFF;
    bits = (bits | bits << 16) & 0x1F0000FF0000FF;
    bits = (bits | bits << 8) & 0x100F00F00F00F00F;
    bits = (bits | bits << 4) & 0x10C30C30C30C30C3;
    return (bits | bits << 2) & 0x1249249249249249;
}

// Cells wrap round, so that a particle far away takes no resolution from the rest.
static uint64_t cell_bits(float coordinate, float origin, double per_cell) {
    double cell = ((double)coordinate - (double)origin) * per_cell;
    return cell >= 0 && cell < 1e18 ? spread_bits((uint64_t)(int64_t)cell) : 0;
}

static vec3 centre_of(const simplex *simplex, const quad *position) {
    return scaled(add(xyz(position[simplex->slots[0]]), xyz(position[simplex->slots[2]])), 0.5F);
}

static void plan_levels(simplex_tree *tree) {
    tree->leaves.count = blocks_for(tree->simplices.count);
    tree->nodes.count = tree->levels = 0;
    uint32_t below = tree->leaves.count;
    do {
        below = blocks_for(below);
        tree->first_node[tree->levels++] = tree->nodes.count;
        tree->nodes.count += below;
    } while (below > 1);
    tree->first_node[tree->levels] = tree->nodes.count;
    for (wide_boxes *node = tree->nodes.items; node < tree->nodes.items + tree->nodes.count;
         node++) {
        for (int k = 0; k < 3 * BLOCK; k++) {
            node->min[k / BLOCK][k % BLOCK] = FLT_MAX;
            node->max[k / BLOCK][k % BLOCK] = -FLT_MAX;
        }
    }
}

// In Morton's order.
void wf_simplex_tree_sort(simplex_tree *tree, const quad *position, float cell) {
    uint32_t count = tree->simplices.count = tree->given.count;
    box bounds = EMPTY_BOX;
    for (uint32_t k = 0; k < count; k++) {
        vec3 centre = centre_of(&tree->given.items[k], position);
        bounds = box_union((box){centre, centre}, bounds);
    }
    const float farthest = -1e9F * cell;
    vec3 origin = {MAX(bounds.min.x, farthest), MAX(bounds.min.y, farthest),
                   MAX(bounds.min.z, farthest)};
    double per_cell = 1 / (double)cell;
    for (uint32_t k = 0; k < count; k++) {
        vec3 centre = centre_of(&tree->given.items[k], position);
        uint64_t key = cell_bits(centre.x, origin.x, per_cell) << 2 |
                       cell_bits(centre.z, origin.z, per_cell) << 1 |
                       cell_bits(centre.y, origin.y, per_cell);
        tree->order.items[k] = (keyed){key, k};
    }
    wf_sort(tree->order.items, tree->order.items + count, count);
    plan_levels(tree);
}

void wf_simplex_tree_fill_region(simplex_tree *tree, uint32_t region) {
    uint32_t count = tree->simplices.count;
    uint32_t end = MIN((region + 1) * REGION_SIZE, whole_blocks(count));
    for (uint32_t rank = region * REGION_SIZE; rank < end; rank++) {
        const simplex *simplex = &tree->given.items[tree->order.items[MIN(rank, count - 1)].item];
        leaf *leaf = &tree->leaves.items[rank / BLOCK];
        uint32_t lane = rank % BLOCK;
        if (lane == 0) {
            leaf->used = leaf->corners = 0;
        }
        if (rank < count) {
            tree->simplices.items[rank] = *simplex;
            leaf->used |= 1U << lane;
        }
        leaf->corners = MAX(leaf->corners, simplex->corners);
        leaf->radius[lane] = simplex->radius;
        for (int corner = 0; corner < 3; corner++) {
            leaf->slots[corner][lane] = simplex->slots[corner];
        }
    }
}

void wf_simplex_tree_refit(simplex_tree *tree) {
    for (uint32_t level = 1; level < tree->levels; level++) {
        const wide_boxes *children = &tree->nodes.items[tree->first_node[level - 1]];
        wide_boxes *parents = &tree->nodes.items[tree->first_node[level]];
        for (uint32_t child = 0; children + child < parents; child++) {
            for (int axis = 0; axis < 3; axis++) {
                float min = FLT_MAX;
                float max = -FLT_MAX;
                for (int lane = 0; lane < BLOCK; lane++) {
                    min = MIN(children[child].min[axis][lane], min);
                    max = MAX(children[child].max[axis][lane], max);
                }
                parents[child / BLOCK].min[axis][child % BLOCK] = min;
                parents[child / BLOCK].max[axis][child % BLOCK] = max;
            }
        }
    }
}

void wf_simplex_tree_release(simplex_tree *tree, heap *heap) {
    wf_release(heap, tree->given.items);
    wf_release(heap, tree->simplices.items);
    wf_release(heap, tree->order.items);
    wf_release(heap, tree->leaves.items);
    wf_release(heap, tree->nodes.items);
}

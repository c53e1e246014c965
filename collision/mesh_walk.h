// The walk through a mesh's tree that finds each lane's triangle of least cost. For kernels only.
//
// The order of the walk depends on which lanes share a vector, and the result must not. So a box's
// cost never falls on the way down, even by rounding; a triangle costs at least what its box does;
// and of two that cost the same the lower index wins.
#ifndef WEFT_COLLISION_MESH_WALK_H
#define WEFT_COLLISION_MESH_WALK_H

#include "collision/geometry/triangle_mesh.h"
#include "collision/triangle_lanes.h"

// A triangle's index in the bits of a float that sorts as the index does.
enum { RANK_OF_FIRST = 0x3F800000 };

typedef struct cheapest {
    lanes cost;
    lanes rank;           // FLT_MAX until a triangle is found
    lanes runner_up;      // no other costs less
    bool seeks_runner_up; // else that is taken to cost as little as the best, which culls more
} cheapest;

INLINE cheapest cheapest_below(lanes cost, mask active, bool seeks_runner_up) {
    lanes most = choose(active, cost, splat(-1));
    return (cheapest){most, splat(FLT_MAX), most, seeks_runner_up};
}

INLINE lanes rank_of(uint32_t triangle) {
    uint32_t bits = RANK_OF_FIRST + triangle;
    float rank = 0;
    memcpy(&rank, &bits, sizeof rank);
    return splat(rank);
}

// Each lane's triangle, or triangle 0 for a lane with none.
INLINE void triangles_of(cheapest best, uint32_t *triangles) {
    lanes rank = choose(best.rank < FLT_MAX, best.rank, rank_of(0));
    memcpy(triangles, &rank, sizeof rank);
    for (uint32_t lane = 0; lane < LANES; lane++) {
        triangles[lane] -= RANK_OF_FIRST;
    }
}

typedef lanes box_cost(const void *query, uint32_t node);
// May give anything above `most` for a lane that costs more, or whose box does.
typedef lanes triangle_cost(const void *query, uint32_t triangle, lanes of_box, lanes most);

INLINE cheapest walk_tree(const box_node *nodes, uint32_t root, const void *query,
                          box_cost *cost_of_box, triangle_cost *cost_of_triangle, cheapest best) {
    enum { DEEPEST = 32 }; // the tree is balanced
    lanes waiting_costs[DEEPEST];
    uint32_t waiting_nodes[DEEPEST];
    uint32_t waiting = 0;
    uint32_t node = root;
    lanes cost = cost_of_box(query, root);
    for (;;) {
        uint32_t live = mask_to_bits(cost <= best.runner_up);
        if (live != 0 && nodes[node].item == NO_ITEM) {
            uint32_t first = node + 1;
            uint32_t second = nodes[first].skip;
            lanes first_cost = cost_of_box(query, first);
            lanes second_cost = cost_of_box(query, second);
            // The lowest live lane leads the way.
            bool is_swapped = (mask_to_bits(second_cost < first_cost) & live & -live) != 0;
            node = is_swapped ? second : first;
            cost = is_swapped ? second_cost : first_cost;
            waiting_nodes[waiting] = is_swapped ? first : second;
            waiting_costs[waiting] = is_swapped ? first_cost : second_cost;
            waiting += any(waiting_costs[waiting] <= best.runner_up);
            continue;
        }
        if (live != 0) {
            lanes rank = rank_of(nodes[node].item);
            cost = greater(cost, cost_of_triangle(query, nodes[node].item, cost, best.runner_up));
            mask wins = (cost < best.cost) | ((cost == best.cost) & (rank < best.rank));
            best.runner_up =
                lesser(best.runner_up, best.seeks_runner_up ? greater(cost, best.cost) : cost);
            best.cost = choose(wins, cost, best.cost);
            best.rank = choose(wins, rank, best.rank);
        }
        if (waiting == 0) {
            return best;
        }
        waiting--;
        node = waiting_nodes[waiting];
        cost = waiting_costs[waiting];
    }
}

#endif

#include "collision/simplex_search.h"

enum { REGION_LEAVES = REGION_SIZE / BLOCK };

typedef struct lane_box {
    lanes3 min, max;
} lane_box;

INLINE lane_box load_box(const wide_boxes *boxes, uint32_t lane) {
    return (lane_box){load3(boxes->min, lane), load3(boxes->max, lane)};
}

INLINE lane_box splat_box(const wide_boxes *boxes, uint32_t lane) {
    return (lane_box){
        splat3((vec3){boxes->min[0][lane], boxes->min[1][lane], boxes->min[2][lane]}),
        splat3((vec3){boxes->max[0][lane], boxes->max[1][lane], boxes->max[2][lane]})};
}

INLINE void store_box(wide_boxes *boxes, uint32_t lane, lane_box box) {
    store3(boxes->min, lane, box.min);
    store3(boxes->max, lane, box.max);
}

// A point that is not a number is left out.
INLINE lane_box lane_box_with(lane_box box, lanes3 point) {
    return (lane_box){lesser3(point, box.min), greater3(point, box.max)};
}

INLINE lane_box lane_box_grown(lane_box box, lanes margin) {
    lanes3 step = {margin, margin, margin};
    return (lane_box){sub(box.min, step), add(box.max, step)};
}

INLINE lane_box empty_lane_box(void) {
    return (lane_box){splat3(EMPTY_BOX.min), splat3(EMPTY_BOX.max)};
}

// Where a corner is, in the drifting frame, after so many substeps.
INLINE lanes3 corner_at(const forecast *forecast, const uint32_t *slots, const quad *displacement,
                        uint32_t substeps) {
    quad drifted = quad_of(scaled(forecast->drift, (float)substeps), 0);
    quads moved = quads_sub(quads_gather(displacement, slots), quads_splat(&drifted));
    return xyz_of(quads_add(quads_gather(forecast->position, slots), moved));
}

static uint32_t escaped_lanes(const leaf *leaf, const forecast *forecast) {
    uint32_t inside = 0;
    EACH_VECTOR (lane) {
        lane_box box = load_box(&leaf->boxes, lane);
        mask is_inside = mask_from_bits(WHOLE_BLOCK);
        for (uint32_t corner = 0; corner < leaf->corners; corner++) {
            lanes3 end = corner_at(forecast, &leaf->slots[corner][lane], forecast->displacement,
                                   forecast->elapsed + 1);
            is_inside &= all_at_most(box.min, end) & all_at_most(end, box.max);
        }
        inside |= mask_to_bits(is_inside) << lane;
    }
    return leaf->used & ~inside;
}

// The path ahead at the present speed, with room for it to change.
INLINE lane_box forecast_box(const leaf *leaf, uint32_t lane, const forecast *forecast) {
    const float skin_per_radius = 0.1F;
    const float skin_per_travel = 0.1F;
    lane_box box = empty_lane_box();
    lanes travel = splat(0);
    for (uint32_t corner = 0; corner < leaf->corners; corner++) {
        const uint32_t *slots = &leaf->slots[corner][lane];
        lanes3 start = corner_at(forecast, slots, forecast->previous, forecast->elapsed);
        quads moved = quads_sub(quads_gather(forecast->displacement, slots),
                                quads_gather(forecast->previous, slots));
        lanes3 path =
            scaled(sub(xyz_of(moved), splat3(forecast->drift)), splat((float)forecast->left));
        box = lane_box_with(lane_box_with(box, start), add(start, path));
        travel = greater(travel, dot(path, path));
    }
    lanes skin = load(&leaf->radius[lane]) * skin_per_radius + root(travel) * skin_per_travel;
    lanes rounding =
        greater(greater(magnitude(box.max.x), magnitude(box.max.y)), magnitude(box.max.z));
    return lane_box_grown(box,
                          lesser(skin, splat(forecast->margin)) + rounding * (2 * FLT_EPSILON));
}

// The bounds of some lanes of a leaf with their radii, as lane `to` of `bounds`.
INLINE void bound_lanes(const leaf *leaf, uint32_t bits, wide_boxes *bounds, uint32_t to) {
    box all = EMPTY_BOX;
    EACH_BIT (lane, bits) {
        const wide_boxes *boxes = &leaf->boxes;
        box own = {{boxes->min[0][lane], boxes->min[1][lane], boxes->min[2][lane]},
                   {boxes->max[0][lane], boxes->max[1][lane], boxes->max[2][lane]}};
        all = box_union(box_grown(own, leaf->radius[lane]), all);
    }
    UNROLLED
    for (int axis = 0; axis < 3; axis++) {
        bounds->min[axis][to] = component(all.min, axis);
        bounds->max[axis][to] = component(all.max, axis);
    }
}

static void grow_leaf(leaf *leaf, const forecast *forecast) {
    EACH_VECTOR (lane) {
        lane_box before = forecast->is_new ? empty_lane_box() : load_box(&leaf->boxes, lane);
        lane_box ahead = forecast_box(leaf, lane, forecast);
        mask grows = mask_from_bits(leaf->grown >> lane);
        store_box(&leaf->before, lane, before);
        store_box(&leaf->boxes, lane,
                  (lane_box){choose3(grows, lesser3(ahead.min, before.min), before.min),
                             choose3(grows, greater3(ahead.max, before.max), before.max)});
    }
}

bool KERNEL(grow_boxes)(simplex_tree *tree, uint32_t region, const forecast *forecast) {
    bool has_grown = false;
    uint32_t end = MIN((region + 1) * REGION_LEAVES, tree->leaves.count);
    for (uint32_t index = region * REGION_LEAVES; index < end; index++) {
        leaf *leaf = &tree->leaves.items[index];
        leaf->grown = forecast->is_new ? leaf->used : escaped_lanes(leaf, forecast);
        if (leaf->grown != 0) {
            has_grown = true;
            grow_leaf(leaf, forecast);
            bound_lanes(leaf, leaf->used, &tree->nodes.items[index / BLOCK], index % BLOCK);
        }
    }
    return has_grown;
}

// One leaf's way through the tree.
typedef struct search {
    wide_boxes reaches; // its boxes with their radii
    wide_boxes bounds;  // lane 0 bounds those that grew
    const simplex_tree *tree;
    const leaf *leaf;
    uint32_t index;
    bool are_all_new;
    pair_receiver *receive;
    void *context;
} search;

INLINE uint32_t lanes_overlapping(const wide_boxes *boxes, lane_box other) {
    uint32_t bits = 0;
    EACH_VECTOR (lane) {
        lane_box box = load_box(boxes, lane);
        bits |= mask_to_bits(all_at_most(box.min, other.max) & all_at_most(other.min, box.max))
                << lane;
    }
    return bits;
}

INLINE uint32_t lanes_in_reach(const wide_boxes *boxes, const float *radii, lane_box other,
                               float radius) {
    uint32_t bits = 0;
    EACH_VECTOR (lane) {
        lane_box box = load_box(boxes, lane);
        lanes3 gap = greater3(greater3(sub(box.min, other.max), sub(other.min, box.max)), zero3());
        lanes reach = load(radii + lane) + radius;
        bits |= mask_to_bits(dot(gap, gap) <= reach * reach) << lane;
    }
    return bits;
}

// Of two simplices that both grew, the earlier reports the pair.
INLINE bool meet_leaf(const search *search, uint32_t index, uint32_t seekers) {
    const leaf *own = search->leaf;
    const leaf *other = &search->tree->leaves.items[index];
    uint32_t earlier = index < search->index ? other->grown : 0;
    EACH_BIT (lane, seekers) {
        if (index == search->index) {
            earlier = other->grown & ((2U << lane) - 1);
        }
        float radius = own->radius[lane];
        uint32_t bits =
            ~earlier & other->used &
            lanes_in_reach(&other->boxes, other->radius, splat_box(&own->boxes, lane), radius);
        if (!search->are_all_new && bits != 0) {
            bits &= ~lanes_in_reach(other->grown != 0 ? &other->before : &other->boxes,
                                    other->radius, splat_box(&own->before, lane), radius);
        }
        if (bits != 0 &&
            !search->receive(search->context, search->index * BLOCK + lane, index * BLOCK, bits)) {
            return false;
        }
    }
    return true;
}

static bool descend(const search *search, uint32_t level, uint32_t index, uint32_t seekers) {
    const wide_boxes *node = &search->tree->nodes.items[search->tree->first_node[level] + index];
    uint32_t children = lanes_overlapping(node, splat_box(&search->bounds, 0));
    uint32_t own_child = search->index >> 3 * level;
    if (search->are_all_new && own_child / BLOCK == index) {
        children &= UINT32_MAX << own_child % BLOCK;
    }
    EACH_BIT (child, children) {
        uint32_t near = seekers & lanes_overlapping(&search->reaches, splat_box(node, child));
        uint32_t below = index * BLOCK + child;
        if (near != 0 && !(level == 0 ? meet_leaf(search, below, near)
                                      : descend(search, level - 1, below, near))) {
            return false;
        }
    }
    return true;
}

void KERNEL(find_pairs)(const simplex_tree *tree, uint32_t region, bool are_all_new,
                        pair_receiver *receive, void *context) {
    search search = {
        .tree = tree, .are_all_new = are_all_new, .receive = receive, .context = context};
    uint32_t end = MIN((region + 1) * REGION_LEAVES, tree->leaves.count);
    for (search.index = region * REGION_LEAVES; search.index < end; search.index++) {
        const leaf *leaf = search.leaf = &tree->leaves.items[search.index];
        if (leaf->grown == 0) {
            continue;
        }
        EACH_VECTOR (lane) {
            store_box(&search.reaches, lane,
                      lane_box_grown(load_box(&leaf->boxes, lane), load(&leaf->radius[lane])));
        }
        bound_lanes(leaf, leaf->grown, &search.bounds, 0);
        if (!descend(&search, tree->levels - 1, 0, leaf->grown)) {
            return;
        }
    }
}

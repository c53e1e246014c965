#include "collision/queries/probe.h"

// Along one axis, the shifts of the probe that make its segment overlap a box.
typedef struct interval {
    double low, high;
} interval;

static interval shifts_into(float min, float max, double start, double extent) {
    return (interval){(double)min - start - MAX(extent, 0), (double)max - start - MIN(extent, 0)};
}

static interval pass_slab(interval travel, interval shifts, double reach, double direction) {
    double low = shifts.low - reach;
    double high = shifts.high + reach;
    if (direction == 0) {
        return low <= 0 && high >= 0 ? travel : (interval){OUT_OF_REACH, 0};
    }
    double at_low = low / direction;
    double at_high = high / direction;
    return (interval){MAX(travel.low, MIN(at_low, at_high)),
                      MIN(travel.high, MAX(at_low, at_high))};
}

static double least_shift(interval shifts) {
    return MAX(0, MAX(shifts.low, -shifts.high));
}

double wf_least_distance(const probe *probe, box bounds, double margin) {
    interval x = shifts_into(bounds.min.x, bounds.max.x, probe->start.x, probe->axis.x);
    interval y = shifts_into(bounds.min.y, bounds.max.y, probe->start.y, probe->axis.y);
    interval z = shifts_into(bounds.min.z, bounds.max.z, probe->start.z, probe->axis.z);
    double reach = probe->radius + margin;
    if (!probe->is_cast) {
        dvec3 gap = {least_shift(x), least_shift(y), least_shift(z)};
        // Within its box, a solid may be overlapped to any depth.
        return dot(gap, gap) > 0 ? norm(gap) - reach : -OUT_OF_REACH;
    }
    interval travel = pass_slab((interval){0, OUT_OF_REACH}, x, reach, probe->direction.x);
    travel = pass_slab(travel, y, reach, probe->direction.y);
    travel = pass_slab(travel, z, reach, probe->direction.z);
    // Rounding must not let a ray miss a box without thickness.
    return travel.low <= travel.high * (1 + 1e-12) ? travel.low : OUT_OF_REACH;
}

typedef struct walk {
    const probe *probe;
    const box_node *nodes;
    double margin;
    item_visitor *visit;
    void *context;
} walk;

static double distance_to_node(const walk *walk, uint32_t node) {
    return wf_least_distance(walk->probe, walk->nodes[node].bounds, walk->margin);
}

static void descend(const walk *walk, uint32_t node, double distance) {
    if (distance > walk->probe->limit) {
        return;
    }
    if (walk->nodes[node].item != NO_ITEM) {
        walk->visit(walk->context, walk->nodes[node].item);
        return;
    }
    const uint32_t children[] = {node + 1, walk->nodes[node + 1].skip};
    const double distances[] = {distance_to_node(walk, children[0]),
                                distance_to_node(walk, children[1])};
    int nearer = distances[1] < distances[0];
    descend(walk, children[nearer], distances[nearer]);
    descend(walk, children[1 - nearer], distances[1 - nearer]);
}

void wf_walk_probe(const probe *probe, const box_node *nodes, uint32_t node_count, double margin,
                   item_visitor *visit, void *context) {
    const walk walk = {probe, nodes, margin, visit, context};
    for (uint32_t root = 0; root < node_count; root = nodes[root].skip) {
        descend(&walk, root, distance_to_node(&walk, root));
    }
}

// The shape that a query looks with, and its way through a box tree.
//
// Probes are in double, and each piece of geometry is measured in float from a point near it. So a
// small thing far away keeps its digits, and no result depends on the shape of a tree.
#ifndef WEFT_COLLISION_QUERIES_PROBE_H
#define WEFT_COLLISION_QUERIES_PROBE_H

#include "base/box_tree.h"

// All that lies within `radius` of a segment. Lengths are in m.
typedef struct probe {
    dvec3 start, axis;
    double radius;
    bool is_cast;
    dvec3 direction; // a unit vector, if it is cast
    double limit;    // the greatest distance that is still of interest
} probe;

typedef struct finding {
    double distance; // as in a weft_hit
    dvec3 point, normal;
    uint32_t particle;
} finding;

#define OUT_OF_REACH ((double)INFINITY)
#define NOTHING_FOUND ((finding){.distance = OUT_OF_REACH})

// A cast gives up after so many advances. Even at a graze each one halves the way that is left.
enum { MOST_CAST_ADVANCES = 64 };

// A gap that rounding could have made, as a share of the lengths that it was worked out from.
#define ROUNDING_SHARE (4 * FLT_EPSILON)

// The least distance at which the probe could find anything within `margin` of a box.
double wf_least_distance(const probe *probe, box bounds, double margin);

typedef void item_visitor(void *context, uint32_t item);

// Visits the items within the probe's limit, which the visitor may lower, the nearer ones first.
void wf_walk_probe(const probe *probe, const box_node *nodes, uint32_t node_count, double margin,
                   item_visitor *visit, void *context);

#endif

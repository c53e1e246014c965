// The loop of constraints on the distance between two particles. For kernels only.
#ifndef WEFT_DYNAMICS_CONSTRAINTS_DISTANCE_H
#define WEFT_DYNAMICS_CONSTRAINTS_DISTANCE_H

#include "dynamics/constraints/span.h"

typedef struct distance_rule {
    lanes3 (*base_offset)(span span);
    // The impulse that draws the two together, for each metre between them.
    lanes (*pull)(const projection *projection, span span, lanes length);
} distance_rule;

INLINE span vectors_back(span span, size_t count) {
    span.at -= count * LANES;
    return span;
}

// One vector's work is a chain too long for a processor to overlap with the next by itself. So
// three are in flight: one is measured, one takes its root and quotient, and one is moved.
INLINE void project_distances(const projection *projection, span span, distance_rule rule) {
    lanes3 measured = zero3();
    lanes3 solved = zero3();
    lanes square = splat(0);
    lanes pull = splat(0);
    for (span.at = span.begin; span.at < span.end + 2 * LANES; span.at += LANES) {
        quads impulse = quads_of(scaled(solved, pull), splat(0));
        if (span.at >= span.begin + LANES && span.at < span.end + LANES) {
            solved = measured;
            pull = rule.pull(projection, vectors_back(span, 1), root(square));
        }
        if (span.at < span.end) {
            quads moved = quads_sub(fetch(span, span.source, 1), fetch(span, span.source, 0));
            measured = add(rule.base_offset(span), xyz_of(moved));
            square = dot(measured, measured) + TINY;
        }
        if (span.at >= span.begin + 2 * LANES) {
            push_quads(vectors_back(span, 2), 0, impulse);
            push_quads(vectors_back(span, 2), 1, quads_negated(impulse));
        }
    }
}

#endif

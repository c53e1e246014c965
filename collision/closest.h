// Closest points between points, segments and triangles, as weights on their corners. Any of them
// may be degenerate. For kernels only.
#ifndef WEFT_COLLISION_CLOSEST_H
#define WEFT_COLLISION_CLOSEST_H

#include "base/lanes.h"

INLINE lanes share_of(lanes part, lanes whole) {
    return clamped(part / (whole + TINY), splat(0), splat(1));
}

// How far along `side` the point nearest to `offset` lies, both being measured from its start.
INLINE lanes closest_on_segment(lanes3 offset, lanes3 side) {
    return share_of(dot(offset, side), dot(side, side));
}

// The shares along two segments; `offset` leads from the start of the first to that of the second.
INLINE void closest_between_segments(lanes3 first, lanes3 second, lanes3 offset, lanes *shares) {
    lanes3 normal = cross(first, second);
    lanes across_lines = share_of(dot(cross(offset, second), normal), dot(normal, normal));
    shares[1] = closest_on_segment(sub(scaled(first, across_lines), offset), second);
    shares[0] = closest_on_segment(add_scaled(offset, second, shares[1]), first);
}

// The point of a triangle nearest to `offset` is its first corner plus shares[0]·u + shares[1]·v.
INLINE void closest_on_triangle(lanes3 offset, lanes3 u, lanes3 v, lanes *shares) {
    lanes on_u = closest_on_segment(offset, u);
    lanes on_v = closest_on_segment(offset, v);
    lanes on_far = closest_on_segment(sub(offset, u), sub(v, u));
    lanes3 from_u = add_scaled(offset, u, -on_u);
    lanes3 from_v = add_scaled(offset, v, -on_v);
    lanes3 from_far = add_scaled(sub(offset, u), sub(v, u), -on_far);
    mask by_v = dot(from_v, from_v) < dot(from_u, from_u);
    mask by_far = dot(from_far, from_far) < lesser(dot(from_u, from_u), dot(from_v, from_v));

    lanes3 normal = cross(u, v);
    lanes per_area = 1 / (dot(normal, normal) + TINY);
    lanes along_u = dot(cross(offset, v), normal) * per_area;
    lanes along_v = dot(cross(u, offset), normal) * per_area;
    mask is_inside = (along_u > 0) & (along_v > 0) & (along_u + along_v < 1);
    shares[0] = choose(is_inside, along_u, choose(by_far, 1 - on_far, only_if(unless(by_v), on_u)));
    shares[1] = choose(is_inside, along_v, choose(by_far, on_far, only_if(by_v, on_v)));
}

#endif

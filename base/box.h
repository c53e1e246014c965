// Axis-aligned boxes.
#ifndef WEFT_BASE_BOX_H
#define WEFT_BASE_BOX_H

#include "base/vector.h"

#include <float.h>

typedef struct box {
    vec3 min, max;
} box;

#define EMPTY_BOX ((box){{FLT_MAX, FLT_MAX, FLT_MAX}, {-FLT_MAX, -FLT_MAX, -FLT_MAX}})
#define ENDLESS_BOX ((box){{-FLT_MAX, -FLT_MAX, -FLT_MAX}, {FLT_MAX, FLT_MAX, FLT_MAX}})

INLINE box box_union(box a, box b) {
    return (box){{MIN(a.min.x, b.min.x), MIN(a.min.y, b.min.y), MIN(a.min.z, b.min.z)},
                 {MAX(a.max.x, b.max.x), MAX(a.max.y, b.max.y), MAX(a.max.z, b.max.z)}};
}

INLINE box box_intersection(box a, box b) {
    return (box){{MAX(a.min.x, b.min.x), MAX(a.min.y, b.min.y), MAX(a.min.z, b.min.z)},
                 {MIN(a.max.x, b.max.x), MIN(a.max.y, b.max.y), MIN(a.max.z, b.max.z)}};
}

INLINE box box_with(box a, vec3 point) {
    return box_union(a, (box){point, point});
}

INLINE box box_around(vec3 centre, vec3 half) {
    return (box){sub(centre, half), add(centre, half)};
}

INLINE box box_grown(box a, float margin) {
    vec3 step = {margin, margin, margin};
    return (box){sub(a.min, step), add(a.max, step)};
}

INLINE vec3 box_centre(box a) {
    return scaled(add(a.min, a.max), 0.5F);
}

INLINE vec3 box_size(box a) {
    return sub(a.max, a.min);
}

INLINE int box_longest_axis(box a) {
    vec3 size = box_size(a);
    if (size.x >= size.y && size.x >= size.z) {
        return 0;
    }
    return size.y >= size.z ? 1 : 2;
}

// Grown by what rounding may have taken from its sides, which matters far from the origin.
INLINE box box_padded(box a) {
    vec3 low = {fabsf(a.min.x), fabsf(a.min.y), fabsf(a.min.z)};
    vec3 high = {fabsf(a.max.x), fabsf(a.max.y), fabsf(a.max.z)};
    return (box){add_scaled(a.min, low, -4 * FLT_EPSILON),
                 add_scaled(a.max, high, 4 * FLT_EPSILON)};
}

INLINE bool boxes_overlap(box a, box b) {
    return a.min.x <= b.max.x && b.min.x <= a.max.x && a.min.y <= b.max.y && b.min.y <= a.max.y &&
           a.min.z <= b.max.z && b.min.z <= a.max.z;
}

INLINE bool box_contains(box outer, box inner) {
    return outer.min.x <= inner.min.x && inner.max.x <= outer.max.x && outer.min.y <= inner.min.y &&
           inner.max.y <= outer.max.y && outer.min.z <= inner.min.z && inner.max.z <= outer.max.z;
}

#endif

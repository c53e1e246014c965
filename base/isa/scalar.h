// One lane, in plain C: the reference that the other instruction sets must match bit for bit.
#ifndef WEFT_BASE_ISA_SCALAR_H
#define WEFT_BASE_ISA_SCALAR_H

#include "base/block.h"

#define KERNEL(name) wf_##name##_scalar

enum { LANES = 1 };

typedef float lanes;
typedef int mask;

// One quad for each lane, in whatever order loads them fastest.
typedef struct quads {
    lanes row[4];
} quads;

INLINE lanes splat(float value) {
    return value;
}

INLINE lanes root(lanes a) {
    return sqrtf(a);
}

INLINE lanes choose(mask condition, lanes then, lanes otherwise) {
    return condition ? then : otherwise;
}

// These two give `b` if either is not a number.
INLINE lanes lesser(lanes a, lanes b) {
    return a < b ? a : b;
}

INLINE lanes greater(lanes a, lanes b) {
    return a > b ? a : b;
}

// Bit k stands for lane k.
INLINE uint32_t mask_to_bits(mask condition) {
    return condition != 0;
}

INLINE mask mask_from_bits(uint32_t bits) {
    return (bits & 1) != 0;
}

INLINE quads quads_splat(const quad *value) {
    return (quads){{value->x, value->y, value->z, value->w}};
}

// The quads of a block for the lanes from `lane` on.
INLINE quads quads_load(const quad *block, uint32_t lane) {
    return quads_splat(&block[offset_of_lane(lane)]);
}

INLINE void quads_store(quad *block, uint32_t lane, quads values) {
    block[offset_of_lane(lane)] =
        (quad){values.row[0], values.row[1], values.row[2], values.row[3]};
}

INLINE quads quads_gather(const quad *array, const uint32_t *slots) {
    return quads_splat(&array[slots[0]]);
}

// Where lanes share a slot, the lowest lane's value stays.
INLINE void quads_scatter(quad *array, const uint32_t *slots, quads values) {
    quads_store(&array[slots[0]], 0, values);
}

// Turns quads into rows of x, y, z and w, and back.
INLINE quads transposed(quads values) {
    return values;
}

// Each quad's w in all four of its places.
INLINE quads spread_w(quads values) {
    return (quads){{values.row[3], values.row[3], values.row[3], values.row[3]}};
}

#endif

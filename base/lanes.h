// The arithmetic of kernels, which are compiled once for each instruction set. `lanes` holds one
// float per lane and takes C's operators; comparing gives a `mask`. KERNEL(name) gives a symbol the
// name of its instruction set.
//
// A kernel may skip work that no lane needs only if the work would have changed nothing, because
// which lanes share a vector differs between instruction sets. The sign of a zero does not count as
// a change: no kernel looks at it, and neither does the hash.
#ifndef WEFT_BASE_LANES_H
#define WEFT_BASE_LANES_H

#if defined(WF_AVX2)
#include "base/isa/avx2.h"
#elif defined(WF_SSE2)
#include "base/isa/sse2.h"
#elif defined(WF_NEON)
#include "base/isa/neon.h"
#else
#include "base/isa/scalar.h"
#endif

#include <string.h>

enum { VECTORS_PER_BLOCK = BLOCK / LANES };

// Added under a root or to a divisor, it turns 0/0 into 0 and changes no value that matters.
#define TINY 1e-30F

// Visits the first lane of each vector in a block.
#define EACH_VECTOR(lane) for (uint32_t lane = 0; (lane) < BLOCK; (lane) += LANES)

INLINE lanes load(const float *values) {
    lanes loaded;
    memcpy(&loaded, values, sizeof loaded);
    return loaded;
}

INLINE void store(float *values, lanes stored) {
    memcpy(values, &stored, sizeof stored);
}

INLINE bool any(mask condition) {
    return mask_to_bits(condition) != 0;
}

INLINE mask unless(mask condition) {
    return condition == 0;
}

INLINE lanes only_if(mask condition, lanes value) {
    return choose(condition, value, splat(0));
}

INLINE lanes magnitude(lanes a) {
    return greater(a, -a);
}

INLINE lanes clamped(lanes a, lanes low, lanes high) {
    return lesser(greater(a, low), high);
}

// 1 for a zero of either sign.
INLINE lanes sign_of(lanes a) {
    return choose(a < 0, splat(-1), splat(1));
}

// --- Vectors ---

typedef struct lanes3 {
    lanes x, y, z;
} lanes3;

DEFINE_VECTOR_MATH(lanes3, lanes, root)

#undef FOR_VECTOR
#define FOR_VECTOR(a, name)                                                                        \
    _Generic((a), vec3 : vec3_##name, dvec3 : dvec3_##name, lanes3 : lanes3_##name)

INLINE lanes3 splat3(vec3 a) {
    return (lanes3){splat(a.x), splat(a.y), splat(a.z)};
}

INLINE lanes3 zero3(void) {
    return splat3((vec3){0, 0, 0});
}

INLINE lanes3 choose3(mask condition, lanes3 then, lanes3 otherwise) {
    return (lanes3){choose(condition, then.x, otherwise.x), choose(condition, then.y, otherwise.y),
                    choose(condition, then.z, otherwise.z)};
}

// From three rows of a block.
INLINE lanes3 load3(const void *rows, uint32_t lane) {
    const float *x = (const float *)rows + lane;
    return (lanes3){load(x), load(x + BLOCK), load(x + 2 * BLOCK)};
}

INLINE void store3(float (*rows)[BLOCK], uint32_t lane, lanes3 a) {
    store(&rows[0][lane], a.x);
    store(&rows[1][lane], a.y);
    store(&rows[2][lane], a.z);
}

INLINE lanes3 lesser3(lanes3 a, lanes3 b) {
    return (lanes3){lesser(a.x, b.x), lesser(a.y, b.y), lesser(a.z, b.z)};
}

INLINE lanes3 greater3(lanes3 a, lanes3 b) {
    return (lanes3){greater(a.x, b.x), greater(a.y, b.y), greater(a.z, b.z)};
}

INLINE mask all_at_most(lanes3 a, lanes3 b) {
    return (a.x <= b.x) & (a.y <= b.y) & (a.z <= b.z);
}

// A length that is safe to divide by.
INLINE lanes safe_norm(lanes3 a) {
    return root(dot(a, a) + TINY);
}

INLINE lanes3 transformed(const mat3 *matrix, lanes3 a) {
    lanes3 image = add_scaled(scaled(splat3(matrix->x), a.x), splat3(matrix->y), a.y);
    return add_scaled(image, splat3(matrix->z), a.z);
}

// Undoes a rotation.
INLINE lanes3 transformed_back(const mat3 *matrix, lanes3 a) {
    return (lanes3){dot(a, splat3(matrix->x)), dot(a, splat3(matrix->y)),
                    dot(a, splat3(matrix->z))};
}

// --- Quads ---

INLINE quads quads_add(quads a, quads b) {
    return (quads){
        {a.row[0] + b.row[0], a.row[1] + b.row[1], a.row[2] + b.row[2], a.row[3] + b.row[3]}};
}

INLINE quads quads_sub(quads a, quads b) {
    return (quads){
        {a.row[0] - b.row[0], a.row[1] - b.row[1], a.row[2] - b.row[2], a.row[3] - b.row[3]}};
}

INLINE quads quads_mul(quads a, quads b) {
    return (quads){
        {a.row[0] * b.row[0], a.row[1] * b.row[1], a.row[2] * b.row[2], a.row[3] * b.row[3]}};
}

INLINE quads quads_lesser(quads a, quads b) {
    return (quads){{lesser(a.row[0], b.row[0]), lesser(a.row[1], b.row[1]),
                    lesser(a.row[2], b.row[2]), lesser(a.row[3], b.row[3])}};
}

INLINE quads quads_greater(quads a, quads b) {
    return (quads){{greater(a.row[0], b.row[0]), greater(a.row[1], b.row[1]),
                    greater(a.row[2], b.row[2]), greater(a.row[3], b.row[3])}};
}

INLINE quads quads_negated(quads a) {
    return (quads){{-a.row[0], -a.row[1], -a.row[2], -a.row[3]}};
}

INLINE quads quads_scaled(quads a, float factor) {
    return (quads){{a.row[0] * factor, a.row[1] * factor, a.row[2] * factor, a.row[3] * factor}};
}

INLINE lanes3 xyz_of(quads values) {
    quads rows = transposed(values);
    return (lanes3){rows.row[0], rows.row[1], rows.row[2]};
}

INLINE lanes w_of(quads values) {
    return transposed(values).row[3];
}

INLINE quads quads_of(lanes3 a, lanes w) {
    return transposed((quads){{a.x, a.y, a.z, w}});
}

#endif

// What SSE2 and NEON share: a row is one quad. scalar.h describes each function.
#ifndef WEFT_BASE_ISA_FOUR_LANES_H
#define WEFT_BASE_ISA_FOUR_LANES_H

#include "base/block.h"

enum { LANES = 4 };

typedef float lanes __attribute__((vector_size(16), may_alias));
typedef int32_t mask __attribute__((vector_size(16)));

typedef struct quads {
    lanes row[4];
} quads;

INLINE lanes splat(float value) {
    return (lanes){value, value, value, value};
}

INLINE lanes choose(mask condition, lanes then, lanes otherwise) {
    return (lanes)((condition & (mask)then) | (~condition & (mask)otherwise));
}

INLINE mask mask_from_bits(uint32_t bits) {
    return ((mask){1, 2, 4, 8} & (int32_t)(bits & 15)) != 0;
}

INLINE quads quads_splat(const quad *value) {
    lanes row = *(const lanes *)value;
    return (quads){{row, row, row, row}};
}

INLINE quads quads_load(const quad *block, uint32_t lane) {
    const lanes *rows = (const lanes *)block + lane / 4;
    return (quads){{rows[0], rows[2], rows[4], rows[6]}};
}

INLINE void quads_store(quad *block, uint32_t lane, quads values) {
    lanes *rows = (lanes *)block + lane / 4;
    rows[0] = values.row[0];
    rows[2] = values.row[1];
    rows[4] = values.row[2];
    rows[6] = values.row[3];
}

INLINE quads quads_gather(const quad *array, const uint32_t *slots) {
    const lanes *rows = (const lanes *)array;
    return (quads){{rows[slots[0]], rows[slots[1]], rows[slots[2]], rows[slots[3]]}};
}

INLINE void quads_scatter(quad *array, const uint32_t *slots, quads values) {
    lanes *rows = (lanes *)array;
    rows[slots[3]] = values.row[3];
    rows[slots[2]] = values.row[2];
    rows[slots[1]] = values.row[1];
    rows[slots[0]] = values.row[0];
}

INLINE quads transposed(quads values) {
    lanes xy01 = __builtin_shufflevector(values.row[0], values.row[1], 0, 4, 1, 5);
    lanes zw01 = __builtin_shufflevector(values.row[0], values.row[1], 2, 6, 3, 7);
    lanes xy23 = __builtin_shufflevector(values.row[2], values.row[3], 0, 4, 1, 5);
    lanes zw23 = __builtin_shufflevector(values.row[2], values.row[3], 2, 6, 3, 7);
    return (quads){{__builtin_shufflevector(xy01, xy23, 0, 1, 4, 5),
                    __builtin_shufflevector(xy01, xy23, 2, 3, 6, 7),
                    __builtin_shufflevector(zw01, zw23, 0, 1, 4, 5),
                    __builtin_shufflevector(zw01, zw23, 2, 3, 6, 7)}};
}

INLINE quads spread_w(quads values) {
    return (quads){{splat(values.row[0][3]), splat(values.row[1][3]), splat(values.row[2][3]),
                    splat(values.row[3][3])}};
}

#endif

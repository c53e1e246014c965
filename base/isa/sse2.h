// Four lanes on any x86-64. scalar.h describes each function.
#ifndef WEFT_BASE_ISA_SSE2_H
#define WEFT_BASE_ISA_SSE2_H

#include "base/isa/four_lanes.h"

#include <emmintrin.h>

#define KERNEL(name) wf_##name##_sse2

INLINE lanes root(lanes a) {
    return _mm_sqrt_ps(a);
}

INLINE lanes lesser(lanes a, lanes b) {
    return _mm_min_ps(a, b);
}

INLINE lanes greater(lanes a, lanes b) {
    return _mm_max_ps(a, b);
}

INLINE uint32_t mask_to_bits(mask condition) {
    return (uint32_t)_mm_movemask_ps((lanes)condition);
}

#endif

// Four lanes on AArch64. scalar.h describes each function.
#ifndef WEFT_BASE_ISA_NEON_H
#define WEFT_BASE_ISA_NEON_H

#include "base/isa/four_lanes.h"

#include <arm_neon.h>

#define KERNEL(name) wf_##name##_neon

INLINE lanes root(lanes a) {
    return (lanes)vsqrtq_f32((float32x4_t)a);
}

// NEON's own minimum and maximum treat NaN otherwise than x86's.
INLINE lanes lesser(lanes a, lanes b) {
    return choose(a < b, a, b);
}

INLINE lanes greater(lanes a, lanes b) {
    return choose(a > b, a, b);
}

INLINE uint32_t mask_to_bits(mask condition) {
    return vaddvq_u32((uint32x4_t)(condition & (mask){1, 2, 4, 8}));
}

#endif

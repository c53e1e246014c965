// The floating-point mode that steps run in, whatever the host's: round to nearest, no traps, and
// subnormals flushed to zero, since damped speeds end up there and some processors then crawl.
#ifndef WEFT_BASE_FLOAT_MODE_H
#define WEFT_BASE_FLOAT_MODE_H

#include "base/vector.h"

#if defined(__x86_64__)
#include <xmmintrin.h>

#define STEP_FLOAT_MODE 0x9FC0U

// Returns the mode before.
INLINE uint64_t swap_float_mode(uint64_t mode) {
    uint64_t before = _mm_getcsr();
    _mm_setcsr((unsigned)mode);
    return before;
}

#elif defined(__aarch64__)

#define STEP_FLOAT_MODE (1U << 24)

INLINE uint64_t swap_float_mode(uint64_t mode) {
    uint64_t before = 0;
    __asm__ volatile("mrs %0, fpcr" : "=r"(before));
    __asm__ volatile("msr fpcr, %0" : : "r"(mode) : "memory");
    return before;
}

#else
#error "weft runs on x86-64 and AArch64"
#endif

#endif

// Particles and constraints come in blocks of eight on every instruction set. A kernel covers a
// block with one vector, or with several narrower ones, and no lane's result depends on which.
#ifndef WEFT_BASE_BLOCK_H
#define WEFT_BASE_BLOCK_H

#include "base/vector.h"

enum { BLOCK = 8, WHOLE_BLOCK = (1 << BLOCK) - 1 };

INLINE uint32_t whole_blocks(uint32_t count) {
    return (count + BLOCK - 1) / BLOCK * BLOCK;
}

// Which of eight consecutive quads a lane holds: 0, 2, 4, 6, 1, 3, 5, 7. That is the order which
// 32-byte loads give without a shuffle across the halves of a register.
INLINE uint32_t offset_of_lane(uint32_t lane) {
    return lane % 4 * 2 + lane / 4;
}

INLINE uint32_t lane_of_offset(uint32_t offset) {
    return offset % 2 * 4 + offset / 2;
}

#endif

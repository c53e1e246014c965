// The colliders that a block of particles may touch while it stays within a range of displacements.
#ifndef WEFT_COLLISION_CANDIDATES_H
#define WEFT_COLLISION_CANDIDATES_H

#include "base/block.h"
#include "collision/collider_set.h"

// A collider's index above a bit for each lane that may touch it. They sort by collider.
typedef uint32_t candidate;

INLINE uint32_t collider_of(candidate candidate) {
    return candidate >> BLOCK;
}

enum { KEPT_CANDIDATES = 7 };

// What a block keeps between substeps. One with more candidates than fit looks them up each time,
// so no contact is ever dropped and no buffer has to grow.
typedef struct kept_candidates {
    quad low, high; // the range of displacements
    uint32_t count; // more than KEPT_CANDIDATES if they did not fit
    candidate items[KEPT_CANDIDATES];
} kept_candidates;

#endif

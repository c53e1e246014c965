// Where a convex collider touches a collider of any shape.
#ifndef WEFT_COLLISION_SOLIDS_NARROWPHASE_H
#define WEFT_COLLISION_SOLIDS_NARROWPHASE_H

#include "collision/solids/manifold.h"

// Against a convex shape there is one for the surface, and one that guards the middle.
enum { MOST_CONVEX_MANIFOLDS = 2, MOST_MANIFOLDS = 6 };

INLINE uint32_t most_manifolds(bool is_concave) {
    return is_concave ? MOST_MANIFOLDS : MOST_CONVEX_MANIFOLDS;
}

typedef struct placed_collider {
    const collider *collider;
    pose pose;
    step_part part; // the substep to come, in which a mesh may deform
} placed_collider;

typedef struct proximity {
    double gap;       // m now, or less
    double least_gap; // m along the motion
    dvec3 normal;     // a hint for the next time
    uint32_t count;
    manifold manifolds[MOST_MANIFOLDS];
} proximity;

// Both are placed with the middle of `a` at the origin.
void wf_find_proximity(const convex *a, const placed_collider *b, const approach *approach,
                       proximity *found);

// --- Between the narrowphase's own files ---

// Records the gaps of a separation, and tells whether it calls for a manifold.
bool wf_note_separation(proximity *found, const separation *separation, const approach *approach);

// In mesh_proximity.c.
void wf_find_mesh_proximity(const convex *a, const placed_collider *b, const approach *approach,
                            proximity *found);

#endif

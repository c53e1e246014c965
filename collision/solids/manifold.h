// Up to four points at which two solids touch, or soon may, along one normal.
#ifndef WEFT_COLLISION_SOLIDS_MANIFOLD_H
#define WEFT_COLLISION_SOLIDS_MANIFOLD_H

#include "collision/solids/separation.h"

enum { MOST_SPOTS = 4 };

// Both are as the solids stand now, before any advance.
typedef struct spot {
    dvec3 point; // on the surface of a
    double gap;  // m along the normal
} spot;

typedef struct manifold {
    dvec3 normal;         // the way that a is pushed
    dvec3 advance;        // from a spot to where it will meet b
    dvec3 surface_motion; // m in the substep, if b deforms
    uint32_t count;
    spot spots[MOST_SPOTS]; // the deepest first
} manifold;

// Takes the normal of a face that parts the solids about as well, which makes flat contact exact.
void wf_manifold_between(const convex *a, const convex *b, const separation *separation,
                         const approach *approach, manifold *made);

// Against all that lies behind a plane, whose points are `level` along its normal.
void wf_manifold_on_plane(const convex *a, dvec3 normal, double level, manifold *made);

// For manifolds with about the same normal.
void wf_merge_manifolds(manifold *kept, const manifold *other, double slop);

#endif

// The plane that best parts two convex solids, whether or not they overlap.
#ifndef WEFT_COLLISION_SOLIDS_SEPARATION_H
#define WEFT_COLLISION_SOLIDS_SEPARATION_H

#include "collision/solids/convex.h"

// What is asked about two colliders over one substep. Lengths are in m.
typedef struct approach {
    dvec3 motion;     // of a against b; zero to look only at where they stand
    dvec3 hint;       // a unit guess at the normal
    double size;      // about the radius of the largest ball in a
    double slop;      // a gap or an overlap too small to matter
    double threshold; // a gap that counts as a touch
    double reach;     // a gap past which, all along the motion, no contact is wanted
    bool is_planar;
} approach;

typedef struct separation {
    dvec3 normal;     // the way that a is pushed
    double gap;       // m along it, once a has advanced; negative for an overlap
    dvec3 point;      // on the surface of a, once advanced
    dvec3 on_b;       // the nearest point of b's core
    dvec3 advance;    // the part of the motion that a makes before they meet
    double least_gap; // m: the least that was seen on the way
} separation;

// The gap along any unit normal, which is never more than the true one.
double wf_gap_along(const convex *a, const convex *b, dvec3 normal);

// Out of reach, any plane that shows it. Otherwise where they first meet, or else a plane that the
// rest of the motion stays clear of.
separation wf_separate(const convex *a, const convex *b, const approach *approach);

#endif

// What contacts and joints see of a body, of a moving collider, or of all that stands still.
#ifndef WEFT_DYNAMICS_BODIES_MOVER_H
#define WEFT_DYNAMICS_BODIES_MOVER_H

#include "base/memory.h"

enum { STILL_MOVER = 0 };

typedef struct twist {
    quad linear, angular;
} twist;

// Overlap and drift are undone by a second velocity, which lasts for one substep and so adds no
// energy (split impulses).
typedef enum level { LEVEL_VELOCITY, LEVEL_CORRECTION, LEVEL_COUNT } level;

typedef struct mover {
    _Alignas(CACHE_LINE) twist velocities[LEVEL_COUNT];
    twist arrival;           // its velocity before this substep's forces
    twist moved;             // m and rad in the substep before, whatever moved it
    twist travelled;         // the sum of that since the step began
    quad inverse_inertia[3]; // with the inverse mass as the first w
} mover;

INLINE twist twist_of(dvec3 linear, dvec3 angular) {
    return (twist){quad_of(rounded(linear), 0), quad_of(rounded(angular), 0)};
}

// The motion of a point at `arm` from the centre.
INLINE vec3 motion_at(const twist *twist, vec3 arm) {
    return add(xyz(twist->linear), cross(xyz(twist->angular), arm));
}

typedef enum sweep_kind {
    SWEEP_PREPARE,
    SWEEP_WARM_START, // applies the last substep's impulses again
    SWEEP_FIRST,      // solves for velocities
    SWEEP_LAST,       // solves for velocities and corrections
} sweep_kind;

#endif

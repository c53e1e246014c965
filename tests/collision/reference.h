// Random convex colliders, and their distances by a method that shares nothing with the kernels'.
#ifndef WEFT_TESTS_COLLISION_REFERENCE_H
#define WEFT_TESTS_COLLISION_REFERENCE_H

#include "tests/support/support.h"

enum { CONVEX_SHAPES = WEFT_SHAPE_CYLINDER + 1 };

// Turned at random near the origin, and at most about a metre across. Every fifth capsule or so
// has one cap that swallows the other.
weft_collider_def random_convex(weft_shape shape);

// From the surface with its thickness; negative inside.
double reference_distance(weft_collider_def def, dvec3 point);

#endif

#include "collision/sweep.h"

extern const shape_class KERNEL(plane), KERNEL(sphere), KERNEL(box), KERNEL(capsule),
    KERNEL(cylinder), KERNEL(convex), KERNEL(mesh), KERNEL(heightfield), KERNEL(sdf);

const shape_class *const KERNEL(shapes)[SHAPE_COUNT] = {
    [WEFT_SHAPE_PLANE] = &KERNEL(plane),       [WEFT_SHAPE_SPHERE] = &KERNEL(sphere),
    [WEFT_SHAPE_BOX] = &KERNEL(box),           [WEFT_SHAPE_CAPSULE] = &KERNEL(capsule),
    [WEFT_SHAPE_CYLINDER] = &KERNEL(cylinder), [WEFT_SHAPE_CONVEX] = &KERNEL(convex),
    [WEFT_SHAPE_MESH] = &KERNEL(mesh),         [WEFT_SHAPE_HEIGHTFIELD] = &KERNEL(heightfield),
    [WEFT_SHAPE_SDF] = &KERNEL(sdf),
};

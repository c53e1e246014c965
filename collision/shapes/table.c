#include "collision/sweep.h"

extern const shape_class KERNEL(plane), KERNEL(sphere), KERNEL(box), KERNEL(capsule),
    KERNEL(cylinder);

const shape_class *const KERNEL(shapes)[SHAPE_COUNT] = {
    [WEFT_SHAPE_PLANE] = &KERNEL(plane),       [WEFT_SHAPE_SPHERE] = &KERNEL(sphere),
    [WEFT_SHAPE_BOX] = &KERNEL(box),           [WEFT_SHAPE_CAPSULE] = &KERNEL(capsule),
    [WEFT_SHAPE_CYLINDER] = &KERNEL(cylinder),
};

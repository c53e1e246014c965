// A convex hull. Its faces are searched as a mesh, which gives true distances at edges and corners.
#include "collision/mesh_search.h"

// A search that stops at the distance `expected` is much the quicker, so that is tried first.
static surface surface_for(const shape *shape, const mat3 *axes, lanes3 point, lanes expected,
                           mask active) {
    const geometry *hull = shape->geometry;
    const mesh_view view = {.mesh = &hull->mesh};
    lanes3 local = transformed_back(axes, point);
    mesh_point nearest;
    KERNEL(nearest_on_mesh)(&view, &local, expected, active, &nearest);
    mask is_far = active & unless(nearest.is_found);
    if (any(is_far)) {
        mesh_point far;
        KERNEL(nearest_on_mesh)(&view, &local, ANY_DISTANCE, is_far, &far);
        nearest.normal = choose3(is_far, far.normal, nearest.normal);
        nearest.distance = choose(is_far, far.distance, nearest.distance);
    }
    // An outward normal leads away from every inner point, and an inward one does not.
    lanes side =
        sign_of(dot(nearest.normal, sub(local, splat3(hull->hull.inner_point))) - nearest.distance);
    return (surface){transformed(axes, scaled(nearest.normal, side)), nearest.distance * side};
}

INLINE surface hull_surface(const shape *shape, const mat3 *axes, lanes3 point) {
    return surface_for(shape, axes, point, ANY_DISTANCE, mask_from_bits(WHOLE_BLOCK));
}

static void sweep_hull(const shape *shape, const sweep *sweep, touch *touch) {
    sweep_convex_from(
        shape, sweep, touch, hull_surface,
        surface_for(shape, sweep->axes, sweep->end, 1.5F * magnitude(sweep->reach), sweep->active));
}

const shape_class KERNEL(convex) = {SYMMETRY_NONE, NULL, sweep_hull};

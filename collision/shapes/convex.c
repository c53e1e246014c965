// A convex hull. Its faces are searched as a mesh, which gives true distances at edges and corners.
#include "collision/mesh_search.h"

// An outward normal leads away from every inner point, and an inward one does not.
static surface surface_for(const shape *shape, const mat3 *axes, lanes3 point, mask active) {
    const geometry *solid = shape->geometry;
    lanes3 local = transformed_back(axes, point);
    mesh_point nearest;
    KERNEL(nearest_on_mesh)
    (&(mesh_view){.mesh = &solid->mesh}, &local, ANY_DISTANCE, active, &nearest);
    lanes side = sign_of(dot(nearest.normal, sub(local, splat3(solid->hull.inner_point))) -
                         nearest.distance);
    return (surface){transformed(axes, scaled(nearest.normal, side)), nearest.distance * side};
}

INLINE surface hull_surface(const shape *shape, const mat3 *axes, lanes3 point) {
    return surface_for(shape, axes, point, mask_from_bits(WHOLE_BLOCK));
}

static void sweep_hull(const shape *shape, const sweep *sweep, touch *touch) {
    sweep_convex_from(shape, sweep, touch, hull_surface,
                      surface_for(shape, sweep->axes, sweep->end, sweep->active));
}

const shape_class KERNEL(convex) = {SYMMETRY_NONE, NULL, sweep_hull};

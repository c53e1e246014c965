// The hull of two spheres on the local y axis.
#include "collision/sweep.h"

static bool make_capsule(const weft_collider_def *def, shape *shape, fault *fault) {
    float top_radius = def->top_radius < 0 ? def->radius : def->top_radius;
    if (!CHECK_FIELD(fault, def, radius, WEFT_MIN_LENGTH, WEFT_MAX_LENGTH) ||
        !check_range(fault, "top_radius", top_radius, 0, WEFT_MAX_LENGTH) ||
        !CHECK_FIELD(fault, def, height, 0, WEFT_MAX_LENGTH)) {
        return false;
    }
    // A cap that swallows the other has a taper past 1, and is nearest from everywhere.
    float height = MAX(def->height, 1e-12F);
    float taper = (def->radius - top_radius) / height;
    float half = height / 2;
    *shape = (struct shape){
        .bounds = box_union(box_grown((box){{0, -half, 0}, {0, -half, 0}}, def->radius),
                            box_grown((box){{0, half, 0}, {0, half, 0}}, top_radius)),
        .capsule = {half, def->radius, taper,
                    fabsf(taper) < 1 ? taper / sqrtf(1 - taper * taper) : copysignf(1e25F, taper)},
    };
    return true;
}

INLINE surface capsule_surface(const shape *shape, const mat3 *axes, lanes3 point) {
    lanes3 up = splat3(axes->y);
    lanes half = splat(shape->capsule.half_height);
    lanes height = dot(point, up);
    lanes from_axis = safe_norm(add_scaled(point, up, -height));
    lanes centre = clamped(height - from_axis * shape->capsule.lean, -half, half);
    surface axis = away_from_point(add_scaled(point, up, -centre), axes->x);
    lanes radius = shape->capsule.radius - (centre + half) * shape->capsule.taper;
    return (surface){axis.normal, axis.distance - radius};
}

static void sweep_capsule(const shape *shape, const sweep *sweep, touch *touch) {
    sweep_convex(shape, sweep, touch, capsule_surface);
}

const shape_class KERNEL(capsule) = {SYMMETRY_ABOUT_Y, make_capsule, sweep_capsule};

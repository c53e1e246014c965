#include "tests/collision/reference.h"

#include "base/portable_math.h"

weft_collider_def random_convex(weft_shape shape) {
    weft_collider_def def = placed_at(plane_def(), random_point(0.3));
    def.shape = shape;
    def.rotation = random_rotation();
    def.radius = (float)random_between(0.1, 0.5);
    def.top_radius = (float)random_between(0.1, 0.5);
    def.height = (float)random_between(0.02, 0.8);
    def.size = rounded(add(V(0.55, 0.55, 0.55), random_point(0.45)));
    return def;
}

// How far the shape reaches along a direction in the plane that holds its axis.
static double reach_along(weft_collider_def def, double outward, double upward) {
    double half = def.height / 2.0;
    if (def.shape == WEFT_SHAPE_CAPSULE) {
        return fmax(def.radius - half * upward, def.top_radius + half * upward);
    }
    return def.radius * fabs(outward) + half * fabs(upward);
}

// A convex shape's distance is the greatest of those to its supporting planes. Each round of the
// search narrows in on the best direction of the last.
static double distance_from_round_shape(weft_collider_def def, double outward, double upward) {
    enum { SAMPLES = 48 };
    double best = -INFINITY;
    double best_angle = 0;
    double spacing = PI / 2 / SAMPLES;
    for (int round = 0; round < 4; round++) {
        double centre = best_angle;
        for (int k = -SAMPLES; k <= SAMPLES; k++) {
            double angle = centre + k * spacing;
            double distance = outward * cos(angle) + upward * sin(angle) -
                              reach_along(def, cos(angle), sin(angle));
            best_angle = distance > best ? angle : best_angle;
            best = fmax(best, distance);
        }
        spacing /= SAMPLES;
    }
    return best;
}

static double distance_from_box(dvec3 half, dvec3 point) {
    dvec3 nearest = {fmax(-half.x, fmin(half.x, point.x)), fmax(-half.y, fmin(half.y, point.y)),
                     fmax(-half.z, fmin(half.z, point.z))};
    double depth =
        fmin(half.x - fabs(point.x), fmin(half.y - fabs(point.y), half.z - fabs(point.z)));
    return depth > 0 ? -depth : distance_between(point, nearest);
}

double reference_distance(weft_collider_def def, dvec3 point) {
    dvec3 local = to_local(def, point);
    switch (def.shape) {
    case WEFT_SHAPE_PLANE:
        return local.y - def.thickness;
    case WEFT_SHAPE_SPHERE:
        return norm(local) - def.radius - def.thickness;
    case WEFT_SHAPE_BOX:
        return distance_from_box(widened(scaled(def.size, 0.5F)), local) - def.thickness;
    default:
        return distance_from_round_shape(def, hypot(local.x, local.z), local.y) - def.thickness;
    }
}

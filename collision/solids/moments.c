#include "collision/solids/moments.h"

#include "base/portable_math.h"
#include "collision/geometry/geometry.h"

// A part of a solid of revolution about y, whose squared radius is a + b·y + c·y².
typedef struct zone {
    double low, high;
    double a, b, c;
} zone;

// Each integrand is at most of degree four, so Gauss's rule of three points is exact.
static void add_zone(moments *sum, zone zone) {
    const double places[] = {-sqrt(0.6), 0, sqrt(0.6)};
    const double weights[] = {5.0 / 9, 8.0 / 9, 5.0 / 9};
    double half = (zone.high - zone.low) / 2;
    for (int k = 0; k < 3; k++) {
        double y = zone.low + half * (1 + places[k]);
        double squared = zone.a + (zone.b + zone.c * y) * y;
        double volume = PI * squared * half * weights[k];
        sum->volume += volume;
        sum->first.y += volume * y;
        sum->second =
            matrix_add_scaled(sum->second, diagonal(squared / 4, y * y, squared / 4), volume);
    }
}

// Of a ball, between two heights that are given in radii from its centre.
static zone ball_zone(double centre, double radius, double low, double high) {
    return (zone){centre + low * radius, centre + high * radius, radius * radius - centre * centre,
                  2 * centre, -1};
}

static void add_capsule(moments *sum, const weft_collider_def *def) {
    double half = (double)def->height / 2;
    double lower = (double)def->radius;
    double upper = def->top_radius < 0 ? lower : (double)def->top_radius;
    if (fabs(lower - upper) >= 2 * half) {
        add_zone(sum, ball_zone(lower > upper ? -half : half, MAX(lower, upper), -1, 1));
        return;
    }
    // The cone between the caps touches each this many radii above its centre.
    double taper = (lower - upper) / (2 * half);
    add_zone(sum, ball_zone(-half, lower, -1, taper));
    add_zone(sum, ball_zone(half, upper, taper, 1));
    double mean = (lower + upper) / 2;
    double widening = 1 / (1 - taper * taper);
    add_zone(sum, (zone){-half + taper * lower, half + taper * upper, mean * mean * widening,
                         -2 * mean * taper * widening, taper * taper * widening});
}

// As tetrahedra from the inner point to each triangle.
static void add_hull(moments *sum, const geometry *solid) {
    dvec3 apex = widened(solid->hull.inner_point);
    moments about_apex = {0};
    for (uint32_t k = 0; k < solid->mesh.triangle_count; k++) {
        dvec3 p = sub(corner_of(&solid->mesh, k, 0), apex);
        dvec3 q = sub(corner_of(&solid->mesh, k, 1), apex);
        dvec3 r = sub(corner_of(&solid->mesh, k, 2), apex);
        double volume = fabs(dot(cross(p, q), r)) / 6;
        const dvec3 terms[] = {add(add(p, q), r), p, q, r};
        about_apex.volume += volume;
        about_apex.first = add_scaled(about_apex.first, terms[0], volume / 4);
        for (uint32_t term = 0; term < COUNT_OF(terms); term++) {
            about_apex.second =
                matrix_add_scaled(about_apex.second, outer(terms[term], terms[term]), volume / 20);
        }
    }
    wf_add_moments(sum, about_apex, (pose){apex, NO_ROTATION});
}

moments wf_moments_of(const collider *collider) {
    dvec3 half = widened(collider->shape.bounds.max);
    moments sum = {0};
    switch (collider->def.shape) {
    case WEFT_SHAPE_SPHERE:
        add_zone(&sum, ball_zone(0, half.x, -1, 1));
        break;
    case WEFT_SHAPE_BOX:
        sum.volume = 8 * half.x * half.y * half.z;
        sum.second = matrix_scaled(diagonal(half.x * half.x, half.y * half.y, half.z * half.z),
                                   sum.volume / 3);
        break;
    case WEFT_SHAPE_CAPSULE:
        add_capsule(&sum, &collider->def);
        break;
    case WEFT_SHAPE_CYLINDER:
        add_zone(&sum, (zone){-half.y, half.y, half.x * half.x, 0, 0});
        break;
    default:
        add_hull(&sum, collider->shape.geometry);
    }
    return sum;
}

void wf_add_moments(moments *sum, moments part, pose pose) {
    dmat3 axes = axes_of(pose.rotation);
    dvec3 turned = times(axes, part.first);
    dvec3 first = add_scaled(turned, pose.position, part.volume);
    sum->volume += part.volume;
    sum->first = add(sum->first, first);
    sum->second = matrix_add_scaled(sum->second, tensor_from(axes, part.second), 1);
    sum->second = matrix_add_scaled(sum->second, outer(first, pose.position), 1);
    sum->second = matrix_add_scaled(sum->second, outer(pose.position, turned), 1);
}

bulk wf_bulk_of(const collider *collider) {
    box bounds = collider->shape.bounds;
    vec3 half = scaled(box_size(bounds), 0.5F);
    vec3 middle = collider->def.shape == WEFT_SHAPE_CONVEX
                      ? collider->shape.geometry->hull.inner_point
                      : box_centre(bounds);
    float padding = MAX(collider->def.thickness, 0);
    float extent = norm(half) + norm(sub(middle, box_centre(bounds))) + padding;
    // A leaf counts as thicker than it is, or tolerances that follow its size would be too fine.
    float size = MAX(MIN(half.x, MIN(half.y, half.z)) + padding, extent / 20);
    return (bulk){middle, size, collider->def.shape == WEFT_SHAPE_SPHERE ? 0 : extent};
}

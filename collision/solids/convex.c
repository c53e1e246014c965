#include "collision/solids/convex.h"

#include "collision/geometry/geometry.h"

#include <string.h>

#define HALF_ROOT_TWO 0.70710678118654752

convex wf_convex_of_collider(const collider *collider, dvec3 origin, rotation turn) {
    const weft_collider_def *def = &collider->def;
    convex made = {.kind = def->shape,
                   .origin = origin,
                   .axes = axes_of(turn),
                   .radius = (double)def->thickness,
                   .half = widened(collider->shape.bounds.max)};
    if (def->shape == WEFT_SHAPE_SPHERE) {
        made.radius += (double)def->radius;
    } else if (def->shape == WEFT_SHAPE_CAPSULE) {
        double lower = (double)def->radius;
        double upper = def->top_radius < 0 ? lower : (double)def->top_radius;
        made.radius += MIN(lower, upper);
        made.capsule.half_height = (double)def->height / 2;
        made.capsule.extra_radii[0] = MAX(lower - upper, 0);
        made.capsule.extra_radii[1] = MAX(upper - lower, 0);
    } else if (def->shape == WEFT_SHAPE_CONVEX) {
        made.hull = collider->shape.geometry;
    }
    return made;
}

convex wf_convex_of_triangle(const dvec3 *corners, double thickness) {
    dvec3 normal = cross(sub(corners[1], corners[0]), sub(corners[2], corners[0]));
    return (convex){.kind = WEFT_SHAPE_MESH,
                    .origin = scaled(add(add(corners[0], corners[1]), corners[2]), 1.0 / 3),
                    .axes.y = unit_or(normal, (dvec3){0, 0, 0}),
                    .radius = thickness,
                    .corners = {corners[0], corners[1], corners[2]}};
}

INLINE dvec3 from_local(const convex *convex, dvec3 point) {
    return add(convex->origin, times(convex->axes, point));
}

// --- Farthest points ---

INLINE double signed_like(double value, double sign) {
    return sign < 0 ? -value : value;
}

static uint32_t farthest_of(const dvec3 *points, uint32_t count, dvec3 direction) {
    uint32_t farthest = 0;
    double most = dot(points[0], direction);
    for (uint32_t k = 1; k < count; k++) {
        double along = dot(points[k], direction);
        farthest = along > most ? k : farthest;
        most = MAX(along, most);
    }
    return farthest;
}

INLINE dvec3 cap_support(const convex *capsule, int cap, dvec3 direction) {
    double height = cap == 0 ? -capsule->capsule.half_height : capsule->capsule.half_height;
    return add_scaled(add_scaled(capsule->origin, capsule->axes.y, height), direction,
                      capsule->capsule.extra_radii[cap]);
}

INLINE dvec3 cylinder_support(dvec3 half, dvec3 direction) {
    dvec3 outward = unit_or((dvec3){direction.x, 0, direction.z}, (dvec3){1, 0, 0});
    return (dvec3){outward.x * half.x, signed_like(half.y, direction.y), outward.z * half.x};
}

dvec3 wf_support(const convex *convex, dvec3 direction) {
    dvec3 local = transpose_times(convex->axes, direction);
    switch (convex->kind) {
    case WEFT_SHAPE_SPHERE:
        return convex->origin;
    case WEFT_SHAPE_BOX:
        return from_local(convex, (dvec3){signed_like(convex->half.x, local.x),
                                          signed_like(convex->half.y, local.y),
                                          signed_like(convex->half.z, local.z)});
    case WEFT_SHAPE_CAPSULE: {
        const double *extra = convex->capsule.extra_radii;
        bool is_upper = 2 * convex->capsule.half_height * local.y > extra[0] - extra[1];
        return cap_support(convex, is_upper, direction);
    }
    case WEFT_SHAPE_CYLINDER:
        return from_local(convex, cylinder_support(convex->half, local));
    case WEFT_SHAPE_CONVEX: {
        const hull *hull = &convex->hull->hull;
        return from_local(convex,
                          hull->corners[farthest_of(hull->corners, hull->corner_count, local)]);
    }
    default:
        return convex->corners[farthest_of(convex->corners, 3, direction)];
    }
}

// --- Features, in the shape's own frame ---

static void box_face(dvec3 half, dvec3 direction, feature *face) {
    dmat3 sides = diagonal(half.x, half.y, half.z);
    const dvec3 arms[] = {sides.x, sides.y, sides.z, sides.x, sides.y};
    dvec3 lean = {fabs(direction.x), fabs(direction.y), fabs(direction.z)};
    int axis = lean.y >= lean.z ? 1 : 2;
    axis = lean.x > MAX(lean.y, lean.z) ? 0 : axis;
    dvec3 middle = scaled(arms[axis], signed_like(1, dot(arms[axis], direction)));
    face->normal = scaled(middle, 1 / norm(middle));
    face->count = 4;
    for (uint32_t k = 0; k < 4; k++) {
        face->corners[k] = add_scaled(add_scaled(middle, arms[axis + 1], k < 2 ? 1 : -1),
                                      arms[axis + 2], k == 0 || k == 3 ? 1 : -1);
    }
}

// A line down its side, or an octagon in a cap with a corner at the farthest point.
static void cylinder_feature(dvec3 half, dvec3 direction, feature *facing) {
    // A cap that lies all but flat keeps its octagon still, or the load would wander round the rim.
    bool is_flat = fabs(direction.y) > 1 - 1e-7;
    dvec3 corner = cylinder_support(half, is_flat ? (dvec3){0, direction.y, 0} : direction);
    if (fabs(direction.y) < HALF_ROOT_TWO) {
        facing->count = 2;
        facing->corners[0] = corner;
        facing->corners[1] = (dvec3){corner.x, -corner.y, corner.z};
        return;
    }
    facing->count = 8;
    facing->normal = (dvec3){0, signed_like(1, direction.y), 0};
    for (uint32_t k = 0; k < facing->count; k++) {
        facing->corners[k] = corner;
        corner = (dvec3){(corner.x - corner.z) * HALF_ROOT_TWO, corner.y,
                         (corner.x + corner.z) * HALF_ROOT_TWO};
    }
}

// Gift wrapping (Jarvis 1973) of points in the face's plane, from the first, which is a corner.
static void wrap(const dvec3 *points, uint32_t count, feature *face) {
    face->count = 0;
    uint32_t at = 0;
    do {
        face->corners[face->count++] = points[at];
        uint32_t next = (at + 1) % count;
        for (uint32_t k = 0; k < count; k++) {
            dvec3 best = sub(points[next], points[at]);
            dvec3 other = sub(points[k], points[at]);
            double bend = dot(cross(best, other), face->normal);
            next = bend < 0 || (bend == 0 && dot(other, other) > dot(best, best)) ? k : next;
        }
        at = next;
    } while (at != 0 && face->count < count);
}

// Triangles in one plane make one face. Of one with too many corners, an even sample is taken.
static void hull_face(const geometry *solid, dvec3 direction, feature *face) {
    const hull *hull = &solid->hull;
    uint32_t tip = farthest_of(hull->corners, hull->corner_count, direction);
    double flatness = 1e-4 * (double)norm(box_size(solid->shape.bounds));
    double best = -2;
    face->normal = direction;
    for (uint32_t k = 0; k < solid->mesh.triangle_count; k++) {
        double facing = dot(hull->normals[k], direction);
        if (facing > MAX(best, 0) && dot(hull->normals[k], sub(corner_of(&solid->mesh, k, 0),
                                                               hull->corners[tip])) < flatness) {
            best = facing;
            face->normal = hull->normals[k];
        }
    }
    double level = dot(face->normal, hull->corners[tip]) - flatness;
    uint32_t in_plane = 0;
    for (uint32_t k = 0; k < hull->corner_count; k++) {
        in_plane += k != tip && dot(face->normal, hull->corners[k]) > level;
    }
    dvec3 points[MOST_FEATURE_CORNERS] = {hull->corners[tip]};
    uint32_t count = 1;
    for (uint32_t k = 0, seen = 0; k < hull->corner_count; k++) {
        if (k != tip && dot(face->normal, hull->corners[k]) > level &&
            ++seen * (MOST_FEATURE_CORNERS - 1) >= count * in_plane) {
            points[count++] = hull->corners[k];
        }
    }
    wrap(points, count, face);
}

static void place_feature(const convex *convex, feature *placed) {
    placed->normal = times(convex->axes, placed->normal);
    for (uint32_t k = 0; k < placed->count; k++) {
        placed->corners[k] = from_local(convex, placed->corners[k]);
    }
}

void wf_facing_feature(const convex *convex, dvec3 direction, feature *facing) {
    dvec3 local = transpose_times(convex->axes, direction);
    facing->normal = (dvec3){0, 0, 0};
    switch (convex->kind) {
    case WEFT_SHAPE_SPHERE:
        facing->count = 1;
        facing->corners[0] = convex->origin;
        break;
    case WEFT_SHAPE_BOX:
        box_face(convex->half, local, facing);
        place_feature(convex, facing);
        break;
    case WEFT_SHAPE_CAPSULE:
        facing->count = 2;
        facing->corners[0] = cap_support(convex, 0, direction);
        facing->corners[1] = cap_support(convex, 1, direction);
        break;
    case WEFT_SHAPE_CYLINDER:
        cylinder_feature(convex->half, local, facing);
        place_feature(convex, facing);
        break;
    case WEFT_SHAPE_CONVEX:
        hull_face(convex->hull, local, facing);
        place_feature(convex, facing);
        break;
    default:
        facing->count = 3;
        facing->normal = scaled(convex->axes.y, signed_like(1, local.y));
        memcpy(facing->corners, convex->corners, sizeof convex->corners);
    }
    for (uint32_t k = 0; k < facing->count; k++) {
        facing->corners[k] = add_scaled(facing->corners[k], direction, convex->radius);
    }
}

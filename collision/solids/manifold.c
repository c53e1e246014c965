#include "collision/solids/manifold.h"

#include <string.h>

// Each side that clips a convex polygon adds at most one corner.
enum { MOST_CLIPPED = 2 * MOST_FEATURE_CORNERS + 1 };

// The cosine of the steepest angle at which a face can still bear on the other solid.
#define LEAST_FACING 0.3

typedef struct outline {
    uint32_t count;
    dvec3 corners[MOST_CLIPPED];
} outline;

// --- Choosing four ---

// Twice the signed area of a triangle, seen along the normal.
INLINE double area_of(dvec3 p, dvec3 q, dvec3 r, dvec3 normal) {
    return dot(cross(sub(q, p), sub(r, p)), normal);
}

// Keeps the deepest spot, the one farthest from it, and the two that add the most area.
static void keep_widest(manifold *made, const spot *spots, uint32_t count, double slop) {
    const spot *deepest = spots;
    for (uint32_t k = 1; k < count; k++) {
        // A tie goes to the first, so that rounding does not shuffle a resting contact.
        deepest = spots[k].gap < deepest->gap - slop / 4 ? &spots[k] : deepest;
    }
    made->spots[0] = *deepest;
    made->count = 1;

    double length_squared = 64 * slop * slop;
    for (uint32_t k = 0; k < count; k++) {
        dvec3 aside = cross(sub(spots[k].point, deepest->point), made->normal);
        if (dot(aside, aside) > length_squared) {
            length_squared = dot(aside, aside);
            made->spots[1] = spots[k];
            made->count = 2;
        }
    }
    while (made->count >= 2 && made->count < MOST_SPOTS) {
        const spot *kept = made->spots;
        double inside =
            area_of(kept[0].point, kept[1].point, kept[made->count - 1].point, made->normal);
        double most = length_squared / 1000;
        const spot *widest = NULL;
        for (uint32_t k = 0; k < count; k++) {
            for (uint32_t side = 0; side < made->count; side++) {
                double area = area_of(kept[side].point, kept[(side + 1) % made->count].point,
                                      spots[k].point, made->normal);
                double outside = inside > 0 ? -area : area;
                widest = outside > most ? &spots[k] : widest;
                most = MAX(outside, most);
            }
        }
        if (widest == NULL) {
            return;
        }
        made->spots[made->count++] = *widest;
    }
}

void wf_merge_manifolds(manifold *kept, const manifold *other, double slop) {
    spot spots[2 * MOST_SPOTS];
    uint32_t count = kept->count;
    for (uint32_t k = 0; k < count + other->count; k++) {
        spots[k] = k < count ? kept->spots[k] : other->spots[k - count];
    }
    count += other->count;
    if (other->spots[0].gap < kept->spots[0].gap - slop) {
        *kept = *other;
    }
    keep_widest(kept, spots, count, slop);
}

void wf_manifold_on_plane(const convex *a, dvec3 normal, double level, manifold *made) {
    feature facing;
    wf_facing_feature(a, negated(normal), &facing);
    spot spots[MOST_FEATURE_CORNERS] = {0};
    double width = 0;
    for (uint32_t k = 0; k < facing.count; k++) {
        spots[k] = (spot){facing.corners[k], dot(facing.corners[k], normal) - level};
        width = MAX(width, norm(sub(facing.corners[k], facing.corners[0])));
    }
    *made = (manifold){.normal = normal};
    keep_widest(made, spots, facing.count, 1e-5 * width);
}

// --- Clipping ---

// Keeps what lies on the `inward` side of a plane (Sutherland and Hodgman 1974).
static void clip(outline *shape, dvec3 on_plane, dvec3 inward) {
    double heights[MOST_CLIPPED];
    bool is_cut = false;
    for (uint32_t k = 0; k < shape->count; k++) {
        heights[k] = dot(sub(shape->corners[k], on_plane), inward);
        is_cut |= heights[k] < 0;
    }
    if (!is_cut) {
        return;
    }
    dvec3 kept[2 * MOST_CLIPPED];
    uint32_t count = 0;
    for (uint32_t k = 0; k < shape->count; k++) {
        uint32_t next = k + 1 < shape->count ? k + 1 : 0;
        dvec3 corner = shape->corners[k];
        if (heights[k] >= 0) {
            kept[count++] = corner;
        }
        bool closes_segment = shape->count == 2 && next == 0;
        if ((heights[k] < 0) != (heights[next] < 0) && !closes_segment) {
            kept[count++] = add_scaled(corner, sub(shape->corners[next], corner),
                                       heights[k] / (heights[k] - heights[next]));
        }
    }
    shape->count = MIN(count, MOST_CLIPPED - 1);
    memcpy(shape->corners, kept, shape->count * sizeof *kept);
}

// The parts of `incident` that lie over `reference`, and how high, looking along `up`.
static uint32_t spots_over(const feature *incident, const feature *reference, dvec3 up,
                           spot *spots) {
    outline over;
    over.count = incident->count;
    memcpy(over.corners, incident->corners, incident->count * sizeof(dvec3));
    const dvec3 *rim = reference->corners;
    dvec3 face = reference->normal;
    if (reference->count == 2) {
        dvec3 side = sub(rim[1], rim[0]);
        dvec3 along = add_scaled(side, up, -dot(side, up));
        clip(&over, rim[0], along);
        clip(&over, rim[1], negated(along));
        face = cross(side, cross(up, side));
    } else {
        double winding = 0;
        for (uint32_t k = 2; k < reference->count; k++) {
            winding += area_of(rim[0], rim[k - 1], rim[k], up);
        }
        for (uint32_t k = 0, last = reference->count - 1; k < reference->count; last = k++) {
            clip(&over, rim[k], scaled(cross(up, sub(rim[k], rim[last])), winding));
        }
    }
    for (uint32_t k = 0; k < over.count; k++) {
        spots[k] = (spot){over.corners[k], dot(sub(over.corners[k], rim[0]), face) / dot(up, face)};
    }
    return over.count;
}

static bool lie_alongside(const feature *a, const feature *b, dvec3 normal) {
    const dvec3 none = {0, 0, 0};
    dvec3 first = unit_or(sub(a->corners[1], a->corners[0]), none);
    dvec3 second = unit_or(sub(b->corners[1], b->corners[0]), none);
    return fabs(dot(first, second)) > 0.999 && fabs(dot(second, normal)) < LEAST_FACING;
}

static uint32_t spots_between(const feature *a, const feature *b, dvec3 normal, spot *spots) {
    if (a->count == 1 || b->count == 1) {
        return 0;
    }
    double facing_a = -dot(a->normal, normal);
    double facing_b = dot(b->normal, normal);
    if (facing_a > MAX(facing_b + 1e-3, LEAST_FACING)) {
        uint32_t count = spots_over(b, a, negated(normal), spots);
        for (uint32_t k = 0; k < count; k++) {
            spots[k].point = add_scaled(spots[k].point, normal, spots[k].gap);
        }
        return count;
    }
    bool can_bear =
        facing_b > LEAST_FACING || (a->count == 2 && b->count == 2 && lie_alongside(a, b, normal));
    return can_bear ? spots_over(a, b, normal, spots) : 0;
}

static bool take_face_normal(const convex *a, const convex *b, dvec3 face, double slop,
                             separation *parting) {
    double alignment = dot(face, parting->normal);
    if (alignment > 1 - 1e-12 || alignment < 0.999) {
        return alignment >= 0.999;
    }
    double gap = wf_gap_along(a, b, face) + dot(face, parting->advance);
    if (gap < parting->gap - slop) {
        return false;
    }
    parting->normal = face;
    parting->gap = gap;
    return true;
}

void wf_manifold_between(const convex *a, const convex *b, const separation *separation,
                         const approach *approach, manifold *made) {
    struct separation parting = *separation;
    feature of_a;
    feature of_b;
    wf_facing_feature(a, negated(parting.normal), &of_a);
    wf_facing_feature(b, parting.normal, &of_b);
    if (of_a.count > 1 && of_b.count > 1 &&
        !take_face_normal(a, b, of_b.normal, approach->slop, &parting)) {
        take_face_normal(a, b, negated(of_a.normal), approach->slop, &parting);
    }
    for (uint32_t k = 0; k < of_a.count; k++) {
        of_a.corners[k] = add(of_a.corners[k], parting.advance);
    }
    spot spots[MOST_CLIPPED];
    uint32_t count = spots_between(&of_a, &of_b, parting.normal, spots);
    bool has_deepest = false;
    for (uint32_t k = 0; k < count; k++) {
        spots[k].gap = MAX(spots[k].gap, parting.gap);
        has_deepest |= spots[k].gap < parting.gap + 2 * approach->slop;
    }
    if (!has_deepest) {
        spots[count++] = (spot){parting.point, parting.gap};
    }
    *made = (manifold){.normal = parting.normal, .advance = parting.advance};
    keep_widest(made, spots, count, approach->slop);
    for (uint32_t k = 0; k < made->count; k++) {
        made->spots[k].point = sub(made->spots[k].point, parting.advance);
        made->spots[k].gap -= dot(parting.normal, parting.advance);
    }
}

// A convex shape is known by its distances from points alone. A concave one is its triangles, and
// its distances only tell what is inside.
#include "collision/queries/collider_probe.h"

#include "collision/geometry/geometry.h"
#include "collision/queries/simplex_probe.h"

typedef struct solid {
    const query_kernels *kernels;
    const collider *collider;
    mat3 axes;
} solid;

// The shape as seen from a point of the probe's segment, without either one's thickness.
typedef struct sample {
    dvec3 from;
    double distance;
    dvec3 normal;
} sample;

// Fills a block with samples from end to end of a segment, and returns how many it took.
static uint32_t sample_along(const solid *solid, dvec3 start, dvec3 axis, sample *samples) {
    shape_samples block = {.count = dot(axis, axis) > 0 ? BLOCK : 1};
    for (uint32_t k = 0; k < BLOCK; k++) {
        samples[k].from = add_scaled(start, axis, (double)k / (BLOCK - 1));
        set_vector_in_lane(block.points, k,
                           rounded(sub(samples[k].from, solid->collider->pose.position)));
    }
    solid->kernels->sample_shape(solid->collider, &solid->axes, &block);
    for (uint32_t k = 0; k < BLOCK; k++) {
        samples[k].distance = (double)block.distance[k];
        samples[k].normal = widened(vector_in_lane(block.normal, k));
    }
    return block.count;
}

static finding finding_of(const solid *solid, const probe *probe, sample sample) {
    double height = sample.distance - (double)solid->collider->def.thickness;
    return (finding){height - probe->radius, add_scaled(sample.from, sample.normal, -height),
                     sample.normal, WEFT_NO_PARTICLE};
}

// --- Convex shapes ---

// The normal may jump at the lowest point of a segment, as at an edge that it crosses. The blend
// that is square to the segment is the one whose plane parts the two.
static sample sample_between(sample falling, sample rising, dvec3 axis) {
    double fall = -dot(falling.normal, axis);
    double rise = dot(rising.normal, axis);
    dvec3 blend = add_scaled(scaled(falling.normal, rise), rising.normal, fall);
    if (fall > 0 && rise > 0 && norm(blend) > 1e-3 * (fall + rise)) {
        rising.normal = scaled(blend, 1 / norm(blend));
    }
    return rising;
}

// The distance is convex along a segment, so each round narrows down where it stops falling.
static sample nearest_sample(const solid *solid, dvec3 start, dvec3 axis) {
    enum { ROUNDS = 9 }; // to a part in 7⁹, which is less than a float can tell
    sample samples[BLOCK];
    if (sample_along(solid, start, axis, samples) == 1 || dot(samples[0].normal, axis) >= 0) {
        return samples[0];
    }
    if (dot(samples[BLOCK - 1].normal, axis) <= 0) {
        return samples[BLOCK - 1];
    }
    for (int round = 1;; round++) {
        uint32_t rising = 1;
        while (rising < BLOCK - 1 && dot(samples[rising].normal, axis) < 0) {
            rising++;
        }
        dvec3 part_start = samples[rising - 1].from;
        dvec3 part_axis = sub(samples[rising].from, part_start);
        if (round == ROUNDS || dot(part_axis, part_axis) == 0) {
            return sample_between(samples[rising - 1], samples[rising], axis);
        }
        sample_along(solid, part_start, part_axis, samples);
    }
}

// Conservative advancement, as in sweep.h.
static finding cast_at_convex(const solid *solid, const probe *probe) {
    double travel = 0;
    for (int advance = 0; advance < MOST_CAST_ADVANCES && travel <= probe->limit; advance++) {
        dvec3 start = add_scaled(probe->start, probe->direction, travel);
        sample nearest = nearest_sample(solid, start, probe->axis);
        finding found = finding_of(solid, probe, nearest);
        double size = norm(sub(nearest.from, solid->collider->pose.position)) + norm(probe->axis);
        if (found.distance <= (double)ROUNDING_SHARE * size) {
            found.distance = travel;
            return found;
        }
        double closing = -dot(found.normal, probe->direction);
        travel += closing > 0 ? found.distance / closing : OUT_OF_REACH;
    }
    return NOTHING_FOUND;
}

// --- Concave shapes ---

typedef struct mesh_probe {
    simplex_probe search;
    const triangle_mesh *mesh;
} mesh_probe;

static void offer_triangle(void *context, uint32_t triangle) {
    mesh_probe *walk = context;
    placed_simplex simplex = {.index = triangle};
    for (uint32_t corner = 0; corner < 3; corner++) {
        simplex.corners[corner] = corner_of(walk->mesh, triangle, corner);
        simplex.particles[corner] = WEFT_NO_PARTICLE;
    }
    wf_offer_simplex(&walk->search, &simplex);
}

static finding probe_triangles(const solid *solid, const probe *probe) {
    pose pose = solid->collider->pose;
    struct probe local = *probe;
    local.start = rotated(reversed(pose.rotation), sub(probe->start, pose.position));
    local.axis = rotated(reversed(pose.rotation), probe->axis);
    local.direction = rotated(reversed(pose.rotation), probe->direction);
    double thickness = MAX((double)solid->collider->def.thickness, -probe->radius);

    mesh_probe walk;
    walk.mesh = &solid->collider->shape.geometry->mesh;
    const box_node *nodes = walk.mesh->now.nodes;
    wf_begin_simplices(&walk.search, solid->kernels, &local, thickness);
    wf_walk_probe(&walk.search.probe, nodes, nodes->skip, thickness, offer_triangle, &walk);
    finding found = wf_finish_simplices(&walk.search);
    found.point = add(pose.position, rotated(pose.rotation, found.point));
    found.normal = rotated(pose.rotation, found.normal);
    return found;
}

// A segment that is inside only between two samples crosses triangles, and is found by those.
static finding probe_concave(const solid *solid, const probe *probe) {
    sample samples[BLOCK];
    uint32_t count = sample_along(solid, probe->start, probe->axis, samples);
    uint32_t deepest = 0;
    for (uint32_t k = 1; k < count; k++) {
        deepest = samples[k].distance < samples[deepest].distance ? k : deepest;
    }
    finding inside = finding_of(solid, probe, samples[deepest]);
    if (samples[deepest].distance >= 0 || (probe->is_cast && inside.distance > 0)) {
        return probe_triangles(solid, probe);
    }
    inside.distance = probe->is_cast ? 0 : inside.distance;
    return inside;
}

finding wf_probe_collider(const query_kernels *kernels, const probe *probe,
                          const collider *collider) {
    const solid solid = {kernels, collider, wf_rotation_to_matrix(collider->pose.rotation)};
    if (collider->shape.is_concave) {
        return probe_concave(&solid, probe);
    }
    return probe->is_cast
               ? cast_at_convex(&solid, probe)
               : finding_of(&solid, probe, nearest_sample(&solid, probe->start, probe->axis));
}

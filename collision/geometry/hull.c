// Checks that triangles are the faces of a convex solid.
#include "collision/geometry/geometry.h"
#include "collision/geometry/seams.h"

static dvec3 mean_corner(const triangle_mesh *mesh) {
    dvec3 sum = {0, 0, 0};
    for (uint32_t k = 0; k < 3 * mesh->triangle_count; k++) {
        sum = add(sum, corner_of(mesh, k / 3, k));
    }
    return scaled(sum, 1.0 / (3 * mesh->triangle_count));
}

// As long as twice the triangle's area.
static dvec3 outward_normal(const geometry *hull, uint32_t triangle) {
    dvec3 first = corner_of(&hull->mesh, triangle, 0);
    dvec3 normal = cross(sub(corner_of(&hull->mesh, triangle, 1), first),
                         sub(corner_of(&hull->mesh, triangle, 2), first));
    return dot(normal, sub(first, widened(hull->inner_point))) < 0 ? negated(normal) : normal;
}

// Whether the faces stand, on average, farther from the inner point than rounding can explain.
static bool has_volume(const geometry *hull, double rounding) {
    double volume = 0;
    double area = 0;
    for (uint32_t k = 0; k < hull->mesh.triangle_count; k++) {
        dvec3 normal = outward_normal(hull, k);
        volume += dot(normal, sub(corner_of(&hull->mesh, k, 0), widened(hull->inner_point)));
        area += norm(normal);
    }
    return volume > rounding * area;
}

// A sliver's plane is uncertain, so the dent is measured against the area of both triangles.
static bool is_dented(const geometry *hull, uint32_t side, uint32_t facing, double allowed) {
    dvec3 normal = outward_normal(hull, side / 3);
    dvec3 across =
        sub(corner_of(&hull->mesh, facing / 3, facing + 2), corner_of(&hull->mesh, side / 3, side));
    return dot(normal, across) > allowed * (norm(normal) + norm(outward_normal(hull, facing / 3)));
}

bool wf_make_hull(geometry *hull, const weft_convex_def *def, arena *scratch) {
    fault *fault = scratch->heap->fault;
    seams seams;
    if (!wf_mesh_read(&hull->mesh, &MESH_INPUT(def), &hull->memory, scratch) ||
        !wf_find_seams(&hull->mesh, &seams, scratch)) {
        return false;
    }
    box bounds = swept_bounds(&hull->mesh);
    double rounding = (double)(FLT_EPSILON * (norm(bounds.min) + norm(bounds.max)));
    hull->inner_point = rounded(mean_corner(&hull->mesh));
    if (!has_volume(hull, rounding)) {
        return FAIL(fault, WEFT_ERROR_ARGUMENT, "vertices: are flat, and so enclose no volume");
    }
    double allowed = 4 * rounding + 1e-4 * (double)norm(box_size(bounds));
    for (uint32_t k = 0; k < seams.count; k += 2) {
        uint32_t one = seams.sides[k].item;
        uint32_t other = seams.sides[k + 1].item;
        if (is_dented(hull, one, other, allowed) || is_dented(hull, other, one, allowed)) {
            return FAIL(fault, WEFT_ERROR_ARGUMENT,
                        "triangles: are not convex where triangles %u and %u meet", one / 3,
                        other / 3);
        }
    }
    return true;
}

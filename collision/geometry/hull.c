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
static dvec3 outward_normal(const geometry *solid, uint32_t triangle) {
    dvec3 first = corner_of(&solid->mesh, triangle, 0);
    dvec3 normal = cross(sub(corner_of(&solid->mesh, triangle, 1), first),
                         sub(corner_of(&solid->mesh, triangle, 2), first));
    return dot(normal, sub(first, widened(solid->hull.inner_point))) < 0 ? negated(normal) : normal;
}

// Whether the faces stand, on average, farther from the inner point than rounding can explain.
static bool has_volume(const geometry *solid, double rounding) {
    double volume = 0;
    double area = 0;
    for (uint32_t k = 0; k < solid->mesh.triangle_count; k++) {
        dvec3 normal = outward_normal(solid, k);
        volume += dot(normal, sub(corner_of(&solid->mesh, k, 0), widened(solid->hull.inner_point)));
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

static bool list_corners_and_normals(geometry *made, arena *scratch) {
    const triangle_mesh *mesh = &made->mesh;
    hull *hull = &made->hull;
    bool *is_listed = NULL;
    if (!ALLOCATE(scratch, is_listed, mesh->vertex_count) ||
        !ALLOCATE(&made->memory, hull->corners, mesh->vertex_count) ||
        !ALLOCATE(&made->memory, hull->normals, mesh->triangle_count)) {
        return false;
    }
    for (uint32_t k = 0; k < mesh->triangle_count; k++) {
        hull->normals[k] = unit_or(outward_normal(made, k), (dvec3){0, 0, 0});
        for (uint32_t corner = 0; corner < 3; corner++) {
            uint32_t vertex = mesh->triangles[k].corner[corner];
            if (!is_listed[vertex]) {
                is_listed[vertex] = true;
                hull->corners[hull->corner_count++] = corner_of(mesh, k, corner);
            }
        }
    }
    return true;
}

bool wf_make_hull(geometry *solid, const weft_convex_def *def, arena *scratch) {
    fault *fault = scratch->heap->fault;
    seams seams;
    if (!wf_mesh_read(&solid->mesh, &MESH_INPUT(def), &solid->memory, scratch) ||
        !wf_find_seams(&solid->mesh, &seams, scratch)) {
        return false;
    }
    box bounds = swept_bounds(&solid->mesh);
    double rounding = (double)(FLT_EPSILON * (norm(bounds.min) + norm(bounds.max)));
    solid->hull.inner_point = rounded(mean_corner(&solid->mesh));
    if (!has_volume(solid, rounding)) {
        return FAIL(fault, WEFT_ERROR_ARGUMENT, "vertices: are flat, and so enclose no volume");
    }
    double allowed = 4 * rounding + 1e-4 * (double)norm(box_size(bounds));
    for (uint32_t k = 0; k < seams.count; k += 2) {
        uint32_t one = seams.sides[k].item;
        uint32_t other = seams.sides[k + 1].item;
        if (is_dented(solid, one, other, allowed) || is_dented(solid, other, one, allowed)) {
            return FAIL(fault, WEFT_ERROR_ARGUMENT,
                        "triangles: are not convex where triangles %u and %u meet", one / 3,
                        other / 3);
        }
    }
    return list_corners_and_normals(solid, scratch);
}

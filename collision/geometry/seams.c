#include "collision/geometry/seams.h"

static uint32_t welded_corner(const triangle_mesh *mesh, const uint32_t *twin, uint32_t side,
                              uint32_t onward) {
    return twin[mesh->triangles[side / 3].corner[(side + onward) % 3]];
}

static bool refuse_open(const triangle_mesh *mesh, uint32_t open_edges, uint32_t side,
                        fault *fault) {
    dvec3 place = corner_of(mesh, side / 3, side);
    return FAIL(fault, WEFT_ERROR_ARGUMENT,
                "triangles: the mesh is not closed: %u edges border a hole, one at [%g, %g, %g]",
                open_edges, place.x, place.y, place.z);
}

bool wf_find_seams(const triangle_mesh *mesh, seams *found, arena *scratch) {
    uint32_t *twin = NULL;
    keyed *sides = NULL;
    keyed *spare = NULL;
    if (!ALLOCATE(scratch, twin, mesh->vertex_count) ||
        !ALLOCATE(scratch, sides, 3 * mesh->triangle_count) ||
        !ALLOCATE(scratch, spare, 3 * mesh->triangle_count) ||
        !wf_find_twins(mesh->now.vertices, mesh->vertex_count, twin, scratch)) {
        return false;
    }
    uint32_t count = 0;
    for (uint32_t side = 0; side < 3 * mesh->triangle_count; side++) {
        uint32_t from = welded_corner(mesh, twin, side, 0);
        uint32_t to = welded_corner(mesh, twin, side, 1);
        if (from != to) {
            sides[count++] = (keyed){key_pair(MIN(from, to), MAX(from, to)), side};
        }
    }
    wf_sort(sides, spare, count);

    *found = (seams){sides, count, true};
    uint32_t open_edges = 0;
    uint32_t open_side = 0;
    for (uint32_t first = 0, end = 0; first < count; first = end) {
        end = end_of_key(sides, first, count);
        uint32_t rising = 0;
        for (uint32_t k = first; k < end; k++) {
            rising += welded_corner(mesh, twin, sides[k].item, 1) == (uint32_t)sides[k].key;
        }
        found->is_wound_alike &= 2 * rising == end - first;
        if ((end - first) % 2 == 1) {
            open_edges++;
            open_side = sides[first].item;
        }
    }
    return open_edges == 0 || refuse_open(mesh, open_edges, open_side, scratch->heap->fault);
}

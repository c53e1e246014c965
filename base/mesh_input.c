#include "base/mesh_input.h"

#include "base/sort.h"
#include "base/strided.h"

bool wf_check_mesh_arrays(fault *fault, const mesh_input *input) {
    return wf_check_input(fault, "vertices", input->vertices, input->vertex_stride, sizeof(vec3)) &&
           wf_check_input(fault, "triangles", input->triangles, input->triangle_stride,
                          sizeof(triangle)) &&
           wf_check_limit(fault, "vertices", input->vertex_count, "vertices", WEFT_MAX_PARTICLES) &&
           wf_check_limit(fault, "triangles", input->triangle_count, "triangles",
                          WEFT_MAX_TRIANGLES);
}

bool wf_read_triangle(fault *fault, const mesh_input *input, uint32_t index, triangle *read) {
    read_strided(read, sizeof *read, input->triangles, input->triangle_stride, index);
    for (int c = 0; c < 3; c++) {
        if (read->corner[c] >= input->vertex_count) {
            return FAIL(fault, WEFT_ERROR_ARGUMENT,
                        "triangles: triangle %u names vertex %u of only %u", index, read->corner[c],
                        input->vertex_count);
        }
    }
    return true;
}

bool wf_read_placement(fault *fault, const mesh_input *input, placement *read) {
    if (!wf_check_vector(fault, "scale", input->scale, WEFT_MAX_LENGTH) ||
        !wf_check_rotation(fault, "rotation", input->rotation) ||
        !wf_check_vector(fault, "position", input->position, WEFT_MAX_LENGTH)) {
        return false;
    }
    *read = (placement){widened(input->scale),
                        {widened(input->position), wf_rotation_from_quat(input->rotation)}};
    return true;
}

static uint32_t bits_of(float coordinate) {
    uint32_t bits = 0;
    memcpy(&bits, &coordinate, sizeof bits);
    return coordinate == 0 ? 0 : bits;
}

bool wf_find_twins(const vec3 *vertices, uint32_t count, uint32_t *twin, arena *scratch) {
    keyed *order = NULL;
    keyed *spare = NULL;
    if (!ALLOCATE(scratch, order, count) || !ALLOCATE(scratch, spare, count)) {
        return false;
    }
    for (uint32_t k = 0; k < count; k++) {
        order[k] = (keyed){bits_of(vertices[k].z), k};
    }
    wf_sort(order, spare, count);
    for (uint32_t k = 0; k < count; k++) {
        vec3 vertex = vertices[order[k].item];
        order[k].key = key_pair(bits_of(vertex.x), bits_of(vertex.y));
    }
    wf_sort(order, spare, count);
    for (uint32_t k = 0, first = 0; k < count; k++) {
        if (order[k].key != order[first].key ||
            vertices[order[k].item].z != vertices[order[first].item].z) {
            first = k;
        }
        twin[order[k].item] = order[first].item;
    }
    return true;
}

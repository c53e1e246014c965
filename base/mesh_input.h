// Triangle meshes as the caller gives them.
#ifndef WEFT_BASE_MESH_INPUT_H
#define WEFT_BASE_MESH_INPUT_H

#include "base/memory.h"
#include "base/rotation.h"

typedef struct triangle {
    uint32_t corner[3];
} triangle;

typedef struct mesh_input {
    const vec3 *vertices;
    size_t vertex_stride;
    uint32_t vertex_count;
    const uint32_t *triangles;
    size_t triangle_stride;
    uint32_t triangle_count;
    vec3 scale;
    weft_quat rotation;
    vec3 position;
} mesh_input;

// From any definition that has these fields.
#define MESH_INPUT(def)                                                                            \
    ((mesh_input){(def)->vertices, (def)->vertex_stride, (def)->vertex_count, (def)->triangles,    \
                  (def)->triangle_stride, (def)->triangle_count, (def)->scale, (def)->rotation,    \
                  (def)->position})

// Checks the two arrays and their counts, but not what they hold.
bool wf_check_mesh_arrays(fault *fault, const mesh_input *input);
bool wf_read_triangle(fault *fault, const mesh_input *input, uint32_t index, triangle *read);

// A scale, then a rotation, then a shift.
typedef struct placement {
    dvec3 scale;
    pose pose;
} placement;

bool wf_read_placement(fault *fault, const mesh_input *input, placement *read);

INLINE dvec3 after_placement(const placement *placement, dvec3 point) {
    dvec3 scale = placement->scale;
    dvec3 stretched = {point.x * scale.x, point.y * scale.y, point.z * scale.z};
    return add(rotated(placement->pose.rotation, stretched), placement->pose.position);
}

// Maps each vertex to the first one at its position.
bool wf_find_twins(const vec3 *vertices, uint32_t count, uint32_t *twin, arena *scratch);

#endif

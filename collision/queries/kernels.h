// What queries do on lanes: a probe against a block of simplices, and a shape at a block of points.
#ifndef WEFT_COLLISION_QUERIES_KERNELS_H
#define WEFT_COLLISION_QUERIES_KERNELS_H

#include "base/block.h"
#include "collision/collider.h"

// Triangles, or segments and points whose last corner is repeated. Lengths are in m.
typedef struct probed_block {
    vec3 axis, direction; // of the probe; the direction is zero unless it is cast
    float reach;          // the probe's radius plus the simplices'
    uint32_t count;
    float corners[3][3][BLOCK]; // from the probe's start, which may differ from lane to lane
    float room[BLOCK];          // how far a cast may go

    // The kernel's answer.
    float distance[BLOCK];   // that a cast went, which is infinite for a miss; or else the gap
    float weights[2][BLOCK]; // of the second and third corner, at the nearest point
    float normal[3][BLOCK];
} probed_block;

typedef struct shape_samples {
    uint32_t count;
    float points[3][BLOCK]; // m from the collider's position, in world axes

    // The kernel's answer, without thickness. Of a concave shape only the inside is measured.
    float distance[BLOCK]; // m; negative inside
    float normal[3][BLOCK];
} shape_samples;

typedef struct query_kernels {
    void (*probe_simplices)(probed_block *block);
    void (*sample_shape)(const collider *collider, const mat3 *axes, shape_samples *samples);
} query_kernels;

INLINE vec3 vector_in_lane(float (*rows)[BLOCK], uint32_t lane) {
    return (vec3){rows[0][lane], rows[1][lane], rows[2][lane]};
}

INLINE void set_vector_in_lane(float (*rows)[BLOCK], uint32_t lane, vec3 vector) {
    rows[0][lane] = vector.x;
    rows[1][lane] = vector.y;
    rows[2][lane] = vector.z;
}

#endif

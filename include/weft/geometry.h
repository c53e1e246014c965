// Geometry: the data of a convex hull, a mesh, a heightfield or a distance field. Any number of
// colliders can share one, each with its own pose, thickness and material.
#ifndef WEFT_GEOMETRY_H
#define WEFT_GEOMETRY_H

#include "types.h"

// The id goes stale at once. The data lasts until no collider uses it.
WEFT_API weft_status weft_geometry_destroy(weft_solver *solver, weft_geometry geometry);

// --- Convex hulls ---

// The triangles, wound either way, must close around a convex volume.
typedef struct weft_convex_def {
    uint32_t struct_size;

    const weft_vec3 *vertices;
    size_t vertex_stride; // [sizeof(weft_vec3)]
    uint32_t vertex_count;
    const uint32_t *triangles; // three vertex indices each
    size_t triangle_stride;    // [3 * sizeof(uint32_t)]
    uint32_t triangle_count;

    // Applied in this order. The result is in the collider's frame.
    weft_vec3 scale;    // [1, 1, 1]
    weft_quat rotation; // [none]
    weft_vec3 position; // m [0, 0, 0]
} weft_convex_def;

WEFT_API void weft_convex_def_init_sized(weft_convex_def *def, size_t size);
#define weft_convex_def_init(def) weft_convex_def_init_sized(def, sizeof(weft_convex_def))

WEFT_API weft_status weft_convex_create(weft_solver *solver, const weft_convex_def *def,
                                        weft_geometry *convex);

// --- Triangle meshes ---

// Any triangles will do: open, crossing, wound either way or without area. Both sides collide.
typedef struct weft_mesh_def {
    uint32_t struct_size;

    const weft_vec3 *vertices;
    size_t vertex_stride; // [sizeof(weft_vec3)]
    uint32_t vertex_count;
    const uint32_t *triangles; // three vertex indices each
    size_t triangle_stride;    // [3 * sizeof(uint32_t)]
    uint32_t triangle_count;

    // Applied in this order, also to later vertices. The result is in the collider's frame.
    weft_vec3 scale;    // [1, 1, 1]
    weft_quat rotation; // [none]
    weft_vec3 position; // m [0, 0, 0]

    bool deformable; // its vertices can change, at nearly twice the memory [false]
} weft_mesh_def;

WEFT_API void weft_mesh_def_init_sized(weft_mesh_def *def, size_t size);
#define weft_mesh_def_init(def) weft_mesh_def_init_sized(def, sizeof(weft_mesh_def))

WEFT_API weft_status weft_mesh_create(weft_solver *solver, const weft_mesh_def *def,
                                      weft_geometry *mesh);

// Sweeps all the vertices of a deformable mesh to new places during the next step, pushing and
// dragging particles on the way. Call it before each step to follow an animation. It allocates
// nothing.
WEFT_API weft_status weft_mesh_deform_to(weft_solver *solver, weft_geometry mesh,
                                         const weft_vec3 *vertices, size_t stride, uint32_t count);

// The same as a teleport, which hits nothing on the way and cancels a sweep not yet made.
WEFT_API weft_status weft_mesh_set_vertices(weft_solver *solver, weft_geometry mesh,
                                            const weft_vec3 *vertices, size_t stride,
                                            uint32_t count);

// --- Heightfields ---

// Terrain, centred on the collider's position. It is a solid block, whose floor lies as far below
// its lowest sample as its longer side is long. A cell is cut in two from its (-x, -z) corner.
typedef struct weft_heightfield_def {
    uint32_t struct_size;
    const float *heights; // m along local y: rows from -z, each of samples from -x
    size_t height_stride; // [sizeof(float)]
    uint32_t count[2];    // samples along x and z, at least 2 each
    float size[2];        // m along x and z
} weft_heightfield_def;

WEFT_API void weft_heightfield_def_init_sized(weft_heightfield_def *def, size_t size);
#define weft_heightfield_def_init(def)                                                             \
    weft_heightfield_def_init_sized(def, sizeof(weft_heightfield_def))

WEFT_API weft_status weft_heightfield_create(weft_solver *solver, const weft_heightfield_def *def,
                                             weft_geometry *heightfield);

// --- Signed distance fields ---

#define WEFT_MIN_SDF_RESOLUTION 4
#define WEFT_MAX_SDF_RESOLUTION 256

// A solid, baked from a closed mesh. Vertices at one position count as one. Detail finer than a
// cell is lost.
typedef struct weft_sdf_def {
    uint32_t struct_size;

    const weft_vec3 *vertices;
    size_t vertex_stride; // [sizeof(weft_vec3)]
    uint32_t vertex_count;
    const uint32_t *triangles; // three vertex indices each
    size_t triangle_stride;    // [3 * sizeof(uint32_t)]
    uint32_t triangle_count;

    // Applied in this order. The result is in the collider's frame.
    weft_vec3 scale;    // [1, 1, 1]
    weft_quat rotation; // [none]
    weft_vec3 position; // m [0, 0, 0]

    uint32_t resolution; // cells along the longest side of the result [64]
} weft_sdf_def;

WEFT_API void weft_sdf_def_init_sized(weft_sdf_def *def, size_t size);
#define weft_sdf_def_init(def) weft_sdf_def_init_sized(def, sizeof(weft_sdf_def))

WEFT_API weft_status weft_sdf_create(weft_solver *solver, const weft_sdf_def *def,
                                     weft_geometry *sdf);

#endif
